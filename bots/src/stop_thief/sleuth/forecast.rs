//! Where the thief will be when the bot's next turn comes.

use arrayvec::ArrayVec;
use sleuthsim_games::Game;
use sleuthsim_games::stop_thief::{Space, StopThief, ThiefState};

use super::leads::{Suspects, likeliest};

/// The most numbered spaces: a hundred in each of eight zones.
const MOST_NUMBERED: usize = 800;
/// Trails less likely than this are not followed further, which bounds the work on any board.
const FAINT: f64 = 0.01;

/// For each state of the thief, his likeliest spaces after one round of presses.
pub struct Forecast(Vec<ArrayVec<(Space, f32), 8>>);

impl Forecast {
    pub fn new(game: &StopThief) -> Self {
        let scanner = game.scanner();
        let moving = game.rules().settings().real("thief_move_chance");
        // The chance of each number of moves in a round.
        let mut moves = vec![0.0; game.players() + 1];
        moves[0] = 1.0;
        for _ in 0..game.players() {
            for count in (0..moves.len()).rev() {
                let fewer = count.checked_sub(1).map_or(0.0, |fewer| moves[fewer]);
                moves[count] = moves[count] * (1.0 - moving) + fewer * moving;
            }
        }
        let (mut trails, mut onward, mut chances) = (Vec::new(), Vec::new(), Chances::new());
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
            chances.take::<8>().iter().map(|&(space, chance)| (space, chance as f32)).collect()
        };
        Self(scanner.states().map(row).collect())
    }

    /// The likeliest spaces for a thief who is on `trails` now. Their chances add up to 1.
    pub fn of(&self, trails: &[(ThiefState, f64)]) -> Suspects {
        let mut chances = Chances::new();
        for &(state, chance) in trails {
            for &(space, share) in &self.0[state.index()] {
                chances.add(space, chance as f32 * share);
            }
        }
        chances.take()
    }
}

/// Adds up chances by space.
struct Chances {
    sums: [f32; MOST_NUMBERED],
    spaces: ArrayVec<Space, MOST_NUMBERED>,
}

impl Chances {
    fn new() -> Self {
        Self { sums: [0.0; MOST_NUMBERED], spaces: ArrayVec::new() }
    }

    #[inline]
    fn add(&mut self, space: Space, chance: f32) {
        let sum = &mut self.sums[space.index()];
        if *sum == 0.0 && chance > 0.0 {
            self.spaces.push(space);
        }
        *sum += chance;
    }

    /// Gives the likeliest spaces, scaled to add up to 1, and starts afresh.
    fn take<const MOST: usize>(&mut self) -> ArrayVec<(Space, f64), MOST> {
        let taken = |space: Space| (space, std::mem::take(&mut self.sums[space.index()]).into());
        let mut spaces = likeliest(self.spaces.drain(..).map(taken));
        let scale = 1.0 / spaces.iter().map(|(_, chance)| chance).sum::<f64>();
        spaces.iter_mut().for_each(|(_, chance)| *chance *= scale);
        spaces
    }
}
