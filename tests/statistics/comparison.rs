//! The sequential comparison, looked at many times.

use sleuthsim::stats::{Differences, Estimate, Verdict};
use sleuthsim_games::Rng;

use crate::study::{Population, Table, percent};

const ALPHA: f64 = 0.05;
const RUNS: usize = 1_000;
/// The last look.
const MOST_DEALS: usize = 200_000;

/// A name, the margin, the games in a deal, and each difference in wins with its 65,536ths of deals.
/// The other deals are tied.
type Case = (&'static str, f64, u32, &'static [(i64, usize)]);

/// Looks after every 10% more deals until there is a verdict. Gives that, and the deals played.
fn compare(
    rng: &mut Rng,
    population: &Population<i64>,
    margin: f64,
    mut look: impl FnMut(&Differences) -> Estimate,
) -> (Verdict, usize) {
    let (mut tally, mut deals) = (Differences::default(), 0);
    loop {
        let more = (deals / 10).max(8).min(MOST_DEALS - deals);
        population.draw(rng, more, |deal| tally.add(deal));
        deals += more;
        let verdict = Verdict::of(look(&tally), margin);
        if verdict != Verdict::Undecided || deals == MOST_DEALS {
            return (verdict, deals);
        }
    }
}

fn population(differences: &[(i64, usize)]) -> Population<i64> {
    let mut deals: Vec<_> = differences.iter().flat_map(|&(x, count)| vec![x; count]).collect();
    deals.resize(1 << 16, 0);
    Population(deals)
}

const EVEN: &[(i64, usize)] = &[(2, 13_000), (-2, 13_000)];

#[test]
fn verdicts_and_intervals_are_wrong_in_at_most_alpha_of_runs() {
    let cases: &[Case] = &[
        ("equally strong", 0.01, 2, EVEN),
        ("equally strong, margin 0", 0.0, 2, EVEN),
        ("equally strong, nearly identical", 0.01, 2, &[(2, 300), (-2, 300)]),
        ("equally strong, lopsided deals", 0.01, 4, &[(1, 8_000), (-4, 2_000)]),
        ("A better by just the margin", 0.01, 2, &[(2, 13_656), (-2, 13_000)]),
        ("A better by the margin, in rare deals", 0.01, 2, &[(2, 656)]),
        ("A better by 0.03", 0.01, 2, &[(2, 14_966), (-2, 13_000)]),
        ("B better by 0.1", 0.01, 4, &[(1, 9_000), (-1, 19_214), (-2, 8_000)]),
    ];
    let mut table = Table::new(
        "case | `a` | `b` | `equal` | `undecided` | some look misses the truth | median deals",
    );
    for &(name, margin, scale, differences) in cases {
        let (mut rng, population) = (Rng::seeded(1), population(differences));
        let truth = population.mean(|deal| deal as f64) / f64::from(scale);
        let mut misses = 0;
        let mut run = |_| {
            let mut missed = false;
            let end = compare(&mut rng, &population, margin, |tally| {
                let interval = tally.sequence(scale, ALPHA);
                missed |= !interval.contains(truth);
                interval
            });
            misses += usize::from(missed);
            end
        };
        let mut ends: Vec<_> = (0..RUNS).map(&mut run).collect();
        ends.sort_by_key(|end| end.1);
        let share =
            |verdict| ends.iter().filter(|end| end.0 == verdict).count() as f64 / RUNS as f64;
        let shares = [Verdict::A, Verdict::B, Verdict::Equal, Verdict::Undecided].map(share);
        let is_wrong = [truth <= 0.0, truth >= 0.0, truth.abs() >= margin, false];
        let wrong: f64 = shares.iter().zip(is_wrong).filter(|it| it.1).map(|it| it.0).sum();
        let missed = misses as f64 / RUNS as f64;
        let decides = margin == 0.0 || shares[3] < 0.05;
        let ([a, b, equal, undecided], median) =
            (shares.map(percent), ends[RUNS / 2].1.to_string());
        let cells = [name, &a, &b, &equal, &undecided, &percent(missed), &median];
        table.row(&cells, wrong <= ALPHA && missed <= ALPHA && decides);
    }
    table.check();
}

#[test]
fn looking_many_times_at_an_ordinary_interval_would_fail() {
    let (mut rng, population) = (Rng::seeded(1), population(EVEN));
    let winners = (0..RUNS).filter(|_| {
        let (verdict, _) = compare(&mut rng, &population, 0.01, |tally| {
            let value = tally.sequence(2, ALPHA).value;
            let half = 1.96 * (tally.variance(2) / tally.count() as f64).sqrt();
            let half = if tally.count() < 100 { 2.0 } else { half };
            Estimate { value, low: value - half, high: value + half }
        });
        matches!(verdict, Verdict::A | Verdict::B)
    });
    let share = winners.count() as f64 / RUNS as f64;
    let mut table = Table::new("case | false winners with ±1.96 standard errors at each look");
    table.row(&["equally strong, from 100 deals on", &percent(share)], share > 4.0 * ALPHA);
    table.check();
}

#[test]
fn a_winner_goes_before_equal() {
    let verdict = |low, high| Verdict::of(Estimate { value: low, low, high }, 0.01).as_str();
    assert_eq!(verdict(0.001, 0.005), "a");
    assert_eq!(verdict(-0.005, -0.001), "b");
    assert_eq!(verdict(0.0, 0.005), "equal");
    assert_eq!(verdict(-0.005, 0.01), "undecided");
    assert_eq!(verdict(-0.01, 0.0), "undecided");
}
