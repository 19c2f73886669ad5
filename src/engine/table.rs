//! Plays single games: for a run, and again for a replay.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sleuthsim_games::balance::{Depth, Notes, Survey};
use sleuthsim_games::{AnyBot, Deal, Fault, Game, Narration, Outcome, Player, Purpose, Seat, View};

use crate::balance::{Course, Race};
use crate::experiment::OnBotError;
use crate::outside::is_fatal;

/// The stream of the random moves that stand in for a bot that forfeited, and of tie-breaks.
const STAND_IN: Purpose = Purpose::named("stand-in");

/// The streams of the bots when a game is played a second time.
const SECOND_BOTS: Purpose = Purpose::named("second bots");

// The ways to play a game. They are constants so that a plain game pays for none of the others.
const PLAIN: u8 = 0;
const RECORDED: u8 = 1;
const WATCHED: u8 = 2;
const SECOND: u8 = 3;

/// One game to play.
#[derive(Clone, Copy)]
pub(crate) struct Sitting<'a> {
    pub deal: Deal,
    /// For each seat, the place in the line-up of the bot that sits there.
    pub seating: &'a [u8],
    pub on_bot_error: OnBotError,
    pub cancel: &'a AtomicBool,
}

/// How a game ended.
pub(crate) struct Ending<'a> {
    pub winner: Option<Seat>,
    /// The winner's score less the best rival's. It is 0 with no winner, or after a forfeit.
    pub margin: u32,
    /// The value of each of the game's metrics.
    pub metrics: &'a [u32],
    /// The seats that forfeited, with the causes.
    pub forfeits: &'a [(Seat, String)],
}

/// Why a game did not end.
pub(crate) enum Halt {
    Cancelled,
    Fault(Fault),
}

/// One decision of a replayed game.
pub(crate) struct Decision {
    /// How many events came before it.
    pub after_events: usize,
    pub seat: Seat,
    pub action: String,
    pub action_id: usize,
}

/// What happened in a replayed game, as far as it got.
pub(crate) struct Story {
    pub events: Vec<Narration>,
    pub decisions: Vec<Decision>,
    /// The compiled game, for whoever knows its type.
    pub game: Arc<dyn Any + Send + Sync>,
}

/// A state and a player for each bot of a line-up, reused from game to game.
pub(crate) trait Table: Send {
    fn play(&mut self, sitting: Sitting<'_>) -> Result<Ending<'_>, Halt>;
    /// Like `play`, but follows the scores. A game that a bot forfeited has no course.
    fn watch(&mut self, sitting: Sitting<'_>) -> Result<(Ending<'_>, Option<Course>), Halt>;
    /// Who wins the same game when the bots have other random streams.
    fn second_winner(&mut self, sitting: Sitting<'_>) -> Result<Option<Seat>, Halt>;
    fn survey(&self, depth: Depth) -> Survey;
    /// Appends what the last game gives for the survey.
    fn take_notes(&self, depth: Depth, notes: &mut Notes);
    /// Like `play`, but keeps the decisions for [`Table::story`].
    fn replay(&mut self, sitting: Sitting<'_>) -> Result<Ending<'_>, Halt>;
    /// The game that was last replayed, even if a fault or a panic cut it short.
    fn story(&mut self, deal: Deal) -> Story;
    /// Whose bot was last called, unless the engine has run since. It is to blame for a halt.
    fn active_seat(&self) -> Option<Seat>;
}

pub(super) struct TypedTable<G: Game> {
    game: Arc<G>,
    state: G::State,
    bots: Vec<AnyBot<G>>,
    players: Vec<Player<G>>,
    active: Option<Seat>,
    metrics: Vec<u32>,
    forfeits: Vec<(Seat, String)>,
    decisions: Vec<Decision>,
    race: Race,
}

impl<G: Game> TypedTable<G> {
    pub(super) fn new(game: Arc<G>, bots: Vec<AnyBot<G>>) -> Self {
        Self {
            state: game.start(Deal::new(0, 0)),
            players: bots.iter().map(AnyBot::player).collect(),
            active: None,
            metrics: vec![0; game.metrics().len()],
            forfeits: Vec::new(),
            decisions: Vec::new(),
            race: Race::default(),
            bots,
            game,
        }
    }

    #[inline]
    fn run<const WAY: u8>(&mut self, sitting: Sitting<'_>) -> Result<Option<Seat>, Halt> {
        self.active = None;
        self.forfeits.clear();
        self.decisions.clear();
        self.game.restart(&mut self.state, sitting.deal);
        for seat in Seat::all(sitting.seating.len()) {
            self.call(sitting, seat, |player, game, state, _| {
                let rng = match WAY {
                    SECOND => sitting.deal.stream(SECOND_BOTS.numbered(seat.index() as u64)),
                    _ => sitting.deal.bot_stream(seat),
                };
                player.begin(View::new(game, state, seat), rng)
            })?;
        }
        if WAY == WATCHED {
            self.race.start(scores(&*self.game, &self.state));
        }
        let mut to_act = self.game.to_act(&self.state);
        let mut stand_in_moves = 0;
        while let Some(seat) = to_act {
            if sitting.cancel.load(Ordering::Relaxed) {
                return Err(Halt::Cancelled);
            }
            if !self.forfeits.is_empty() {
                if self.forfeits.len() + 1 >= sitting.seating.len() {
                    break;
                }
                if self.has_forfeited(seat) {
                    stand_in_moves += 1;
                    to_act = self.stand_in(sitting.deal, seat, stand_in_moves)?;
                    continue;
                }
            }
            let next = self.call(sitting, seat, |player, game, state, decisions| {
                if WAY == PLAIN || WAY == SECOND {
                    return player.play(game, state, seat);
                }
                let action = player.choose(View::new(game, state, seat))?;
                if WAY == RECORDED {
                    return apply_recorded(game, state, seat, action, decisions);
                }
                game.apply(state, action)?;
                Ok(game.to_act(state))
            })?;
            if WAY == WATCHED {
                self.race.decided(scores(&*self.game, &self.state));
            }
            to_act = next.unwrap_or_else(|| self.game.to_act(&self.state));
        }
        for seat in Seat::all(sitting.seating.len()) {
            if to_act.is_none() && !self.has_forfeited(seat) {
                self.call(sitting, seat, |player, game, state, _| {
                    player.end(View::new(game, state, seat))
                })?;
            }
        }
        self.active = None;
        Ok(self.winner(sitting.deal))
    }

    #[inline]
    fn ending(&mut self, winner: Option<Seat>) -> Ending<'_> {
        self.game.measure(&self.state, &mut self.metrics);
        let margin = winner.filter(|_| self.forfeits.is_empty()).map_or(0, |winner| {
            // A product, because a branch on who won could not be predicted.
            let rivals = scores(&*self.game, &self.state).enumerate();
            let rivals = rivals.map(|(seat, score)| score * u32::from(seat != winner.index()));
            self.game.score(&self.state, winner).saturating_sub(rivals.fold(0, u32::max))
        });
        Ending { winner, margin, metrics: &self.metrics, forfeits: &self.forfeits }
    }

    /// Calls the player at `seat`. Gives `None` if it forfeited.
    #[inline]
    fn call<T>(
        &mut self,
        sitting: Sitting<'_>,
        seat: Seat,
        call: impl FnOnce(&mut Player<G>, &G, &mut G::State, &mut Vec<Decision>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Halt> {
        self.active = Some(seat);
        let place = usize::from(sitting.seating[seat.index()]);
        match call(&mut self.players[place], &self.game, &mut self.state, &mut self.decisions) {
            Ok(result) => Ok(Some(result)),
            Err(fault) if sitting.on_bot_error == OnBotError::Stop || is_fatal(&fault) => {
                Err(Halt::Fault(fault))
            }
            Err(fault) => {
                self.forfeit(seat, place, &fault);
                Ok(None)
            }
        }
    }

    #[cold]
    fn forfeit(&mut self, seat: Seat, place: usize, fault: &Fault) {
        self.forfeits.push((seat, fault.to_string()));
        self.players[place] = self.bots[place].player();
    }

    fn has_forfeited(&self, seat: Seat) -> bool {
        self.forfeits.iter().any(|&(forfeiter, _)| forfeiter == seat)
    }

    /// Makes one random move for a seat that has forfeited, so that the others can play on.
    #[cold]
    fn stand_in(&mut self, deal: Deal, seat: Seat, move_number: u64) -> Result<Option<Seat>, Halt> {
        self.active = None;
        let mut actions = Vec::new();
        self.game.legal_actions(&self.state, &mut actions);
        let mut rng = deal.stream(STAND_IN.numbered(move_number));
        let action = actions[rng.below(actions.len())];
        apply_recorded(&*self.game, &mut self.state, seat, action, &mut self.decisions)
            .map_err(Halt::Fault)
    }

    /// A seat that forfeited never wins: the best score among the others does, ties drawn by lot.
    #[inline]
    fn winner(&self, deal: Deal) -> Option<Seat> {
        let outcome = self.game.outcome(&self.state);
        let winner = outcome.and_then(Outcome::winner);
        if self.forfeits.is_empty() {
            return winner;
        }
        let mut left: Vec<Seat> =
            Seat::all(self.players.len()).filter(|&seat| !self.has_forfeited(seat)).collect();
        if left.len() > 1 && winner.is_none_or(|seat| left.contains(&seat)) {
            return winner;
        }
        deal.stream(STAND_IN).shuffle(&mut left);
        left.into_iter().max_by_key(|&seat| self.game.score(&self.state, seat))
    }
}

#[inline]
fn scores<G: Game>(game: &G, state: &G::State) -> impl Iterator<Item = u32> {
    Seat::all(game.players()).map(|seat| game.score(state, seat))
}

fn apply_recorded<G: Game>(
    game: &G,
    state: &mut G::State,
    seat: Seat,
    action: G::Action,
    decisions: &mut Vec<Decision>,
) -> Result<Option<Seat>, Fault> {
    let after_events = game.events(state).len();
    game.apply(state, action)?;
    decisions.push(Decision {
        after_events,
        seat,
        action: game.action_name(action),
        action_id: game.action_id(action),
    });
    Ok(game.to_act(state))
}

impl<G: Game> Table for TypedTable<G> {
    fn play(&mut self, sitting: Sitting<'_>) -> Result<Ending<'_>, Halt> {
        self.run::<PLAIN>(sitting).map(|winner| self.ending(winner))
    }

    fn watch(&mut self, sitting: Sitting<'_>) -> Result<(Ending<'_>, Option<Course>), Halt> {
        let winner = self.run::<WATCHED>(sitting)?;
        let course = self.forfeits.is_empty().then(|| self.race.course(winner));
        Ok((self.ending(winner), course))
    }

    fn second_winner(&mut self, sitting: Sitting<'_>) -> Result<Option<Seat>, Halt> {
        self.run::<SECOND>(sitting)
    }

    fn survey(&self, depth: Depth) -> Survey {
        self.game.survey(depth)
    }

    fn take_notes(&self, depth: Depth, notes: &mut Notes) {
        self.game.take_notes(&self.state, depth, notes);
    }

    fn replay(&mut self, sitting: Sitting<'_>) -> Result<Ending<'_>, Halt> {
        self.run::<RECORDED>(sitting).map(|winner| self.ending(winner))
    }

    fn story(&mut self, deal: Deal) -> Story {
        Story {
            events: self.game.narrate(&self.state, deal),
            decisions: std::mem::take(&mut self.decisions),
            game: self.game.clone(),
        }
    }

    fn active_seat(&self) -> Option<Seat> {
        self.active
    }
}

/// What a caught panic said.
pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<&str>().copied();
    let text = text.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    format!("it panicked: {}", text.unwrap_or("no message"))
}
