//! The tables of an output directory, apart from `games.csv`. Their columns are a contract.

use super::figures::Figures;
use super::sheet::{Cell, Sheet, cells};
use crate::balance;
use crate::experiment::{Experiment, Method};
use crate::stats::RoundRobin;
use crate::tally::{Comparison, Quantity, Tally};

/// Every table of these results.
pub(crate) fn sheets(experiment: &Experiment, tally: &Tally) -> Vec<Sheet> {
    let all = Figures::all(experiment, tally);
    let mut sheets = vec![
        matchups(experiment, &all),
        settings(experiment, &all),
        bots(&all),
        seats(&all),
        metrics(&all),
        lengths(&all),
    ];
    all.iter().for_each(|&figures| add_breakdowns(figures, &mut sheets));
    match (&experiment.method, &tally.comparison, &tally.round_robin) {
        (Method::Sweep { .. }, ..) => sheets.push(differences(&all)),
        (_, Some(tally), _) => sheets.push(comparison(experiment, tally, &all)),
        (Method::Tournament { bots }, _, Some(round_robin)) => {
            sheets.extend([pairs(bots, &all), ratings(bots, round_robin, all[0].games())]);
        }
        _ => {}
    }
    sheets
        .extend(balance::sheets(&all.iter().map(|figures| figures.balance()).collect::<Vec<_>>()));
    sheets
}

fn matchups(experiment: &Experiment, all: &[Figures<'_>]) -> Sheet {
    let mut sheet =
        Sheet::new("matchups", "matchup,game,players,line_up,deals,games,unfinished,forfeits");
    let keys = if let Method::Sweep { keys } = &experiment.method { keys.as_slice() } else { &[] };
    // A varied `players` has its column already.
    let added: Vec<usize> = (0..keys.len()).filter(|&key| keys[key] != "players").collect();
    sheet.columns.extend(added.iter().map(|&key| keys[key].clone()));
    for figures @ &Figures { number, matchup, tally, .. } in all {
        let varied: Vec<_> = added.iter().map(|&key| Cell::from(&matchup.cell[key])).collect();
        sheet.push(&[
            &cells![
                number,
                &experiment.game,
                matchup.players(),
                matchup.labels(),
                tally.deals(),
                figures.games()
            ],
            &cells![figures.total(Quantity::Unfinished), tally.forfeited_games],
            &varied,
        ]);
    }
    sheet
}

fn settings(experiment: &Experiment, all: &[Figures<'_>]) -> Sheet {
    let mut sheet = Sheet::new("settings", "matchup,key,value");
    for figures in all {
        let rules = &experiment.rule_sets[figures.matchup.rule_set];
        rules.values().for_each(|(key, value)| sheet.push(&[&cells![figures.number, key, &value]]));
        for &table in &rules.tables {
            let name = &experiment.tables[table].name;
            sheet.push(&[&cells![
                figures.number,
                name,
                format!("table {} of manifest.json", table + 1)
            ]]);
        }
    }
    sheet
}

fn bots(all: &[Figures<'_>]) -> Sheet {
    let mut sheet =
        Sheet::new("bots", "matchup,bot,spec,copies,games,wins,win_rate,ci_low,ci_high,fair_rate");
    for &figures in all {
        for (position, bot) in figures.matchup.bots.iter().enumerate() {
            let who =
                cells![figures.number, &bot.label, &bot.spec, figures.matchup.copies(position)];
            sheet.push(&[&who, &wins(figures, Quantity::Bot(position))]);
        }
    }
    sheet
}

fn seats(all: &[Figures<'_>]) -> Sheet {
    let mut sheet =
        Sheet::new("seats", "matchup,players,seat,games,wins,win_rate,ci_low,ci_high,fair_rate");
    for &figures in all {
        let players = figures.matchup.players();
        for seat in 0..players {
            sheet.push(&[
                &cells![figures.number, players, seat + 1],
                &wins(figures, Quantity::Seat(seat)),
            ]);
        }
    }
    sheet
}

/// The cells of `games,wins,win_rate,ci_low,ci_high,fair_rate`.
fn wins(figures: Figures<'_>, quantity: Quantity) -> Vec<Cell> {
    let counts = cells![figures.games(), figures.total(quantity)];
    [&counts[..], &Cell::estimate(figures.estimate(quantity)), &cells![figures.fair_rate()]]
        .concat()
}

fn metrics(all: &[Figures<'_>]) -> Sheet {
    let mut sheet = Sheet::new("metrics", "matchup,metric,mean,ci_low,ci_high,cut_short");
    for figures in all {
        for (metric, name) in figures.matchup.metrics.iter().enumerate() {
            sheet.push(&[
                &cells![figures.number, name],
                &Cell::estimate(figures.estimate(Quantity::Metric(metric))),
                &cells![figures.is_cut_short(Quantity::Metric(metric))],
            ]);
        }
    }
    sheet
}

fn lengths(all: &[Figures<'_>]) -> Sheet {
    let mut sheet = Sheet::new("lengths", "matchup,turns,games");
    for figures in all {
        for (&turns, &games) in &figures.tally.lengths {
            sheet.push(&[&cells![figures.number, turns, games]]);
        }
    }
    sheet
}

fn add_breakdowns(figures: Figures<'_>, sheets: &mut Vec<Sheet>) {
    for (breakdown, shares) in figures.matchup.breakdowns.iter().enumerate() {
        let position =
            sheets.iter().position(|sheet| sheet.name == shares.table).unwrap_or_else(|| {
                let mut sheet = Sheet::new(&shares.table, "matchup,part,share,ci_low,ci_high");
                sheet.columns[1].clone_from(&shares.column);
                sheets.push(sheet);
                sheets.len() - 1
            });
        for (part, share) in figures.shares(breakdown) {
            sheets[position].push(&[&cells![figures.number, part], &Cell::estimate(share)]);
        }
    }
}

fn differences(all: &[Figures<'_>]) -> Sheet {
    let mut sheet =
        Sheet::new("differences", "matchup,baseline,quantity,difference,ci_low,ci_high,cut_short");
    for figures in all {
        for (quantity, difference) in figures.differences() {
            let what = cells![figures.number, all[0].number, quantity.name(figures.matchup)];
            let cut_short = figures.is_cut_short(quantity) || all[0].is_cut_short(quantity);
            sheet.push(&[&what, &Cell::estimate(difference), &cells![cut_short]]);
        }
    }
    sheet
}

fn pairs(bots: &[String], all: &[Figures<'_>]) -> Sheet {
    let mut sheet = Sheet::new("pairs", "bot,opponent,games,win_rate,ci_low,ci_high");
    for bot in bots {
        for opponent in bots {
            if let Some((figures, side)) = Figures::duel(all, bot, opponent) {
                sheet.push(&[
                    &cells![bot, opponent, figures.games()],
                    &Cell::estimate(figures.estimate(side)),
                ]);
            }
        }
    }
    sheet
}

fn ratings(bots: &[String], round_robin: &RoundRobin, games: u64) -> Sheet {
    let mut sheet = Sheet::new("ratings", "bot,rating,ci_low,ci_high,note");
    for (bot, rating) in bots.iter().zip(round_robin.ratings()) {
        let estimate = Cell::estimate((games > 0).then_some(rating.estimate));
        sheet.push(&[&cells![bot], &estimate, &cells![rating.note]]);
    }
    sheet
}

fn comparison(experiment: &Experiment, tally: &Comparison, all: &[Figures<'_>]) -> Sheet {
    let header = "bot_a,bot_b,field,alpha,margin,verdict,games,difference,ci_low,ci_high,games_saved,unfinished";
    let mut sheet = Sheet::new("comparison", header);
    let Method::Compare { alpha, margin } = experiment.method else { return sheet };
    let ((a, b, field), (difference, verdict)) = (experiment.contenders(), tally.look(experiment));
    let games = tally.games(experiment);
    sheet.push(&[
        &cells![a, b, field.join(" "), alpha, margin, verdict.as_str(), games],
        &Cell::estimate((games > 0).then_some(difference)),
        &cells![tally.games_saved(experiment), Figures::unfinished(all)],
    ]);
    sheet
}
