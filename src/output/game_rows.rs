//! The rows of `games.csv`: deal by deal, and within a deal matchup by matchup.
//!
//! They are spelt here rather than by a CSV writer, which would cost as much as playing the games.

use std::ops::Range;

use sleuthsim_games::Seat;

use super::sheet::{Sheet, inert};
use crate::experiment::{Experiment, Matchup, OnBotError};
use crate::tally::{Record, Records};

pub(crate) struct GameRows {
    layouts: Vec<Layout>,
    has_forfeits: bool,
}

/// What one matchup's rows have in common.
struct Layout {
    /// For each metric column, the matchup's position of that metric if it has it.
    metrics: Vec<Option<usize>>,
    /// The label at each place of the line-up, if none needs quoting.
    plain_labels: Option<Vec<String>>,
}

impl GameRows {
    pub fn new(experiment: &Experiment) -> Self {
        let names = experiment.metric_names();
        let layout = |matchup: &Matchup| {
            let labels: Vec<_> =
                (0..matchup.players()).map(|place| matchup.label(place).to_owned()).collect();
            Layout {
                metrics: names
                    .iter()
                    .map(|name| matchup.metrics.iter().position(|own| own == name))
                    .collect(),
                plain_labels: labels
                    .iter()
                    .all(|label| quoted(label) == *label && !label.starts_with('-'))
                    .then_some(labels),
            }
        };
        let has_forfeits = experiment.on_bot_error == OnBotError::Forfeit;
        Self { layouts: experiment.matchups.iter().map(layout).collect(), has_forfeits }
    }

    pub fn header(experiment: &Experiment) -> Vec<u8> {
        let mut sheet =
            Sheet::new("games", "matchup,game_number,deal,seating,winner_seat,winner_bot");
        sheet.columns.extend(experiment.metric_names().into_iter().map(str::to_owned));
        sheet.columns.extend(
            (experiment.on_bot_error == OnBotError::Forfeit).then(|| "forfeit_seats".to_owned()),
        );
        sheet.to_csv()
    }

    /// Appends the rows of `deals`. `records` has each rotation of each matchup.
    pub fn write(
        &self,
        experiment: &Experiment,
        deals: Range<u64>,
        records: &[Records],
        out: &mut Vec<u8>,
    ) {
        let mut seating = [0; Seat::LIMIT];
        for (game, deal) in deals.enumerate() {
            let mut slots = records.iter();
            for ((matchup, layout), number) in
                experiment.matchups.iter().zip(&self.layouts).zip(1..)
            {
                for (rotation, records) in (0..matchup.rotations).zip(&mut slots) {
                    if game >= records.len() {
                        continue;
                    }
                    let seating = &mut seating[..matchup.players()];
                    matchup.seat(experiment.deal(deal), rotation, seating);
                    for number in [number, matchup.game_number(deal, rotation), deal + 1] {
                        push_number(out, number);
                        out.push(b',');
                    }
                    self.write_result(matchup, layout, seating, records.get(game), out);
                }
            }
        }
    }

    #[inline]
    fn write_result(
        &self,
        matchup: &Matchup,
        layout: &Layout,
        seating: &[u8],
        record: Record<'_>,
        out: &mut Vec<u8>,
    ) {
        push_labels(out, matchup, layout, seating);
        out.push(b',');
        if let Some((seat, place)) = record.winner() {
            push_number(out, seat.number() as u64);
            out.push(b',');
            push_labels(out, matchup, layout, &[place as u8]);
        } else {
            out.push(b',');
        }
        for metric in &layout.metrics {
            match metric.map(|metric| record.metric(metric)) {
                Some(digit @ ..10) => out.extend_from_slice(&[b',', b'0' + digit as u8]),
                Some(value) => {
                    out.push(b',');
                    push_number(out, value.into());
                }
                None => out.push(b','),
            }
        }
        if self.has_forfeits {
            let seats: Vec<_> = record.forfeits().map(|forfeit| forfeit.seat.to_string()).collect();
            out.push(b',');
            out.extend_from_slice(seats.join(" ").as_bytes());
        }
        out.push(b'\n');
    }
}

#[inline]
fn push_number(out: &mut Vec<u8>, number: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// One cell with the labels at these places of the line-up.
#[inline]
fn push_labels(out: &mut Vec<u8>, matchup: &Matchup, layout: &Layout, places: &[u8]) {
    let Some(labels) = &layout.plain_labels else {
        let labels: Vec<_> = places.iter().map(|&place| matchup.label(place.into())).collect();
        return out.extend_from_slice(quoted(&labels.join(" ")).as_bytes());
    };
    for &place in places {
        out.extend_from_slice(labels[usize::from(place)].as_bytes());
        out.push(b' ');
    }
    out.pop();
}

fn quoted(text: &str) -> String {
    let text = inert(text);
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into_owned()
    }
}
