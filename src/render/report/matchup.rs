//! The figures that any game gives for one matchup.

use super::chart::histogram;
use super::panel::Panel;
use crate::analysis::Figures;
use crate::stats::CONFIDENCE;
use crate::tally::Quantity;
use crate::text::{Unit, count};

pub(super) const TURNS: Quantity = Quantity::Metric(0);
pub(super) const CUT_SHORT: &str = "Unfinished or forfeited games cut it short, so it is too low.";

/// The matchup has played at least one game.
pub(super) fn panels(figures: Figures<'_>) -> Vec<Panel> {
    let mut all = Vec::from_iter((figures.matchup.bots.len() > 1).then(|| bots(figures)));
    all.extend([seats(figures), lengths(figures)]);
    all.extend((0..figures.matchup.breakdowns.len()).map(|at| breakdown(figures, at)));
    all.extend([variance(figures), course(figures), metrics(figures)]);
    all
}

pub(super) fn id(figures: Figures<'_>, name: &str) -> String {
    format!("{}-{}", name.replace(char::is_whitespace, "_"), figures.number)
}

fn even_player(figures: Figures<'_>) -> String {
    let fair = Unit::Percent.show(figures.fair_rate().unwrap_or_default(), 1);
    format!("The dashed line is an even player's {fair}.")
}

fn bots(figures: Figures<'_>) -> Panel {
    let matchup = figures.matchup;
    let rate = |bot: usize| (matchup.bots[bot].label.clone(), figures.estimate(Quantity::Bot(bot)));
    let rows: Vec<_> = (0..matchup.bots.len()).map(rate).collect();
    let each = if rows.len() < matchup.players() { " A rate is that of one copy." } else { "" };
    Panel::new(id(figures, "bots"), "Win rate by bot", "bots", &["bot"], "win rate")
        .with_intervals(&rows, Unit::Percent, figures.fair_rate())
        .with_note(even_player(figures) + each)
}

fn seats(figures: Figures<'_>) -> Panel {
    let rate = |seat| (format!("seat {}", seat + 1), figures.estimate(Quantity::Seat(seat)));
    let rows: Vec<_> = (0..figures.matchup.players()).map(rate).collect();
    Panel::new(id(figures, "seats"), "Win rate by seat", "seats", &["seat"], "win rate")
        .with_intervals(&rows, Unit::Percent, figures.fair_rate())
        .with_note(even_player(figures))
}

fn lengths(figures: Figures<'_>) -> Panel {
    let mut panel = Panel {
        id: id(figures, "lengths"),
        title: "Game length".to_owned(),
        file: "lengths.csv".to_owned(),
        ..Panel::default()
    };
    let Some(mean) = figures.estimate(TURNS) else { return panel };
    let (chart, bin) = histogram(&figures.tally.lengths, figures.matchup.players() as u32, mean);
    panel.chart = Some(chart);
    panel.with_note(format!(
        "The share of the games, in bins of {}. The mean is {}. {}",
        count(bin.into(), "turn"),
        Unit::Plain.with_interval(Some(mean)),
        if figures.is_cut_short(TURNS) { CUT_SHORT } else { "" }
    ))
}

fn breakdown(figures: Figures<'_>, position: usize) -> Panel {
    let shares = &figures.matchup.breakdowns[position];
    let (table, column) = (&shares.table, &shares.column);
    let rows: Vec<_> = figures.shares(position).map(|(part, at)| (part.to_owned(), at)).collect();
    Panel::new(id(figures, table), &format!("The mix of {table}"), table, &[column], "share")
        .with_intervals(&rows, Unit::Percent, Some(0.0))
        .with_note(format!("Each {column}'s share of all {table}."))
}

fn variance(figures: Figures<'_>) -> Panel {
    let balance = figures.balance();
    let named = |(source, share): (&str, _)| (source.replace('_', " "), share);
    let rows: Vec<_> = balance.variance(CONFIDENCE).into_iter().map(named).collect();
    let luck = if balance.is_watched {
        "The rest is what changes when a game is played again with other seeds for the bots."
    } else {
        "Add --balance to tell the deal from the rest."
    };
    Panel::new(id(figures, "variance"), "Skill and luck", "variance", &["source"], "share")
        .with_intervals(&rows, Unit::Percent, Some(0.0))
        .with_note(format!("What decides a game, as shares of the variance of a result. {luck}"))
}

fn course(figures: Figures<'_>) -> Panel {
    let balance = figures.balance();
    let title = "The course of a game";
    let mut panel = Panel::new(id(figures, "balance"), title, "balance", &["statistic"], "value");
    let score = balance.survey.map_or("", |survey| &survey.score_unit);
    for statistic in balance.statistics() {
        let (name, unit) = match statistic.name {
            "winning_margin" if !score.is_empty() => {
                (format!("winning margin, in {score}"), Unit::Plain)
            }
            name @ ("turns" | "winning_margin" | "lead_changes") => {
                (name.replace('_', " "), Unit::Plain)
            }
            name => (name.replace('_', " "), Unit::Percent),
        };
        panel.push(&[&marked(&name, statistic.cut_short)], unit, statistic.estimate);
    }
    panel.with_note(if balance.is_watched {
        "In a comeback the winner was behind at some point; in a late one, in the second half."
    } else {
        "Add --balance for lead changes, comebacks and how often the first to score wins."
    })
}

fn metrics(figures: Figures<'_>) -> Panel {
    let title = "Counts per game";
    let mut panel = Panel::new(id(figures, "metrics"), title, "metrics", &["metric"], "mean");
    for (position, name) in figures.matchup.metrics.iter().enumerate() {
        let metric = Quantity::Metric(position);
        let name = marked(name, figures.is_cut_short(metric));
        panel.push(&[&name], Unit::Plain, figures.estimate(metric));
    }
    panel
}

pub(super) fn marked(name: &str, is_cut_short: bool) -> String {
    format!("{name}{}", if is_cut_short { " (cut short)" } else { "" })
}
