//! The training that `train` and `exploit` share.

use sleuthsim_games::Fault;
use sleuthsim_games::learning::{Finals, Network, Schedule, Setback, Training, Weights};

use crate::error::{Error, GameError, caught};
use crate::play::{Classroom, Draft, Pool};
use crate::runner::Monitor;
use crate::spec::Stretch;

/// The points of a learning curve.
const STRETCHES: u64 = 12;

/// Trains until the schedule ends or `monitor` stops it. Gives the weights and the learning curve.
pub(super) fn learn(
    draft: &Draft,
    Classroom { school, rival, .. }: &Classroom,
    schedule: Schedule,
    pool: &Pool,
    monitor: &mut dyn Monitor,
) -> Result<(Weights, Vec<Stretch>), Error> {
    let (blank, tutor) = (school.untrained(schedule.seed), school.tutor(rival.as_ref()));
    let spread = |count, job: &(dyn Fn(usize) + Sync)| pool.spread(count, job);
    let taught = |network: Network, totals: Stretch, mut points: Vec<Stretch>| {
        let rivals = draft.experiment.matchups[0].bots[1..].iter().map(|bot| bot.spec.clone());
        points.retain(|point| point.games < totals.games);
        points.extend(Some(totals).filter(|totals| totals.games > 0));
        (blank.taught(network, totals.games, schedule.seed, rivals.collect()), stretches(&points))
    };

    let mut training = Training::new(blank.network().clone(), schedule);
    let (mut points, mut totals) = (Vec::new(), Stretch::default());
    let mut all_but_last = (training.network(), totals);
    while !training.is_done() {
        if training.is_nearly_done() {
            all_but_last = (training.network(), totals);
        }
        guarded(draft, || training.round(&*tutor, &spread))?;
        let ((exams, wins), games) = (training.exams(), training.games());
        let stretch = |games| games * STRETCHES / schedule.games;
        let is_point = stretch(games) > stretch(totals.games);
        totals = Stretch { games, exams, wins };
        points.extend(is_point.then_some(totals));
        monitor.progress(games, schedule.games);
        if !training.is_done() && monitor.should_stop() {
            return Ok(taught(training.network(), totals, points));
        }
    }

    let (network, former_self) = (training.network(), school.graduate(blank.clone())?);
    let examiner = if rival.is_some() { tutor } else { school.tutor(Some(&former_self)) };
    let mut finals = Finals::new(&network, &blank, schedule);
    while !finals.is_done() {
        if monitor.should_stop() {
            // Only weights that have been tested may pass for those of a whole training.
            return Ok(taught(all_but_last.0, all_but_last.1, points));
        }
        guarded(draft, || finals.round(&*examiner, &spread))?;
    }
    let harm = finals.harm();
    let (weights, curve) = taught(network, totals, points);
    Ok(match harm {
        Some(harm) => (weights.set_aside(&blank, harm), curve),
        None => (weights, curve),
    })
}

/// What was added from each of these running totals to the next.
fn stretches(totals: &[Stretch]) -> Vec<Stretch> {
    let earlier = [Stretch::default()].into_iter().chain(totals.iter().copied());
    let between = |(now, before): (&Stretch, Stretch)| Stretch {
        games: now.games - before.games,
        exams: now.exams - before.exams,
        wins: now.wins - before.wins,
    };
    totals.iter().zip(earlier).map(between).collect()
}

fn guarded(draft: &Draft, round: impl FnOnce() -> Result<(), Setback>) -> Result<(), Error> {
    let failed = |panic| Error::Failed(format!("a training game failed: {panic}"));
    caught(round).map_err(failed)?.map_err(|setback| blame(draft, setback))
}

fn blame(draft: &Draft, Setback { game_number, seat, fault }: Setback) -> Error {
    let bots = &draft.experiment.matchups[0].bots;
    let cause = format!("{fault} (this was a training game)");
    let source = match fault {
        Fault::Failed(error) => Some(error.into()),
        _ => None,
    };
    let (bot, seed) = (bots.last().map(|bot| (seat, bot.label.clone())), draft.experiment.seed);
    let advice = String::new();
    Box::new(GameError { bot, cause, seed, matchup: 1, game_number, advice, source }).into()
}
