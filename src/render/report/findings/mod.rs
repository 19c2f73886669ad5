//! The findings in plain sentences, corrected for multiple comparisons by Bonferroni's rule.
//!
//! The whole page is one family. Every interval that a finding could rest on is widened, so that
//! all of them hold together with the usual confidence, whichever ones are then picked out.

mod family;
mod gather;
mod matchup;
mod sweep;
mod tournament;

pub(super) use family::Findings;
pub(super) use gather::findings;
