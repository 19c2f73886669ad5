//! The panel of a comparison.

use super::panel::Panel;
use crate::analysis::Ruling;
use crate::text::{Unit, per_cent};

pub(super) fn panels(&Ruling { a, b, alpha, difference, .. }: &Ruling<'_>) -> Vec<Panel> {
    let rows = [(format!("{a} − {b}"), Some(difference))];
    let (id, title) = ("comparison".to_owned(), "The difference in win rate");
    let mut panel = Panel::new(id, title, "comparison", &["bots"], "points");
    panel.header[2] = format!("{}% interval", per_cent(1.0 - alpha));
    let note = format!(
        "In percentage points. The {} holds however often it is looked at.",
        panel.header[2]
    );
    vec![panel.with_intervals(&rows, Unit::Points, Some(0.0)).with_note(note)]
}
