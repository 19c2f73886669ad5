//! The findings of a sweep.

use super::{Findings, Kind, bound, extremes, is_clear, points};
use crate::experiment::Experiment;
use crate::output::Figures;
use crate::output::text::{Unit, count};
use crate::report::matchup::TURNS;
use crate::report::sweep::{bots_of_interest, wins_of};
use crate::tally::Quantity;

impl Findings {
    pub(super) fn of_sweep(
        &mut self,
        experiment: &Experiment,
        keys: &[String],
        all: &[Figures<'_>],
    ) {
        if let [only] = all {
            return self.of_matchup(*only);
        }
        let is_crowding = all.iter().any(|at| at.matchup.players() != all[0].matchup.players());
        let crowding = if is_crowding { " More players leave each a smaller share." } else { "" };
        for label in bots_of_interest(keys, all) {
            let subject = format!("The win rate of {label}");
            self.of_change(experiment, all, [&subject, crowding], |at| wins_of(at, label));
        }
        self.of_seats_in_cells(experiment, all);
        let is_cut_short = all.iter().any(|at| at.is_cut_short(TURNS));
        let mark = if is_cut_short { " Unfinished games cut these means short." } else { "" };
        self.of_change(experiment, all, ["The length of a game", mark], |_| Some(TURNS));
        if is_cut_short {
            let subject = "The share of unfinished games";
            self.of_change(experiment, all, [subject, ""], |_| Some(Quantity::Unfinished));
        }
    }

    /// How one quantity differs from the first cell's, on the same deals.
    fn of_change(
        &mut self,
        experiment: &Experiment,
        all: &[Figures<'_>],
        [subject, caveat]: [&str; 2],
        quantity: impl Fn(Figures<'_>) -> Option<Quantity>,
    ) {
        let changes = all[1..].iter().filter_map(|&at| {
            Some((at, self.test(|level| at.difference_at(quantity(at)?, level))?))
        });
        let changes: Vec<_> = changes.collect();
        if changes.is_empty() {
            return;
        }
        let is_rate = quantity(all[0]).is_none_or(Quantity::is_rate);
        let (unit, noun) = if is_rate { (Unit::Points, "points") } else { (Unit::Signed, "turns") };
        let base = experiment.cell_name(all[0].matchup);
        let clear: Vec<_> = changes.iter().copied().filter(|at| is_clear(at.1)).collect();
        let Some([lowest, highest]) = extremes(&clear) else {
            let limit = bound(&changes, unit);
            let detail = format!("Every cell is within {limit} {noun} of {base}.{caveat}");
            return self.say(Kind::Open, format!("{subject} does not clearly change."), detail);
        };
        let largest = [("rise", highest, 1.0), ("fall", lowest, -1.0)].into_iter();
        let largest = largest.filter(|(_, (_, change), sign)| change.value * sign > 0.0);
        let mut detail = String::new();
        for (way, (at, change), _) in largest {
            let (change, cell) =
                (unit.with_interval(Some(change)), experiment.cell_name(at.matchup));
            detail += &format!("The largest {way} is {change} {noun}, at {cell}. ");
        }
        let others = count(all.len() as u64 - 1, "other cell");
        let headline =
            format!("{subject} differs from that at {base} in {} of {others}.", clear.len());
        self.say(Kind::Clear, headline, detail.trim_end().to_owned() + caveat);
    }

    fn of_seats_in_cells(&mut self, experiment: &Experiment, all: &[Figures<'_>]) {
        let (mut edges, mut unfair) = (Vec::new(), 0);
        for &at in all {
            let own = self.edges(at);
            unfair += usize::from(own.iter().any(|edge| is_clear(edge.1)));
            edges.extend(own.into_iter().map(|(seat, edge)| ((at, seat), edge)));
        }
        let clear = edges.iter().filter(|edge| is_clear(edge.1));
        // Of two equal and opposite edges, the gain is named.
        let size = |edge: f64| (edge.abs(), edge);
        let largest = clear.reduce(
            |one, next| {
                if size(next.1.value) > size(one.1.value) { next } else { one }
            },
        );
        if let Some(&((at, seat), edge)) = largest {
            let (edge, cell) = (points(edge), experiment.cell_name(at.matchup));
            self.say(
                Kind::Clear,
                format!("The seat matters in {unfair} of {}.", count(all.len() as u64, "cell")),
                format!("Furthest from an even share is seat {seat} at {cell}, by {edge} points."),
            );
        } else if !edges.is_empty() {
            let limit = bound(&edges, Unit::Points);
            let detail = format!("Every seat is within {limit} points of an even share.");
            self.say(Kind::Open, "No seat has a clear edge in any cell.", detail);
        }
    }
}
