//! What a playout is worth to each seat.
//!
//! Who wins says little about one action, since so much luck follows it. Who scores, and how soon,
//! says far more. So both count, and both fade with time.

use std::ops::AddAssign;

use sleuthsim_games::{Game, Outcome, Seat, View};

/// What a seat got from some playouts, beyond the average seat.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    wins: f64,
    /// In the game's own unit.
    score: f64,
}

impl AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.score += other.score;
    }
}

/// What a win and a point of score are each worth.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    win: f64,
    point: f64,
}

impl Prices {
    pub(super) fn of(self, worth: Worth) -> f64 {
        self.win * worth.wins + self.point * worth.score
    }
}

/// Follows the scores through a playout.
pub(super) struct Ledger {
    score_weight: f64,
    /// The highest score that this search has seen. No game says what score wins, so this stands in.
    top_score: u32,
    /// By seat: the score when last looked at, and the worth so far.
    seats: Vec<(u32, Worth)>,
    /// The count, sum and sum of squares of what this search's playouts were worth to the searcher.
    moments: [f64; 3],
}

impl Ledger {
    pub(super) fn new(players: usize, score_weight: f64) -> Self {
        Self {
            score_weight,
            top_score: 1,
            moments: [0.0; 3],
            seats: vec![Default::default(); players],
        }
    }

    /// Prepares for a new search.
    pub(super) fn clear(&mut self) {
        (self.top_score, self.moments) = (1, [0.0; 3]);
    }

    pub(super) fn prices(&self) -> Prices {
        Prices {
            win: 1.0 - self.score_weight,
            point: self.score_weight / f64::from(self.top_score),
        }
    }

    /// The standard deviation of a playout's worth, as far as this search has seen.
    pub(super) fn spread(&self) -> f64 {
        let [count, sum, squares] = self.moments;
        ((squares - sum * sum / count) / (count - 1.0)).max(0.0).sqrt()
    }

    /// Starts a playout from `root`.
    pub(super) fn open<G: Game>(&mut self, root: View<'_, G>) {
        for (seat, entry) in Seat::all(self.seats.len()).zip(&mut self.seats) {
            *entry = (root.score(seat), Worth::default());
        }
    }

    /// Credits `seat` with its change of score, at this `weight`.
    #[inline]
    pub(super) fn record(&mut self, seat: Seat, score: u32, weight: f64) {
        let (earlier, worth) = &mut self.seats[seat.index()];
        if score != *earlier {
            worth.score += weight * (f64::from(score) - f64::from(*earlier));
            *earlier = score;
        }
    }

    /// Ends the playout at `state`, whose events count at this `weight`.
    pub(super) fn close<G: Game>(&mut self, root: View<'_, G>, state: &G::State, weight: f64) {
        let game = root.game();
        if let Some(winner) = game.outcome(state).and_then(Outcome::winner) {
            self.seats[winner.index()].1.wins = weight;
        }
        let mut total = Worth::default();
        for seat in Seat::all(self.seats.len()) {
            let score = game.score(state, seat);
            self.top_score = self.top_score.max(score);
            self.record(seat, score, weight);
            total += self.worth(seat);
        }
        // A seat alone has nobody to be measured against.
        let share = if self.seats.len() == 1 { 0.0 } else { -1.0 / self.seats.len() as f64 };
        let less_average = Worth { wins: share * total.wins, score: share * total.score };
        self.seats.iter_mut().for_each(|(_, worth)| *worth += less_average);
        let (own, [count, sum, squares]) =
            (self.prices().of(self.worth(root.seat())), self.moments);
        self.moments = [count + 1.0, sum + own, squares + own * own];
    }

    /// What the playout that was closed last is worth to `seat`.
    pub(super) fn worth(&self, seat: Seat) -> Worth {
        self.seats[seat.index()].1
    }
}
