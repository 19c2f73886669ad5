//! `tournament`. The accuracy of its ratings is tested in `tests/statistics`.

use crate::sandbox::{Sandbox, assert_close};

#[test]
fn each_pair_plays_the_games_of_a_plain_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament stop-thief --bots rash=bayes:nerve=0,bayes,shy=bayes:nerve=1 --games 600 --out t");
    sandbox.ok("run stop-thief --bots rash=bayes:nerve=0,shy=bayes:nerve=1 --games 600 --out r");
    assert_eq!(sandbox.rows("t/pairs.csv").len(), 6);
    for (bot, opponent) in [("rash", "shy"), ("shy", "rash")] {
        let (pair, run) = (
            sandbox.row("t/pairs.csv", &[("bot", bot), ("opponent", opponent)]),
            sandbox.row("r/bots.csv", &[("bot", bot)]),
        );
        for column in ["games", "win_rate", "ci_low", "ci_high"] {
            assert_eq!(pair.text(column), run.text(column));
        }
    }
    let rating = |bot| sandbox.row("t/ratings.csv", &[("bot", bot)]).number("rating");
    assert!(rating("bayes") > rating("rash"));
    assert!((rating("rash") + rating("bayes") + rating("shy")).abs() < 1e-6);
}

#[test]
fn the_gap_between_two_ratings_is_the_elo_of_their_win_rate() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament dick-tracy --bots random,greedy --games 20k --out t");
    let rate = sandbox.row("t/pairs.csv", &[("bot", "greedy")]).number("win_rate");
    let rating = |bot| sandbox.row("t/ratings.csv", &[("bot", bot)]).number("rating");
    assert!(
        (rating("greedy") - rating("random") - 400.0 * (rate / (1.0 - rate)).log10()).abs() < 1.0
    );
    assert_close(rating("greedy"), -rating("random"));
}

#[test]
fn a_bot_that_loses_everything_gets_a_finite_rating_and_a_note() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.ok("tournament stop-thief --bots bayes,random,bayes:nerve=0.4 --games 40 --out t");
    let row = sandbox.row("t/ratings.csv", &[("bot", "random")]);
    assert!(["rating", "ci_low", "ci_high"].iter().all(|column| row.number(column).is_finite()));
    assert!(!row.text("note").is_empty() && summary.contains(row.text("note")), "{summary}");
}
