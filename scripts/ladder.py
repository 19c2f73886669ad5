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

# Each game's bots, weakest first. The second is the baseline.
RUNGS = {
    "dick-tracy": ["random", "greedy", "ismcts", "planner", "blocker", "cheater"],
    "stop-thief": ["random", "bayes", "ismcts", "sleuth", "cheater"],
}
# The games of a match between heuristic bots, and of one with `ismcts` or a wandering `random`.
GAMES = {"dick-tracy": (200_000, 3000), "stop-thief": (50_000, 1000)}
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


@dataclass
class Arena:
    """Plays matches, and keeps a CSV row for each."""

    command: list[str]
    rows: list[dict[str, str]] = field(default_factory=list)

    def play(self, game: str, bot: str, opponent: str, games: int, players: int = 2) -> str:
        """The win rate of one `bot` among copies of `opponent`, with its interval, as text."""
        print(f"{game}: {bot} against {opponent}, {players} players", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "run"
            flags = {"players": players, "games": games, "seed": SEED, "out": out}
            arguments = [game, f"--bots=it={bot},other={opponent}"]
            arguments += [f"--{flag}={value}" for flag, value in flags.items()]
            subprocess.run(self.command + arguments, check=True, stdout=subprocess.DEVNULL)
            with (out / "bots.csv").open(newline="", encoding="utf-8") as file:
                row = next(row for row in csv.DictReader(file) if row["bot"] == "it")
        match = {"game": game, "players": str(players), "bot": bot, "opponent": opponent}
        self.rows.append(match | {"seed": str(SEED)} | {key: row[key] for key in FIGURES})
        rate, low, high = (100 * float(row[key]) for key in ["win_rate", "ci_low", "ci_high"])
        # Outwards, so that rounding never narrows an interval.
        return f"{rate:.1f}% ({math.floor(10 * low) / 10} to {math.ceil(10 * high) / 10})"

    def save(self, path: Path) -> None:
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(self.rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(self.rows)


def rungs(game: str, arena: Arena) -> Table:
    bots, (many, few) = RUNGS[game], GAMES[game]
    baseline = bots[1]

    def play(bot: str, opponent: str, players: int = 2) -> str:
        is_slow = "ismcts" in (bot, opponent) or (game, bot) == ("stop-thief", "random")
        games = (few if is_slow else many) * 2 // players
        return arena.play(game, bot, opponent, games, players)

    table = [["bot", f"against `{baseline}`", "against the row above", f"among three `{baseline}`"]]
    for below, bot in zip([None, *bots], bots, strict=False):
        if bot == baseline:
            table.append([f"`{bot}`", "the baseline", "", ""])
        else:
            step = play(bot, below) if below and below != baseline else ""
            table.append([f"`{bot}`", play(bot, baseline), step, play(bot, baseline, 4)])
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
    parts["search"] = search
    RESULTS.mkdir(parents=True, exist_ok=True)
    for name, part in parts.items():
        arena = Arena([sys.argv[1], "run", *sys.argv[2:]])
        table = part(arena)
        page = with_table(PAGE.read_text(encoding="utf-8"), name, table)
        arena.save(RESULTS / f"{name}.csv")
        PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
