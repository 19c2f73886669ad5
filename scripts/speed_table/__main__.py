"""Prints the table of targets and the profile, and with --write puts them in the manual."""

import argparse
import os
import platform
import re
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import markers

from . import targets
from .timing import Bench

PAGE = Path(__file__).resolve().parents[2] / "docs/performance.md"
VERDICTS: dict[bool | str, str] = {True: "yes", False: "**no**"}
PROFILE_LINES = 8


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    return (
        f"Measured on {os.cpu_count()} cores of an {platform.machine()} "
        f"{processor[1] if processor else 'processor'}, with Rust {rust}, "
        f"OpenSpiel {version('open_spiel')} and RLCard {version('rlcard')}."
    )


def short_name(symbol: str) -> str:
    """A function's name with its type or module, and without its crate, traits and generics."""
    symbol = re.sub(r"<impl (?:.* for )?([^<>]*)>", r"\1", symbol)
    symbol = re.sub(r"^<([^<> ]*).* as .*>::", r"\1::", symbol)
    return "::".join(re.sub(r"<[^<>]*>", "", symbol).split("::")[-2:])


def lines(bench: Bench) -> Iterator[str]:
    yield from [machine(), "", "| | target | measured | met |", "|---|---|---|---|"]
    for target in targets.ALL:
        for what, goal, figure, is_met in target(bench):
            yield f"| {what} | {goal} | {figure} | {VERDICTS.get(is_met, is_met)} |"
    jobs = [replace(job, games=5 * job.games) for job in (targets.CARDS, targets.CHASE)]
    yield from ["", "The top lines of `perf` for the first two rows:", ""]
    yield from ["| | Dick Tracy | | Stop Thief |", "|---:|---|---:|---|"]
    for pair in zip(*(bench.profile(job)[:PROFILE_LINES] for job in jobs), strict=True):
        yield "".join(f"| {share:.1f}% | `{short_name(name)}` " for share, name in pair) + "|"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/speed", description=__doc__)
    parser.add_argument("binary", help=argparse.SUPPRESS)
    parser.add_argument("probe", help=argparse.SUPPRESS)
    parser.add_argument("--write", action="store_true", help=f"rewrite the tables of {PAGE.name}")
    arguments = parser.parse_args()
    text = ""
    for line in lines(Bench(arguments.binary, arguments.probe)):
        print(line, flush=True)
        text += line + "\n"
    if arguments.write:
        page = markers.between(PAGE.read_text(encoding="utf-8"), "scripts/speed", "\n" + text, PAGE)
        PAGE.write_text(page, encoding="utf-8")


main()
