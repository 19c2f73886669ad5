//! How `random` and `bayes` play, and the short list for search.

use std::collections::BTreeMap;

use sleuthsim_games::stop_thief::{Card, Phase, StopThief};
use sleuthsim_games::{Deal, Game, Rng, Seat, View};

use crate::support::{Table, assert_rate, follow, game, play, players};

fn choice(bot: &str, table: &Table<'_>) -> String {
    let (mut player, view) =
        (players(table.game, bot).remove(0), table.view(table.to_act().unwrap()));
    player.begin(view, Rng::seeded(1)).unwrap();
    table.game.action_name(player.choose(view).unwrap())
}

#[test]
fn random_plays_each_legal_action_equally_often() {
    let game = game("");
    let table =
        Table::new(&game, |at| at.roll(2).hand(1, &[Card::Tip(0), Card::Tip(0), Card::LoseATurn]));
    let (mut player, mut counts) = (players(&game, "random").remove(0), BTreeMap::new());
    player.begin(table.view(1), Rng::seeded(1)).unwrap();
    (0..7000).for_each(|_| *counts.entry(player.choose(table.view(1)).unwrap()).or_insert(0) += 1);
    assert_eq!(counts.len(), 7);
    counts.into_values().for_each(|count| assert_rate(count, 7000, 1.0 / 7.0));
}

#[test]
fn bayes_walks_towards_the_likeliest_space_and_plays_no_card() {
    let game = game("");
    let from = |space, roll| {
        let hand = [Card::MoveAnywhere, Card::Tip(0)];
        choice(
            "bayes",
            &Table::new(&game, |at| at.thief("709").pawn(1, space).roll(roll).hand(1, &hand)),
        )
    };
    assert_eq!(from("705", 4), "move 709");
    assert_eq!(from("705", 3), "move x19y35");
    // The stations at 500 and 699 are equally near.
    assert_eq!(from("899", 2), "move subway-centre");
}

#[test]
fn of_equally_likely_spaces_bayes_takes_the_lowest_number() {
    let game = game("");
    assert_eq!(
        choice("bayes", &Table::new(&game, |at| at.thief("164").pawn(1, "142").roll(12))),
        "move 123"
    );
}

#[test]
fn bayes_arrests_at_its_nerve_and_not_below() {
    let game = game("");
    let table = Table::new(&game, |at| at.thief("164").pawn(1, "x22y13").phase(Phase::AfterMove));
    for (bot, action) in [
        ("bayes", "end-turn"),
        ("bayes:nerve=0.2502", "end-turn"),
        ("bayes:nerve=0.25005", "arrest 123"),
    ] {
        assert_eq!(choice(bot, &table), action);
    }
    let far = Table::new(&game, |at| at.thief("709").pawn(1, "x22y13").phase(Phase::AfterMove));
    assert_eq!(choice("bayes:nerve=0", &far), "arrest 113");
}

#[test]
fn bayes_is_sure_only_while_it_remembers_the_telling_clue() {
    // Only the newsstand gives `7Cr`, and from there only 619 gives `6St`.
    let game = game("");
    let table = Table::new(&game, |at| {
        at.thief("337 328 719 709 619").pawn(1, "619").phase(Phase::AfterMove)
    });
    for (memory, action) in
        [(0, "end-turn"), (1, "end-turn"), (2, "arrest 619"), (-1, "arrest 619")]
    {
        assert_eq!(choice(&format!("bayes:nerve=1:memory={memory}"), &table), action);
    }
}

#[test]
fn a_memory_longer_than_any_trail_plays_like_the_exact_one() {
    let game = game("");
    let (mut exact, mut long) =
        (players(&game, "bayes bayes"), players(&game, "bayes:memory=1000 bayes"));
    let (mut one, mut other) = (game.start(Deal::new(1, 0)), game.start(Deal::new(1, 0)));
    for deal in (0..200).map(|number| Deal::new(1, number)) {
        play(&game, &mut exact, &mut one, deal);
        play(&game, &mut long, &mut other, deal);
        assert_eq!(one, other);
    }
}

#[test]
fn a_longer_memory_wins_more() {
    let game = game("");
    let wins = [1, 3, 8].map(|memory| {
        let mut players = players(&game, &format!("bayes:memory={memory} bayes"));
        let mut state = game.start(Deal::new(2, 0));
        let wins = |&number: &u64| {
            play(&game, &mut players, &mut state, Deal::new(2, number));
            game.outcome(&state).unwrap().winner() == Some(Seat::new(0))
        };
        (0..1000).filter(wins).count()
    });
    // Three standard deviations of a difference between two runs are at most 67 games.
    assert!(wins[0] + 67 < wins[1] && wins[1] + 67 < wins[2], "{wins:?}");
}

#[test]
fn the_sensible_actions_are_few() {
    let (game, mut actions) = (game(""), Vec::new());
    for number in 0..100 {
        follow(&game, Deal::new(3, number), |state| {
            let seat = game.to_act(state).unwrap_or_default();
            StopThief::sensible_actions(View::new(&game, state, seat), &mut actions);
            assert!(actions.len() <= 12);
        });
    }
}

#[test]
fn the_sensible_actions_hold_the_plain_plays_and_no_pointless_ones() {
    let game = game("");
    let hand = [Card::Tip(0), Card::MoveAnywhere, Card::BackToAcme];
    let sensible = |trail, pawn, phase| {
        let table =
            Table::new(&game, |at| at.thief(trail).pawn(1, pawn).phase(phase).hand(1, &hand));
        let mut actions = Vec::new();
        StopThief::sensible_actions(table.view(1), &mut actions);
        actions.into_iter().map(|action| game.action_name(action)).collect::<Vec<_>>()
    };
    assert_eq!(sensible("709", "705", Phase::AfterRoll), ["move 709", "move subway-centre"]);
    assert_eq!(sensible("709", "x19y35", Phase::AfterMove), ["arrest 709", "end-turn"]);
    assert!(
        sensible("123", "709", Phase::AfterRoll)
            .ends_with(&["play tip-0".into(), "play move-anywhere".into()])
    );
}
