#!/usr/bin/env python3
"""The cost of a shard on Dask, and what 1,000 cores would give from it, as a Markdown table.

It needs a release build of the package with its extra `dask`.
"""

import time
from typing import Any

import sleuthsim
from distributed import Client, LocalCluster

CORES = 1_000
SHARDS_AT_SCALE = 4 * CORES
# Of one deal each, so that nearly all of their cost is overhead.
TINY_SHARDS = 500
# Each with enough games for a few seconds.
LINE_UPS = [("dick-tracy", "greedy", 5_000_000), ("stop-thief", "bayes", 500_000)]


def cpu_seconds(client: Any, game: str, bot: str, games: int, shards: int) -> tuple[float, float]:
    """What a run costs all the workers, and this process, which is client and scheduler."""

    def clocks() -> tuple[float, float]:
        return sum(client.run(time.process_time).values()), time.process_time()

    workers, here = clocks()
    sleuthsim.run(game, [bot, bot], games=games, client=client, shards=shards)
    workers_after, here_after = clocks()
    return workers_after - workers, here_after - here


def row(client: Any, game: str, bot: str, games: int) -> str:
    cpu_seconds(client, game, bot, 8, 8)
    tiny = cpu_seconds(client, game, bot, TINY_SHARDS, TINY_SHARDS)
    on_worker, serial = (seconds / TINY_SHARDS for seconds in tiny)
    per_game = (cpu_seconds(client, game, bot, games, 8)[0] - 8 * on_worker) / games
    cells = [f"`{game}`, two `{bot}`", f"{per_game * 1e6:.2g} µs"]
    cells += [f"{seconds * 1e3:.1f} ms" for seconds in (on_worker, serial)]
    for total in (1e9, 1e11):
        alone = total * per_game
        spread = (alone + SHARDS_AT_SCALE * on_worker) / CORES + SHARDS_AT_SCALE * serial
        cells.append(f"{spread:,.0f} s, {alone / spread:.0f} × one core")
    return f"| {' | '.join(cells)} |"


def main() -> None:
    dask: Any = LocalCluster
    with (
        dask(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,  # type: ignore[no-untyped-call]
    ):
        print("| line-up | a game | a shard, worker | a shard, serial | 10⁹ games | 10¹¹ games |")
        print("|---|---|---|---|---|---|")
        for line_up in LINE_UPS:
            print(row(client, *line_up))


if __name__ == "__main__":
    main()
