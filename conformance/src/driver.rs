//! Plays every seat of a game, for the checks to watch.

use sleuthsim_games::{Deal, Game, Rng, Seat, View};

/// Gives a legal action for the seat that must act.
pub type Policy<G> = fn(View<'_, G>, &mut Rng) -> <G as Game>::Action;

/// The legal actions in `state`.
pub fn legal<G: Game>(game: &G, state: &G::State) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.legal_actions(state, &mut actions);
    actions
}

/// The value of each metric in `state`, or `u32::MAX` if the game leaves it unwritten.
pub fn metrics<G: Game>(game: &G, state: &G::State) -> Vec<u32> {
    let mut values = vec![u32::MAX; game.metrics().len()];
    game.measure(state, &mut values);
    values
}

/// Plays at random, by a policy, or by a mix that is fixed for the game.
pub struct Driver<G: Game> {
    pub(crate) rng: Rng,
    policy: Policy<G>,
    share_by_policy: f64,
}

impl<G: Game> Driver<G> {
    /// The driver of this deal.
    pub fn new(deal: Deal, policy: Policy<G>) -> Self {
        let mut rng = deal.bot_stream(Seat::new(0));
        Self { share_by_policy: [0.0, 0.6, 0.9, 1.0][rng.below(4)], rng, policy }
    }

    /// The next action, or `None` at the end.
    pub fn choose(&mut self, game: &G, state: &G::State) -> Option<G::Action> {
        let seat = game.to_act(state)?;
        let actions = legal(game, state);
        assert!(!actions.is_empty(), "a seat that must act has a legal action");
        Some(if self.rng.chance(self.share_by_policy) {
            (self.policy)(View::new(game, state, seat), &mut self.rng)
        } else {
            actions[self.rng.below(actions.len())]
        })
    }

    /// One of the seats, at random.
    pub fn any_seat(&mut self, game: &G) -> Seat {
        Seat::new(self.rng.below(game.players()))
    }

    /// Plays to the end, showing `visit` each state on the way, the first and last included.
    pub(crate) fn finish(
        &mut self,
        game: &G,
        state: &mut G::State,
        mut visit: impl FnMut(&G::State, &mut Self),
    ) {
        visit(state, self);
        let mut decisions = 0;
        while let Some(action) = self.choose(game, state) {
            decisions += 1;
            assert!(decisions <= game.max_decisions(), "a game ends within max_decisions");
            game.apply(state, action).expect("a legal action is accepted");
            visit(state, self);
        }
    }
}
