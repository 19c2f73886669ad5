//! Where to end a move.

use std::cell::OnceCell;
use std::hint::select_unpredictable;

use sleuthsim_games::View;
use sleuthsim_games::stop_thief::{Board, Destinations, Space, SpaceKind, StopThief};

use super::ratings::Ratings;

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
    #[inline(always)]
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
            let walk = self.ratings.best_walk(self.steps, self.allowance);
            let own = self.pawn;
            let best = if self.destinations.contains(walk) {
                self.best_of(&[self.station.unwrap_or(walk)], &[walk])
            } else {
                self.best_of(self.board.adjacent(walk), &[self.station.unwrap_or(own), own])
            };
            best.expect("a pawn may stay where it is")
        })
    }

    /// The last of the best of them that are among `first` and `then`.
    #[inline(always)]
    fn best_of(&self, first: &[Space], then: &[Space]) -> Option<Space> {
        // A key is 0 for a space that is out of reach.
        let (mut best, mut most) = (self.pawn, 0);
        for spaces in [first, then] {
            for &spot in spaces {
                let key = (self.ratings.of(spot) + 1) * u16::from(self.destinations.contains(spot));
                (best, most) = (select_unpredictable(key >= most, spot, best), most.max(key));
            }
        }
        (most > 0).then_some(best)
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
            && (self.destinations.contains(space)
                || self.board.adjacent(space).iter().any(|&spot| self.destinations.contains(spot)))
    }

    /// The best one for an arrest on `space`, which they must reach.
    pub fn next_to(&self, space: Space) -> Space {
        self.best_of(self.board.adjacent(space), &[space]).expect("the space is within reach")
    }

    /// The one with the shortest walk to `space`.
    pub fn nearest_to(&self, space: Space) -> Space {
        self.destinations.nearest_to(space)
    }
}
