//! `random` and `greedy` play exactly as defined.

use std::cmp::Reverse;

use sleuthsim_games::dick_tracy::{Action, CardType, DickTracy, Hand, Phase, Position};
use sleuthsim_games::{Rng, View};

use crate::table::{FIRST, choice, game, player};

fn greedy_by_definition(game: &DickTracy, hand: Hand, top: CardType, phase: Phase) -> Action {
    let gap = |hand| game.enabled_cases().map(|case| game.needs(case).without(hand).len()).min();
    let solvable = game.enabled_cases().find(|&case| hand.contains(game.needs(case)));
    let rank = |&card: &CardType| (gap(hand - card), Reverse(hand.count(card)), card);
    match (phase, solvable) {
        (Phase::TakeOrDraw, _) if gap(hand + top) < gap(hand) => Action::Take,
        (Phase::TakeOrDraw, _) => Action::Draw,
        (Phase::SolveOrDiscard, Some(case)) => Action::Solve(case),
        _ => Action::Discard(hand.types().min_by_key(rank).unwrap()),
    }
}

#[test]
fn greedy_follows_its_definition_within_its_table_and_beyond() {
    let mut rng = Rng::seeded(1);
    for changes in ["", "cases.textbook.enabled=false +big cases.big.helper=14 hand_size=13"] {
        let game = game(changes, 2);
        let mut greedy = player(&game, "greedy");
        for phase in [Phase::TakeOrDraw, Phase::SolveOrDiscard, Phase::Discard].repeat(2000) {
            let mut any_card = || CardType::ALL[rng.below(7)];
            let size = 1 + any_card().index() * 3 + any_card().index();
            let (hand, top): (Hand, _) = ((0..size).map(|_| any_card()).sum(), any_card());
            let position = Position::new(&game).hand(0, hand.counts()).discards(&[top]);
            let state = position.to_act(0, phase).build();
            let chosen = greedy.choose(View::new(&game, &state, FIRST)).unwrap();
            assert_eq!(chosen, greedy_by_definition(&game, hand, top, phase), "{hand} {top}");
        }
    }
}

#[test]
fn random_discards_each_card_equally_often() {
    let game = game("", 2);
    let position = Position::new(&game).hand(0, [6, 0, 0, 0, 2, 0, 0]);
    let (state, mut random) =
        (position.to_act(0, Phase::SolveOrDiscard).build(), player(&game, "random"));
    let mut discard = || random.choose(View::new(&game, &state, FIRST)).unwrap();
    let helpers = (0..4000).filter(|_| discard() == Action::Discard(CardType::Helper)).count();
    // Four standard deviations.
    assert!(helpers.abs_diff(1000) < 110, "{helpers}");
}

#[test]
fn both_solve_the_first_case_in_table_order() {
    let game = game("cases.double.worth=3", 2);
    let position = Position::new(&game).hand(0, [2, 2, 2, 1, 1, 1, 1]);
    let state = position.to_act(0, Phase::SolveOrDiscard).build();
    assert_eq!(["random", "greedy"].map(|bot| choice(&game, bot, &state)), ["solve textbook"; 2]);
}
