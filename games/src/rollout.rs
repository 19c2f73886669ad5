//! Playing a sample on, as a search does many times for each decision.

use std::sync::Arc;

use crate::{Bot, Deal, Fault, Game, IllegalAction, Rng, Seat, View};

/// What one seat has scored in a playout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gain {
    /// Its score when last looked at.
    pub score: u32,
    /// The changes of its score, each at the weight of its moment.
    pub weighted: f64,
}

/// How far a playout has come, and what it has brought each seat.
#[derive(Debug, PartialEq)]
pub struct Course {
    /// The most decisions of all seats together.
    depth: u64,
    /// What each decision multiplies the weight by.
    fade: f64,
    decisions: u64,
    weight: f64,
    /// By seat.
    gains: Vec<Gain>,
}

impl Course {
    /// For playouts of at most `depth` decisions, each of which multiplies the weight by `fade`.
    pub fn new(players: usize, depth: u64, fade: f64) -> Self {
        Self { depth, fade, decisions: 0, weight: 1.0, gains: vec![Gain::default(); players] }
    }

    /// Starts a playout with `action`, which the seat of `root` plays on a sample of that view.
    #[inline]
    pub fn open<G: Game>(
        &mut self,
        root: View<'_, G>,
        sample: &mut G::State,
        action: G::Action,
    ) -> Result<(), IllegalAction> {
        (self.decisions, self.weight) = (1, 1.0);
        for (seat, gain) in Seat::all(self.gains.len()).zip(&mut self.gains) {
            *gain = Gain { score: root.score(seat), weighted: 0.0 };
        }
        root.game().apply(sample, action)?;
        self.record(root.game(), sample, root.seat());
        Ok(())
    }

    /// The seat that must act, unless the game or the playout is over.
    #[inline(always)]
    pub fn to_act<G: Game>(&self, game: &G, state: &G::State) -> Option<Seat> {
        game.to_act(state).filter(|_| self.decisions < self.depth)
    }

    /// Plays `action` for `seat`, which must be the one to act.
    #[inline(always)]
    pub fn apply<G: Game>(
        &mut self,
        game: &G,
        state: &mut G::State,
        seat: Seat,
        action: G::Action,
    ) -> Result<(), IllegalAction> {
        game.apply(state, action)?;
        self.count();
        self.record(game, state, seat);
        Ok(())
    }

    /// Counts a decision that has been played, and has changed no score.
    #[inline(always)]
    pub(crate) fn count(&mut self) {
        (self.decisions, self.weight) = (self.decisions + 1, self.weight * self.fade);
    }

    /// Ends the playout, and gives each seat's gain.
    #[inline]
    pub fn close<G: Game>(&mut self, game: &G, state: &G::State) -> &[Gain] {
        Seat::all(self.gains.len()).for_each(|seat| self.record(game, state, seat));
        &self.gains
    }

    /// The decisions so far.
    #[inline]
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// What a win or a point counts now.
    #[inline]
    pub fn weight(&self) -> f64 {
        self.weight
    }

    #[inline(always)]
    fn record<G: Game>(&mut self, game: &G, state: &G::State, seat: Seat) {
        let (score, gain) = (game.score(state, seat), &mut self.gains[seat.index()]);
        if score != gain.score {
            gain.weighted += self.weight * (f64::from(score) - f64::from(gain.score));
            gain.score = score;
        }
    }
}

/// One bot at every seat, with a memory and a random stream for each.
pub trait Rollout<G: Game>: Send {
    /// The bot's choice if it took the seat of `view` now, with `rng` as its stream.
    fn advise(&mut self, view: View<'_, G>, rng: Rng) -> Result<G::Action, Fault>;

    /// Takes every seat with an empty memory, and with the streams of `luck`.
    fn begin(&mut self, game: &G, state: &G::State, luck: Deal) -> Result<(), Fault>;

    /// The choice for the seat of `view`, which is not checked.
    fn choose(&mut self, view: View<'_, G>) -> Result<G::Action, Fault>;

    /// Makes every decision that is left of `course`.
    fn play_on(&mut self, game: &G, state: &mut G::State, course: &mut Course)
    -> Result<(), Fault>;
}

pub(crate) fn at_every_seat<G: Game, B: Bot<G>>(
    bot: Arc<B>,
    players: usize,
) -> Box<dyn Rollout<G>> {
    let seats = (0..players).map(|_| (B::Memory::default(), Rng::seeded(0))).collect();
    Box::new(AtEverySeat { bot, seats })
}

struct AtEverySeat<G: Game, B: Bot<G>> {
    bot: Arc<B>,
    seats: Vec<(B::Memory, Rng)>,
}

impl<G: Game, B: Bot<G>> AtEverySeat<G, B> {
    #[inline]
    fn sit(&mut self, view: View<'_, G>, stream: Rng) -> Result<(), Fault> {
        let (memory, rng) = &mut self.seats[view.seat().index()];
        *rng = stream;
        self.bot.begin(memory, view, rng).map_err(Fault::Failed)
    }
}

impl<G: Game, B: Bot<G>> Rollout<G> for AtEverySeat<G, B> {
    fn advise(&mut self, view: View<'_, G>, rng: Rng) -> Result<G::Action, Fault> {
        self.sit(view, rng)?;
        self.choose(view)
    }

    fn begin(&mut self, game: &G, state: &G::State, luck: Deal) -> Result<(), Fault> {
        Seat::all(self.seats.len())
            .try_for_each(|seat| self.sit(View::new(game, state, seat), luck.bot_stream(seat)))
    }

    fn choose(&mut self, view: View<'_, G>) -> Result<G::Action, Fault> {
        let (memory, rng) = &mut self.seats[view.seat().index()];
        self.bot.act(memory, view, rng).map_err(Fault::Failed)
    }

    // The loop is on this side of the virtual call so that the bot and the rules inline into it.
    fn play_on(
        &mut self,
        game: &G,
        state: &mut G::State,
        course: &mut Course,
    ) -> Result<(), Fault> {
        let (bot, seats) = (&*self.bot, &mut self.seats[..]);
        game.play_on(
            state,
            course,
            #[inline(always)]
            |view| {
                let (memory, rng) = &mut seats[view.seat().index()];
                bot.act(memory, view, rng).map_err(Fault::Failed)
            },
        )
    }
}
