"""Dick Tracy's preset `balanced`."""

import subprocess

import pandas as pd
import pytest


def sweep(binary, out, *flags):
    """Plays both presets, and gives a reader of the tables."""
    command = [binary, "sweep", "dick-tracy", "--vary=rules=standard,balanced", "--seed=1"]
    done = subprocess.run(
        [*command, f"--out={out}", *flags], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    matchups = pd.read_csv(out / "matchups.csv")
    return lambda table: pd.read_csv(out / f"{table}.csv").merge(matchups)


@pytest.mark.parametrize("bot", ["planner", "blocker"])
def test_strong_bots_solve_every_case_in_games_at_most_half_as_long_again(binary, tmp_path, bot):
    table = sweep(binary, tmp_path / "out", f"--bots={bot}", "--vary=players=2,4", "--games=8k")
    is_even = table("cases").set_index("rules")["share"].between(0.05, 0.35)
    assert list(is_even["balanced"]) == [True] * 14
    assert not is_even["standard"].all()
    turns = table("metrics").query("metric == 'turns'").set_index(["rules", "players"])["mean"]
    assert list(turns["balanced"] <= 1.5 * turns["standard"]) == [True] * 2


def test_the_preset_changes_only_the_scoring(binary, tmp_path):
    table = sweep(binary, tmp_path / "out", "--bots=greedy,greedy", "--games=1")
    settings = table("settings").pivot(index="key", columns="rules", values="value")
    assert dict(settings.query("balanced != standard")["balanced"]) == {
        "cases_to_win": "12",
        "cases.double.worth": "3",
        "cases.crook.worth": "9",
        "cases.gallery.worth": "12",
        "cases.scrapbook.worth": "12",
        "cases.spree.worth": "12",
        "cases.crack.worth": "12",
    }
