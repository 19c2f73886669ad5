//! Which findings a page has.

use super::family::{Findings, Kind, points};
use crate::analysis::{Answer, Figures, Results, Ruling};
use crate::render::sentences::meaning;
use crate::stats::Verdict;
use crate::text::{count, per_cent};

pub(crate) fn findings(results: Results<'_>, all: &[Figures<'_>]) -> Findings {
    Findings::of(|findings| match results.answer() {
        _ if results.tally.deals.is_empty() => {
            findings.say(Kind::Open, "No game has been played.", "")
        }
        Answer::Sweep { keys } => findings.of_sweep(results.experiment, keys, all),
        Answer::Tournament { bots, round_robin } => findings.of_tournament(bots, round_robin, all),
        Answer::Comparison(ruling) => of_comparison(findings, &ruling),
        Answer::Run => findings.of_matchup(all[0]),
    })
}

/// Any other claim would be spoilt by the stopping rule, so the verdict stands alone.
fn of_comparison(findings: &mut Findings, ruling: &Ruling<'_>) {
    let &Ruling { a, b, ref field, alpha, difference, verdict, games, .. } = ruling;
    let against = match field.as_slice() {
        [] => String::new(),
        field => format!(" against {}", field.join(", ")),
    };
    let detail = format!(
        "After {} each{against}, the win rate of {a} less that of {b} is {}. The chance \
             of a wrong verdict is at most {}%.",
        count(games, "game"),
        points(difference),
        per_cent(alpha)
    );
    let (kind, start) = match verdict {
        Verdict::Undecided => (Kind::Open, "Undecided: "),
        _ => (Kind::Clear, ""),
    };
    findings.say(kind, format!("{start}{}.", meaning(ruling)), detail);
}
