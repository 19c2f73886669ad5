//! The results of single games, and their sums by deal. Both are kept by column, to add up fast.

use sleuthsim_games::Seat;

use crate::balance::{Noted, Watched};
use crate::engine::Ending;
use crate::experiment::Matchup;

/// Stands for the seat and the place of the winner when there is none.
const NOBODY: u8 = u8::MAX;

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

/// A bot's forfeit of one game.
pub(crate) struct Forfeit {
    pub game: usize,
    pub seat: Seat,
    /// In the line-up.
    pub place: usize,
}

/// One rotation of one matchup, on consecutive deals.
pub(crate) struct Records {
    capacity: usize,
    winner_seats: Vec<u8>,
    winner_places: Vec<u8>,
    /// Metric after metric, each `capacity` long.
    metrics: Vec<u32>,
    margins: Vec<u32>,
    forfeits: Vec<Forfeit>,
    /// Empty without `--balance`.
    pub watched: Vec<Watched>,
    pub noted: Noted,
}

/// One game of [`Records`].
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    game: usize,
}

impl Records {
    pub fn new(matchup: &Matchup, capacity: usize) -> Self {
        Self {
            capacity,
            winner_seats: Vec::with_capacity(capacity),
            winner_places: Vec::with_capacity(capacity),
            metrics: vec![0; capacity * matchup.metrics.len()],
            margins: Vec::with_capacity(capacity),
            forfeits: Vec::new(),
            watched: Vec::new(),
            noted: Noted::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.winner_seats.len()
    }

    #[inline]
    pub fn push(&mut self, ending: &Ending<'_>, seating: &[u8]) {
        let game = self.len();
        for (metric, &value) in ending.metrics.iter().enumerate() {
            self.metrics[metric * self.capacity + game] = value;
        }
        for &(seat, _) in ending.forfeits {
            self.forfeits.push(Forfeit { game, seat, place: seating[seat.index()].into() });
        }
        self.margins.push(ending.margin);
        self.winner_seats.push(ending.winner.map_or(NOBODY, |seat| seat.index() as u8));
        self.winner_places.push(ending.winner.map_or(NOBODY, |seat| seating[seat.index()]));
    }

    pub fn get(&self, game: usize) -> Record<'_> {
        Record { records: self, game }
    }

    pub fn metric(&self, metric: usize) -> &[u32] {
        &self.metrics[metric * self.capacity..][..self.len()]
    }

    pub fn margins(&self) -> &[u32] {
        &self.margins
    }

    /// The forfeits of each of the first `count` games that had any.
    pub fn forfeits_by_game(&self, count: usize) -> impl Iterator<Item = &[Forfeit]> {
        let by_game = self.forfeits.chunk_by(|one, next| one.game == next.game);
        by_game.take_while(move |forfeits| forfeits[0].game < count)
    }
}

impl<'a> Record<'a> {
    /// The winner's seat, and place in the line-up.
    #[inline]
    pub fn winner(self) -> Option<(Seat, usize)> {
        let (seat, place) =
            (self.records.winner_seats[self.game], self.records.winner_places[self.game]);
        (seat != NOBODY).then(|| (Seat::new(seat.into()), place.into()))
    }

    #[inline]
    pub fn metric(self, metric: usize) -> u32 {
        self.records.metrics[metric * self.records.capacity + self.game]
    }

    pub fn forfeits(self) -> impl Iterator<Item = &'a Forfeit> {
        self.records.forfeits.iter().filter(move |forfeit| forfeit.game == self.game)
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
    pub fn new(matchup: &Matchup, deals: usize, rotations: &[Records]) -> Self {
        let count = |winners: fn(&Records) -> &[u8], who: u8| {
            let mut wins = vec![0; deals];
            for records in rotations {
                wins.iter_mut()
                    .zip(winners(records))
                    .for_each(|(wins, &winner)| *wins += u32::from(winner == who));
            }
            wins
        };
        let each_player = |winners| {
            (0..matchup.players() as u8).map(|who| count(winners, who)).collect::<Vec<_>>()
        };
        let places = each_player(|records| &records.winner_places);
        let of_bot = |bot| {
            let own = places.iter().zip(&matchup.line_up).filter(|&(_, &seated)| seated == bot);
            sum(deals, own.map(|(wins, _)| wins.as_slice()))
        };
        let of_metric = |metric| sum(deals, rotations.iter().map(|records| records.metric(metric)));
        Self {
            deals,
            bots: (0..matchup.bots.len()).map(of_bot).collect(),
            seats: each_player(|records| &records.winner_seats),
            unfinished: count(|records| &records.winner_seats, NOBODY),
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
