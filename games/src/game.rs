//! The trait that a game implements.

use std::fmt::{self, Debug, Display};

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::balance::{Depth, Notes, Survey};
use crate::rollout::Course;
use crate::{Breakdown, Deal, Fault, InputError, Metric, Rng, Rules, View};

/// A place at the table. It prints and serialises as its number, counted from 1.
///
/// ```
/// let seat = sleuthsim_games::Seat::new(0);
/// assert_eq!((seat.index(), seat.number(), seat.next(2).number()), (0, 1, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The most players that any game can seat.
    pub const LIMIT: usize = 255;

    /// The seat at `index`, counted from 0.
    ///
    /// # Panics
    /// If `index` is not below [`Seat::LIMIT`].
    #[inline]
    pub const fn new(index: usize) -> Self {
        assert!(index < Self::LIMIT, "no table has that many seats");
        Self(index as u8)
    }

    /// The seat whose [`Seat::index`] gave `index`.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// All the seats of a table, in order of play.
    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..players).map(Self::new)
    }

    /// Counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counted from 1.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The seat that plays after this one.
    #[inline]
    #[must_use]
    pub const fn next(self, players: usize) -> Self {
        Self(if self.number() >= players { 0 } else { self.0 + 1 })
    }

    /// The other seats, starting with the one that plays after this one.
    #[inline]
    pub(crate) fn others(self, players: usize) -> impl Iterator<Item = Self> + Clone {
        (self.number()..players).chain(0..self.index()).map(Self::new)
    }
}

impl Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.number(), formatter)
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.0 + 1)
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u8::deserialize(deserializer)?.checked_sub(1);
        index.map(Self).ok_or_else(|| de::Error::custom("seats are numbered from 1"))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// This seat won.
    Won(Seat),
    /// The game reached its turn limit, and nobody won.
    Unfinished,
}

impl Outcome {
    /// The seat that won, if one did.
    #[inline]
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Unfinished => None,
        }
    }
}

/// An action that the rules do not allow at this point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is illegal: {}", .0.0, .0.1)]
pub struct IllegalAction(Box<(String, String)>);

impl IllegalAction {
    /// The action of this name is illegal, for this reason.
    #[cold]
    pub fn new(action: impl Into<String>, reason: impl Into<String>) -> Self {
        Self(Box::new((action.into(), reason.into())))
    }
}

/// One event of a replay, with nothing hidden.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Narration {
    /// The turn that it belongs to; 0 is the set-up.
    pub turn: u32,
    /// A sentence for people.
    pub text: String,
    /// A JSON object for programs, whose `event` member names its kind.
    pub data: serde_json::Value,
}

impl Narration {
    /// An event of this turn.
    pub fn new(turn: u32, text: impl Into<String>, data: serde_json::Value) -> Self {
        Self { turn, text: text.into(), data }
    }
}

/// A game's rules, compiled for a number of players.
///
/// Chance is inside the state, as seeded streams, so a state is always waiting for a player or
/// over. A state must only be used with the game that started it, or one built from equal rules.
pub trait Game: Sized + Send + Sync + 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// One line that says what the game is.
    const ABOUT: &'static str;

    /// One game in progress, secrets included.
    type State: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned + 'static;
    /// One decision of a player.
    type Action: Copy + Debug + Eq + Send + Sync + 'static;
    /// One entry of the history.
    type Event: Copy + Debug + PartialEq + Send + Sync + 'static;
    /// What one seat may know now, apart from the history, as plain data.
    type Observation: Clone + Debug + PartialEq + Serialize;
    /// What one seat knows of the hidden state, in the form that sampling needs.
    type Knowledge: Send;

    /// The standard rules, with the declaration of every setting and preset.
    fn standard_rules() -> Rules;

    /// Compiles `rules`, which stem from [`Game::standard_rules`], or says why they cannot be played.
    fn new(rules: &Rules, players: usize) -> Result<Self, InputError>;

    /// The rules in force.
    fn rules(&self) -> &Rules;

    /// The number of seats.
    fn players(&self) -> usize;

    /// What is odd about these rules, although they can be played.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// A new game.
    fn start(&self, deal: Deal) -> Self::State;

    /// Turns `state` into what [`Game::start`] gives, keeping its memory.
    fn restart(&self, state: &mut Self::State, deal: Deal) {
        *state = self.start(deal);
    }

    /// The seat that must act, or `None` once the game is over.
    fn to_act(&self, state: &Self::State) -> Option<Seat>;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// Replaces the contents of `actions` with the legal ones, by rising id.
    ///
    /// There are none exactly when the game is over. They depend only on what the acting seat knows.
    fn legal_actions(&self, state: &Self::State, actions: &mut Vec<Self::Action>);

    /// Replaces the contents of `actions` with a short list of legal ones that are worth searching.
    ///
    /// The list is empty only if the seat has no legal action.
    fn sensible_actions(view: View<'_, Self>, actions: &mut Vec<Self::Action>) {
        view.legal_actions(actions);
    }

    /// The legal action at the place that one [`Rng::below`] picks, for a seat that must act.
    /// `buffer` is working memory.
    #[doc(hidden)]
    #[inline]
    fn random_action(
        view: View<'_, Self>,
        buffer: &mut Vec<Self::Action>,
        rng: &mut Rng,
    ) -> Self::Action {
        view.game().legal_actions(view.state, buffer);
        buffer[rng.below(buffer.len())]
    }

    /// Plays `action` for the seat that must act, and then everything up to the next decision.
    ///
    /// An illegal action changes nothing.
    fn apply(&self, state: &mut Self::State, action: Self::Action) -> Result<(), IllegalAction>;

    /// Plays what `choose` gives, to the end of the game or of `course`.
    #[doc(hidden)]
    #[inline(always)]
    fn play_on(
        &self,
        state: &mut Self::State,
        course: &mut Course,
        mut choose: impl FnMut(View<'_, Self>) -> Result<Self::Action, Fault>,
    ) -> Result<(), Fault> {
        while let Some(seat) = course.to_act(self, state) {
            let action = choose(View::new(self, state, seat))?;
            course.apply(self, state, seat, action)?;
        }
        Ok(())
    }

    /// How many actions exist under these rules. Their ids are the numbers below it.
    fn action_count(&self) -> usize;

    /// The id of an action that exists under these rules.
    fn action_id(&self, action: Self::Action) -> usize;

    /// The action with this id.
    fn action(&self, id: usize) -> Option<Self::Action>;

    /// A readable name that no other action has.
    fn action_name(&self, action: Self::Action) -> String;

    /// No game has more decisions than this.
    fn max_decisions(&self) -> u64;

    /// Everything that has happened, secrets included.
    fn events<'a>(&self, state: &'a Self::State) -> &'a [Self::Event];

    /// `event` with everything removed that `seat` did not see.
    ///
    /// Every seat sees every event in some form, so an event's mere presence must be public.
    fn event_as_seen(&self, event: Self::Event, seat: Seat) -> Self::Event;

    /// `event` as a JSON object with readable names, whose `event` member names its kind.
    fn event_json(&self, event: Self::Event) -> serde_json::Value;

    /// The story of the game that started from `deal`, one entry for each of [`Game::events`].
    fn narrate(&self, state: &Self::State, deal: Deal) -> Vec<Narration>;

    /// What `seat` may know now.
    fn observe(&self, state: &Self::State, seat: Seat) -> Self::Observation;

    /// Gathers what `seat` knows. It must not depend on anything that the seat has not seen.
    fn knowledge(&self, state: &Self::State, seat: Seat) -> Self::Knowledge;

    /// Overwrites `state`, whatever game it held, with one that agrees with `knowledge`.
    ///
    /// The seat has the same view and history in the sample. The sample's random streams are
    /// drawn from `rng`, and rivals' private history is left out. `knowledge` is mutable only so
    /// that it can hold working memory.
    fn sample(&self, knowledge: &mut Self::Knowledge, rng: &mut Rng, state: &mut Self::State);

    /// What is counted in each game. The first metric is `turns`.
    fn metrics(&self) -> Vec<Metric>;

    /// Writes the value of each of [`Game::metrics`] into `values`, which has that length.
    fn measure(&self, state: &Self::State, values: &mut [u32]);

    /// Groups of metrics whose shares of their total get an output table.
    fn breakdowns(&self) -> Vec<Breakdown> {
        Vec::new()
    }

    /// How far `seat` has come, in the game's own unit. Whoever has the most leads. It is public.
    fn score(&self, state: &Self::State, seat: Seat) -> u32;

    /// What this game adds to the balance statistics.
    #[doc(hidden)]
    fn survey(&self, _depth: Depth) -> Survey {
        Survey::default()
    }

    /// Appends what a game that has stopped gives for the survey, if that asks for anything.
    #[doc(hidden)]
    fn take_notes(&self, _state: &Self::State, _depth: Depth, _notes: &mut Notes) {}
}
