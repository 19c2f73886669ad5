//! Ratings of bots whose strengths are known.

use libm::{exp10, log, log10};
use sleuthsim::stats::{Rating, RoundRobin};
use sleuthsim_games::Rng;

use crate::study::Kind::{self, Extreme, Ordinary};
use crate::study::{Population, RUNS, Table, percent};

/// The tally of `deals`, each of which lists the wins of both bots of every pair.
pub fn tally<Deal: AsRef<[[u8; 2]]>>(bots: usize, deals: &[Deal]) -> RoundRobin {
    let column = |pair: usize, side: usize| -> Vec<u32> {
        deals.iter().map(|deal| deal.as_ref()[pair][side].into()).collect()
    };
    let pairs = 0..bots * (bots - 1) / 2;
    let columns: Vec<_> = pairs.map(|pair| (column(pair, 0), column(pair, 1))).collect();
    let mut tally = RoundRobin::new(bots);
    tally.add_all(&columns.iter().map(|pair| (&pair.0[..], &pair.1[..])).collect::<Vec<_>>());
    tally
}

/// The chances that a game is decided by the seat that the deal favours or by the bot that the deal
/// suits, and that it is unfinished. Each way, bots win as often as their ratings say.
#[derive(Clone, Copy)]
struct Luck {
    seat: f64,
    style: f64,
    unfinished: f64,
}

fn deal(rng: &mut Rng, ratings: &[f64], luck: Luck) -> Vec<[u8; 2]> {
    let seat = rng.unit();
    // The difference of two Gumbel variables is logistic.
    let form: Vec<_> = ratings.iter().map(|elo| elo - 400.0 * log10(-log(rng.unit()))).collect();
    let pairs = (0..ratings.len()).flat_map(|i| (i + 1..ratings.len()).map(move |j| (i, j)));
    let play = |(i, j): (usize, usize)| {
        let chance = 1.0 / (1.0 + exp10((ratings[j] - ratings[i]) / 400.0));
        let mut wins = [0, 0];
        for seat in [seat, 1.0 - seat] {
            let first_wins = match rng.unit() {
                way if way < luck.seat => seat < chance,
                way if way < luck.seat + luck.style => form[i] > form[j],
                _ => rng.chance(chance),
            };
            wins[usize::from(!first_wins)] += u8::from(!rng.chance(luck.unfinished));
        }
        wins
    };
    pairs.map(play).collect()
}

const MIXED: Luck = Luck { seat: 0.3, style: 0.3, unfinished: 0.0 };

#[test]
fn ratings_are_covered() {
    let by_seat = |seat| Luck { seat, style: 0.0, unfinished: 0.0 };
    let by_style = Luck { seat: 0.0, style: 0.9, unfinished: 0.0 };
    let cases: [(&str, Kind, usize, &[f64], Luck); 8] = [
        ("two bots, the seat mostly decides", Ordinary, 1000, &[30.0, -30.0], by_seat(0.8)),
        ("four bots, deals suit some", Ordinary, 1000, &[200.0, 50.0, 0.0, -250.0], by_style),
        (
            "20% unfinished",
            Ordinary,
            1000,
            &[150.0, 0.0, -150.0],
            Luck { unfinished: 0.2, ..MIXED },
        ),
        ("few games", Extreme, 20, &[100.0, 0.0, -100.0], MIXED),
        ("few games, deals suit some", Extreme, 20, &[200.0, 50.0, 0.0, -250.0], by_style),
        ("99% wins", Extreme, 1000, &[400.0, -400.0], MIXED),
        ("99% wins and few games", Extreme, 20, &[400.0, -400.0], MIXED),
        ("nearly identical bots", Extreme, 1000, &[1.0, -1.0], by_seat(0.995)),
    ];
    let mut table = Table::new("case | kind | games per pair | coverage, worst and best bot");
    for (name, kind, games, truth, luck) in cases {
        let mut rng = Rng::seeded(1);
        let all: Vec<_> = (0..=u16::MAX).map(|_| deal(&mut rng, truth, luck)).collect();
        let population = Population(all.iter().collect());
        let mut covered = vec![0_u32; truth.len()];
        for _ in 0..RUNS {
            let mut deals = Vec::with_capacity(games / 2);
            population.draw(&mut rng, games / 2, |deal| deals.push(deal));
            let ratings = tally(truth.len(), &deals).ratings();
            let main: Vec<_> =
                (0..truth.len()).filter(|&bot| ratings[bot].note.is_none()).collect();
            let zero = main.iter().map(|&bot| truth[bot]).sum::<f64>() / main.len().max(1) as f64;
            for (bot, rating) in ratings.iter().enumerate() {
                covered[bot] += u32::from(rating.estimate.contains(truth[bot] - zero));
            }
        }
        covered.sort_unstable();
        let [worst, best] = [0, truth.len() - 1].map(|at| f64::from(covered[at]) / RUNS as f64);
        let range = format!("{}, {}", percent(worst), percent(best));
        let kept = kind.allows(worst) && kind.allows(best);
        table.row(&[name, kind.name(), &games.to_string(), &range], kept);
    }
    table.check();
}

#[test]
fn ratings_recover_the_strengths_of_the_largest_field() {
    let truth: Vec<_> = (0..32).map(|bot| 30.0 * (f64::from(bot) - 15.5)).collect();
    let (mut rng, luck) = (Rng::seeded(1), Luck { seat: 0.5, style: 0.0, unfinished: 0.05 });
    let deals: Vec<_> = (0..2_000).map(|_| deal(&mut rng, &truth, luck)).collect();
    for (Rating { estimate, note, .. }, truth) in tally(32, &deals).ratings().into_iter().zip(truth)
    {
        let width = estimate.high - estimate.low;
        // The whole width is about four standard errors, and neighbours are 30 points apart.
        assert!((estimate.value - truth).abs() < width && width < 30.0, "{estimate:?}, {truth}");
        assert_eq!(note, None);
    }
}

fn ratings_of(bots: usize, deals: &[&[[u8; 2]]]) -> Vec<Rating> {
    tally(bots, &deals.repeat(500)).ratings()
}

fn noted(rating: &Rating, words: &str) -> bool {
    rating.note.as_ref().is_some_and(|note| note.contains(words))
}

#[test]
fn a_bot_that_loses_everything_gets_a_note_and_leaves_the_others_alone() {
    let with = ratings_of(3, &[&[[2, 0], [2, 0], [2, 0]], &[[1, 1], [2, 0], [2, 0]]]);
    let without = ratings_of(2, &[&[[2, 0]], &[[1, 1]]]);
    assert!(noted(&with[2], "lost every finished game"), "{with:?}");
    assert!((-3000.0..-1000.0).contains(&with[2].estimate.value));
    for (with, without) in with.iter().zip(&without) {
        assert_eq!(with.note, None);
        assert!((with.estimate.low - without.estimate.low).abs() < 0.5, "{with:?} {without:?}");
        assert!((with.estimate.high - without.estimate.high).abs() < 0.5);
    }
}

#[test]
fn a_group_that_wins_everything_gets_notes() {
    let (split, won) = ([1, 1], [2, 0]);
    let ratings = ratings_of(5, &[&[split, won, won, won, won, won, won, split, split, split]]);
    assert!(ratings[..2].iter().all(|it| noted(it, "never lost to the main group")), "{ratings:?}");
    assert!(ratings[..2].iter().all(|it| it.estimate.low > 500.0));
    assert!(ratings[2..].iter().all(|it| it.note.is_none() && it.estimate.value.abs() < 1e-6));
}

#[test]
fn a_strict_order_is_kept_with_a_note_for_every_bot() {
    let ratings = ratings_of(32, &[&[[2, 0]; 496]]);
    assert!(noted(&ratings[0], "won every") && noted(&ratings[31], "lost every"));
    assert!(ratings[1..31].iter().all(|rating| noted(rating, "no rival")));
    assert!(ratings.is_sorted_by(|better, worse| better.estimate.value > worse.estimate.value));
    assert!(ratings.iter().map(|rating| rating.estimate.value).sum::<f64>().abs() < 1e-6);
}

#[test]
fn a_bot_that_finishes_nothing_gets_a_note() {
    let ratings = ratings_of(3, &[&[[1, 1], [0, 0], [0, 0]]]);
    assert!(noted(&ratings[2], "finished no game"), "{ratings:?}");
}
