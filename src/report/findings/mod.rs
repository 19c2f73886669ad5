//! The findings in plain sentences, corrected for multiple comparisons by Bonferroni's rule.
//!
//! The whole page is one family. Every interval that a finding could rest on is widened, so that
//! all of them hold together with the usual confidence, whichever ones are then picked out.

mod matchup;
mod sweep;
mod tournament;

use crate::experiment::{Experiment, Method};
use crate::output::text::{Unit, count, per_cent};
use crate::output::{Figures, meaning};
use crate::stats::{CONFIDENCE, Estimate, Verdict};
use crate::store::Results;
use crate::tally::Comparison;

pub(super) struct Finding {
    pub headline: String,
    pub detail: String,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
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
pub(super) struct Findings {
    pub list: Vec<Finding>,
    /// How many intervals share the chance of a false finding.
    pub comparisons: u64,
    /// The level of each. `None` while they are being counted.
    confidence: Option<f64>,
}

impl Findings {
    pub fn of(results: &Results, all: &[Figures<'_>]) -> Self {
        // A first pass counts the intervals, so that the count cannot drift from the code.
        let mut counted = Self::default();
        counted.gather(results, all);
        let miss = (1.0 - CONFIDENCE) / counted.comparisons.max(1) as f64;
        let mut findings = Self { confidence: Some(1.0 - miss), ..Self::default() };
        findings.gather(results, all);
        debug_assert_eq!(findings.comparisons, counted.comparisons);
        findings
    }

    fn gather(&mut self, results: &Results, all: &[Figures<'_>]) {
        let (experiment, tally) = (&results.manifest.experiment, &results.tally);
        match (&experiment.method, &tally.comparison, &tally.round_robin) {
            _ if tally.deals.is_empty() => self.say(Kind::Open, "No game has been played.", ""),
            (Method::Sweep { keys }, ..) => self.of_sweep(experiment, keys, all),
            (Method::Tournament { bots }, _, Some(round_robin)) => {
                self.of_tournament(bots, round_robin, all);
            }
            (_, Some(tally), _) => self.of_comparison(experiment, tally),
            _ => self.of_matchup(all[0]),
        }
    }

    /// One interval of the family. Whether it is asked for must not depend on any other.
    fn test(&mut self, at_level: impl FnOnce(f64) -> Option<Estimate>) -> Option<Estimate> {
        self.test_one_of(1, at_level)
    }

    /// The one interval that is worth working out, of `candidates` that could have been picked.
    fn test_one_of(
        &mut self,
        candidates: usize,
        at_level: impl FnOnce(f64) -> Option<Estimate>,
    ) -> Option<Estimate> {
        self.comparisons += candidates as u64;
        at_level(self.confidence?)
    }

    fn say(&mut self, kind: Kind, headline: impl Into<String>, detail: impl Into<String>) {
        self.list.push(Finding { headline: headline.into(), detail: detail.into(), kind });
    }

    /// Any other claim would be spoilt by the stopping rule, so the verdict stands alone.
    fn of_comparison(&mut self, experiment: &Experiment, tally: &Comparison) {
        let Method::Compare { alpha, margin } = experiment.method else { return };
        let ((a, b, field), (difference, verdict)) =
            (experiment.contenders(), tally.look(experiment));
        let against = match field.as_slice() {
            [] => String::new(),
            field => format!(" against {}", field.join(", ")),
        };
        let detail = format!(
            "After {} each{against}, the win rate of {a} less that of {b} is {}. The chance \
             of a wrong verdict is at most {}%.",
            count(tally.games(experiment), "game"),
            points(difference),
            per_cent(alpha)
        );
        let (kind, start) = match verdict {
            Verdict::Undecided => (Kind::Open, "Undecided: "),
            _ => (Kind::Clear, ""),
        };
        self.say(kind, format!("{start}{}.", meaning(verdict, [a, b], margin)), detail);
    }
}

/// Such as `+1.5 points (+0.5 to +2.5)`.
fn amount(estimate: Estimate, unit: Unit, noun: &str) -> String {
    let [value, interval] = unit.figure(Some(estimate));
    format!("{value} {noun} ({interval})")
}

fn points(estimate: Estimate) -> String {
    amount(estimate, Unit::Points, "points")
}

fn is_clear(difference: Estimate) -> bool {
    !difference.contains(0.0)
}

fn reversed(Estimate { value, low, high }: Estimate) -> Estimate {
    Estimate { value: -value, low: -high, high: -low }
}

/// The lowest and the highest of `all`.
fn extremes<T: Copy>(all: &[(T, Estimate)]) -> Option<[(T, Estimate); 2]> {
    let order =
        |one: &&(T, Estimate), other: &&(T, Estimate)| one.1.value.total_cmp(&other.1.value);
    Some([*all.iter().min_by(order)?, *all.iter().rev().max_by(order)?])
}

/// How large a difference the intervals still allow, rounded up.
fn bound<T>(all: &[(T, Estimate)], unit: Unit) -> String {
    let reach = all.iter().fold(0.0_f64, |reach, (_, at)| reach.max(at.high).max(-at.low));
    let decimals = unit.decimals(Estimate { value: 0.0, low: 0.0, high: reach });
    let steps = 10_u64.pow(decimals as u32) as f64;
    format!("{:.decimals$}", (reach * unit.factor() * steps).ceil() / steps)
}

/// Such as `a, b and c`. A long list ends in a count.
fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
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
