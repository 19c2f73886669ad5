"""`run`, `compare`, `tournament`, `sweep` and `load`."""

import copy
import gc
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sleuthsim

DUEL = ("dick-tracy", ["greedy", "random"])
CALLS = {
    "run dick-tracy --bots greedy,random --games 2k --seed 5 --per-game --balance": lambda **more: (
        sleuthsim.run(*DUEL, games=2e3, seed=np.int64(5), per_game=True, balance=True, **more)
    ),
    "run stop-thief --bots bold=bayes:nerve=0.3,bayes --players 3 --games 200 --rules 1979 "
    "--set flee_after_false_arrest=true --fixed-seats": lambda **more: sleuthsim.run(
        "stop-thief",
        [("bold", "bayes:nerve=0.3"), "bayes"],
        players=3,
        games=200,
        rules="1979",
        set={"flee_after_false_arrest": True},
        fixed_seats=True,
        **more,
    ),
    "compare dick-tracy greedy random --field greedy,random --alpha 0.01": lambda **more: (
        sleuthsim.compare(
            "dick-tracy", "greedy", "random", field=["greedy", "random"], alpha=0.01, **more
        )
    ),
    "tournament dick-tracy --bots greedy,random,again=greedy --games 500": lambda **more: (
        sleuthsim.tournament("dick-tracy", "greedy,random,again=greedy", games=500, **more)
    ),
    "sweep dick-tracy --bots greedy,random --vary players=2..3 --vary hand_size=7,8 --games 300": (
        lambda **more: sleuthsim.sweep(
            *DUEL, vary={"players": "2..3", "hand_size": range(7, 9)}, games=300, **more
        )
    ),
}


@pytest.mark.parametrize("words", CALLS)
def test_a_call_gives_the_files_and_tables_of_its_command(words, cli, contents):
    cli(f"{words} --out theirs")
    result = CALLS[words](out=Path("ours"))
    assert contents("ours") == contents("theirs")
    assert set(result.tables) == {path.stem for path in Path("theirs").glob("*.csv")}
    for name in result.tables:
        expected = pd.read_csv(f"theirs/{name}.csv")
        pd.testing.assert_frame_equal(getattr(result, name), expected, check_exact=True)
        pd.testing.assert_frame_equal(sleuthsim.load("theirs")[name], expected, check_exact=True)


def test_a_study_file_and_a_manifest_can_be_run(cli, contents):
    Path("study.toml").write_text('game = "dick-tracy"\nbots = ["greedy", "random"]\nout = "kept"')
    cli("run study.toml --games 100 --out theirs")
    assert sleuthsim.run("study.toml", games=100).folder == Path("kept").resolve()
    again = sleuthsim.run(Path("theirs/manifest.json"))
    assert contents("kept") == contents("theirs") == contents(again.folder)


def test_shards_merge_to_the_whole(cli, contents):
    for part in (1, 2):
        sleuthsim.run(*DUEL, games=500, shard=f"{part}/2", out=f"part{part}")
    cli("merge part1 part2 --out merged")
    whole = sleuthsim.run(*DUEL, games=500)
    assert contents("merged") == contents(whole.folder)


def test_without_out_the_files_last_as_long_as_the_result(contents):
    result = sleuthsim.run(*DUEL, games=100, per_game=True)
    folder = result.folder
    assert list(Path().iterdir()) == []
    assert contents(result.save("copy")) == contents(folder)
    with pytest.raises(sleuthsim.InputError, match="in use"):
        result.save("copy")
    pickled, bots = pickle.dumps(result), result.bots
    del result
    gc.collect()
    assert not folder.exists()
    assert pickle.loads(pickled).bots.equals(bots)
    assert len(sleuthsim.load("copy").games) == 100


def test_a_result_never_shows_the_run_that_replaced_it():
    first = sleuthsim.run(*DUEL, games=100, per_game=True, out="here")
    with pytest.raises(sleuthsim.InputError, match="another run's results"):
        sleuthsim.run(*DUEL, games=200, out="here")
    sleuthsim.run(*DUEL, games=200, per_game=True, out="here", force=True)
    assert list(first.bots.games) == [100, 100]
    with pytest.raises(sleuthsim.RunError, match="replaced"):
        first["games"]


@pytest.mark.filterwarnings("ignore:.*may read the label")
@pytest.mark.parametrize(
    "labels",
    [
        ("1.1", "1.10"),
        ("007", "NA"),
        ("yes", "nan"),
        ("true", "false"),
        ("'+x", "@y"),
        ("-1", "-x"),
    ],
)
@pytest.mark.filterwarnings("ignore:pandas, DuckDB or a spreadsheet may")
def test_labels_are_read_back_as_they_were_given(labels):
    one, other = labels
    bots = [(one, "greedy"), (other, "random")]
    result = sleuthsim.tournament("dick-tracy", bots, games=20, per_game=True)
    assert tuple(result.bots.bot) == tuple(result.pairs.opponent[::-1]) == labels
    assert set(result.ratings.bot) == set(labels) >= set(result.games.winner_bot)
    assert list(result.matchups.line_up) == [f"{one} {other}"]
    assert set(result.games.seating) == {f"{one} {other}", f"{other} {one}"}
    found = sleuthsim.compare("dick-tracy", "greedy", "random", field=bots[:1], games=2).comparison
    assert found.field[0] == one


def test_a_list_of_one_seat_is_text():
    class Wrong:
        def act(self, view, rng):
            return None

    options = {"games": 2, "per_game": True, "on_bot_error": "forfeit"}
    games = sleuthsim.run("dick-tracy", [Wrong(), "greedy"], **options).games
    assert sorted(games.forfeit_seats) == ["1", "2"]


def test_a_varied_key_keeps_its_type_and_a_space_is_a_name():
    vary = {"rules": ["1979"], "hand_size": [2, 3], "subway_sound": [True]}
    result = sleuthsim.sweep("stop-thief", ["bayes", "bayes"], vary=vary, games=4, balance=True)
    assert result.matchups[list(vary)].to_dict("list") == {
        "rules": ["1979", "1979"],
        "hand_size": [2, 3],
        "subway_sound": [True, True],
    }
    assert "117" in set(result.places.space)


def test_a_result_shows_its_summary_and_names_its_tables():
    result = sleuthsim.run(*DUEL, games=100)
    assert repr(result).startswith("dick-tracy run, seed 1")
    assert "seats" in dir(result) and "seats" in result and "ratings" not in result
    with pytest.raises(AttributeError, match="no table `games`; it has matchups.*per_game=True"):
        _ = result.games


def test_a_random_seed_is_drawn_anew_and_kept_for_a_resume():
    def seed(**options):
        return sleuthsim.run(*DUEL, games=10, seed="random", **options).manifest["experiment"][
            "seed"
        ]

    assert seed(out="first") == seed(out="first", resume=True) != seed()


def test_progress_ends_at_the_whole():
    calls = []
    sleuthsim.run(*DUEL, games=1000, progress=lambda *call: calls.append(call))
    assert calls[-1] == (1000, 1000)


def test_odd_rules_warn_the_caller():
    odd = {"arrest_success_chance": 0, "max_turns": 5}
    with pytest.warns(UserWarning, match="no thief is ever caught") as caught:
        sleuthsim.run("stop-thief", ["bayes", "bayes"], games=2, set=odd)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"bots": ["gredy", "random"]}, sleuthsim.InputError, "did you mean `greedy`"),
        ({"bots": None}, sleuthsim.InputError, "no bots are named"),
        ({"bots": {"greedy", "random"}}, TypeError, "a list of bots"),
        ({"bots": ["greedy", 3]}, TypeError, "a bot is a name"),
        ({"games": 0.5}, sleuthsim.InputError, "`games` must be a whole number"),
        ({"seed": -1}, sleuthsim.InputError, "`seed` must be"),
        ({"seed": [1, 2]}, sleuthsim.InputError, "one value"),
        ({"set": {"hand": 3}}, sleuthsim.InputError, "unknown setting"),
        ({"set": ["hand_size=3"]}, TypeError, "must be a dict"),
        ({"gmaes": 3}, TypeError, "did you mean `games`"),
        ({"force": "no"}, TypeError, "True or False"),
        ({"resume": True}, sleuthsim.InputError, "needs `out`"),
        ({"shard": 3}, sleuthsim.InputError, "a shard is I/N"),
        ({"shards": 3}, sleuthsim.InputError, "for a Dask `client`"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing_behind(options, error, message, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(Path.cwd()))
    with pytest.raises(error, match=message):
        sleuthsim.run("dick-tracy", **{"bots": ["greedy", "random"], **options})
    assert list(Path().iterdir()) == []


def test_load_refuses_what_sleuthsim_did_not_write():
    with pytest.raises(sleuthsim.InputError, match="has no manifest.json"):
        sleuthsim.load(".")


def test_a_copy_of_a_temporary_result_outlives_its_directory():
    result = sleuthsim.run("dick-tracy", ["greedy", "random"], games=10, per_game=True)
    assert "temporary" in result.summary and list(result) == list(result.tables)
    folder, copies = result.folder, [copy.copy(result), pickle.loads(pickle.dumps(result))]
    del result
    assert not folder.exists()
    assert [len(one.games) for one in copies] == [10, 10]


@pytest.mark.parametrize("option", [{"seed": b"1"}, {"out": b"o"}, {"force": 1}])
def test_a_value_of_the_wrong_type_is_not_reinterpreted(option):
    with pytest.raises(TypeError):
        sleuthsim.run("dick-tracy", ["greedy", "random"], games=10, **option)
