"""Times the installed command from outside, start-up and output files included."""

import csv
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 7
TIME_LIMIT = 600


@dataclass(frozen=True)
class Job:
    game: str
    bots: str
    games: int
    flags: str = ""
    threads: int = 1


def best_of(measures: Sequence[Callable[[], float]], rounds: int = ROUNDS) -> list[float]:
    """The least of each measure. They take turns, so that a slow spell falls on all alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(column) for column in zip(*taken, strict=True)]


class Bench:
    def __init__(self, binary: str, probe: str) -> None:
        self.binary, self.probe = binary, probe
        self.turns: dict[Job, float] = {}

    def command(self, job: Job, out: Path) -> list[str]:
        options = ["--bots", job.bots, "--games", str(job.games), "--threads", str(job.threads)]
        return [self.binary, "run", job.game, *options, *job.flags.split(), "--out", str(out)]

    def seconds(self, *jobs: Job) -> float:
        """The time until all `jobs`, started together, have ended."""
        with tempfile.TemporaryDirectory() as folder:
            outs = [Path(folder, str(number)) for number in range(len(jobs))]
            started = time.perf_counter()
            running = [
                subprocess.Popen(self.command(job, out), stdout=subprocess.PIPE)
                for job, out in zip(jobs, outs, strict=True)
            ]
            for process in running:
                # Waiting for the pipe to close returns at once, where a timed wait would poll.
                process.communicate(timeout=TIME_LIMIT)
            took = time.perf_counter() - started
            if any(process.returncode != 0 for process in running):
                raise RuntimeError(f"a run failed: {jobs}")
            with (outs[0] / "lengths.csv").open() as file:
                rows = csv.DictReader(file)
                self.turns[jobs[0]] = sum(int(row["turns"]) * int(row["games"]) for row in rows)
        return took

    def ask_probe(self, what: str) -> float:
        return float(subprocess.check_output([self.probe, what], timeout=TIME_LIMIT))

    def megabytes(self, job: Job) -> float:
        """Through GNU time, because a child of this process would inherit its peak."""
        with tempfile.TemporaryDirectory() as folder:
            command = ["/usr/bin/time", "-f", "%M", *self.command(job, Path(folder))]
            done = subprocess.run(command, capture_output=True, check=True, timeout=TIME_LIMIT)
        return int(done.stderr.split()[-1]) * 1024 / 1e6

    def profile(self, job: Job) -> list[tuple[float, str]]:
        """Each function's share of the samples, in per cent, largest first."""
        with tempfile.TemporaryDirectory() as folder:
            data = str(Path(folder, "perf.data"))
            record = ["perf", "record", "-q", "-o", data, *self.command(job, Path(folder, "out"))]
            subprocess.run(record, stdout=subprocess.DEVNULL, check=True, timeout=TIME_LIMIT)
            report = ["perf", "report", "-i", data, "--stdio", "-q", "--sort", "symbol"]
            lines = subprocess.check_output(report, text=True, timeout=TIME_LIMIT).splitlines()
        found = (re.match(r"\s*([\d.]+)%\s+\[.\] (\S+(?: \S+)*)", line) for line in lines)
        return [(float(match[1]), match[2]) for match in found if match]
