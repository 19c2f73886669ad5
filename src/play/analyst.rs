//! Weighs decisions and measures luck for `analyse`, without the game's type.

use std::sync::Arc;

use sleuthsim_bots::luck::{Judge, Meter};
use sleuthsim_bots::ponder::{Appraiser, Trials};
use sleuthsim_games::{Deal, Fault, Game, InputError, Purpose, Rng, View};

use super::luck::Fitting;
use super::pondering::Pondering;
use super::position::Position;
use super::typed_game::TypedGame;
use crate::error::refuse;

const MEASURES: Purpose = Purpose::named("measures of luck");
/// One measure of a step's luck is unbiased but rough, so the mean of so many is shown.
const REPEATS: u32 = 32;

/// How a game stands after the deal or a decision, as the judge sees it with nothing hidden.
pub struct Fortune {
    /// Each seat's chance of winning.
    pub chances: Vec<f64>,
    /// What luck has just added to each.
    pub luck: Vec<f64>,
}

/// Goes through the positions of one compiled game.
pub trait Analyst: Send + Sync {
    /// The bot that plays its playouts.
    fn base(&self) -> &str;

    /// See [`Appraiser::appraise`], for the seat that must act. Each action is its id and its name.
    fn weigh(
        &self,
        position: &dyn Position,
        played: Option<usize>,
        playouts: usize,
        rng: &mut Rng,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Trials<(usize, String)>>, Fault>;

    /// One for `deal`, and one for each of the actions that were played on it.
    fn fortunes(&self, deal: Deal, actions: &[usize]) -> Vec<Fortune>;
}

/// A compiled game that may have an analyst.
pub trait Consultable {
    /// One whose playouts `bot` plays, or else the game's best. `None` if `fitting` was stopped.
    fn analyst(
        &self,
        bot: Option<&str>,
        fitting: &mut Fitting<'_>,
    ) -> Result<Option<Box<dyn Analyst>>, InputError>;
}

impl<G: Game> Consultable for TypedGame<G> {
    fn analyst(
        &self,
        bot: Option<&str>,
        fitting: &mut Fitting<'_>,
    ) -> Result<Option<Box<dyn Analyst>>, InputError> {
        let Some((pondering, judging)) = self.abilities.pondering.zip(self.abilities.judging)
        else {
            refuse!(
                "{} has no judge of its positions, so it cannot be analysed; use `replay`",
                G::NAME
            );
        };
        let (Pondering { base, appraiser }, judging) = (pondering(), judging());
        let base = bot.unwrap_or(base).to_owned();
        let kind = self.roster.find(self.roster.parse(&base)?.name())?;
        if kind.cheats() {
            refuse!(
                "`{}` cheats, and playouts must keep to what a seat knows; name another bot",
                kind.name()
            );
        }
        let bot = self.bot(&base).map_err(|error| error.at(format_args!("bot `{base}`")))?;
        let game = Arc::clone(&self.game);
        Ok(judging.judge(&game, fitting)?.map(Arc::new).map(|judge| {
            let appraiser = appraiser(&game, kind.name(), bot, Arc::clone(&judge));
            Box::new(TypedAnalyst { game, base, appraiser, judge, meter: judging.meter }) as _
        }))
    }
}

struct TypedAnalyst<G: Game> {
    game: Arc<G>,
    base: String,
    appraiser: Box<dyn Appraiser<G>>,
    judge: Arc<Judge<G>>,
    meter: fn(&G, Arc<Judge<G>>) -> Meter<G>,
}

impl<G: Game> Analyst for TypedAnalyst<G> {
    fn base(&self) -> &str {
        &self.base
    }

    fn weigh(
        &self,
        position: &dyn Position,
        played: Option<usize>,
        playouts: usize,
        rng: &mut Rng,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Trials<(usize, String)>>, Fault> {
        let (game, state) =
            (&*self.game, position.state().downcast_ref().expect("it is of this game"));
        let view = View::new(game, state, game.to_act(state).expect("a seat must act"));
        let played = played.and_then(|id| game.action(id));
        let named = |Trials { action, worths }| Trials {
            action: (game.action_id(action), game.action_name(action)),
            worths,
        };
        let all = self.appraiser.appraise(view, played, playouts, rng, goes_on)?;
        Ok(all.into_iter().map(named).collect())
    }

    fn fortunes(&self, deal: Deal, actions: &[usize]) -> Vec<Fortune> {
        let (game, rng) = (&*self.game, &mut deal.stream(MEASURES));
        let (mut state, mut meter) =
            (game.start(deal), (self.meter)(game, Arc::clone(&self.judge)));
        let follow = |action: Option<&usize>| {
            let (before, mut luck) = (state.clone(), vec![0.0; game.players()]);
            for _ in 0..REPEATS {
                state.clone_from(&before);
                meter.clear();
                match action.and_then(|&id| game.action(id)) {
                    Some(action) => {
                        meter.apply(game, &mut state, action, rng).expect("it was played")
                    }
                    None => meter.open(game, &state, rng),
                }
                luck.iter_mut()
                    .zip(meter.luck())
                    .for_each(|(mean, one)| *mean += one / f64::from(REPEATS));
            }
            let chances = meter.chances(game, &state).iter().copied().map(f64::from).collect();
            Fortune { chances, luck }
        };
        [None].into_iter().chain(actions.iter().map(Some)).map(follow).collect()
    }
}
