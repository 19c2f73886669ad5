"""How much is skill, and how much luck?"""

from .figures import Estimate, markdown, only
from .studies import load

SOURCES = ["bots", "seats", "deal", "rest"]
GAMES = {
    "dick-tracy": "Dick Tracy",
    "balanced": "Dick Tracy, `balanced`",
    "stop-thief": "Stop Thief",
    "no-cards": "Stop Thief, no cards",
}
PAIRS = [
    ("dick-tracy", "random greedy"),
    ("dick-tracy", "greedy blocker"),
    ("dick-tracy", "planner blocker"),
    ("dick-tracy", "blocker cheater"),
    ("balanced", "planner blocker"),
    ("stop-thief", "random bayes"),
    ("stop-thief", "bayes sleuth"),
    ("stop-thief", "sleuth cheater"),
    ("no-cards", "bayes sleuth"),
]


def share(game: str, pair: str, source: str) -> Estimate:
    return only(load(f"skill-{game}", "variance"), "share", line_up=pair, source=source)


def texts() -> dict[str, str]:
    def row(game: str, pair: str) -> list[str]:
        bots = ", ".join(f"`{bot}`" for bot in pair.split())
        return [GAMES[game], bots, *(share(game, pair, source).percent() for source in SOURCES)]

    header = ["game", "weaker, stronger", *SOURCES]
    return {"skill": markdown(header, (row(*match) for match in PAIRS))}
