//! What every [`Game`] must do, under random rules and play.
//!
//! To hold a game to it, implement [`Subject`] and name the game in [`conforms!`].

pub mod actions;
pub mod secrets;
pub mod states;
mod toy;

use proptest::strategy::BoxedStrategy;
use sleuthsim_games::{Deal, Game, Rng, Seat, View};

use crate::variant::{Variant, for_games};

/// What the suite needs to know about a game beyond its trait.
pub trait Subject: Game {
    /// How many sets of rules each check plays under.
    const CASES: u32;

    /// Rules that are mostly playable, with short games.
    fn variants() -> BoxedStrategy<Variant>;

    /// A legal action that brings the game on, since random play seldom does.
    fn purposeful(view: View<'_, Self>, rng: &mut Rng) -> Self::Action;

    /// What the rules let `seat` see of `event`, stated apart from the engine's own answer.
    fn visible(event: Self::Event, seat: Seat) -> Self::Event;

    /// Asserts that `state` has every card once.
    fn audit_cards(&self, state: &Self::State);

    /// Asserts that a rule accounts for each change of score between these states.
    fn audit_scores(&self, before: &Self::State, after: &Self::State);
}

pub fn legal<G: Game>(game: &G, state: &G::State) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.legal_actions(state, &mut actions);
    actions
}

/// Plays every seat: at random, with purpose, or a mix that is fixed for the game.
pub struct Driver {
    pub rng: Rng,
    purpose: f64,
}

impl Driver {
    pub fn new(deal: Deal) -> Self {
        let mut rng = deal.bot_stream(Seat::new(0));
        Self { purpose: [0.0, 0.6, 0.9, 1.0][rng.below(4)], rng }
    }

    /// The next action, or `None` at the end.
    pub fn choose<G: Subject>(&mut self, game: &G, state: &G::State) -> Option<G::Action> {
        let seat = game.to_act(state)?;
        let actions = legal(game, state);
        assert!(!actions.is_empty(), "a seat that must act has a legal action");
        Some(if self.rng.chance(self.purpose) {
            G::purposeful(View::new(game, state, seat), &mut self.rng)
        } else {
            actions[self.rng.below(actions.len())]
        })
    }

    pub fn any_seat(&mut self, game: &impl Game) -> Seat {
        Seat::new(self.rng.below(game.players()))
    }

    /// Plays to the end, showing `visit` each state on the way, the first and last included.
    pub fn finish<G: Subject>(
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

/// Runs `check` on a few deals under each of many rules.
pub fn for_deals<G: Subject>(deals: u64, mut check: impl FnMut(&G, Deal)) {
    for_games(G::CASES, G::variants(), |game, seed| {
        (0..deals).for_each(|number| check(game, Deal::new(seed, number)));
    });
}

/// Shows `visit` every state of a few games under each of many rules.
pub fn for_states<G: Subject>(deals: u64, mut visit: impl FnMut(&G, &G::State, &mut Driver)) {
    for_deals::<G>(deals, |game, deal| {
        let visit = |state: &G::State, driver: &mut Driver| visit(game, state, driver);
        Driver::new(deal).finish(game, &mut game.start(deal), visit);
    });
}

/// Declares the whole suite as tests of one game.
macro_rules! conforms {
    ($game:ty) => {
        $crate::conformance::conforms! { $game:
            actions::ids_and_names_are_unique_and_round_trip
            actions::legal_actions_rise_by_id_and_the_sensible_ones_are_among_them
            actions::exactly_the_legal_actions_are_accepted_and_others_change_nothing
            states::every_game_ends_with_no_card_or_score_unaccounted_for
            states::any_declared_values_are_refused_or_playable
            states::a_state_survives_json
            states::a_restart_equals_a_start
            states::every_seat_has_a_view_and_every_event_is_told_at_the_end
            secrets::a_sample_looks_the_same_to_its_seat
            secrets::a_sample_plays_on_to_a_legal_end
            secrets::games_that_differ_only_in_secrets_show_and_sample_alike
            secrets::a_sample_foresees_no_better_than_chance
        }
    };
    ($game:ty: $($module:ident::$check:ident)+) => {
        $(#[test]
        fn $check() {
            $crate::conformance::$module::$check::<$game>();
        })+
    };
}
pub(crate) use conforms;
