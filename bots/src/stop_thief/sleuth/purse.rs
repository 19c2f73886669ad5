//! What cash is worth: the chance to win, from the catches that each player still needs.

use sleuthsim_games::Game;
use sleuthsim_games::shared::{Pantry, Recipe, Shared};
use sleuthsim_games::stop_thief::StopThief;

use super::Judgement;

/// Beyond this many mean rewards from the goal, the thresholds have blurred into a straight line.
const HORIZON: f64 = 6.0;
const MOST_CELLS: u32 = 4096;
/// The most bounties on one thief that are reckoned with.
const BOUNTIES: i32 = 6;

/// Each player's cash, the bot's first and the others in their order of play.
pub type Cash<const PLAYERS: usize> = [u32; PLAYERS];

pub struct Purse {
    pub goal: u32,
    /// What a catch pays on average, and at least 1.
    pub mean_reward: f64,
    /// A typical rise of the reward.
    pub bounty: u32,
    needs: Shared<Needs>,
}

/// What it takes to close a gap to the goal.
#[derive(Clone, PartialEq)]
struct NeedsRecipe {
    cells: usize,
    shift: u32,
    mean_reward: f64,
    handicap: f64,
    thrift: f64,
    rewards: Vec<(f64, f64)>,
}

struct Needs {
    recipe: NeedsRecipe,
    /// The expected catches that close a gap, in cells of `1 << shift` dollars.
    catches: Vec<f64>,
    /// [`Needs::strength`] of the least gaps, from 1 on.
    strengths: Vec<f64>,
}

impl Recipe for NeedsRecipe {
    type Made = Needs;

    fn build(&self) -> Needs {
        let mut catches = vec![0.0; self.cells];
        for gap in 1..catches.len() {
            let after = |&(paid, chance): &(f64, f64)| {
                chance * catches[gap.saturating_sub((paid as usize >> self.shift).max(1))]
            };
            catches[gap] = 1.0 + self.rewards.iter().map(after).sum::<f64>();
        }
        let mut needs = Needs { recipe: self.clone(), catches, strengths: Vec::new() };
        needs.strengths = (1..self.cells as u32).map(|gap| needs.strength(gap)).collect();
        needs
    }

    fn bytes(needs: &Needs) -> usize {
        size_of_val(&needs.catches[..]) + size_of_val(&needs.strengths[..])
    }
}

impl Needs {
    /// Chances to win are in proportion to this. In a fair race to a few catches, they are close
    /// to the inverse square of the catches needed.
    #[inline(never)]
    fn strength(&self, gap: u32) -> f64 {
        let NeedsRecipe { shift, mean_reward, handicap, thrift, .. } = self.recipe;
        let (cell, last) = (((gap - 1) >> shift) as usize + 1, self.catches.len() - 1);
        let catches = match self.catches.get(cell) {
            Some(&catches) => catches,
            None => self.catches[last] + ((cell - last) << shift) as f64 / mean_reward,
        };
        let need = catches + handicap + thrift * f64::from(gap);
        1.0 / (need * need)
    }
}

impl Purse {
    pub fn new(game: &StopThief, judgement: &Judgement) -> Self {
        static NEEDS: Pantry<NeedsRecipe> = Pantry::new();
        let settings = game.rules().settings();
        let goal: u32 = settings.int("winning_cash");
        let [failure, crime]: [u32; 2] =
            ["bounty_per_failed_arrest", "bounty_per_crime"].map(|key| settings.int(key));
        let bounty = failure + crime;
        let rewards = rewards(game, bounty);
        let mean_reward = rewards.iter().map(|(paid, chance)| paid * chance).sum::<f64>().max(1.0);
        let horizon = goal.min((HORIZON * mean_reward) as u32);
        let shift = horizon.div_ceil(MOST_CELLS).next_power_of_two().ilog2();
        let cells = (horizon >> shift) as usize + 2;
        let (handicap, thrift) = (judgement.handicap, judgement.thrift / mean_reward);
        let needs = NEEDS.get(NeedsRecipe { cells, shift, mean_reward, handicap, thrift, rewards });
        Self { goal, mean_reward, bounty, needs }
    }

    #[inline(always)]
    fn strength(&self, cash: u32) -> f64 {
        let gap = self.goal - cash;
        self.needs
            .strengths
            .get(gap as usize - 1)
            .map_or_else(|| self.needs.strength(gap), |&known| known)
    }

    /// The bot's chance to win as things stand, and after each player's catch of a thief who is
    /// worth `reward`, or with the chance `rise` a bounty more.
    pub fn prospects<const PLAYERS: usize>(
        &self,
        cash: &Cash<PLAYERS>,
        reward: u32,
        rise: f64,
    ) -> Prospects<PLAYERS> {
        if cash[0] >= self.goal {
            return Prospects { now: 1.0, after_catch: [1.0; PLAYERS] };
        }
        let mut strengths = [0.0; PLAYERS];
        for (strength, &cash) in strengths.iter_mut().zip(cash) {
            *strength = self.strength(cash);
        }
        let total: f64 = strengths.iter().sum();
        let mut after_catch = [0.0; PLAYERS];
        for player in 0..PLAYERS {
            let after = |paid: u32| {
                let cash = cash[player].saturating_add(paid);
                if cash >= self.goal {
                    return f64::from(player == 0);
                }
                let risen = self.strength(cash);
                let own = if player == 0 { risen } else { strengths[0] };
                own / (total - strengths[player] + risen)
            };
            after_catch[player] =
                (1.0 - rise) * after(reward) + rise * after(reward.saturating_add(self.bounty));
        }
        Prospects { now: strengths[0] / total, after_catch }
    }
}

/// The bot's chances to win.
#[derive(Clone, Copy)]
pub struct Prospects<const PLAYERS: usize> {
    pub now: f64,
    /// By the player who catches the thief.
    pub after_catch: [f64; PLAYERS],
}

/// What a catch may pay, with its chance. Each further bounty is as likely as an escape, or so.
fn rewards(game: &StopThief, bounty: u32) -> Vec<(f64, f64)> {
    let escape = 1.0 - 0.8 * game.rules().settings().real("arrest_success_chance");
    let mut posters: Vec<_> = game.posters().iter().map(|poster| poster.reward).collect();
    posters.sort_unstable();
    let mut rewards = Vec::new();
    for alike in posters.chunk_by(u32::eq) {
        let mut left = alike.len() as f64 / posters.len() as f64;
        for bounties in 0..=BOUNTIES {
            let chance = if bounties == BOUNTIES { left } else { left * (1.0 - escape) };
            rewards.push((f64::from(alike[0]) + f64::from(bounties) * f64::from(bounty), chance));
            left -= chance;
        }
    }
    rewards
}
