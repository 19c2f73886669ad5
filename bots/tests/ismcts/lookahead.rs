//! What the trees add to rollouts, and what they must not. At random, a pick finds the prize one
//! time in four.

use sleuthsim_games::{Bot, BotError, BotKind, Deal, Game, Rng, Roster, Seat, View};

use crate::corridor::Corridor;
use crate::{assert_plays, game, player};

/// A rollout bot that always makes one choice, or fails.
struct Stubborn(Option<usize>);

impl Bot<Corridor> for Stubborn {
    type Memory = ();

    fn act(&self, _: &mut (), _: View<'_, Corridor>, _: &mut Rng) -> Result<usize, BotError> {
        self.0.ok_or_else(|| "out of ideas".into())
    }
}

fn roster() -> Roster<Corridor> {
    Roster::new()
        .with(sleuthsim_bots::ismcts(&[("iterations", "2000")]))
        .with(BotKind::new("failing", "", |_| Ok(Stubborn(None))))
        .with(BotKind::new("opening", "", |_| Ok(Stubborn(Some(5)))))
}

#[track_caller]
fn assert_starts_with(rules: &str, bot: &str, expected: &str) {
    let game: Corridor = game(rules, 2);
    assert_plays(player(&roster(), &game, bot), &game, &game.start(Deal::new(1, 1)), expected);
}

#[test]
fn it_plans_on_using_what_it_will_be_shown() {
    assert_starts_with("picker=1 shown=1 settled_chance=0.7", "ismcts", "open");
    assert_starts_with("picker=1 shown=1 settled_chance=0.7", "ismcts:study=0", "settle");
}

#[test]
fn it_does_not_plan_on_using_what_only_a_rival_will_be_shown() {
    assert_starts_with("picker=1 shown=2 settled_chance=0.45", "ismcts", "settle");
}

#[test]
fn it_expects_a_rival_to_use_what_the_rival_will_be_shown() {
    assert_starts_with("picker=2 shown=2 settled_chance=0.3", "ismcts", "settle");
    assert_starts_with("picker=2 shown=2 settled_chance=0.3", "ismcts:study=0", "open");
}

#[test]
fn it_does_not_expect_a_rival_to_use_what_the_rival_will_not_see() {
    assert_starts_with("picker=2 shown=1 settled_chance=0.55", "ismcts", "open");
}

#[test]
fn the_fault_of_a_rollout_bot_is_an_error_that_names_it() {
    let game: Corridor = game("", 2);
    let state = game.start(Deal::new(1, 1));
    for (rollout, cause) in [("failing", "out of ideas"), ("opening", "`open` is illegal: not now")]
    {
        let mut player = player(&roster(), &game, &format!("ismcts:rollout={rollout}"));
        let error = player.choose(View::new(&game, &state, Seat::new(0))).unwrap_err();
        assert_eq!(error.to_string(), format!("a playout of its search failed: {cause}"));
    }
}

#[test]
fn an_unknown_rollout_is_refused_with_what_would_work() {
    let spec = roster().parse("ismcts:rollout=opning").unwrap();
    let error = roster().build(&game("", 2), &spec).err().unwrap().to_string();
    assert!(error.starts_with("`rollout` of ismcts is a bot or `uniform`: unknown bot"), "{error}");
    assert!(error.ends_with("did you mean `opening`?"), "{error}");
}

#[test]
fn a_decision_takes_no_more_playouts_than_the_budget() {
    // Every pick ends the game, so each playout is one decision.
    let game: Corridor = game("shown=2", 2);
    let mut state = game.start(Deal::new(1, 1));
    game.apply(&mut state, 5).unwrap();
    for iterations in (1..30).chain([1000]) {
        let mut player = player(&roster(), &game, &format!("ismcts:iterations={iterations}"));
        let before = sleuthsim_bots::simulated_decisions();
        crate::choice(&mut player, &game, &state, 1);
        let playouts = sleuthsim_bots::simulated_decisions() - before;
        assert!((iterations - 1..=iterations).contains(&playouts), "{playouts} of {iterations}");
    }
}

#[test]
#[should_panic = "`iterations` must be a whole number from 1"]
fn a_default_out_of_range_is_a_mistake_in_the_program() {
    sleuthsim_bots::ismcts::<Corridor>(&[("iterations", "0")]);
}
