//! `analyse`.

use sleuthsim::Catalog;

use crate::sandbox::{Row, Sandbox};
use crate::toy::{Lottery, command};

const QUICKLY: &str = "--luck-practice 3k --threads 1";

fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Row> {
    sandbox
        .write("analysis.csv", sandbox.ok(&format!("analyse {arguments} --format csv {QUICKLY}")));
    sandbox.rows("analysis.csv")
}

#[test]
fn few_of_a_strong_bots_moves_are_mistakes_and_many_of_randoms() {
    let sandbox = Sandbox::new();
    // Each plays itself, because `blocker` does blunder against `random`, whose discards it misreads.
    let [strong, weak] = [("blocker", 6), ("random", 3)].map(|(bot, games)| {
        sandbox.ok(&format!(
            "run dick-tracy --bots {bot},{bot} --set cases_to_win=1 --games 6 --out {bot}"
        ));
        let analysed = |game| rows(&sandbox, &format!("{bot} --game-number {game}"));
        let played: Vec<_> =
            (1..=games).flat_map(analysed).filter(|row| row.text("played") == "true").collect();
        played.iter().filter(|row| row.text("mistake") == "true").count() as f64
            / played.len() as f64
    });
    assert!(strong < 0.03 && weak > 0.2, "{strong} {weak}");
}

#[test]
fn every_decision_is_weighed_alike_on_any_threads_and_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.ok("run stop-thief --bots bayes,random --set max_turns=6 --games 2 --out o");
    let asked = "o --game-number 2 --playouts 20";
    let all = rows(&sandbox, asked);
    let again = sandbox.ok(&format!("analyse {asked} --format csv --luck-practice 3k --threads 3"));
    assert_eq!(again, sandbox.read("analysis.csv"));
    assert_ne!(again, sandbox.ok(&format!("analyse {asked} --format csv --seed 2 {QUICKLY}")));

    let story = sandbox.ok("replay o --game-number 2 --format jsonl");
    let made: Vec<_> = story.lines().filter(|line| line.contains("\"decision\"")).collect();
    let decisions: Vec<_> =
        all.chunk_by(|one, next| one.text("decision") == next.text("decision")).collect();
    assert_eq!(decisions.len(), made.len());
    let text = sandbox.ok(&format!("analyse {asked} {QUICKLY}"));
    for (actions, line) in decisions.into_iter().zip(made) {
        let played: Vec<_> = actions.iter().filter(|row| row.text("played") == "true").collect();
        assert!(played.len() == 1 && line.contains(&format!("\"{}\"", played[0].text("action"))));
        assert!(
            actions[0].number("loss") == 0.0 && actions.is_sorted_by_key(|row| row.number("loss"))
        );
        for row in actions {
            assert!(
                [0.0, row.number("ci_low"), row.number("chance"), row.number("ci_high"), 1.0]
                    .is_sorted()
            );
            assert!(text.contains(row.text("action")));
        }
    }
}

#[test]
fn a_lucky_arrest_is_told_in_its_own_turn() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("run stop-thief --bots sleuth,bayes,casual --set winning_cash=600 --games 3 --out o");
    let asked = "o --game-number 1 --playouts 20";
    let (all, text) = (rows(&sandbox, asked), sandbox.ok(&format!("analyse {asked} {QUICKLY}")));
    let lines = text.lines().zip(text.lines().skip(1));
    let lucky = lines.filter(|(line, next)| line.contains("Luck gives") && next.contains("arrest"));
    let lucky: Vec<_> = lucky.map(|(line, _)| line).collect();
    let played = |row: &&Row| row.text("played") == "true" && row.text("action").contains("arrest");
    let turns: Vec<_> =
        all.iter().filter(played).map(|row| format!("Turn {}:", row.text("turn"))).collect();
    let is_in_turn = |line: &&str| turns.iter().any(|turn| line.contains(turn));
    assert!(!lucky.is_empty() && lucky.iter().all(is_in_turn), "{lucky:?} {turns:?}");
}

#[test]
fn what_cannot_be_analysed_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots greedy,random --games 2 --out o");
    for (flags, cause) in [
        ("3", "from 1 to 2"),
        ("1 --playouts 5", "`playouts` must be a whole number from 20"),
        ("1 --luck-practice 0", "`luck_practice` must be"),
        ("1 --bot cheater", "`cheater` cheats"),
        ("1 --bot gredy", "did you mean `greedy`"),
        ("1 --bot learner:file=none", "bot `learner:file=none`: cannot read none"),
    ] {
        sandbox.refuses(&format!("analyse o --game-number {flags}"), cause);
    }
    let catalog = Catalog::standard().with_bot(sleuthsim::bots::uniform::<Lottery>());
    assert_eq!(command(&catalog, &sandbox, "run lottery --bots random --games 2 --out @toy"), 0);
    assert_eq!(command(&catalog, &sandbox, "analyse @toy --game-number 1"), 2);
}
