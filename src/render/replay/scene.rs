//! A scene follows the events and says what lies on the table after each. The page's scripts only
//! draw that, and know no rule.

use serde::Serialize;
use serde_json::{Map, Value as Json};
use sleuthsim_games::{Game, Narration, Seat};

/// A game that has graphics of its own.
pub(super) trait Scene {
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
pub(super) struct Secret {
    /// The one seat that saw all of it, if any did.
    pub seat: Option<Seat>,
    /// What the others saw.
    pub text: String,
    /// Whether the part that they missed is the thief's space.
    pub is_thief: bool,
}

/// `shared`, and each seat's part under `seat1`, `seat2` and so on.
pub(super) fn table_of(shared: Json, seats: impl Iterator<Item = Json>) -> Map<String, Json> {
    let Json::Object(mut table) = shared else { unreachable!("a table is an object") };
    table.extend(seats.zip(1..).map(|(part, seat)| (format!("seat{seat}"), part)));
    table
}

/// Plays random games, and calls `check` whenever the scene has caught up with the engine.
#[cfg(test)]
pub(super) fn follow_random_games<S: Scene>(
    game: &S::Game,
    scene: impl Fn(sleuthsim_games::Deal) -> S,
    choices: impl Fn(sleuthsim_games::View<'_, S::Game>, &mut Vec<<S::Game as Game>::Action>),
    check: impl Fn(&Map<String, Json>, &<S::Game as Game>::State),
) {
    for deal in (1..=6).map(|number| sleuthsim_games::Deal::new(5, number)) {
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
