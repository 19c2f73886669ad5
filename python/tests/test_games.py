"""`Game`, `State`, `View` and `Tracker`."""

import copy
import json
import pickle
import random
import re
from pathlib import Path

import numpy as np
import pytest
import sleuthsim

GAMES = ["dick-tracy", "stop-thief"]


def positions(game, seed, most=150):
    state, rng = game.start(seed), random.Random(seed)
    for _ in range(most):
        yield state
        if state.is_over:
            return
        state.apply(rng.choice(state.legal_ids))


@pytest.mark.parametrize(("name", "bot"), [("dick-tracy", "greedy"), ("stop-thief", "bayes")])
def test_a_replayed_game_ends_as_it_did_in_the_run(name, bot, cli):
    cli(f"run {name} --bots {bot} --players 3 --games 5 --seed 8 --out out")
    lines = cli("replay out --game-number 4 --format jsonl").splitlines()
    records = [json.loads(line) for line in lines]
    state = sleuthsim.Game(name, 3).start(8, deal=4)
    for record in records:
        if record["event"] == "decision":
            assert state.to_act == record["seat"]
            assert state.game.actions[record["action_id"]] == record["action"]
            state.apply(record["action"])
    assert state.is_over and state.winner == records[-1]["winner_seat"] and state.legal == []


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_looks_the_same_to_its_seat(name):
    """So an array holds no secret, because a sample is made from the seat's knowledge alone."""
    game = sleuthsim.Game(name, 3)
    for number, state in enumerate(positions(game, 1)):
        view = state.view(number % 3 + 1)
        twin = view.sample(number).view(view.seat)
        assert (twin.observation(), twin.history()) == (view.observation(), view.history())
        assert np.array_equal(twin.array(), view.array())
        assert list(np.flatnonzero(view.mask())) == view.legal_ids == twin.legal_ids
        assert bool(view.legal) == (view.seat == state.to_act)


def parts_and_views(name):
    game = sleuthsim.Game(name, 3)
    for state in positions(game, 2, 300):
        view = state.view(2)
        yield {key: view.array()[at] for key, at in game.layout.items()}, view


def assert_parts(parts, view, expected):
    seen = view.observation()
    expected["seat"] = [0, 1, 0]
    expected["to_act"] = [view.to_act == seat for seat in (2, 3, 1)]
    expected["turn"] = [seen["turn"] / 2000]
    for key, values in expected.items():
        np.testing.assert_allclose(parts[key], np.ravel(values), rtol=1e-6, atol=1e-30, err_msg=key)


def test_dick_tracys_array_says_what_its_observation_says():
    types = ["criminal", "felony", "escape", "tracy", "helper", "investigation", "pursuit"]

    def counts(cards):
        return np.array([cards.get(card, 0) for card in types])

    for parts, view in parts_and_views("dick-tracy"):
        seen, settings = view.observation(), view.game.settings
        seats = [seen["seats"][index] for index in (1, 2, 0)]
        cases = [action[6:] for action in view.game.actions if action.startswith("solve ")]
        needs = np.array([[settings[f"cases.{case}.{card}"] for card in types] for case in cases])
        phases = ["take_or_draw", "solve_or_discard", "discard"]
        expected = {
            "phase": [seen["phase"] == phase for phase in phases],
            "hand": counts(seen["hand"]),
            "missing": np.maximum(needs - counts(seen["hand"]), 0).sum(axis=1),
            "top_discard": [seen["top_discard"] == card for card in types],
            "discards": [seen["discards"].count(card) / 15 for card in types],
            "solved_cards": counts(seen["solved_cards"]) / 15,
            "unseen": counts(seen["unseen"]) / 15,
            "pile_size": seen["pile_size"] / 105,
            "score": [seat["score"] / 3 for seat in seats],
            "hand_size": [seat["hand_size"] / 105 for seat in seats],
            "known": [counts(seat["known"]) for seat in seats],
        }
        assert_parts(parts, view, expected)
        assert expected.keys() == parts.keys()


def test_stop_thiefs_array_says_what_its_observation_says():
    game = sleuthsim.Game("stop-thief", 3)
    spaces = [action[7:] for action in game.actions if action.startswith("arrest ")]
    plays = [action.split()[1] for action in game.actions if action.startswith("play ")]
    kinds = list(dict.fromkeys(plays))
    boxes = {
        row["space"]: np.array([[row["x"], row["y"]], [row["width"], row["height"]]], dtype=float)
        for row in game.table("board")
    }
    size = np.max([box.sum(axis=0) for box in boxes.values()], axis=0)
    for parts, view in parts_and_views("stop-thief"):
        seen = view.observation()
        seats = [seen["detectives"][index] for index in (1, 2, 0)]
        phases = ["after_roll", "after_move", "after_arrest"]
        expected = {
            "phase": [seen["phase"] == phase for phase in phases],
            "allowance": (seen["allowance"] or 0) / 12,
            **{key: seen[key] for key in ["move_anywhere", "card_played", "another_turn"]},
            "reward": min(seen["reward"] / 2500, 1),
            "belief": [seen["belief"].get(space, 0) for space in spaces],
            "position": [np.dot([1, 0.5], boxes[seat["space"]]) / size for seat in seats],
            "cash": [min(seat["cash"] / 2500, 1) for seat in seats],
            **{key: [seat[key] for seat in seats] for key in ["licensed", "lost_turns"]},
            "hand": [seen["hand"].count(kind) for kind in kinds],
            "known_cards": [[seat["known_cards"].count(kind) for kind in kinds] for seat in seats],
            "cards_under_deck": [seen["cards_under_deck"].count(kind) for kind in kinds],
            "undrawn_cards": seen["undrawn_cards"] / 32,
        }
        assert_parts(parts, view, expected)
        assert parts.keys() - expected.keys() == {"distance"}


def test_the_distance_is_zero_on_the_space_where_he_must_be():
    game, found = sleuthsim.Game("stop-thief"), 0
    for seed in range(400):
        state = game.start(seed)
        if "play tip-0" in state.legal:
            state.apply("play tip-0")
        belief = state.view(1).observation()["belief"]
        move = f"move {next(iter(belief))}"
        if len(belief) == 1 and move in state.legal:
            state.apply(move)
            own, rival = state.view(1).array()[game.layout["distance"]]
            assert own == 0 < rival
            found += 1
    assert found


@pytest.mark.parametrize("name", GAMES)
def test_the_manual_lists_every_part_in_order(name, root):
    page = (root / "docs/environments.md").read_text()
    section = page.split(f"### {name.replace('-', ' ').title()}\n")[1].split("\n#")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, flags=re.MULTILINE)
    assert re.findall(r"`(\w+)`", " ".join(cells)) == list(sleuthsim.Game(name).layout)


def test_a_pickled_state_needs_no_rules_file(cli):
    Path("posters.csv").write_text(cli("rules stop-thief --table posters").replace("00", "50"))
    Path("rules.toml").write_text('posters = "posters.csv"\nwinning_cash = 2000')
    game = sleuthsim.Game("stop-thief", rules=Path("rules.toml"))
    state = game.start(3)
    pickled = pickle.dumps(state)
    Path("posters.csv").unlink()
    twins = [pickle.loads(pickled), copy.deepcopy(state), state]
    assert twins[0].game == game != sleuthsim.Game("stop-thief")
    assert len({(twin.play_out("bayes", 1), twin._json()) for twin in twins}) == 1
    assert state.is_over


def test_an_illegal_action_changes_nothing_and_a_view_stays_as_it_was():
    state = sleuthsim.Game("dick-tracy").start(1)
    before, view = state._json(), state.view(1)
    for action in ["discard felony", "fold", -1, 16, 0.0]:
        with pytest.raises(sleuthsim.IllegalActionError):
            state.apply(action)
    assert state._json() == before
    state.apply("draw")
    assert "draw" in view.legal and "draw" not in state.legal


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sleuthsim.Game("dick-trcy"), "did you mean `dick-tracy`"),
        (lambda: sleuthsim.Game("stop-thief", 5), "2 to 4 players"),
        (lambda: sleuthsim.Game("stop-thief", -1), "a number of seats"),
        (lambda: sleuthsim.Game("stop-thief", set={"hand_size": 99}), "from 0 to 16"),
        (lambda: sleuthsim.Game("stop-thief").start(1).view(0), "numbered from 1 to 2"),
        (lambda: sleuthsim.Game("stop-thief").start(1).play_out("greedy", 1), "unknown bot"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(sleuthsim.InputError, match=message):
        call()


def test_the_tracker_gives_the_commands_belief(cli):
    assert sleuthsim.Tracker("1Cr", "1dr 1Fl", "1dr").belief["117"] == pytest.approx(16 / 49)
    tracker = sleuthsim.Tracker("1Cr 1dr", rules="1979")
    with pytest.raises(sleuthsim.InputError, match="no trail fits `3Gl`"):
        tracker.enter("1Fl", "3Gl")
    tracker.enter("not:113")
    lines = cli("track 1Cr 1dr not:113 --rules 1979 --format csv").split()[1:]
    expected = {space: float(chance) for space, chance in (line.split(",") for line in lines)}
    assert list(tracker.belief) == list(expected) and tracker.belief == pytest.approx(expected)
