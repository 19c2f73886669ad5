//! Arrests, rewards and flights.

use sleuthsim_games::stop_thief::{Event, Phase, Position, Space, StopThief};
use sleuthsim_games::{Game, Outcome, Seat};

use crate::support::{Table, assert_rate, game};

/// Seat 1 has moved next to 113, 123 and 124. The thief has just robbed 123.
fn close_by(at: Position<'_>) -> Position<'_> {
    at.thief("123").pawn(1, "x22y13").phase(Phase::AfterMove).reward(900)
}

/// The spaces of the flight among `events`, if there is one.
fn flight(events: &[Event]) -> Option<Vec<Space>> {
    let end = events.iter().position(|event| matches!(event, Event::FlightEnded { .. }))?;
    assert_eq!(events[end], Event::FlightEnded { moves: end as u8 - 1 });
    let space = |event: &Event| match *event {
        Event::ThiefMoved { space, .. } => space.unwrap(),
        other => panic!("{other:?} in a flight"),
    };
    Some(events[1..end].iter().map(space).collect())
}

fn flights(game: &StopThief, arrest: &str) -> Vec<Vec<Space>> {
    let run = |seed| Table::new(game, |at| close_by(at).seed(seed)).act(arrest);
    (0..1000).map(|seed| flight(&run(seed)).unwrap()).collect()
}

#[test]
fn an_arrest_names_a_numbered_space_that_the_pawn_is_on_or_next_to() {
    let game = game("");
    let from = |space| Table::new(&game, |at| close_by(at).pawn(1, space)).legal("arrest");
    assert_eq!(from("x22y13"), ["113", "123", "124"]);
    assert_eq!(from("503"), ["113", "413", "503"]);
    assert_eq!(from("x23y3"), ["128", "519", "539"]);
}

#[test]
fn a_false_arrest_costs_the_licence_raises_the_reward_and_ends_the_turn() {
    for (changes, reward) in [("", 1000), ("bounty_per_failed_arrest=30", 930)] {
        let game = game(&format!("thief_move_chance=0 {changes}"));
        let mut table = Table::new(&game, |at| close_by(at).thief("144"));
        let events = table.act("arrest 123");
        assert_eq!(table.kinds(&events), "arrest turn_began thief_waited rolled");
        assert_eq!(
            (table.to_act(), table.view(2).reward(), table.thief()),
            (Some(2), reward, "144")
        );
        assert!(!table.view(2).detective(Seat::new(0)).licensed);
        assert_eq!((table.suspects(2).as_str(), table.metric("false_arrests")), ("144 146 164", 1));
    }
}

#[test]
fn a_catch_pays_the_reward_and_starts_the_next_thief_at_once() {
    let game = game("arrest_success_chance=1");
    let mut table = Table::new(&game, close_by);
    let poster = table.view(1).poster().clone();
    let events = table.act("arrest 123");
    assert_eq!(table.kinds(&events), "arrest rewarded thief_started");
    let view = table.view(1);
    assert_eq!(
        (view.cash(), view.phase(), view.reward()),
        (1200, Phase::AfterArrest, view.poster().reward)
    );
    assert_ne!(*view.poster(), poster);
    assert_eq!((table.metric("arrests"), table.metric("crimes")), (1, 2));
    assert!(
        table.may("end-turn") && table.legal("arrest").is_empty() && table.legal("move").is_empty()
    );
}

#[test]
fn each_robbery_after_his_first_adds_bounty_per_crime() {
    for (changes, bounty) in [("", 0), ("bounty_per_crime=70", 140)] {
        let game = game(&format!("arrest_success_chance=1 {changes}"));
        let trail = "144 154 164 165 166 157 146";
        let mut table =
            Table::new(&game, |at| at.thief(trail).pawn(1, "146").phase(Phase::AfterMove));
        let reward = table.view(1).poster().reward;
        assert_eq!(table.metric("crimes"), 3);
        table.act("arrest 146");
        assert_eq!(table.view(1).cash(), 300 + reward + bounty);
    }
}

#[test]
fn a_player_wins_the_moment_that_cash_reaches_winning_cash() {
    for (changes, cash, wins) in
        [("", 1600, true), ("", 1599, false), ("winning_cash=1200", 300, true)]
    {
        let game = game(&format!("arrest_success_chance=1 {changes}"));
        let mut table = Table::new(&game, |at| close_by(at).cash(1, cash));
        let events = table.act("arrest 123");
        assert_eq!(game.outcome(&table.state), wins.then_some(Outcome::Won(Seat::new(0))));
        assert_eq!(table.kinds(&events).ends_with("rewarded ended"), wins);
    }
}

#[test]
fn an_arrest_on_his_space_catches_him_with_arrest_success_chance() {
    for (changes, chance) in [("", 0.5), ("arrest_success_chance=0.9", 0.9)] {
        let game = game(changes);
        let catches = |&seed: &u64| {
            flight(&Table::new(&game, |at| close_by(at).seed(seed)).act("arrest 123")).is_none()
        };
        assert_rate((0..2000).filter(catches).count(), 2000, chance);
    }
}

#[test]
fn an_escape_raises_the_reward_and_keeps_the_licence_and_the_turn() {
    let game = game("arrest_success_chance=0");
    let mut table = Table::new(&game, close_by);
    table.act("arrest 123");
    let view = table.view(1);
    assert_eq!((view.reward(), view.cash(), view.phase()), (1000, 300, Phase::AfterArrest));
    assert!(view.detective(view.seat()).licensed);
    assert_eq!((table.metric("escapes"), table.metric("arrests")), (1, 0));
}

#[test]
fn he_escapes_by_five_or_six_moves_and_never_waits() {
    let flights = flights(&game("arrest_success_chance=0 thief_move_chance=0"), "arrest 123");
    assert!(flights.iter().all(|flight| (5..=6).contains(&flight.len())));
    assert_rate(flights.iter().filter(|flight| flight.len() == 5).count(), flights.len(), 0.5);
}

#[test]
fn he_runs_from_a_false_arrest_only_with_flee_after_false_arrest() {
    assert_eq!(flight(&Table::new(&game(""), close_by).act("arrest 124")), None);
    let flights = flights(&game("flee_after_false_arrest=true"), "arrest 124");
    assert!(flights.iter().all(|flight| (5..=6).contains(&flight.len())));
}

#[test]
fn by_distance_he_runs_until_he_is_five_or_six_moves_from_the_arrest() {
    let game = game("arrest_success_chance=0 escape=distance flee_after_false_arrest=true");
    for named in ["123", "124"] {
        let arrest = game.board().space(named).unwrap();
        let (mut stopped_at_five, mut passed_five, mut longest) = (0, 0, 0);
        for flight in flights(&game, &format!("arrest {named}")) {
            let apart: Vec<_> =
                flight.iter().map(|&at| game.scanner().moves_apart(arrest, at)).collect();
            let (&last, earlier) = apart.split_last().unwrap();
            assert!(earlier.iter().all(|&apart| apart < 6) && flight.len() <= 30);
            assert!(flight.len() == 30 || last >= if earlier.contains(&5) { 6 } else { 5 });
            passed_five += usize::from(earlier.contains(&5));
            stopped_at_five += usize::from(!earlier.contains(&5) && last == 5);
            longest = longest.max(flight.len());
        }
        assert_rate(stopped_at_five, stopped_at_five + passed_five, 0.5);
        assert!(passed_five > 100 && longest > 6);
    }
}

#[test]
fn by_distance_a_thief_who_is_far_from_a_false_arrest_stays_and_that_is_evidence() {
    let game = game("escape=distance flee_after_false_arrest=true thief_move_chance=0");
    let mut table = Table::new(&game, |at| close_by(at).thief("164").pawn(1, "503"));
    assert_eq!(table.suspects(2), "123 144 146 164");
    assert_eq!(flight(&table.act("arrest 503")), Some(Vec::new()));
    let arrest = game.board().space("503").unwrap();
    let apart = ["144", "146", "164"]
        .map(|at| game.scanner().moves_apart(arrest, game.board().space(at).unwrap()));
    assert_eq!(apart, [6, 5, 6]);
    // From five moves away he would have run half the time.
    let chances: Vec<_> = table.view(2).belief().spaces().map(|(_, chance)| chance).collect();
    assert_eq!(chances, [0.4, 0.2, 0.4]);
}

#[test]
fn by_distance_a_flight_ends_after_30_moves() {
    let mut rules = crate::support::rules("arrest_success_chance=0 escape=distance");
    rules.replace_table("board", "triangle.csv", crate::refusals::TRIANGLE).unwrap();
    let game = StopThief::new(&rules, 2).unwrap();
    let mut table = Table::new(&game, |at| at.pawn(1, "501").phase(Phase::AfterMove));
    assert_eq!(flight(&table.act("arrest 501")).unwrap().len(), 30);
}
