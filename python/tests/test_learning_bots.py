"""`train` and `exploit`, with built-in bots and with Python's."""

import hashlib
import json
import pickle

import pytest
import sleuthsim

QUICK = {"set": {"cases_to_win": 1}}


class Learner:
    """Its name was free before there was a built-in `learner`."""

    def act(self, view, rng):
        return view.legal[0]


class Broken:
    def act(self, view, rng):
        raise ValueError("no idea")


def test_trained_weights_play_and_the_manifest_has_their_hash(tmp_path):
    seen = []
    file = tmp_path / "w"
    weights = sleuthsim.train(
        "dick-tracy", out=file, games=300, progress=lambda *at: seen.append(at), **QUICK
    )
    assert weights.path == file and seen[-1] == (300, 300)
    assert weights.sha256 == hashlib.sha256(file.read_bytes()).hexdigest()
    result = sleuthsim.run("dick-tracy", [("it", weights.bot), "random"], games=200, **QUICK)
    assert weights.sha256 in json.dumps(result.manifest)
    assert result.bots.set_index("bot").win_rate["it"] > 0.7


def test_a_python_bot_is_exploited_alike_on_any_threads():
    one, two = (
        sleuthsim.exploit(
            "dick-tracy", ("first", Learner()), train_games=40, games=40, threads=threads, **QUICK
        )
        for threads in (1, 2)
    )
    assert one.exploit.equals(two.exploit) and one.learning.equals(two.learning)
    (row,) = one.exploit.itertuples()
    assert (row.bot, row.trained_games, row.games) == ("first", 40, 40) and row.ci_low > 0.5
    assert "lower bound" in one.summary and (one.folder / "response.weights").is_file()


def test_a_pickled_response_is_verified_with_its_weights():
    result = sleuthsim.exploit("dick-tracy", "greedy", train_games=40, games=40, **QUICK)
    assert "response.weights" in pickle.loads(pickle.dumps(result)).verify()


def test_a_bot_that_fails_in_training_is_named_and_no_file_is_left(tmp_path):
    with pytest.raises(sleuthsim.BotError, match=r"no idea.*training game") as raised:
        sleuthsim.train("dick-tracy", against=Broken(), out=tmp_path / "w", games=10)
    assert isinstance(raised.value.__cause__, ValueError) and not list(tmp_path.iterdir())


def test_an_interrupt_keeps_what_was_learnt_and_never_replaces_whole_weights(tmp_path):
    def stop(_games, _of):
        raise KeyboardInterrupt

    file = tmp_path / "w"
    with pytest.warns(UserWarning, match="untested"), pytest.raises(KeyboardInterrupt):
        sleuthsim.train("dick-tracy", out=file, games="1e9", progress=stop, **QUICK)
    first = file.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        sleuthsim.train("dick-tracy", out=file, games="1e9", progress=stop, seed=2, force=True)
    assert file.read_bytes() == first
    sleuthsim.run("dick-tracy", [f"learner:file={file}", "random"], games=2, **QUICK)

    with pytest.raises(KeyboardInterrupt):
        sleuthsim.exploit(
            "dick-tracy", "greedy", train_games="1e9", out=tmp_path / "o", progress=stop, **QUICK
        )
    with pytest.warns(UserWarning, match="partial"):
        assert not sleuthsim.load(tmp_path / "o").is_complete


def test_a_bot_of_the_users_may_keep_the_name_of_a_newer_built_in_one():
    result = sleuthsim.run("dick-tracy", [("learner", Learner()), "greedy"], games=20, **QUICK)
    assert result.bots.set_index("bot").win_rate["learner"] < 0.5
