//! The one boundary between code that is generic over a game and the rest of the harness.

mod table;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sleuthsim_games::{
    AnyBot, BotKind, BotSpec, Breakdown, Game, InputError, Metric, Roster, Rules,
};

use table::TypedTable;
pub(crate) use table::{Ending, Halt, Sitting, Story, Table, panic_message};

use crate::outside::{OutsideBot, Program, Programs};

/// A bot's declaration, without its game's type.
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
    fn compiler(self: Arc<Self>) -> Compiler;
}

/// Compiles rules for a number of players. The games of one compiler share what they can.
pub(crate) type Compiler = Box<dyn FnMut(&Rules, usize) -> Result<Arc<dyn Compiled>, InputError>>;

impl<G: Game> AnyGame for Roster<G> {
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
        self.kinds().iter().filter_map(|kind| self.bot(kind.name()).ok()).collect()
    }

    fn bot(&self, name: &str) -> Result<BotInfo, InputError> {
        let kind = self.find(name)?;
        Ok(BotInfo { spec: kind.spec(), about: kind.about().to_owned(), cheats: kind.cheats() })
    }

    // A program stays out of the roster, which would fold its path and let other bots nest it.
    fn program(&self, program: &Arc<Program>) -> BotInfo {
        let shared = Arc::clone(program);
        let kind = BotKind::<G>::new(&program.record().name, "", move |setup| {
            let rules = OutsideBot::rules_message(setup.game());
            Ok(OutsideBot::new(Arc::clone(&shared), rules, setup.params()))
        });
        let kind = program.params().iter().cloned().fold(kind, BotKind::with_param);
        BotInfo { spec: kind.spec(), about: String::new(), cheats: false }
    }

    fn compiler(self: Arc<Self>) -> Compiler {
        let mut earlier = Vec::new();
        Box::new(move |rules, players| {
            let game = Arc::new(G::new_beside(rules, players, &earlier)?);
            earlier.push(Arc::clone(&game));
            Ok(Arc::new(TypedGame {
                game,
                roster: Arc::clone(&self),
                built: Mutex::default(),
                rules_message: OnceLock::new(),
            }))
        })
    }
}

/// A game under given rules, for a given number of players.
pub(crate) trait Compiled: Send + Sync {
    fn metrics(&self) -> Vec<Metric>;
    fn breakdowns(&self) -> Vec<Breakdown>;
    fn warnings(&self) -> Vec<String>;
    /// Builds one bot for each seat.
    fn line_up(
        &self,
        specs: &[BotSpec],
        programs: &Programs,
    ) -> Result<Box<dyn LineUp>, InputError>;
}

struct TypedGame<G: Game> {
    game: Arc<G>,
    roster: Arc<Roster<G>>,
    /// By spec, so that a bot in many seats or matchups is set up once.
    built: Mutex<BTreeMap<String, AnyBot<G>>>,
    /// Shared by all programs and their parameters, because it holds the game's tables.
    rules_message: OnceLock<Arc<str>>,
}

impl<G: Game> TypedGame<G> {
    fn build(&self, spec: &BotSpec, programs: &Programs) -> Result<AnyBot<G>, InputError> {
        let Some(program) = programs.find(spec.name()) else {
            return self.roster.build(&self.game, spec);
        };
        let rules = self.rules_message.get_or_init(|| OutsideBot::rules_message(&*self.game));
        Ok(AnyBot::new(OutsideBot::new(Arc::clone(program), Arc::clone(rules), spec.params())))
    }
}

impl<G: Game> Compiled for TypedGame<G> {
    fn metrics(&self) -> Vec<Metric> {
        self.game.metrics()
    }

    fn breakdowns(&self) -> Vec<Breakdown> {
        self.game.breakdowns()
    }

    fn warnings(&self) -> Vec<String> {
        self.game.warnings()
    }

    fn line_up(
        &self,
        specs: &[BotSpec],
        programs: &Programs,
    ) -> Result<Box<dyn LineUp>, InputError> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bots = Vec::new();
        for spec in specs {
            let text = spec.to_string();
            if !built.contains_key(&text) {
                let bot = self.build(spec, programs);
                built.insert(
                    text.clone(),
                    bot.map_err(|error| error.at(format_args!("bot `{text}`")))?,
                );
            }
            bots.push(built[&text].clone());
        }
        Ok(Box::new(TypedLineUp { game: Arc::clone(&self.game), bots }))
    }
}

/// A compiled game with a built bot for each seat.
pub(crate) trait LineUp: Send + Sync {
    /// A place for one thread to play.
    fn table(&self) -> Box<dyn Table>;
}

struct TypedLineUp<G: Game> {
    game: Arc<G>,
    bots: Vec<AnyBot<G>>,
}

impl<G: Game> LineUp for TypedLineUp<G> {
    fn table(&self) -> Box<dyn Table> {
        Box::new(TypedTable::new(Arc::clone(&self.game), self.bots.clone()))
    }
}
