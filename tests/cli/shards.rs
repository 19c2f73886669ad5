//! `--shard` and `merge`.

use crate::sandbox::Sandbox;

const RUN: &str = "run dick-tracy --bots greedy,random --games 1001 --per-game";

#[test]
fn shards_merge_in_any_order_to_the_bytes_of_one_run() {
    for experiment in [
        RUN,
        "run dick-tracy --bots greedy,random --games 3 --per-game",
        "sweep dick-tracy --bots greedy,random --vary players=2,5 --games 500 --per-game --balance",
        "tournament stop-thief --bots bayes,bayes:nerve=0.2,random --games 100",
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{experiment} --out whole"));
        for shard in 1..=3 {
            sandbox.ok(&format!("{experiment} --shard {shard}/3 --out s{shard}"));
        }
        sandbox.ok("merge s3 s1 s2 --out merged");
        sandbox.assert_same("whole", "merged");
        sandbox.ok("verify merged");
        sandbox.ok("verify s2");
    }
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (flags, folder) in [
        ("1/3", "s1"),
        ("2/3", "s2"),
        ("2/3", "copy"),
        ("3/3", "s3"),
        ("3/3 --seed 7", "seed"),
        ("3/3 --set refill=6", "rule"),
        ("3/4", "split"),
    ] {
        sandbox.ok(&format!("{RUN} --shard {flags} --out {folder}"));
    }
    for (shards, cause) in [
        ("s1 s3", "shard 2/3 is missing"),
        ("s2", "1/3, 3/3"),
        ("s1 s2 copy s3", "shard 2/3 is repeated, in s2 and copy"),
        (
            "s1 s2 seed",
            "seed (here) is from another experiment than s1 (there): `seed` is 1 there and 7 here",
        ),
        ("s1 s2 rule", "refill` is 7 there and 6 here"),
        ("s1 s2 split", "split is shard 3/4"),
        ("s1 s2 gone", "gone does not exist"),
    ] {
        sandbox.refuses(&format!("merge {shards} --out merged"), cause);
    }
    sandbox.refuses("merge s1 s2 s3 --out s2 --force", "s2 is one of the shards");
    sandbox.edit("s3/manifest.json", "\"complete\"", "\"partial\"");
    sandbox.refuses("merge s1 s2 s3 --out merged", "shard 3/3 in s3 is not complete");
    sandbox.edit("s2/games.csv", "greedy", "random");
    sandbox.refuses("merge s1 s2 s3 --out merged", "games.csv is missing, or has changed");
    sandbox.refuses(&format!("{RUN} --shard 2/3 --out s2 --resume"), "or has changed");
    sandbox.write("s2/games.csv", "matchup\n");
    sandbox.refuses("merge s1 s2 s3 --out merged", "games.csv is missing, or has changed");
    sandbox.write("s1/tallies.json", sandbox.read("s3/tallies.json"));
    sandbox.refuses("merge s1 s2 s3 --out merged", "does not belong");
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn files_that_gained_a_mark_and_carriage_returns_verify_merge_and_resume() {
    let (sandbox, run) =
        (Sandbox::new(), "run dick-tracy --bots greedy,random --games 40 --per-game");
    sandbox.ok(&format!("{run} --out whole"));
    for (shard, mark, line_end) in [(1, "\u{feff}", "\n"), (2, "", "\r\n"), (3, "\u{feff}", "\r\n")]
    {
        sandbox.ok(&format!("{run} --shard {shard}/3 --out s{shard}"));
        for name in
            sandbox.names(&format!("s{shard}")).iter().map(|name| format!("s{shard}/{name}"))
        {
            sandbox.write(&name, mark.to_owned() + &sandbox.read(&name).replace('\n', line_end));
        }
        sandbox.ok(&format!("verify s{shard}"));
    }
    sandbox.ok("merge s1 s2 s3 --out merged");
    sandbox.assert_same("merged", "whole");
    sandbox.ok(&format!("{run} --shard 3/3 --out s3 --resume"));
    sandbox.ok(&format!("{run} --shard 3/3 --out clean"));
    sandbox.assert_same("s3", "clean");
}
