//! Stored results stay usable when their game, their bots and the harness gain things.

use sleuthsim::Catalog;
use sleuthsim::bots::uniform;
use sleuthsim::games::{Bot, BotError, BotKind, Param, Rng, View};

use crate::sandbox::Sandbox;
use crate::toy::{Lottery, command};

const SWEEP: &str =
    "sweep lottery --bots coin,random --vary players=2,3 --games 600 --per-game --balance";

/// Calls 1 with the first chance, and before that fails with the second.
struct Coin(f64, f64);

impl<const EDITION: u8> Bot<Lottery<EDITION>> for Coin {
    type Memory = ();

    fn act(
        &self,
        (): &mut (),
        _: View<'_, Lottery<EDITION>>,
        rng: &mut Rng,
    ) -> Result<u8, BotError> {
        if rng.chance(self.1) { Err("tired".into()) } else { Ok(rng.chance(self.0).into()) }
    }
}

fn old(fails: f64) -> Catalog {
    let coin = BotKind::<Lottery<1>>::new("coin", "", move |_| Ok(Coin(0.7, fails)));
    Catalog::standard().with_bot(uniform::<Lottery<1>>()).with_bot(coin)
}

fn bias() -> Param {
    Param::real("bias", 0.7, 0.0..=1.0, "")
}

fn new_with(bias: Param) -> Catalog {
    let coin =
        BotKind::<Lottery<2>>::new("coin", "", |setup| Ok(Coin(setup.params().real("bias"), 0.0)));
    Catalog::standard().with_bot(uniform::<Lottery<2>>()).with_bot(coin.with_param(bias))
}

fn new() -> Catalog {
    new_with(bias())
}

/// With the old game's `whole` run, and one that was `stopped` on the way.
fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(command(&old(0.0), &sandbox, &format!("{SWEEP} --out @whole")), 0);
    assert_eq!(command(&old(0.003), &sandbox, &format!("{SWEEP} --out @stopped")), 1);
    let deals = sandbox.rows("stopped/matchups.csv")[0].number("deals");
    assert!(0.0 < deals && deals < 200.0, "{deals}");
    sandbox
}

#[test]
fn an_old_directory_verifies_replays_reports_and_runs_again() {
    let sandbox = stored();
    for folder in ["whole", "stopped"] {
        for arguments in ["verify @", "replay --game-number 2 --matchup 2 @", "report @"] {
            assert_eq!(
                command(&new(), &sandbox, &format!("{arguments}{folder}")),
                0,
                "{arguments}"
            );
        }
    }
    assert_eq!(command(&new(), &sandbox, "run @whole/manifest.json --out @again"), 0);
    for table in ["games", "metrics", "differences", "settings", "bots"] {
        let [again, whole] =
            ["again", "whole"].map(|at| sandbox.read(&format!("{at}/{table}.csv")));
        assert_eq!(again, whole);
    }
}

#[test]
fn a_resumed_run_counts_just_what_it_began_with() {
    let sandbox = stored();
    assert_eq!(command(&new(), &sandbox, &format!("{SWEEP} --out @stopped --resume")), 0);
    sandbox.assert_same("stopped", "whole");
    assert_eq!(command(&new(), &sandbox, "verify @stopped"), 0);

    assert_eq!(command(&new(), &sandbox, &format!("{SWEEP} --out @fresh")), 0);
    assert_eq!(sandbox.column("fresh/metrics.csv", "metric")[..3], ["turns", "zeros", "ones"]);
    assert_eq!(sandbox.column("fresh/calls.csv", "call")[..2], ["zero", "one"]);
    assert_eq!(
        sandbox.column("fresh/games.csv", "ones"),
        sandbox.column("whole/games.csv", "ones")
    );
}

#[test]
fn a_new_setting_or_parameter_off_its_default_is_another_experiment() {
    let sandbox = stored();
    let before = sandbox.read("stopped/tallies.json");
    assert_eq!(command(&old(0.0), &sandbox, &format!("{SWEEP} --shard 1/2 --out @one")), 0);
    let labelled = SWEEP.replace("coin,", "coin=coin:bias=0.2,");
    for other in [format!("{SWEEP} --set rigged=true"), labelled] {
        assert_eq!(command(&new(), &sandbox, &format!("{other} --out @stopped --resume")), 2);
        assert_eq!(
            command(&new(), &sandbox, &format!("{other} --shard 2/2 --out @two --force")),
            0
        );
        assert_eq!(command(&new(), &sandbox, "merge @one @two --out @merged"), 2);
    }
    assert_eq!(sandbox.read("stopped/tallies.json"), before);
}

#[test]
fn shards_of_two_releases_merge_to_what_both_counted() {
    let sandbox = stored();
    for (name, catalog) in [("old", old(0.0)), ("new", new())] {
        for shard in 1..=2 {
            let run = format!("{SWEEP} --shard {shard}/2 --out @{name}{shard}");
            assert_eq!(command(&catalog, &sandbox, &run), 0);
        }
    }
    for (shards, out) in [("@old1 @old2", "a"), ("@old1 @new2", "b"), ("@new1 @old2", "c")] {
        assert_eq!(command(&new(), &sandbox, &format!("merge {shards} --out @{out}")), 0);
        assert_eq!(command(&new(), &sandbox, &format!("verify @{out}")), 0, "{shards}");
        assert_eq!(sandbox.names(out), sandbox.names("whole"));
        for file in ["games.csv", "metrics.csv", "differences.csv", "effects.csv", "tallies.json"] {
            let [merged, whole] = [out, "whole"].map(|at| sandbox.read(&format!("{at}/{file}")));
            assert!(merged == whole, "{file} of {shards}");
        }
    }
}

#[test]
fn an_older_game_refuses_what_it_cannot_count() {
    let sandbox = Sandbox::new();
    assert_eq!(
        command(&old(0.0), &sandbox, "run lottery --bots random,random --games 9 --out @o"),
        0
    );
    let oldest = Catalog::standard().with_bot(uniform::<Lottery>());
    assert_eq!(command(&oldest, &sandbox, "verify @o"), 2);
}

#[test]
fn a_parameter_that_was_added_later_leaves_the_spec_as_it_was() {
    let (sandbox, catalog) = (Sandbox::new(), new_with(bias().added_later()));
    let run = "run lottery --bots a=coin:bias=0.7,b=coin:bias=0.2 --games 10 --out @o";
    assert_eq!(command(&catalog, &sandbox, run), 0);
    assert_eq!(sandbox.column("o/bots.csv", "spec"), ["coin", "coin:bias=0.2"]);
}

/// Makes a directory look as if it were written before `edges.csv` and a column of two tables.
fn age(sandbox: &Sandbox) {
    std::fs::remove_file(sandbox.path("o/edges.csv")).unwrap();
    sandbox.edit("o/manifest.json", "\"edges.csv\",", "");
    let without_last = |line: &str| format!("{}\n", line.rsplit_once(',').unwrap().0);
    let seats = sandbox.read("o/seats.csv");
    sandbox.write("o/seats.csv", seats.lines().map(without_last).collect::<String>());
}

#[test]
fn tables_and_columns_that_the_harness_has_gained_are_not_asked_of_an_old_directory() {
    let (sandbox, run) = (Sandbox::new(), "run dick-tracy --bots greedy,random --games 20 --out o");
    sandbox.ok(run);
    let edges = sandbox.read("o/edges.csv");
    age(&sandbox);
    let out = sandbox.ok("verify o");
    assert!(
        out.contains("seats.csv (but it has no fair_rate)") && !out.contains("edges.csv"),
        "{out}"
    );
    sandbox.edit("o/seats.csv", "\n1,2,2,20,", "\n1,2,2,21,");
    assert!(sandbox.exits(1, "verify o").1.contains("seats.csv differs at line 3"));

    sandbox.write("o/edges.csv", "mine");
    sandbox.refuses(&format!("{run} --resume"), "holds a edges.csv");
    std::fs::remove_file(sandbox.path("o/edges.csv")).unwrap();
    sandbox.ok(&format!("{run} --resume"));
    assert_eq!(sandbox.read("o/edges.csv"), edges);
}

#[test]
fn names_that_would_collide_with_ours_are_refused_before_play() {
    let (sandbox, catalog) =
        (Sandbox::new(), Catalog::standard().with_bot(uniform::<Lottery<3>>()));
    let run = |set: &str| {
        let run =
            format!("run lottery --bots random,random --games 9 --per-game --set {set} --out @o");
        command(&catalog, &sandbox, &run)
    };
    for table in ["bots", "Seats", "games", "ratings", "effects", "../up", "a.b", ""] {
        assert_eq!(run(&format!("table={table}")), 2, "{table}");
    }
    for set in ["column=share", "column=matchup", "metric=deal", "metric=ones"] {
        assert_eq!(run(set), 2, "{set}");
    }
    for metric in ["seat1", "unfinished"] {
        let sweep = format!("sweep lottery --bots random --vary players=2,3 --set metric={metric}");
        assert_eq!(command(&catalog, &sandbox, &format!("{sweep} --out @o")), 2, "{metric}");
    }
    assert!(!sandbox.path("o").exists());
    assert_eq!(run("table=bids"), 0);
    assert_eq!(sandbox.rows("o/bids.csv").len(), 2);
}
