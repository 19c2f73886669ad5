//! The trait by which a bot plays many games at once.

use std::sync::Arc;

use super::state::States;
use super::view::{BatchView, Moment};
use crate::dick_tracy::DickTracy;
use crate::lanes::{Bytes, LaneSet, Mask, Mind, Minds, Row, Simd, Vectors, with_simd};
use crate::{AnyBot, Bot, BotError, BotKind, InputError, Setup};

/// A bot's *batch form*: its decisions, made for many games at once.
///
/// Declare such a bot with [`BotKind::batched`]. When every bot of a line-up has a batch form, a run
/// uses them. Replays, searches and other line-ups use [`Bot::act`], so **both forms must make the
/// same decisions from the same draws**, and a lane's answer must not depend on other lanes.
///
/// The games of a batch all have different deals, and a [`Mind`] is emptied for each game, so no
/// lane can tell a bot what is hidden from it in another. [`lanes`](crate::lanes) says how to keep
/// the code fast.
///
/// ```
/// use sleuthsim_games::dick_tracy::batch::{BatchBot, BatchView};
/// use sleuthsim_games::dick_tracy::{Action, DickTracy, Phase};
/// use sleuthsim_games::lanes::{Bytes, Mask, Mind, Simd};
/// use sleuthsim_games::{Bot, BotError, BotKind, Rng, View};
///
/// /// Always draws, solves when it can, and otherwise discards its first card.
/// struct Hasty;
///
/// type Answer<T> = Result<T, BotError>;
///
/// impl Bot<DickTracy> for Hasty {
///     type Memory = ();
///
///     fn act(&self, _: &mut (), view: View<'_, DickTracy>, _: &mut Rng) -> Answer<Action> {
///         Ok(match (view.phase(), view.game().solvable(view.hand()).next()) {
///             (Phase::TakeOrDraw, _) => Action::Draw,
///             (Phase::SolveOrDiscard, Some(case)) => Action::Solve(case),
///             _ => Action::Discard(view.hand().card_at(0).ok_or("no cards")?),
///         })
///     }
/// }
///
/// impl BatchBot for Hasty {
///     #[inline(always)]
///     fn take<S: Simd>(&self, view: BatchView<S>, _: &mut Mind<S>) -> Answer<Mask<S>> {
///         Ok(!view.asked())
///     }
///
///     #[inline(always)]
///     fn discard<S: Simd>(&self, view: BatchView<S>, _: &mut Mind<S>) -> Answer<Bytes<S>> {
///         Ok(view.hand().card_at(view.all(0)))
///     }
/// }
///
/// let kind = BotKind::batched("hasty", "never takes a discard", |_| Ok(Hasty));
/// ```
pub trait BatchBot: Bot<DickTracy> {
    /// How many bytes the bot remembers of each game. They are the slots of its [`Mind`].
    fn slots(&self) -> usize {
        0
    }

    /// Where it takes the top discard. In the other games it draws.
    fn take<S: Simd>(
        &self,
        view: BatchView<'_, S>,
        mind: &mut Mind<'_, S>,
    ) -> Result<Mask<S>, BotError>;

    /// The case that it solves in each game, or [`NONE`](super::NONE) where it would rather discard.
    /// Unless overridden, it solves the first that it can.
    #[inline(always)]
    fn solve<S: Simd>(
        &self,
        view: BatchView<'_, S>,
        _mind: &mut Mind<'_, S>,
    ) -> Result<Bytes<S>, BotError> {
        Ok(view.first_solvable())
    }

    /// The card that it discards in each game: where it did not solve, and under the setting
    /// `discard_after_solve` again after the refills.
    fn discard<S: Simd>(
        &self,
        view: BatchView<'_, S>,
        mind: &mut Mind<'_, S>,
    ) -> Result<Bytes<S>, BotError>;
}

impl BotKind<DickTracy> {
    /// Like [`BotKind::new`], for a bot that has a batch form.
    pub fn batched<B: BatchBot>(
        name: &str,
        about: &str,
        build: impl Fn(&Setup<'_, DickTracy>) -> Result<B, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self::declared(name, about, false, move |setup| {
            let bot = Arc::new(build(setup)?);
            Ok(AnyBot::with_batch_form(Arc::clone(&bot), bot as Arc<dyn AnyBatchBot>))
        })
    }
}

/// One of the methods of [`BatchBot`].
#[derive(Clone, Copy)]
pub(super) enum Decision {
    Take,
    Solve,
    Discard,
}

/// What a bot is asked.
pub(super) struct Question<'a> {
    pub decision: Decision,
    pub states: &'a States,
    pub moment: Moment,
    pub vectors: Vectors,
}

/// A [`BatchBot`] of any type, compiled for every instruction set.
pub(super) trait AnyBatchBot: Send + Sync {
    fn slots(&self) -> usize;

    /// Sets the lanes `asked` of `answers`. A yes is 1.
    fn answer(
        &self,
        question: &Question<'_>,
        asked: LaneSet,
        minds: &mut Minds,
        answers: &mut Row,
    ) -> Result<(), BotError>;
}

impl<B: BatchBot> AnyBatchBot for B {
    fn slots(&self) -> usize {
        BatchBot::slots(self)
    }

    fn answer(
        &self,
        question: &Question<'_>,
        asked: LaneSet,
        minds: &mut Minds,
        answers: &mut Row,
    ) -> Result<(), BotError> {
        with_simd!(question.vectors, simd => {
            let &Question { decision, states, moment, .. } = question;
            let asked = Mask::of(simd, asked);
            let view = BatchView { states, moment, asked };
            let mind = &mut minds.open(&states.deals, moment.seat, asked);
            let answer = match decision {
                Decision::Take => self.take(view, mind)?.pick(1, 0),
                Decision::Solve => self.solve(view, mind)?,
                Decision::Discard => self.discard(view, mind)?,
            };
            answers.set_in(asked, answer);
            Ok(())
        })
    }
}
