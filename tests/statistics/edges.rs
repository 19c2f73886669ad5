//! Intervals at the edges: no deals, one deal, no variance, 10¹² deals.

use sleuthsim::stats::{Differences, Estimate, Merge, Moments, Ratio, RoundRobin};
use sleuthsim_games::Rng;

use crate::ratings;

#[track_caller]
fn assert_sound(estimate: Estimate, least: f64, most: f64, of: &dyn std::fmt::Debug) {
    let Estimate { value, low, high } = estimate;
    let ordered = [least, low, value, high, most].is_sorted();
    assert!(ordered && low < high, "{estimate:?} of {of:?}");
    assert!(value != 0.0 || value.is_sign_positive(), "−0 would be printed for {of:?}");
}

/// Up to three kinds of deal, each seen from never to 2⁴⁰ times.
fn lopsided<T: Clone + Default>(
    rng: &mut Rng,
    merge: fn(&mut T, &T),
    mut deal: impl FnMut(&mut Rng) -> T,
) -> T {
    let mut tally = T::default();
    for _ in 0..rng.below(4) {
        let mut kind = deal(rng);
        for _ in 0..[0, 0, 1, 3, 10, 20, 38][rng.below(7)] {
            let copy = kind.clone();
            merge(&mut kind, &copy);
        }
        merge(&mut tally, &kind);
    }
    tally
}

fn one(value: i64) -> Moments {
    let mut tally = Moments::default();
    tally.add(value);
    tally
}

#[test]
fn every_interval_is_finite_in_range_and_has_width() {
    let mut rng = Rng::seeded(1);
    for _ in 0..3_000 {
        let games = 1 + rng.below(11);
        let level = [0.5, 0.95, 0.95, 0.999, 1.0 - 1e-7, 1.0][rng.below(6)];
        let signed = |rng: &mut Rng| rng.below(2 * games + 1) as i64 - games as i64;
        let (scale, largest) = (games as u32, 1 << (1 + rng.below(32)));

        let wins = lopsided(&mut rng, Moments::merge, |rng| one(rng.below(games + 1) as i64));
        assert_sound(wins.rate_at(scale, level), 0.0, 1.0, &(&wins, scale, level));
        let counts = lopsided(&mut rng, Moments::merge, |rng| one(rng.below(1 << 10) as i64));
        assert_sound(counts.mean_at(scale, level), 0.0, f64::MAX, &counts);
        assert_sound(counts.difference_at(scale, false, level), f64::MIN, f64::MAX, &counts);
        let gaps = lopsided(&mut rng, Moments::merge, |rng| one(signed(rng)));
        assert_sound(gaps.difference_at(scale, true, level), -1.0, 1.0, &gaps);

        let ratio = lopsided(&mut rng, Ratio::merge, |rng| {
            let (mut tally, whole) = (Ratio::default(), rng.below(largest));
            let part = [0, whole.min(1), rng.below(whole + 1), whole][rng.below(4)];
            tally.add(part as u32, whole as u32);
            tally
        });
        assert_sound(ratio.share_at(level), 0.0, 1.0, &(&ratio, level));
        let differences = lopsided(&mut rng, Differences::merge, |rng| {
            let mut tally = Differences::default();
            tally.add(signed(rng));
            tally
        });
        assert_sound(differences.sequence(scale, 1.0 - level), -1.0, 1.0, &differences);
        assert!(differences.variance(scale) >= 0.0);
    }
}

#[test]
fn every_rating_is_finite_and_has_width() {
    let mut rng = Rng::seeded(1);
    for _ in 0..1_000 {
        let bots = 2 + rng.below(5);
        let mut tally = RoundRobin::new(bots);
        tally.merge(&lopsided(&mut rng, RoundRobin::merge, |rng| {
            let pair = |_| [[2, 0], [2, 0], [2, 0], [0, 2], [1, 1], [1, 0], [0, 0]][rng.below(7)];
            ratings::tally(bots, &[(0..bots * (bots - 1) / 2).map(pair).collect::<Vec<_>>()])
        }));
        for rating in tally.ratings() {
            assert_sound(rating.estimate, f64::MIN, f64::MAX, &tally);
            assert!(rating.estimate.value.abs() < 20_000.0, "{rating:?} of {tally:?}");
        }
    }
}

#[test]
fn an_event_never_seen_may_still_happen_in_about_four_deals() {
    let mut never = Moments::default();
    never.add_all(&[0; 1_000]);
    for high in [never.rate(4).high, never.mean(4).high, never.difference(4, true).high] {
        assert!((high - 0.003_69).abs() < 1e-5, "{high}");
    }
}

#[test]
fn seeing_an_event_once_does_not_lower_its_upper_bound() {
    for games in 1..=11 {
        let mut tally = Moments::default();
        tally.add_all(&[0; 999]);
        let [never, once] = [0, 1].map(|last| {
            let mut all = one(last);
            all.merge(&tally);
            [all.rate(games).high, all.mean(games).high, all.difference(games, true).high]
        });
        assert!(never.iter().zip(once).all(|(&never, once)| once >= never), "{never:?} {once:?}");
    }
}

#[test]
fn a_large_constant_costs_a_mean_no_precision() {
    let [near, far] = [100, u32::MAX - 10].map(|base| {
        let mut tally = Moments::default();
        tally
            .add_all(&[0, 0, 0, 1, 1, 2, 9].repeat(9).iter().map(|x| base + x).collect::<Vec<_>>());
        let mean = tally.mean(1);
        [mean.value - mean.low, mean.high - mean.value]
    });
    assert!((near[0] - far[0]).abs() < 1e-6 && (near[1] - far[1]).abs() < 1e-6, "{near:?} {far:?}");
}
