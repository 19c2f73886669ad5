//! `train`, `learner` and `exploit`.

use std::fs;

use sleuthsim::games::learning::Weights;
use sleuthsim::internal::{Monitor, Pool, Request, Task, train};
use sleuthsim::{Catalog, Study};

use crate::sandbox::Sandbox;

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

/// The SHA-256 that `train` printed.
fn hash(summary: &str) -> &str {
    &summary.split_once("sha256 ").unwrap().1[..64]
}

#[test]
fn training_repeats_to_the_bit_on_any_threads_and_instructions() {
    let sandbox = Sandbox::new();
    // The hashes hold every processor that runs this test to one result, and the script that makes
    // the shipped weights to those weights.
    for (game, pinned) in [
        ("dick-tracy --games 800", "5db2f727c87bf8b9"),
        ("stop-thief --games 520 --against bayes", "89abb4d7cc627747"),
    ] {
        let train = |flags: &str| format!("train {game} --force {flags}");
        let summary = sandbox.ok(&train("--threads 3 --out three"));
        let mut plain = sandbox.command(&train("--threads 1 --out one"));
        assert!(plain.env("SLEUTHSIM_VECTORS", "plain").output().unwrap().status.success());
        assert!(bytes(&sandbox, "one") == bytes(&sandbox, "three"), "{game}");
        assert_eq!(&hash(&summary)[..16], pinned, "{game}");
    }
}

#[test]
fn a_short_training_leaves_the_bot_about_as_strong_as_it_began() {
    let sandbox = Sandbox::new();
    // Against a weak rival the prior is furthest off, and a first full step does most harm.
    for (rival, games) in [("dick-tracy random --players 4", 2000), ("stop-thief bayes", 1000)] {
        let [untrained, rates @ ..] = [1, 256, 1000, 4000].map(|trained| {
            let flags = format!("--train-games {trained} --games {games} --out o --force");
            sandbox.ok(&format!("exploit {rival} {flags}"));
            let row = sandbox.row("o/exploit.csv", &[]);
            (row.number("ci_low"), row.number("ci_high"))
        });
        assert!(untrained.0 > 0.9, "{rival}: {untrained:?}");
        assert!(rates.iter().all(|rate| rate.1 > untrained.0), "{rival}: {rates:?}");
    }
}

#[test]
fn a_training_that_does_harm_is_set_aside_and_said_to_be() {
    let sandbox = Sandbox::new();
    let long = "dick-tracy --set cases_to_win=10";
    let summary =
        sandbox.ok(&format!("exploit {long} planner --train-games 1500 --games 600 --out o"));
    let weights = Weights::from_bytes(&bytes(&sandbox, "o/response.weights")).unwrap();
    let harm = weights.label().set_aside.unwrap();
    assert!(harm.games == 500 && (100..=500).contains(&harm.fewer_wins), "{harm:?}");
    let evidence = format!("{} fewer of the same 500 games", harm.fewer_wins);
    let said = ["was set aside", &evidence, "planner can be beaten", "The untrained response wins"];
    assert!(said.map(|words| summary.find(words).expect(words)).is_sorted(), "{summary}");
    assert!(summary.contains("--train-games") && !summary.contains("middle third"), "{summary}");
    assert!(!summary.contains("levelled"), "{summary}");
    assert_eq!(sandbox.column("o/exploit.csv", "set_aside"), ["1"]);
    let open = sandbox.ok(&format!("exploit {long} blocker --train-games 1500 --games 20"));
    assert!(open.contains("whether the untrained response beats"), "{open}");
    assert!(!open.contains("--resume"), "{open}");

    let (_, warning) = sandbox.exits(0, &format!("train {long} --games 1500 --out w"));
    assert!(warning.contains("test of 500 games") && warning.contains("w holds the untrained"));
    sandbox.ok(&format!("run {long} --bots a=learner:file=w,planner --games 600 --out r"));
    assert_eq!(sandbox.column("r/bots.csv", "wins"), sandbox.column("o/bots.csv", "wins"));
}

#[test]
fn a_training_that_helps_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.ok("exploit dick-tracy blocker --rules balanced --train-games 40k --games 20k --out o");
    let row = sandbox.row("o/exploit.csv", &[]);
    assert!(row.number("ci_low") > 0.51 && row.text("set_aside") == "0");
}

#[test]
fn a_responses_two_rates_say_which_has_the_luck_taken_off() {
    let sandbox = Sandbox::new();
    for (flags, is_measured) in [("", false), ("--luck --luck-practice 300", true)] {
        let exploit = "exploit dick-tracy greedy --train-games 9 --games 40 --out o --force";
        let summary = sandbox.ok(&format!("{exploit} {flags}"));
        assert_eq!(summary.contains("fresh deals with the luck taken off"), is_measured);
        assert_eq!(sandbox.read("o/report.html").contains("their luck is left in"), is_measured);
    }
}

#[test]
fn games_without_a_winner_clear_no_bot() {
    let exploit = "exploit dick-tracy greedy --set max_turns=1 --train-games 9 --games 2000";
    let summary = Sandbox::new().ok(&format!("{exploit} --set cases_to_win=9"));
    assert!(
        summary.contains("do not test greedy") && !summary.contains("no weakness"),
        "{summary}"
    );
}

#[test]
fn other_rules_get_the_command_that_trains_for_them() {
    let sandbox = Sandbox::new();
    let run = "run dick-tracy --set cases_to_win=1 --players 3 --games 30 --bots";
    let (_, error) = sandbox.exits(2, &format!("{run} learner,greedy"));
    let advised = error.split('`').find_map(|part| part.strip_prefix("sleuthsim ")).unwrap();
    assert_eq!(advised, "train dick-tracy --players 3 --set cases_to_win=1 --out my.weights");
    let summary = sandbox.ok(&format!("{advised} --games 300"));
    sandbox.ok(&format!("{run} learner:file=my.weights,greedy --out o"));
    assert!(sandbox.read("o/manifest.json").contains(hash(&summary)));
    sandbox.ok("verify o");
    sandbox.ok(&format!("{run} casual:bot=learner/file=my.weights,greedy --out nested"));
    assert!(sandbox.read("nested/manifest.json").contains(hash(&summary)));
    sandbox.refuses("run stop-thief --rules 1979 --bots learner,bayes", "--rules 1979 --out");

    let mine = "--bots learner:file=my.weights,random";
    sandbox.refuses(&format!("run stop-thief {mine}"), "are for dick-tracy, not stop-thief");
    sandbox.refuses(&format!("run dick-tracy {mine}"), "`cases_to_win` is `1` in them");
    sandbox.refuses(&format!("run dick-tracy --set cases_to_win=1 {mine}"), "for 3 players, not 2");

    let whole = bytes(&sandbox, "my.weights");
    sandbox.refuses(&format!("{advised} --games 1"), "add --force");
    assert!(bytes(&sandbox, "my.weights") == whole);
    sandbox.ok(&format!("{advised} --games 1 --force"));
    sandbox.refuses("verify o", "my.weights has changed");
    sandbox.write("my.weights", &whole[..whole.len() / 2]);
    sandbox.refuses("verify o", "my.weights: the weights are damaged");
    fs::remove_file(sandbox.path("my.weights")).unwrap();
    sandbox.refuses("verify o", "cannot read my.weights");
}

#[test]
fn a_study_file_trains_and_names_weights_beside_itself() {
    let sandbox = Sandbox::new();
    let game = "game = 'stop-thief'\nrules = 'as-written'\ngames = 20\n";
    sandbox.write("s/train.toml", format!("{game}command = 'train'\nagainst = 'bayes'\nout = 'w'"));
    sandbox.write("s/play.toml", format!("{game}bots = ['learner:file=w', 'bayes']"));
    sandbox.write(
        "s/beat.toml",
        format!("{game}command = 'exploit'\nbots = 'bayes'\ntrain_games = 9"),
    );
    assert!(sandbox.ok("run s/train.toml").contains("20 games of 2 players against bayes"));
    sandbox.ok("run s/play.toml");
    sandbox.ok("run s/beat.toml --out o");
    assert_eq!(sandbox.column("o/exploit.csv", "trained_games"), ["9"]);
}

#[test]
fn bad_requests_are_refused_before_any_training() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "mine");
    sandbox.ok("run dick-tracy --bots greedy,greedy --games 2 --out used");
    for (arguments, cause) in [
        ("train dick-tracy", "--out my.weights"),
        ("train dick-tracy --out used", "is a directory"),
        ("train dick-tracy --out notes.txt --force", "holds no whole weights"),
        ("train dick-tracy --out notes.txt/w", "cannot write"),
        ("train dick-tracy --out a,b", "without `:` or `,`"),
        ("train dick-tracy --out w --against greedy,random", "takes one bot"),
        ("train dick-tracy --out w --against gredy", "did you mean `greedy`"),
        ("train dick-tracy --out w --bots greedy", "has no --bots"),
        ("train dick-tracy --out w --resume", "cannot be resumed"),
        ("train stop-thief --out w --players 5", "players"),
        ("exploit dick-tracy", "no bot is named"),
        ("exploit dick-tracy greedy --train-games 0", "`train_games` must be"),
        ("exploit dick-tracy greedy --fixed-seats", "each seat in turn"),
        ("exploit dick-tracy greedy --shard 1/2", "cannot be split"),
        ("exploit dick-tracy greedy --out used", "holds another run's results"),
        ("exploit dick-tracy greedy --out used --resume", "`exploit` did not write"),
        ("run dick-tracy --bots learner:file=notes.txt,greedy", "no weights file"),
    ] {
        sandbox.refuses(arguments, cause);
    }
    assert_eq!(sandbox.read("notes.txt"), "mine");
    assert_eq!(sandbox.names(""), ["notes.txt", "used"]);
}

#[test]
fn exploit_writes_a_run_that_repeats_grows_and_can_be_moved() {
    let sandbox = Sandbox::new();
    let exploit = "exploit dick-tracy greedy --players 3 --set cases_to_win=1 --train-games 3100";
    let summary = sandbox.ok(&format!("{exploit} --games 3000 --threads 1 --out one"));
    assert!(
        summary.contains("greedy can be beaten") && summary.contains("a lower bound"),
        "{summary}"
    );
    let header = "bot,players,trained_games,games,win_rate,ci_low,ci_high,fair_rate,set_aside\ngreedy,3,3100,3000,";
    assert!(sandbox.read("one/exploit.csv").starts_with(header));
    let curve = sandbox.column("one/learning.csv", "trained_games");
    assert_eq!((curve.len(), curve[11].as_str()), (12, "3100"));

    sandbox.ok(&format!("{exploit} --games 300 --threads 3 --out three"));
    sandbox.refuses(&format!("{exploit}0 --out three --resume"), "`train_games` is 3100 there");
    sandbox.ok(&format!("{exploit} --games 3000 --out three --resume"));
    sandbox.assert_same("one", "three");

    fs::rename(sandbox.path("three"), sandbox.path("moved")).unwrap();
    assert!(sandbox.ok("verify moved").contains("response.weights"));
    sandbox.write("one/response.weights", "junk");
    let (_, error) = sandbox.exits(1, "verify one");
    assert!(error.contains("response.weights differs from the weights that were rated"), "{error}");
    let bots = "--bots response=learner:file=moved/response.weights,greedy";
    sandbox.ok(&format!(
        "run dick-tracy {bots} --players 3 --set cases_to_win=1 --games 3000 --out run"
    ));
    assert_eq!(sandbox.column("run/bots.csv", "wins"), sandbox.column("one/bots.csv", "wins"));
}

#[test]
fn the_shipped_weights_play_every_size_of_table() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep dick-tracy --bots learner,greedy --vary players=2,3,11 --games 33");
    sandbox.ok("sweep stop-thief --bots learner,bayes --vary players=2..4 --games 12");
}

/// Stops as soon as all training games are done.
#[derive(Default)]
struct AtTheEnd {
    is_there: bool,
    warnings: String,
}

impl Monitor for AtTheEnd {
    fn progress(&mut self, games: u64, of: u64) {
        self.is_there = games == of;
    }

    fn should_stop(&mut self) -> bool {
        self.is_there
    }

    fn warn(&mut self, warning: &str) {
        self.warnings += warning;
    }
}

#[test]
fn weights_that_missed_their_last_test_do_not_pass_for_a_whole_training() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "command = 'train'\ngame = 'dick-tracy'\ngames = 600\nout = 'w'");
    let study = sandbox.path("s.toml");
    let request = Request {
        command: "train",
        target: study.to_str().unwrap(),
        flags: Study::default(),
        shard: None,
        resume: false,
        force: false,
        allow_exec: false,
    };
    let (Task::Train(course), options) = request.task(&Catalog::standard()).unwrap() else {
        panic!("it is a training");
    };
    let pool = Pool::new(Some(1)).unwrap();
    let mut monitor = AtTheEnd::default();
    let trained = train(&course, &pool, &options, &mut monitor).unwrap();
    assert!(monitor.warnings.contains("half trained and untested"), "{}", monitor.warnings);
    assert!(!trained.is_complete && trained.summary.contains("512 games"), "{}", trained.summary);
}
