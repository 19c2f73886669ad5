"""What the charts have in common."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .figures import Estimate

# Okabe and Ito's colours, each with a marker of its own for print.
SERIES = [("#0072B2", "o"), ("#D55E00", "s"), ("#009E73", "^"), ("#CC79A7", "D")]
GUIDE = "#777777"


def panels(titles: Sequence[str], height: float = 3.4) -> tuple[Figure, list[Axes]]:
    """A row of panels that share their vertical axis."""
    figure = Figure(figsize=(9, height), dpi=130, layout="constrained")
    row: list[Axes] = list(figure.subplots(1, len(titles), sharey=True, squeeze=False)[0])
    for axes, title in zip(row, titles, strict=True):
        axes.set_title(title, loc="left", fontsize=11)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#EEEEEE")
        axes.set_axisbelow(True)
    return figure, row


def in_percent(estimates: Sequence[Estimate]) -> tuple[list[float], list[list[float]]]:
    """The values, and the two arms of their error bars."""
    below = [100 * (at.value - at.low) for at in estimates]
    above = [100 * (at.high - at.value) for at in estimates]
    return [100 * at.value for at in estimates], [below, above]


def curve(
    axes: Axes, places: Sequence[float], estimates: Sequence[Estimate], series: int, label: str
) -> None:
    (values, arms), (colour, marker) = in_percent(estimates), SERIES[series]
    axes.errorbar(places, values, yerr=arms, fmt=f"{marker}-", ms=4, lw=1.2, c=colour, label=label)


def dots(
    axes: Axes, rows: Sequence[float], estimates: Sequence[Estimate], series: int, label: str
) -> None:
    (values, arms), (colour, marker) = in_percent(estimates), SERIES[series]
    axes.errorbar(values, rows, xerr=arms, fmt=marker, ms=4.5, lw=1.2, c=colour, label=label)
