//! The sleuth cards.

use sleuthsim_games::stop_thief::{Action, Card, Choice, Event, Phase, Position, StopThief};
use sleuthsim_games::{Game, Outcome, Seat};

use crate::support::{Table, assert_rate, game, rules};

/// Seat 1 holds only `card`. The thief is on 144, which nobody can tell from 123, 146 or 164.
fn holding(card: Card) -> impl Fn(Position<'_>) -> Position<'_> {
    move |at| at.thief("144").hand(1, &[card])
}

fn three_players(changes: &str) -> StopThief {
    StopThief::new(&rules(changes), 3).unwrap()
}

#[test]
fn a_tip_costs_its_price_and_tells_only_its_player() {
    let game = game("");
    let mut table = Table::new(&game, holding(Card::Tip(50)));
    table.act("play tip-50");
    assert_eq!((table.view(1).cash(), table.view(2).cash()), (250, 300));
    assert_eq!([table.suspects(1), table.suspects(2)], ["144", "123 144 146 164"]);
    let last = |seat| game.event_json(table.view(seat).history().since(0).next_back().unwrap());
    assert_eq!((last(1)["space"].as_str(), last(2)["space"].as_str()), (Some("144"), None));
}

#[test]
fn a_tip_tells_his_space_and_nothing_else() {
    let game = game("");
    let mut table = Table::new(&game, |at| holding(Card::Tip(0))(at).thief("445 456"));
    let before = table.view(1).belief().clone();
    table.act("play tip-0");
    let space = game.board().space("456").unwrap();
    let there = before.states().filter(|&(state, _)| game.scanner().space(state) == space);
    let after: Vec<_> = table.view(1).belief().states().collect();
    assert!(after.len() > 1 && there.clone().count() == after.len());
    for ((state, old), (same, new)) in there.zip(after) {
        assert!(state == same && (new - old / before.probability(space)).abs() < 1e-15);
    }
}

#[test]
fn a_tip_needs_its_price_in_hand() {
    let game = game("");
    let may = |cash| {
        Table::new(&game, |at| holding(Card::Tip(100))(at).cash(1, cash)).may("play tip-100")
    };
    assert_eq!((may(99), may(100)), (false, true));
}

#[test]
fn a_tip_goes_on_telling_until_the_next_thief() {
    let game = game("thief_move_chance=1 arrest_success_chance=1");
    let mut table = Table::new(&game, holding(Card::Tip(0)));
    table.act("play tip-0");
    table.pass();
    assert_eq!(table.suspects(1), "153 154");
    assert_ne!(table.suspects(2), "153 154");

    let tipped = |at| holding(Card::Tip(0))(at).tipped(1).to_act(2);
    let mut table = Table::new(&game, |at| tipped(at).pawn(2, "144").phase(Phase::AfterMove));
    table.act("arrest 144");
    assert_eq!(table.view(1).belief(), table.view(2).belief());
}

#[test]
fn extra_spaces_add_to_the_roll_for_this_turn() {
    let game = game("");
    let mut table = Table::new(&game, |at| holding(Card::ExtraSpaces(4))(at).roll(3));
    table.act("play extra-spaces-4");
    assert_eq!(table.legal("move"), Table::new(&game, |at| at.roll(7)).legal("move"));
    let Event::Rolled { dice, .. } = table.pass()[2] else { unreachable!() };
    assert_eq!(table.view(2).allowance(), dice[0] + dice[1]);
}

#[test]
fn move_anywhere_reaches_all_but_windows_and_occupied_spaces() {
    let game = game("");
    let mut table = Table::new(&game, |at| holding(Card::MoveAnywhere)(at).pawn(2, "699"));
    table.act("play move-anywhere");
    assert_eq!(table.legal("move").len(), 588 - 20 - 1);
    assert!(!table.may("move 699") && !table.may("move 128"));
    table.act("move 376");
    table.act("end-turn");
    assert!(table.pawn(1) == "376" && !table.may("move 123"));
}

#[test]
fn movement_cards_are_played_only_before_moving() {
    let game = game("");
    let hand = [Card::ExtraSpaces(3), Card::MoveAnywhere, Card::AnotherTurn];
    let plays = |phase| Table::new(&game, |at| at.hand(1, &hand).phase(phase)).legal("play");
    assert_eq!(plays(Phase::AfterRoll), ["extra-spaces-3", "move-anywhere", "another-turn"]);
    assert_eq!(plays(Phase::AfterMove), ["another-turn"]);
    assert_eq!(plays(Phase::AfterArrest), ["another-turn"]);
}

#[test]
fn another_turn_gives_a_whole_turn_with_a_card_of_its_own() {
    let game = game("thief_move_chance=1");
    let mut table = Table::new(&game, |at| at.hand(1, &[Card::AnotherTurn; 2]));
    for turn in [2, 3] {
        table.act("play another-turn");
        let events = table.pass();
        assert_eq!(table.kinds(&events), "turn_began thief_moved rolled");
        assert_eq!((table.to_act(), table.metric("turns")), (Some(1), turn));
    }
    table.pass();
    assert_eq!(table.to_act(), Some(2));
}

#[test]
fn after_a_false_arrest_another_turn_is_the_licence_turn() {
    let game = game("thief_move_chance=0");
    let mut table = Table::new(&game, |at| holding(Card::AnotherTurn)(at).phase(Phase::AfterMove));
    table.act("play another-turn");
    let events = table.act("arrest 509");
    assert_eq!(
        table.kinds(&events),
        "arrest turn_began licence_bought turn_began thief_waited rolled"
    );
    assert_eq!((table.to_act(), table.view(1).cash()), (Some(2), 200));
}

#[test]
fn lose_a_turn_hits_the_chosen_rival_and_adds_up() {
    let game = three_players("");
    let mut table = Table::new(&game, |at| holding(Card::LoseATurn)(at).lost_turns(3, 1));
    assert_eq!(table.legal("play"), ["lose-a-turn on 2", "lose-a-turn on 3"]);
    table.act("play lose-a-turn on 3");
    let next = [(); 6].map(|()| {
        table.pass();
        table.to_act().unwrap()
    });
    assert_eq!(next, [2, 1, 2, 1, 2, 3]);
}

#[test]
fn back_to_acme_sends_the_chosen_rival_home_and_frees_the_space() {
    let game = three_players("");
    let mut table =
        Table::new(&game, |at| holding(Card::BackToAcme)(at).pawn(2, "509").pawn(3, "507"));
    assert!(!table.may("move 509"));
    table.act("play back-to-acme on 2");
    assert_eq!((table.pawn(2), table.pawn(3), table.may("move 509")), ("acme", "507", true));
}

#[test]
fn collect_takes_the_amount_or_all_that_the_rival_has() {
    let game = three_players("");
    for (cash, after) in [(300, [500, 300, 100]), (50, [350, 300, 0]), (0, [300, 300, 0])] {
        let mut table = Table::new(&game, |at| holding(Card::Collect(200))(at).cash(3, cash));
        table.act("play collect-200 on 3");
        assert_eq!([1, 2, 3].map(|seat| table.view(seat).cash()), after);
    }
}

#[test]
fn collect_can_win_the_game() {
    let game = game("");
    let mut table = Table::new(&game, |at| holding(Card::Collect(100))(at).cash(1, 2400));
    table.act("play collect-100 on 2");
    assert_eq!(game.outcome(&table.state), Some(Outcome::Won(Seat::new(0))));
}

#[test]
fn extra_clues_presses_the_button_as_often_as_named() {
    let game = game("thief_move_chance=1");
    let mut table = Table::new(&game, holding(Card::ExtraClues(3)));
    assert_eq!(table.legal("play extra-clues-3 press"), ["1", "2", "3"]);
    let events = table.act("play extra-clues-3 press 2");
    assert_eq!(table.kinds(&events), "played drew thief_moved thief_moved");
    assert_eq!(table.suspects(1), table.suspects(2));
}

#[test]
fn each_extra_press_may_be_a_wait() {
    let game = game("");
    let presses = (0..500).flat_map(|seed| {
        Table::new(&game, |at| holding(Card::ExtraClues(6))(at).seed(seed))
            .act("play extra-clues-6 press 6")
    });
    assert_rate(presses.filter(|&event| event == Event::ThiefWaited).count(), 3000, 0.25);
}

#[test]
fn a_card_leaves_the_player_at_the_same_point_with_no_plays_left() {
    let game = game("");
    for phase in [Phase::AfterRoll, Phase::AfterMove, Phase::AfterArrest] {
        let mut table = Table::new(&game, |at| at.hand(1, &[Card::Tip(0); 3]).phase(phase));
        let mut others = table.legal("");
        assert_eq!(others.pop().unwrap(), "play tip-0");
        table.act("play tip-0");
        assert_eq!((table.legal(""), table.view(1).phase()), (others, phase));
        assert!(game.apply(&mut table.state, Action::Play(Card::Tip(0), Choice::None)).is_err());
        assert_eq!(table.metric("cards_played"), 1);
    }
}

#[test]
fn once_a_card_is_played_any_arrest_ends_the_turn() {
    let game = game("");
    let mut table =
        Table::new(&game, |at| holding(Card::Tip(0))(at).pawn(1, "144").phase(Phase::AfterMove));
    table.act("play tip-0");
    table.act("arrest 144");
    assert_eq!(table.to_act(), Some(2));
}

#[test]
fn after_a_catch_a_card_applies_to_the_new_thief_and_gives_no_second_arrest() {
    let game = game("arrest_success_chance=1");
    let mut table =
        Table::new(&game, |at| holding(Card::Tip(0))(at).pawn(1, "144").phase(Phase::AfterMove));
    let Event::ThiefStarted { space, .. } = table.act("arrest 144")[2] else { unreachable!() };
    table.act("play tip-0");
    assert_eq!(table.suspects(1), game.board().name(space.unwrap()));
    assert_eq!(table.legal(""), ["end-turn"]);
}

#[test]
fn a_card_may_be_played_to_no_effect() {
    let game = game("");
    assert!(Table::new(&game, holding(Card::BackToAcme)).may("play back-to-acme on 2"));
}

#[test]
fn a_played_card_goes_under_the_deck_and_comes_round_in_order() {
    let mut rules = rules("hand_size=1");
    let deck = "kind,amount,copies\ntip,1,1\ntip,2,1\ntip,3,1\ntip,4,1";
    rules.replace_table("sleuth_cards", "tips.csv", deck).unwrap();
    let game = StopThief::new(&rules, 2).unwrap();
    let mut table = Table::new(&game, |at| at);
    let mut played = Vec::new();
    for turn in 0..8 {
        let seat = turn % 2 + 1;
        played.push(table.view(seat).hand()[0]);
        table.act(&format!("play {}", played[turn]));
        let (own, rival) = (table.view(seat), table.view(3 - seat));
        let came_round = turn.checked_sub(2).map(|earlier| played[earlier]);
        assert_eq!(rival.known_cards(own.seat()), came_round.as_slice());
        assert!(came_round.is_none_or(|card| own.hand() == [card]));
        assert!(rival.cards_under_deck().eq(played[turn.saturating_sub(1)..].iter().copied()));
        table.pass();
    }
}

#[test]
fn with_no_card_left_in_the_deck_a_played_card_comes_straight_back() {
    let game = game("hand_size=16");
    let mut table = Table::new(&game, |at| at);
    let hand = table.view(1).hand().to_vec();
    table.act(&format!("play {}", table.legal("play")[0]));
    assert_eq!(table.view(1).hand(), hand);
}
