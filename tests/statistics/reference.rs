//! Agreement with SciPy and statsmodels, whose values scripts/statistics_reference.py writes.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sleuthsim::stats::{Differences, Estimate, Moments, Ratio, quantile};

use crate::ratings;

fn rows(section: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("reference.json")).unwrap();
    let rows: Vec<Value> = field(&all, section);
    assert!(!rows.is_empty());
    rows
}

fn field<T: DeserializeOwned>(row: &Value, name: &str) -> T {
    serde_json::from_value(row[name].clone()).unwrap()
}

/// All three numbers agree to this share of the interval's width.
#[track_caller]
fn assert_agrees(ours: Estimate, theirs: [f64; 3], tolerance: f64) {
    let errors = [ours.value - theirs[0], ours.low - theirs[1], ours.high - theirs[2]];
    let agrees = errors.iter().all(|error| error.abs() <= tolerance * (theirs[2] - theirs[1]));
    assert!(agrees, "{ours:?} is not {theirs:?}");
}

#[test]
fn normal_and_student_quantiles_agree() {
    for row in rows("normal") {
        let ours = quantile::normal(field(&row, "tail"));
        assert!((ours / field::<f64>(&row, "z") - 1.0).abs() < 1e-12, "{ours} for {row}");
    }
    for row in rows("student") {
        let ours = quantile::student(field(&row, "tail"), field(&row, "freedom"));
        assert!((ours / field::<f64>(&row, "t") - 1.0).abs() < 1e-7, "{ours} for {row}");
    }
}

#[test]
fn beta_quantiles_agree() {
    for row in rows("beta") {
        let (tail, [a, b]): (f64, [f64; 2]) = (field(&row, "tail"), field(&row, "shapes"));
        let [low, high]: [f64; 2] = field(&row, "ends");
        let ours = [quantile::beta_below(tail, a, b), quantile::beta_above(tail, a, b)];
        let tolerance = if tail < 1e-4 { 1e-5 } else { 1e-6 };
        for (ours, theirs) in ours.into_iter().zip([low, high]) {
            let agrees = (ours - theirs).abs() <= tolerance * (high - low).min(theirs);
            assert!(agrees, "{ours:e} for {row}");
        }
    }
}

#[test]
fn a_rate_of_one_game_a_deal_is_clopper_pearson() {
    for row in rows("clopper_pearson") {
        let powers = vec![row["wins"].to_string(); 4];
        let tally: Moments =
            serde_json::from_value(json!({ "count": row["games"], "powers": powers })).unwrap();
        assert_agrees(tally.rate(1), field(&row, "estimate"), 1e-6);
    }
}

#[test]
fn shares_and_rates_agree() {
    for row in rows("shares") {
        let (parts, wholes): (Vec<u32>, Vec<u32>) = (field(&row, "parts"), field(&row, "wholes"));
        let (confidence, theirs) = (field(&row, "confidence"), field(&row, "estimate"));
        let (mut ratio, mut moments) = (Ratio::default(), Moments::default());
        ratio.add_all(&parts, &wholes);
        assert_agrees(ratio.share_at(confidence), theirs, 1e-6);
        if wholes.iter().all(|&whole| whole == wholes[0]) {
            moments.add_all(&parts);
            assert_agrees(moments.rate_at(wholes[0], confidence), theirs, 1e-6);
        }
    }
}

#[test]
fn means_and_differences_agree() {
    for row in rows("means") {
        let (games, confidence) = (field(&row, "games"), field(&row, "confidence"));
        let mut tally = Moments::default();
        field::<Vec<i64>>(&row, "values").into_iter().for_each(|value| tally.add(value));
        let difference = tally.difference_at(games, false, confidence);
        assert_agrees(difference, field(&row, "difference"), 1e-6);
        if let Some(theirs) = field(&row, "mean") {
            assert_agrees(tally.mean_at(games, confidence), theirs, 1e-6);
        }
    }
}

#[test]
fn a_large_sample_gets_the_plain_student_interval() {
    for row in rows("student_interval") {
        let mut tally = Moments::default();
        for (value, deals) in field::<Vec<(u32, usize)>>(&row, "bins") {
            tally.add_all(&vec![value; deals]);
        }
        assert_agrees(tally.mean(1), field(&row, "estimate"), 1e-3);
        assert_agrees(tally.difference(1, false), field(&row, "estimate"), 1e-3);
    }
}

#[test]
fn confidence_sequences_agree() {
    for row in rows("sequences") {
        let mut deals = [0; 23];
        for (value, count) in field::<Vec<(i64, u64)>>(&row, "bins") {
            deals[(value + 11) as usize] = count;
        }
        let tally: Differences = serde_json::from_value(json!({ "deals": deals })).unwrap();
        let ours = tally.sequence(field(&row, "scale"), field(&row, "alpha"));
        assert_agrees(ours, field(&row, "estimate"), 1e-6);
    }
}

#[test]
fn ratings_agree_with_a_logistic_regression_clustered_by_deal() {
    for row in rows("ratings") {
        let theirs: Vec<[f64; 3]> = field(&row, "estimates");
        let tally = ratings::tally(theirs.len(), &field::<Vec<Vec<[u8; 2]>>>(&row, "deals"));
        for (ours, theirs) in tally.ratings().into_iter().zip(theirs) {
            assert_agrees(ours.estimate, theirs, 1e-6);
        }
    }
}
