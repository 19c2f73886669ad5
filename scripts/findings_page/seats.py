"""Does the seat matter?"""

import pandas as pd
from matplotlib.figure import Figure

from .charts import GUIDE, curve, panels
from .figures import Estimate, estimates, lead, markdown, where
from .studies import load

DICK_TRACY = ["random", "greedy", "blocker"]
STOP_THIEF = ["bayes", "sleuth"]
CROWDS = range(2, 12)
DETECTIVES = range(2, 5)


def seats(bot: str, players: int) -> pd.DataFrame:
    study = f"sleuth-{players}" if bot == "sleuth" else f"seats-{bot}"
    return where(load(study, "seats"), players=players)


def first_over_last(bots: list[str], counts: range) -> str:
    def row(players: int) -> list[str]:
        leads = (lead(seats(bot, players), 1, players) for bot in bots)
        return [str(players), *(gap.points(len(bots) * len(counts)) for gap in leads)]

    return markdown(["players", *(f"`{bot}`" for bot in bots)], map(row, counts))


def first_over_second() -> str:
    counts = [3, 4, 5, 8, 11]

    def row(bot: str) -> list[str]:
        leads = (lead(seats(bot, players), 1, 2) for players in counts)
        return [f"`{bot}`", *(gap.points(len(DICK_TRACY) * len(CROWDS)) for gap in leads)]

    return markdown(["bot", *(f"{count} players" for count in counts)], map(row, DICK_TRACY))


def steps(table: pd.DataFrame, first: int = 1) -> list[Estimate]:
    """The lead of each of four neighbours over the next."""
    return [lead(table, seat, seat + 1) for seat in range(first, first + 3)]


def upcard_steps(side: str, cases: int) -> list[Estimate]:
    table = where(load(f"upcard-{side}", "seats"), cases_to_win=cases)
    return steps(table, 2 if side == "with" else 1)


def upcard() -> str:
    trials = [(3, "A B C D", "no", steps(seats("greedy", 4)))]
    for cases in (3, 1):
        trials.append((cases, "A B C D R", "no", upcard_steps("without", cases)))
        trials.append((cases, "R A B C D", "yes", upcard_steps("with", cases)))
    rows = [
        [str(cases), order, found, *(step.points(3 * len(trials)) for step in leads)]
        for cases, order, found, leads in trials
    ]
    header = ["cases to win", "order", "A finds a discard", "A − B", "B − C", "C − D"]
    return markdown(header, rows)


def chart() -> Figure:
    counts = [2, 4, 8]
    figure, row = panels([f"{players} players" for players in counts])
    for axes, players in zip(row, counts, strict=True):
        places = range(1, players + 1)
        for series, bot in enumerate(DICK_TRACY):
            rates = estimates(seats(bot, players), "win_rate")
            curve(axes, places, [rate.less(1 / players) for rate in rates], series, bot)
        axes.axhline(0, color=GUIDE, lw=0.8)
        axes.set(xticks=places, xlim=(0.5, players + 0.5), xlabel="seat")
    row[0].set_ylabel("win rate less an even share, points")
    row[-1].legend(frameon=False)
    return figure


def texts() -> dict[str, str]:
    return {
        "seats-dick-tracy": first_over_last(DICK_TRACY, CROWDS),
        "seats-stop-thief": first_over_last(STOP_THIEF, DETECTIVES),
        "second-seat": first_over_second(),
        "upcard": upcard(),
    }
