//! What the checks need to know about a game beyond its trait.

use sleuthsim_games::{Deal, Game, Rng, Rules, Seat, View};

use crate::driver::{Driver, Policy};

/// Shows its second argument that many games, each with a seed of its own.
type Games<G> = fn(u32, &mut dyn FnMut(&G, u64));

/// A game as [`conforms!`](crate::conforms) tests it. Every check is seeded.
#[must_use]
pub struct Suite<G: Game> {
    pub(crate) visible: fn(G::Event, Seat) -> G::Event,
    pub(crate) audit_state: fn(&G, &G::State),
    pub(crate) audit_step: fn(&G, &G::State, &G::State),
    policy: Policy<G>,
    variants: Vec<(usize, Rules)>,
    /// Stands in for `variants`.
    pub(crate) random_games: Option<Games<G>>,
    /// How many seeds each check plays.
    pub(crate) seeds: u32,
}

impl<G: Game> Suite<G> {
    /// `visible` gives what the rules let a seat see of an event. Write it apart from
    /// [`Game::event_as_seen`], which is held to it.
    pub fn new(visible: fn(G::Event, Seat) -> G::Event) -> Self {
        Self {
            visible,
            audit_state: |_, _| (),
            audit_step: |_, _, _| (),
            policy: |view, rng| {
                let mut actions = Vec::new();
                G::sensible_actions(view, &mut actions);
                actions[rng.below(actions.len())]
            },
            variants: Vec::new(),
            random_games: None,
            seeds: 60,
        }
    }

    /// Adds a variant to play: a number of players, and changes to the standard rules. With none,
    /// two play the standard rules. Few secrets and short games make the checks sharp and quick.
    ///
    /// # Panics
    /// If a key is no setting, or its value is out of range.
    #[track_caller]
    pub fn with_variant(mut self, players: usize, settings: &[(&str, &str)]) -> Self {
        let mut rules = G::standard_rules();
        for (key, value) in settings {
            if let Err(error) = rules.set(key, value) {
                panic!("{error}");
            }
        }
        self.variants.push((players, rules));
        self
    }

    /// Mixes this policy into the random play, for a game that random play seldom ends. It must
    /// give a legal action.
    pub fn with_policy(self, policy: fn(View<'_, G>, &mut Rng) -> G::Action) -> Self {
        Self { policy, ..self }
    }

    /// Shows `audit` every state and sample, to assert that no card or piece is lost or doubled.
    pub fn with_state_audit(self, audit: fn(&G, &G::State)) -> Self {
        Self { audit_state: audit, ..self }
    }

    /// Shows `audit` the states before and after every action, to assert that a rule accounts for
    /// each change of score. At the start of play it gets one state twice.
    pub fn with_step_audit(self, audit: fn(&G, &G::State, &G::State)) -> Self {
        Self { audit_step: audit, ..self }
    }

    /// Plays `seeds` games from `games` in place of variants. Some must reach a turn limit.
    #[doc(hidden)]
    pub fn with_random_games(self, seeds: u32, games: Games<G>) -> Self {
        Self { seeds, random_games: Some(games), ..self }
    }

    pub(crate) fn driver(&self, deal: Deal) -> Driver<G> {
        Driver::new(deal, self.policy)
    }

    /// Runs `check` on a few deals of each seed.
    pub(crate) fn for_deals(&self, deals: u64, mut check: impl FnMut(&G, Deal)) {
        let mut check = |game: &G, seed| {
            (0..deals).for_each(|number| check(game, Deal::new(seed, number)));
        };
        if let Some(games) = self.random_games {
            return games(self.seeds, &mut check);
        }
        let standard = [(2, G::standard_rules())];
        let variants = if self.variants.is_empty() { &standard } else { &self.variants[..] };
        for (players, rules) in variants {
            let _context = Context(*players, rules);
            let game = G::new(rules, *players).unwrap_or_else(|error| panic!("{error}"));
            for seed in 0..self.seeds.div_ceil(variants.len() as u32) {
                check(&game, seed.into());
            }
        }
    }

    /// Shows `visit` every state of a few games of each seed.
    pub(crate) fn for_states(
        &self,
        deals: u64,
        mut visit: impl FnMut(&G, &G::State, &mut Driver<G>),
    ) {
        self.for_deals(deals, |game, deal| {
            let visit = |state: &G::State, driver: &mut Driver<G>| visit(game, state, driver);
            self.driver(deal).finish(game, &mut game.start(deal), visit);
        });
    }
}

/// Prints the players and rules if a check fails while it lives.
pub(crate) struct Context<'a>(pub usize, pub &'a Rules);

impl Drop for Context<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Self(players, rules) = self;
            let changed =
                rules.settings().iter().filter(|(param, value)| param.default() != *value);
            let changes = changed.map(|(param, value)| format!(" --set {}={value}", param.key()));
            eprintln!("this failed under --players {players}{}", changes.collect::<String>());
        }
    }
}
