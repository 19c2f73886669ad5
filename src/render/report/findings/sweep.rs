//! The findings of a sweep.

use super::family::{Findings, Kind, amount, bound, extremes, is_clear, points};
use crate::analysis::Figures;
use crate::render::report::matchup::TURNS;
use crate::render::report::sweep::{bots_of_interest, wins_of};
use crate::spec::Experiment;
use crate::tally::Quantity;
use crate::text::{Unit, count};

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
        // More players leave each a smaller share, which is no finding.
        let is_alike = |at: Figures<'_>| at.matchup.players() == all[0].matchup.players();
        let (scope, caveat) = match all.iter().filter(|&&at| !is_alike(at)).count() as u64 {
            0 => ("The".to_owned(), String::new()),
            others => (
                format!("With {} players, the", all[0].matchup.players()),
                format!(
                    " This says nothing of the {} with other numbers of players.",
                    count(others, "cell")
                ),
            ),
        };
        for label in bots_of_interest(keys, all) {
            let subject = format!("{scope} win rate of {label}");
            let wins = |at: Figures<'_>| wins_of(at, label).filter(|_| is_alike(at));
            self.of_change(experiment, all, [&subject, &caveat], wins);
        }
        self.of_seats_in_cells(experiment, all);
        (0..all[0].matchup.breakdowns.len()).for_each(|at| self.of_mix(experiment, all, at));
        let is_cut_short = all.iter().any(|at| at.is_cut_short(TURNS));
        let mark =
            if is_cut_short { " Unfinished or forfeited games cut these means short." } else { "" };
        self.of_change(experiment, all, ["The length of a game", mark], |_| Some(TURNS));
        if all.iter().any(|at| at.total(Quantity::Unfinished) > 0) {
            let subject = "The share of unfinished games";
            self.of_change(experiment, all, [subject, ""], |_| Some(Quantity::Unfinished));
        }
    }

    /// The cell in which the commonest part of a breakdown has the smallest share.
    fn of_mix(&mut self, experiment: &Experiment, all: &[Figures<'_>], breakdown: usize) {
        let (mut parts, mut commonest) = (0, Vec::new());
        for &at in all.iter().filter(|at| breakdown < at.matchup.breakdowns.len()) {
            let metrics = at.matchup.breakdowns[breakdown].parts.iter().map(|part| part.1);
            let totals: Vec<_> = metrics.map(|metric| at.total(Quantity::Metric(metric))).collect();
            let top = (0..totals.len()).max_by_key(|&part| totals[part]);
            let share = |part: usize| totals[part] as f64 / totals.iter().sum::<i128>() as f64;
            commonest.extend(top.filter(|&top| totals[top] > 0).map(|top| (at, top, share(top))));
            parts += totals.len();
        }
        let most_even = commonest.into_iter().min_by(|one, other| one.2.total_cmp(&other.2));
        let Some((at, part, _)) = most_even else { return };
        let ratio = &at.tally.shares[breakdown][part];
        let share = self.test_one_of(parts, |level| Some(ratio.share_at(level)));
        let (shares, cell) = (&at.matchup.breakdowns[breakdown], experiment.cell_name(at.matchup));
        let (name, share) = (&shares.parts[part].0, Unit::Percent.with_interval(share));
        self.say(
            Kind::Size,
            format!("The mix of {} came out most even at {cell}.", shares.table),
            format!("There the commonest, {name}, makes up {share}."),
        );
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
            let quantity = quantity(at)?;
            Some((at, self.test(|level| at.difference_at(quantity, level))?))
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
            let detail = format!(
                "Every cell compared is within {limit} {noun} of the first, {base}.{caveat}"
            );
            return self.say(Kind::Open, format!("{subject} does not clearly change."), detail);
        };
        let largest = [("rise", highest, 1.0), ("fall", lowest, -1.0)].into_iter();
        let largest = largest.filter(|(_, (_, change), sign)| change.value * sign > 0.0);
        let mut detail = String::new();
        for (way, (at, change), _) in largest {
            let (change, cell) = (amount(change, unit, noun), experiment.cell_name(at.matchup));
            detail += &format!("The largest {way} is {change}, at {cell}. ");
        }
        let others = count(changes.len() as u64, "other cell");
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
                format!("Furthest from an even share is seat {seat} at {cell}, by {edge}."),
            );
        } else if !edges.is_empty() {
            let limit = bound(&edges, Unit::Points);
            let detail = format!("Every seat is within {limit} points of an even share.");
            self.say(Kind::Open, "No seat has a clear edge in any cell.", detail);
        }
    }
}
