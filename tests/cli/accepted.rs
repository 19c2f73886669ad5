//! Any experiment that is accepted runs, opens again and verifies.

use std::ffi::OsString;

use sleuthsim::Catalog;
use sleuthsim::bots::uniform;
use sleuthsim::games::dick_tracy::DickTracy;
use sleuthsim::games::stop_thief::StopThief;
use sleuthsim::games::{Bot, BotError, BotKind, Game, Range, Rng, Rules, View};

use crate::sandbox::Sandbox;
use crate::toy::{Lottery, command};

const ODD_TEXTS: [&str; 10] =
    ["a\u{fffd}b", "\u{feff}x", "=1+1", "\"q\"", "<b>&", "é💥", "-", "a\\b", "a\rb\n", "\u{1}"];

fn one<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.below(choices.len())]
}

/// A setting, and two values at or near an end of its range or near its default.
fn setting(rng: &mut Rng, rules: &Rules) -> (String, [String; 2]) {
    let settings: Vec<_> = rules.settings().iter().filter(|at| at.0.key() != "max_turns").collect();
    let (param, default) = *one(rng, &settings);
    let mut values: Vec<String> = match param.range() {
        Range::Int(range) => {
            [*range.start(), range.start() + 1, *range.end()].map(|n| n.to_string()).into()
        }
        Range::Real(range) => [*range.start(), *range.end(), 0.3].map(|x| x.to_string()).into(),
        Range::Choice(choices) => choices.clone(),
        _ => vec!["true".into(), "false".into()],
    };
    values.push(default.to_string());
    rng.shuffle(&mut values);
    (param.key().to_owned(), [values[0].clone(), values[1].clone()])
}

fn experiment(rng: &mut Rng) -> Vec<String> {
    let (game, rules, bots, most): (_, _, &[_], _) = match rng.below(5) {
        0 | 1 => (
            DickTracy::NAME,
            DickTracy::standard_rules(),
            &["greedy", "random", "ismcts:iterations=2"],
            14,
        ),
        2 | 3 => {
            (StopThief::NAME, StopThief::standard_rules(), &["bayes", "random", "bayes:nerve=0"], 4)
        }
        _ => ("lottery", Lottery::<2>::standard_rules(), &["random"], 255),
    };
    let command = *one(rng, &["run", "compare", "tournament", "sweep"]);
    let bot = |rng: &mut Rng, place: usize| match rng.below(3) {
        0 => (*one(rng, bots)).to_owned(),
        1 => format!("{}{place}={}", one(rng, &ODD_TEXTS[..8]), one(rng, bots)),
        _ => format!("b{place}={}", one(rng, bots)),
    };
    let named = if command == "compare" { 2 } else { 1 + rng.below(3) };
    let line_up: Vec<_> = (0..named).map(|place| bot(rng, place)).collect();
    let mut words = vec![command.into(), game.into(), format!("--bots={}", line_up.join(","))];
    let players = *one(rng, &[2, 3, 4.min(most), 12.min(most), most]);
    if command != "tournament" && (command != "compare" || rng.chance(0.7)) {
        words.push(format!("--players={players}"));
        words.extend((command == "compare").then(|| format!("--field={}", bot(rng, 9))));
    }
    let mut set = vec![("max_turns".to_owned(), one(rng, &["1", "7", "60"]).to_string())];
    set.retain(|_| game != "lottery");
    if game == DickTracy::NAME && players > 6 {
        set.extend(["deck.helper", "deck.criminal"].map(|key| (key.into(), "60".into())));
    }
    set.extend(
        (0..rng.below(3)).map(|_| setting(rng, &rules)).map(|(key, [value, _])| (key, value)),
    );
    words.extend(set.iter().map(|(key, value)| format!("--set={key}={value}")));
    if command == "sweep" {
        let (key, values) = setting(rng, &rules);
        words.push(format!("--vary={key}={}", values.join(",")));
    }
    words.push(format!("--games={}", one(rng, &[1, 2, 9, 40])));
    words.push(format!("--seed={}", one(rng, &[0, 7, u64::MAX])));
    words.push(format!("--threads={}", 1 + rng.below(3)));
    let title = format!("--title={}", one(rng, &ODD_TEXTS));
    let shard = format!("--shard={}/3", 1 + rng.below(3));
    for (flag, chance) in [
        ("--per-game", 0.5),
        ("--balance", 0.3),
        ("--fixed-seats", 0.15),
        ("--on-bot-error=forfeit", 0.2),
        (&title, 0.6),
        (&shard, 0.2),
    ] {
        words.extend(rng.chance(chance).then(|| flag.to_owned()));
    }
    words
}

#[test]
fn any_experiment_that_is_accepted_runs_reopens_and_verifies() {
    const TRIES: u64 = 150;
    let (catalog, mut accepted) = (Catalog::standard().with_bot(uniform::<Lottery<2>>()), 0);
    for seed in 0..TRIES {
        let (sandbox, words) = (Sandbox::new(), experiment(&mut Rng::seeded(seed)));
        let is_toy = words[1] == "lottery";
        let exit = |words: &[&str]| -> i32 {
            let words = words.iter().map(OsString::from).chain([sandbox.path("o").into()]);
            if is_toy {
                return catalog.command(words).into();
            }
            sandbox.command("").args(words).output().unwrap().status.code().unwrap()
        };
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let code = exit(&[&words[..], &["--out"]].concat());
        if code == 2 {
            assert!(!sandbox.path("o").exists(), "refused late: {words:?}");
            continue;
        }
        accepted += 1;
        assert_eq!(code, 0, "{words:?}");
        let resume = [&words[..], &["--resume", "--out"]].concat();
        for then in [&["verify"][..], &["report"], &["replay", "--game-number=1"], &resume] {
            assert_eq!(exit(then), 0, "{then:?} after {words:?}");
        }
    }
    assert!(accepted > TRIES / 3, "{accepted}");
}

#[test]
fn a_comparison_can_differ_by_every_game_of_a_large_deal() {
    let sandbox = Sandbox::new();
    let caller = |name, call| BotKind::new(name, "", move |_| Ok(Caller(call)));
    let catalog = Catalog::standard().with_bot(caller("legal", 1)).with_bot(caller("illegal", 7));
    let compare =
        "compare lottery legal illegal --field illegal --players 30 --on-bot-error forfeit";
    assert_eq!(command(&catalog, &sandbox, &format!("{compare} --out @o")), 0);
    assert_eq!(command(&catalog, &sandbox, "verify @o"), 0);
    let row = sandbox.row("o/comparison.csv", &[]);
    assert!(row.text("verdict") == "a" && row.number("difference") > 0.9, "{row:?}");
}

struct Caller(u8);

impl Bot<Lottery> for Caller {
    type Memory = ();

    fn act(&self, (): &mut (), _: View<'_, Lottery>, _: &mut Rng) -> Result<u8, BotError> {
        Ok(self.0)
    }
}
