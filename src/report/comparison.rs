//! The figure of a comparison.

use super::figure::Figure;
use crate::experiment::{Experiment, Method};
use crate::output::text::{Unit, per_cent};
use crate::tally::Comparison;

pub(super) fn figures(experiment: &Experiment, tally: &Comparison) -> Vec<Figure> {
    let Method::Compare { alpha, .. } = experiment.method else { return Vec::new() };
    let (a, b, _) = experiment.contenders();
    let rows = [(format!("{a} − {b}"), Some(tally.look(experiment).0))];
    let (id, title) = ("comparison".to_owned(), "The difference in win rate");
    let mut figure = Figure::new(id, title, "comparison", &["bots"], "points");
    figure.header[2] = format!("{}% interval", per_cent(1.0 - alpha));
    let note = format!(
        "In percentage points. The {} holds however often it is looked at.",
        figure.header[2]
    );
    vec![figure.with_intervals(&rows, Unit::Points, Some(0.0)).with_note(note)]
}
