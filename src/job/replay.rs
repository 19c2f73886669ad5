//! Plays one game of an experiment again.

use sleuthsim_games::InputError;

use crate::error::{Error, refuse};
use crate::play::{Draft, Pool};
use crate::render::Replay;

/// Plays game `game_number` of matchup `number`, both counted from 1.
pub fn replay(mut draft: Draft, number: usize, game_number: u64) -> Result<Replay, Error> {
    check_numbers(&draft, number, game_number)?;
    // Only this matchup's bots are worth setting up.
    draft.experiment.matchups = vec![draft.experiment.matchups.swap_remove(number - 1)];
    let plan = draft.plan(Pool::CALLER)?;
    let mut story = plan.narrate(0, &[game_number]).remove(0);
    plan.programs.shut_down(true);
    if let Err(failure) = &mut story.end {
        failure.matchup = number;
    }
    Ok(Replay { experiment: plan.experiment, matchup: number, game_number, story })
}

fn check_numbers(draft: &Draft, number: usize, game_number: u64) -> Result<(), InputError> {
    let matchups = &draft.experiment.matchups;
    let Some(matchup) = number.checked_sub(1).and_then(|position| matchups.get(position)) else {
        refuse!("there is no matchup {number}; --matchup must be from 1 to {}", matchups.len());
    };
    let games = draft.experiment.deals_of(matchup) * u64::from(matchup.rotations);
    if !(1..=games).contains(&game_number) {
        refuse!("there is no game {game_number}; --game-number must be from 1 to {games}");
    }
    Ok(())
}
