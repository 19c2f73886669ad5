//! Experiments in memory give the figures of the command line.

use std::collections::HashSet;
use std::error::Error as _;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use sleuthsim::games::{Bot, BotError, BotKind, Rng, Seat, Value, View};
use sleuthsim::{Catalog, Error, Estimate, Lab, Study, Verdict};

use crate::sandbox::{Row, Sandbox, assert_close};
use crate::toy::Lottery;

#[track_caller]
fn assert_is(estimate: Option<Estimate>, row: &Row, column: &str) {
    let Estimate { value, low, high } = estimate.unwrap();
    for (got, column) in [(value, column), (low, "ci_low"), (high, "ci_high")] {
        assert_close(got, row.number(column));
    }
}

#[test]
fn a_sweep_has_the_figures_of_its_tables() {
    let (sandbox, mut lab) = (Sandbox::new(), Lab::with_threads(Catalog::standard(), 3).unwrap());
    sandbox.ok("sweep dick-tracy --bots greedy,random --players 3 --set hand_size=6 --vary cases_to_win=2,3 --games 300 --seed 4 --out o");
    let study =
        Study::run("dick-tracy", ["greedy", "random"]).players(3).games(9).games(300).seed(4);
    let found = lab.evaluate(&study.set("hand_size", 6).vary("cases_to_win", 2..=3)).unwrap();
    let second = found.matchups()[1];
    assert_eq!(second.line_up().collect::<Vec<_>>(), ["greedy", "random", "random"]);
    assert_eq!((second.games(), second.varied("cases_to_win")), (300, Some(&Value::Int(3))));
    let row =
        |file, key, name| sandbox.row(&format!("o/{file}.csv"), &[("matchup", "2"), (key, name)]);
    assert_is(second.win_rate("random"), &row("bots", "bot", "random"), "win_rate");
    assert_is(second.seat_win_rate(Seat::new(2)), &row("seats", "seat", "3"), "win_rate");
    assert_is(second.mean("turns"), &row("metrics", "metric", "turns"), "mean");
    assert_is(second.share("cases", "crook"), &row("cases", "case", "crook"), "share");
    assert_is(second.unfinished_rate(), &row("balance", "statistic", "unfinished"), "value");
    assert_is(second.difference("turns"), &row("differences", "quantity", "turns"), "difference");
    assert_eq!([second.win_rate("nobody"), second.seat_win_rate(Seat::new(3))], [None, None]);
    assert!(found.verdict().is_none() && found.rating("greedy").is_none());
}

#[test]
fn a_comparison_and_a_tournament_have_the_answers_of_their_tables() {
    let (sandbox, mut lab) = (Sandbox::new(), Lab::new(Catalog::standard()).unwrap());
    sandbox.ok("compare dick-tracy random greedy --field greedy --alpha 0.01 --margin 0.1 --out c");
    let study = Study::compare("dick-tracy", "random", "greedy").field(["greedy"]);
    let (verdict, difference) =
        lab.evaluate(&study.alpha(0.01).margin(0.1)).unwrap().verdict().unwrap();
    assert_eq!(verdict, Verdict::B);
    assert_is(Some(difference), &sandbox.row("c/comparison.csv", &[]), "difference");

    sandbox.ok(
        "tournament stop-thief --bots bayes,bold=bayes:nerve=0.1 --rules 1979 --games 60 --out t",
    );
    let study = Study::tournament("stop-thief", ["bayes", "bold=bayes:nerve=0.1"]).rules("1979");
    let rating = lab.evaluate(&study.games(60)).unwrap().rating("bold").unwrap();
    assert_is(Some(rating.estimate), &sandbox.row("t/ratings.csv", &[("bot", "bold")]), "rating");
}

#[derive(Debug, thiserror::Error)]
#[error("the stake is too high")]
struct TooHigh;

/// Notes the threads that it plays on.
struct Witness(Arc<Mutex<HashSet<ThreadId>>>);

impl Bot<Lottery> for Witness {
    type Memory = ();

    fn act(&self, (): &mut (), view: View<'_, Lottery>, _: &mut Rng) -> Result<u8, BotError> {
        use sleuthsim::games::Game;
        self.0.lock().unwrap().insert(thread::current().id());
        if view.game().rules().settings().int::<i8>("stake") == 9 {
            Err(TooHigh.into())
        } else {
            Ok(1)
        }
    }
}

#[test]
fn a_lab_keeps_its_threads_and_bots_even_through_a_failure() {
    let (threads, builds) = (Arc::new(Mutex::new(HashSet::new())), Arc::new(Mutex::new(0)));
    let shared = (Arc::clone(&threads), Arc::clone(&builds));
    let witness = BotKind::new("witness", "", move |_| {
        *shared.1.lock().unwrap() += 1;
        Ok(Witness(Arc::clone(&shared.0)))
    });
    let mut lab = Lab::with_threads(Catalog::standard().with_bot(witness), 2).unwrap();
    let study = Study::run("lottery", ["witness"]).players(2).games(50);
    for seed in 0..5 {
        for stake in [1, 2] {
            let found = lab.evaluate(&study.clone().seed(seed).set("stake", stake)).unwrap();
            assert_eq!(found.matchups()[0].unfinished_rate().unwrap().value, 0.0);
        }
        let error = lab.evaluate(&study.clone().set("stake", 9)).unwrap_err();
        assert!(error.source().unwrap().is::<TooHigh>(), "{error}");
    }
    assert_eq!(*builds.lock().unwrap(), 3);
    assert!(threads.lock().unwrap().len() <= 2);
    assert!(matches!(lab.evaluate(&study.set("steak", 1)), Err(Error::Input(_))));
}
