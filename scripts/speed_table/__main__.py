"""Measures the tables of docs/performance.md, prints them, and with --write puts them there."""

import argparse
import os
import platform
import re
import subprocess
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import markers

from . import builds, tables
from .timing import Bench

PAGE = builds.ROOT / "docs/performance.md"


def machine() -> Iterator[str]:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    yield (
        f"Measured on {os.cpu_count()} cores of an {platform.machine()} "
        f"{processor[1] if processor else 'processor'}, with Rust {rust}, "
        f"OpenSpiel {version('open_spiel')}, RLCard {version('rlcard')}, "
        f"and Pgx {version('pgx')} on JAX {version('jax')}."
    )


def markdown(rows: tables.Rows) -> Iterator[str]:
    head = next(rows)
    yield f"| {' | '.join(head)} |"
    yield "|---" + "|---:" * (len(head) - 1) + "|"
    for row in rows:
        yield f"| {' | '.join(row)} |"


def program(text: str) -> Path:
    if not os.access(text, os.X_OK) or not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return Path(text).resolve()


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/speed", description=__doc__)
    add = parser.add_argument
    add("--write", action="store_true", help=f"rewrite the tables in {PAGE.name}")
    add("--only", nargs="+", choices=tables.ALL, default=tables.ALL, help="measure these tables")
    add("--release-binary", type=program, help=f"a build of {builds.RELEASE}, to save making one")
    add("--binary", type=program, help="a build of this checkout, to save making one")
    add("--rounds", type=int, choices=range(1, 100), default=5, metavar="N", help="best of N")
    add("--scale", type=float, default=1.0, help="a factor on the games, to try the script out")
    arguments = parser.parse_args()
    if arguments.write and arguments.scale < 1:
        parser.error(
            "runs shorter than --scale 1 mostly time the start-up, so they are not written"
        )
    return arguments


def main() -> None:
    arguments = parse()
    wanted = set(arguments.only)
    bench = Bench(
        arguments.binary or builds.checkout(),
        arguments.release_binary or (builds.release() if wanted & tables.WITH_RELEASE else None),
        builds.probe() if wanted & tables.WITH_PROBE else None,
        arguments.rounds,
        arguments.scale,
    )
    parts = {name: markdown(tables.ALL[name](bench)) for name in arguments.only}
    for name, lines in ({"machine": machine()} | parts).items():
        text = "\n"
        for line in lines:
            print(line, flush=True)
            text += line + "\n"
        print()
        if arguments.write:
            page = PAGE.read_text(encoding="utf-8")
            page = markers.between(page, f"scripts/speed {name}", text, PAGE)
            PAGE.write_text(page, encoding="utf-8")


main()
