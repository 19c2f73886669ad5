#!/usr/bin/env python3
"""What `--luck` gains and costs. It rewrites the tables of docs/luck.md.

`scripts/bench_luck.py BINARY [PART]…` takes a release build, and plays the parts named, or else all.
Each fits its judges anew, and takes about half a minute on two idle cores.
"""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import markers

PAGE = Path(__file__).resolve().parent.parent / "docs" / "luck.md"
# No judge's features or size were chosen on this seed.
SEED = 19_791_931
COMPARISONS = 21
# It plays just as its bot does, and `--luck` knows no more of it than of a user's own.
UNKNOWN = "blocker=casual:bot=blocker:mistakes=0"
KNOWN_AND_NOT = ["blocker,planner", f"{UNKNOWN},planner"]

# Each part's game and flags, its games, and its line-ups. The first pair is also compared.
PARTS = {
    "dick-tracy": (
        "dick-tracy",
        8_000,
        [
            *KNOWN_AND_NOT,
            "blocker,greedy",
            "blocker,random",
        ],
    ),
    "four-players": ("dick-tracy --players 4", 8_000, KNOWN_AND_NOT),
    "balanced": ("dick-tracy --rules balanced", 8_000, KNOWN_AND_NOT),
    "balanced-four": ("dick-tracy --rules balanced --players 4", 8_000, KNOWN_AND_NOT),
    "six-players": ("dick-tracy --players 6", 9_000, KNOWN_AND_NOT),
    "stop-thief": (
        "stop-thief",
        4_000,
        ["cheater,sleuth", "sleuth,bayes", "bayes:nerve=0.2,bayes"],
    ),
    "four-detectives": ("stop-thief --players 4", 4_000, ["cheater,sleuth"]),
    "as-written": ("stop-thief --rules as-written --players 3", 4_000, ["cheater,sleuth"]),
}


def cpu_seconds() -> float:
    """Of all the runs so far."""
    times = os.times()
    return times.children_user + times.children_system


class Bench:
    """Runs the binary with a cache of its own, which starts empty."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.out = binary, folder / "out"
        self.environment = {**os.environ, "SLEUTHSIM_CACHE": str(folder / "cache")}

    def play(self, words: str, table: str) -> dict[str, str]:
        """The first row of `table`."""
        command = [str(self.binary), *words.split(), "--force", "--out", str(self.out)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise SystemExit(f"{words}\n{done.stderr}")
        with (self.out / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return next(csv.DictReader(file))

    def variance(self, game: str, games: int, line_ups: list[str]) -> Iterator[list[str]]:
        started = cpu_seconds()
        self.play(f"run {game} --bots {line_ups[0]} --games 1 --luck", "luck")
        fit = f"{cpu_seconds() - started:.0f} s"
        for bots in line_ups:
            row = self.play(
                f"run {game} --bots {bots} --games {games} --seed {SEED} --luck", "luck"
            )
            cost = json.loads((self.out / "manifest.json").read_bytes())["timing"]["cost"]
            names = [
                f"`{bot.partition('=')[0]}`, unknown" if "=casual" in bot else f"`{bot}`"
                for bot in bots.split(",")
            ]
            rate, ratio = f"{float(row['win_rate']):.1%}", f"{float(row['variance_ratio']):.1f}"
            yield [" against ".join(names), rate, ratio, f"{cost['measuring'] * 1e3:.2f} ms", fit]

    def comparison(self, game: str, line_up: str) -> list[str]:
        a, b = line_up.split(",")
        cells = [f"`{a}` and `{b}`"]
        for flag in ["", "--luck"]:
            seeds = range(SEED, SEED + COMPARISONS)
            rows = [
                self.play(f"compare {game} {a} {b} --seed {s} {flag}", "comparison") for s in seeds
            ]
            wins = sum(row["verdict"] == "a" for row in rows)
            games = statistics.median(int(row["games"]) for row in rows)
            cells += [f"{wins} of {COMPARISONS}", f"{games:,.0f}"]
        return cells


def rewrite(name: str, rows: list[list[str]], key: str) -> None:
    """Replaces the rows of the table `name` that begin with `key`, and keeps the others."""
    page, marker = PAGE.read_text("utf-8"), f"scripts/bench_luck {name}"
    table = page.partition(f"<!-- {marker} -->\n")[2].partition(markers.END)[0].splitlines()
    new = [f"| {' | '.join([key, *row])} |" for row in rows]
    print(*new, sep="\n", flush=True)
    own = [at for at, line in enumerate(table) if line.startswith(f"| {key} |")]
    first = own[0] if own else len(table)
    table[first : first + len(own)] = new
    PAGE.write_text(markers.between(page, marker, "\n" + "\n".join(table) + "\n", PAGE), "utf-8")


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= PARTS.keys():
        raise SystemExit(f"usage: {sys.argv[0]} BINARY [{' | '.join(PARTS)}]…")
    for part in sys.argv[2:] or PARTS:
        game, games, line_ups = PARTS[part]
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
            rewrite("variance", list(bench.variance(game, games, line_ups)), f"`{game}`")
            if part == game:
                rewrite("compare", [bench.comparison(game, line_ups[0])], f"`{game}`")


if __name__ == "__main__":
    main()
