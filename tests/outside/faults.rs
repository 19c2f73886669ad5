//! A bot that misbehaves stops the run or forfeits. It never hangs it.

use crate::{SHORT, Sandbox};

const STDERR: &str = "The end of its standard error:\n  | thinking hard";

#[test]
fn each_kind_of_fault_stops_the_run_with_its_cause() {
    for (fault, causes) in [
        ("crash", &["exited with code 1", STDERR, "| ValueError: no idea"][..]),
        ("orphan", &["exited with code 1", "| ValueError: no idea"]),
        ("segfault", &["was killed by signal: 11", STDERR]),
        ("terminate", &["was killed by signal: 15"]),
        ("close", &["closed its output", STDERR]),
        ("flood", &["flooded its output", STDERR]),
        ("flood-lines", &["answered `{}`"]),
        ("garbage", &["hello`, which is not a JSON object"]),
        ("illegal", &[r#"chose "cheat", which is illegal; the legal actions were draw"#, STDERR]),
        ("no-action", &[r#"answered `{"move":1}`; answer like {"action":"draw"}"#]),
        ("twice", &["illegal"]),
        ("error", &[r#"reported the error "lost""#]),
        ("crash-at-end", &["after `end` it exited with code 3"]),
    ] {
        let sandbox = Sandbox::with_bot();
        let run = format!("run {SHORT} --bots b=exec:./bot:fault={fault},greedy --fixed-seats");
        let error = sandbox.fails(&format!("{run} --games 1 --move-timeout 90"), causes);
        assert!(
            error.contains("bot `b` in seat 1 failed in game 1 of matchup 1, seed 1"),
            "{error}"
        );
        assert!(!error.contains('\x1b'));
        sandbox.assert_no_process_is_left();
    }
}

#[test]
fn a_bot_that_takes_too_long_is_stopped_whatever_it_does_meanwhile() {
    for (fault, cause) in [
        ("hang", "gave no answer within 1 s"),
        ("half-line", "did not end its line within 1 s"),
        ("flood-errors", "| more\n  | more"),
    ] {
        let sandbox = Sandbox::with_bot();
        let run = format!("run {SHORT} --bots exec:./bot:fault={fault},greedy --fixed-seats");
        let error = sandbox.fails(&format!("{run} --games 1 --move-timeout 1"), &[cause]);
        assert!(error.len() < 3_000);
        sandbox.assert_no_process_is_left();
    }
}

/// A bot that lets this time pass too is tested beside `Process`, where the time can be short.
#[test]
fn hello_and_rules_get_time_to_load_beyond_the_move_timeout() {
    const HELLO: &str = r#"echo '{"protocol": 1, "version": "1"}'"#;
    for (script, cause) in [
        ("sleep 0.5; exit 4".to_owned(), "failed to start: after `hello` it exited with code 4"),
        (format!("{HELLO}; sleep 0.5; yes {{}}"), "after `rules` it flooded its output"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.shell("bot", &script);
        let run = "run stop-thief --bots exec:./bot,bayes --games 1 --fixed-seats";
        sandbox.fails(&format!("{run} --move-timeout 0.1"), &[cause]);
        sandbox.assert_no_process_is_left();
    }
}

#[test]
fn a_program_that_is_no_bot_fails_before_anything_is_written() {
    let declares = |params: &str| {
        format!(r#"echo '{{"protocol": 1, "version": "1", "params": {{{params}}}}}'"#)
    };
    for (script, cause) in [
        (
            "echo broken >&2; exit 4".to_owned(),
            "code 4\nThe end of its standard error:\n  | broken",
        ),
        ("yes".to_owned(), "wrote `y`, which is not a JSON object"),
        ("cat".to_owned(), "unknown field `type`"),
        ("echo {}".to_owned(), r#"answer like {"protocol": 1"#),
        (r#"echo '{"protocol": 2}'"#.to_owned(), "it speaks protocol 2"),
        (r#"echo '{"protocol": 1}'"#.to_owned(), "missing field `version`"),
        (declares(r#""a:b": {}"#), "parameter `a:b`: a name is"),
        (declares(r#""n": {"default": 1}"#), "parameter `n`: missing field `type`"),
        (
            declares(r#""n": {"type": "int", "default": 5, "min": 0, "max": 3}"#),
            "its default: `n` must be a whole number from 0 to 3",
        ),
        (
            declares(r#""c": {"type": "choice", "default": "a", "choices": ["a", "A"]}"#),
            "`A` would be read as `a`",
        ),
        (declares(r#""n": {"type": "flag", "default": true}, "N": {}"#), "declared twice"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.shell("bot", &script);
        let run = "run dick-tracy --bots exec:./bot,greedy --on-bot-error forfeit";
        sandbox.fails(run, &["bot `exec:./bot` failed to start", cause]);
        assert_eq!(sandbox.names(""), ["bot", "pids"]);
    }
}

#[test]
fn much_on_standard_error_does_no_harm() {
    let sandbox = Sandbox::with_bot();
    for fault in ["none", "chatty"] {
        sandbox.ok(&format!(
            "run {SHORT} --bots b=exec:./bot:fault={fault},greedy --games 6 --per-game --out {fault}"
        ));
    }
    assert_eq!(sandbox.read("none/games.csv"), sandbox.read("chatty/games.csv"));
}

#[test]
fn a_run_that_timed_out_resumes_with_more_time_to_the_same_bytes() {
    let sandbox = Sandbox::with_bot();
    let run = format!(
        "run {SHORT} --bots exec:./bot:fault=slow:one_in=19,greedy --games 60 --per-game --threads 1"
    );
    let error = sandbox.fails(&format!("{run} --move-timeout 1 --out cut"), &["--resume goes on"]);
    assert!(error.contains("--matchup 1 --allow-exec"), "{error}");
    assert!((2..60).contains(&sandbox.rows("cut/games.csv").len()));
    sandbox.write("hurry", "");
    sandbox.ok(&format!("{run} --move-timeout 60 --out cut --resume"));
    sandbox.ok(&format!("{run} --out whole"));
    sandbox.assert_same("cut", "whole");
    assert_eq!(sandbox.manifest("cut")["experiment"]["move_timeout"], 60.0);
}

#[test]
fn a_bot_that_forfeits_loses_that_game_only_and_is_started_again() {
    for (fault, players) in [("crash", 2), ("twice", 2), ("crash-at-end", 2), ("illegal", 3)] {
        let sandbox = Sandbox::with_bot();
        let run = |fault: &str, out: &str, threads: u8| {
            sandbox.ok(&format!(
                "run {SHORT} --bots b=exec:./bot:fault={fault}:one_in=6,greedy --players {players} \
                 --games 24 --per-game --on-bot-error forfeit --out {out} --threads {threads}"
            ))
        };
        let summary = run(fault, "one", 1);
        let forfeits = sandbox.rows("one/matchups.csv")[0].number("forfeits") as usize;
        assert!((2..12).contains(&forfeits), "{fault}: {forfeits}");
        assert!(
            summary.contains(&format!("b forfeited {forfeits} games, which cuts")),
            "{summary}"
        );
        assert_eq!(sandbox.rows("one/metrics.csv")[0].text("cut_short"), "1");
        assert!((forfeits..=forfeits + players).contains(&sandbox.notes("pids").len()));
        run(fault, "two", 2);
        sandbox.assert_same("one", "two");

        run("none", "sound", 1);
        let games = sandbox.rows("one/games.csv").into_iter().zip(sandbox.rows("sound/games.csv"));
        let changed: Vec<_> = games.filter(|(faulty, sound)| faulty != sound).collect();
        assert!((1..=forfeits).contains(&changed.len()), "{fault}");
        assert!(changed.iter().all(|(faulty, _)| faulty.text("winner_bot") != "b"));
        let number = changed[0].0.text("game_number");
        let story = sandbox.ok(&format!("replay one --game-number {number} --allow-exec"));
        assert!(story.contains(" forfeits: after `"), "{story}");
        sandbox.assert_no_process_is_left();
    }
}

#[test]
fn a_bot_that_is_edited_during_a_run_stops_it_even_if_bots_may_forfeit() {
    let run = format!("run {SHORT} --bots exec:./bot:fault=edit,greedy --on-bot-error forfeit");
    Sandbox::with_bot().fails(&run, &["has changed: the SHA-256 of `./bot`"]);
}
