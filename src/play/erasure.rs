//! A game, its compiled rules and its built bots, without their types.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use sleuthsim_games::array::Encoder;
use sleuthsim_games::balance::{Depth, Survey};
use sleuthsim_games::{
    AnyBot, BotKind, BotSpec, Breakdown, Game, InputError, Metric, Roster, Rules,
};

use super::guest::{self, Guest};
use super::line_up::{Filming, LineUp, NewBatch, TypedLineUp};
use super::position::Props;
use super::stage::Stage;
use crate::error::refuse;
use crate::outside::{OutsideBot, Program, Programs};

/// What a game can do beyond [`Game`]. Without one, a command takes the plain path or says so.
pub(super) struct Abilities<G: Game> {
    /// Observation arrays, for learning.
    pub encoder: Option<fn(&G) -> Encoder<G>>,
    /// Graphics of its own on the replay page.
    pub filming: Option<Filming<G>>,
    /// Many games side by side.
    pub batch: Option<NewBatch<G>>,
}

impl<G: Game> Abilities<G> {
    pub const NONE: Self = Self { encoder: None, filming: None, batch: None };
}

impl<G: Game> Clone for Abilities<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Abilities<G> {}

/// A bot's declaration.
pub(crate) struct BotInfo {
    /// The bot with every parameter at its default.
    pub spec: BotSpec,
    pub about: String,
    pub cheats: bool,
}

/// A game and the bots that can play it.
pub(crate) trait AnyGame: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    fn standard_rules(&self) -> Rules;
    fn bots(&self) -> Vec<BotInfo>;
    fn bot(&self, name: &str) -> Result<BotInfo, InputError>;
    fn program(&self, program: &Arc<Program>) -> BotInfo;
    fn compile(
        self: Arc<Self>,
        rules: &Rules,
        players: usize,
    ) -> Result<Arc<dyn Compiled>, InputError>;
    /// Compiles rules to be stepped from outside.
    fn stage(&self, rules: &Rules, players: usize) -> Result<Arc<dyn Stage>, InputError>;
    /// This game with one more bot.
    fn with_guest(self: Arc<Self>, guest: Arc<dyn Guest>) -> Result<Arc<dyn AnyGame>, InputError>;
}

/// One game of a catalog.
pub(super) struct Listed<G: Game> {
    pub roster: Roster<G>,
    pub abilities: Abilities<G>,
}

impl<G: Game> Listed<G> {
    pub fn new(roster: Roster<G>, abilities: Abilities<G>) -> Self {
        Self { roster, abilities }
    }

    fn props(&self, rules: &Rules, players: usize) -> Result<Arc<Props<G>>, InputError> {
        let game = G::new(rules, players)?;
        let encoder = self.abilities.encoder.map(|encoder| encoder(&game));
        Ok(Props::new(game, encoder, self.roster.clone()))
    }
}

impl<G: Game> AnyGame for Listed<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn about(&self) -> &'static str {
        G::ABOUT
    }

    fn standard_rules(&self) -> Rules {
        G::standard_rules()
    }

    fn bots(&self) -> Vec<BotInfo> {
        self.roster.kinds().iter().filter_map(|kind| self.bot(kind.name()).ok()).collect()
    }

    fn bot(&self, name: &str) -> Result<BotInfo, InputError> {
        let kind = self.roster.find(name)?;
        Ok(BotInfo { spec: kind.spec(), about: kind.about().to_owned(), cheats: kind.cheats() })
    }

    // A program stays out of the roster, which would fold its path and let other bots nest it.
    fn program(&self, program: &Arc<Program>) -> BotInfo {
        let shared = Arc::clone(program);
        let kind = BotKind::<G>::new(&program.spec().name, "", move |setup| {
            let rules = OutsideBot::rules_message(setup.game());
            Ok(OutsideBot::new(Arc::clone(&shared), rules, setup.params()))
        });
        let kind = program.params().iter().cloned().fold(kind, BotKind::with_param);
        BotInfo { spec: kind.spec(), about: String::new(), cheats: false }
    }

    fn compile(
        self: Arc<Self>,
        rules: &Rules,
        players: usize,
    ) -> Result<Arc<dyn Compiled>, InputError> {
        let game = Arc::new(G::new(rules, players)?);
        Ok(Arc::new(TypedGame { game, listed: self, rules_message: OnceLock::new() }))
    }

    fn stage(&self, rules: &Rules, players: usize) -> Result<Arc<dyn Stage>, InputError> {
        Ok(self.props(rules, players)?)
    }

    fn with_guest(self: Arc<Self>, guest: Arc<dyn Guest>) -> Result<Arc<dyn AnyGame>, InputError> {
        if let Ok(name) = self.roster.find(guest.name()).map(BotKind::name) {
            refuse!("`{name}` is a built-in bot; give yours another name, as in (\"mine\", bot)");
        }
        let (roster, abilities) = (self.roster.clone(), self.abilities);
        let kind = guest::kind(guest, move |rules, players| self.props(rules, players));
        Ok(Arc::new(Self::new(roster.with(kind), abilities)))
    }
}

/// A bot that one [`Compiled`] game has built, and that only it can seat.
pub(crate) type Built = Box<dyn Any + Send + Sync>;

/// A game under given rules, for a given number of players.
pub(crate) trait Compiled: Send + Sync {
    fn metrics(&self) -> Vec<Metric>;
    fn breakdowns(&self) -> Vec<Breakdown>;
    fn survey(&self, depth: Depth) -> Survey;
    fn warnings(&self) -> Vec<String>;
    fn build(&self, spec: &BotSpec, programs: &Programs) -> Result<Built, InputError>;
    /// `bots` has one for each place.
    fn line_up(&self, bots: &[&Built]) -> Box<dyn LineUp>;
}

struct TypedGame<G: Game> {
    game: Arc<G>,
    listed: Arc<Listed<G>>,
    /// Shared by all programs and their parameters, because it holds the game's tables.
    rules_message: OnceLock<Arc<str>>,
}

impl<G: Game> Compiled for TypedGame<G> {
    fn metrics(&self) -> Vec<Metric> {
        self.game.metrics()
    }

    fn breakdowns(&self) -> Vec<Breakdown> {
        self.game.breakdowns()
    }

    fn survey(&self, depth: Depth) -> Survey {
        self.game.survey(depth)
    }

    fn warnings(&self) -> Vec<String> {
        self.game.warnings()
    }

    fn build(&self, spec: &BotSpec, programs: &Programs) -> Result<Built, InputError> {
        let Some(program) = programs.find(spec.name()) else {
            return Ok(Box::new(self.listed.roster.build(&self.game, spec)?));
        };
        let rules = self.rules_message.get_or_init(|| OutsideBot::rules_message(&*self.game));
        let bot = OutsideBot::new(Arc::clone(program), Arc::clone(rules), spec.params());
        Ok(Box::new(AnyBot::<G>::new(bot)))
    }

    fn line_up(&self, bots: &[&Built]) -> Box<dyn LineUp> {
        let typed = |bot: &&Built| bot.downcast_ref().cloned().expect("this game built it");
        let (game, bots) = (Arc::clone(&self.game), bots.iter().map(typed).collect());
        let Abilities { filming, batch, .. } = self.listed.abilities;
        Box::new(TypedLineUp::new(game, bots, filming, batch))
    }
}
