//! What a playout is worth to each seat.
//!
//! Who wins says little about one action, since so much luck follows it. Who scores, and how soon,
//! says far more. So both count, and both fade with time.

use std::ops::AddAssign;

use sleuthsim_games::rollout::Course;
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

/// Values the playouts of one search.
pub(super) struct Ledger {
    score_weight: f64,
    /// The highest score that this search has seen. No game says what score wins, so this stands in.
    top_score: u32,
    /// By seat, for the playout that was closed last.
    seats: Vec<Worth>,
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

    /// Ends the playout from `root` that `course` has brought to `state`.
    #[inline]
    pub(super) fn close<G: Game>(
        &mut self,
        root: View<'_, G>,
        state: &G::State,
        course: &mut Course,
    ) {
        let (winner, weight) =
            (root.game().outcome(state).and_then(Outcome::winner), course.weight());
        let gains = Seat::all(self.seats.len()).zip(course.close(root.game(), state));
        let mut total = Worth::default();
        for (worth, (seat, gain)) in self.seats.iter_mut().zip(gains) {
            let wins = if winner == Some(seat) { weight } else { 0.0 };
            *worth = Worth { wins, score: gain.weighted };
            self.top_score = self.top_score.max(gain.score);
            total += *worth;
        }
        // A seat alone has nobody to be measured against.
        let share = if self.seats.len() == 1 { 0.0 } else { -1.0 / self.seats.len() as f64 };
        let less_average = Worth { wins: share * total.wins, score: share * total.score };
        self.seats.iter_mut().for_each(|worth| *worth += less_average);
        let (own, [count, sum, squares]) =
            (self.prices().of(self.worth(root.seat())), self.moments);
        self.moments = [count + 1.0, sum + own, squares + own * own];
    }

    /// What the playout that was closed last is worth to `seat`.
    pub(super) fn worth(&self, seat: Seat) -> Worth {
        self.seats[seat.index()]
    }
}
