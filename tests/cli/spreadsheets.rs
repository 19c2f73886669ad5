//! Tables on their way from a spreadsheet, and labels on their way to one.

use crate::sandbox::Sandbox;

const RUN: &str = "run stop-thief --bots sleuth,bayes --games 20 --per-game";
const IGNORED: &str = "warning: typed.csv: ignored `notes`";

fn with_posters() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("clean.csv", "thief,reward\nA,900\nB,1000\n");
    sandbox.write("typed.csv", "thief,reward,notes\nA,$900,cheap\nB,\"$1,000\",\n");
    sandbox.write("rich.csv", "thief,reward\nC,5000\n");
    sandbox
}

#[test]
fn typed_money_and_a_column_of_notes_give_the_clean_files_run() {
    let sandbox = with_posters();
    assert_eq!(sandbox.exits(0, &format!("{RUN} --set posters=clean.csv --out clean")).1, "");
    let (_, warned) = sandbox.exits(0, &format!("{RUN} --set posters=typed.csv --out typed"));
    assert!(warned.starts_with(IGNORED), "{warned}");
    sandbox.assert_same("clean", "typed");
    sandbox.ok(&format!("{RUN} --set posters=typed.csv --out clean --resume"));
}

#[test]
fn every_command_that_reads_a_table_warns_once_of_an_ignored_column() {
    let sandbox = with_posters();
    sandbox.write("rules.toml", "posters = 'typed.csv'");
    for command in [
        "compare stop-thief bayes random --games 4 --rules rules.toml",
        "tournament stop-thief --bots bayes,random,sleuth --games 2 --set posters=typed.csv",
        "sweep stop-thief --bots bayes --games 2 --vary players=2,3 --vary posters=typed.csv,rich.csv",
        "sweep stop-thief --bots bayes,random --games 2 --vary hand_size=1,2 --rules rules.toml",
        "check-bot stop-thief bayes --games 2 --set posters=typed.csv",
        "track 1Cr --set posters=typed.csv",
        "rules stop-thief --rules rules.toml",
    ] {
        let (_, warned) = sandbox.exits(0, command);
        assert_eq!(warned.matches(IGNORED).count(), 1, "{command}\n{warned}");
    }
}

#[test]
fn each_table_is_set_as_a_rules_file_would_set_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out standard"));
    for (table, from, to) in [
        ("board", "113,door,1,21,14", "113,door,1,20,14"),
        ("posters", "reward\n", "reward\nNew,2500\n"),
        ("sleuth_cards", "tip,0,4", "tip,0,40"),
    ] {
        let file = format!("own/{table}.csv");
        sandbox.write(&file, sandbox.ok(&format!("rules stop-thief --table {table}")));
        sandbox.edit(&file, from, to);
        sandbox.write("own/rules.toml", format!("{table} = '{table}.csv'"));
        sandbox
            .write("own/study.toml", format!("game = 'stop-thief'\nset.{table} = '{table}.csv'"));
        sandbox.ok(&format!("{RUN} --rules own/rules.toml --out wrapped --force"));
        assert_ne!(sandbox.read("wrapped/settings.csv"), sandbox.read("standard/settings.csv"));
        for run in
            [format!("{RUN} --set {table}={file}"), RUN.replace("stop-thief", "own/study.toml")]
        {
            sandbox.ok(&format!("{run} --out set --force"));
            sandbox.assert_same("set", "wrapped");
        }
    }
}

#[test]
fn each_cell_of_a_varied_table_plays_as_if_that_file_were_set() {
    let sandbox = with_posters();
    let sweep = RUN.replace("run", "sweep");
    sandbox.ok(&format!("{sweep} --vary Posters=clean.csv,rich.csv --out sweep"));
    assert_eq!(sandbox.column("sweep/matchups.csv", "posters"), ["clean.csv", "rich.csv"]);
    let turns = |folder: &str, matchup| {
        let row = [("matchup", matchup), ("metric", "turns")];
        sandbox.row(&format!("{folder}/metrics.csv"), &row).number("mean")
    };
    for (matchup, name) in [("1", "clean"), ("2", "rich")] {
        sandbox.ok(&format!("{RUN} --set posters={name}.csv --out {name}"));
        assert_eq!(turns("sweep", matchup), turns(name, "1"));
    }
    assert!(turns("sweep", "2") < turns("sweep", "1"));

    let study = "game = 'stop-thief'\nvary.posters = ['../clean.csv', '../rich.csv']";
    sandbox.write("own/study.toml", study);
    sandbox.ok(&format!("{} --out study", RUN.replace("stop-thief", "own/study.toml")));
    assert_eq!(sandbox.read("study/games.csv"), sandbox.read("sweep/games.csv"));

    sandbox.refuses(&format!("{sweep} --vary posters=rich.csv,rich.csv"), "twice");
    sandbox.refuses(&format!("{sweep} --vary posters=rich.csv --set posters=rich.csv"), "both");
    sandbox.refuses(&format!("{sweep} --vary poster=rich.csv"), "did you mean `posters`?");
    sandbox.refuses(&format!("{RUN} --set poster=rich.csv"), "did you mean `posters`?");
    std::fs::remove_file(sandbox.path("rich.csv")).unwrap();
    sandbox.refuses(&format!("{sweep} --vary posters=clean.csv,rich.csv"), "cannot read rich.csv");
    sandbox.ok("verify sweep");
}

#[test]
fn an_error_about_an_invisible_character_names_it() {
    let sandbox = with_posters();
    let run = "run stop-thief --bots bayes,random";
    let mut commands = vec![
        "run stop-thief~ --bots bayes".to_owned(),
        "run stop-thief --bots bayes~".to_owned(),
        "run stop-thief --bots bayes:nerve~=0.5".to_owned(),
        "run stop-thief --bots bayes:nerve=0.5~".to_owned(),
        "track 1Cr~".to_owned(),
        "track at:123~".to_owned(),
        "rules stop-thief --table posters~".to_owned(),
        "run study.toml~".to_owned(),
        "verify out~".to_owned(),
        "replay out --game-number 1~".to_owned(),
        "list~".to_owned(),
    ];
    let flags = "games=5~ seed=5~ players=2~ rules=1979~ set=hand_size~=2 set=hand_size=2~ \
                 set=escape=moves~ set=posters=clean.csv~ threads=1~ shard=1/2~";
    commands.extend(flags.split_whitespace().map(|flag| format!("{run} --{flag}")));
    for flag in ["nerve~=1", "bayes.nerve=0..1~", "hand_size=1,2~"] {
        commands.push(format!("sweep stop-thief --bots bayes,random --vary {flag}"));
    }
    for (name, flag, text) in [
        ("a.csv", "--set posters=", "thief,reward~\nA,9"),
        ("b.csv", "--set posters=", "thief,reward\nA,$9~"),
        ("c.csv", "--set sleuth_cards=", "kind,amount,copies\ntip~,0,9"),
        ("d.toml", "--rules=", "'hand_size~' = 2"),
        ("e.toml", "--rules=", "hand_size~ = 2"),
        ("f.toml", "--rules=", "hand_size = 2~"),
    ] {
        sandbox.write(name, text.replace('~', "\u{200b}"));
        commands.push(format!("{run} {flag}{name}"));
    }
    for command in commands {
        sandbox.refuses(&command.replace('~', "\u{200b}"), "<U+200B zero-width space>");
    }
}

#[test]
fn labels_that_a_reader_would_change_get_a_warning_and_plain_ones_none() {
    let sandbox = Sandbox::new();
    let warned = |command: &str| sandbox.exits(0, &format!("{command} --games 2")).1;
    for (bots, warning) in [
        ("1.1=greedy,1.10=random", "take the labels `1.1` and `1.10` for one"),
        ("a=greedy,A=random", "take the labels `a` and `A` for one"),
        ("a=greedy,a\u{200b}=random", "`a` and `a<U+200B zero-width space>` for one"),
        ("yes=greedy,random", "read the label `yes` as true or false"),
        ("t=greedy,f=random", "read the label `t` as true or false"),
        ("NA=greedy,random", "read the label `NA` as a missing value"),
    ] {
        let printed = warned(&format!("run dick-tracy --bots {bots}"));
        assert!(printed.contains(warning), "{bots}\n{printed}");
    }
    assert_eq!(warned("run dick-tracy --bots t=greedy,v1.1=random,+x=random"), "");
    assert_eq!(warned("sweep stop-thief --bots bayes,random --vary rules=standard,1979"), "");
}

#[test]
fn names_that_our_own_tables_would_merge_are_refused() {
    let sandbox = with_posters();
    sandbox
        .refuses("run dick-tracy --bots '+x=greedy,+x=random", "`'+x` and `+x` would be the same");
    for name in ["+x.csv", "'+x.csv"] {
        sandbox.write(name, sandbox.read("rich.csv"));
    }
    let sweep = "sweep stop-thief --bots bayes,random --vary posters=+x.csv,'+x.csv";
    sandbox.refuses(sweep, "the values of `posters` `+x.csv` and `'+x.csv` would be the same");
}
