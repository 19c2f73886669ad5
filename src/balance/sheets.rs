//! The tables of the balance statistics. Their columns are a contract.

use super::Balance;
use crate::output::{Cell, Sheet, cells};
use crate::stats::CONFIDENCE;

/// The tables that are written only for a game that notes something for them.
pub(crate) const SURVEY_TABLES: [&str; 4] = ["effects", "openings", "places", "uncertainty"];

pub(crate) fn sheets(all: &[Balance<'_>]) -> Vec<Sheet> {
    let surveys = [effects(all), openings(all), places(all), uncertainty(all)];
    let surveys = surveys.into_iter().filter(|sheet| !sheet.rows.is_empty());
    [statistics(all), edges(all), variance(all)].into_iter().chain(surveys).collect()
}

fn statistics(all: &[Balance<'_>]) -> Sheet {
    let mut sheet = Sheet::new("balance", "matchup,statistic,games,value,ci_low,ci_high,cut_short");
    for balance in all {
        for statistic in balance.statistics() {
            sheet.push(&[
                &cells![balance.figures.number, statistic.name, statistic.games],
                &Cell::estimate(statistic.estimate),
                &cells![statistic.cut_short],
            ]);
        }
    }
    sheet
}

fn edges(all: &[Balance<'_>]) -> Sheet {
    let mut sheet = Sheet::new("edges", "matchup,seat,finished,edge,ci_low,ci_high");
    for balance in all {
        for seat in 0..balance.figures.matchup.players() {
            sheet.push(&[
                &cells![balance.figures.number, seat + 1, balance.finished()],
                &Cell::estimate(balance.edge(seat, CONFIDENCE)),
            ]);
        }
    }
    sheet
}

fn variance(all: &[Balance<'_>]) -> Sheet {
    let mut sheet = Sheet::new("variance", "matchup,source,share,ci_low,ci_high");
    for balance in all {
        for (source, share) in balance.variance(CONFIDENCE) {
            sheet.push(&[&cells![balance.figures.number, source], &Cell::estimate(share)]);
        }
    }
    sheet
}

fn features<'a>(all: &[Balance<'a>]) -> impl Iterator<Item = (Balance<'a>, usize, &'a String)> {
    all.iter().flat_map(|&balance| {
        let names = balance.survey.into_iter().flat_map(|survey| survey.features());
        names.enumerate().map(move |(feature, name)| (balance, feature, name))
    })
}

fn effects(all: &[Balance<'_>]) -> Sheet {
    let mut sheet = Sheet::new(SURVEY_TABLES[0], "matchup,feature,effect,ci_low,ci_high");
    for (balance, feature, name) in features(all) {
        let effect = Cell::estimate(balance.effect(feature, CONFIDENCE));
        sheet.push(&[&cells![balance.figures.number, name], &effect]);
    }
    sheet
}

fn openings(all: &[Balance<'_>]) -> Sheet {
    let header = "matchup,feature,value,hands,wins,win_rate,ci_low,ci_high";
    let mut sheet = Sheet::new(SURVEY_TABLES[1], header);
    for (balance, feature, name) in features(all) {
        for (value, wins) in balance.openings(feature) {
            sheet.push(&[
                &cells![balance.figures.number, name, u32::from(value), wins.of, wins.count],
                &Cell::estimate(wins.estimate(CONFIDENCE)),
            ]);
        }
    }
    sheet
}

fn places(all: &[Balance<'_>]) -> Sheet {
    let mut sheet = Sheet::new(SURVEY_TABLES[2], "matchup,event,space,count,share,ci_low,ci_high");
    for (balance, survey) in all.iter().filter_map(|balance| Some((balance, balance.survey?))) {
        for (layer, topic) in survey.layers.iter().enumerate() {
            for (tile, events) in survey.tiles.iter().zip(balance.spaces(layer)) {
                sheet.push(&[
                    &cells![balance.figures.number, &topic.name, &tile.name, events.count],
                    &Cell::estimate(events.estimate(CONFIDENCE)),
                ]);
            }
        }
    }
    sheet
}

fn uncertainty(all: &[Balance<'_>]) -> Sheet {
    let mut sheet =
        Sheet::new(SURVEY_TABLES[3], "matchup,measure,clue,beliefs,mean,ci_low,ci_high");
    for (balance, survey) in all.iter().filter_map(|balance| Some((balance, balance.survey?))) {
        for (curve, topic) in survey.curves.iter().enumerate() {
            for (clue, beliefs, mean) in balance.curve(curve) {
                sheet.push(&[
                    &cells![balance.figures.number, &topic.name, clue, beliefs],
                    &Cell::estimate(Some(mean)),
                ]);
            }
        }
    }
    sheet
}
