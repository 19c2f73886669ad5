"""Plays the matches of the ladder, and writes their CSV files and tables. Run `scripts/ladder`."""

import csv
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import markers

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "bots.md"
RESULTS = ROOT / "results" / "ladder"
# No bot was tuned on this seed.
SEED = 19_311_979

# Each game's baseline, and its bots, each with the one that it builds on or comes after.
BASELINES = {"dick-tracy": "greedy", "stop-thief": "bayes"}
RUNGS = {
    "dick-tracy": {
        "random": None,
        "greedy": None,
        "casual": "planner",
        "ismcts": None,
        "planner": "ismcts",
        "blocker": "planner",
        "learner": "blocker",
        "ponderer": "blocker",
        "cheater": "blocker",
    },
    "stop-thief": {
        "random": None,
        "bayes": None,
        "casual": "sleuth",
        "ismcts": None,
        "sleuth": "ismcts",
        "learner": "sleuth",
        "ponderer": "sleuth",
        "cheater": "sleuth",
    },
}
# The games of a match between quick bots, and of one with a search or a wandering `random`.
GAMES = {"dick-tracy": (200_000, 3000), "stop-thief": (50_000, 1000)}
# For a response to a quick bot and to a slow one: the games that train it, and those that rate it.
RESPONSES = {
    "dick-tracy": ((3_000_000, 100_000), (1000, 1000)),
    "stop-thief": ((800_000, 40_000), (200, 1000)),
}
SLOW = {"ismcts", "ponderer"}
# The rollout bot, which is also the opponent; the iterations; the games.
SEARCHES = {
    "dick-tracy": [
        ("greedy", 30, 8000),
        ("greedy", 100, 4000),
        ("greedy", 300, 3000),
        ("greedy", 1000, 1200),
        ("blocker", 100, 1600),
    ],
    "stop-thief": [
        ("bayes", 20, 2000),
        ("bayes", 60, 1400),
        ("bayes", 200, 1000),
        ("bayes", 600, 400),
        ("sleuth", 40, 400),
    ],
}
FIGURES = ["games", "wins", "win_rate", "ci_low", "ci_high"]

Table = list[list[str]]


def text(row: dict[str, str]) -> str:
    """A win rate with its interval."""
    rate, low, high = (100 * float(row[key]) for key in ["win_rate", "ci_low", "ci_high"])
    # Outwards, so that rounding never narrows an interval.
    return f"{rate:.1f}% ({math.floor(10 * low) / 10} to {math.ceil(10 * high) / 10})"


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@dataclass
class Arena:
    """Plays matches, and keeps a CSV row for each."""

    binary: str
    flags: list[str]
    # Rows of an earlier run, which spare playing those matches again.
    kept: list[dict[str, str]]
    rows: list[dict[str, str]] = field(default_factory=list)

    def play(self, game: str, bot: str, opponent: str, games: int, players: int = 2) -> str:
        """The win rate of one `bot` among copies of `opponent`, with its interval, as text."""
        match = {"game": game, "players": str(players), "bot": bot, "opponent": opponent}
        arguments = ["run", game, f"--bots=it={bot},other={opponent}", f"--players={players}"]
        return self._rate(match, arguments, games)

    def exploit(self, game: str, bot: str, trained_games: int, games: int) -> str:
        """Likewise for a response that is trained against `bot`."""
        match = {"game": game, "bot": bot, "trained_games": str(trained_games)}
        return self._rate(match, ["exploit", game, bot, f"--train-games={trained_games}"], games)

    def _rate(self, match: dict[str, str], arguments: list[str], games: int) -> str:
        match |= {"seed": str(SEED), "games": str(games)}
        row = next((row for row in self.kept if match.items() <= row.items()), None)
        if row is None:
            print(*arguments, file=sys.stderr)
            with tempfile.TemporaryDirectory() as folder:
                flags = [f"--games={games}", f"--seed={SEED}", f"--out={folder}", *self.flags]
                command = [self.binary, *arguments, *flags]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                first = read(Path(folder) / "bots.csv")[0]
            row = match | {key: first[key] for key in FIGURES}
        self.rows.append(row)
        return text(row)

    def save(self, path: Path) -> None:
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(self.rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(self.rows)


def is_slow(game: str, bot: str) -> bool:
    return bot in SLOW or (game, bot) == ("stop-thief", "random")


def rungs(game: str, arena: Arena) -> Table:
    baseline, (many, few) = BASELINES[game], GAMES[game]

    def play(bot: str, opponent: str, players: int = 2) -> str:
        games = (few if is_slow(game, bot) or is_slow(game, opponent) else many) * 2 // players
        return arena.play(game, bot, opponent, games, players)

    table = [["bot", f"against `{baseline}`", "against its neighbour", f"among three `{baseline}`"]]
    for bot, neighbour in RUNGS[game].items():
        if bot == baseline:
            table.append([f"`{bot}`", "the baseline", "", ""])
        else:
            step = f"`{neighbour}`: {play(bot, neighbour)}" if neighbour else ""
            table.append([f"`{bot}`", play(bot, baseline), step, play(bot, baseline, 4)])
    return table


def exploitability(arena: Arena) -> Table:
    table = [["game", "bot", "training games", "the response wins"]]
    for game, bots in RUNGS.items():
        for bot in bots:
            trained_games, games = RESPONSES[game][is_slow(game, bot)]
            rate = arena.exploit(game, bot, trained_games, games)
            table.append([game, f"`{bot}`", f"{trained_games:,}", rate])
    return table


def search(arena: Arena) -> Table:
    table = [["game", "`rollout`", "`iterations`", "against its rollout bot"]]
    for game, budgets in SEARCHES.items():
        for rollout, iterations, games in budgets:
            bot = f"ismcts:rollout={rollout}:iterations={iterations}"
            rate = arena.play(game, bot, rollout, games)
            table.append([game, f"`{rollout}`", str(iterations), rate])
    return table


def with_table(page: str, name: str, table: Table) -> str:
    """`page` with `table` between the markers of `name`."""
    lines = [f"| {' | '.join(row)} |\n" for row in table]
    lines.insert(1, "|" + "---|" * len(table[0]) + "\n")
    return markers.between(page, f"ladder: {name}", "\n" + "".join(lines), PAGE)


def main() -> None:
    parts: dict[str, Callable[[Arena], Table]] = {game: partial(rungs, game) for game in RUNGS}
    parts |= {"search": search, "exploitability": exploitability}
    binary, *flags = (word for word in sys.argv[1:] if word != "--keep")
    RESULTS.mkdir(parents=True, exist_ok=True)
    for name, part in parts.items():
        file = RESULTS / f"{name}.csv"
        arena = Arena(binary, flags, read(file) if "--keep" in sys.argv and file.exists() else [])
        table = part(arena)
        page = with_table(PAGE.read_text(encoding="utf-8"), name, table)
        arena.save(file)
        PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
