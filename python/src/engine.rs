//! A compiled game and its states without their types, because a Python class cannot be generic.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use serde_json::{Value as Json, json};
use sleuthsim::games::array::{Encode, Encoder, Layout};
use sleuthsim::games::{
    AnyBot, Deal, IllegalAction, InputError, Outcome, Rng, Roster, Rules, Seat, View,
};
use sleuthsim::internal::restore_rules;

use crate::episodes::{Episodes, TypedEpisodes};
use crate::errors::{failed, input};
use crate::jobs::LOOK_EVERY;

/// What a compiled game says about itself.
pub struct Facts {
    pub name: &'static str,
    pub players: usize,
    /// The rules as a text that needs no file.
    pub stored: String,
    /// The rules for people.
    pub about: String,
    pub rules: Rules,
    pub warnings: Vec<String>,
    pub actions: Vec<String>,
    pub action_ids: HashMap<String, usize>,
    pub action_tuple: PyOnceLock<Py<PyTuple>>,
    pub max_decisions: u64,
    pub layout: Layout,
}

pub trait Engine: Send + Sync {
    fn facts(&self) -> &Facts;
    fn start(self: Arc<Self>, deal: Deal) -> Box<dyn Position>;
    fn restore(self: Arc<Self>, json: &str) -> serde_json::Result<Box<dyn Position>>;
    /// `count` games of a learner against these bots, one for each other seat.
    fn episodes(
        self: Arc<Self>,
        opponents: &[String],
        seat: Option<Seat>,
        count: usize,
    ) -> Result<Box<dyn Episodes>, InputError>;
}

/// A state with its game.
pub trait Position: Send + Sync {
    fn engine(&self) -> Arc<dyn Engine>;
    fn facts(&self) -> &Facts;
    fn copy(&self) -> Box<dyn Position>;
    fn to_json(&self) -> String;
    fn to_act(&self) -> Option<Seat>;
    fn winner(&self) -> Option<Seat>;
    fn scores(&self) -> Vec<u32>;
    fn legal(&self, seat: Seat) -> Vec<usize>;
    /// `id` is below the number of actions.
    fn apply(&mut self, id: usize) -> Result<(), IllegalAction>;
    fn play_out(&mut self, bot: &str, rng: &mut Rng) -> PyResult<()>;
    fn observation(&self, seat: Seat) -> Json;
    fn history(&self, seat: Seat, since: usize) -> Json;
    fn array(&self, seat: Seat) -> Vec<f32>;
    fn sample(&self, seat: Seat, rng: &mut Rng) -> Box<dyn Position>;
}

pub struct Typed<G: Encode> {
    pub game: G,
    pub encoder: Encoder<G>,
    pub facts: Facts,
    roster: Roster<G>,
    /// By name as typed, so that a bot is set up once.
    bots: Mutex<BTreeMap<String, AnyBot<G>>>,
}

impl<G: Encode> Typed<G> {
    /// Compiles `rules`, which `stored` holds too.
    pub fn new(
        roster: &Roster<G>,
        rules: &Rules,
        stored: String,
        players: usize,
    ) -> Result<Arc<Self>, InputError> {
        let game = G::new(rules, players)?;
        let encoder = Encoder::new(&game);
        let actions = (0..game.action_count()).filter_map(|id| game.action(id));
        let actions: Vec<_> = actions.map(|action| game.action_name(action)).collect();
        let facts = Facts {
            name: G::NAME,
            players,
            about: restore_rules::<G>(&stored)?.1,
            stored,
            rules: rules.clone(),
            warnings: game.warnings(),
            action_ids: actions.iter().cloned().zip(0..).collect(),
            actions,
            action_tuple: PyOnceLock::new(),
            max_decisions: game.max_decisions(),
            layout: encoder.layout().clone(),
        };
        Ok(Arc::new(Self { game, encoder, facts, roster: roster.clone(), bots: Mutex::default() }))
    }

    /// The built-in bot `NAME[:KEY=VALUE]…`.
    pub fn bot(&self, text: &str) -> Result<AnyBot<G>, InputError> {
        let mut bots = self.bots.lock().unwrap_or_else(PoisonError::into_inner);
        if !bots.contains_key(text) {
            bots.insert(text.to_owned(), self.roster.build(&self.game, &self.roster.parse(text)?)?);
        }
        Ok(bots[text].clone())
    }

    pub fn position(self: &Arc<Self>, state: G::State) -> Box<dyn Position> {
        Box::new(TypedPosition { engine: Arc::clone(self), state })
    }
}

impl<G: Encode> Engine for Typed<G> {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn start(self: Arc<Self>, deal: Deal) -> Box<dyn Position> {
        self.position(self.game.start(deal))
    }

    fn restore(self: Arc<Self>, json: &str) -> serde_json::Result<Box<dyn Position>> {
        Ok(self.position(serde_json::from_str(json)?))
    }

    fn episodes(
        self: Arc<Self>,
        opponents: &[String],
        seat: Option<Seat>,
        count: usize,
    ) -> Result<Box<dyn Episodes>, InputError> {
        Ok(Box::new(TypedEpisodes::new(self, opponents, seat, count)?))
    }
}

struct TypedPosition<G: Encode> {
    engine: Arc<Typed<G>>,
    state: G::State,
}

impl<G: Encode> TypedPosition<G> {
    fn view(&self, seat: Seat) -> View<'_, G> {
        View::new(&self.engine.game, &self.state, seat)
    }
}

impl<G: Encode> Position for TypedPosition<G> {
    fn engine(&self) -> Arc<dyn Engine> {
        self.engine.clone()
    }

    fn facts(&self) -> &Facts {
        &self.engine.facts
    }

    fn copy(&self) -> Box<dyn Position> {
        self.engine.position(self.state.clone())
    }

    fn to_json(&self) -> String {
        serde_json::to_string(&self.state).expect("a state is plain data")
    }

    fn to_act(&self) -> Option<Seat> {
        self.engine.game.to_act(&self.state)
    }

    fn winner(&self) -> Option<Seat> {
        self.engine.game.outcome(&self.state).and_then(Outcome::winner)
    }

    fn scores(&self) -> Vec<u32> {
        let game = &self.engine.game;
        Seat::all(game.players()).map(|seat| game.score(&self.state, seat)).collect()
    }

    fn legal(&self, seat: Seat) -> Vec<usize> {
        let mut actions = Vec::new();
        self.view(seat).legal_actions(&mut actions);
        actions.into_iter().map(|action| self.engine.game.action_id(action)).collect()
    }

    fn apply(&mut self, id: usize) -> Result<(), IllegalAction> {
        let game = &self.engine.game;
        game.apply(&mut self.state, game.action(id).expect("the id was checked"))
    }

    fn play_out(&mut self, bot: &str, rng: &mut Rng) -> PyResult<()> {
        let (game, bot) = (&self.engine.game, self.engine.bot(bot).map_err(input)?);
        let (deal, mut players) = (Deal::drawn_from(rng), Vec::new());
        for seat in Seat::all(game.players()) {
            players.push(bot.player());
            players[seat.index()].begin(self.view(seat), deal.bot_stream(seat)).map_err(failed)?;
        }
        let mut looked = Instant::now();
        while let Some(seat) = game.to_act(&self.state) {
            players[seat.index()].play(game, &mut self.state, seat).map_err(failed)?;
            if looked.elapsed() >= LOOK_EVERY {
                Python::try_attach(|py| py.check_signals()).transpose()?;
                looked = Instant::now();
            }
        }
        Ok(())
    }

    fn observation(&self, seat: Seat) -> Json {
        json!(self.view(seat).observation())
    }

    fn history(&self, seat: Seat, since: usize) -> Json {
        let events = self.view(seat).history().since(since);
        events.map(|event| self.engine.game.event_json(event)).collect()
    }

    fn array(&self, seat: Seat) -> Vec<f32> {
        let mut array = vec![0.0; self.facts().layout.high.len()];
        self.engine.encoder.write(self.view(seat), &mut array);
        array
    }

    fn sample(&self, seat: Seat, rng: &mut Rng) -> Box<dyn Position> {
        self.engine.position(self.view(seat).sample(rng))
    }
}
