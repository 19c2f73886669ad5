//! The whole sleuthsim command line, with one more game.

#[cfg(test)]
mod conformance;
mod counter;
mod game;
mod state;

use std::process::ExitCode;

use sleuthsim::games::Roster;
use sleuthsim::{Catalog, bots};

fn main() -> ExitCode {
    let roster = Roster::<game::LiarsDice>::new()
        .with(bots::uniform())
        .with(counter::kind())
        .with(bots::ismcts(&[("rollout", "counter")]));
    Catalog::standard().with_game(roster).main()
}
