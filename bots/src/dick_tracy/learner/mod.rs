//! `learner`: starts from what `blocker` makes of each way to end its turn, and adds what a network
//! has learnt that this misses.

mod features;
mod record;
mod turn;

use sleuthsim_games::dick_tracy::{Action, DickTracy, Phase};
use sleuthsim_games::learning::{Features, Lesson, Network, Schedule, Student};
use sleuthsim_games::shared::Shared;
use sleuthsim_games::{BotKind, Deal, Game, Rng, Seat, View};

use super::plan::{Intent, Odds, Plan};
use super::reading::Reading;
use super::stake::harm;
use super::tells::Watcher;
use features::{Ending, Setting};
use record::{Record, Records, Shown};
use turn::Turn;

/// After this many rounds without a solve it plays as `blocker`, who never stalls.
const PATIENCE: u32 = 40;
/// How often it ends a training turn in any of the ways that come into question.
const EXPLORATION: f64 = 0.25;
/// The deals from which the usual length of a game is taken.
const OPENINGS: u64 = 64;

pub fn kind() -> BotKind<DickTracy> {
    let about = "blocker, with what a trained network adds to its judgement";
    crate::learner::kind::<_, Apprentice>(
        about,
        &[
            include_bytes!("../../../weights/dick-tracy-2.weights"),
            include_bytes!("../../../weights/dick-tracy-3.weights"),
        ],
    )
}

pub struct Apprentice {
    plan: Plan,
    reading: Shared<Reading>,
    /// The turns that a rival is taken to need for each point.
    pace: f32,
    /// The log-odds of one among equals.
    even: f32,
    features: usize,
}

#[derive(Default)]
pub struct Memory {
    watcher: Watcher,
    records: Records,
    features: Features,
    /// In training, the features of the position chosen.
    position: Features,
    /// In training, its chance after its last turn, and what this turn's draw was expected to cost.
    chance: f32,
    drawing: Option<f32>,
}

impl Student<DickTracy> for Apprentice {
    type Memory = Memory;

    const LAYOUT: u32 = features::LAYOUT;
    const GAMES: u64 = 3_000_000;

    fn new(game: &DickTracy) -> Self {
        let plan = Plan::new(game);
        let hand = |number| game.start(Deal::new(0, number)).hand(Seat::new(0));
        let turns: f32 = (0..OPENINGS).map(|number| plan.opening(game, hand(number))).sum();
        let pace = 0.85 * turns / (OPENINGS as f32 * plan.need(game, 0) as f32);

        let (state, mut features) = (game.start(Deal::new(0, 0)), Features::default());
        let view = View::new(game, &state, Seat::new(0));
        let ending = Ending {
            hand: view.hand(),
            solved: None,
            top: None,
            shown: Shown::default(),
            turns,
            harm: 0.0,
        };
        Setting::of(view, Record::default(), &mut features).describe(&ending, &mut features);
        Self {
            plan,
            reading: Reading::learn(game),
            pace,
            even: -libm::logf((game.players() - 1) as f32),
            features: features.end(),
        }
    }

    fn features(&self) -> usize {
        self.features
    }

    fn schedule(&self, games: u64, seed: u64) -> Schedule {
        Schedule { games, seed, rate: 0.02, warm_up: 20_000, lambda: 0.35 }
    }

    fn begin(&self, memory: &mut Memory) {
        (memory.watcher, memory.records, memory.chance, memory.drawing) = Default::default();
    }

    fn act(
        &self,
        network: &Network,
        Memory { watcher, records, features, position, chance, drawing }: &mut Memory,
        view: View<'_, DickTracy>,
        rng: &mut Rng,
        lesson: Option<&mut Lesson>,
    ) -> Action {
        let (game, hand) = (view.game(), view.hand());
        records.follow(view);
        let (tells, odds) = (watcher.follow(view), Odds::counted(view, view.unseen()));
        let score = |seat| view.score(seat);
        let gains = self.reading.gains(game, score(view.seat().next(game.players())), tells, &odds);
        let harm = harm(game, view.seat(), view.turn(), score, gains);
        let as_blocker = || self.plan.choose(view, &mut Intent::default(), |_| (odds, harm));

        let lead = view.rivals().map(score).max().unwrap_or(0);
        let is_last_round = lead.max(score(view.seat())) >= game.cases_to_win();
        if is_last_round || records.lull > PATIENCE * game.players() as u32 {
            return as_blocker();
        }
        let deadline = self.pace * self.plan.need(game, lead) as f32;
        let turn = Turn { bot: self, view, records, odds, harm, deadline };
        if view.phase() == Phase::TakeOrDraw {
            let cost = turn.cost_of_drawing();
            let takes =
                view.top_discard().is_some_and(|top| turn.takes(top, cost, network, features));
            *drawing = (!takes && cost.is_finite()).then_some(cost);
            return if takes { Action::Take } else { Action::Draw };
        }

        let endings = turn.endings(hand, view.top_discard(), records.own.shown);
        let may_win = endings.last().is_none_or(|(_, ending)| turn.wins(ending));
        let Some(lesson) = lesson else {
            return match endings[..] {
                _ if may_win => as_blocker(),
                [(only, _)] => only,
                _ => endings[turn.best(&endings, &turn.scales(network, features), features).0].0,
            };
        };
        if let Some(expected) = drawing.take() {
            let slope = turn.prior(expected - 0.5) - turn.prior(expected + 0.5);
            let saved = expected - turn.options(hand).least(&harm);
            lesson.note_luck(*chance * (1.0 - *chance) * slope * saved);
        }
        if may_win {
            return as_blocker();
        }
        let scales = turn.scales(network, features);
        std::mem::swap(position, features);
        let (mut best, log_odds) = turn.best(&endings, &scales, features);
        *chance = Network::chance(log_odds);
        if lesson.may_explore() && rng.chance(EXPLORATION) {
            best = rng.below(endings.len());
            let other = Network::chance(turn.log_odds(&endings[best].1, &scales, features));
            lesson.note_luck(other - *chance);
            *chance = other;
        }
        let (action, ending) = endings[best];
        scales.setting.describe(&ending, position);
        lesson.note(position, turn.prior(ending.turns + ending.harm));
        action
    }
}
