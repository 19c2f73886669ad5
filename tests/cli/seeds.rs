//! `--seed random`.

use crate::sandbox::Sandbox;

const RUN: &str = "run dick-tracy --bots greedy,random --games 20 --per-game";

fn seed(sandbox: &Sandbox, folder: &str) -> u64 {
    sandbox.manifest(folder)["experiment"]["seed"].as_u64().unwrap()
}

#[test]
fn a_drawn_seed_is_new_each_time_and_plays_as_that_number_does() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok(&format!("{RUN} --seed random --out flag"));
    sandbox.write("study.toml", "game = 'dick-tracy'\nseed = 'Random'");
    sandbox.ok(&format!("{} --out study", RUN.replace("dick-tracy", "study.toml")));
    sandbox.ok("run flag/manifest.json --seed random --out again");
    let [flag, study, again] = ["flag", "study", "again"].map(|folder| seed(&sandbox, folder));
    assert!(flag != study && study != again && again != flag);
    assert_eq!(flag as f64 as u64, flag, "a reader of JSON with only floats keeps it");
    assert!(printed.contains(&format!("seed {flag}")), "{printed}");
    sandbox.ok(&format!("{RUN} --seed {flag} --out number"));
    sandbox.assert_same("flag", "number");
}

#[test]
fn a_resume_keeps_the_drawn_seed_and_never_takes_up_a_guessable_one() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --seed random"));
    sandbox.ok(&format!("{RUN} --seed 7"));
    let (drawn, typed) = ("out/dick-tracy-run-1", "out/dick-tracy-run-2");
    let first = seed(&sandbox, drawn);
    sandbox.ok(&format!("{RUN} --seed {first} --out unbroken"));
    for out in [String::new(), format!("--out {drawn}")] {
        // As if it had been killed before its first checkpoint.
        sandbox.edit(&format!("{drawn}/manifest.json"), "\"complete\"", "\"running\"");
        std::fs::remove_file(sandbox.path(&format!("{drawn}/tallies.json"))).unwrap();
        assert!(sandbox.ok(&format!("{RUN} --seed random --resume {out}")).contains("run-1"));
        assert_eq!(seed(&sandbox, drawn), first);
        sandbox.assert_same(drawn, "unbroken");
    }
    let resume = format!("{RUN} --seed random --resume --out {typed}");
    sandbox.refuses(&resume, "`seed` is 7 there and random here");
}

#[test]
fn shards_cannot_each_draw_a_seed() {
    Sandbox::new().refuses(&format!("{RUN} --seed random --shard 1/2"), "each shard would draw");
}
