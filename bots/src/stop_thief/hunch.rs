//! A sample already puts the thief where the clues do, and nothing is read from a rival's moves.

use sleuthsim_games::shared::Pantry;
use sleuthsim_games::stop_thief::StopThief;

use crate::ponder::{Ponder, Schooling};

impl Ponder for StopThief {
    const BASE: &'static str = "sleuth";
    const ROUNDS: u32 = 1;
    type Habits = ();
    type Hunch = ();

    fn judges() -> &'static Pantry<Schooling<Self>> {
        static JUDGES: Pantry<Schooling<StopThief>> = Pantry::new();
        &JUDGES
    }

    fn habits(&self) {}
}
