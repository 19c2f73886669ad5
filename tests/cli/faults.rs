//! Bots that fail, panic or play illegally.

use std::time::Duration;

use sleuthsim::games::{Bot, BotError, BotKind, InputError, Rng, View};
use sleuthsim::internal::{self, Options, Pool};
use sleuthsim::{Catalog, Error, GameError, Study};

use crate::sandbox::Sandbox;
use crate::toy::{Lottery, command};

/// Calls 1, and with this chance does something else instead.
struct Fickle(f64, fn() -> Result<u8, BotError>);

impl Bot<Lottery> for Fickle {
    type Memory = ();

    fn act(&self, (): &mut (), _: View<'_, Lottery>, rng: &mut Rng) -> Result<u8, BotError> {
        if rng.chance(self.0) { self.1() } else { Ok(1) }
    }
}

/// Calls 0 if it remembers having acted, which it never may: it acts once a game.
struct Elephant;

impl Bot<Lottery> for Elephant {
    type Memory = bool;

    fn act(&self, has_acted: &mut bool, _: View<'_, Lottery>, _: &mut Rng) -> Result<u8, BotError> {
        Ok(u8::from(!std::mem::replace(has_acted, true)))
    }
}

fn catalog() -> Catalog {
    let fickle = |name, chance, slip| BotKind::new(name, "", move |_| Ok(Fickle(chance, slip)));
    Catalog::standard()
        .with_bot(BotKind::new("steady", "", |_| Ok(Elephant)))
        .with_bot(fickle("failing", 0.001, || Err("out of ideas".into())))
        .with_bot(fickle("panicking", 0.001, || panic!("lost my head")))
        .with_bot(fickle("illegal", 0.001, || Ok(7)))
        .with_bot(fickle("wild", 0.5, || Ok(7)))
        .with_bot(fickle("slow", 0.5, || {
            std::thread::sleep(Duration::from_millis(20));
            Ok(0)
        }))
        .with_bot(BotKind::new("stillborn", "", |_| -> Result<Elephant, InputError> {
            panic!("no tables")
        }))
}

fn failure(sandbox: &Sandbox, bot: &str, threads: usize) -> GameError {
    let study = Study::run("lottery", ["steady", bot]).games(1_000_000).seed(5);
    let plan = study.draft(&catalog()).unwrap().plan(Pool::new(Some(threads)).unwrap()).unwrap();
    let out = Some(sandbox.path(&format!("{bot}{threads}")));
    match internal::run(plan, &Options { out, ..Options::default() }, &mut ()) {
        Err(Error::Game(error)) => *error,
        other => panic!("{:?}", other.err()),
    }
}

#[test]
fn a_faulty_bot_ends_the_run_with_exit_1_and_the_command_that_replays_the_game() {
    let sandbox = Sandbox::new();
    for (bot, cause) in [
        ("failing", "out of ideas"),
        ("panicking", "lost my head"),
        ("illegal", "`call 7` is illegal"),
    ] {
        let error = failure(&sandbox, bot, 2);
        let message = error.to_string();
        assert!(
            [&format!("bot `{bot}`"), cause, "seed 5"].iter().all(|part| message.contains(part)),
            "{message}"
        );
        let replay = message.lines().find_map(|line| line.split_once(" replay ")).unwrap().1;
        assert!(replay.contains(&format!("--game-number {} ", error.game_number)));
        assert_eq!(command(&catalog(), &sandbox, &format!("replay {replay}")), 1);
        let before = format!("replay @{bot}2 --game-number {}", error.game_number - 1);
        assert_eq!(command(&catalog(), &sandbox, &before), 0);
        assert_eq!(
            command(&catalog(), &sandbox, &format!("run lottery --bots steady,{bot} --out @{bot}")),
            1
        );
    }
}

#[test]
fn the_first_failing_game_is_reported_and_all_deals_before_it_kept_on_any_threads() {
    let sandbox = Sandbox::new();
    let [one, seven] = [1, 7].map(|threads| failure(&sandbox, "illegal", threads).game_number);
    assert_eq!(one, seven);
    sandbox.assert_same("illegal1", "illegal7");
    assert_eq!(sandbox.row("illegal7/matchups.csv", &[]).number("deals"), ((one - 1) / 2) as f64);
    assert_eq!(sandbox.manifest("illegal7")["status"], "partial");
}

#[test]
fn a_bot_that_panics_in_its_set_up_fails_the_run() {
    assert_eq!(
        command(&catalog(), &Sandbox::new(), "run lottery --bots steady,stillborn --out @o"),
        1
    );
}

#[test]
fn a_bot_starts_each_game_knowing_nothing_of_earlier_ones() {
    let sandbox = Sandbox::new();
    assert_eq!(
        command(&catalog(), &sandbox, "run lottery --bots steady,steady --games 100 --out @o"),
        0
    );
    assert_eq!(sandbox.column("o/matchups.csv", "unfinished"), ["0"]);
}

#[test]
fn a_seat_that_forfeits_never_wins_and_the_forfeits_are_counted() {
    let sandbox = Sandbox::new();
    for players in [2, 4] {
        let run = format!(
            "run lottery --bots wild,steady --players {players} --on-bot-error forfeit --games 400"
        );
        assert_eq!(
            command(&catalog(), &sandbox, &format!("{run} --per-game --out @o{players}")),
            0
        );
        let mut games = sandbox.rows(&format!("o{players}/games.csv"));
        games.retain(|game| !game.text("forfeit_seats").is_empty());
        assert!(games.len() > 100 && games.iter().all(|game| game.text("winner_bot") != "wild"));
        assert!(players > 2 || games.iter().all(|game| game.text("winner_bot") == "steady"));
        assert_eq!(
            sandbox.row(&format!("o{players}/matchups.csv"), &[]).number("forfeits"),
            games.len() as f64
        );
    }
}

#[test]
fn slow_deals_that_are_split_among_threads_give_the_same_bytes() {
    let sandbox = Sandbox::new();
    for threads in [1, 5] {
        let run = format!(
            "run lottery --bots slow,steady,slow --games 45 --per-game --threads {threads} --out @o{threads}"
        );
        assert_eq!(command(&catalog(), &sandbox, &run), 0);
    }
    sandbox.assert_same("o1", "o5");
}
