//! How often the intervals for rates, means, differences and shares hold the truth.

use sleuthsim::stats::{Estimate, Moments, Ratio};
use sleuthsim_games::Rng;

use crate::models::{cases, changed, changed_wins, events, geometric, repeated, rotated, turns};
use crate::study::Kind::{self, Extreme, Ordinary};
use crate::study::{Population, RUNS, Table, percent};

const HEADER: &str = "case | kind | games | per deal | coverage";

/// A name, a promise, the games in a run and in a deal, and the model of a deal of that many games.
type Case<T> = (&'static str, Kind, u32, u32, fn(&mut Rng, u32) -> T);

/// The share of runs whose `interval`, made from the run's deals, holds the `truth`.
fn coverage<T: Copy>(
    (_, _, games, per_deal, model): Case<T>,
    truth: impl Fn(&Population<T>) -> f64,
    interval: impl Fn(&[T]) -> Estimate,
) -> f64 {
    let mut rng = Rng::seeded(1);
    let population = Population::new(&mut rng, |rng| model(rng, per_deal));
    let truth = truth(&population);
    let mut deals = Vec::new();
    let covered = (0..RUNS).filter(|_| {
        deals.clear();
        population.draw(&mut rng, games.div_ceil(per_deal) as usize, |deal| deals.push(deal));
        interval(&deals).contains(truth)
    });
    covered.count() as f64 / RUNS as f64
}

fn study<T: Copy>(cases: &[Case<T>], coverage: impl Fn(Case<T>) -> f64) {
    let mut table = Table::new(HEADER);
    for &case in cases {
        let ((name, kind, games, per_deal, _), covered) = (case, coverage(case));
        let (games, per_deal) = (games.to_string(), per_deal.to_string());
        table.row(&[name, kind.name(), &games, &per_deal, &percent(covered)], kind.allows(covered));
    }
    table.check();
}

fn of_counts(case: Case<u32>, interval: impl Fn(&Moments, u32) -> Estimate) -> f64 {
    let truth = |all: &Population<u32>| all.mean(f64::from) / f64::from(case.3);
    coverage(case, truth, |deals| {
        let mut tally = Moments::default();
        tally.add_all(deals);
        interval(&tally, case.3)
    })
}

fn of_differences(case: Case<i64>, of_rates: bool, confidence: f64) -> f64 {
    let truth = |all: &Population<i64>| all.mean(|deal| deal as f64) / f64::from(case.3);
    coverage(case, truth, |deals| {
        let mut tally = Moments::default();
        deals.iter().for_each(|&deal| tally.add(deal));
        tally.difference_at(case.3, of_rates, confidence)
    })
}

fn of_shares(case: Case<(u32, u32)>, confidence: f64) -> f64 {
    let truth = |all: &Population<(u32, u32)>| {
        all.mean(|deal| deal.0.into()) / all.mean(|deal| deal.1.into())
    };
    coverage(case, truth, |deals| {
        let (parts, wholes): (Vec<_>, Vec<_>) = deals.iter().copied().unzip();
        let mut tally = Ratio::default();
        tally.add_all(&parts, &wholes);
        tally.share_at(confidence)
    })
}

const FAVOURED_SEAT: Case<u32> =
    ("a seat, when the deal mostly decides", Ordinary, 1000, 4, |r, g| events(r, g, 0.9, 0.25));
const LUCKY_DUEL: Case<u32> =
    ("a bot, when the deal mostly decides", Ordinary, 1000, 2, |r, g| rotated(r, g, 1, 0.8, 0.6));

#[test]
fn rates_are_covered() {
    #[rustfmt::skip]
    let cases: &[Case<u32>] = &[
        ("a seat, with no rotation", Ordinary, 1000, 1, |r, g| events(r, g, 0.0, 0.52)),
        ("a bot that wins 75%", Ordinary, 1000, 2, |r, g| rotated(r, g, 1, 0.2, 0.81)),
        LUCKY_DUEL,
        FAVOURED_SEAT,
        ("one bot among four", Ordinary, 1000, 4, |r, g| rotated(r, g, 1, 0.4, 0.35)),
        ("three copies among four", Ordinary, 1000, 4, |r, g| rotated(r, g, 3, 0.4, 0.85)),
        ("one bot among eleven", Ordinary, 1000, 11, |r, g| rotated(r, g, 1, 0.3, 0.12)),
        ("five copies among eleven", Ordinary, 1000, 11, |r, g| rotated(r, g, 5, 0.3, 0.6)),
        ("few games", Extreme, 20, 1, |r, g| events(r, g, 0.0, 0.4)),
        ("few games", Extreme, 20, 2, |r, g| rotated(r, g, 1, 0.5, 0.7)),
        ("few games, two copies", Extreme, 20, 4, |r, g| rotated(r, g, 2, 0.3, 0.7)),
        ("few games, a seat", Extreme, 20, 4, |r, g| events(r, g, 0.7, 0.25)),
        ("few games, a seat", Extreme, 20, 11, |r, g| events(r, g, 0.7, 0.09)),
        ("99% wins", Extreme, 1000, 1, |r, g| events(r, g, 0.0, 0.99)),
        ("99% wins", Extreme, 1000, 2, |r, g| events(r, g, 0.0, 0.99)),
        ("99% wins, losses come together", Extreme, 1000, 4, |r, g| events(r, g, 0.8, 0.99)),
        ("99% wins and few games", Extreme, 20, 2, |r, g| events(r, g, 0.5, 0.99)),
        ("nearly identical bots", Extreme, 1000, 2, |r, g| rotated(r, g, 1, 0.99, 0.5)),
        ("nearly identical, one never worse", Extreme, 1000, 2, |r, g| rotated(r, g, 1, 0.99, 1.0)),
        ("nearly identical, two copies", Extreme, 1000, 4, |r, g| rotated(r, g, 2, 0.99, 0.8)),
    ];
    study(cases, |case| of_counts(case, Moments::rate));
}

#[test]
fn means_are_covered() {
    #[rustfmt::skip]
    let cases: &[Case<u32>] = &[
        ("game length", Ordinary, 1000, 1, |r, _| turns(r, 0.4)),
        ("game length", Ordinary, 1000, 2, |r, g| repeated(r, g, 0.6, |r| turns(r, 0.4))),
        ("game length", Ordinary, 1000, 11, |r, g| repeated(r, g, 0.6, |r| turns(r, 0.4))),
        ("length with a long tail", Ordinary, 1000, 4, |r, g| repeated(r, g, 0.6, |r| turns(r, 0.8))),
        ("a small count", Ordinary, 1000, 2, |r, g| repeated(r, g, 0.5, |r| geometric(r, 1.5) - 1)),
        ("cash, in steps of 100", Ordinary, 1000, 3, |r, g| repeated(r, g, 0.3, |r| 100 * turns(r, 0.2))),
        ("few games", Extreme, 20, 1, |r, _| turns(r, 0.4)),
        ("few games", Extreme, 20, 4, |r, g| repeated(r, g, 0.6, |r| turns(r, 0.4))),
        ("few games, a long tail", Extreme, 20, 2, |r, g| repeated(r, g, 0.6, |r| turns(r, 0.8))),
        ("few games, a small count", Extreme, 20, 2, |r, g| repeated(r, g, 0.5, |r| geometric(r, 1.5) - 1)),
        ("1 in 0.1% of games, else 0", Extreme, 1000, 1, |r, g| events(r, g, 0.0, 0.001)),
        ("1 in 0.5% of games, else 0", Extreme, 1000, 2, |r, g| events(r, g, 0.8, 0.005)),
        ("1 in 1% of games, else 0", Extreme, 1000, 4, |r, g| events(r, g, 0.8, 0.01)),
        ("about 3 in 0.5% of games, else 0", Extreme, 1000, 1, |r, g| events(r, g, 0.0, 0.005) * geometric(r, 3.0)),
        ("about 20 in 1% of games, else 0", Extreme, 1000, 2, |r, g| repeated(r, g, 0.5, |r| u32::from(r.chance(0.01)) * geometric(r, 20.0))),
        ("4 in 99.5% of games, else 3", Extreme, 1000, 2, |r, g| 4 * g - events(r, g, 0.5, 0.005)),
    ];
    study(cases, |case| of_counts(case, Moments::mean));
}

#[test]
fn differences_of_rates_are_covered() {
    #[rustfmt::skip]
    let cases: &[Case<i64>] = &[
        ("unrelated games", Ordinary, 1000, 1, |r, g| changed_wins(r, g, 1.0, 0.55, 0.5)),
        ("games that part 30% of the time", Ordinary, 1000, 2, |r, g| changed_wins(r, g, 0.3, 0.7, 0.5)),
        ("one bot among four", Ordinary, 1000, 4, |r, g| changed_wins(r, g, 0.6, 0.3, 0.25)),
        ("one bot among eleven", Ordinary, 1000, 11, |r, g| changed_wins(r, g, 0.6, 0.12, 0.09)),
        ("few games", Extreme, 20, 1, |r, g| changed_wins(r, g, 0.5, 0.7, 0.4)),
        ("few games", Extreme, 20, 4, |r, g| changed_wins(r, g, 0.6, 0.4, 0.25)),
        ("99% wins against 98%", Extreme, 1000, 2, |r, g| changed_wins(r, g, 1.0, 0.99, 0.98)),
        ("nearly identical bots", Extreme, 1000, 2, |r, g| changed_wins(r, g, 0.01, 0.5, 0.5)),
        ("nearly identical, one never worse", Extreme, 1000, 2, |r, g| changed_wins(r, g, 0.01, 1.0, 0.5)),
        ("nearly identical, whole deals turn", Extreme, 1000, 4, |r, g| changed_wins(r, 1, 0.03, 0.9, 0.4) * i64::from(g)),
    ];
    study(cases, |case| of_differences(case, true, 0.95));
}

#[test]
fn differences_of_means_are_covered() {
    fn length(rng: &mut Rng, games: u32, apart: f64, longer: u32) -> i64 {
        changed(rng, games, apart, |r| turns(r, 0.4) + longer, |r| turns(r, 0.4))
    }
    let cases: &[Case<i64>] = &[
        ("length, a slight change", Ordinary, 1000, 2, |r, g| length(r, g, 0.5, 2)),
        ("length, a large change", Ordinary, 1000, 4, |r, g| length(r, g, 1.0, 100)),
        ("length, few games", Extreme, 20, 2, |r, g| length(r, g, 0.5, 10)),
        ("length, 1% of games change", Extreme, 1000, 2, |r, g| length(r, g, 0.01, 20)),
    ];
    study(cases, |case| of_differences(case, false, 0.95));
}

#[test]
fn shares_are_covered() {
    let studied: &[Case<(u32, u32)>] = &[
        ("a 91% share", Ordinary, 1000, 1, |r, g| cases(r, g, 4.0, 0.3, 0.91)),
        ("a 30% share", Ordinary, 1000, 2, |r, g| cases(r, g, 4.0, 0.5, 0.3)),
        ("a 10% share", Ordinary, 1000, 6, |r, g| cases(r, g, 4.0, 0.3, 0.1)),
        ("most deals have no whole", Ordinary, 1000, 1, |r, g| cases(r, g, 0.4, 0.5, 0.4)),
        ("few games", Extreme, 20, 2, |r, g| cases(r, g, 4.0, 0.5, 0.3)),
        ("few games", Extreme, 20, 4, |r, g| cases(r, g, 4.0, 0.5, 0.91)),
        ("a 99% share", Extreme, 1000, 2, |r, g| cases(r, g, 4.0, 0.5, 0.99)),
        ("a 0.1% share", Extreme, 1000, 2, |r, g| cases(r, g, 4.0, 0.3, 0.001)),
        ("a whole in 1% of games", Extreme, 1000, 2, |r, g| cases(r, g, 0.01, 0.5, 0.3)),
    ];
    study(studied, |case| of_shares(case, 0.95));
}

#[test]
fn treating_paired_games_as_independent_would_fail() {
    let mut table = Table::new("case | per deal | coverage if games were independent");
    for case in [FAVOURED_SEAT, LUCKY_DUEL] {
        let covered = of_counts(case, |tally, per_deal| {
            let mut outcomes = vec![0; (tally.count() * u64::from(per_deal)) as usize];
            outcomes[..tally.sum() as usize].fill(1);
            let mut by_game = Moments::default();
            by_game.add_all(&outcomes);
            by_game.rate(1)
        });
        table.row(&[case.0, &case.3.to_string(), &percent(covered)], !Ordinary.allows(covered));
    }
    table.check();
}

#[test]
fn a_higher_level_keeps_its_promise() {
    const LEVEL: f64 = 0.995;
    let length: Case<u32> = ("", Ordinary, 1000, 2, |r, g| repeated(r, g, 0.6, |r| turns(r, 0.4)));
    let wins: Case<i64> = ("", Ordinary, 1000, 2, |r, g| changed_wins(r, g, 0.3, 0.7, 0.5));
    let share: Case<_> = ("", Ordinary, 1000, 2, |r, g| cases(r, g, 4.0, 0.5, 0.3));
    let mut table = Table::new("interval | coverage at 99.5%");
    for (name, covered) in [
        ("rate", of_counts(FAVOURED_SEAT, |tally, games| tally.rate_at(games, LEVEL))),
        ("mean", of_counts(length, |tally, games| tally.mean_at(games, LEVEL))),
        ("difference", of_differences(wins, true, LEVEL)),
        ("share", of_shares(share, LEVEL)),
    ] {
        // Three standard errors below the level, and half its misses above it.
        let kept = (0.9935..=0.9975).contains(&covered);
        table.row(&[name, &format!("{:.2}%", 100.0 * covered)], kept);
    }
    table.check();
}
