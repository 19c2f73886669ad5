//! `learner`: weighs the turns that `sleuth` does, and adds to its value of each race what a
//! network has learnt that this misses.

mod features;
mod plans;

use std::cell::RefCell;

use sleuthsim_games::learning::{Features, Lesson, Network, Schedule, Student};
use sleuthsim_games::stop_thief::{Action, ArrestResult, Event, Phase, StopThief};
use sleuthsim_games::{BotKind, Rng, View};

use super::judgement::JUDGEMENT;
use super::lull::Lull;
use super::plays::pass;
use super::turn::Turn;
use super::{Desk, MOST_PLAYERS, Sleuth};
use features::Vocabulary;
use plans::{Pad, Planning};

pub fn kind() -> BotKind<StopThief> {
    let about = "weighs the turns that sleuth does, by what a trained network makes of them";
    crate::learner::kind::<_, Apprentice>(
        about,
        &[
            include_bytes!("../../../../weights/stop-thief-2.weights"),
            include_bytes!("../../../../weights/stop-thief-3.weights"),
            include_bytes!("../../../../weights/stop-thief-4.weights"),
        ],
    )
}

pub struct Apprentice {
    planner: Sleuth,
    vocabulary: Vocabulary,
    features: usize,
}

#[derive(Default)]
pub struct Memory {
    desk: Desk,
    pad: Pad,
    /// In training, an arrest whose result has yet to be noted.
    gamble: Option<Gamble>,
}

struct Gamble {
    /// The length of the history before it.
    moment: usize,
    /// After a catch, an escape and a false arrest.
    results: [Sequel; 3],
}

struct Sequel {
    chance: f64,
    value: f64,
    /// Its features and prior, unless it wins the game.
    position: Option<(Features, f32)>,
}

impl Gamble {
    /// Notes the result that came of it, and how lucky that was.
    fn settle(self, view: View<'_, StopThief>, lesson: &mut Lesson) {
        let Some(Event::Arrest { result, .. }) = view.history().since(self.moment).next() else {
            return;
        };
        let sequel = match result {
            ArrestResult::Caught => &self.results[0],
            ArrestResult::Escaped => &self.results[1],
            _ => &self.results[2],
        };
        let expected: f64 = self.results.iter().map(|it| it.chance * it.value).sum();
        lesson.note_luck((sequel.value - expected) as f32);
        sequel.position.iter().for_each(|(features, prior)| lesson.note(features, *prior));
    }
}

impl Apprentice {
    fn decide<const PLAYERS: usize>(
        &self,
        network: &Network,
        Memory { desk, pad, gamble }: &mut Memory,
        view: View<'_, StopThief>,
        rng: &mut Rng,
        lesson: Option<&mut Lesson>,
    ) -> Action {
        let Desk { forecast, leads, cards, ratings, .. } = desk;
        leads.infer(&self.planner, view, view.belief().into(), view.public_belief());
        let forecast = self.planner.forecaster.of(&leads.trails, forecast);
        let turn = Turn::<PLAYERS>::new(&self.planner, view, leads, forecast, cards);
        pad.clear();
        let planning =
            Planning { turn, vocabulary: &self.vocabulary, network, pad: RefCell::new(pad) };
        let (action, leaf) = match view.phase() {
            Phase::AfterRoll => return planning.before_moving(ratings, rng),
            Phase::AfterMove => planning.standing(true, rng),
            Phase::AfterArrest => planning.standing(false, rng),
            _ => return planning.turn.decide(ratings, rng).0,
        };
        let Some(lesson) = lesson else { return action };
        let position = |leaf| {
            let mut features = Features::default();
            let prior = planning.describe(&leaf, &mut features);
            (!planning.has_won(&leaf)).then_some((features, prior))
        };
        if let Some((features, prior)) = leaf.and_then(position) {
            lesson.note(&features, prior);
        }
        if let (Action::Arrest(space), Some(target)) = (action, planning.within_reach()) {
            let (now, pawn, success) = (planning.now(), view.pawn(), self.planner.success);
            let [caught, escaped] = planning
                .contact(pawn, &[(space, 1.0)], &now)
                .map(|leaf| planning.finish(&leaf, planning.turn.cards).1);
            let results = [
                (caught, target.1 * success),
                (escaped, target.1 * (1.0 - success)),
                (planning.wrong(pawn, target, &now), 1.0 - target.1),
            ];
            let sequel = |(leaf, chance)| Sequel {
                chance,
                value: planning.value(&leaf),
                position: position(leaf),
            };
            *gamble = Some(Gamble { moment: view.history().len(), results: results.map(sequel) });
        }
        action
    }
}

impl Student<StopThief> for Apprentice {
    type Memory = Memory;

    const LAYOUT: u32 = features::LAYOUT;
    const GAMES: u64 = 800_000;

    fn new(game: &StopThief) -> Self {
        let (planner, vocabulary) = (Sleuth::new(game, JUDGEMENT), Vocabulary::new(game));
        let features = vocabulary.count(game);
        Self { planner, vocabulary, features }
    }

    fn features(&self) -> usize {
        self.features
    }

    fn schedule(&self, games: u64, seed: u64) -> Schedule {
        Schedule { games, seed, rate: 0.015, warm_up: 20_000, lambda: 0.4 }
    }

    fn begin(&self, memory: &mut Memory) {
        (memory.desk.leads.lull, memory.gamble) = (Lull::default(), None);
    }

    fn act(
        &self,
        network: &Network,
        memory: &mut Memory,
        view: View<'_, StopThief>,
        rng: &mut Rng,
        mut lesson: Option<&mut Lesson>,
    ) -> Action {
        if let Some(lesson) = &mut lesson {
            self.end(memory, view, lesson);
        }
        if let Some(action) = self.planner.winning_play(view) {
            return action;
        }
        // Waiting for the clue and the roll loses nothing, but a licence turn has neither.
        if view.phase() == Phase::BeforeClue && view.detective(view.seat()).licensed {
            return pass(view);
        }
        match self.planner.players {
            2 => self.decide::<2>(network, memory, view, rng, lesson),
            3 => self.decide::<3>(network, memory, view, rng, lesson),
            _ => self.decide::<MOST_PLAYERS>(network, memory, view, rng, lesson),
        }
    }

    fn end(&self, memory: &mut Memory, view: View<'_, StopThief>, lesson: &mut Lesson) {
        memory.gamble.take().into_iter().for_each(|gamble| gamble.settle(view, lesson));
    }
}
