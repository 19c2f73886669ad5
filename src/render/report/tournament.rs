//! The figures of a tournament: ratings and the cross table.

use super::chart::Grid;
use super::panel::Panel;
use crate::analysis::Figures;
use crate::stats::{Rating, RoundRobin};
use crate::text::Unit;

/// The bots by falling rating.
pub(super) fn ranked<'a>(bots: &'a [String], round_robin: &RoundRobin) -> Vec<(&'a str, Rating)> {
    let mut ranked: Vec<_> = bots.iter().map(String::as_str).zip(round_robin.ratings()).collect();
    ranked.sort_by(|(_, one), (_, other)| other.estimate.value.total_cmp(&one.estimate.value));
    ranked
}

pub(super) fn panels(bots: &[String], round_robin: &RoundRobin, all: &[Figures<'_>]) -> Vec<Panel> {
    let ranked = ranked(bots, round_robin);
    let labels: Vec<_> = ranked.iter().map(|&(bot, _)| bot).collect();
    vec![ratings(&ranked), cross_table(&labels, all)]
}

fn ratings(ranked: &[(&str, Rating)]) -> Panel {
    let rows: Vec<_> =
        ranked.iter().map(|(bot, at)| (bot.to_string(), Some(at.estimate))).collect();
    let mut note = "On the Elo scale: 400 points more are odds of ten to one.".to_owned();
    let noted: Vec<_> =
        ranked.iter().filter_map(|(bot, at)| Some((bot, at.note.as_ref()?))).collect();
    match noted.as_slice() {
        few @ ([] | [_] | [_, _] | [_, _, _]) => {
            note.extend(few.iter().map(|(bot, why)| format!(" {bot} {why}.")));
        }
        many => note += &format!(" {} ratings are only bounds; the file says why.", many.len()),
    }
    Panel::new("ratings".to_owned(), "Ratings", "ratings", &["bot"], "rating")
        .with_intervals(&rows, Unit::Signed, None)
        .with_note(note)
}

fn cross_table(bots: &[&str], all: &[Figures<'_>]) -> Panel {
    let names = ["bot", "opponent"];
    let mut panel = Panel::new("pairs".to_owned(), "Cross table", "pairs", &names, "win rate");
    let mut cells = Vec::new();
    for &bot in bots {
        for &opponent in bots {
            let duel = Figures::duel(all, bot, opponent);
            let rate = duel.and_then(|(figures, side)| figures.estimate(side));
            if duel.is_some() {
                panel.push(&[bot, opponent], Unit::Percent, rate);
            }
            cells.push(rate);
        }
    }
    let rows: Vec<_> = bots.iter().zip(1..).map(|(bot, rank)| format!("{rank}  {bot}")).collect();
    let columns: Vec<_> = (1..=bots.len()).map(|rank| rank.to_string()).collect();
    let grid = Grid {
        row_name: "bot",
        rows: &rows,
        column_name: "opponent",
        columns: &columns,
        cells,
        unit: Unit::Percent,
    };
    panel.chart = Some(grid.svg());
    panel.with_note(format!("Each row's win rate against each column. {}", grid.precision()))
}
