//! Adds up each seat's luck as a game is played.

use std::sync::Arc;

use super::{Chance, Fresh};
use crate::learning::{Features, Judge};
use crate::{AnyBot, Deal, Game, IllegalAction, Player, Rng, View};

/// The other deals with which a game's opening position is compared.
const OPENINGS: usize = 8;
/// The most decisions that guides play before a position is judged.
const MOST_GUIDED: usize = 5;

/// One thread's means of judging positions and measuring luck, in one compiled game.
pub struct Meter<G: Game> {
    judge: Arc<Judge<G>>,
    // Pointers, so that code for any `Game` can hold a meter.
    fork: fn(&G, &G::State, &mut Fresh, &mut G::State),
    strata: fn(&G, &G::State, G::Action, &mut Vec<u32>),
    /// The position before the action that is being measured.
    before: G::State,
    trial: G::State,
    fresh: Fresh,
    widths: Vec<u32>,
    features: Features,
    chances: Vec<f32>,
    luck: Vec<f64>,
    /// By seat, if any were given.
    guides: Vec<Option<Player<G>>>,
    /// The position that the guides play on.
    ahead: G::State,
    /// Its streams, and the strata of a guide's action.
    fixed: Fresh,
    guided_widths: Vec<u32>,
}

impl<G: Chance> Meter<G> {
    /// `judge` must be for `game`, and so must every later call.
    pub fn new(game: &G, judge: Arc<Judge<G>>) -> Self {
        Self {
            judge,
            fork: G::fork,
            strata: G::strata,
            before: game.start(Deal::new(0, 0)),
            trial: game.start(Deal::new(0, 0)),
            fresh: Fresh::default(),
            widths: Vec::new(),
            features: Features::default(),
            chances: vec![0.0; game.players()],
            luck: vec![0.0; game.players()],
            guides: Vec::new(),
            ahead: game.start(Deal::new(0, 0)),
            fixed: Fresh::default(),
            guided_widths: Vec::new(),
        }
    }
}

impl<G: Game> Meter<G> {
    /// The judge's chance of winning for each seat. It is 0 or 1 once the game is over.
    pub fn chances(&mut self, game: &G, state: &G::State) -> &[f32] {
        self.judge.chances(game, state, &mut self.features, &mut self.chances);
        &self.chances
    }

    /// What luck has added to each seat's chance of winning.
    pub fn luck(&self) -> &[f64] {
        &self.luck
    }

    /// Takes, for each seat, a quick bot that is likely to decide as that seat will, if one is known.
    ///
    /// A position is then judged where those bots would take it before chance next has a say. That
    /// spares the judge a guess. A wrong guide makes luck explain less, and biases nothing.
    pub fn guide<'a>(&mut self, bots: impl IntoIterator<Item = Option<&'a AnyBot<G>>>) {
        self.guides.clear();
        self.guides.extend(bots.into_iter().map(|bot| bot.map(AnyBot::player)));
    }

    /// Forgets the luck so far.
    pub fn clear(&mut self) {
        self.luck.fill(0.0);
    }

    /// Starts again, with the luck of having been dealt `opening`. `rng` must owe nothing to that.
    pub fn open(&mut self, game: &G, opening: &G::State, rng: &mut Rng) {
        self.clear();
        self.add(game, Some(opening), 1.0);
        for _ in 0..OPENINGS {
            game.restart(&mut self.trial, Deal::drawn_from(rng));
            self.add(game, None, -1.0 / OPENINGS as f64);
        }
    }

    /// Plays `action` and adds its luck. `rng` must owe nothing to the streams of `state`.
    pub fn apply(
        &mut self,
        game: &G,
        state: &mut G::State,
        action: G::Action,
        rng: &mut Rng,
    ) -> Result<(), IllegalAction> {
        self.widths.clear();
        (self.strata)(game, state, action, &mut self.widths);
        if self.widths.is_empty() {
            return game.apply(state, action);
        }
        (self.fork)(game, state, self.fixed.rewound(), &mut self.before);
        let (past, recalled) = (game.events(state).len(), game.events(&self.before).len());
        game.apply(state, action)?;
        self.fresh.spread(&self.widths, Rng::seeded(rng.word()));
        let mut otherwise = 0.0;
        for trial in 0..self.widths.len() {
            let probability = self.fresh.turn_to(trial);
            (self.fork)(game, &self.before, &mut self.fresh, &mut self.trial);
            game.apply(&mut self.trial, action)?;
            // A trial that went as the game did would only cancel it, and is not worth judging.
            if game.events(&self.trial)[recalled..] != game.events(state)[past..] {
                self.add(game, None, -probability);
                otherwise += probability;
            }
        }
        self.add(game, Some(state), otherwise);
        Ok(())
    }

    /// Adds the chances of `state`, or else those of the trial, so many `times`.
    fn add(&mut self, game: &G, state: Option<&G::State>, times: f64) {
        let Self { fork, strata, trial, guides, ahead, .. } = self;
        let mut state = state.unwrap_or(trial);
        if game.to_act(state).is_some_and(|seat| matches!(guides.get(seat.index()), Some(Some(_))))
        {
            // The true state and a trial differ in their history and their streams. Their forks do not.
            fork(game, state, self.fixed.rewound(), ahead);
            for _ in 0..MOST_GUIDED {
                let Some(action) = advice(game, ahead, guides) else { break };
                self.guided_widths.clear();
                strata(game, ahead, action, &mut self.guided_widths);
                if !self.guided_widths.is_empty() || game.apply(ahead, action).is_err() {
                    break;
                }
            }
            state = ahead;
        }
        self.judge.chances(game, state, &mut self.features, &mut self.chances);
        for (luck, &chance) in self.luck.iter_mut().zip(&self.chances) {
            *luck += times * f64::from(chance);
        }
    }
}

/// What the guide of the seat to act would do, if it has one.
fn advice<G: Game>(
    game: &G,
    state: &G::State,
    guides: &mut [Option<Player<G>>],
) -> Option<G::Action> {
    let seat = game.to_act(state)?;
    let (guide, view) = (guides.get_mut(seat.index())?.as_mut()?, View::new(game, state, seat));
    guide.begin(view, Rng::seeded(0)).and_then(|()| guide.choose(view)).ok()
}
