//! `check-bot`: plays the same few games three times, and says what a bot did wrong.

use std::time::Instant;

use sleuthsim_games::Seat;

use crate::error::Error;
use crate::play::Plan;
use crate::spec::split_name;
use crate::text::count;

/// The decisions of one game: who made each, whether that was the bot under test, and the action.
type Decisions = Vec<(Seat, bool, String)>;

/// Checks the first bot of `plan`'s line-up. Each check that it passes is told to `pass`.
pub(crate) fn check_bot(
    plan: &Plan,
    mut pass: impl FnMut(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    let (experiment, matchup) = (&plan.experiment, &plan.experiment.matchups[0]);
    let label = matchup.label(0);
    if let Some(program) = plan.programs.find(split_name(&matchup.bots[0].spec).0) {
        pass(&format!("starts, and is version {}", program.spec().version))?;
        for param in program.params() {
            let (key, default, range) = (param.key(), param.default(), param.range());
            pass(&format!("declares `{key}`: {range}, by default {default}"))?;
        }
    }
    let games = 0..experiment.games_within(&(0..experiment.deals()));
    let started = Instant::now();
    let first = play(plan, games.clone())?;
    let decisions = first.iter().flatten().filter(|(_, is_own, _)| *is_own).count();
    pass(&format!(
        "makes {} in {} of {}, at {:.1} ms a game",
        count(decisions as u64, "legal decision"),
        count(games.end, "game"),
        matchup.labels(),
        started.elapsed().as_secs_f64() * 1e3 / games.end as f64,
    ))?;

    plan.programs.restart();
    if let Some(difference) = first_difference(&first, &play(plan, games.clone())?) {
        return Err(Error::Failed(format!(
            "bot `{label}` answers differently under one seed: {difference}\nDraw all randomness \
             from the `seed` of `start`, and let neither the clock nor hash order decide."
        )));
    }
    pass("gives the same answers when it is started again")?;

    let mut backwards = play(plan, games.rev())?;
    backwards.reverse();
    if let Some(difference) = first_difference(&first, &backwards) {
        return Err(Error::Failed(format!(
            "the answers of bot `{label}` depend on an earlier game: {difference}\nAt each \
             `start`, forget the last game and seed the generator anew."
        )));
    }
    pass("gives the same answers after other games")?;
    plan.programs.shut_down(true);
    Ok(())
}

/// Plays `games`, which are counted from 0.
fn play(plan: &Plan, games: impl Iterator<Item = u64>) -> Result<Vec<Decisions>, Error> {
    let line_up = &plan.experiment.matchups[0].line_up;
    let mut all = Vec::new();
    for story in plan.narrate(0, &games.map(|game| game + 1).collect::<Vec<_>>()) {
        story.end?;
        let is_own = |seat: Seat| line_up[usize::from(story.seating[seat.index()])] == 0;
        let decisions = story.decisions.into_iter();
        all.push(decisions.map(|made| (made.seat, is_own(made.seat), made.action.1)).collect());
    }
    Ok(all)
}

fn first_difference(before: &[Decisions], after: &[Decisions]) -> Option<String> {
    before.iter().zip(after).zip(1..).find_map(|((before, after), game)| {
        let mut pairs = before.iter().zip(after).zip(1..);
        let (((seat, _, was), (_, _, is)), number) = pairs.find(|((was, is), _)| was != is)?;
        Some(format!(
            "at decision {number} of game {game}, seat {seat} chose `{was}` and then `{is}`"
        ))
    })
}
