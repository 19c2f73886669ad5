"""The command line of `scripts/findings`."""

import argparse
import subprocess
import sys
from pathlib import Path

from . import page
from .studies import TABLES, renew


def main() -> None:
    about = "Plays the studies, and rewrites results/ and the figures of docs/findings.md."
    parser = argparse.ArgumentParser(prog="scripts/findings", description=about)
    parser.add_argument("binary", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("studies", nargs="*", metavar="STUDY", help="default: all in experiments/")
    parser.add_argument("--threads", type=int, metavar="T", help="default: one for each core")
    parser.add_argument("--page-only", action="store_true", help="play nothing; use results/")
    arguments = parser.parse_intermixed_args()
    studies = [Path(study).stem for study in arguments.studies or TABLES]
    if unknown := [study for study in studies if study not in TABLES]:
        parser.error(f"unknown study `{unknown[0]}`; the studies are {', '.join(TABLES)}")
    flags = [] if arguments.threads is None else [f"--threads={arguments.threads}"]
    for number, study in enumerate([] if arguments.page_only else studies, 1):
        print(f"{number} of {len(studies)}: {study}", file=sys.stderr)
        try:
            renew(arguments.binary, study, flags)
        except subprocess.CalledProcessError:
            sys.exit(f"findings: {study} failed, so its results and the page are as they were")
    page.write()


main()
