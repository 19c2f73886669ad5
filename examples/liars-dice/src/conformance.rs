//! Holds Liar's Dice to what every game must do.

use sleuthsim::games::Seat;
use sleuthsim_conformance::{Suite, conforms};

use crate::game::LiarsDice;
use crate::state::{Event, State};

conforms!(
    Suite::new(visible)
        .with_variant(2, &[])
        .with_variant(4, &[("dice", "1"), ("points_to_win", "2")])
        .with_state_audit(no_die_is_lost)
);

fn visible(mut event: Event, viewer: Seat) -> Event {
    if let Event::Rolled { seat, cup } = &mut event {
        *cup = cup.filter(|_| *seat == viewer);
    }
    event
}

fn no_die_is_lost(game: &LiarsDice, state: &State) {
    assert!(state.cups.iter().all(|cup| cup.0.iter().sum::<usize>() == game.dice));
}
