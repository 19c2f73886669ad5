//! Where the thief will be when the bot's next turn comes.

use arrayvec::ArrayVec;
use sleuthsim_games::Game;
use sleuthsim_games::shared::{Pantry, Recipe, Shared};
use sleuthsim_games::stop_thief::{Scanner, Space, StopThief};

use super::leads::Trails;

/// The most numbered spaces: a hundred in each of eight zones.
const MOST_NUMBERED: usize = 800;
/// Trails less likely than this are not followed further, which bounds the work on any board.
const FAINT: f64 = 0.01;
/// How many draws make up a forecast. More cost time, and win no more games.
pub const DRAWS: usize = 10;

/// A few spaces that stand for all that he may be on. Their chances add up to 1.
pub type Forecast = ArrayVec<(Space, f64), DRAWS>;

/// For each state of the thief, his spaces after one round of presses.
pub struct Forecaster(Vec<Draws>);

/// Some spaces, and how often each was drawn. It fills half a line of the cache.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Draws {
    spaces: [Space; DRAWS],
    times: [u8; DRAWS],
    count: u8,
}

impl Draws {
    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (Space, f64)> {
        let drawn = self.spaces[..self.count.into()].iter().zip(&self.times);
        drawn.map(|(&space, &times)| (space, f64::from(times) * (1.0 / DRAWS as f64)))
    }
}

#[derive(PartialEq)]
struct ForecasterRecipe {
    scanner: Shared<Scanner>,
    /// The chance that a press moves him.
    moving: f64,
    players: usize,
}

impl Recipe for ForecasterRecipe {
    type Made = Forecaster;

    fn build(&self) -> Forecaster {
        let &Self { ref scanner, moving, players } = self;
        // The chance of each number of moves in a round.
        let mut moves = vec![0.0; players + 1];
        moves[0] = 1.0;
        for _ in 0..players {
            for count in (0..moves.len()).rev() {
                let fewer = count.checked_sub(1).map_or(0.0, |fewer| moves[fewer]);
                moves[count] = moves[count] * (1.0 - moving) + fewer * moving;
            }
        }
        let (mut trails, mut onward, mut chances) = (Vec::new(), Vec::new(), Chances::default());
        let row = |state| {
            trails.clear();
            trails.push((state, 1.0));
            for (count, &share) in moves.iter().enumerate() {
                onward.clear();
                for &(state, chance) in &trails {
                    chances.add(scanner.space(state), (chance * share) as f32);
                    if chance >= FAINT && count + 1 < moves.len() {
                        let steps = scanner.steps(state);
                        onward
                            .extend(steps.iter().map(|at| (at.state, chance / steps.len() as f64)));
                    }
                }
                std::mem::swap(&mut trails, &mut onward);
            }
            chances.take()
        };
        Forecaster(scanner.states().map(row).collect())
    }

    fn bytes(forecaster: &Forecaster) -> usize {
        size_of_val(&forecaster.0[..])
    }
}

impl Forecaster {
    pub fn new(game: &StopThief) -> Shared<Self> {
        static FORECASTERS: Pantry<ForecasterRecipe> = Pantry::new();
        FORECASTERS.get(ForecasterRecipe {
            scanner: game.unpaced_scanner(),
            moving: game.rules().settings().real("thief_move_chance"),
            players: game.players(),
        })
    }

    /// The forecast for a thief who is on `trails` now.
    pub fn of<'a>(&self, trails: &Trails, latest: &'a mut Latest) -> &'a Forecast {
        if latest.trails != *trails {
            for &(state, chance) in trails {
                for (space, share) in self.0[state.index()].iter() {
                    latest.chances.add(space, chance as f32 * share as f32);
                }
            }
            latest.trails.clone_from(trails);
            latest.spaces.clear();
            latest.spaces.extend(latest.chances.take().iter());
        }
        &latest.spaces
    }
}

/// The last forecast, which mostly serves for all decisions of a turn.
#[derive(Default)]
pub struct Latest {
    trails: Trails,
    spaces: Forecast,
    chances: Chances,
}

/// Adds up chances by space. It has few branches, since none of them could be predicted.
struct Chances {
    sums: [f32; MOST_NUMBERED],
    /// The first `count` are the spaces with a sum.
    spaces: [Space; MOST_NUMBERED + 1],
    count: usize,
}

impl Default for Chances {
    fn default() -> Self {
        Self { sums: [0.0; _], spaces: [Space::default(); _], count: 0 }
    }
}

impl Chances {
    #[inline]
    fn add(&mut self, space: Space, chance: f32) {
        let sum = &mut self.sums[space.index()];
        self.spaces[self.count] = space;
        self.count += usize::from((*sum == 0.0) & (chance > 0.0));
        *sum += chance;
    }

    /// Draws spaces at even intervals of their chances, and starts afresh.
    #[inline(always)]
    fn take(&mut self) -> Draws {
        let spaces = &self.spaces[..std::mem::take(&mut self.count)];
        let total: f32 = spaces.iter().map(|space| self.sums[space.index()]).sum();
        let (mut drawn, mut times, mut count) = ([Space::default(); DRAWS + 1], [0; DRAWS + 1], 0);
        let (scale, mut sum, mut given) = (DRAWS as f32 / total, 0.0, 0);
        for &space in spaces {
            sum += std::mem::take(&mut self.sums[space.index()]);
            let due = (sum * scale + 0.5) as i32;
            (drawn[count], times[count]) = (space, (due - given) as u8);
            (count, given) = (count + usize::from(due > given), due);
        }
        let ([spaces @ .., _], [times @ .., _]) = (drawn, times);
        Draws { spaces, times, count: count as u8 }
    }
}
