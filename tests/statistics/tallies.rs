//! Tallies are exact, merge in any grouping, and keep their stored form.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sleuthsim::stats::{Differences, Merge, Moments, Ratio, RoundRobin};
use sleuthsim_games::Rng;

use crate::ratings;

/// Blocks of every width of value: all at the largest, which would overflow a lane, and random.
fn blocks() -> Vec<Vec<u32>> {
    let mut rng = Rng::seeded(1);
    let of_width = |bits| {
        let largest = u32::MAX >> (32 - bits);
        [vec![largest; 4_100], (0..301).map(|_| rng.word() as u32 & largest).collect()]
    };
    (1..=32).flat_map(of_width).collect()
}

#[test]
fn a_block_adds_what_its_values_would_one_by_one() {
    for wholes in blocks() {
        let halves: Vec<_> = wholes.iter().map(|whole| whole / 2).collect();
        for parts in [&wholes, &halves] {
            let (mut at_once, mut singly) = <((Moments, Ratio), (Moments, Ratio))>::default();
            at_once.0.add_all(parts);
            at_once.1.add_all(parts, &wholes);
            for (&part, &whole) in parts.iter().zip(&wholes) {
                singly.0.add(part.into());
                singly.1.add(part, whole);
            }
            assert_eq!(at_once, singly);
            assert_eq!(at_once.0.sum(), parts.iter().map(|&part| i128::from(part)).sum::<i128>());
            assert_eq!(at_once.0.count(), parts.len() as u64);
        }
    }
}

/// Pieces of any size, stored and merged from last to first, give the tally of the whole.
fn assert_merges<Deal, Tally>(
    deals: &[Deal],
    tally: fn(&[Deal]) -> Tally,
    merge: fn(&mut Tally, &Tally),
) where
    Tally: Debug + Default + PartialEq + Serialize + DeserializeOwned,
{
    for size in [1, 7, 100] {
        let mut merged = Tally::default();
        for piece in deals.chunks(size).rev() {
            let stored = serde_json::to_value(tally(piece)).unwrap().to_string();
            merge(&mut merged, &serde_json::from_str(&stored).unwrap());
        }
        merge(&mut merged, &Tally::default());
        assert_eq!(merged, tally(deals));
    }
}

fn added<Deal: Copy, Tally: Default>(deals: &[Deal], add: fn(&mut Tally, Deal)) -> Tally {
    let mut tally = Tally::default();
    deals.iter().for_each(|&deal| add(&mut tally, deal));
    tally
}

#[test]
fn tallies_merge_exactly_in_any_grouping_and_through_json() {
    let mut rng = Rng::seeded(1);
    let values: Vec<_> = (0..300).map(|_| rng.word() as i64 >> 16).collect();
    assert_merges(&values, |all| added(all, Moments::add), Moments::merge);
    let small: Vec<_> = values.iter().map(|value| value % 12).collect();
    assert_merges(&small, |all| added(all, Differences::add), Differences::merge);
    let ratio = |all: &[i64]| added(all, |ratio: &mut Ratio, x| ratio.add(x as u32 / 3, x as u32));
    assert_merges(&values, ratio, Ratio::merge);
    let mut pair = || match rng.below(100) {
        0 => [0, 1],
        other => [(other % 3) as u8, 2 - (other % 3) as u8],
    };
    let deals: Vec<[_; 6]> = (0..300).map(|_| std::array::from_fn(|_| pair())).collect();
    assert_merges(&deals, |all| ratings::tally(4, all), RoundRobin::merge);
}

#[track_caller]
fn assert_stored_as<T: Debug + PartialEq + Serialize + DeserializeOwned>(tally: T, text: &str) {
    assert_eq!(serde_json::to_string(&tally).unwrap(), text);
    assert_eq!(serde_json::from_str::<T>(text).unwrap(), tally);
}

#[test]
fn the_stored_forms_never_change() {
    assert_stored_as(
        added(&[-10_000_000_000, 1], Moments::add),
        concat!(
            r#"{"count":2,"powers":["-9999999999","100000000000000000001","#,
            r#""-999999999999999999999999999999","10000000000000000000000000000000000000001"]}"#
        ),
    );
    assert_stored_as(
        added(&[(2, 5)], |ratio: &mut Ratio, (part, whole)| ratio.add(part, whole)),
        r#"{"parts":"2","wholes":"5","squared_parts":"4","products":"10","squared_wholes":"25"}"#,
    );
    assert_stored_as(
        added(&[-11, 1, 1], Differences::add),
        r#"{"deals":[1,0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0]}"#,
    );
    assert_stored_as(
        ratings::tally(2, &[[[2, 0]], [[1, 1]]]),
        r#"{"bots":2,"deals":2,"wins":[[3,1]],"products":[[5],[1,1],[]]}"#,
    );
}

#[test]
fn a_stored_round_robin_of_the_wrong_shape_is_refused() {
    for text in [
        r#"{"bots":3,"deals":2,"wins":[[3,1]],"products":[[5],[1,1],[]]}"#,
        r#"{"bots":2,"deals":2,"wins":[[3,1]],"products":[[5],[1],[]]}"#,
        r#"{"bots":1000000000000,"deals":0,"wins":[],"products":[]}"#,
    ] {
        let error = serde_json::from_str::<RoundRobin>(text).unwrap_err().to_string();
        assert!(error.contains("shape of a round robin"), "{error}");
    }
}

#[test]
fn the_variance_of_differences_is_the_sample_variance() {
    let tally = added(&[2, 0, -2, 2], Differences::add);
    assert_eq!((tally.count(), tally.variance(2)), (4, 2.75 / 3.0));
    assert_eq!(added(&[2], Differences::add).variance(2), 0.0);
}
