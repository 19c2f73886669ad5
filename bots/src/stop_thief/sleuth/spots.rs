//! Where to end a move: spaces are rated as a place to wait for the thief.

use std::array::from_fn;
use std::cell::OnceCell;

use arrayvec::ArrayVec;
use sleuthsim_games::View;
use sleuthsim_games::shared::{Pantry, Recipe, Shared};
use sleuthsim_games::stop_thief::{Board, Destinations, Space, SpaceKind, StopThief};

use super::atlas::{Atlas, DISTANCES, Thief, starts};
use super::forecast::{DRAWS, Forecast};

/// Ratings are small integers in rows of whole blocks, so that they are worked on many at a time.
const BLOCK: usize = 16;
const BLANK: Block = [0; BLOCK];

/// The greatest appeal is 1023, and the weights of a rating add up to this, so it fits 15 bits.
const WEIGHTS: f64 = 32.0;

type Block = [i16; BLOCK];

/// How good each space is to wait on: a row for each space of the thief, then one for the next
/// thief. Windows have 0.
pub struct Appeal {
    rows: Vec<Block>,
    width: usize,
    spaces: Vec<Space>,
    /// For a move from each space, the fewest steps into each block.
    steps_to_block: Vec<u8>,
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
        let scaled = |share: f64| (share * 768.0) as i16;
        let reach = |steps| atlas.reach_at(steps, Thief::Stays);
        let soon: [i16; DISTANCES] = from_fn(|steps| scaled(haste * reach(steps)[0]));
        let later: [i16; DISTANCES] = from_fn(|steps| {
            let [_, second, third, _] = reach(steps);
            let near = 0.4 * second + 0.2 * third + 4.0 / (10.0 + steps as f64);
            // Each step counts for something, however far off the thief is.
            scaled((1.0 - haste) * near) + (DISTANCES - 1 - steps) as i16
        });
        let appeal = |pawn, thief| {
            let (walk, shortest) = atlas.distances(board, pawn, thief);
            soon[walk] + later[shortest]
        };
        let (width, last) = (board.spaces().len().div_ceil(BLOCK), board.numbered().len());
        let mut rows = vec![BLANK; (last + 1) * width];
        let cells = rows.as_flattened_mut();
        for pawn in board.spaces().filter(|&space| board.kind(space) != SpaceKind::Window) {
            let cell = |row: usize| row * width * BLOCK + pawn.index();
            board.numbered().for_each(|thief| cells[cell(thief.index())] = appeal(pawn, thief));
            let sum: i32 = starts.iter().map(|&start| i32::from(appeal(pawn, start))).sum();
            cells[cell(last)] = (sum / starts.len() as i32) as i16;
        }
        let nearest = |block: &[u8]| block.iter().copied().fold(u8::MAX, u8::min);
        let steps_to_block =
            board.spaces().flat_map(|pawn| steps_of_move(board, pawn).chunks(BLOCK).map(nearest));
        Appeal {
            rows,
            width,
            spaces: board.spaces().collect(),
            steps_to_block: steps_to_block.collect(),
        }
    }

    fn bytes(appeal: &Appeal) -> usize {
        size_of_val(&appeal.rows[..]) + appeal.steps_to_block.len()
    }
}

impl Appeal {
    pub fn new(game: &StopThief, atlas: Shared<Atlas>, haste: f64) -> Shared<Self> {
        static APPEALS: Pantry<AppealRecipe> = Pantry::new();
        APPEALS.get(AppealRecipe { board: game.shared_board(), starts: starts(game), atlas, haste })
    }

    /// The ratings for a thief who will be on `spaces`, or with the chance `replaced` the next one.
    pub fn ratings(&self, spaces: &Forecast, replaced: f64) -> Ratings<'_> {
        let chances =
            spaces.iter().map(|&(space, chance)| (space.index(), chance * (1.0 - replaced)));
        let (mut rows, mut sum, mut given) = (ArrayVec::new(), 0.0, 0);
        for (row, chance) in chances.chain([(self.rows.len() / self.width - 1, replaced)]) {
            sum += chance;
            let weight = (sum * WEIGHTS + 0.5) as i16 - given;
            given += weight;
            rows.push((&self.rows[row * self.width..][..self.width], weight));
        }
        Ratings { appeal: self, rows }
    }
}

/// How good each space is to wait on now: a weighted sum of rows, worked out only where needed.
pub struct Ratings<'a> {
    appeal: &'a Appeal,
    rows: ArrayVec<(&'a [Block], i16), { DRAWS + 1 }>,
}

impl Ratings<'_> {
    fn of(&self, space: Space) -> i16 {
        let appeal = |row: &[Block]| row.as_flattened()[space.index()];
        self.rows.iter().map(|&(row, weight)| appeal(row) * weight).sum()
    }

    /// The best space that is within `allowance` of `pawn` by `steps`, even if a pawn is on it.
    fn best_walk(&self, pawn: Space, steps: &[u8], allowance: u8) -> Space {
        let Appeal { width, spaces, steps_to_block, .. } = self.appeal;
        let (whole, rest) = steps.as_chunks::<BLOCK>();
        let mut last = [u8::MAX; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        let within = |block| self.within(block, whole.get(block).unwrap_or(&last), allowance);
        let row = &steps_to_block[pawn.index() * width..][..*width];
        let blocks = (0..*width).filter(|&block| row[block] <= allowance);
        let (best, block) = blocks.fold((0, 0), |leader, block| {
            let best = within(block).iter().copied().fold(0, i16::max);
            std::hint::select_unpredictable(best > leader.0, (best, block), leader)
        });
        let lane = within(block).iter().position(|&rating| rating == best);
        spaces[block * BLOCK + lane.expect("the best rating is some space's")]
    }

    /// The ratings of one block, with 0 where its `steps` exceed `allowance`.
    // Once inlined, these loops are no longer turned into vector instructions.
    #[inline(never)]
    fn within(&self, block: usize, steps: &[u8; BLOCK], allowance: u8) -> Block {
        let mut sums = BLANK;
        for &(row, weight) in &self.rows {
            for (sum, appeal) in sums.iter_mut().zip(&row[block]) {
                *sum = sum.wrapping_add(appeal.wrapping_mul(weight));
            }
        }
        for (sum, &steps) in sums.iter_mut().zip(steps) {
            *sum = if steps <= allowance { *sum } else { 0 };
        }
        sums
    }
}

/// The steps to each space for a move from `pawn`. From a station, it may start at any.
fn steps_of_move(board: &Board, pawn: Space) -> &[u8] {
    match board.kind(pawn) {
        SpaceKind::Station => board.steps_from_subway(),
        _ => board.steps_from(pawn),
    }
}

/// The spaces on which one move of the bot may end.
pub struct Spots<'a> {
    board: &'a Board,
    ratings: &'a Ratings<'a>,
    pawn: Space,
    /// The steps of a walk to each space.
    steps: &'a [u8],
    allowance: u8,
    destinations: Destinations<'a>,
    /// A station, if the move may end on one. All are as good, since the next may start from any.
    station: Option<Space>,
    best: OnceCell<Space>,
}

impl<'a> Spots<'a> {
    pub fn new(view: View<'a, StopThief>, allowance: u8, ratings: &'a Ratings<'a>) -> Self {
        let (board, pawn) = (view.game().board(), view.pawn());
        // No walk is as long as this, so it stands for any number of steps.
        let allowance = allowance.min(u8::MAX - 1);
        let destinations = view.reach(view.seat(), allowance);
        let station = board.stations().first().copied().filter(|&at| destinations.contains(at));
        let steps = steps_of_move(board, pawn);
        Self {
            board,
            ratings,
            pawn,
            steps,
            allowance,
            destinations,
            station,
            best: OnceCell::new(),
        }
    }

    /// The one to wait on.
    pub fn best(&self) -> Space {
        *self.best.get_or_init(|| {
            let walk = self.ratings.best_walk(self.pawn, self.steps, self.allowance);
            let best = if self.destinations.contains(walk) {
                self.best_of(self.station.into_iter().chain([walk]))
            } else {
                self.best_of(self.around(walk).chain(self.station).chain([self.pawn]))
            };
            best.expect("a pawn may stay where it is")
        })
    }

    fn around(&self, space: Space) -> impl Iterator<Item = Space> {
        self.board.adjacent(space).iter().copied().chain([space])
    }

    #[inline]
    fn best_of(&self, spaces: impl Iterator<Item = Space>) -> Option<Space> {
        let spots = spaces.filter(|&spot| self.destinations.contains(spot));
        spots.max_by_key(|&spot| self.ratings.of(spot))
    }

    /// How many steps more it would take to name `space` in an arrest, other pawns not counted.
    #[inline]
    pub fn shortfall(&self, space: Space) -> u8 {
        let by_subway =
            self.station.is_some() && self.board.steps_from_subway()[space.index()] == 1;
        if by_subway { 0 } else { self.steps[space.index()].saturating_sub(self.allowance + 1) }
    }

    /// Whether `space` can be named in an arrest from one of them.
    #[inline]
    pub fn reach(&self, space: Space) -> bool {
        // Passing a pawn gives one more step.
        self.shortfall(space) <= 1
            && self.around(space).any(|spot| self.destinations.contains(spot))
    }

    /// The best one for an arrest on `space`, which they must reach.
    pub fn next_to(&self, space: Space) -> Space {
        self.best_of(self.around(space)).expect("the space is within reach")
    }

    /// The one with the shortest walk to `space`.
    pub fn nearest_to(&self, space: Space) -> Space {
        self.destinations.nearest_to(space)
    }
}
