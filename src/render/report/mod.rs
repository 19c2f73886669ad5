//! `report.html`: the findings in sentences, then charts. docs/report.md describes the page.
//!
//! It follows from the manifest and the tallies alone, and holds no timing and no path.

mod chart;
mod comparison;
mod findings;
mod matchup;
mod notices;
mod page;
mod panel;
mod survey;
mod sweep;
mod tournament;

pub(crate) use page::report;
