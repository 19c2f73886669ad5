//! What a seat is shown.

use std::fmt::{self, Debug};

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::{Deal, Game, Outcome, Rng, Seat};

/// What one seat may know of a game, at any moment.
///
/// It borrows the true state and never gives it out, so making one costs nothing. Each built-in
/// game adds methods of its own below; [`View::observation`] gives the same facts for any game.
///
/// A bot can read its view:
///
/// ```
/// # use sleuthsim_games::{View, stop_thief::StopThief};
/// fn look(view: View<'_, StopThief>) {
///     view.belief();
/// }
/// ```
///
/// The state behind it is out of reach:
///
/// ```compile_fail,E0616
/// # use sleuthsim_games::{View, stop_thief::StopThief};
/// fn peek(view: View<'_, StopThief>) {
///     view.state.thief();
/// }
/// ```
pub struct View<'a, G: Game> {
    game: &'a G,
    pub(crate) state: &'a G::State,
    /// The seat's index, as a whole word. A view is copied word by word, and a processor stalls when
    /// it reads a word of which it has just written one byte.
    seat: usize,
}

impl<'a, G: Game> View<'a, G> {
    /// `state` as `seat` sees it.
    #[inline]
    pub fn new(game: &'a G, state: &'a G::State, seat: Seat) -> Self {
        Self { game, state, seat: seat.index() }
    }

    /// The compiled rules, which are no secret.
    #[inline]
    pub fn game(self) -> &'a G {
        self.game
    }

    /// Whose view this is.
    #[inline]
    pub fn seat(self) -> Seat {
        Seat::at(self.seat)
    }

    /// The other seats, starting with the one that plays next after this one.
    pub fn rivals(self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        self.seat().others(self.game.players())
    }

    /// The seat that must act, or `None` once the game is over.
    #[inline]
    pub fn to_act(self) -> Option<Seat> {
        self.game.to_act(self.state)
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(self) -> Option<Outcome> {
        self.game.outcome(self.state)
    }

    /// How far `seat` has come. See [`Game::score`].
    #[inline]
    pub fn score(self, seat: Seat) -> u32 {
        self.game.score(self.state, seat)
    }

    /// Replaces the contents of `actions` with this seat's legal ones: none, unless it must act.
    #[inline]
    pub fn legal_actions(self, actions: &mut Vec<G::Action>) {
        if self.to_act() == Some(self.seat()) {
            self.game.legal_actions(self.state, actions);
        } else {
            actions.clear();
        }
    }

    /// What this seat may know now, as plain data.
    pub fn observation(self) -> G::Observation {
        self.game.observe(self.state, self.seat())
    }

    /// Everything that has happened, as this seat saw it.
    #[inline]
    pub fn history(self) -> History<'a, G> {
        History { game: self.game, events: self.game.events(self.state), seat: self.seat() }
    }

    /// A full state that agrees with all that this seat has seen, with luck of its own to come.
    pub fn sample(self, rng: &mut Rng) -> G::State {
        self.sampler().sample(rng)
    }

    /// Prepares to draw many samples.
    pub fn sampler(self) -> Sampler<'a, G> {
        Sampler { game: self.game, knowledge: self.game.knowledge(self.state, self.seat()) }
    }
}

impl<G: Game> Clone for View<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for View<'_, G> {}

// By hand, because a derived one would print the secrets.
impl<G: Game> Debug for View<'_, G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("View");
        fields.field("seat", &self.seat()).field("observation", &self.observation()).finish()
    }
}

impl<G: Game> Serialize for View<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let history = self.history().since(0).map(|event| self.game.event_json(event));
        let mut fields = serializer.serialize_struct("View", 5)?;
        fields.serialize_field("seat", &self.seat())?;
        fields.serialize_field("to_act", &self.to_act())?;
        fields.serialize_field("outcome", &self.outcome())?;
        fields.serialize_field("observation", &self.observation())?;
        fields.serialize_field("history", &history.collect::<Vec<_>>())?;
        fields.end()
    }
}

/// The events of a game as one seat saw them, oldest first.
///
/// To follow a game, remember [`History::len`] and pass it to [`History::since`] next time.
pub struct History<'a, G: Game> {
    game: &'a G,
    events: &'a [G::Event],
    seat: Seat,
}

impl<'a, G: Game> History<'a, G> {
    /// The number of events so far.
    #[inline]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether nothing has happened.
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// The events after the first `seen`.
    #[inline]
    pub fn since(
        &self,
        seen: usize,
    ) -> impl DoubleEndedIterator<Item = G::Event> + ExactSizeIterator + use<'a, G> {
        let Self { game, events, seat } = *self;
        events[seen.min(events.len())..].iter().map(move |&event| game.event_as_seen(event, seat))
    }
}

/// Draws full states from what one seat knows. It holds nothing else.
pub struct Sampler<'a, G: Game> {
    game: &'a G,
    knowledge: G::Knowledge,
}

impl<G: Game> Sampler<'_, G> {
    /// A new sample.
    pub fn sample(&mut self, rng: &mut Rng) -> G::State {
        let mut state = self.game.start(Deal::new(0, 0));
        self.sample_into(rng, &mut state);
        state
    }

    /// Overwrites `state` with a new sample, keeping its memory.
    #[inline]
    pub fn sample_into(&mut self, rng: &mut Rng, state: &mut G::State) {
        self.game.sample(&mut self.knowledge, rng, state);
    }
}
