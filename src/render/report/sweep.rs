//! The figures of a sweep: each measure over the cells, as error bars, curves or a grid.

use sleuthsim_games::Value;

use super::chart::{Curves, Grid, MOST_SERIES, Series, intervals};
use super::matchup::{TURNS, marked};
use super::panel::Panel;
use crate::analysis::Figures;
use crate::stats::{CONFIDENCE, Estimate};
use crate::tally::Quantity;
use crate::text::Unit;

/// The most cells that are listed one above the other.
const MOST_LISTED: usize = 24;

/// The labels of the bots whose parameters vary, or else of the first. None if it plays alone.
pub(super) fn bots_of_interest<'a>(keys: &[String], all: &[Figures<'a>]) -> Vec<&'a str> {
    let labels: Vec<_> = all[0].matchup.bots.iter().map(|bot| bot.label.as_str()).collect();
    let is_varied = |label: &&str| {
        keys.iter().any(|key| key.strip_prefix(label).is_some_and(|rest| rest.starts_with('.')))
    };
    let varied: Vec<_> = labels.iter().copied().filter(is_varied).collect();
    match (labels.as_slice(), varied.is_empty()) {
        ([_], _) => Vec::new(),
        (_, true) => vec![labels[0]],
        _ => varied,
    }
}

pub(super) fn wins_of(figures: Figures<'_>, label: &str) -> Option<Quantity> {
    figures.matchup.bots.iter().position(|bot| bot.label == label).map(Quantity::Bot)
}

pub(super) fn panels(keys: &[String], all: &[Figures<'_>]) -> Vec<Panel> {
    let sweep = Sweep { keys, all };
    let mut figures = Vec::new();
    for (label, number) in bots_of_interest(keys, all).into_iter().zip(1..) {
        let panel = sweep.table(&format!("bot{number}"), &format!("Win rate of {label}"), "bots");
        let fair = all[0]
            .fair_rate()
            .filter(|_| all.iter().all(|at| at.fair_rate() == all[0].fair_rate()));
        figures.push(sweep.draw(panel, Unit::Percent, fair, |at| at.estimate(wins_of(at, label)?)));
    }
    let panel = sweep.table("edges", "The first seat's edge", "edges");
    let panel = panel.with_note("Its share of the finished games less an even share, in points.");
    figures.push(sweep.draw(panel, Unit::Points, Some(0.0), |at| at.balance().edge(0, CONFIDENCE)));

    let is_cut_short = all.iter().any(|at| at.is_cut_short(TURNS));
    let mut panel = sweep.table("turns", "Mean game length, in turns", "metrics");
    if is_cut_short {
        panel.note =
            "It is cut short, and so too low, in cells with unfinished or forfeited games."
                .to_owned();
    }
    let mut panel = sweep.draw(panel, Unit::Plain, None, |at| at.estimate(TURNS));
    for (row, at) in panel.rows.iter_mut().zip(all) {
        row[1] = marked(&row[1], at.is_cut_short(TURNS));
    }
    figures.push(panel);
    if all.iter().any(|at| at.total(Quantity::Unfinished) > 0) {
        let panel = sweep.table("unfinished", "Unfinished games", "balance");
        figures
            .push(sweep.draw(panel, Unit::Percent, None, |at| at.estimate(Quantity::Unfinished)));
    }
    for (position, shares) in all[0].matchup.breakdowns.iter().enumerate() {
        let title = format!("Share of the commonest {}", shares.column);
        let panel = sweep.table(&shares.table, &title, &shares.table);
        figures.push(sweep.draw(panel, Unit::Percent, None, |at| {
            at.matchup.breakdowns.get(position)?;
            let shares = at.shares(position).filter_map(|(_, share)| share);
            shares.max_by(|one, other| one.value.total_cmp(&other.value))
        }));
    }
    figures
}

struct Sweep<'a> {
    keys: &'a [String],
    all: &'a [Figures<'a>],
}

fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(int) => Some(int as f64),
        Value::Real(real) => Some(real),
        _ => None,
    }
}

fn joined<'a>(values: impl IntoIterator<Item = &'a Value>) -> String {
    values.into_iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

impl<'a> Sweep<'a> {
    fn table(&self, id: &str, title: &str, file: &str) -> Panel {
        let id = format!("sweep-{}", id.replace(char::is_whitespace, "_"));
        Panel::new(id, title, file, &["matchup", &self.keys.join(", ")], "value")
    }

    fn draw(
        &self,
        mut panel: Panel,
        unit: Unit,
        reference: Option<f64>,
        measure: impl Fn(Figures<'a>) -> Option<Estimate>,
    ) -> Panel {
        let cells: Vec<_> = self.all.iter().map(|&at| measure(at)).collect();
        let names = || self.all.iter().map(|at| joined(&at.matchup.cell));
        for ((name, at), &cell) in names().zip(self.all).zip(&cells) {
            panel.push(&[&at.number.to_string(), &name], unit, cell);
        }
        if cells.iter().all(Option::is_none) {
            return panel;
        }
        panel.chart = Some(if let Some((key, series)) = self.curves(&cells) {
            Curves { x_name: &self.keys[key], unit, reference, series }.svg()
        } else if cells.len() <= MOST_LISTED && self.keys.len() == 1 {
            intervals(&names().zip(cells).collect::<Vec<_>>(), unit, reference)
        } else {
            let (chart, precision) = self.grid(cells, unit);
            panel.note = format!("{} {precision}", panel.note);
            chart
        });
        panel
    }

    /// The numeric key that leaves the fewest series, if those are few enough to tell apart.
    fn curves(&self, cells: &[Option<Estimate>]) -> Option<(usize, Vec<Series>)> {
        let along = |key: usize| {
            let mut all: Vec<Series> = Vec::new();
            for (at, cell) in self.all.iter().zip(cells) {
                let pairs = self.keys.iter().zip(&at.matchup.cell).enumerate();
                let others = pairs.filter(|&(other, _)| other != key);
                let name: Vec<_> =
                    others.map(|(_, (key, value))| format!("{key}={value}")).collect();
                let name = name.join(" ");
                let position = all.iter().position(|series| series.name == name).or_else(|| {
                    all.push(Series { name, points: Vec::new() });
                    (all.len() <= MOST_SERIES).then(|| all.len() - 1)
                })?;
                let x = number(&at.matchup.cell[key])?;
                all[position].points.extend(cell.map(|estimate| (x, estimate)));
            }
            all.iter_mut().for_each(|at| at.points.sort_by(|one, next| one.0.total_cmp(&next.0)));
            Some((key, all))
        };
        (0..self.keys.len()).filter_map(along).min_by_key(|(_, series)| series.len())
    }

    /// The first keys make the rows and the others the columns, split where that is most square.
    fn grid(&self, cells: Vec<Option<Estimate>>, unit: Unit) -> (String, String) {
        let first = &self.all[0].matchup.cell;
        let columns = |split: usize| {
            self.all.iter().take_while(|at| at.matchup.cell[..split] == first[..split]).count()
        };
        let splits =
            (1..=self.keys.len()).filter(|&split| cells.len().is_multiple_of(columns(split)));
        let split = splits.min_by_key(|&split| columns(split) + cells.len() / columns(split));
        let (split, width) = split.map_or((self.keys.len(), 1), |split| (split, columns(split)));
        let rows = self.all.iter().step_by(width).map(|at| joined(&at.matchup.cell[..split]));
        let columns = self.all[..width].iter().map(|at| joined(&at.matchup.cell[split..]));
        let grid = Grid {
            row_name: &self.keys[..split].join(", "),
            rows: &rows.collect::<Vec<_>>(),
            column_name: &self.keys[split..].join(", "),
            columns: &columns.collect::<Vec<_>>(),
            cells,
            unit,
        };
        (grid.svg(), grid.precision())
    }
}
