"""Writes tests/statistics/reference.json, the values that the Rust statistics must match.

Needs SciPy and statsmodels. Each method of docs/statistics.md is worked out here from raw deals,
with those libraries' quantiles, cluster-robust variances, root finder and logistic regression.
"""

# SciPy and statsmodels ship no types, and only this script needs them installed.
# mypy: disable-error-code="import-untyped,import-not-found"

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from numpy.typing import NDArray
from scipy import optimize, special, stats
from statsmodels.stats.proportion import proportion_confint

Row = dict[str, Any]
Deals = NDArray[np.int64]

OUTPUT = Path(__file__).resolve().parent.parent / "tests" / "statistics" / "reference.json"
TAILS = [0.25, 0.025, 1e-4, 1e-9]
SHAPES = [0.05, 1, 2.5, 40, 999.5, 9_999, 10_001, 3e6, 1e13]
BETTORS = [40, 50, 70, 110, 160, 190, 170, 100, 50, 25, 13, 8, 5, 3, 2, 1, 1, 1, 0.5, 0.5]


def beta_ends(tail: float, a: float, b: float) -> list[float]:
    if a == b > 1e9:
        # SciPy's beta quantile loses digits here, but a symmetric beta is exactly a mapped t.
        t = stats.t.isf(tail, 2 * a)
        return [0.5 + sign * t / (2 * np.sqrt(2 * a + t * t)) for sign in (-1, 1)]
    return [stats.beta.ppf(tail, a, b), stats.beta.isf(tail, a, b)]


def quantiles() -> dict[str, list[Row]]:
    freedoms = [1, 1.5, 2, 9, 89, 91, 116, 499, 1_100, 1e12]
    shapes = [pair for pair in itertools.product(SHAPES, SHAPES) if pair[0] <= pair[1] >= 1]
    return {
        "normal": [{"tail": tail, "z": stats.norm.isf(tail)} for tail in TAILS],
        "student": [
            {"tail": tail, "freedom": freedom, "t": stats.t.isf(tail, freedom)}
            for tail, freedom in itertools.product(TAILS, freedoms)
        ],
        "beta": [
            {"tail": tail, "shapes": [a, b], "ends": beta_ends(tail, a, b)}
            for tail, (a, b) in itertools.product(TAILS[1:], shapes)
        ],
    }


def clopper_pearson(wins: int, games: int) -> Row:
    ends = proportion_confint(wins, games, method="beta")
    return {"wins": wins, "games": games, "estimate": [wins / games, *ends]}


def share(parts: Deals, wholes: Deals, confidence: float) -> Row:
    tail, trials = (1 - confidence) / 2, wholes.sum()
    outcomes = np.concatenate([np.arange(w) < p for p, w in zip(parts, wholes, strict=True)])
    clusters = {"groups": np.repeat(np.arange(len(wholes)), wholes), "use_correction": False}
    fit = sm.OLS(outcomes * 1.0, np.ones(trials)).fit(cov_type="cluster", cov_kwds=clusters)
    value, deals = fit.params[0], trials**2 / (wholes**2).sum()
    seen = (fit.bse[0] * trials) ** 2 * deals / (deals - 1)
    binomial = trials * value * (1 - value)
    effect = max(seen, min(seen + 2, binomial)) / binomial
    freedom = deals - 1
    if effect > 1:
        freedom = np.clip(binomial / effect / (1 - 1 / effect) ** 2, 1, freedom)
    doubt = stats.t.isf(tail, trials - 1) / stats.t.isf(tail, freedom)
    size = max(trials / effect * doubt**2, deals)
    low, high = proportion_confint(value * size, size, 2 * tail, method="beta")
    unseen = 1 - tail ** (1 / deals)
    return {
        "parts": parts.tolist(),
        "wholes": wholes.tolist(),
        "confidence": confidence,
        "estimate": [value, min(low, 1 - unseen), max(high, unseen)],
    }


def mean(values: Deals, games: int, confidence: float) -> Row:
    tail, deals, centre = (1 - confidence) / 2, len(values), values.mean()
    kurtosis = stats.kurtosis(values, fisher=False)
    unseen = 2 * kurtosis * max(values.var(), games**2 / deals)
    freedom = min(2 * deals / (kurtosis - 1), deals - 1)
    half = stats.t.isf(tail, freedom) * np.hypot(stats.sem(values), np.sqrt(unseen) / deals)
    lean = (2 * stats.norm.isf(tail) ** 2 + 1) / 6 * stats.skew(values) * values.std() / deals
    low = max(centre - half + min(lean, half / 2), centre * tail)
    as_count = [centre, low, centre + half + max(lean, -half / 2)]
    as_difference = [centre, centre - half + min(lean, 0), centre + half + max(lean, 0)]
    return {
        "values": values.tolist(),
        "games": games,
        "confidence": confidence,
        "mean": [end / games for end in as_count] if values.min() >= 0 else None,
        "difference": [end / games for end in as_difference],
    }


def student_interval(values: Deals) -> Row:
    """The plain t interval, which the corrected one must approach in a large sample."""
    distinct, counts = np.unique(values, return_counts=True)
    ends = sm.stats.DescrStatsW(values).tconfint_mean()
    bins = np.column_stack([distinct, counts]).tolist()
    return {"bins": bins, "estimate": [values.mean(), *ends]}


def sequence(bins: dict[int, int], scale: int, alpha: float) -> Row:
    values, counts = np.array(list(bins)) / scale, np.array(list(bins.values()))
    stakes, weights = 0.95 / 2.0 ** np.arange(len(BETTORS)), np.divide(BETTORS, sum(BETTORS))
    centre = np.average(values, weights=counts)

    def surplus(trial: float, sign: int) -> float:
        gains = np.outer(stakes, sign * (values - trial) / (1 + sign * trial))
        return float(special.logsumexp(np.log1p(gains) @ counts, b=weights) - np.log(2 / alpha))

    ends = [optimize.brentq(surplus, s * (1e-12 - 1), centre, (s,), xtol=1e-15) for s in (1, -1)]
    return {"bins": list(bins.items()), "scale": scale, "alpha": alpha, "estimate": [centre, *ends]}


def ratings(rng: np.random.Generator, strengths: list[float], deals: int) -> Row:
    """Bradley-Terry as a logistic regression, with errors clustered by deal."""
    bots = len(strengths)
    pairs = list(itertools.combinations(range(bots), 2))
    wins = np.zeros((deals, len(pairs), 2), dtype=np.int64)
    games = []
    for deal in range(deals):
        form = strengths + rng.normal(0, 1.5, bots)
        for (pair, (i, j)), _ in itertools.product(enumerate(pairs), range(2)):
            if rng.random() < 0.9:
                won = int(rng.random() < special.expit(form[i] - form[j]))
                wins[deal, pair, 1 - won] += 1
                games.append([deal, won, *(np.eye(bots)[i] - np.eye(bots)[j])[1:]])
    table = np.array(games)
    clusters = {"groups": table[:, 0].astype(int), "use_correction": False}
    fit = sm.Logit(table[:, 1], table[:, 2:]).fit(disp=0, cov_type="cluster", cov_kwds=clusters)
    to_elo = (np.eye(bots) - 1 / bots)[:, 1:] * 400 / np.log(10)
    variances = np.diag(to_elo @ fit.cov_params() @ to_elo.T) * deals / (deals - 1)
    values, halves = to_elo @ fit.params, stats.t.isf(0.025, deals - 1) * np.sqrt(variances)
    estimates = np.column_stack([values, values - halves, values + halves])
    return {"deals": wins.tolist(), "estimates": estimates.tolist()}


def main() -> None:
    rng = np.random.default_rng(1)
    fours, wholes = np.full(60, 4), rng.poisson(3, 80)
    counts = [(0, 20), (1, 20), (20, 20), (517, 1000), (3, 10**12), (6 * 10**11, 10**12)]
    sections = {
        **quantiles(),
        "clopper_pearson": [clopper_pearson(*count) for count in counts],
        "shares": [
            share(rng.binomial(fours, rng.beta(0.5, 1, 60)), fours, 0.95),
            share(rng.binomial(fours, rng.beta(0.05, 1, 60)), fours, 0.95),
            share(rng.choice([1, 2, 3], 60, p=[0.05, 0.8, 0.15]), fours, 0.99),
            share(np.eye(60, dtype=np.int64)[0], fours, 0.95),
            share(rng.binomial(wholes, rng.beta(4, 1, 80)), wholes, 0.95),
            share(rng.binomial(wholes, 0.3), wholes, 0.999),
        ],
        "means": [
            mean(rng.poisson(80, 50), 2, 0.95),
            mean(rng.geometric(0.01, 50), 1, 0.99),
            mean(rng.binomial(1, 0.05, 80) * rng.geometric(0.5, 80), 4, 0.95),
            mean(8 - rng.binomial(1, 0.05, 80), 2, 0.95),
            mean(rng.poisson(3, 60) - rng.geometric(0.2, 60), 3, 0.95),
        ],
        "student_interval": [student_interval(rng.poisson(6, 200_000))],
        "sequences": [
            sequence({-2: 3, 0: 5, 2: 9}, 2, 0.05),
            sequence({0: 1000}, 2, 0.05),
            sequence({-4: 20, -1: 9_000, 0: 30_000, 1: 9_500, 3: 7}, 4, 0.01),
            sequence({-11: 10**11, 0: 10**12, 11: 2 * 10**11}, 11, 1e-6),
        ],
        "ratings": [ratings(rng, [0.5, 0], 60), ratings(rng, [1, 0.2, 0, -1.5], 50)],
    }
    blocks = (
        f'"{name}": [\n' + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "]"
        for name, rows in sections.items()
    )
    OUTPUT.write_text("{" + ",\n".join(blocks) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
