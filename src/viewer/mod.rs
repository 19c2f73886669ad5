//! The page that steps through one game. docs/replay.md describes it.
//!
//! A scene follows the events and says what lies on the table after each. The page's scripts only
//! draw that, and know no rule.

mod dick_tracy;
mod stop_thief;

use askama::Template;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use sleuthsim_games::{Deal, Game, Narration, Seat};

use crate::engine::Story;

/// What the page says of a game, apart from its events.
#[derive(Serialize)]
pub(crate) struct Billing {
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

/// A game that has graphics of its own.
trait Scene {
    /// Its name in the page's scripts.
    const NAME: &'static str;
    type Game: Game;

    /// What never changes.
    fn props(&self) -> Json;
    /// Moves on by one event. Says who saw it, unless everyone did.
    fn follow(&mut self, event: <Self::Game as Game>::Event, told: &Narration) -> Option<Secret>;
    /// What lies on the table now.
    fn table(&self) -> Map<String, Json>;
}

/// An event that some seats saw only in part.
#[derive(Serialize)]
struct Secret {
    /// The one seat that saw all of it, if any did.
    seat: Option<Seat>,
    /// What the others saw.
    text: String,
    /// Whether the part that they missed is the thief's space.
    is_thief: bool,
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

pub(crate) fn page(billing: &Billing, story: &Story, deal: Deal) -> String {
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
        let action = game.action(decision.action_id).expect("it was played");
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

/// `shared`, and each seat's part under `seat1`, `seat2` and so on.
fn table_of(shared: Json, seats: impl Iterator<Item = Json>) -> Map<String, Json> {
    let Json::Object(mut table) = shared else { unreachable!("a table is an object") };
    table.extend(seats.zip(1..).map(|(part, seat)| (format!("seat{seat}"), part)));
    table
}

/// Plays random games, and calls `check` whenever the scene has caught up with the engine.
#[cfg(test)]
fn follow_random_games<S: Scene>(
    game: &S::Game,
    scene: impl Fn(Deal) -> S,
    choices: impl Fn(sleuthsim_games::View<'_, S::Game>, &mut Vec<<S::Game as Game>::Action>),
    check: impl Fn(&Map<String, Json>, &<S::Game as Game>::State),
) {
    for deal in (1..=6).map(|number| Deal::new(5, number)) {
        let (mut states, mut actions) = (vec![game.start(deal)], Vec::new());
        let mut rng = deal.bot_stream(Seat::new(0));
        while let Some(seat) = game.to_act(&states[states.len() - 1]) {
            let mut state = states[states.len() - 1].clone();
            choices(sleuthsim_games::View::new(game, &state, seat), &mut actions);
            game.apply(&mut state, actions[rng.below(actions.len())]).unwrap();
            states.push(state);
        }
        let (mut scene, mut followed) = (scene(deal), 0);
        let story = game.narrate(&states[states.len() - 1], deal);
        for state in &states {
            for (&event, told) in game.events(state).iter().zip(&story).skip(followed) {
                let secret = scene.follow(event, told);
                for seat in Seat::all(game.players()) {
                    let sees_all = secret.as_ref().is_none_or(|secret| secret.seat == Some(seat));
                    assert_eq!(sees_all, game.event_as_seen(event, seat) == event, "{event:?}");
                }
            }
            followed = game.events(state).len();
            check(&scene.table(), state);
        }
    }
}
