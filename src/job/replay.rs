//! Plays one game of an experiment again, and tells it as text, JSON Lines or a page.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;

use serde_json::{Map, Value as Json, json};
use sleuthsim_games::{Deal, InputError, Seat};

use crate::Error;
use crate::engine::{Halt, Sitting, Story, panic_message};
use crate::error::refuse;
use crate::experiment::Draft;
use crate::output::cheat_notice;
use crate::runner::blame;
use crate::viewer::{Billing, page};

/// One game, played again.
pub struct Replay {
    game: String,
    rules: String,
    seed: u64,
    matchup: usize,
    game_number: u64,
    deal: u64,
    /// The label at each seat.
    seating: Vec<String>,
    /// The labels of the bots that are shown the hidden state.
    cheats: Vec<String>,
    story: Story,
    end: Result<End, Error>,
}

struct End {
    winner: Option<Seat>,
    metrics: Vec<(String, u32)>,
    forfeits: Vec<(Seat, String)>,
}

impl End {
    fn result(&self, seating: &[String]) -> String {
        match self.winner {
            Some(seat) => format!("Winner: seat {seat}, {}", seating[seat.index()]),
            None => "Unfinished: nobody wins".to_owned(),
        }
    }

    fn forfeits(&self) -> impl Iterator<Item = String> {
        self.forfeits.iter().map(|(seat, cause)| format!("Seat {seat} forfeits: {cause}"))
    }

    fn metrics(&self) -> String {
        let metrics = self.metrics.iter().map(|(name, value)| format!("{name} {value}"));
        metrics.collect::<Vec<_>>().join(", ")
    }
}

/// Plays game `game_number` of matchup `number`, both counted from 1.
pub fn replay(mut draft: Draft, number: usize, game_number: u64) -> Result<Replay, Error> {
    check_numbers(&draft, number, game_number)?;
    // Only this matchup's bots are worth setting up.
    let all = draft.experiment.clone();
    draft.experiment.matchups = vec![all.matchups[number - 1].clone()];
    let plan = draft.plan()?;
    let matchup = &all.matchups[number - 1];
    let rotations = u64::from(matchup.rotations);
    let (position, rotation) =
        ((game_number - 1) / rotations, ((game_number - 1) % rotations) as u32);
    let (deal, mut seating) = (all.deal(position), vec![0; matchup.players()]);
    matchup.seat(deal, rotation, &mut seating);

    let mut table = plan.line_ups[0].table();
    let sitting = Sitting {
        deal,
        seating: &seating,
        on_bot_error: all.on_bot_error,
        cancel: &AtomicBool::new(false),
    };
    let played = catch_unwind(AssertUnwindSafe(|| match table.replay(sitting) {
        Ok(ending) => Ok(End {
            winner: ending.winner,
            metrics: matchup.metrics.iter().cloned().zip(ending.metrics.iter().copied()).collect(),
            forfeits: ending.forfeits.to_vec(),
        }),
        Err(Halt::Fault(fault)) => Err(fault.to_string()),
        Err(Halt::Cancelled) => unreachable!("nothing cancels a replay"),
    }));
    plan.programs.shut_down(true);
    let end = played.unwrap_or_else(|panic| Err(panic_message(&*panic)));
    Ok(Replay {
        game: all.game.clone(),
        rules: all.rule_sets[matchup.rule_set].about.clone(),
        seed: all.seed,
        matchup: number,
        game_number,
        deal: position + 1,
        seating: seating.iter().map(|&place| matchup.label(place.into()).to_owned()).collect(),
        end: end.map_err(|cause| {
            blame(&all, number - 1, position, rotation, table.active_seat(), cause)
        }),
        cheats: matchup.bots.iter().filter(|bot| bot.cheats).map(|bot| bot.label.clone()).collect(),
        story: table.story(deal),
    })
}

fn check_numbers(draft: &Draft, number: usize, game_number: u64) -> Result<(), InputError> {
    let matchups = &draft.experiment.matchups;
    let Some(matchup) = number.checked_sub(1).and_then(|position| matchups.get(position)) else {
        refuse!("there is no matchup {number}; --matchup must be from 1 to {}", matchups.len());
    };
    let games = draft.experiment.deals_of(matchup) * u64::from(matchup.rotations);
    if !(1..=games).contains(&game_number) {
        refuse!("there is no game {game_number}; --game-number must be from 1 to {games}");
    }
    Ok(())
}

impl Replay {
    /// The game for people, one event a line.
    pub fn text(&self) -> String {
        let Self { game, rules, seed, matchup, game_number, deal, seating, .. } = self;
        let mut text = format!("{game}, seed {seed}, rules: {rules}\n");
        let _ = writeln!(text, "Game {game_number} of matchup {matchup}, on deal {deal}");
        for (label, seat) in seating.iter().zip(1..) {
            let _ = writeln!(text, "Seat {seat}: {label}");
        }
        for turn in self.story.events.chunk_by(|one, next| one.turn == next.turn) {
            let _ = match turn[0].turn {
                0 => writeln!(text, "\nSet-up"),
                number => writeln!(text, "\nTurn {number}"),
            };
            turn.iter().for_each(|event| text.extend(["  ", &event.text, "\n"]));
        }
        let Ok(end) = &self.end else { return text };
        end.forfeits().for_each(|forfeit| text.extend(["\n", &forfeit]));
        format!("{text}\n{}\n{}\n", end.result(seating), end.metrics())
    }

    /// The game as one HTML page, which needs no network.
    pub fn html(&self) -> String {
        let Self { game, rules, seed, matchup, game_number, deal, seating, .. } = self;
        let (result, details) = match &self.end {
            Ok(end) => (end.result(seating), end.forfeits().chain([end.metrics()]).collect()),
            Err(error) => ("A failure stopped the game".to_owned(), vec![error.to_string()]),
        };
        let billing = Billing {
            title: format!("{game}, game {game_number}"),
            facts: vec![
                seating.join(", "),
                format!("matchup {matchup}"),
                format!("deal {deal}"),
                format!("seed {seed}"),
                format!("rules: {rules}"),
            ],
            seating: seating.clone(),
            warnings: self.cheats.iter().map(|label| cheat_notice(label)).collect(),
            result,
            details,
        };
        page(&billing, &self.story, Deal::new(*seed, *deal))
    }

    /// The game for programs: a `game` object, the events and decisions in order, and a `result`.
    pub fn records(&self) -> Vec<Json> {
        let Self { game, rules, seed, matchup, game_number, deal, seating, story, .. } = self;
        let mut records = vec![json!({
            "event": "game", "game": game, "rules": rules, "seed": seed, "matchup": matchup,
            "game_number": game_number, "deal": deal, "seating": seating,
        })];
        let mut decisions = story.decisions.iter().peekable();
        for told in 0..=story.events.len() {
            while let Some(decision) = decisions.next_if(|decision| decision.after_events <= told) {
                records.push(
                    json!({"event": "decision", "seat": decision.seat, "action": decision.action, "action_id": decision.action_id}),
                );
            }
            records.extend(story.events.get(told).map(|event| {
                let mut record = event.data.as_object().cloned().unwrap_or_default();
                record.extend([
                    ("turn".into(), event.turn.into()),
                    ("text".into(), event.text.as_str().into()),
                ]);
                Json::Object(record)
            }));
        }
        records.extend(self.end.as_ref().ok().map(|end| {
            let metrics: Map<_, _> = end.metrics.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
            let forfeits: Vec<_> = end.forfeits.iter().map(|(seat, cause)| json!({"seat": seat, "cause": cause})).collect();
            json!({
                "event": "result", "winner_seat": end.winner, "winner_bot": end.winner.map(|seat| &seating[seat.index()]),
                "metrics": metrics, "forfeits": forfeits,
            })
        }));
        records
    }

    /// The failure that cut the game short, if one did.
    pub fn into_result(self) -> Result<(), Error> {
        self.end.map(drop)
    }
}
