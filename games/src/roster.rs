//! Bots by name: their declarations, and how `name:key=value` becomes one.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::{AnyBot, Bot, CheatingBot, Game, InputError, Param, Settings, names};

/// How deep bots may be built from other bots. It stops a bot that names itself.
const MOST_NESTED: usize = 4;

type Build<G> = dyn Fn(&Setup<'_, G>) -> Result<AnyBot<G>, InputError> + Send + Sync;

/// A bot's declaration: its name, its parameters and how to build it.
pub struct BotKind<G: Game> {
    name: String,
    about: String,
    params: Settings,
    cheats: bool,
    build: Arc<Build<G>>,
}

impl<G: Game> BotKind<G> {
    /// Declares a bot. `build` runs once per run and set of rules, so it may be costly.
    pub fn new<B: Bot<G>>(
        name: &str,
        about: &str,
        build: impl Fn(&Setup<'_, G>) -> Result<B, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self::declared(name, about, false, move |setup| build(setup).map(AnyBot::new))
    }

    /// Declares a bot that is shown the hidden state.
    pub fn cheating<B: CheatingBot<G>>(
        name: &str,
        about: &str,
        build: impl Fn(&Setup<'_, G>) -> Result<B, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self::declared(name, about, true, move |setup| build(setup).map(AnyBot::cheating))
    }

    pub(crate) fn declared(
        name: &str,
        about: &str,
        cheats: bool,
        build: impl Fn(&Setup<'_, G>) -> Result<AnyBot<G>, InputError> + Send + Sync + 'static,
    ) -> Self {
        let (params, build) = (Settings::new("parameter", name), Arc::new(build));
        Self { name: name.to_owned(), about: about.to_owned(), params, cheats, build }
    }

    /// Adds a parameter.
    #[must_use]
    pub fn with_param(mut self, param: Param) -> Self {
        self.params.declare(param);
        self
    }

    /// The name on the command line.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line that says how it plays.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Whether it is shown the hidden state.
    pub fn cheats(&self) -> bool {
        self.cheats
    }

    /// This bot with every parameter at its default.
    pub fn spec(&self) -> BotSpec {
        BotSpec { name: self.name.clone(), params: self.params.clone() }
    }
}

impl<G: Game> Clone for BotKind<G> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            about: self.about.clone(),
            params: self.params.clone(),
            cheats: self.cheats,
            build: Arc::clone(&self.build),
        }
    }
}

/// A bot's name with a value for each of its parameters. It prints as `name:key=value:…`.
#[derive(Clone, Debug, PartialEq)]
pub struct BotSpec {
    name: String,
    params: Settings,
}

impl BotSpec {
    /// The bot's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its parameters.
    pub fn params(&self) -> &Settings {
        &self.params
    }

    /// Sets one parameter from text.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        self.params.set(key, value)
    }

    /// Sets parameters from `key=value:key=value`.
    pub fn set_all(&mut self, assignments: &str) -> Result<(), InputError> {
        let mut given: Vec<&str> = Vec::new();
        for assignment in assignments.split(':') {
            let (key, value) = assignment.split_once('=').ok_or_else(|| {
                let (text, name) = (names::excerpt(assignment), &self.name);
                InputError::new(format!(
                    "`{text}` is not a parameter of {name}; write {name}:KEY=VALUE"
                ))
            })?;
            self.set(key, value)?;
            if given.iter().any(|earlier| names::same(earlier, key)) {
                let (key, name) = (key.trim(), &self.name);
                return Err(InputError::new(format!(
                    "`{key}` is given twice for {name}; keep one"
                )));
            }
            given.push(key);
        }
        Ok(())
    }
}

impl Display for BotSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        self.params
            .iter()
            .filter(|(param, value)| param.is_spelt(value))
            .try_for_each(|(param, value)| write!(formatter, ":{}={value}", param.key()))
    }
}

/// What a bot is built from.
pub struct Setup<'a, G: Game> {
    game: &'a G,
    params: &'a Settings,
    roster: &'a Roster<G>,
    depth: usize,
}

impl<'a, G: Game> Setup<'a, G> {
    /// The game that it will play.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// Its parameters, checked against their declarations.
    pub fn params(&self) -> &'a Settings {
        self.params
    }

    /// Builds another bot for this one to use, from `name:key=value:…`. Cheating ones are refused.
    pub fn bot(&self, text: &str) -> Result<AnyBot<G>, InputError> {
        let spec = self.roster.parse(text)?;
        let name = spec.name();
        if self.roster.find(name)?.cheats {
            return Err(InputError::new(format!(
                "`{name}` cheats, so it cannot be part of another bot"
            )));
        }
        if self.depth == MOST_NESTED {
            return Err(InputError::new(format!(
                "`{name}` is built from itself; name another bot"
            )));
        }
        self.roster.build_nested(self.game, &spec, self.depth + 1)
    }
}

/// The bots that can play `G`.
pub struct Roster<G: Game> {
    kinds: Vec<BotKind<G>>,
}

impl<G: Game> Roster<G> {
    /// A roster with no bots.
    pub fn new() -> Self {
        Self { kinds: Vec::new() }
    }

    /// Adds a bot. It takes the place of any earlier one with the same name.
    #[must_use]
    pub fn with(mut self, kind: BotKind<G>) -> Self {
        self.kinds.retain(|earlier| !names::same(&earlier.name, &kind.name));
        self.kinds.push(kind);
        self
    }

    /// Every bot, in the order added.
    pub fn kinds(&self) -> &[BotKind<G>] {
        &self.kinds
    }

    /// The bot of this name.
    pub fn find(&self, name: &str) -> Result<&BotKind<G>, InputError> {
        let known = self.kinds.iter().map(BotKind::name);
        Ok(&self.kinds[names::find("bot", G::NAME, name, known)?])
    }

    /// Reads `name:key=value:…`.
    pub fn parse(&self, text: &str) -> Result<BotSpec, InputError> {
        let Some((name, assignments)) = text.split_once(':') else {
            return Ok(self.find(text)?.spec());
        };
        let mut spec = self.find(name)?.spec();
        spec.set_all(assignments)?;
        Ok(spec)
    }

    /// Builds the bot of `spec` for `game`.
    pub fn build(&self, game: &G, spec: &BotSpec) -> Result<AnyBot<G>, InputError> {
        self.build_nested(game, spec, 0)
    }

    fn build_nested(
        &self,
        game: &G,
        spec: &BotSpec,
        depth: usize,
    ) -> Result<AnyBot<G>, InputError> {
        (self.find(&spec.name)?.build)(&Setup { game, params: &spec.params, roster: self, depth })
    }
}

impl<G: Game> Default for Roster<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Clone for Roster<G> {
    fn clone(&self) -> Self {
        Self { kinds: self.kinds.clone() }
    }
}
