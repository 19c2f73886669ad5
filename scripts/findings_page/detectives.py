"""What are tracking, nerve and each sleuth card worth?"""

import pandas as pd
from matplotlib.figure import Figure

from .charts import GUIDE, curve, dots, panels
from .figures import Estimate, estimates, markdown, only, where
from .studies import load

COUNTS = range(2, 5)
BLANK = "collect-0"


def trials(study: str) -> pd.DataFrame:
    """The win rates of the bot on trial, whose parameters lose their prefix."""
    table = where(load(study, "bots"), bot="it")
    return table.rename(columns=lambda column: column.removeprefix("it."))


def edge(study: str, players: int, **values: object) -> Estimate:
    """What the bot on trial wins beyond an even share."""
    return only(trials(study), "win_rate", players=players, **values).less(1 / players)


def tracking() -> str:
    table, memories = trials("tracking"), [0, 1, 3, 6, 12]
    rows = [
        [str(clues), *(only(table, "win_rate", players=n, memory=clues).percent() for n in (2, 4))]
        for clues in memories
    ]
    return markdown(["clues recalled", "2 players, even at 50%", "4 players, even at 25%"], rows)


def best_nerve(players: int) -> float:
    table = where(trials("nerve-search"), players=players)
    return float(table.sort_values("win_rate", kind="stable")["nerve"].iloc[-1])


def nerve() -> str:
    checked = list(trials("nerve-check")["nerve"].unique())

    def row(players: int) -> list[str]:
        edges = (edge("nerve-check", players, nerve=nerve) for nerve in checked)
        family = len(checked) * len(COUNTS)
        return [str(players), f"{best_nerve(players):g}", *(at.points(family) for at in edges)]

    header = ["players", "best in the search", *(f"{nerve:g}, on fresh deals" for nerve in checked)]
    return markdown(header, map(row, COUNTS))


def effects(study: str) -> dict[str, Estimate]:
    """Each card's effect, the greatest first."""
    table = load(study, "effects").sort_values("effect", ascending=False, kind="stable")
    return dict(zip(table["feature"], estimates(table, "effect"), strict=True))


def cards() -> str:
    columns = [effects(f"sleuth-{players}") for players in COUNTS]
    family = sum(map(len, columns))
    rows = [[f"`{card}`", *(at[card].points(family) for at in columns)] for card in columns[0]]
    return markdown(["card", *(f"{players} players" for players in COUNTS)], rows)


def nerve_chart() -> Figure:
    figure, (axes,) = panels(["One bayes among rivals whose nerve is 0.5"], height=3.2)
    for series, players in enumerate(COUNTS):
        nerves = list(where(trials("nerve-search"), players=players)["nerve"])
        edges = [edge("nerve-search", players, nerve=nerve) for nerve in nerves]
        curve(axes, nerves, edges, series, f"{players} players")
    axes.axhline(0, color=GUIDE, lw=0.8)
    axes.set(xlabel="nerve", ylabel="win rate less an even share, points")
    axes.legend(frameon=False)
    return figure


def cards_chart() -> Figure:
    counts, order = [2, 4], [card for card in effects("blanks-2") if card != BLANK]
    figure, row = panels([f"{players} players" for players in counts], height=4.6)
    for axes, players in zip(row, counts, strict=True):
        worths = effects(f"blanks-{players}")
        band = 100 * worths[BLANK].low, 100 * worths[BLANK].high
        axes.axvspan(*band, color=GUIDE, alpha=0.3, lw=0, label="a blank card")
        dots(axes, range(len(order)), [worths[card] for card in order], 0, "")
        axes.set_xlabel("effect on the chance to win, points")
    row[1].sharex(row[0])
    row[0].set_yticks(range(len(order)), order)
    row[0].invert_yaxis()
    row[-1].legend(frameon=False, loc="lower right")
    return figure


def texts() -> dict[str, str]:
    return {"tracking": tracking(), "nerve": nerve(), "cards": cards()}
