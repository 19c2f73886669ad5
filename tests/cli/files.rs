//! Study files, rules files and tables, as people save them.

use crate::sandbox::Sandbox;

const STUDY: &str = r#"# A sweep.
game = "stop-thief"
bots = ["bold=bayes:nerve=0.3", "bayes"]
games = "0.1k"
seed = 4
per_game = true
rules = "1979"

[set]
winning_cash = 2_000

[vary]
players = "2..3"
bold.nerve = [0.2, 0.4]
"#;
const AS_FLAGS: &str =
    "sweep stop-thief --bots bold=bayes:nerve=0.3,bayes --games 100 --per-game --rules 1979";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_study_file_gives_what_its_flags_give_however_it_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{AS_FLAGS} --seed 4 --set winning_cash=2000 --vary players=2,3 --vary bold.nerve=0.2,0.4 --out flags"));
    let windows = format!("\u{feff}{}", STUDY.replace('\n', "\r\n"));
    let respelt = STUDY
        .replace("game = \"stop-thief\"", "  Game=' Stop_Thief '")
        .replace("\"bayes\"]", "\" BAYES \"]")
        .replace("per_game", "Per-Game")
        .replace("[set]\nwinning_cash", "[ SET ]\nWinning-Cash")
        .replace("bold.nerve", "\"bold.Nerve\"");
    for bytes in [
        STUDY.into(),
        windows.clone().into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        STUDY.replace('\n', "\r").into_bytes(),
        respelt.into_bytes(),
    ] {
        sandbox.write("study.toml", bytes);
        sandbox.ok("run study.toml --out file --force");
        sandbox.assert_same("flags", "file");
    }
    sandbox.write("study.toml", utf16(STUDY, u16::to_le_bytes));
    sandbox.refuses("run study.toml", "study.toml, line 1: this is not TOML in UTF-8");
}

#[test]
fn flags_override_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("study.toml", STUDY);
    sandbox.ok("run study.toml --seed 5 --set winning_cash=1500 --players 4 --vary bold.nerve=0.1,0.9 --out file");
    sandbox.ok(&format!("{AS_FLAGS} --seed 5 --set winning_cash=1500 --players 4 --vary bold.nerve=0.1,0.9 --out flags"));
    sandbox.assert_same("flags", "file");
}

#[test]
fn a_study_file_can_compare_or_hold_a_tournament() {
    let sandbox = Sandbox::new();
    let common = "game = 'dick-tracy'\nbots = 'greedy, random'\ngames = 500\n";
    sandbox.write("c.toml", format!("{common}command = 'compare'\nfield = ['greedy']\nalpha = 0.01\nmargin = 0.02\nout = 'c'"));
    sandbox.write("t.toml", format!("{common}command = 'tournament'\nout = 't'"));
    sandbox.ok("run c.toml");
    sandbox.ok("compare dick-tracy greedy random --games 500 --field greedy --alpha 0.01 --margin 0.02 --out c2");
    sandbox.assert_same("c", "c2");
    sandbox.ok("run t.toml");
    sandbox.ok("tournament dick-tracy --bots greedy,random --games 500 --out t2");
    sandbox.assert_same("t", "t2");
}

#[test]
fn the_printed_rules_file_gives_the_rules_that_it_was_printed_from() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "heist.toml",
        "[deck]\ntracy = 20\n[new_cases.heist]\ncriminal = 4\nfelony = 3\nworth = 2\n",
    );
    for (game, rules) in
        [("dick-tracy", "standard"), ("dick-tracy", "heist.toml"), ("stop-thief", "1979")]
    {
        sandbox.write("printed.toml", sandbox.ok(&format!("rules {game} --rules {rules}")));
        for (rules, out) in [(rules, "source"), ("printed.toml", "printed")] {
            sandbox.ok(&format!(
                "run {game} --bots random,random --games 20 --rules {rules} --out {out} --force"
            ));
        }
        sandbox.assert_same("source", "printed");
    }
}

#[test]
fn tables_as_spreadsheets_save_them_give_the_same_games() {
    let sandbox = Sandbox::new();
    let mut rules = String::new();
    for table in ["board", "posters", "sleuth_cards"] {
        let csv = sandbox.ok(&format!("rules stop-thief --table {table}"));
        let (header, rows) = csv.split_once('\n').unwrap();
        let saved = format!("\u{feff}My {table},,\n,,\n{}\n\n{rows},,\n", header.to_uppercase());
        sandbox.write(
            &format!("mine/data/{table}.csv"),
            utf16(&saved.replace(',', " ; ").replace('\n', "\r\n"), u16::to_le_bytes),
        );
        rules += &format!("{table} = 'data\\{table}.csv'\n");
    }
    sandbox.write("mine/rules.toml", rules);
    sandbox.ok("run stop-thief --bots bayes,random --games 100 --per-game --out standard");
    sandbox.ok("run stop-thief --bots bayes,random --games 100 --per-game --out saved --rules mine/rules.toml");
    sandbox.assert_same("standard", "saved");
}

#[test]
fn a_users_table_takes_effect_and_travels_in_the_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write("posters.csv", "thief,reward\nThe Only One,5000\n");
    sandbox.write("rules.toml", "posters = 'posters.csv'");
    sandbox.ok("run stop-thief --bots bayes,bayes --games 50 --rules rules.toml --out o");
    assert_eq!(sandbox.row("o/metrics.csv", &[("metric", "arrests")]).text("mean"), "1.0");
    std::fs::remove_file(sandbox.path("posters.csv")).unwrap();
    assert!(sandbox.ok("replay o --game-number 1").contains("The Only One"));
    sandbox.ok("verify o");
}

#[test]
fn what_is_unknown_or_ambiguous_is_refused_with_file_and_line() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("gmes = 5", "s.toml, line 3: unknown key `gmes` for a study; did you mean `games`?"),
        ("GAME = 'stop-thief'", "s.toml, line 3: `GAME` is given twice"),
        ("games = '1,000'", "s.toml, line 3: `games` must be"),
        ("games = 1.000", "s.toml, line 3: `games` must be"),
        ("games = [1, 2]", "s.toml, line 3: `games` takes one value"),
        ("games = 2020-01-01", "s.toml, line 3: `games` must be text, a number"),
        ("games = ", "s.toml, line 3: this is not TOML"),
        ("hand_size = 8", "settings go under [set]"),
        ("[sett]", "s.toml, line 3: unknown key `sett`"),
        ("[set]\nhand_sise = 8", "s.toml, line 4: unknown setting `hand_sise`"),
        ("[vary]\nrefill = '7..5'", "s.toml, line 4: the range `7..5` must rise"),
        ("alpha = 0.1", "s.toml, line 3: `alpha` belongs to `compare`"),
    ] {
        sandbox
            .write("s.toml", format!("game = 'dick-tracy'\nbots = ['greedy', 'random']\n{line}\n"));
        sandbox.refuses("run s.toml", cause);
    }
    for (text, cause) in [
        (
            &b"\n[cases.textbok]\nworth = 2"[..],
            "r.toml, line 3: unknown setting `cases.textbok.worth`",
        ),
        (b"[cases.heist]\ncriminal = 7", "[new_cases.NAME]"),
        (b"# refill = 6\n", "r.toml sets nothing"),
        (b"[cases.textbok]", "r.toml, line 1: unknown table"),
        (b"[new_cases.crook]\nescape = 7", "r.toml, line 2: `crook` is already one of the cases"),
        (b"[new_cases.heist]\ncriminel = 7", "did you mean `cases.heist.criminal`?"),
        (b"game = 'stop-thief'", "these rules are for `stop-thief`"),
        (b"refill = 6\n# caf\xe9", "r.toml, line 2: this is not UTF-8"),
    ] {
        sandbox.write("r.toml", text);
        sandbox.refuses("run dick-tracy --bots greedy,random --rules r.toml", cause);
    }
}

#[test]
fn a_sorted_or_summed_sheet_does_not_change_the_posters_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "posters = 'p.csv'");
    for (csv, cause) in [
        ("Ann,900\nthief,reward\nZed,800", "p.csv, line 1: this row looks like data"),
        ("thief,reward\nAnn,900\nZed,800\nTotal,1700", "p.csv, line 4: `Total` looks like"),
    ] {
        sandbox.write("p.csv", csv);
        sandbox.refuses("run stop-thief --bots bayes,random --rules r.toml", cause);
    }
}

#[test]
fn a_broken_board_is_refused_by_file_line_and_space() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "board = 'b.csv'");
    sandbox.write("b.csv", sandbox.ok("rules stop-thief --table board"));
    sandbox.edit("b.csv", "x22y13 x22y14,503", "x22y13,503");
    let (_, error) = sandbox.exits(2, "run stop-thief --bots bayes,random --rules r.toml");
    assert!(["b.csv, line ", "113", "x22y14"].iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn files_past_the_limits_are_refused() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.toml")).unwrap().set_len(1 << 30).unwrap();
    sandbox.refuses("run huge.toml", "the limit is 1 MiB");
    sandbox.write("arrays.toml", format!("games = {}", "[".repeat(200_000)));
    sandbox.refuses("run arrays.toml", "arrays.toml, line 1");
    sandbox.write("tables.toml", format!("{}a = 1", "a.".repeat(20)));
    sandbox.refuses("run tables.toml", "nested more than 8 deep");
    sandbox.write("dots.toml", format!("{}a = 1", "a.".repeat(200_000)));
    sandbox.refuses("run dots.toml", "dots.toml, line 1");
    sandbox.write("deep.json", "[".repeat(200_000));
    sandbox.refuses("run deep.json", "not a sleuthsim manifest");
}

#[test]
fn a_label_that_would_start_a_formula_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "tournament dick-tracy --bots @SUM(A1)=greedy,-\"x\"=random --games 200 --per-game --out o",
    );
    assert_eq!(sandbox.column("o/bots.csv", "bot"), ["'@SUM(A1)", "'-\"x\""]);
    assert_eq!(sandbox.column("o/matchups.csv", "line_up"), ["'@SUM(A1) -\"x\""]);
    for game in sandbox.rows("o/games.csv") {
        assert!(["'@SUM(A1) -\"x\"", "'-\"x\" @SUM(A1)"].contains(&game.text("seating")));
        assert!(["'@SUM(A1)", "'-\"x\""].contains(&game.text("winner_bot")));
    }
    assert!(sandbox.rows("o/ratings.csv")[1].number("rating") < 0.0);
}
