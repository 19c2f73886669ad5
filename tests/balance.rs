//! The balance statistics, against values worked out from replays and against a game whose truth
//! is known.

#[allow(dead_code)]
#[path = "cli/sandbox.rs"]
mod sandbox;
#[path = "cli/toy.rs"]
mod toy;

use std::collections::BTreeMap;

use sandbox::{Row, Sandbox, assert_close, mean};
use serde_json::Value;
use sleuthsim::Catalog;
use sleuthsim::games::stop_thief::{Event, StopThief};
use sleuthsim::games::{Bot, BotError, BotKind, Deal, Game, Param, Rng, Seat, View};
use toy::{Lottery, command};

/// One game, as its replay tells it.
struct Told {
    records: Vec<Value>,
    /// At the start, and after each decision.
    scores: Vec<Vec<i64>>,
    winner: Option<usize>,
}

fn seat(value: &Value) -> usize {
    value.as_u64().unwrap() as usize - 1
}

fn replays(sandbox: &Sandbox, games: u32, start: &[i64]) -> Vec<Told> {
    let replay = |game| {
        let lines = sandbox.ok(&format!("replay o --game-number {game} --format jsonl"));
        let records: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
        let (mut now, mut scores) = (start.to_vec(), Vec::new());
        for record in &records {
            let number = |key: &str| record[key].as_i64().unwrap();
            match record["event"].as_str().unwrap() {
                "decision" | "result" => scores.push(now.clone()),
                "solved" => now[seat(&record["seat"])] += number("worth"),
                "rewarded" => now[seat(&record["seat"])] += number("amount"),
                "licence_bought" | "tipped" => now[seat(&record["seat"])] -= number("paid"),
                "collected" => {
                    now[seat(&record["seat"])] += number("amount");
                    now[seat(&record["rival"])] -= number("amount");
                }
                _ => {}
            }
        }
        let winner = Some(&records.last().unwrap()["winner_seat"]).filter(|seat| !seat.is_null());
        Told { winner: winner.map(seat), records, scores }
    };
    (1..=games).map(replay).collect()
}

impl Told {
    fn events<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.records.iter().filter(move |record| record["event"] == kind)
    }

    fn statistic(&self, name: &str) -> Option<f64> {
        let seats = 0..self.scores[0].len();
        let lead = |scores: &Vec<i64>, own: usize| {
            let rivals = seats.clone().filter(|&rival| rival != own);
            scores[own] - rivals.map(|rival| scores[rival]).max().unwrap()
        };
        let trailed = |from: usize| {
            let own = self.winner?;
            Some(f64::from(self.scores[from..].iter().any(|scores| lead(scores, own) < 0)))
        };
        match name {
            "unfinished" => Some(f64::from(self.winner.is_none())),
            "turns" => self.records.last()?["metrics"]["turns"].as_f64(),
            "winning_margin" => Some(lead(self.scores.last()?, self.winner?) as f64),
            "lead_changes" => {
                let leader = |scores| seats.clone().find(|&own| lead(scores, own) > 0);
                let leaders: Vec<_> = self.scores.iter().filter_map(leader).collect();
                Some(leaders.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64)
            }
            "first_scorer_wins" => {
                let scorer =
                    |pair: &[Vec<i64>]| seats.clone().find(|&at| pair[1][at] > pair[0][at]);
                Some(f64::from(self.scores.windows(2).find_map(scorer)? == self.winner?))
            }
            "comeback" => trailed(0),
            "late_comeback" => trailed((self.scores.len() - 1).div_ceil(2)),
            _ => panic!("{name} is not checked"),
        }
    }
}

fn check_statistics(sandbox: &Sandbox, games: &[Told]) {
    let rows = sandbox.rows("o/balance.csv");
    assert_eq!(rows.len(), 7);
    for row in rows {
        let name = row.text("statistic");
        let values: Vec<_> = games.iter().filter_map(|game| game.statistic(name)).collect();
        assert!(values.iter().any(|&value| value > 0.0), "the games show no {name}");
        assert_eq!(row.number("games"), values.len() as f64, "{name}");
        assert_close(row.number("value"), mean(values));
        assert_eq!(row.text("cut_short") == "1", ["turns", "lead_changes"].contains(&name));
    }
    let winners: Vec<_> = games.iter().filter_map(|game| game.winner).collect();
    for (seat, row) in sandbox.rows("o/edges.csv").iter().enumerate() {
        let share = mean(winners.iter().map(|&winner| f64::from(winner == seat)));
        assert_close(row.number("edge"), share - 1.0 / games[0].scores[0].len() as f64);
    }
}

/// `feature` gives a named feature of one seat's opening hand.
fn check_openings(sandbox: &Sandbox, games: &[Told], feature: fn(&Told, usize, &str) -> f64) {
    let openings = sandbox.rows("o/openings.csv");
    for effect in sandbox.rows("o/effects.csv") {
        let name = effect.text("feature");
        let mut hands = Vec::new();
        for game in games {
            let hand = |seat| (feature(game, seat, name), f64::from(game.winner == Some(seat)));
            hands.extend((0..game.scores[0].len()).map(hand));
        }
        let centre = mean(hands.iter().map(|hand| hand.0));
        let spread = mean(hands.iter().map(|(x, _)| (x - centre).powi(2)));
        let slope = mean(hands.iter().map(|(x, won)| (x - centre) * won)) / spread;
        assert_close(effect.number("effect"), slope);
        let mut listed = 0.0;
        for row in openings.iter().filter(|row| row.text("feature") == name) {
            let alike = hands.iter().filter(|hand| hand.0 == row.number("value"));
            assert_close(row.number("win_rate"), mean(alike.map(|hand| hand.1)));
            listed += row.number("hands");
        }
        assert_eq!(listed, hands.len() as f64);
    }
}

#[test]
fn dick_tracy_statistics_follow_from_the_replays() {
    let sandbox = Sandbox::new();
    sandbox.ok("run dick-tracy --bots a=greedy,b=greedy,random --set max_turns=42 --games 90 --balance --out o");
    let games = replays(&sandbox, 90, &[0; 3]);
    check_statistics(&sandbox, &games);
    assert_eq!(sandbox.rows("o/effects.csv").len(), 8);
    check_openings(&sandbox, &games, |game, seat, name| {
        let cards = game.events("dealt").nth(seat).unwrap()["cards"].as_object().unwrap();
        let needs = ["1111111", "6001000", "0001600", "1600000", "0100060", "0030004", "2221000"];
        let lacks = |needs: &str| {
            let pairs = needs.bytes().zip(cards.values());
            pairs.map(|(need, has)| (f64::from(need - b'0') - has.as_f64().unwrap()).max(0.0)).sum()
        };
        let gap = needs.map(lacks).into_iter().fold(7.0, f64::min);
        cards.get(name).map_or(gap, |count| count.as_f64().unwrap())
    });
    assert!(sandbox.column("o/metrics.csv", "cut_short").iter().all(|mark| mark == "1"));
}

#[test]
fn stop_thief_statistics_follow_from_the_replays() {
    let sandbox = Sandbox::new();
    sandbox.ok("run stop-thief --bots bayes,bayes:nerve=0.2,random --set max_turns=55 --set flee_after_false_arrest=true --set escape=distance --games 60 --balance --out o");
    let games = replays(&sandbox, 60, &[300; 3]);
    check_statistics(&sandbox, &games);
    assert_eq!(sandbox.rows("o/effects.csv").len(), 17);
    check_openings(&sandbox, &games, |game, own, name| {
        let dealt = game.events("drew").filter(|drew| drew["turn"] == 0);
        dealt.filter(|drew| seat(&drew["seat"]) == own && drew["card"] == name).count() as f64
    });
    let mut spaces = BTreeMap::<_, Vec<_>>::new();
    for record in games.iter().flat_map(|game| &game.records) {
        let event = match record["event"].as_str().unwrap() {
            "thief_started" | "thief_moved" => "visit",
            "arrest" if record["result"] == "caught" => "catch",
            _ => continue,
        };
        spaces.entry(event).or_default().push(record["space"].as_str().unwrap());
    }
    let rows = sandbox.rows("o/places.csv");
    assert_eq!(rows.len(), 2 * 183);
    for row in rows {
        let is_here = |space: &&str| f64::from(*space == row.text("space"));
        assert_close(row.number("share"), mean(spaces[row.text("event")].iter().map(is_here)));
    }
}

#[test]
fn the_uncertainty_is_that_of_the_belief_that_the_players_see() {
    let sandbox = Sandbox::new();
    sandbox.ok("run stop-thief --bots bayes --players 2 --games 300 --seed 4 --balance --out o");
    let game = StopThief::new(&StopThief::standard_rules(), 2).unwrap();
    let roster = sleuthsim::bots::stop_thief::roster();
    let mut bot = roster.build(&game, &roster.parse("bayes").unwrap()).unwrap().player();
    let mut beliefs = BTreeMap::<usize, Vec<Vec<f64>>>::new();
    for deal in (1..=300).map(|number| Deal::new(4, number)) {
        let (mut state, mut seen, mut clues) = (game.start(deal), 0, 0);
        bot.begin(View::new(&game, &state, Seat::new(0)), deal.bot_stream(Seat::new(0))).unwrap();
        while let Some(seat) = game.to_act(&state) {
            let (view, before) = (View::new(&game, &state, seat), clues);
            for event in view.history().since(seen) {
                match event {
                    Event::ThiefStarted { .. } => clues = 1,
                    Event::ThiefMoved { .. } => clues += 1,
                    _ => {}
                }
            }
            seen = view.history().len();
            if clues != before {
                let chances = view.belief().spaces().map(|(_, chance)| chance).collect();
                beliefs.entry(clues).or_default().push(chances);
            }
            let action = bot.choose(view).unwrap();
            game.apply(&mut state, action).unwrap();
        }
    }
    // The first thief may move before anyone decides, so no view shows every belief of clue 1.
    let mut rows = sandbox.rows("o/uncertainty.csv");
    rows.retain(|row| row.text("clue") != "1");
    assert_eq!(rows.len(), 3 * 29);
    for row in rows {
        let measure = |chances: &Vec<f64>| match row.text("measure") {
            "entropy" => chances.iter().map(|chance| -chance * chance.log2()).sum(),
            "spaces" => chances.len() as f64,
            _ => chances.iter().copied().fold(0.0, f64::max),
        };
        let beliefs = &beliefs[&(row.number("clue") as usize)];
        assert_eq!(row.number("beliefs"), beliefs.len() as f64);
        // Half a unit of the fixed point.
        assert!((row.number("mean") - mean(beliefs.iter().map(measure))).abs() < 5e-7, "{row:?}");
    }
}

/// Calls 1 with the first chance, after failing with the second.
struct Coin(f64, f64);

impl Bot<Lottery> for Coin {
    type Memory = ();

    fn act(&self, (): &mut (), _: View<'_, Lottery>, rng: &mut Rng) -> Result<u8, BotError> {
        if rng.chance(self.1) { Err("dropped it".into()) } else { Ok(rng.chance(self.0).into()) }
    }
}

fn catalog() -> Catalog {
    let coin = BotKind::new("coin", "", |setup| {
        Ok(Coin(setup.params().real("heads"), setup.params().real("fails")))
    });
    let chance = |key| Param::real(key, 0.0, 0.0..=1.0, "");
    Catalog::standard().with_bot(coin.with_param(chance("heads")).with_param(chance("fails")))
}

fn covers(row: &Row, truth: f64) -> bool {
    row.number("ci_low") <= truth && truth <= row.number("ci_high")
}

#[test]
fn intervals_cover_the_known_truth_of_a_lottery() {
    // The die picks a seat, which wins if its coin shows heads. Its score is 1 for heads.
    let (a, b) = (0.9, 0.4);
    let (rate, finished) = ((a + b) / 4.0, (a + b) / 2.0);
    let total = rate * (1.0 - rate);
    let bots = ((a - b) / 4.0) * ((a - b) / 4.0) / total;
    let rest = (a * (1.0 - a) + b * (1.0 - b)) / 4.0 / total;
    let truths = [
        ("variance", "source", "bots", "share", bots),
        ("variance", "source", "seats", "share", 0.0),
        ("variance", "source", "deal", "share", 1.0 - bots - rest),
        ("variance", "source", "rest", "share", rest),
        ("edges", "seat", "1", "edge", 0.0),
        ("balance", "statistic", "winning_margin", "value", 1.0 - a * b / finished),
        ("balance", "statistic", "comeback", "value", a * b / 2.0 / finished),
    ];
    const RUNS: usize = 200;
    let (sandbox, catalog) = (Sandbox::new(), catalog());
    for seed in 0..RUNS {
        let run =
            "run lottery --bots coin:heads=0.9,coin:heads=0.4 --games 600 --balance --threads 1";
        assert_eq!(command(&catalog, &sandbox, &format!("{run} --seed {seed} --out @{seed}")), 0);
    }
    for (file, key, name, column, truth) in truths {
        let row = |seed| sandbox.row(&format!("{seed}/{file}.csv"), &[(key, name)]);
        let rows: Vec<_> = (0..RUNS).map(row).collect();
        // With 95% coverage, more than 21 misses in 200 have a chance of 1 in 2,000.
        let misses = rows.iter().filter(|row| !covers(row, truth)).count();
        assert!(misses <= 21, "{name}: {misses} misses");
        let error = mean(rows.iter().map(|row| (row.number(column) - truth).powi(2))).sqrt();
        let reach = mean(rows.iter().map(|row| row.number("ci_high") - row.number(column)));
        assert!(truth == 0.0 || reach < 3.0 * error, "{name}: {reach} is wide for {error}");
    }
}

#[test]
fn a_card_that_nobody_plays_has_no_effect() {
    let sandbox = Sandbox::new();
    let mut rows = Vec::new();
    for seed in 0..30 {
        sandbox.ok(&format!(
            "run stop-thief --bots bayes,bayes:nerve=0.2 --games 300 --seed {seed} --out {seed}"
        ));
        rows.extend(sandbox.rows(&format!("{seed}/effects.csv")));
    }
    // With 95% coverage, more than 43 misses in 510 have a chance of 1 in 2,000.
    let misses = rows.iter().filter(|row| !covers(row, 0.0)).count();
    assert!(rows.len() == 510 && misses <= 43, "{misses}");
    let error = mean(rows.iter().map(|row| row.number("effect").powi(2))).sqrt();
    assert!(
        mean(rows.iter().map(|row| row.number("ci_high") - row.number("effect"))) < 3.0 * error
    );
}

#[test]
fn the_variance_split_says_what_cannot_vary_and_what_cannot_be_told_apart() {
    let sandbox = Sandbox::new();
    let split = |arguments: &str| {
        sandbox.ok(&format!("run dick-tracy {arguments} --games 4k --out o --force"));
        let share = |row: &Row| (row.text("source").to_owned(), row.number("share"));
        let shares: BTreeMap<_, _> = sandbox.rows("o/variance.csv").iter().map(share).collect();
        assert_close(shares.values().sum(), 1.0);
        let rates = sandbox.rows("o/seats.csv");
        let even = 1.0 / rates.len() as f64;
        let seats = mean(rates.iter().map(|seat| (seat.number("win_rate") - even).powi(2)));
        (shares, seats / (even * (1.0 - even)))
    };
    let (shares, seats) = split("--bots greedy --players 4 --balance");
    assert_eq!((shares["bots"], shares["rest"]), (0.0, 0.0));
    assert_close(shares["seats"], seats);
    let (shares, _) = split("--bots random --players 2 --balance");
    assert!(shares["rest"] > 0.5, "{shares:?}");
    let (shares, seats) = split("--bots greedy,random --fixed-seats");
    assert_eq!(shares.keys().collect::<Vec<_>>(), ["bots_and_seats", "deal_and_rest"]);
    assert_close(shares["bots_and_seats"], seats);
}

#[test]
fn balance_changes_no_ordinary_table_and_is_the_same_however_it_is_played() {
    for study in [
        "sweep dick-tracy --bots greedy,random --vary players=2,3 --set max_turns=40 --games 3k",
        "sweep stop-thief --bots bayes,random --vary players=2,3 --set max_turns=60 --games 90",
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{study} --per-game --out plain"));
        let study = format!("{study} --per-game --balance");
        sandbox.ok(&format!("{study} --threads 1 --out one"));
        sandbox.ok(&format!("{study} --threads 5 --out five"));
        (1..=4).for_each(|at| drop(sandbox.ok(&format!("{study} --shard {at}/4 --out s{at}"))));
        sandbox.ok("merge s3 s1 s4 s2 --out merged");
        for folder in ["five", "merged"] {
            sandbox.assert_same("one", folder);
        }
        assert!(sandbox.ok("verify merged").contains("effects.csv"));
        sandbox.ok("verify s4");
        let is_ordinary = |name: &&String| {
            name.ends_with(".csv") && !["balance.csv", "variance.csv"].contains(&name.as_str())
        };
        for name in sandbox.names("plain").iter().filter(is_ordinary) {
            let [plain, one] = ["plain", "one"].map(|at| sandbox.read(&format!("{at}/{name}")));
            assert!(plain == one, "{name}");
        }
        let listed = sandbox.manifest("one")["files"].as_array().unwrap().clone();
        let is_there = |name: &Value| sandbox.path("one").join(name.as_str().unwrap()).exists();
        assert_eq!(
            listed.iter().filter(|name| !is_there(name)).collect::<Vec<_>>(),
            ["PARTIAL.txt"]
        );
    }
}

#[test]
fn a_checkpoint_resumes_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    let run = "run stop-thief --bots bayes,bayes:nerve=0.2 --games 200 --balance";
    sandbox.ok(&format!("{run} --out whole"));
    sandbox.ok(&format!("{run} --shard 1/3 --out part"));
    sandbox.write("o/tallies.json", sandbox.read("part/tallies.json"));
    sandbox.write(
        "o/manifest.json",
        sandbox.read("whole/manifest.json").replace("complete", "running"),
    );
    sandbox.ok(&format!("{run} --resume --out o"));
    sandbox.assert_same("whole", "o");
    sandbox.edit("o/tallies.json", "\"spaces\":183", "\"spaces\":999");
    sandbox.refuses("verify o", "is damaged");
}

#[test]
fn forfeited_games_have_no_margin_or_course() {
    let sandbox = Sandbox::new();
    let run = "run lottery --bots coin:heads=1,coin:fails=0.3 --on-bot-error forfeit --games 400";
    assert_eq!(command(&catalog(), &sandbox, &format!("{run} --balance --out @o")), 0);
    let matchup = sandbox.row("o/matchups.csv", &[]);
    let row = |name| sandbox.row("o/balance.csv", &[("statistic", name)]);
    let played_out = 400.0 - matchup.number("forfeits");
    assert!(played_out < 350.0);
    assert_eq!(row("lead_changes").number("games"), played_out);
    assert_eq!(row("winning_margin").number("games"), played_out - matchup.number("unfinished"));
    assert_eq!(row("winning_margin").number("value"), 1.0);
}

#[test]
fn a_failure_in_the_second_playing_keeps_only_whole_deals() {
    let (sandbox, catalog) = (Sandbox::new(), catalog());
    let mut stopped_sooner = 0;
    for seed in 0..12 {
        let run = format!("run lottery --bots coin:heads=1,coin:fails=0.02 --seed {seed} --force");
        assert_eq!(command(&catalog, &sandbox, &format!("{run} --out @plain")), 1);
        assert_eq!(command(&catalog, &sandbox, &format!("{run} --balance --out @o")), 1);
        assert_eq!(command(&catalog, &sandbox, "verify @o"), 0);
        let games = |folder| sandbox.row(&format!("{folder}/matchups.csv"), &[]).number("games");
        stopped_sooner += u32::from(games("o") < games("plain"));
    }
    assert!(stopped_sooner > 0);
}

#[test]
fn games_that_nobody_wins_give_empty_cells_and_no_wrong_number() {
    let sandbox = Sandbox::new();
    sandbox.ok("run stop-thief --bots bayes,random --set max_turns=1 --games 2 --balance --out o");
    assert_eq!(sandbox.column("o/variance.csv", "share"), [""; 4]);
    assert_eq!(sandbox.column("o/edges.csv", "edge"), [""; 2]);
    assert_eq!(sandbox.row("o/balance.csv", &[("statistic", "winning_margin")]).text("value"), "");
    for name in sandbox.names("o").iter().filter(|name| name.ends_with(".csv")) {
        let table = sandbox.read(&format!("o/{name}"));
        assert!(!table.contains("NaN") && !table.contains(",inf"), "{name}");
    }
}
