"""The studies run, their results are theirs, and the page shows those results."""

import re

import pandas as pd
import pytest
from findings_page import figures, page
from findings_page.studies import EXPERIMENTS, RESULTS, TABLES


def test_every_file_in_experiments_is_a_study_or_is_read_by_one():
    assert {file.stem for file in EXPERIMENTS.glob("*.*")} == set(TABLES)
    texts = "".join(file.read_text() for file in EXPERIMENTS.rglob("*.toml"))
    for file in (EXPERIMENTS / "rules").iterdir():
        assert f'{file.name}"' in texts


@pytest.mark.parametrize("study", TABLES)
def test_the_kept_results_are_those_of_the_study_as_it_stands(probes, study):
    (fresh, _), kept = probes[study], RESULTS / study
    new, old = (pd.read_csv(folder / "matchups.csv") for folder in (fresh, kept))
    counts = ["deals", "games", "unfinished"]
    assert new.drop(columns=counts).equals(old.drop(columns=counts))
    (thousands,) = re.findall(
        r'^games = "(\d+)k"', (EXPERIMENTS / f"{study}.toml").read_text(), re.MULTILINE
    )
    assert (old["games"] - 1000 * int(thousands)).between(0, old["players"] - 1).all()
    assert {file.stem for file in kept.glob("*.csv")} == {"matchups", *TABLES[study]}
    assert all((fresh / f"{table}.csv").exists() for table in TABLES[study])


def test_the_page_shows_the_kept_results():
    text = page.PAGE.read_text(encoding="utf-8")
    emptied = re.sub(r"(<!-- findings: \S+ -->).*?(<!-- end -->)", r"\1\2", text, flags=re.DOTALL)
    assert page.filled(emptied) == text, "run `scripts/findings --page-only`"
    assert set(re.findall(r"\(images/(\S+)\)", text)) == set(page.CHARTS)
    assert all((page.IMAGES / chart).exists() for chart in page.CHARTS)


def test_a_lead_has_the_multinomial_interval():
    seats = pd.DataFrame({"seat": [1, 2], "win_rate": [0.3, 0.2], "ci_low": 0.0, "ci_high": 1.0})
    lead = figures.lead(seats.assign(games=4900, deals=4900), 1, 2)
    # The variance of one game's difference is 0.3 + 0.2 - 0.1², so the standard error is 0.01.
    assert (lead.low, lead.high) == pytest.approx((0.0804, 0.1196), abs=1e-5)
    with pytest.raises(ValueError, match="not independent"):
        figures.lead(seats.assign(games=4900, deals=2450), 1, 2)


def test_a_difference_that_is_clear_alone_may_not_be_clear_among_ten():
    difference = figures.Estimate(-0.025, -0.0446, -0.0054)
    assert difference.points(1) == "**−2.5** (−4.5 to −0.5)"
    assert difference.points(10) == "−2.5 (−4.5 to −0.5)"
