//! The findings of one page, and the words that they share.

use crate::stats::{CONFIDENCE, Estimate};
use crate::text::Unit;

pub(crate) struct Finding {
    pub headline: String,
    pub detail: String,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// It claims a difference.
    Clear,
    /// The games show none, which does not mean that there is none.
    Open,
    /// It gives a size, and tests nothing.
    Size,
}

impl Kind {
    pub fn class(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Open => "open",
            Self::Size => "size",
        }
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    pub list: Vec<Finding>,
    /// How many intervals share the chance of a false finding.
    pub comparisons: u64,
    /// The level of each. `None` while they are being counted.
    confidence: Option<f64>,
}

impl Findings {
    /// What `gather` finds. A first pass counts the intervals, so that the count cannot drift.
    pub(super) fn of(gather: impl Fn(&mut Self)) -> Self {
        let mut counted = Self::default();
        gather(&mut counted);
        let miss = (1.0 - CONFIDENCE) / counted.comparisons.max(1) as f64;
        let mut findings = Self { confidence: Some(1.0 - miss), ..Self::default() };
        gather(&mut findings);
        debug_assert_eq!(findings.comparisons, counted.comparisons);
        findings
    }

    /// One interval of the family. Whether it is asked for must not depend on any other.
    pub(super) fn test(
        &mut self,
        at_level: impl FnOnce(f64) -> Option<Estimate>,
    ) -> Option<Estimate> {
        self.test_one_of(1, at_level)
    }

    /// The one interval that is worth working out, of `candidates` that could have been picked.
    pub(super) fn test_one_of(
        &mut self,
        candidates: usize,
        at_level: impl FnOnce(f64) -> Option<Estimate>,
    ) -> Option<Estimate> {
        self.comparisons += candidates as u64;
        at_level(self.confidence?)
    }

    pub(super) fn say(
        &mut self,
        kind: Kind,
        headline: impl Into<String>,
        detail: impl Into<String>,
    ) {
        self.list.push(Finding { headline: headline.into(), detail: detail.into(), kind });
    }
}

/// Such as `+1.5 points (+0.5 to +2.5)`.
pub(super) fn amount(estimate: Estimate, unit: Unit, noun: &str) -> String {
    let [value, interval] = unit.figure(Some(estimate));
    format!("{value} {noun} ({interval})")
}

pub(super) fn points(estimate: Estimate) -> String {
    amount(estimate, Unit::Points, "points")
}

pub(super) fn is_clear(difference: Estimate) -> bool {
    !difference.contains(0.0)
}

pub(super) fn reversed(Estimate { value, low, high }: Estimate) -> Estimate {
    Estimate { value: -value, low: -high, high: -low }
}

/// The lowest and the highest of `all`.
pub(super) fn extremes<T: Copy>(all: &[(T, Estimate)]) -> Option<[(T, Estimate); 2]> {
    let order =
        |one: &&(T, Estimate), other: &&(T, Estimate)| one.1.value.total_cmp(&other.1.value);
    Some([*all.iter().min_by(order)?, *all.iter().rev().max_by(order)?])
}

/// How large a difference the intervals still allow, rounded up.
pub(super) fn bound<T>(all: &[(T, Estimate)], unit: Unit) -> String {
    let reach = all.iter().fold(0.0_f64, |reach, (_, at)| reach.max(at.high).max(-at.low));
    let decimals = unit.decimals(Estimate { value: 0.0, low: 0.0, high: reach });
    let steps = 10_u64.pow(decimals as u32) as f64;
    format!("{:.decimals$}", (reach * unit.factor() * steps).ceil() / steps)
}

/// Such as `a, b and c`. A long list ends in a count.
pub(super) fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    const MOST: usize = 6;
    let mut names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
    if names.len() > MOST {
        let others = format!("{} others", names.len() - MOST + 1);
        names.splice(MOST - 1.., [others]);
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
