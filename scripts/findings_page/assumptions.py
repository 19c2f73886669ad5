"""Which answers about Stop Thief change with the rules that had to be assumed?"""

from .detectives import edge, effects
from .figures import Estimate, lead, markdown, only
from .studies import EXPERIMENTS, VARIANTS, load

NAMES = {"standard": "`standard`", **VARIANTS}
NERVES = [0.15, 0.35, 0.7]
# `bayes` plays no cards, so another deck leaves its games as they were.
DECKS = ["even-deck", "few-tips"]
CARDS = ["collect-200", "another-turn", "move-anywhere", "tip-0", "tip-100"]


def rules(variant: str) -> str:
    """The variant as a sweep names it."""
    file = f"rules/{variant}.toml"
    return file if (EXPERIMENTS / file).exists() else variant


def sleuths(variant: str) -> str:
    """The study of two `sleuth` players."""
    return "sleuth-2" if variant == "standard" else f"sleuth-{variant}"


def skill(variant: str) -> Estimate:
    return only(load("assumed-skill", "bots"), "win_rate", rules=rules(variant), bot="sleuth")


def first_seat(variant: str) -> Estimate:
    return lead(load(sleuths(variant), "seats"), 1, 2)


def play() -> str:
    def row(variant: str) -> list[str]:
        turns = only(load(sleuths(variant), "metrics"), "mean", metric="turns")
        seat = first_seat(variant).points(len(NAMES))
        return [NAMES[variant], turns.plain(), seat, skill(variant).percent()]

    return markdown(
        ["rules", "turns", "seat 1 − seat 2", "`sleuth` beats `bayes`"], map(row, NAMES)
    )


def habits() -> str:
    variants = [variant for variant in NAMES if variant not in DECKS]
    family = len(variants) * (1 + len(NERVES))

    def row(variant: str) -> list[str]:
        edges = [edge("assumed-tracking", 2, rules=rules(variant))]
        edges += [edge("assumed-nerve", 2, rules=rules(variant), nerve=nerve) for nerve in NERVES]
        return [NAMES[variant], *(at.points(family) for at in edges)]

    header = ["rules", "`memory=3`", *(f"`nerve={nerve}`" for nerve in NERVES)]
    return markdown(header, map(row, variants))


def cards() -> str:
    def row(variant: str) -> list[str]:
        worths = effects(sleuths(variant))
        # The columns were chosen from all the cards, so all count as comparisons.
        return [NAMES[variant], *(worths[card].points(len(NAMES) * len(worths)) for card in CARDS)]

    return markdown(["rules", *(f"`{card}`" for card in CARDS)], map(row, NAMES))


def texts() -> dict[str, str]:
    return {"assumed-play": play(), "assumed-habits": habits(), "assumed-cards": cards()}
