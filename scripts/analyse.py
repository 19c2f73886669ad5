#!/usr/bin/env python3
"""Summarises an output directory with pandas, and plots it. Copy it as a start for your own.

python scripts/analyse.py out/dick-tracy-run-1 --plot analysis.png
"""

import argparse
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# A sweep can have thousands of matchups, and a plot of them all would show nothing.
MOST_PLOTTED = 6


def load(folder: Path) -> dict[str, pd.DataFrame]:
    """Every table by name, but games.csv, which can be larger than memory."""
    files = sorted(file for file in folder.glob("*.csv") if file.stem != "games")
    # Left to guess, pandas would take the labels 1.1 and 1.10 for one number, and NA for none.
    text = dict.fromkeys(["bot", "opponent", "bot_a", "bot_b", "field", "line_up"], str)
    return {
        file.stem: pd.read_csv(file, dtype=text, keep_default_na=False, na_values=[""])
        for file in files
    }


def standings(bots: pd.DataFrame) -> pd.DataFrame:
    """Each bot's win rate, and whether its own 95% interval is clear of an even player's."""
    is_clear = (bots["ci_low"] > bots["fair_rate"]) | (bots["ci_high"] < bots["fair_rate"])
    return bots[["matchup", "bot", "win_rate", "ci_low", "ci_high"]].assign(uneven=is_clear)


def plot_rates(axes: Axes, rates: pd.DataFrame, name: str) -> None:
    """The win rates of bots.csv or seats.csv, with their intervals and the even player's rate."""
    rows = range(len(rates))
    arms = [rates["win_rate"] - rates["ci_low"], rates["ci_high"] - rates["win_rate"]]
    axes.errorbar(rates["win_rate"], rows, xerr=arms, fmt="o", capsize=3)
    axes.plot(rates["fair_rate"], rows, "|", color="grey", markersize=14)
    labels = rates["matchup"].astype(str) + ": " + rates[name].astype(str)
    axes.set_yticks(rows, labels, parse_math=False)
    axes.invert_yaxis()
    axes.set(title=f"Win rate by matchup and {name}", xlabel="win rate")


def plot_lengths(axes: Axes, lengths: pd.DataFrame) -> None:
    """The share of each matchup's games that have ended by each turn."""
    for matchup, own in lengths.groupby("matchup"):
        ended = own["games"].cumsum() / own["games"].sum()
        axes.step(own["turns"], ended, where="post", label=f"matchup {matchup}")
    axes.set(title="Games ended", xlabel="turns")
    axes.legend()


def plot(tables: dict[str, pd.DataFrame], file: Path) -> None:
    bots, seats, lengths = (
        tables[name].query(f"matchup <= {MOST_PLOTTED}") for name in ("bots", "seats", "lengths")
    )
    figure = Figure(figsize=(13, max(4, len(seats) / 4)), layout="constrained")
    plot_rates(figure.add_subplot(1, 3, 1), bots, "bot")
    plot_rates(figure.add_subplot(1, 3, 2), seats, "seat")
    plot_lengths(figure.add_subplot(1, 3, 3), lengths)
    figure.savefig(file)


def main() -> None:
    parser = argparse.ArgumentParser(description="Summarises and plots an output directory.")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a directory that sleuthsim wrote")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="a .png, .svg or .pdf to write")
    arguments = parser.parse_args()
    tables = load(arguments.folder)
    if "bots" not in tables:
        parser.error(f"{arguments.folder} has no bots.csv; name a directory that sleuthsim wrote")
    if (arguments.folder / "PARTIAL.txt").exists():
        print((arguments.folder / "PARTIAL.txt").read_text(encoding="utf-8"))
    print(standings(tables["bots"]).to_string(index=False), end="\n\n")
    print(tables["balance"].to_string(index=False))
    if arguments.plot:
        plot(tables, arguments.plot)


if __name__ == "__main__":
    main()
