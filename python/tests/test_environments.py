"""PettingZoo, Gymnasium and the vector environment."""

import multiprocessing
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
import sleuthsim
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

BASELINES = [("dick-tracy", "greedy"), ("stop-thief", "bayes")]


def any_legal(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


# PettingZoo exempts its own masked games from these by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("game", ["dick-tracy", "stop-thief"])
@pytest.mark.parametrize(("players", "turns"), [(2, 2000), (4, 10)])
def test_pettingzoos_own_tests_pass(game, players, turns):
    def make():
        return sleuthsim.env(game, players, set={"max_turns": turns})

    api_test(make(), num_cycles=400)
    seed_test(make, num_cycles=50)


def test_seeding_keeps_the_settings_and_the_next_reset_is_the_next_deal():
    env = sleuthsim.env("stop-thief", 3, rules="1979", set={"hand_size": 5})
    for deal, seed in [(1, 7), (2, None), (1, 7)]:
        env.reset(seed=seed)
        assert env.agents == ["seat_1", "seat_2", "seat_3"]
        assert env.view("seat_2").history() == env.game.start(7, deal).view(2).history()
        assert len(env.view("seat_2").observation()["hand"]) == 5
    assert env.game.settings["subway_sound"]


@pytest.mark.parametrize(("turns", "rewards"), [(2000, [-0.5, -0.5, 1]), (2, [0, 0, 0])])
def test_the_losers_pay_the_winner_and_the_turn_limit_truncates(turns, rewards):
    env = sleuthsim.env("dick-tracy", 3, set={"max_turns": turns, "cases_to_win": 1})
    env.reset(seed=1)
    with pytest.raises(sleuthsim.IllegalActionError):
        env.step("discard felony")
    rng, last = np.random.default_rng(1), {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        last[agent] = reward
        assert not (truncated if turns > 2 else terminated)
        assert reward == 0 or (reward > 0) == (agent == f"seat_{env.view(agent).winner}")
        env.step(None if terminated or truncated else any_legal(seen["action_mask"], rng))
    assert sorted(last.values()) == rewards


@pytest.mark.filterwarnings("ignore:.*Not able to test alternative render modes")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "bot"), BASELINES)
def test_gymnasiums_own_check_passes(game, bot):
    check_env(sleuthsim.gym_env(game, [bot], players=3, render_mode="ansi"), skip_render_check=True)


@pytest.mark.parametrize(("game", "bot"), BASELINES)
def test_the_vector_form_is_gymnasiums_vector_of_single_ones_on_any_threads(game, bot):
    options = {"opponents": [bot, "random"], "set": {"max_turns": 60}}
    # Enough games for three threads to have some each.
    plain = gymnasium.vector.SyncVectorEnv([lambda: sleuthsim.gym_env(game, **options)] * 40)
    envs = [plain] + [sleuthsim.vector_env(game, 40, threads=n, **options) for n in (1, 3)]
    assert envs[1].observation_space == plain.observation_space
    rng, ends = np.random.default_rng(1), np.zeros(2)
    outputs = [env.reset(seed=11) for env in envs]
    for _ in range(400):
        for output in outputs[1:]:
            assert all(map(np.array_equal, output[:-1], outputs[0][:-1]))
            assert data_equivalence(output[-1], outputs[0][-1], exact=True)
        assert outputs[1][0] in plain.observation_space
        actions = any_legal(outputs[0][-1]["action_mask"], rng)
        outputs = [env.step(actions) for env in envs]
        assert not outputs[1][-1]["forfeit"].any()
        ends += [outputs[1][2].sum(), outputs[1][3].sum()]
    assert ends.all()


@pytest.mark.parametrize(("game", "bot"), BASELINES)
def test_episodes_are_the_games_of_a_run_with_that_seed(game, bot):
    class Last:
        def act(self, view, rng):
            return view.legal_ids[-1]

    options = {"games": 8, "seed": 5, "fixed_seats": True, "per_game": True}
    games = sleuthsim.run(game, [bot, Last()], **options).games
    env = sleuthsim.gym_env(game, bot, seat=2)
    for number, row in games.iterrows():
        env.reset(seed=None if number else 5)
        is_over = False
        while not is_over:
            _, reward, is_over, _, _ = env.step(np.flatnonzero(env.action_masks())[-1])
        assert reward == (1 if row.winner_seat == 2 else -1)
        assert env.view().observation()["turn"] == row.turns


def test_an_illegal_action_forfeits_and_a_malformed_one_changes_nothing():
    env = sleuthsim.vector_env("dick-tracy", 2, ["greedy"], seat=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])
    env.reset(seed=1)
    for actions in ([0], [0.0, 0.0], [0, 16], [0, -1]):
        with pytest.raises(sleuthsim.InputError):
            env.step(actions)
    _, rewards, terminations, _, infos = env.step([0, 2])
    assert list(rewards) == [0, -1] and list(terminations) == list(infos["forfeit"]) == [0, 1]


def test_a_game_that_is_lost_before_the_first_decision_still_counts():
    env = sleuthsim.gym_env(
        "dick-tracy", "greedy", seat=2, set={"hand_size": 40, "cases_to_win": 1}
    )
    _, info = env.reset(seed=1)
    assert env.view().winner == 1 and info["action_mask"].any()
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["forfeit"]) == (-1, True, False)


def test_the_learner_gets_every_seat_equally_often():
    env = sleuthsim.vector_env("dick-tracy", 3000, ["greedy"], players=3)
    seats = env.reset(seed=1)[0][:, env.game.layout["seat"]].sum(axis=0)
    # Four standard deviations.
    assert np.abs(seats - 1000).max() < 104


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": ["gredy"]}, "did you mean `greedy`"),
        ({"opponents": []}, "must name built-in bots"),
        ({"opponents": ["greedy"] * 2, "players": 2}, "need 3 seats"),
        ({"seat": 3}, "numbered from 1 to 2"),
        ({"num_envs": 0}, "at least 1"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(sleuthsim.InputError, match=message):
        sleuthsim.vector_env("dick-tracy", **{"num_envs": 2, "opponents": ["greedy"], **options})


def test_the_extras_are_optional_and_a_missing_one_is_named():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "dask", "distributed"]))
import sleuthsim
print(sleuthsim.run("dick-tracy", "greedy,random", games=10).is_complete)
sleuthsim.env("dick-tracy")
"""
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.stdout == "True\n" and done.stderr.endswith("sleuthsim[pettingzoo]\n")


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_can_step_a_vector_environment():
    envs = sleuthsim.vector_env("dick-tracy", 64, "random", threads=2)
    envs.reset(seed=1)
    child = multiprocessing.get_context("fork").Process(target=envs.step, args=[[0] * 64])
    child.start()
    child.join(60)
    code = child.exitcode
    child.kill()
    assert code == 0


MAKERS = [
    lambda **options: sleuthsim.gym_env("dick-tracy", "greedy", **options),
    lambda **options: sleuthsim.vector_env("dick-tracy", 3, "greedy", **options),
]


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("independent", [False, True])
def test_the_seed_that_an_environment_chose_repeats_its_deals(make, independent):
    env = make(independent_streams=independent)
    first = [env.reset(), env.reset()]
    assert data_equivalence([env.reset(seed=env.np_random_seed), env.reset()], first, exact=True)


@pytest.mark.parametrize("make", MAKERS)
def test_an_assigned_generator_decides_the_deals(make):
    envs = [make(), make()]
    for env in envs:
        env.np_random = np.random.default_rng(1)
    assert data_equivalence(*(env.reset() for env in envs), exact=True)


@pytest.mark.parametrize("make", MAKERS)
def test_writing_in_an_array_that_was_handed_out_changes_nothing(make):
    def spoil(*arrays):
        for array in arrays:
            if isinstance(array, np.ndarray):
                array[...] = 0

    spoilt, clean = make(), make()
    outputs = [env.reset(seed=1) for env in (spoilt, clean)]
    for _ in range(5):
        spoil(*outputs[0], *outputs[0][-1].values(), spoilt.action_masks())
        assert np.array_equal(spoilt.action_masks(), outputs[1][-1]["action_mask"])
        actions = clean.action_masks().argmax(axis=-1)
        outputs = [env.step(actions) for env in (spoilt, clean)]
        assert data_equivalence(*outputs, exact=True)


def test_independent_streams_share_no_deal_with_a_run_or_each_other():
    def story(env, seed):
        """For each game, what the learner sees in its first steps."""
        env.reset(seed=seed)
        steps = [np.atleast_2d(env.step(env.action_masks().argmax(-1))[0]) for _ in range(8)]
        return [row.tobytes() for row in np.hstack(steps)]

    rated = story(sleuthsim.vector_env("dick-tracy", 8, "random"), 0)
    envs = sleuthsim.vector_env("dick-tracy", 8, "random", independent_streams=True)
    own = [story(envs, seed) for seed in (0, 1, [0] * 8)]
    assert own[0] == own[2] and len({*rated, *own[0], *own[1]}) == 24
    single = sleuthsim.gym_env("dick-tracy", "random", independent_streams=True)
    assert story(single, 1) == own[1][:1]
