"""The replay page in a browser."""

import json
import re
from itertools import pairwise

import pytest
from support import LABEL, PHONE, assert_rounds_to, overflow, rows

# Moves the slider to each step in turn, and gives what `read` finds there.
WALK = """([read, count]) => {
    const slider = document.getElementById("slider");
    const reader = new Function(`return ${read}`);
    const seen = Array.from({ length: Math.min(count, Number(slider.max) + 1) }, (_, step) => {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        return reader();
    });
    return JSON.stringify(seen);
}"""


def texts(selector):
    return f"[...document.querySelectorAll('{selector}')].map((each) => each.textContent)"


def walk(page, count=100_000, **readers):
    members = ", ".join(f"{name}: {reader}" for name, reader in readers.items())
    return json.loads(page.evaluate(WALK, [f"({{{members}}})", count]))


@pytest.fixture
def replay(sleuthsim, played, open_page, tmp_path):
    """`replay(study)` gives the open page of a game, and its events."""

    def of(study, game=1, **options):
        command = ("replay", played(study), "--game-number", game, "--format")
        (tmp_path / "replay.html").write_text(sleuthsim(*command, "html"), encoding="utf-8")
        records = map(json.loads, sleuthsim(*command, "jsonl").splitlines())
        events = [record for record in records if "text" in record]
        return open_page(tmp_path / "replay.html", **options), events

    return of


def step(page):
    return int(page.locator("#slider").input_value())


@pytest.mark.parametrize("study", ["cards", "chase"])
def test_keys_buttons_slider_and_play_move_through_the_game(study, replay):
    page, events = replay(study)
    for key, wanted in [("End", len(events)), ("ArrowRight", len(events)), ("Home", 0)]:
        page.keyboard.press(key)
        assert step(page) == wanted
    page.locator("#slider").fill("20")
    assert page.locator("#now").text_content() == events[19]["text"]
    page.keyboard.press("ArrowLeft")
    assert step(page) == 19
    page.keyboard.press("Shift+ArrowRight")
    assert events[step(page) - 1]["turn"] < events[step(page)]["turn"]
    last = len(events)
    for button, wanted in [("first", 0), ("next", 1), ("last", last), ("back", last - 1)]:
        page.click(f"#{button}")
        assert step(page) == wanted

    page.select_option("#speed", label="Fast")
    page.locator("#slider").fill(str(last - 3))
    page.click("#play")
    page.locator("#ending").wait_for()
    assert (step(page), page.locator("#play").text_content()) == (last, "Play")
    page.click("h1")
    page.keyboard.press("Space")
    assert page.locator("#play").text_content() == "Pause"
    page.keyboard.press("Space")
    assert step(page) < last and page.locator("#play").text_content() == "Play"


@pytest.mark.parametrize("study", ["cards", "chase"])
def test_the_ending_equals_games_csv_and_is_not_given_away(study, replay, played):
    page, _ = replay(study, game=5)
    (row,) = rows(played(study), "games.csv", game_number=5)
    assert "Winner" not in page.locator("main").text_content()
    page.keyboard.press("End")
    result, metrics = page.locator("#ending > *").all_text_contents()
    assert result == f"Winner: seat {row['winner_seat']}, {row['winner_bot']}"
    shown = dict(metric.split() for metric in metrics.split(", "))
    assert len(shown) >= 7 and shown == {name: row[name] for name in shown}
    page.keyboard.press("v")
    assert page.locator("#ending > *").all_text_contents() == [result]


HEAT = "[...document.querySelectorAll('#heat .possible')].map((each) => each.dataset.name)"


def test_the_heat_map_spreads_collapses_and_always_holds_the_thief(replay):
    page, events = replay("chase")
    seen = walk(page, heat=HEAT, clue=texts("#clue"))[1:]
    for event, shown in zip(events, seen, strict=True):
        if event["event"] in ("thief_started", "thief_moved"):
            assert event["space"] in shown["heat"] and shown["clue"] == [event["clue"]]
    sizes = [len(shown["heat"]) for shown in seen]
    changes = list(pairwise(sizes))
    assert any(0 < before < after for before, after in changes)
    assert any(before > after == 1 for before, after in changes)


def test_the_belief_is_the_one_that_track_gives(replay, sleuthsim):
    page, events = replay("chase")
    clues = [(at, event["clue"]) for at, event in enumerate(events, 1) if "clue" in event][:2]
    page.locator("#slider").fill(str(clues[-1][0]))
    table = sleuthsim("track", *(clue for _, clue in clues), "--format", "csv")
    exact = dict(line.split(",") for line in table.splitlines()[1:])
    assert set(page.evaluate(HEAT)) == set(exact)
    listed = page.locator("#likeliest li").all_text_contents()
    assert len(listed) == min(4, len(exact))
    for row in listed:
        assert_rounds_to(row[3:], exact[row[:3]])


def test_the_thief_can_be_hidden(replay):
    page, events = replay("chase")
    start = next(event for event in events if event["event"] == "thief_started")
    assert page.locator("#board .thief").count() == 1
    assert start["space"] in page.locator("#log").text_content()
    page.keyboard.press("t")
    assert page.locator("#board .thief, #board .trail").count() == 0
    assert start["space"] not in page.locator("#log").text_content()


def test_a_detective_sees_no_thief_and_no_rivals_cards_or_tips(replay):
    games = (replay("chase", game) for game in range(1, 61))
    page, events = next(game for game in games if any(e["event"] == "tipped" for e in game[1]))
    count = 1 + next(at for at, event in enumerate(events, 1) if event["event"] == "tipped")
    public = walk(page, count + 40, heat=HEAT)
    for seat in (1, 2, 3):
        page.select_option("#view", str(seat))
        assert page.locator("#reveal").is_disabled()
        readers = {"now": texts("#now"), "hands": texts(".hand"), "thief": texts("#secrets *")}
        seen, has_tip = walk(page, count + 40, heat=HEAT, **readers), False
        for event, shown, common in zip(events, seen[1:], public[1:], strict=False):
            is_own, kind = event.get("seat") == seat, event["event"]
            has_tip = (kind == "tipped" and is_own) or (has_tip and kind != "thief_started")
            assert shown["thief"] == []
            assert has_tip or shown["heat"] == common["heat"]
            rivals = shown["hands"][: seat - 1] + shown["hands"][seat:]
            assert all(re.fullmatch(r"\d cards?", hand) for hand in rivals)
            if kind == "tipped" and is_own:
                assert shown["heat"] == [event["space"]]
            if kind in ("thief_started", "thief_moved", "tipped", "drew") and not is_own:
                assert re.search(r"(an unknown space|draws a card)\.$", shown["now"][0])
            else:
                assert shown["now"] == [event["text"]]


def test_a_card_player_sees_only_the_cards_that_rivals_took_face_up(replay):
    page, events = replay("cards")
    faces = {f"seat{seat}": texts(f"#seat{seat} .card span") for seat in (1, 2, 3)}
    onlooker = walk(page, **faces, pile=texts("#pile h2"))[1:]
    page.select_option("#view", "2")
    second = walk(page, **faces, now=texts("#now"))[1:]
    hands, taken = {1: {}, 2: {}, 3: {}}, set()
    for event, whole, shown in zip(events, onlooker, second, strict=True):
        for card in event["named"] if "seat" in event else []:
            if event["event"] in ("discarded", "solved"):
                del hands[event["seat"]][card["id"]]
                taken.discard(card["id"])
            else:
                hands[event["seat"]][card["id"]] = card["name"]
                taken |= {card["id"]} if event["event"] == "took" else set()
        assert whole["pile"] == [f"Draw: {event['pile_size']}"]
        for seat, hand in hands.items():
            assert sorted(whole[f"seat{seat}"]) == sorted(hand.values())
            known = [name for card, name in hand.items() if seat == 2 or card in taken]
            assert sorted(shown[f"seat{seat}"]) == sorted(known)
        if event["event"] in ("dealt", "drew", "refilled") and event["seat"] != 2:
            assert re.search(r" \d+ cards?\.$", shown["now"][0])


def test_a_case_is_ready_just_before_it_is_solved(replay):
    page, events = replay("cards")
    at, solved = next(pair for pair in enumerate(events) if pair[1]["event"] == "solved")
    page.locator("#slider").fill(str(at))
    ready = page.locator(f"#seat{solved['seat']} .ways li", has_text="ready")
    assert any(title in solved["text"] for title in ready.locator("span").all_text_contents()[::2])
    assert ready.first.locator("i").count() == ready.first.locator("i.held").count() == 7


def test_the_address_names_a_step_and_a_view(replay):
    page, _ = replay("chase")
    page.goto(page.url.partition("#")[0] + "#step=33&view=2&zoom=1")
    page.locator("#spread", has_text="Seat 2's belief").wait_for()
    assert step(page) == 33 and "scale" in page.locator("#camera").get_attribute("style")


@pytest.mark.parametrize("study", ["chase", "eleven", "village", "unfinished", "names"])
def test_the_page_fits_a_phone_and_names_stay_text(study, replay):
    page, _ = replay(study, **PHONE)
    assert overflow(page) <= 0
    page.keyboard.press("End")
    assert overflow(page) <= 0 and page.locator("#ending").is_visible()
    assert page.locator("img").count() == 0
    assert (LABEL in page.locator("#stage").text_content()) == (study == "names")
