"""Which cases get solved, and which rules spread them?"""

import pandas as pd
from matplotlib.figure import Figure

from .charts import GUIDE, dots, panels
from .figures import Estimate, bold, estimates, markdown, only, where
from .studies import load

LEAST, MOST = 0.05, 0.35
STRONG = ["planner", "blocker"]
COUNTS = range(2, 6)
CASES = ["textbook", "double", "crook", "crack", "scrapbook", "spree", "gallery"]
LEVERS = ["cases_to_win", "cases.double.worth", "cases.crook.worth"]


def mix(bot: str, rules: str, players: int) -> pd.DataFrame:
    return where(load(f"balanced-{bot}", "cases"), rules=rules, players=players)


def standard_share(bot: str, players: int, case: str) -> Estimate:
    table = load("seats-greedy", "cases") if bot == "greedy" else mix(bot, "standard", players)
    return only(table, "share", players=players, case=case)


def turns(bot: str, rules: str, players: int) -> Estimate:
    metrics = load(f"balanced-{bot}", "metrics")
    return only(metrics, "mean", rules=rules, players=players, metric="turns")


def is_balanced(bot: str, players: int) -> bool:
    """Whether the intervals of all shares, widened for the whole table, are within the bounds."""
    family = len(STRONG) * len(COUNTS) * len(CASES)
    shares = [at.widened(family) for at in estimates(mix(bot, "balanced", players), "share")]
    return all(at.low >= LEAST and at.high <= MOST for at in shares)


def ranking() -> pd.DataFrame:
    """The rules of the search by the room that their worst share leaves, the best first."""
    # A case that is worth more than the target plays like one that is worth just that.
    cells = load("balanced-search", "cases").query("`cases.crook.worth` <= cases_to_win")
    shares = cells.groupby(LEVERS)["share"].agg(["min", "max"])
    shares["room"] = pd.concat([shares["min"] - LEAST, MOST - shares["max"]], axis=1).min(axis=1)
    return shares.sort_values("room", ascending=False, kind="stable").reset_index()


def simpler_crook() -> Estimate:
    return only(load("balanced-simpler", "cases"), "share", case="crook")


def extremes(table: pd.DataFrame) -> list[str]:
    """The commonest case and the rarest."""
    ends = table.sort_values("share", kind="stable").iloc[[-1, 0]]
    pairs = zip(ends["case"], estimates(ends, "share"), strict=True)
    return [f"`{case}` {share.percent()}" for case, share in pairs]


def standard() -> str:
    rows = [
        [
            f"`{bot}`",
            str(count),
            *(standard_share(bot, count, case).percent() for case in CASES[:3]),
        ]
        for bot in ["greedy", *STRONG]
        for count in (2, 4)
    ]
    return markdown(["bot", "players", *(f"`{case}`" for case in CASES[:3])], rows)


def search() -> str:
    cases = load("balanced-search", "cases")
    rows = [
        [*map(str, values), *extremes(where(cases, **dict(zip(LEVERS, values, strict=True))))]
        for values in ranking()[LEVERS].head(4).itertuples(index=False)
    ]
    return markdown(["target", "`double`", "`crook`", "commonest", "rarest"], rows)


def check() -> str:
    def row(bot: str, players: int) -> list[str]:
        table = mix(bot, "balanced", players)
        lengths = (turns(bot, rules, players).plain() for rules in ("standard", "balanced"))
        stalled = f"{table['unfinished'].iloc[0]} of {table['games'].iloc[0]:,}"
        count = bold(str(players), is_balanced(bot, players))
        return [f"`{bot}`", count, *extremes(table), *lengths, stalled]

    header = ["bot", "players", "commonest", "rarest", "turns before", "turns after", "unfinished"]
    return markdown(header, (row(bot, players) for bot in STRONG for players in COUNTS))


def chart() -> Figure:
    presets = ["standard", "balanced"]
    figure, row = panels([f"{rules} rules, two players" for rules in presets], height=3)
    for axes, rules in zip(row, presets, strict=True):
        axes.axvspan(100 * LEAST, 100 * MOST, color=GUIDE, alpha=0.15, lw=0, label="5% to 35%")
        for series, bot in enumerate(STRONG):
            shares = [only(mix(bot, rules, 2), "share", case=case) for case in CASES]
            dots(axes, [at + 0.3 * series - 0.15 for at in range(len(CASES))], shares, series, bot)
        axes.set(xlim=(-2, 90), xlabel="share of solved cases, %")
    row[0].set_yticks(range(len(CASES)), CASES)
    row[0].invert_yaxis()
    row[-1].legend(frameon=False, loc="lower right")
    return figure


def texts() -> dict[str, str]:
    return {
        "cases": standard(),
        "balanced-search": search(),
        "balanced-simpler": simpler_crook().percent(),
        "balanced-check": check(),
    }
