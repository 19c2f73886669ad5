"""One function for each target. Each yields rows of what, target, figure and whether it is met."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from . import peers
from .timing import Bench, Job, best_of

Row = tuple[str, str, str, bool | str]

CARDS = Job("dick-tracy", "greedy,greedy", 1_000_000)
CHASE = Job("stop-thief", "bayes,bayes", 100_000)
NAMES = {CARDS.game: "Dick Tracy", CHASE.game: "Stop Thief"}
CHANGES = {
    CARDS: [
        "--players 4",
        "--set cases.textbook.enabled=false",
        "--set hand_size=9 --set cases.double.worth=2",
    ],
    CHASE: ["--players 4", "--rules 1979", "--set escape=distance --set crime_lure=none"],
}
HEURISTICS = {CARDS: ["planner", "blocker", "cheater"], CHASE: ["sleuth", "cheater"]}


def times(bench: Bench, *jobs: Job) -> list[float]:
    return best_of([partial(bench.seconds, job) for job in jobs])


def cost_of_a_game(bench: Bench) -> Iterator[Row]:
    for job, target, goal in [(CARDS, 700, 350), (CHASE, 7500, 2500)]:
        draw, seconds = best_of([partial(bench.ask_probe, "draw"), partial(bench.seconds, job)])
        cost = seconds / job.games / draw
        pace = f"{job.games / seconds:,.0f} games a second, with draws of {draw * 1e9:.2f} ns"
        yield (
            f"{NAMES[job.game]}, `{job.bots}`, one core",
            f"at most {target:,} draw-times a game, then toward {goal:,}",
            f"**{cost:,.0f}**: {pace}",
            cost <= target,
        )


def changed_rules(bench: Bench) -> Iterator[Row]:
    for base, changes in CHANGES.items():
        jobs = [base, *(replace(base, games=base.games // 2, flags=flags) for flags in changes)]
        seconds = times(bench, *jobs)
        per_turn = [took / bench.turns[job] for job, took in zip(jobs, seconds, strict=True)]
        for flags, cost in zip(changes, per_turn[1:], strict=True):
            ratio = cost / per_turn[0]
            what = f"{NAMES[base.game]}, `{flags}`"
            yield what, "at most 1.5 times the cost per turn", f"{ratio:.2f}", ratio <= 1.5


def two_threads(bench: Bench) -> Iterator[Row]:
    """Two separate processes with half of the games each show what the machine can give."""
    slow = Job(CARDS.game, "ismcts:iterations=1000,greedy", 40)
    for job in [replace(CARDS, games=2_000_000), replace(CHASE, games=200_000), slow]:
        halves = [replace(job, flags=f"--shard {part}/2") for part in (1, 2)]
        runs = [[job], [replace(job, threads=2)], halves]
        one, two, apart = best_of([partial(bench.seconds, *jobs) for jobs in runs])
        yield (
            f"two threads: {job.games:,} games of `{job.bots}`",
            "at least 1.9 times one, where the machine gives that",
            f"{one / two:.2f}; two processes give {one / apart:.2f}",
            "not shown" if max(one / two, one / apart) < 1.9 else one / two >= 1.9,
        )


def per_game(bench: Bench) -> Iterator[Row]:
    for job in [CARDS, CHASE]:
        job = replace(job, threads=2)
        plain, writing = times(bench, job, replace(job, flags="--per-game"))
        what = f"{NAMES[job.game]}, `--per-game`, two threads"
        yield what, "at least half the speed", f"{plain / writing:.2f}", plain / writing >= 0.5


def memory(bench: Bench) -> Iterator[Row]:
    for base in [CARDS, CHASE]:
        for flags in ["", "--per-game"]:
            job = replace(base, flags=flags, threads=2)
            few, many = (bench.megabytes(replace(job, games=job.games * n)) for n in (1, 10))
            yield (
                f"peak memory, {NAMES[job.game]}" + (f", `{flags}`" if flags else ""),
                "under 64 MB, and the same (within 25%) at ten times the games",
                f"{few:.1f} MB at {job.games:,} games, {many:.1f} MB at ten times",
                max(few, many) < 64 and many < 1.25 * few,
            )


def start_up(bench: Bench) -> Iterator[Row]:
    short = [replace(job, games=100, threads=2) for job in (CARDS, CHASE)]
    million, *seconds = times(bench, replace(CARDS, threads=2), *short)
    for job, took in zip(short, seconds, strict=True):
        yield (
            f"start to finish for 100 games of {NAMES[job.game]}",
            "under 10% of a million Dick Tracy games, both on two threads",
            f"{took / million:.1%}: {took * 1000:.0f} ms",
            took < 0.1 * million,
        )


def against(what: str, ours: float, theirs: float, target: int | None) -> Row:
    return (
        f"{what} (nearest card game)",
        f"at least {target} times" if target else "none",
        f"{ours / theirs:,.0f} times: {ours:,.0f} against {theirs:,.0f} a second",
        ours / theirs >= target if target else "",
    )


def random_play(bench: Bench) -> Iterator[Row]:
    job = Job(CARDS.game, "random,random", 200_000)
    rivals = [
        ("OpenSpiel", peers.open_spiel_random, "hearts", 20),
        ("OpenSpiel", peers.open_spiel_random, "gin_rummy", 500),
        ("RLCard", peers.rlcard_random, "gin-rummy", None),
    ]
    for library, peer, game, target in rivals:
        rounds = [(bench.seconds(job), peers.measure(peer, game)) for _ in range(3)]
        # Every turn has two decisions: take or draw, and solve or discard.
        ours = 2 * bench.turns[job] / min(seconds for seconds, _ in rounds)
        what = f"random Dick Tracy decisions, against {library}'s `{game}`"
        yield against(what, ours, max(rate for _, rate in rounds), target)


def search(bench: Bench) -> Iterator[Row]:
    rounds = [
        (bench.ask_probe("search"), peers.measure(peers.open_spiel_search, "hearts"))
        for _ in range(3)
    ]
    ours, theirs = (max(column) for column in zip(*rounds, strict=True))
    what = "`ismcts` simulated decisions, against OpenSpiel's C++ ISMCTS on `hearts`"
    yield against(what, ours, theirs, 15)


def heuristic_bots(bench: Bench) -> Iterator[Row]:
    for base, bots in HEURISTICS.items():
        jobs = [replace(base, bots=f"{bot},{bot}", games=base.games // 5) for bot in bots]
        baseline, *seconds = best_of([partial(bench.seconds, job) for job in [base, *jobs]], 3)
        for job, took in zip(jobs, seconds, strict=True):
            ratio = took / job.games / (baseline / base.games)
            what = f"{NAMES[job.game]}, `{job.bots}`"
            yield what, f"at most 20 times `{base.bots}` a game", f"{ratio:.1f}", ratio <= 20


ALL = [
    cost_of_a_game,
    changed_rules,
    two_threads,
    per_game,
    memory,
    start_up,
    random_play,
    search,
    heuristic_bots,
]
