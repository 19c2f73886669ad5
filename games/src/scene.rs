//! What the replay page draws of a game. It knows no rule, so a scene tells it all that it shows.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::{Deal, Game, Seat};

/// A game that has graphics of its own in the replay page's scripts.
pub trait Scene: Game {
    /// Plays `actions` again from `deal`, and says what there is to see after each event.
    ///
    /// # Panics
    /// If one of them is illegal.
    fn film(&self, deal: Deal, actions: &[Self::Action]) -> Film;
}

/// One game, for the page. The default has nothing to draw.
#[derive(Debug, Default)]
pub struct Film {
    /// The name of its graphics in the page's scripts.
    pub scene: &'static str,
    /// What never changes.
    pub props: Json,
    /// One for before the first event, and then one for each.
    pub frames: Vec<Frame>,
}

/// One moment of a game.
#[derive(Debug, Default)]
pub struct Frame {
    /// What there is to see. Each seat's part is under `seat1`, `seat2` and so on.
    pub sights: Map<String, Json>,
    /// Who saw the event that led here, unless everyone did.
    pub secret: Option<Secret>,
}

impl Frame {
    /// `shared` is an object.
    pub(crate) fn new(
        shared: Json,
        seats: impl Iterator<Item = Json>,
        secret: Option<Secret>,
    ) -> Self {
        let Json::Object(mut sights) = shared else { unreachable!("a scene gives an object") };
        sights.extend(seats.zip(1..).map(|(part, seat)| (format!("seat{seat}"), part)));
        Self { sights, secret }
    }
}

/// An event that some seats saw only in part.
#[derive(Debug, Serialize)]
pub struct Secret {
    /// The one seat that saw all of it, if any did.
    pub seat: Option<Seat>,
    /// What the others saw.
    pub text: String,
    /// Whether the part that they missed is the thief's space.
    pub is_thief: bool,
}

/// Films random games, checks who is said to have seen each event, and gives `check` the frame and
/// the state at each decision.
#[cfg(test)]
pub(crate) fn film_random_games<G: Scene>(game: &G, check: impl Fn(&Map<String, Json>, &G::State)) {
    for deal in (1..=4).map(|number| Deal::new(5, number)) {
        let (mut states, mut played, mut actions) =
            (vec![game.start(deal)], Vec::new(), Vec::new());
        let mut rng = deal.bot_stream(Seat::new(0));
        while let Some(seat) = game.to_act(&states[played.len()]) {
            let mut state = states[played.len()].clone();
            G::sensible_actions(crate::View::new(game, &state, seat), &mut actions);
            played.push(actions[rng.below(actions.len())]);
            game.apply(&mut state, played[played.len() - 1]).unwrap();
            states.push(state);
        }
        let (frames, events) =
            (game.film(deal, &played).frames, game.events(&states[played.len()]));
        assert_eq!(frames.len(), 1 + events.len());
        for (&event, Frame { secret, .. }) in events.iter().zip(&frames[1..]) {
            for seat in Seat::all(game.players()) {
                let sees_all = secret.as_ref().is_none_or(|secret| secret.seat == Some(seat));
                assert_eq!(sees_all, game.event_as_seen(event, seat) == event, "{event:?}");
            }
        }
        states.iter().for_each(|state| check(&frames[game.events(state).len()].sights, state));
    }
}
