"""Python objects as bots."""

import math
import runpy
import threading
import traceback
from dataclasses import dataclass

import numpy as np
import pytest
import sleuthsim

SHORT = {"set": {"max_turns": 40}}


class Wanderer:
    def act(self, view, rng):
        return rng.choice(view.legal)


@dataclass
class Chaser:
    """Plays as examples/outside_bot.py does."""

    nerve: float = 0.5
    place = None

    def act(self, view, rng):
        if self.place is None:
            rows = view.game.table("board")
            self.place = {row["space"]: (int(row["x"]), int(row["y"])) for row in rows}
        belief, legal = view.observation()["belief"], view.legal
        suspects = sorted(belief, key=lambda space: (-belief[space], rng.random()))
        moves = [action for action in legal if action.startswith("move ")]
        if moves:
            target = self.place[suspects[0]]
            return min(moves, key=lambda move: math.dist(self.place[move[5:]], target))
        arrests = [f"arrest {space}" for space in suspects if belief[space] >= self.nerve]
        return next(wish for wish in [*arrests, "end-turn"] if wish in legal)


def test_an_object_plays_the_same_games_as_a_program_with_its_logic(root):
    options = {"games": 12, "per_game": True, "vary": {"mine.nerve": [0.2, 0.9]}}
    program = f"mine=exec:{root}/examples/outside_bot.py"
    theirs = sleuthsim.sweep("stop-thief", [program, "bayes"], **options)
    ours = sleuthsim.sweep("stop-thief", [("mine", Chaser()), "bayes"], **options)
    assert ours.games.equals(theirs.games)
    assert ours.bots.spec[2].startswith("mine:nerve=0.9:edition=")
    assert ours.games.groupby("matchup").turns.sum().nunique() == 2


def test_a_bot_remembers_within_a_game_and_never_beyond_it():
    class Diarist:
        def __init__(self):
            self.diary = []

        def act(self, view, rng):
            own = [event for event in view.history() if event.get("seat") == view.seat]
            moves = [event for event in own if event["event"] != "dealt"]
            assert bool(self.diary) == bool(moves)
            self.diary.append(view.seat)
            assert set(self.diary) == {view.seat}
            return view.legal[len(self.diary) % len(view.legal)]

    bot = Diarist()
    sleuthsim.run("dick-tracy", [bot, bot, "greedy"], games=12, **SHORT)
    assert bot.diary == []


def test_threads_change_no_result(contents):
    bots = [Wanderer(), "random"]
    for threads in (1, 3):
        options = {"games": 30, "per_game": True, "threads": threads, "out": f"on{threads}"}
        sleuthsim.run("dick-tracy", bots, **options, **SHORT)
    assert contents("on1") == contents("on3")


@pytest.mark.parametrize("game", ["dick-tracy", "stop-thief"])
def test_a_bot_is_shown_its_seats_view_and_a_sample_knows_no_more(game):
    views = []

    class Watcher:
        def act(self, view, rng):
            views.append(view)
            return np.int64(view.legal_ids[-1])

    sleuthsim.run(game, [Watcher()], players=2, games=1, seed=9, **SHORT)
    truth, guesses = views[0].game.start(9), []
    for view in views:
        true_view = truth.view(view.seat)
        assert (view.observation(), view.history()) == (
            true_view.observation(),
            true_view.history(),
        )
        assert view.sample(1)._json() == true_view.sample(1)._json() != truth._json()
        rival = 3 - view.seat
        hands = (state.view(rival).observation()["hand"] for state in (view.sample(1), truth))
        guesses.append(next(hands) == next(hands))
        truth.apply(view.legal_ids[-1])
    assert truth.is_over and sum(guesses) < len(guesses) / 2


def test_the_example_that_searches_beats_random(root):
    search = runpy.run_path(root / "examples/search_bot.py")["Search"](samples=15)
    result = sleuthsim.run("dick-tracy", [search, "random"], games=60, set={"cases_to_win": 1})
    assert result.bots.ci_low[0] > 0.5


class Brittle:
    def act(self, view, rng):
        if rng.random() < 0.01:
            raise KeyError(view.seat, view.history()[:2])
        return view.legal[0]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_bots_exception_comes_back_from_the_game_that_is_named(threads):
    with pytest.raises(sleuthsim.BotError, match="bot `Brittle` in seat .* KeyError") as caught:
        sleuthsim.run("dick-tracy", ["greedy", Brittle()], seed=4, threads=threads)
    error, cause = caught.value, caught.value.__cause__
    assert "\0" not in str(error) and (error.bot, error.seed, error.matchup) == ("Brittle", 4, 1)
    assert traceback.extract_tb(cause.__traceback__)[-1].line.startswith("raise KeyError")
    deal = sleuthsim.Game("dick-tracy").start(4, (error.game_number + 1) // 2)
    assert cause.args == (error.seat, deal.view(error.seat).history()[:2])


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("solve textbook", "`solve textbook` is illegal"),
        ("drew", "did you mean `draw`"),
        (None, "None is no action"),
        (True, "True is no action"),
        (99, "an id from 0 to 15"),
    ],
)
def test_a_wrong_answer_stops_the_run_or_forfeits(answer, message):
    class Wrong:
        def act(self, view, rng):
            return answer

    with pytest.raises(sleuthsim.BotError, match=message):
        sleuthsim.run("dick-tracy", [Wrong(), "greedy"])
    result = sleuthsim.run("dick-tracy", [Wrong(), "greedy"], games=10, on_bot_error="forfeit")
    assert (result.matchups.forfeits[0], list(result.bots.wins)) == (10, [0, 10])


@pytest.mark.parametrize("threads", [None, 1, 2])
def test_a_bots_thread_local_lasts_and_one_thread_is_the_callers(threads):
    local, built = threading.local(), []

    class Keeper(Wanderer):
        def act(self, view, rng):
            if not hasattr(local, "session"):
                local.session = built.append(threading.get_ident())
            return super().act(view, rng)

    sleuthsim.run("dick-tracy", [Keeper(), "greedy"], games=8, threads=threads, **SHORT)
    assert 1 <= len(built) <= 2 if threads == 2 else built == [threading.get_ident()]


@pytest.mark.parametrize("signalled", [KeyboardInterrupt, SystemExit])
@pytest.mark.parametrize("on_bot_error", ["stop", "forfeit"])
def test_what_a_signal_raises_within_a_bot_ends_the_run_and_forfeits_nothing(
    signalled, on_bot_error
):
    class Leaver:
        def act(self, view, rng):
            raise signalled

    with pytest.raises(signalled):
        sleuthsim.run("dick-tracy", [Leaver(), "greedy"], on_bot_error=on_bot_error, out="out")
    with pytest.warns(UserWarning, match="partial"):
        assert sleuthsim.load("out").matchups.forfeits[0] == 0


def test_a_built_in_bot_can_be_built_on_a_python_bot():
    calls = []

    class Counted(Wanderer):
        def act(self, view, rng):
            calls.append(view.seat)
            return super().act(view, rng)

    bots = [Counted(), "ismcts:iterations=2:rollout=Counted"]
    sleuthsim.run("dick-tracy", bots, games=1, fixed_seats=True, set={"max_turns": 4})
    assert set(calls) == {1, 2}


def test_a_stopped_run_resumes_only_with_the_same_bot(contents):
    class Failing(Wanderer):
        version, calls = 1, []

        def act(self, view, rng):
            self.calls.append(None)
            assert len(self.calls) != 500
            return super().act(view, rng)

    def run(**options):
        return sleuthsim.run("dick-tracy", [Failing(), "greedy"], games=60, **SHORT, **options)

    with pytest.raises(sleuthsim.BotError):
        run(out="twice")
    Failing.version = 2
    with pytest.raises(sleuthsim.InputError, match="other settings.*edition"):
        run(out="twice", resume=True)
    Failing.version = 1
    run(out="twice", resume=True)
    run(out="once")
    assert contents("twice") == contents("once")


def test_objects_that_differ_in_a_plain_attribute_have_different_specs():
    bots = {label: Wanderer() for label in "abc"}
    bots["a"].depth, bots["b"].depth, bots["c"].depth = 1, 1, 2
    specs = sleuthsim.run("dick-tracy", bots.items(), games=3, **SHORT).bots.spec
    a, b, c = (spec.split(":edition=")[1] for spec in specs)
    assert a == b != c


class Locked(Wanderer):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.mark.parametrize(
    ("bots", "error", "message"),
    [
        ([Wanderer, "greedy"], TypeError, r"as in Wanderer\(\)"),
        ([Wanderer(), Wanderer()], sleuthsim.InputError, "two bots are named `Wanderer`"),
        ([("Greedy", Wanderer()), "greedy"], sleuthsim.InputError, "is a built-in bot"),
        ([("a,b", Wanderer()), "greedy"], sleuthsim.InputError, "cannot name a bot"),
        ([Locked(), "greedy"], sleuthsim.InputError, "cannot be copied"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_any_game(bots, error, message):
    with pytest.raises(error, match=message):
        sleuthsim.run("dick-tracy", bots)
