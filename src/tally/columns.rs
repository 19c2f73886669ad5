//! The sums of each deal's games, kept by column to add up fast.

use crate::play::{Endings, NOBODY};
use crate::spec::Matchup;

/// Something that each deal of a matchup gives a number for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The wins of the bot at this position of the matchup's `bots`.
    Bot(usize),
    /// The wins of the seat at this index.
    Seat(usize),
    Unfinished,
    Metric(usize),
}

impl Quantity {
    pub fn all(matchup: &Matchup) -> impl Iterator<Item = Self> + use<> {
        let (bots, seats) =
            ((0..matchup.bots.len()).map(Self::Bot), (0..matchup.players()).map(Self::Seat));
        bots.chain(seats)
            .chain([Self::Unfinished])
            .chain((0..matchup.metrics.len()).map(Self::Metric))
    }

    /// The quantities that both matchups have, as each knows them.
    pub fn shared(cell: &Matchup, base: &Matchup) -> Vec<(Self, Self)> {
        let in_base = |own| match own {
            Self::Bot(bot) => base
                .bots
                .iter()
                .position(|other| other.label == cell.bots[bot].label)
                .map(Self::Bot),
            Self::Seat(seat) => (seat < base.players()).then_some(own),
            Self::Unfinished => Some(own),
            Self::Metric(metric) => {
                base.metrics.iter().position(|name| *name == cell.metrics[metric]).map(Self::Metric)
            }
        };
        Self::all(cell).filter_map(|own| Some((own, in_base(own)?))).collect()
    }

    /// Its name in `differences.csv`.
    pub fn name(self, matchup: &Matchup) -> String {
        match self {
            Self::Bot(bot) => format!("win_rate:{}", matchup.bots[bot].label),
            Self::Seat(seat) => format!("seat{}", seat + 1),
            Self::Unfinished => "unfinished".to_owned(),
            Self::Metric(metric) => matchup.metrics[metric].clone(),
        }
    }

    /// What a deal's sum is divided by to give a rate or a mean per game.
    pub fn scale(self, matchup: &Matchup) -> u32 {
        matchup.rotations * if let Self::Bot(bot) = self { matchup.copies(bot) } else { 1 }
    }

    pub fn is_rate(self) -> bool {
        !matches!(self, Self::Metric(_))
    }
}

/// One matchup on consecutive deals: for each quantity, its sum over each deal's games.
pub(crate) struct Columns {
    deals: usize,
    /// The wins of each place of the line-up.
    places: Vec<Vec<u32>>,
    bots: Vec<Vec<u32>>,
    seats: Vec<Vec<u32>>,
    unfinished: Vec<u32>,
    metrics: Vec<Vec<u32>>,
}

impl Columns {
    /// Sums the first `deals` games of each rotation.
    pub fn new(matchup: &Matchup, deals: usize, rotations: &[Endings]) -> Self {
        let count = |winners: fn(&Endings) -> &[u8], who: u8| {
            let mut wins = vec![0; deals];
            for endings in rotations {
                wins.iter_mut()
                    .zip(winners(endings))
                    .for_each(|(wins, &winner)| *wins += u32::from(winner == who));
            }
            wins
        };
        let each_player = |winners| {
            (0..matchup.players() as u8).map(|who| count(winners, who)).collect::<Vec<_>>()
        };
        let places = each_player(|endings| &endings.winner_places);
        let of_bot = |bot| {
            let own = places.iter().zip(&matchup.line_up).filter(|&(_, &seated)| seated == bot);
            sum(deals, own.map(|(wins, _)| wins.as_slice()))
        };
        let of_metric = |metric: usize| {
            sum(deals, rotations.iter().map(|endings| &endings.metrics[metric][..]))
        };
        Self {
            deals,
            bots: (0..matchup.bots.len()).map(of_bot).collect(),
            seats: each_player(|endings| &endings.winner_seats),
            unfinished: count(|endings| &endings.winner_seats, NOBODY),
            metrics: (0..matchup.metrics.len()).map(of_metric).collect(),
            places,
        }
    }

    pub fn of(&self, quantity: Quantity) -> &[u32] {
        match quantity {
            Quantity::Bot(bot) => &self.bots[bot],
            Quantity::Seat(seat) => &self.seats[seat],
            Quantity::Unfinished => &self.unfinished,
            Quantity::Metric(metric) => &self.metrics[metric],
        }
    }

    /// The wins of this place of the line-up.
    pub fn place(&self, place: usize) -> &[u32] {
        &self.places[place]
    }

    pub fn sum<'a>(&self, columns: impl Iterator<Item = &'a [u32]>) -> Vec<u32> {
        sum(self.deals, columns)
    }
}

fn sum<'a>(deals: usize, columns: impl Iterator<Item = &'a [u32]>) -> Vec<u32> {
    let mut sums = vec![0_u32; deals];
    for column in columns {
        // One test for the whole column keeps the loop vectorised.
        let mut wrapped = false;
        for (sum, &value) in sums.iter_mut().zip(column) {
            *sum = sum.wrapping_add(value);
            wrapped |= *sum < value;
        }
        assert!(!wrapped, "a metric's sum over one deal does not fit in 32 bits");
    }
    sums
}

/// Those of `items`, which have the names `have`, that have the names `want`, in that order.
pub(super) fn pick<T: Clone, K: PartialEq>(items: &[T], have: &[K], want: &[K]) -> Vec<T> {
    let named = |name: &K| items.get(have.iter().position(|known| known == name)?).cloned();
    want.iter().filter_map(named).collect()
}
