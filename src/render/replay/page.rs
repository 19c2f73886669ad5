//! The page that steps through one game. docs/replay.md describes it.

use askama::Template;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use sleuthsim_games::scene::{Film, Frame, Secret};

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
    /// The sights that differ from the last step's.
    changes: Map<String, Json>,
}

#[derive(Serialize)]
struct Reel<'a> {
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

pub(super) fn page(billing: &Billing, story: &Story) -> String {
    let Film { scene, props, frames } =
        story.film.as_ref().map_or_else(Film::default, |film| film());
    let told = story.events.iter().map(|told| (told.turn, told.text.as_str()));
    let (mut frames, mut last) = (frames.into_iter(), Map::new());
    let step = |(turn, text)| {
        let Frame { sights, secret } = frames.next().unwrap_or_default();
        let mut changes = sights.clone();
        changes.retain(|key, value| last.get(key) != Some(value));
        last = sights;
        Step { turn, text, secret, changes }
    };
    let steps = std::iter::once((0, OPENING)).chain(told).map(step).collect();
    let data = json!({"billing": billing, "film": Reel { scene, props, steps }});
    // Without `<`, no name can end the script element or open a comment in it.
    let data = data.to_string().replace('<', "\\u003c");
    Page { billing, scene, data }.render().expect("memory can be written")
}
