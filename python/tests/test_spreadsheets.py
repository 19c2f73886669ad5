"""Tables of the user's own, wherever Python takes a setting."""

from pathlib import Path

import pytest
import sleuthsim

IGNORED = "typed.csv: ignored `notes`"
CHASE = ("stop-thief", ["bayes", "random"])


@pytest.fixture(autouse=True)
def posters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("clean.csv").write_text("thief,reward\nA,900\nB,1000\n")
    Path("typed.csv").write_text('thief,reward,notes\nA,$900,cheap\nB,"$1,000",\n')


def test_a_game_takes_a_table_and_warns_of_an_ignored_column():
    with pytest.warns(UserWarning, match=IGNORED):
        typed = sleuthsim.Game("stop-thief", set={"posters": Path("typed.csv")})
    assert typed == sleuthsim.Game("stop-thief", set={"posters": "clean.csv"})
    assert typed != sleuthsim.Game("stop-thief")
    with pytest.warns(UserWarning, match=IGNORED):
        sleuthsim.Tracker(set={"posters": "typed.csv"})


def test_a_run_sets_a_table_and_a_sweep_varies_it():
    clean = sleuthsim.run(*CHASE, games=20, set={"posters": Path("clean.csv")})
    with pytest.warns(UserWarning, match=IGNORED):
        both = sleuthsim.sweep(*CHASE, games=20, vary={"posters": ["clean.csv", Path("typed.csv")]})
    assert list(both.matchups["posters"]) == ["clean.csv", "typed.csv"]
    assert list(both.metrics["mean"]) == 2 * list(clean.metrics["mean"])
