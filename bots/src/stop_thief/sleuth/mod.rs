//! `sleuth`: plans each turn, cards included, for the best chance to win. `cheater` is the same
//! planner with the truth in place of a belief.
//!
//! A plan is a card, a move and an arrest. Each of its outcomes leaves a race for the thief
//! ([`race`]), whose prizes are chances to win the game ([`purse`]).

mod atlas;
mod forecast;
mod hand;
mod judgement;
mod leads;
mod plays;
mod presses;
mod purse;
mod race;
mod turn;

use sleuthsim_games::stop_thief::{Action, Phase, State, StopThief};
use sleuthsim_games::{Bot, BotError, BotKind, CheatingBot, Game, Rng, View};

use atlas::Atlas;
use forecast::Forecast;
use hand::{Keeping, Kit};
pub use judgement::{JUDGEMENT, Judgement};
use leads::Leads;
use purse::Purse;
use turn::Turn;

const MOST_PLAYERS: usize = 4;

pub(super) fn kind() -> BotKind<StopThief> {
    let about = "plans each turn's card, move and arrest for the best chance to win the race";
    BotKind::new("sleuth", about, |setup| Ok(Sleuth::new(setup.game(), JUDGEMENT)))
}

pub(super) fn cheater() -> BotKind<StopThief> {
    let about = "plays like sleuth, but sees the thief and all hands, not the luck to come";
    BotKind::cheating("cheater", about, |setup| Ok(Cheater(Sleuth::new(setup.game(), JUDGEMENT))))
}

pub struct Sleuth {
    judgement: Judgement,
    atlas: Atlas,
    forecast: Forecast,
    purse: Purse,
    keeping: Keeping,
    usual_kit: Kit,
    players: usize,
    /// The chance that an arrest on the right space holds.
    success: f64,
    move_chance: f64,
    /// How much the clues of a round change what is known, from 0 to 1.
    clues: f64,
    licence_fee: u32,
    failure_bounty: u32,
    flees_from_false_arrest: bool,
}

impl Sleuth {
    pub fn new(game: &StopThief, judgement: Judgement) -> Self {
        let (settings, purse) = (game.rules().settings(), Purse::new(game, &judgement));
        let move_chance = settings.real("thief_move_chance");
        Self {
            judgement,
            atlas: Atlas::new(game, &judgement),
            forecast: Forecast::new(game),
            keeping: Keeping::new(game, &judgement, purse.mean_reward),
            purse,
            usual_kit: Kit::usual(game),
            players: game.players(),
            success: settings.real("arrest_success_chance"),
            move_chance,
            clues: (move_chance * game.players() as f64 / 1.5).min(1.0),
            licence_fee: settings.int("licence_fee"),
            failure_bounty: settings.int("bounty_per_failed_arrest"),
            flees_from_false_arrest: settings.flag("flee_after_false_arrest"),
        }
    }

    #[inline]
    fn decide(
        &self,
        view: View<'_, StopThief>,
        rng: &mut Rng,
        leads: impl FnOnce() -> Leads,
    ) -> Action {
        let may_act = match view.phase() {
            Phase::AfterRoll => true,
            _ if !view.card_played() && !view.hand().is_empty() => true,
            Phase::AfterMove => {
                let near = view.game().board().arrestable_from(view.pawn());
                near.iter().any(|&space| view.belief().probability(space) > 0.0)
            }
            _ => false,
        };
        if may_act { Turn::new(self, view, &leads()).decide(rng) } else { Action::EndTurn }
    }
}

impl Bot<StopThief> for Sleuth {
    type Memory = ();

    fn act(
        &self,
        _: &mut (),
        view: View<'_, StopThief>,
        rng: &mut Rng,
    ) -> Result<Action, BotError> {
        Ok(self.decide(view, rng, || Leads::inferred(view, self.usual_kit)))
    }
}

pub struct Cheater(pub Sleuth);

impl CheatingBot<StopThief> for Cheater {
    type Memory = ();

    fn cheat(
        &self,
        _: &mut (),
        view: View<'_, StopThief>,
        truth: &State,
        rng: &mut Rng,
    ) -> Result<Action, BotError> {
        Ok(self.0.decide(view, rng, || Leads::shown(view, truth)))
    }
}
