//! `check-bot`.

use crate::{SHORT, Sandbox};

#[test]
fn a_sound_bot_passes_with_its_declaration_shown() {
    let sandbox = Sandbox::with_bot();
    let report = sandbox.ok(&format!("check-bot {SHORT} exec:./bot --players 3 --games 6"));
    for part in [
        "is version 1",
        "declares `one_in`: a whole number from 1 to 99, by default 1",
        "in 6 games of exec:./bot greedy greedy",
        "passes every check",
    ] {
        assert!(report.contains(part), "{report}");
    }
    assert_eq!(sandbox.names(""), ["bot", "farewells", "pids"]);
    sandbox.assert_no_process_is_left();
}

#[test]
fn each_kind_of_flaw_is_named() {
    for (fault, cause) in [
        ("unseeded", "answers differently under one seed: at decision"),
        ("remember", "depend on an earlier game: at decision"),
        ("illegal", "which is illegal"),
        ("crash", "ValueError: no idea"),
    ] {
        let sandbox = Sandbox::with_bot();
        sandbox.fails(&format!("check-bot {SHORT} exec:./bot:fault={fault} --games 4"), &[cause]);
        sandbox.assert_no_process_is_left();
    }
}

#[test]
fn a_built_in_bot_can_be_checked_too() {
    assert!(Sandbox::new().ok("check-bot stop-thief bayes:nerve=0.3").contains("passes"));
}
