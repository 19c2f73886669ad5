//! The page that steps through one game. docs/replay.md describes it.

use askama::Template;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use sleuthsim_games::{Deal, Game};

use super::scene::{Scene, Secret};
use super::{dick_tracy, stop_thief};
use crate::play::Story;

/// What the page says of a game, apart from its events.
#[derive(Serialize)]
pub(super) struct Billing {
    pub title: String,
    pub facts: Vec<String>,
    /// The label at each seat.
    pub seating: Vec<String>,
    pub warnings: Vec<String>,
    /// How it ended, as everyone saw it.
    pub result: String,
    /// The rest of the ending, which a seat may not know.
    pub details: Vec<String>,
}

#[derive(Serialize)]
struct Step<'a> {
    turn: u32,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<Secret>,
    /// The members of the table that differ from the last step's.
    changes: Map<String, Json>,
}

#[derive(Serialize)]
struct Film<'a> {
    /// Empty for a game with no scene.
    scene: &'static str,
    props: Json,
    steps: Vec<Step<'a>>,
}

#[derive(Template)]
#[template(path = "replay.html")]
struct Page<'a> {
    billing: &'a Billing,
    scene: &'a str,
    /// JSON that is safe inside a script element.
    data: String,
}

const OPENING: &str = "The game is about to start.";

pub(super) fn page(billing: &Billing, story: &Story, deal: Deal) -> String {
    let film = if let Some(game) = story.game.downcast_ref() {
        film(stop_thief::Chase::new(game, deal), game, story, deal)
    } else if let Some(game) = story.game.downcast_ref() {
        film(dick_tracy::CardTable::new(game), game, story, deal)
    } else {
        let told = story.events.iter().map(|told| (told.turn, told.text.as_str()));
        let step = |(turn, text)| Step { turn, text, secret: None, changes: Map::new() };
        let steps = std::iter::once((0, OPENING)).chain(told).map(step).collect();
        Film { scene: "", props: Json::Null, steps }
    };
    // Without `<`, no name can end the script element or open a comment in it.
    let data = json!({"billing": billing, "film": film}).to_string().replace('<', "\\u003c");
    Page { billing, scene: film.scene, data }.render().expect("memory can be written")
}

fn film<'a, S: Scene>(mut scene: S, game: &S::Game, story: &'a Story, deal: Deal) -> Film<'a> {
    // A story has only JSON, so its decisions are applied once more for the typed events.
    let mut state = game.start(deal);
    for decision in &story.decisions {
        let action = game.action(decision.action.0).expect("it was played");
        game.apply(&mut state, action).expect("it was legal");
    }
    let mut last = scene.table();
    let mut steps = vec![Step { turn: 0, text: OPENING, secret: None, changes: last.clone() }];
    for (&event, told) in game.events(&state).iter().zip(&story.events) {
        let secret = scene.follow(event, told);
        let table = scene.table();
        let changed = table.iter().filter(|&(key, value)| last.get(key) != Some(value));
        let changes = changed.map(|(key, value)| (key.clone(), value.clone())).collect();
        steps.push(Step { turn: told.turn, text: &told.text, secret, changes });
        last = table;
    }
    Film { scene: S::NAME, props: scene.props(), steps }
}
