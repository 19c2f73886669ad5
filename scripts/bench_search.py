#!/usr/bin/env python3
"""Measures `ponderer` and `analyse`, and rewrites their tables in the manual.

    scripts/bench_search.py ponderer|analyse [BINARY]

The figures follow from the seeds. `analyse` takes some minutes, and `ponderer` a quarter of an hour.
"""

import csv
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import markers

ROOT = Path(__file__).resolve().parents[1]
# Nothing was tuned on this seed.
SEED = 19_311_979
LUCK = "--luck-practice 100k"

# The game, its rules, the players, the base bot, the playouts and the games.
MATCHES = [
    ("dick-tracy", "standard", 2, "blocker", 30, 2000),
    ("dick-tracy", "standard", 2, "blocker", 200, 2000),
    ("dick-tracy", "standard", 2, "blocker", 1000, 3000),
    ("dick-tracy", "standard", 2, "blocker", 5000, 2000),
    ("dick-tracy", "standard", 4, "blocker", 1000, 1000),
    ("dick-tracy", "standard", 2, "greedy", 1000, 1000),
    ("dick-tracy", "balanced", 2, "blocker", 1000, 1000),
    ("stop-thief", "standard", 2, "sleuth", 40, 4000),
    ("stop-thief", "standard", 2, "sleuth", 200, 2000),
    ("stop-thief", "standard", 2, "sleuth", 1000, 2000),
    ("stop-thief", "standard", 2, "sleuth", 5000, 600),
    ("stop-thief", "standard", 4, "sleuth", 1000, 1000),
    ("stop-thief", "standard", 2, "bayes", 1000, 1000),
    ("stop-thief", "as-written", 2, "sleuth", 1000, 1000),
]
# The game, the bots, and the games to go through.
REVIEWS = [("dick-tracy", "blocker,random", 8), ("stop-thief", "sleuth,random", 8)]

Row = dict[str, str]


def sleuthsim(binary: Path, folder: str, words: str) -> str:
    print(words, file=sys.stderr)
    return subprocess.check_output([binary, *words.split()], cwd=folder, text=True)


def per_cent(share: str) -> str:
    return f"{100 * float(share):.1f}"


def matches(binary: Path, folder: str) -> Iterator[str]:
    yield "| game | rules | players | `base` | `playouts` | games | against its base |"
    yield "|---" * 7 + "|"
    for game, rules, players, base, playouts, games in MATCHES:
        # With no playouts it is its base. Luck is then measured alike for both, and cancels.
        bots = f"a=ponderer:base={base}:playouts={playouts},b=ponderer:base={base}:playouts=0"
        table = f"--rules {rules} --players {players} --bots {bots}"
        options = f"--games {games} --seed {SEED} --luck {LUCK} --out o --force"
        sleuthsim(binary, folder, f"run {game} {table} {options}")
        row = next(csv.DictReader(Path(folder, "o/luck.csv").read_text().splitlines()))
        rate, low, high = (per_cent(row[key]) for key in ("win_rate", "ci_low", "ci_high"))
        cells = f"{game} | {rules} | {players} | `{base}` | {playouts} | {games}"
        yield f"| {cells} | {rate}% ({low} to {high}) |"


def reviews(binary: Path, folder: str) -> Iterator[str]:
    yield "| game | bot | choices | clear mistakes | half an interval, in points |\n|---|---|---|---|---|"
    for game, bots, games in REVIEWS:
        sleuthsim(
            binary, folder, f"run {game} --bots {bots} --seed {SEED} --games 8 --out o --force"
        )
        played: list[Row] = []
        for number in range(1, games + 1):
            table = sleuthsim(
                binary, folder, f"analyse o --game-number {number} --format csv {LUCK}"
            )
            rows = list(csv.DictReader(table.splitlines()))
            chosen = {row["decision"] for row in rows if row["played"] == "false"}
            played += [row for row in rows if row["played"] == "true" and row["decision"] in chosen]
        for bot in bots.split(","):
            own = [row for row in played if row["bot"] == bot]
            mistakes = sum(row["mistake"] == "true" for row in own)
            half = (
                statistics.median(float(row["ci_high"]) - float(row["ci_low"]) for row in own) / 2
            )
            share = f"{mistakes} ({mistakes / len(own):.0%})"
            yield f"| {game} | `{bot}` | {len(own)} | {share} | {100 * half:.1f} |"


def main() -> None:
    parts = {"ponderer": (matches, "search.md"), "analyse": (reviews, "replay.md")}
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in parts:
        raise SystemExit(__doc__)
    measure, name = parts[sys.argv[1]]
    binary = Path(
        sys.argv[2] if len(sys.argv) == 3 else ROOT / "target/release/sleuthsim"
    ).resolve()
    with tempfile.TemporaryDirectory() as folder:
        table = "\n".join(["", *measure(binary, folder), ""])
    page = ROOT / "docs" / name
    marker = f"scripts/bench_search {sys.argv[1]}"
    page.write_text(markers.between(page.read_text("utf-8"), marker, table, page), "utf-8")


if __name__ == "__main__":
    main()
