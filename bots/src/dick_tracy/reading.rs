//! Turns [`Tells`] into the help that each discard would give the next player.
//!
//! What a pass or a discard means depends on the cases, so it is not written down here. It is
//! fitted, once for a set of rules, to practice games in which every hand can be seen. The help is
//! a product of four factors, each looked up by a few of the tells.

use std::hash::{Hash, Hasher};

use sleuthsim_games::dick_tracy::{DickTracy, Phase};
use sleuthsim_games::shared::{Pantry, Recipe, Shared};
use sleuthsim_games::{Deal, Game, Purpose, Rng, View};

use super::greedy::Greedy;
use super::plan::{ByType, NO_HARM, Odds, Plan, Solitaire};
use super::tells::Tells;

const PRACTICE: Purpose = Purpose::named("practice games");
/// The turns of practice. One without tables counts for many, as it takes that much longer.
const PRACTICE_TURNS: usize = 80_000;
/// For each case.
const UNTABLED_TURN: usize = 2;
/// Rounds of iterative proportional fitting.
const ROUNDS: usize = 2;
/// A factor starts as if this many turns of help had been both predicted and seen.
const PRIOR: f64 = 5.0;

const FACTORS: usize = 4;
/// No factor has more cells.
const CELLS: usize = 1024;
/// Larger values of these look alike.
const MOST_NEED: u32 = 3;
const MOST_DRAWS: u8 = 11;
const MOST_SCARCITY: u16 = 15;

/// The cell of each factor, for each type.
type Cells = [[u16; FACTORS]; 7];

#[inline]
fn cells(view: View<'_, DickTracy>, tells: &Tells, odds: &Odds) -> Cells {
    let score = view.score(view.seat().next(view.game().players()));
    let need = view.game().cases_to_win().saturating_sub(score).clamp(1, MOST_NEED) as u16 - 1;
    let marked = u16::from(tells.marked);
    let progress = (need * 8 + marked.count_ones() as u16) * (u16::from(MOST_DRAWS) + 1)
        + u16::from(tells.draws.min(MOST_DRAWS));
    std::array::from_fn(|at| {
        let (card, sign) = (at as u16, u16::from(tells.signs[at]));
        let is_marked = u16::from(sign > 0);
        // A type of which few are unseen is less likely to be in the player's hand.
        let scarcity = ((odds.waits[at] * 8.0) as u16).min(MOST_SCARCITY);
        [
            progress * 2 + is_marked,
            (need * 7 + card) * 8 + sign,
            marked * 7 + card,
            scarcity * 2 + is_marked,
        ]
    })
}

/// Each discard of the practice games: what could be seen, and the help of each type in truth.
///
/// Half of the games are played like `greedy` and half like `planner`, so that the reading does
/// not hang on the habits of one.
fn practise(game: &DickTracy, plan: &Plan) -> Vec<(Cells, ByType)> {
    let greedy = Greedy::new(game);
    let mut rng: Rng = Deal::new(0, 0).stream(PRACTICE);
    let mut state = game.start(Deal::drawn_from(&mut rng));
    let mut all_tells = vec![Tells::default(); game.players()];
    let (mut lessons, mut turns, mut is_greedy) = (Vec::with_capacity(PRACTICE_TURNS), 0, false);
    while turns < PRACTICE_TURNS {
        let Some(seat) = game.to_act(&state) else {
            game.restart(&mut state, Deal::drawn_from(&mut rng));
            all_tells.fill(Tells::default());
            is_greedy = !is_greedy;
            continue;
        };
        let view = View::new(game, &state, seat);
        let odds = || Odds::counted(view, view.unseen());
        if view.phase() == Phase::SolveOrDiscard {
            let (next, odds) = (seat.next(game.players()), odds());
            let (tells, outlook) = (&mut all_tells[seat.index()], plan.outlook(view, next));
            tells.follow(view);
            lessons.push((cells(view, tells, &odds), outlook.gains(state.hand(next), &odds.next)));
            turns += if outlook.is_tabled() { 1 } else { UNTABLED_TURN * game.cases().len() };
        }
        let action =
            if is_greedy { greedy.choose(view) } else { plan.choose(view, || (odds(), NO_HARM)) };
        game.apply(&mut state, action).expect("both ways of playing choose legal actions");
    }
    lessons
}

/// The game to practise. Every rule bears on how its games go.
struct Practice(DickTracy);

impl PartialEq for Practice {
    fn eq(&self, other: &Self) -> bool {
        (self.0.players(), self.0.rules()) == (other.0.players(), other.0.rules())
    }
}

impl Eq for Practice {}

impl Hash for Practice {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let game = &self.0;
        (game.players(), game.cases_to_win(), game.hand_size(), game.max_turns()).hash(hasher);
        Solitaire::of(game).hash(hasher);
    }
}

impl Recipe for Practice {
    type Made = Reading;

    fn build(&self) -> Reading {
        Reading::fit(&practise(&self.0, &Plan::new(&self.0)))
    }

    fn bytes(reading: &Reading) -> usize {
        size_of_val(&*reading.0)
    }
}

/// The fitted factors.
pub struct Reading(Box<[[f32; CELLS]; FACTORS]>);

impl Reading {
    pub fn learn(game: &DickTracy) -> Shared<Self> {
        static READINGS: Pantry<Practice> = Pantry::new();
        READINGS.get(Practice(game.clone()))
    }

    fn fit(lessons: &[(Cells, ByType)]) -> Self {
        let mut reading = Self(Box::new([[1.0; CELLS]; FACTORS]));
        for factor in (0..FACTORS).cycle().take(ROUNDS * FACTORS) {
            reading.0[factor] = [1.0; CELLS];
            let mut sums = [(PRIOR, PRIOR); CELLS];
            for (cells, &gain) in lessons.iter().flat_map(|(cells, gains)| cells.iter().zip(gains))
            {
                let (seen, predicted) = &mut sums[usize::from(cells[factor])];
                *seen += f64::from(gain);
                *predicted += f64::from(reading.product(cells));
            }
            reading.0[factor] = sums.map(|(seen, predicted)| (seen / predicted) as f32);
        }
        reading
    }

    #[inline]
    fn product(&self, cells: &[u16; FACTORS]) -> f32 {
        self.0.iter().zip(cells).map(|(factor, &cell)| factor[usize::from(cell)]).product()
    }

    /// The turns that the next player is expected to save if each type is the top discard.
    #[inline]
    pub fn gains(&self, view: View<'_, DickTracy>, tells: &Tells, odds: &Odds) -> ByType {
        let cells = cells(view, tells, odds);
        std::array::from_fn(|at| cells.get(at).map_or(0.0, |cells| self.product(cells)))
    }
}
