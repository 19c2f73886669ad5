"""Every object that the package hands out survives copy and pickle."""

import copy
import pickle
import random
import shutil
from pathlib import Path

import numpy as np
import pyspiel
import pytest
import sleuthsim
import sleuthsim.openspiel
from gymnasium.utils.env_checker import data_equivalence
from open_spiel.python.observation import make_observation

# Each has a memory or a random stream, which a copy must bring along.
OPPONENTS = [("dick-tracy", "random"), ("dick-tracy", "planner"), ("stop-thief", "sleuth")]


def unpickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.fixture(params=[copy.copy, copy.deepcopy, unpickled])
def duplicate(request):
    return request.param


@pytest.fixture
def rules():
    """A rules file. Tests remove it before they copy."""
    Path("rules.toml").write_text("subway_sound = true\nmax_turns = 40")
    return Path("rules.toml")


def last_legal(masks):
    return masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)


@pytest.mark.parametrize(("game", "bot"), OPPONENTS)
def test_a_copy_of_a_vector_environment_plays_on_alike(game, bot, duplicate):
    env = sleuthsim.vector_env(game, 20, bot, players=3, set={"max_turns": 15}, threads=2)
    env.reset(seed=1)
    ends = 0
    for number in range(40):
        actions = last_legal(env.action_masks())
        # Now and then an illegal one.
        actions[number % 20] = 2
        if number in (0, 13, 14, 29):
            twin = duplicate(env)
        assert np.array_equal(twin.action_masks(), env.action_masks())
        stepped = env.step(actions)
        assert data_equivalence(twin.step(actions), stepped, exact=True)
        ends += stepped[2].sum() + stepped[3].sum()
    assert ends > 20


def test_a_copy_of_a_single_environment_plays_on_alike(duplicate, rules):
    env = sleuthsim.gym_env("stop-thief", "random", rules=rules)
    rules.unlink()
    env.reset(seed=1)
    for _ in range(9):
        env.step(last_legal(env.action_masks()))
    twin, action = duplicate(env), last_legal(env.action_masks())
    assert data_equivalence(twin.step(action), env.step(action), exact=True)
    assert twin.view().history() == env.view().history()
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_a_copy_of_a_pettingzoo_environment_goes_its_own_way(duplicate):
    env = sleuthsim.env("dick-tracy")
    env.reset()
    twin = duplicate(env)
    twin.step("draw")
    assert "draw" in env.view("seat_1").legal
    env.step("draw")
    assert twin.view("seat_1").history() == env.view("seat_1").history()


@pytest.mark.parametrize(
    "make",
    [
        lambda: sleuthsim.env("dick-tracy", set={"hand_size": 30}),
        lambda: sleuthsim.gym_env("dick-tracy", "random", set={"hand_size": 30}),
        lambda: sleuthsim.vector_env("dick-tracy", 2, "random", set={"hand_size": 30}),
    ],
)
def test_copies_of_an_unused_environment_get_their_own_deals(make, duplicate):
    def hands(env):
        return tuple((env.reset() or [env.last()[0]["observation"]])[0].tobytes() for _ in "123")

    template = make()
    assert len({hands(duplicate(template)) for _ in range(3)}) == 3


@pytest.mark.parametrize("name", ["dick-tracy", "stop-thief"])
def test_a_copy_of_a_view_shows_the_same_at_any_point_of_a_game(name, duplicate):
    def shown(view):
        plain = view.game, view.seat, view.legal, view.winner, view.observation(), view.history()
        return *plain, view.array().tobytes(), view.sample(3)._json()

    state, rng = sleuthsim.Game(name, 3, set={"max_turns": 20}).start(1), random.Random(1)
    while not state.is_over:
        state.apply(rng.choice(state.legal))
        view = state.view(rng.randint(1, 3))
        assert shown(duplicate(view)) == shown(view)


@pytest.mark.parametrize("name", ["dick-tracy", "stop-thief"])
def test_a_pickled_view_holds_nothing_that_its_seat_has_not_seen(name):
    truth = sleuthsim.Game(name).start(1)
    other = truth.view(1).sample(1)
    assert pickle.dumps(truth) != pickle.dumps(other)
    assert pickle.dumps(truth.view(1)) == pickle.dumps(other.view(1))


def test_copies_of_a_game_a_state_and_a_tracker_need_no_file(duplicate, rules):
    state = sleuthsim.Game("stop-thief", rules=rules).start(1)
    tracker = sleuthsim.Tracker("1Cr 1dr", rules=rules)
    tracker.enter("1Fl", "undo")
    rules.unlink()
    assert duplicate(state.game) == state.game and duplicate(state)._json() == state._json()
    twin, before = duplicate(tracker), tracker.belief
    assert (twin.belief, repr(twin)) == (before, repr(tracker))
    twin.enter("undo")
    assert twin.belief != before == tracker.belief


def test_a_copy_of_a_result_has_every_file(duplicate, contents):
    result = sleuthsim.run("dick-tracy", "greedy,random", games=10, per_game=True, out="first")
    twin, expected = duplicate(result), contents("first")
    shutil.rmtree("first")
    assert len(duplicate(twin).games) == 10
    assert contents(twin.save("second")) == expected


def test_an_error_keeps_its_facts(duplicate):
    twin = duplicate(sleuthsim.BotError("it failed", "mine", 2, 7, 1, 9))
    assert (str(twin), twin.bot, twin.seat, twin.game_number) == ("it failed", "mine", 2, 9)


@pytest.mark.parametrize("is_sample", [False, True])
def test_copies_of_openspiels_objects_need_no_file(duplicate, rules, is_sample):
    def advance(state, steps):
        for _ in range(steps):
            state.apply_action(state.legal_actions()[-1])

    def shown(state):
        steps = [(step.player, step.action) for step in state.full_history()]
        return str(state), steps, state.move_number(), state.information_state_string(0)

    game = pyspiel.load_game("sleuthsim_stop_thief", {"rules": str(rules)})
    state = game.new_initial_state()
    advance(state, 9)
    if is_sample:
        state = state.resample_from_infostate(0, random.Random(1).random)
        advance(state, 3)
    rules.unlink()
    assert duplicate(game).game == game.game
    twin, before = duplicate(state), shown(state)
    assert shown(twin) == before
    advance(twin, 5)
    assert shown(state) == before
    advance(state, 5)
    assert shown(twin.clone()) == shown(state)


def test_a_copy_of_an_observer_keeps_its_parts_in_its_tensor(duplicate):
    game = pyspiel.load_game("sleuthsim_dick_tracy")
    state = game.new_initial_state()
    for _ in range(4):
        state.apply_action(1)
    observer = make_observation(game)
    observer.set_from(state, 0)
    twin = duplicate(observer)
    assert np.array_equal(twin.tensor, observer.tensor)
    twin.set_from(state, 1)
    assert list(twin.dict["seat"]) == list(observer.dict["seat"][::-1]) == [0, 1]
