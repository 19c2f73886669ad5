//! The two figures that `scripts/speed` cannot take from the command line.
//!
//! `probe draw` prints the seconds of one draw-time, and `probe search` the decisions a second that
//! `ismcts` simulates in Dick Tracy with whole random rollouts.

mod common;

use std::time::Instant;

use sleuthsim::bots;
use sleuthsim::games::dick_tracy::DickTracy;

const SEARCH: &str =
    "ismcts:iterations=1000:rollout=uniform:depth=1e6:half_life=1e9:score_weight=0";

fn simulated_decisions_a_second() -> f64 {
    let (game, roster) = (common::standard::<DickTracy>(), bots::dick_tracy::roster());
    let started = Instant::now();
    common::positions(&game, &roster, SEARCH, 1);
    bots::simulated_decisions() as f64 / started.elapsed().as_secs_f64()
}

fn main() {
    let wants_search = std::env::args().any(|argument| argument == "search");
    println!(
        "{:e}",
        if wants_search { simulated_decisions_a_second() } else { common::draw_seconds() }
    );
}
