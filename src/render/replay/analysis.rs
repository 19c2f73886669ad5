//! A game with each decision weighed: as text, as CSV, and for the page.

use std::fmt::Write;

use serde_json::{Map, Value as Json, json};
use sleuthsim_games::Seat;

use super::telling::Replay;
use crate::analysis::{Cell, LEAST_MISTAKE, Review, Worth};
use crate::play::Fortune;
use crate::render::csv::{quoted, spelt};
use crate::stats::Estimate;
use crate::text::{aligned, count, per_cent};

/// A lucky moment adds at least this much to a seat's chance of winning.
const LEAST_LUCK: f64 = 0.1;
/// Only the greatest so many are named.
const MOST_LUCKY_MOMENTS: usize = 6;

const COLUMNS: [&str; 14] = [
    "decision",
    "turn",
    "seat",
    "bot",
    "action",
    "action_id",
    "played",
    "chance",
    "ci_low",
    "ci_high",
    "loss",
    "loss_low",
    "loss_high",
    "mistake",
];

/// One game, with the chance of winning after each action that its seats could have played.
pub struct Analysis {
    pub(crate) replay: Replay,
    pub(crate) review: Review,
}

/// One decision, weighed.
struct Choice<'a> {
    /// From 1.
    number: usize,
    /// The replay's step that shows it.
    step: usize,
    turn: u32,
    seat: Seat,
    played: &'a Worth,
    /// Best first.
    worths: &'a [Worth],
}

impl Choice<'_> {
    /// What is wrong with it, if it is a clear mistake.
    fn reproach(&self) -> Option<String> {
        let Estimate { value, low, high } = self.played.mistake()?;
        let [loss, low, high] = [value, low, high].map(|share| 100.0 * share);
        let (seat, played, best) = (self.seat, &self.played.name, &self.worths[0].name);
        Some(format!(
            "Seat {seat} chose `{played}`, but `{best}` was better by {loss:.1} points ({low:.1} to {high:.1})."
        ))
    }
}

/// The luck of the deal or of one decision, for the seat that it helped most.
struct Windfall {
    /// The replay's steps that show it.
    steps: std::ops::RangeInclusive<usize>,
    turn: u32,
    seat: Seat,
    gain: f64,
}

impl Windfall {
    fn sentence(&self) -> String {
        let giver = if self.turn == 0 { "The deal" } else { "Luck" };
        format!("{giver} gives seat {} about {:.0} points.", self.seat, 100.0 * self.gain)
    }
}

impl Analysis {
    fn choices(&self) -> impl Iterator<Item = Choice<'_>> {
        let made = self.replay.story.decisions.iter().zip(&self.review.decisions);
        made.zip(1..).map(|((decision, worths), number)| {
            let played = worths.iter().find(|worth| worth.id == decision.action.0);
            // A decision that only passes the turn on belongs with what came before it.
            let next = self.replay.step_of(decision.after_events);
            let mover = self.replay.story.events[next - 1].data["seat"].as_u64();
            let passes_on = mover.is_some_and(|mover| mover != decision.seat.number() as u64);
            let step = if passes_on { decision.after_events } else { next };
            let turn = self.turn_at(step);
            Choice {
                number,
                step,
                turn,
                seat: decision.seat,
                played: played.expect("it was weighed"),
                worths,
            }
        })
    }

    /// The last step that shows what came of the deal and so many decisions.
    fn step_after(&self, decisions: usize) -> usize {
        let story = &self.replay.story;
        story.decisions.get(decisions).map_or(story.events.len(), |next| next.after_events)
    }

    fn turn_at(&self, step: usize) -> u32 {
        step.checked_sub(1).map_or(0, |event| self.replay.story.events[event].turn)
    }

    /// In the order of the game.
    fn windfalls(&self) -> Vec<Windfall> {
        let mut windfalls = Vec::new();
        for (at, fortune) in self.review.fortunes.iter().enumerate() {
            let by_seat = Seat::all(fortune.luck.len()).zip(fortune.luck.iter().copied());
            let most = by_seat.max_by(|one, other| one.1.total_cmp(&other.1));
            if let Some((seat, gain)) = most.filter(|&(_, gain)| gain >= LEAST_LUCK) {
                let last = self.step_after(at);
                // An arrest's events run on into the next turn.
                let (first, turn) = match at.checked_sub(1).map(|it| self.step_after(it) + 1) {
                    Some(first) => (first, self.turn_at(first.min(last))),
                    None => (last + 1, 0),
                };
                windfalls.push(Windfall { steps: first..=last, turn, seat, gain });
            }
        }
        windfalls.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        windfalls.truncate(MOST_LUCKY_MOMENTS);
        windfalls.sort_by_key(|windfall| *windfall.steps.end());
        windfalls
    }

    fn method(&self) -> String {
        let (playouts, base) = (count(self.review.playouts as u64, "playout"), &self.review.base);
        format!(
            "An action's chance of winning is from what its seat knew, if {base} then played every seat: \
             {playouts} each, with 95% intervals. A clear mistake is shown to lose more than {} \
             percentage point. Luck is a network's estimate, with nothing hidden.",
            per_cent(LEAST_MISTAKE)
        )
    }

    /// What was found, and then every decision.
    pub fn text(&self) -> String {
        let (replay, choices) = (&self.replay, self.choices().collect::<Vec<_>>());
        let result = replay
            .story
            .end
            .as_ref()
            .map_or("A failure stopped the game".into(), |end| replay.result(end));
        let mut text = format!("{}{result}\n\n{}", replay.heading(), self.standings(&choices));
        let mistakes = choices.iter().filter_map(|choice| {
            Some(format!(
                "  Turn {}, decision {}: {}\n",
                choice.turn,
                choice.number,
                choice.reproach()?
            ))
        });
        let windfalls = self.windfalls().into_iter().map(|windfall| {
            let events = windfall
                .steps
                .clone()
                .map(|step| format!("    {}\n", replay.story.events[step - 1].text));
            let when = match windfall.turn {
                0 => "Set-up".to_owned(),
                turn => format!("Turn {turn}"),
            };
            format!("  {when}: {}\n{}", windfall.sentence(), events.collect::<String>())
        });
        for (title, lines) in [
            ("Clear mistakes", mistakes.collect::<String>()),
            ("Lucky moments", windfalls.collect()),
        ] {
            let _ =
                write!(text, "\n{title}\n{}", if lines.is_empty() { "  None.\n" } else { &lines });
        }
        let header =
            ["DECISION", "TURN", "SEAT", "", "ACTION", "WINS", "95% INTERVAL", "POINTS LOST"];
        let table = aligned(&header, choices.iter().flat_map(table_rows), 5);
        let method = self.method().replace(". ", ".\n");
        format!(
            "{text}\nEvery decision: > was played, and >? was a clear mistake\n{table}\n{method}\n"
        )
    }

    fn standings(&self, choices: &[Choice<'_>]) -> String {
        let seating = self.replay.seating();
        let row = |(seat, label): (Seat, &String)| {
            let own =
                choices.iter().filter(|choice| choice.seat == seat && choice.worths.len() > 1);
            let mistakes = own.clone().filter(|choice| choice.played.mistake().is_some()).count();
            let luck: f64 =
                self.review.fortunes.iter().map(|fortune| fortune.luck[seat.index()]).sum();
            let luck = format!("{:+}", (100.0 * luck).round() + 0.0);
            vec![
                seat.to_string(),
                label.clone(),
                own.count().to_string(),
                mistakes.to_string(),
                luck,
            ]
        };
        let header = ["SEAT", "BOT", "CHOICES", "CLEAR MISTAKES", "POINTS OF LUCK"];
        aligned(&header, Seat::all(seating.len()).zip(&seating).map(row), 2)
    }

    /// An object for each action of each decision, with the columns of [`Analysis::csv`].
    pub fn rows(&self) -> Vec<Json> {
        let (seating, mut rows) = (self.replay.seating(), Vec::new());
        for Choice { number, turn, seat, played, worths, .. } in self.choices() {
            for worth in worths {
                let mut cells = worth.json();
                (cells["decision"], cells["turn"], cells["seat"]) =
                    (json!(number), json!(turn), json!(seat));
                (cells["bot"], cells["played"]) =
                    (json!(seating[seat.index()]), json!(worth.id == played.id));
                let ordered: Map<_, _> =
                    COLUMNS.iter().map(|&name| (name.to_owned(), cells[name].take())).collect();
                rows.push(ordered.into());
            }
        }
        rows
    }

    /// A row for each action of each decision, best first.
    pub fn csv(&self) -> String {
        let cell = |value: &Json| match (value, value.as_f64()) {
            (Json::String(text), _) => quoted(text),
            (_, Some(real)) if value.is_f64() => spelt(&Cell::Real(real)).into_owned(),
            _ => value.to_string(),
        };
        let lines =
            self.rows().into_iter().map(|row| COLUMNS.map(|name| cell(&row[name])).join(","));
        [COLUMNS.join(",")].into_iter().chain(lines).map(|line| line + "\n").collect()
    }

    /// The replay page, with the curve of the chance of winning, the lucky moments and the mistakes.
    pub fn html(&self) -> String {
        let point =
            |(at, fortune): (usize, &Fortune)| json!([self.step_after(at), fortune.chances]);
        let choice = |choice: Choice<'_>| {
            json!({
                "step": choice.step, "turn": choice.turn, "number": choice.number, "seat": choice.seat,
                "played": choice.played.id, "reproach": choice.reproach(),
                "worths": choice.worths.iter().map(Worth::json).collect::<Json>(),
            })
        };
        let windfall = |one: &Windfall| json!({"step": one.steps.end(), "turn": one.turn, "seat": one.seat, "text": one.sentence()});
        self.replay.page(Some(json!({
            "method": self.method(),
            "curve": self.review.fortunes.iter().enumerate().map(point).collect::<Json>(),
            "choices": self.choices().map(choice).collect::<Json>(),
            "windfalls": self.windfalls().iter().map(windfall).collect::<Json>(),
        })))
    }

    /// The replay that was gone through.
    pub fn into_replay(self) -> Replay {
        self.replay
    }
}

fn table_rows<'a>(choice: &'a Choice<'_>) -> impl Iterator<Item = Vec<String>> + 'a {
    choice.worths.iter().enumerate().map(|(rank, worth)| {
        let lead = |text: String| if rank == 0 { text } else { String::new() };
        let mark = match worth.mistake() {
            _ if worth.id != choice.played.id => "",
            Some(_) => ">?",
            None => ">",
        };
        let Estimate { value, low, high } = worth.chance;
        vec![
            lead(choice.number.to_string()),
            lead(choice.turn.to_string()),
            lead(choice.seat.to_string()),
            mark.to_owned(),
            worth.name.clone(),
            format!("{:.1}%", 100.0 * value),
            format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high),
            worth.loss.map_or_else(String::new, |Estimate { value, low, high }| {
                format!("{:.1} ({:.1} to {:.1})", 100.0 * value, 100.0 * low, 100.0 * high)
            }),
        ]
    })
}
