//! Many games of one learner against built-in bots, stepped together.

use std::sync::{Arc, Mutex, PoisonError};

use sleuthsim_games::{Deal, Fault, Game, InputError, Outcome, Player, Purpose, Seat, View};

use super::pool::Pool;
use super::position::Position;
use super::typed_game::TypedGame;

const SEATING: Purpose = Purpose::named("learner's seating");

/// Games that a thread takes at once.
pub const EPISODES_AT_ONCE: usize = 16;

/// What to do in one game.
#[derive(Clone, Copy)]
pub enum Cue {
    /// Start the first deal of this seed, or else the next deal.
    Reset(Option<u64>),
    /// Play the action with this id; or start the next deal, if the last step ended one.
    Step(usize),
}

/// What one step of one game gave.
#[derive(Clone, Copy, Default)]
pub struct Feedback {
    /// 1 for a win, which the losers pay in equal shares.
    pub reward: f32,
    /// The game has been won or forfeited.
    pub terminated: bool,
    /// The game has reached its turn limit.
    pub truncated: bool,
    /// The action was illegal.
    pub forfeit: bool,
}

/// What leads to a game's present: its seed, its deal, and the ids of the learner's actions.
///
/// A bot's memory cannot be written out, so a copy plays the game again.
pub type Trail = (u64, u64, Vec<u32>);

/// The games. A slice of arrays or of masks has one row for each, which is overwritten.
pub trait Episodes: Send {
    /// On the calling thread, and on those of `pool`.
    fn advance(
        &mut self,
        cues: &[Cue],
        arrays: &mut [f32],
        masks: &mut [i8],
        pool: &Pool,
    ) -> Result<Vec<Feedback>, Fault>;
    /// One game, and the learner's seat in it.
    fn position(&self, index: usize) -> (Box<dyn Position>, Seat);
    /// The masks that the last step gave.
    fn masks(&self, masks: &mut [i8]);
    /// One for each game.
    fn trails(&self) -> Vec<Trail>;
    /// Takes each game to the end of its trail.
    fn follow(&mut self, trails: Vec<Trail>) -> Result<(), Fault>;
}

struct Episode<G: Game> {
    state: G::State,
    opponents: Vec<Player<G>>,
    /// For each seat, a position in `opponents`. The learner's is their number.
    seating: Vec<usize>,
    seat: Seat,
    seed: u64,
    deal: u64,
    /// The ids of the learner's actions in this deal.
    taken: Vec<u32>,
    /// Its legal actions now, kept so that a mask is cheap to give again.
    legal: Vec<G::Action>,
    has_ended: bool,
}

impl<G: Game> Episode<G> {
    fn start(&mut self, game: &G, fixed: Option<Seat>) -> Result<(), Fault> {
        self.deal += 1;
        let (deal, learner) = (Deal::new(self.seed, self.deal), self.opponents.len());
        self.seating.clear();
        self.seating.extend(0..learner);
        self.seating.insert(fixed.map_or(learner, Seat::index), learner);
        if fixed.is_none() {
            deal.stream(SEATING).shuffle(&mut self.seating);
        }
        game.restart(&mut self.state, deal);
        for (seat, &place) in Seat::all(game.players()).zip(&self.seating) {
            match self.opponents.get_mut(place) {
                Some(bot) => {
                    bot.begin(View::new(game, &self.state, seat), deal.bot_stream(seat))?
                }
                None => self.seat = seat,
            }
        }
        self.taken.clear();
        self.has_ended = false;
        self.let_opponents_play(game)
    }

    fn let_opponents_play(&mut self, game: &G) -> Result<(), Fault> {
        while let Some(seat) = game.to_act(&self.state).filter(|&seat| seat != self.seat) {
            self.opponents[self.seating[seat.index()]].play(game, &mut self.state, seat)?;
        }
        View::new(game, &self.state, self.seat).legal_actions(&mut self.legal);
        Ok(())
    }

    fn step(&mut self, game: &G, id: usize) -> Result<Feedback, Fault> {
        let loss = Feedback {
            reward: -1.0 / self.opponents.len() as f32,
            terminated: true,
            ..Feedback::default()
        };
        // A game can end before the learner's first decision. To skip it would flatter the learner.
        if game.to_act(&self.state).is_some() {
            if game.apply(&mut self.state, game.action(id).expect("the id was checked")).is_err() {
                return Ok(Feedback { forfeit: true, ..loss });
            }
            self.let_opponents_play(game)?;
        }
        Ok(match game.outcome(&self.state).map(Outcome::winner) {
            None => Feedback::default(),
            Some(None) => Feedback { truncated: true, ..Feedback::default() },
            Some(Some(winner)) if winner == self.seat => Feedback { reward: 1.0, ..loss },
            Some(Some(_)) => loss,
        })
    }

    fn advance(&mut self, game: &G, fixed: Option<Seat>, cue: Cue) -> Result<Feedback, Fault> {
        match cue {
            Cue::Step(id) if !self.has_ended => {
                self.taken.push(id as u32);
                let feedback = self.step(game, id)?;
                self.has_ended = feedback.terminated || feedback.truncated;
                return Ok(feedback);
            }
            Cue::Reset(Some(seed)) => (self.seed, self.deal) = (seed, 0),
            Cue::Step(_) | Cue::Reset(None) => {}
        }
        self.start(game, fixed).map(|()| Feedback::default())
    }

    fn mask(&self, game: &G, mask: &mut [i8]) {
        mask.fill(0);
        if self.has_ended || self.legal.is_empty() {
            // The next action is ignored, but a policy cannot normalise over an empty mask.
            mask[0] = 1;
        } else {
            self.legal.iter().for_each(|&action| mask[game.action_id(action)] = 1);
        }
    }
}

pub(super) struct TypedEpisodes<G: Game> {
    typed: Arc<TypedGame<G>>,
    seat: Option<Seat>,
    episodes: Vec<Episode<G>>,
}

impl<G: Game> TypedEpisodes<G> {
    pub fn new(
        typed: Arc<TypedGame<G>>,
        opponents: &[String],
        seat: Option<Seat>,
        count: usize,
    ) -> Result<Self, InputError> {
        typed.encoder()?;
        let bots = opponents.iter().map(|name| typed.bot(name)).collect::<Result<Vec<_>, _>>()?;
        let first = typed.game.start(Deal::new(0, 0));
        let episode = |_| Episode {
            // A clone has no spare room, so that thousands of states lie close together.
            state: first.clone(),
            opponents: bots.iter().map(|bot| bot.player()).collect(),
            seating: Vec::new(),
            seat: Seat::new(0),
            seed: 0,
            deal: 0,
            taken: Vec::new(),
            legal: Vec::new(),
            has_ended: true,
        };
        Ok(Self { episodes: (0..count).map(episode).collect(), typed, seat })
    }
}

impl<G: Game> Episodes for TypedEpisodes<G> {
    fn advance(
        &mut self,
        cues: &[Cue],
        arrays: &mut [f32],
        masks: &mut [i8],
        pool: &Pool,
    ) -> Result<Vec<Feedback>, Fault> {
        const CHUNK: usize = EPISODES_AT_ONCE;
        let (game, seat) = (&*self.typed.game, self.seat);
        let encoder = self.typed.encoder().expect("episodes are made only with one");
        let (size, actions) = (encoder.layout().high.len(), game.action_count());
        let mut all: Vec<_> = cues.iter().map(|_| Ok(Feedback::default())).collect();
        let games = self.episodes.chunks_mut(CHUNK).zip(cues.chunks(CHUNK));
        let rows = arrays.chunks_mut(CHUNK * size).zip(masks.chunks_mut(CHUNK * actions));
        let queue = Mutex::new(games.zip(rows).zip(all.chunks_mut(CHUNK)));
        // The caller starts at once and from the front, while the others wake and come from the
        // back. So most games stay in the cache of the core that stepped them last.
        pool.with_caller(|is_caller| {
            let take = || {
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                if is_caller { queue.next() } else { queue.next_back() }
            };
            while let Some((((episodes, cues), (arrays, masks)), feedback)) = take() {
                for ((episode, &cue), feedback) in episodes.iter_mut().zip(cues).zip(feedback) {
                    *feedback = episode.advance(game, seat, cue);
                }
                let rows = arrays.chunks_mut(size).zip(masks.chunks_mut(actions));
                for (episode, (array, mask)) in episodes.iter().zip(rows) {
                    encoder.write(View::new(game, &episode.state, episode.seat), array);
                    episode.mask(game, mask);
                }
            }
        });
        all.into_iter().collect()
    }

    fn position(&self, index: usize) -> (Box<dyn Position>, Seat) {
        let episode = &self.episodes[index];
        (self.typed.position(episode.state.clone()), episode.seat)
    }

    fn masks(&self, masks: &mut [i8]) {
        let game = &*self.typed.game;
        let rows = self.episodes.iter().zip(masks.chunks_mut(game.action_count()));
        rows.for_each(|(episode, mask)| episode.mask(game, mask));
    }

    fn trails(&self) -> Vec<Trail> {
        self.episodes.iter().map(|one| (one.seed, one.deal, one.taken.clone())).collect()
    }

    fn follow(&mut self, trails: Vec<Trail>) -> Result<(), Fault> {
        for (episode, (seed, deal, taken)) in self.episodes.iter_mut().zip(trails) {
            let Some(before) = deal.checked_sub(1) else { continue };
            (episode.seed, episode.deal) = (seed, before);
            episode.start(&*self.typed.game, self.seat)?;
            for id in taken {
                episode.advance(&*self.typed.game, self.seat, Cue::Step(id as usize))?;
            }
        }
        Ok(())
    }
}
