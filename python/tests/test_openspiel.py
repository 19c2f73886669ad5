"""The games as OpenSpiel sees them."""

import pickle

import numpy as np
import pyspiel
import pytest
import sleuthsim
import sleuthsim.openspiel
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

GAMES = ["sleuthsim_dick_tracy", "sleuthsim_stop_thief"]


def started(game, seed):
    state = game.new_initial_state()
    for byte in seed.to_bytes(4, "big"):
        state.apply_action(byte)
    return state


@pytest.mark.parametrize(
    "text",
    [
        "sleuthsim_dick_tracy(set=cases_to_win:1;max_turns:60)",
        "sleuthsim_dick_tracy(players=4,set=hand_size:14;cases_to_win:1)",
        "sleuthsim_stop_thief(set=max_turns:20)",
        "sleuthsim_stop_thief(players=3,rules=preset:1979,set=max_turns:15)",
    ],
)
def test_openspiels_own_test_passes_with_serialisation(text):
    pyspiel.random_sim_test(pyspiel.load_game(text), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_ismcts_plays_a_game(name):
    game, rng = pyspiel.load_game(name, {"set": "max_turns:8"}), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 20, random_state=rng)
    state = started(game, 1)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert len(state.history()) >= 4 + 8 and sum(state.returns()) == 0


@pytest.mark.parametrize("name", GAMES)
def test_a_clone_knows_the_coming_luck_and_a_resample_does_not(name):
    def story(state):
        for _ in range(30):
            state.apply_action(state.legal_actions()[0])
        return state.information_state_string(0)

    state = started(pyspiel.load_game(name), 3)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    samples = [state.resample_from_infostate(0, sampler) for _ in range(3)]
    for sample in samples:
        assert sample.information_state_string(0) == state.information_state_string(0)
    assert len({story(one) for one in [*samples, state.clone()]}) == 4
    assert story(state.clone()) == story(state)


def test_the_opening_chance_nodes_are_the_seed_and_rules_survive_serialisation():
    game = pyspiel.load_game("sleuthsim_stop_thief", {"rules": "1979"})
    text = pyspiel.serialize_game_and_state(game, started(game, 70_000))
    _, state = pyspiel.deserialize_game_and_state(text)
    view = sleuthsim.Game("stop-thief", rules="1979").start(70_000).view(1)
    assert state.get_game().game == view.game
    assert state.observation_tensor(0) == list(view.array())
    assert [state.action_to_string(action) for action in state.legal_actions()] == view.legal


def test_a_game_survives_pickling():
    game = pyspiel.load_game("sleuthsim_stop_thief", {"rules": "1979", "players": 3})
    assert str(started(pickle.loads(pickle.dumps(game)), 1)) == str(started(game, 1))


@pytest.mark.parametrize("name", GAMES)
def test_the_information_state_does_not_depend_on_when_it_was_asked_for(name):
    game = pyspiel.load_game(name)
    often, once = started(game, 2), started(game, 2)
    for _ in range(20):
        often.information_state_string(1)
        for state in (often, once):
            state.apply_action(state.legal_actions()[0])
    assert often.information_state_string(1) == once.information_state_string(1)
    assert once.information_state_string(1).count("\n") == len(once.view(1).history())


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_playthrough_tells_a_game_to_its_end(name):
    story = generate_playthrough.playthrough(f"{name}(set=max_turns:2)", None, seed=1)
    assert "IsTerminal() = True" in story and "InformationStateString(1)" in story


def test_a_kind_of_observer_that_the_games_lack_is_none():
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    assert make_observation(pyspiel.load_game(GAMES[0]), public) is None
