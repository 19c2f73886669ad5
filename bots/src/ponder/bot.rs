//! `ponderer`: plays as its base bot does, unless playouts prove another action better.

use std::marker::PhantomData;
use std::sync::Arc;

use sleuthsim_games::learning::one_by_one;
use sleuthsim_games::shared::{Shared, TrialRecipe};
use sleuthsim_games::{
    Bot, BotError, BotKind, Fault, InputError, Param, Player, Rng, Rules, Setup, View,
};

use super::contest::{Challenger, HEAT, thin, winner};
use super::playouts::{Playouts, Reach};
use super::{Counsel, Ponder};
use crate::luck::{self, Judge};
use crate::nested::nested;

pub(crate) fn ponderer<G: Ponder>() -> BotKind<G> {
    let about = "plays as another bot does, unless paired playouts prove a better move";
    let base = "the bot that it builds on, as NAME[/KEY=VALUE]…";
    let caution = "the fewest standard errors by which a move must beat that bot's";
    [
        Param::int("playouts", 1000, 0..=1_000_000, "the most playouts for each decision"),
        Param::text("base", G::BASE, base),
        Param::real("caution", 1.5, 0.0..=100.0, caution),
        Param::int(
            "practice",
            50_000,
            1..=100_000_000,
            "games that its judge learns from, in set-up",
        ),
    ]
    .into_iter()
    .fold(BotKind::new("ponderer", about, Ponderer::new), BotKind::with_param)
}

/// All that a bot's judge follows from.
pub struct Schooling<G> {
    rules: Rules,
    players: usize,
    games: u64,
    game: PhantomData<fn() -> G>,
}

impl<G> PartialEq for Schooling<G> {
    fn eq(&self, other: &Self) -> bool {
        (&self.rules, self.players, self.games) == (&other.rules, other.players, other.games)
    }
}

impl<G: Ponder> TrialRecipe for Schooling<G> {
    type Made = Arc<Judge<G>>;

    fn try_build(&self) -> Result<Self::Made, InputError> {
        let game = G::new(&self.rules, self.players)?;
        let judge = luck::fit(&game, Some(self.games), &one_by_one, &mut |_, _| true)?;
        Ok(Arc::new(judge.expect("nothing stops the fit")))
    }

    fn size(judge: &Self::Made) -> usize {
        judge.to_bytes().len()
    }
}

struct Ponderer<G: Ponder> {
    counsel: Counsel<G>,
    playouts: usize,
    reach: Reach,
    caution: f64,
    /// While this is held, other bots find the judge already fitted.
    _judge: Shared<Arc<Judge<G>>>,
}

struct Desk<G: Ponder> {
    base: Player<G>,
    playouts: Playouts<G>,
    actions: Vec<G::Action>,
    field: Vec<Challenger<G::Action>>,
    /// The base bot's choice and the gain over it, if the last decision overruled it.
    overruled: Option<(G::Action, f64)>,
}

impl<G: Ponder> Ponderer<G> {
    fn new(setup: &Setup<'_, G>) -> Result<Self, InputError> {
        let (game, params) = (setup.game(), setup.params());
        let base =
            nested(setup, "base").map_err(|error| error.at("`base` of ponderer is a bot"))?;
        let playouts: usize = params.int("playouts");
        // More playouts would bring the judge's errors to light, so they go further before it speaks.
        let rounds = G::ROUNDS + (playouts.max(1).ilog2() / 2).saturating_sub(5);
        let judge = G::judges().try_get(Schooling {
            rules: game.rules().clone(),
            players: game.players(),
            games: params.int("practice"),
            game: PhantomData,
        })?;
        Ok(Self {
            // It takes its rivals to play well, since it needs no search to beat one that does not.
            counsel: Counsel { base, judge: Arc::clone(&judge), habits: game.habits(), doubt: 0.0 },
            playouts,
            reach: Reach { rounds, measures_luck: false },
            caution: params.real("caution"),
            _judge: judge,
        })
    }

    /// The action that is proved better than `advice`, if one is, and its gain.
    fn challenge(
        &self,
        Desk { playouts, actions, field, .. }: &mut Desk<G>,
        view: View<'_, G>,
        advice: G::Action,
        rng: &mut Rng,
    ) -> Result<Option<(G::Action, f64)>, Fault> {
        G::sensible_actions(view, actions);
        actions.retain(|&action| action != advice);
        rng.shuffle(actions);
        field.clear();
        // A small budget tries only as many as can have one heat.
        let room = (self.playouts / HEAT).saturating_sub(1);
        field.extend(actions.iter().take(room).copied().map(Challenger::new));
        if field.is_empty() {
            return Ok(None);
        }
        let (question, mut budget) = (&mut playouts.ask(&self.counsel, view, rng), self.playouts);
        while let Some(left) = budget.checked_sub(HEAT * (field.len() + 1)) {
            budget = left;
            for _ in 0..HEAT {
                let guess = playouts.guess(question, rng);
                let standard = playouts.worth(question, guess, advice, self.reach)?;
                for one in field.iter_mut() {
                    one.add(playouts.worth(question, guess, one.action, self.reach)? - standard);
                }
            }
            if !thin(field, self.caution) {
                break;
            }
        }
        Ok(winner(field, self.caution).map(|winner| (winner.action, winner.gain())))
    }
}

impl<G: Ponder> Bot<G> for Ponderer<G> {
    type Memory = Option<Desk<G>>;

    fn begin(
        &self,
        memory: &mut Self::Memory,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<(), BotError> {
        let desk = memory.get_or_insert_with(|| Desk {
            base: self.counsel.base.player(),
            playouts: Playouts::new(&self.counsel, view.game()),
            actions: Vec::new(),
            field: Vec::new(),
            overruled: None,
        });
        // With the seat's own stream, the base bot plays the very games that it would play alone.
        desk.base.begin(view, rng.clone())?;
        *rng = Rng::seeded(rng.word());
        Ok(())
    }

    fn act(
        &self,
        memory: &mut Self::Memory,
        view: View<'_, G>,
        rng: &mut Rng,
    ) -> Result<G::Action, BotError> {
        let desk = memory.as_mut().ok_or("it was asked to act before it took its seat")?;
        let advice = desk.base.choose(view)?;
        let better = self.challenge(desk, view, advice, rng);
        let better = better.map_err(|fault| format!("a playout of its search failed: {fault}"))?;
        desk.overruled = better.map(|(_, gain)| (advice, gain));
        Ok(better.map_or(advice, |(action, _)| action))
    }

    fn warnings(&self) -> Vec<String> {
        self.counsel.base.warnings()
    }

    fn note(&self, memory: &Self::Memory, view: View<'_, G>, _: G::Action) -> Option<String> {
        let (advice, gain) = memory.as_ref()?.overruled?;
        let (points, advice) = (100.0 * gain, view.game().action_name(advice));
        Some(format!("about {points:.1} points better than its base bot's `{advice}`"))
    }

    fn end(&self, memory: &mut Self::Memory, view: View<'_, G>) -> Result<(), BotError> {
        Ok(memory.as_mut().map_or(Ok(()), |desk| desk.base.end(view))?)
    }
}
