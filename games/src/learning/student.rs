//! The network that a bot may use.

use std::sync::Arc;

use super::file::{self, Label, Sight};
use super::training::Spares;
use super::{Harm, Lesson, Network, Schedule, Teacher};
use crate::{AnyBot, Bot, BotError, Deal, Fault, Game, InputError, Player, Rng, Seat, View};

/// One in so many turns through the seats is an exam.
const EXAM_EVERY: u64 = 4;

/// The number of the training game that is the exam at this `position`.
pub(super) fn exam_number(position: u64, seats: u64) -> u64 {
    position / seats * seats * EXAM_EVERY + position % seats
}

/// A way to play one compiled game by a network with one head: the chance that its own seat wins.
/// Like any bot, it is shown only a view, in training too.
pub trait Student<G: Game>: Send + Sync + 'static {
    /// What one seat remembers during one game.
    type Memory: Default + Send;

    /// Rises whenever the features change their meaning.
    const LAYOUT: u32;

    /// The games that it trains for, unless it is told.
    const GAMES: u64;

    /// Sets it up for `game`.
    fn new(game: &G) -> Self;

    /// How many features there are. Positions should share some: where a feature holds alone, all
    /// its hidden units can fall below zero, and it then learns no more.
    fn features(&self) -> usize;

    /// The pace at which it learns best from so many games.
    fn schedule(&self, games: u64, seed: u64) -> Schedule {
        Schedule::new(games, seed)
    }

    /// Forgets the last game.
    fn begin(&self, memory: &mut Self::Memory) {
        *memory = Self::Memory::default();
    }

    /// Chooses a legal action. In training there is a `lesson`, for the positions that it chooses.
    fn act(
        &self,
        network: &Network,
        memory: &mut Self::Memory,
        view: View<'_, G>,
        rng: &mut Rng,
        lesson: Option<&mut Lesson>,
    ) -> G::Action;

    /// In training, sees how the game ended, and notes what came of its last decision.
    fn end(&self, _memory: &mut Self::Memory, _view: View<'_, G>, _lesson: &mut Lesson) {}
}

/// A [`Student`] of any type.
pub trait AnyStudent<G: Game>: Send + Sync {
    /// See [`Weights::untrained`].
    fn untrained(&self, game: &G, seed: u64) -> Weights;
    /// See [`Student::schedule`] and [`Student::GAMES`].
    fn pace(&self, games: Option<u64>, seed: u64) -> Schedule;
    /// Plays its training games. `rival` has every other seat; without one, it has them all.
    fn tutor<'a>(&'a self, game: &'a G, rival: Option<AnyBot<G>>) -> Box<dyn Teacher + 'a>;
    /// See [`Learner::new`].
    fn bot(self: Arc<Self>, game: &G, weights: Weights) -> Result<AnyBot<G>, InputError>;
}

impl<G: Game, S: Student<G>> AnyStudent<G> for S {
    fn untrained(&self, game: &G, seed: u64) -> Weights {
        Weights::untrained(game, self, seed)
    }

    fn pace(&self, games: Option<u64>, seed: u64) -> Schedule {
        self.schedule(games.unwrap_or(S::GAMES), seed)
    }

    fn tutor<'a>(&'a self, game: &'a G, rival: Option<AnyBot<G>>) -> Box<dyn Teacher + 'a> {
        Box::new(Tutor { game, student: self, rival, tables: Spares::new() })
    }

    fn bot(self: Arc<Self>, game: &G, weights: Weights) -> Result<AnyBot<G>, InputError> {
        Learner::new(game, self, weights).map(AnyBot::new)
    }
}

/// The network of a [`Student`], with what it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    label: Label,
    network: Network,
}

impl Weights {
    /// Those with which `student` begins. They add next to nothing to its prior.
    pub fn untrained<G: Game, S: Student<G>>(game: &G, student: &S, seed: u64) -> Self {
        let network = Network::new(student.features(), 1, seed).hushed();
        Self { label: Label::new(game, Sight::View, S::LAYOUT, &network), network }
    }

    /// These weights with the network that came of so many games against the bots named.
    #[must_use]
    pub fn taught(&self, network: Network, games: u64, seed: u64, against: Vec<String>) -> Self {
        let mut label = self.label.clone();
        (label.games, label.seed, label.against) = (games, seed, against);
        Self { label, network }
    }

    /// These weights with the network of `start`, because their own failed its [`Finals`](super::Finals).
    #[must_use]
    pub fn set_aside(mut self, start: &Self, harm: Harm) -> Self {
        self.label.set_aside = Some(harm);
        Self { label: self.label, network: start.network.clone() }
    }

    /// Reads [`Weights::to_bytes`], unless they are damaged. [`Learner::new`] checks the rest.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        file::read(bytes).map(|(label, network)| Self { label, network })
    }

    /// Their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.label, &self.network)
    }

    /// The SHA-256 of that file.
    pub fn hash(&self) -> String {
        file::hash(&self.to_bytes())
    }

    /// What they are for, and how they came about.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// The network.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The same weights, declared fit for so many players.
    #[must_use]
    pub fn for_players(mut self, players: usize) -> Self {
        self.label.players = players;
        self
    }
}

/// A student with weights: a bot.
pub struct Learner<S> {
    student: Arc<S>,
    network: Network,
}

impl<S> Learner<S> {
    /// Refuses weights that are for anything but this student in `game`, a judge's above all.
    pub fn new<G: Game>(game: &G, student: Arc<S>, weights: Weights) -> Result<Self, InputError>
    where
        S: Student<G>,
    {
        weights.label.check(&Weights::untrained(game, &*student, 0).label)?;
        Ok(Self { student, network: weights.network })
    }
}

impl<G: Game, S: Student<G>> Bot<G> for Learner<S> {
    type Memory = S::Memory;

    fn act(
        &self,
        memory: &mut S::Memory,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<G::Action, BotError> {
        Ok(self.student.act(&self.network, memory, view, rng, None))
    }

    fn begin(&self, memory: &mut S::Memory, _: View<'_, G>, _: &mut Rng) -> Result<(), BotError> {
        self.student.begin(memory);
        Ok(())
    }
}

enum Chair<G: Game, Memory> {
    Student(Memory, Rng, Lesson),
    Rival(Player<G>),
}

/// Plays the training games of a student: against itself, or in each seat in turn among rivals.
struct Tutor<'a, G: Game, S: Student<G>> {
    game: &'a G,
    student: &'a S,
    rival: Option<AnyBot<G>>,
    tables: Spares<Vec<Chair<G, S::Memory>>>,
}

impl<G: Game, S: Student<G>> Teacher for Tutor<'_, G, S> {
    fn play(
        &self,
        network: &Network,
        number: u64,
        deal: Deal,
        lessons: &mut Vec<Lesson>,
    ) -> Result<(), (Seat, Fault)> {
        let (game, seats) = (self.game, self.game.players());
        let chair = |place| match &self.rival {
            Some(rival) if place > 0 => Chair::Rival(rival.player()),
            _ => Chair::Student(S::Memory::default(), Rng::seeded(0), Lesson::default()),
        };
        let place = |seat: Seat| (seat.index() + (number % seats as u64) as usize) % seats;
        let is_exam = (number / seats as u64).is_multiple_of(EXAM_EVERY);
        let play = |chairs: &mut Vec<Chair<G, S::Memory>>| {
            let mut state = game.start(deal);
            for seat in Seat::all(seats) {
                match &mut chairs[place(seat)] {
                    Chair::Rival(player) => player
                        .begin(View::new(game, &state, seat), deal.bot_stream(seat))
                        .map_err(|fault| (seat, fault))?,
                    Chair::Student(memory, rng, lesson) => {
                        self.student.begin(memory);
                        (*rng, *lesson) = (deal.bot_stream(seat), Lesson::new(is_exam));
                    }
                }
            }
            while let Some(seat) = game.to_act(&state) {
                let played = match &mut chairs[place(seat)] {
                    Chair::Rival(player) => player.play(game, &mut state, seat).map(drop),
                    Chair::Student(memory, rng, lesson) => {
                        let view = View::new(game, &state, seat);
                        let action = self.student.act(network, memory, view, rng, Some(lesson));
                        game.apply(&mut state, action).map_err(Fault::from)
                    }
                };
                played.map_err(|fault| (seat, fault))?;
            }
            let winner = game.outcome(&state).and_then(|outcome| outcome.winner());
            for seat in Seat::all(seats) {
                match &mut chairs[place(seat)] {
                    Chair::Rival(player) => {
                        player.end(View::new(game, &state, seat)).map_err(|fault| (seat, fault))?;
                    }
                    Chair::Student(memory, _, lesson) => {
                        self.student.end(memory, View::new(game, &state, seat), lesson);
                        let won = (winner == Some(seat)).then_some(0);
                        lessons.push(std::mem::take(lesson).ended(won));
                    }
                }
            }
            Ok(())
        };
        self.tables.lend(|| (0..seats).map(chair).collect(), play)
    }
}
