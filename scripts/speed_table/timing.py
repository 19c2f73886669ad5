"""Times a command from outside, start-up and output files included."""

import csv
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT = 600

Tables = dict[tuple[str, str], list[str]]
"""The cells of each column of each CSV file."""


@dataclass(frozen=True)
class Job:
    game: str
    bots: str
    games: int
    flags: str = ""
    threads: int = 1
    vectors: str = ""
    """What SLEUTHSIM_VECTORS holds the run to."""
    by_release: bool = False


@dataclass(frozen=True)
class Output:
    tables: Tables
    vectors: str | None

    def turns(self) -> int:
        lengths = (self.tables["lengths.csv", column] for column in ("turns", "games"))
        return sum(int(turns) * int(games) for turns, games in zip(*lengths, strict=True))

    def check_against(self, release: "Output", job: Job) -> None:
        """Later versions may add files and columns, but may change no cell."""
        for (file, column), cells in release.tables.items():
            if self.tables.get((file, column)) != cells:
                raise SystemExit(f"speed: `{column}` of {file} is not the release's, for {job}")


def read_output(folder: Path) -> Output:
    """It leaves out games.csv, which is large, and whose rows the other tables sum up."""
    tables: Tables = {}
    for path in folder.glob("*.csv"):
        if path.name != "games.csv":
            with path.open(encoding="utf-8", newline="") as file:
                for name, *cells in zip(*csv.reader(file), strict=True):
                    tables[path.name, name] = cells
    timing = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["timing"]
    return Output(tables, timing.get("vectors"))


@dataclass
class Bench:
    binary: Path
    release: Path | None
    probe: Path | None
    rounds: int
    scale: float

    def __post_init__(self) -> None:
        self.outputs: dict[Job, Output] = {}

    def games(self, job: Job) -> int:
        """A whole number of deals for any table of up to four, and of two shards."""
        return max(1, round(job.games * self.scale / 24)) * 24

    def command(self, job: Job, out: Path) -> list[str]:
        binary = self.release if job.by_release else self.binary
        options = [
            "--games",
            str(self.games(job)),
            "--threads",
            str(job.threads),
            "--out",
            str(out),
        ]
        return [str(binary), "run", job.game, "--bots", job.bots, *job.flags.split(), *options]

    def best_of(self, measures: Sequence[Callable[[], float]]) -> list[float]:
        """The least of each measure. They take turns, so that a slow spell falls on all alike."""
        taken = [[measure() for measure in measures] for _ in range(self.rounds)]
        return [min(column) for column in zip(*taken, strict=True)]

    def seconds(self, *jobs: Job) -> float:
        """The time until all `jobs`, started together, have ended."""
        with tempfile.TemporaryDirectory() as folder:
            outs = [Path(folder, str(number)) for number in range(len(jobs))]
            started = time.perf_counter()
            running = [
                subprocess.Popen(
                    self.command(job, out),
                    stdout=subprocess.PIPE,
                    env=os.environ | {"SLEUTHSIM_VECTORS": job.vectors},
                )
                for job, out in zip(jobs, outs, strict=True)
            ]
            for process in running:
                # Waiting for the pipe to close returns at once, where a timed wait would poll.
                process.communicate(timeout=TIME_LIMIT)
            took = time.perf_counter() - started
            if any(process.returncode != 0 for process in running):
                raise SystemExit(f"speed: a run failed: {jobs}")
            self.outputs[jobs[0]] = read_output(outs[0])
        return took

    def ask_probe(self, what: str) -> float:
        return float(subprocess.check_output([str(self.probe), what], timeout=TIME_LIMIT))

    def megabytes(self, job: Job) -> float:
        """Through GNU time, because a child of this process would inherit its peak."""
        with tempfile.TemporaryDirectory() as folder:
            command = ["/usr/bin/time", "-f", "%M", *self.command(job, Path(folder))]
            done = subprocess.run(command, capture_output=True, check=True, timeout=TIME_LIMIT)
        return int(done.stderr.split()[-1]) * 1024 / 1e6
