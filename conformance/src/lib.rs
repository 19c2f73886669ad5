//! Tests that any [`Game`](sleuthsim_games::Game) must pass, under random rules and play.
//!
//! They check actions and their ids, the end of a game, JSON, restarts and narration, and that a
//! seat learns no secret from its view or its samples. Describe your game in a [`Suite`], and hand
//! that to [`conforms!`].
//!
//! Items hidden from this documentation serve the project's own tests and may change.

#[doc(hidden)]
pub mod actions;
mod driver;
mod extremes;
mod odds;
#[doc(hidden)]
pub mod secrets;
#[doc(hidden)]
pub mod states;
mod suite;

#[doc(hidden)]
pub use driver::{Driver, legal, metrics};
#[doc(hidden)]
pub use odds::Odds;
pub use suite::Suite;

/// Declares one `#[test]` for each check of a [`Suite`]. Later releases may add checks.
///
/// ```
/// use sleuthsim_conformance::{Suite, conforms};
/// # use sleuthsim_games::{Seat, dick_tracy::{DickTracy as MyGame, Event}};
/// # fn visible(event: Event, _: Seat) -> Event { event }
///
/// conforms!(Suite::<MyGame>::new(visible).with_variant(3, &[("hand_size", "5")]));
/// ```
#[macro_export]
macro_rules! conforms {
    ($suite:expr) => {
        $crate::conforms! { @each $suite;
            actions::ids_and_names_are_unique_and_round_trip
            actions::legal_actions_rise_by_id_and_the_sensible_ones_are_among_them
            actions::exactly_the_legal_actions_are_accepted_and_others_change_nothing
            states::every_game_ends_with_no_piece_or_score_unaccounted_for
            states::any_declared_values_are_refused_or_playable
            states::a_state_survives_json
            states::a_restart_equals_a_start
            states::every_seat_has_a_view_and_every_event_is_told_at_the_end
            secrets::a_sample_looks_the_same_to_its_seat
            secrets::a_sample_plays_on_to_a_legal_end
            secrets::games_that_differ_only_in_secrets_show_and_sample_alike
            secrets::a_sample_foresees_no_better_than_chance
        }
    };
    (@each $suite:expr; $($module:ident::$check:ident)+) => {
        $(#[test]
        fn $check() {
            $crate::$module::$check(&$suite);
        })+
    };
}
