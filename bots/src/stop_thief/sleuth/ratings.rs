//! Spaces, rated as a place to wait for the thief.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x32};
use sleuthsim_games::lanes::Vectors;
use sleuthsim_games::shared::{Pantry, Recipe, Shared};
use sleuthsim_games::stop_thief::{Board, Space, SpaceKind, StopThief};

use super::atlas::{Atlas, DISTANCES, Thief, starts};
use super::forecast::{DRAWS, Forecast};

/// Ratings are small integers in rows of whole blocks, so that they are worked on many at a time.
const BLOCK: usize = 64;
/// The most spaces of a board.
const MOST_SPACES: usize = 2048;
const BLANK: Block = Block([[0; BLOCK / 2]; 2]);

/// The greatest appeal is 1023, and the weights of a rating add up to this, so it fits 15 bits.
const WEIGHTS: f64 = 32.0;

/// The ratings of as many spaces as one vector has steps for. They fill two vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([[u16; BLOCK / 2]; 2]);

/// How good each space is to wait on: a row for each space of the thief, then one for the next
/// thief. Windows have 0.
pub struct Appeal {
    rows: Vec<Block>,
    width: usize,
    /// The last row.
    next_thief: usize,
    spaces: Vec<Space>,
    level: Level,
}

#[derive(PartialEq)]
struct AppealRecipe {
    board: Shared<Board>,
    starts: Vec<Space>,
    atlas: Shared<Atlas>,
    haste: f64,
}

impl Recipe for AppealRecipe {
    type Made = Appeal;

    fn build(&self) -> Appeal {
        let &Self { ref board, ref starts, ref atlas, haste } = self;
        let scaled = |share: f64| (share * 768.0) as u16;
        let reach = |steps| atlas.reach_at(steps, Thief::Stays);
        let soon: [u16; DISTANCES] = from_fn(|steps| scaled(haste * reach(steps)[0]));
        let later: [u16; DISTANCES] = from_fn(|steps| {
            let [_, second, third, _] = reach(steps);
            let near = 0.4 * second + 0.2 * third + 4.0 / (10.0 + steps as f64);
            // Each step counts for something, however far off the thief is.
            scaled((1.0 - haste) * near) + (DISTANCES - 1 - steps) as u16
        });
        let appeal = |pawn, thief| {
            let (walk, shortest) = atlas.distances(board, pawn)(thief);
            soon[walk] + later[shortest]
        };
        let (width, last) = (board.spaces().len().div_ceil(BLOCK), board.numbered().len());
        let mut rows = vec![BLANK; (last + 1) * width];
        for pawn in board.spaces().filter(|&space| board.kind(space) != SpaceKind::Window) {
            let mut set = |row: usize, appeal| {
                rows[row * width + pawn.index() / BLOCK].0.as_flattened_mut()
                    [pawn.index() % BLOCK] = appeal;
            };
            board.numbered().for_each(|thief| set(thief.index(), appeal(pawn, thief)));
            let sum: i32 = starts.iter().map(|&start| i32::from(appeal(pawn, start))).sum();
            set(last, (sum / starts.len() as i32) as u16);
        }
        Appeal {
            rows,
            width,
            next_thief: last,
            spaces: board.spaces().collect(),
            level: Vectors::allowed_level(),
        }
    }

    fn bytes(appeal: &Appeal) -> usize {
        size_of_val(&appeal.rows[..])
    }
}

impl Appeal {
    pub fn new(game: &StopThief, atlas: Shared<Atlas>, haste: f64) -> Shared<Self> {
        static APPEALS: Pantry<AppealRecipe> = Pantry::new();
        APPEALS.get(AppealRecipe { board: game.shared_board(), starts: starts(game), atlas, haste })
    }

    /// The ratings for a thief who will be on `spaces`, or with the chance `replaced` the next one.
    pub fn ratings<'a>(
        &'a self,
        spaces: &Forecast,
        replaced: f64,
        sums: &'a mut Sums,
    ) -> Ratings<'a> {
        let (mut rows, mut so_far, mut given) = ([(0, 0); DRAWS + 1], 0.0, 0);
        let mut weigh = |row: usize, chance: f64| {
            so_far += chance;
            let before = std::mem::replace(&mut given, (so_far * WEIGHTS + 0.5) as u16);
            (row * self.width, given - before)
        };
        for (row, &(space, chance)) in rows.iter_mut().zip(spaces) {
            *row = weigh(space.index(), chance * (1.0 - replaced));
        }
        rows[spaces.len()] = weigh(self.next_thief, replaced);
        let count = spaces.len() + usize::from(rows[spaces.len()].1 > 0);
        let (rows, sums) = (&rows[..count], &mut sums.0[..self.width]);
        dispatch!(self.level, simd => self.add_up(simd, rows, sums));
        Ratings { appeal: self, sums }
    }

    /// Each of `rows` is where it begins, and its weight.
    #[inline(always)]
    fn add_up<S: Simd>(&self, simd: S, rows: &[(usize, u16)], sums: &mut [Block]) {
        for (block, sums) in sums.iter_mut().enumerate() {
            let (mut low, mut high) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
            for &(first, weight) in rows {
                let (Block(halves), weight) =
                    (&self.rows[first + block], u16x32::splat(simd, weight));
                low += u16x32::from_slice(simd, &halves[0]) * weight;
                high += u16x32::from_slice(simd, &halves[1]) * weight;
            }
            low.store_slice(&mut sums.0[0]);
            high.store_slice(&mut sums.0[1]);
        }
    }
}

/// Room for [`Ratings`].
pub struct Sums([Block; MOST_SPACES / BLOCK]);

impl Default for Sums {
    fn default() -> Self {
        Self([BLANK; _])
    }
}

/// How good each space is to wait on now: a weighted sum of rows.
pub struct Ratings<'a> {
    appeal: &'a Appeal,
    sums: &'a [Block],
}

impl Ratings<'_> {
    #[inline(always)]
    pub fn of(&self, space: Space) -> u16 {
        self.sums[space.index() / BLOCK].0.as_flattened()[space.index() % BLOCK]
    }

    /// The first of the best spaces that are within `allowance` by `steps`, even if a pawn is on it.
    pub fn best_walk(&self, steps: &[u8], allowance: u8) -> Space {
        let best = dispatch!(self.appeal.level, simd => self.best_within(simd, steps, allowance));
        self.appeal.spaces[usize::from(best)]
    }

    #[inline(always)]
    fn best_within<S: Simd>(&self, simd: S, steps: &[u8], allowance: u8) -> u16 {
        let (whole, rest) = steps.as_chunks::<BLOCK>();
        let mut last = [u8::MAX; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        let (none, allowance) = (u16x32::splat(simd, 0), u16x32::splat(simd, allowance.into()));
        // Each lane keeps the first of its own best spaces.
        let (mut most, mut best) = (none, none);
        let mut spaces = u16x32::from_slice(simd, &from_fn::<_, { BLOCK / 2 }, _>(|at| at as u16));
        for (block, sums) in self.sums.iter().enumerate() {
            let (low, high) = u8x64::from_slice(simd, whole.get(block).unwrap_or(&last)).widen();
            for (steps, sums) in [(low, &sums.0[0]), (high, &sums.0[1])] {
                let ratings = steps.simd_le(allowance).select(u16x32::from_slice(simd, sums), none);
                best = ratings.simd_gt(most).select(spaces, best);
                most = most.max(ratings);
                spaces += BLOCK as u16 / 2;
            }
        }
        let leads = most.simd_eq(u16x32::splat(simd, most.reduce_max()));
        leads.select(best, u16x32::splat(simd, u16::MAX)).reduce_min()
    }
}
