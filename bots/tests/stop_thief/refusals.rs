//! Rules that cannot be played, and tables as people write them.

use sleuthsim_games::stop_thief::{Card, StopThief};
use sleuthsim_games::{Deal, Game, InputError};

use crate::support::{follow, game, rules};

const HEADER: &str = "space,kind,zone,x,y,width,height,neighbours,other_side\n";

/// The smallest board that can be played.
pub const TRIANGLE: &str = "space,kind,zone,x,y,width,height,neighbours,other_side
501,crime,5,0,0,1,1,502 503,
502,street,5,1,0,1,1,501 503 hq,
503,street,5,0,1,1,1,501 502,
hq,agency,5,2,0,1,1,502,
";

fn with_table(name: &str, csv: &str) -> Result<StopThief, InputError> {
    let mut rules = rules("");
    rules.replace_table(name, "my.csv", csv)?;
    StopThief::new(&rules, 2)
}

#[track_caller]
fn assert_refused(name: &str, csv: &str, message: &str) {
    let error = with_table(name, csv).err().map(|error| error.to_string()).unwrap_or_default();
    assert!(error.starts_with("my.csv") && error.contains(message), "`{error}` lacks `{message}`");
}

/// Rows of `space,kind,zone,neighbours[,other_side]`, separated by `;`, as a board table. They take
/// the place of the triangle's rows of the same name.
fn triangle_with(rows: &str) -> String {
    let mut lines: Vec<String> = TRIANGLE.lines().map(str::to_owned).collect();
    for row in rows.split(';') {
        let cells: Vec<_> = row.trim().splitn(4, ',').collect();
        let line = format!("{},0,0,1,1,{}", cells[..3].join(","), cells[3]);
        match lines.iter().position(|line| line.starts_with(&format!("{},", cells[0]))) {
            Some(at) => lines[at] = line,
            None => lines.push(line),
        }
    }
    lines.join("\n")
}

#[test]
fn a_faulty_board_is_refused_by_space_and_line() {
    for (rows, message) in [
        (
            "503,street,5,501 502 504; 504,street,5,503",
            "line 6: `504` is a dead end for a thief who comes from `503`",
        ),
        (
            "hq,agency,5,502 a; a,street,5,hq 504; 504,crime,5,a",
            "line 7: `504` is a dead end for a thief who appears there",
        ),
        ("503,street,5,501 502 hq", "line 4: the link from `503` to `hq` is one-way"),
        ("503,street,5,501 502 599", "line 4: `503` lists `599`, which is not a space"),
        ("503,street,5,501 502 503", "line 4: `503` lists itself"),
        ("503,street,5,501 502 501", "line 4: `503` lists `501` twice"),
        ("HQ,street,5,502", "line 6: `hq` is listed twice"),
        ("far,street,5,", "line 6: a pawn cannot walk from `hq` to `far`"),
        (
            "hq,agency,5,502 101; 101,window,1,hq,a; a,floor,1,101",
            "line 7: a pawn cannot walk from `hq` to `a`",
        ),
        ("hq,street,5,502", "need a space of the kind `agency`"),
        ("hq,agency,5,502 a; a,agency,5,hq", "`hq` and `a` are both agencies"),
        ("501,street,5,502 503", "at least one space of the kind `crime`"),
        ("503,stret,5,501 502", "line 4: unknown kind `stret`; did you mean `street`?"),
        ("503,street,9,501 502", "line 4: `zone` must be a whole number from 1 to 8"),
        ("503,street,6,501 502", "`503` must have three digits, the first of them its zone"),
        ("55,street,5,", "`55` must have three digits"),
        ("a b,street,5,", "`a b` cannot name a space"),
        ("-a,street,5,", "`-a` cannot name a space"),
        ("a,crime,5,", "`a` needs a number"),
        ("504,station,5,", "`504` cannot have a number"),
        ("a,floor,5,", "`a` is part of a building"),
        ("a,street,1,", "`a` is outdoors"),
        ("101,door,1,501", "`101` is a door, so it needs both"),
        ("503,street,5,501,502", "`503` is no door or window"),
        (
            "hq,agency,5,502 s; s,station,5,hq",
            "the station `s` must touch exactly one numbered space",
        ),
        (
            "501,crime,5,502 503 s; s,station,5,501",
            "the station `s` must touch exactly one numbered space, a street",
        ),
        (
            "503,street,5,501 502 s t; s,station,5,503; t,station,5,503",
            "`503` is the entrance of 2 stations",
        ),
        (
            "503,street,5,501 502 101 a; a,street,5,503 101; 101,door,1,503,a",
            "the thief can reach `503` from both sides of `101`",
        ),
    ] {
        assert_refused("board", &triangle_with(rows), message);
    }
}

/// A board of `count` outdoor spaces of one kind, and the agency next to the first.
fn generated(count: usize, kind: &str, links: impl Fn(usize) -> Vec<usize>) -> String {
    let name = |at: usize| if kind == "crime" { (500 + at).to_string() } else { format!("s{at}") };
    let row = |at: usize| {
        let links: Vec<_> = links(at).into_iter().map(name).collect();
        let agency = if at == 0 { " hq" } else { "" };
        format!("{},{kind},5,0,0,1,1,{}{agency},\n", name(at), links.join(" "))
    };
    format!("{HEADER}{}hq,agency,5,0,0,1,1,{},\n", (0..count).map(row).collect::<String>(), name(0))
}

#[test]
fn a_board_past_a_limit_is_refused() {
    let ring = |count| move |at| vec![(at + 1) % count, (at + count - 1) % count];
    let knot = |count| move |at| (0..count).filter(|&other| other != at).collect();
    assert_refused(
        "board",
        &generated(2048, "street", ring(2048)),
        "at most 2048 spaces, not 2049",
    );
    assert_refused("board", &generated(65, "crime", ring(65)), "at most 64 crime spaces, not 65");
    assert_refused("board", &generated(40, "crime", knot(40)), "at most 32 adjacent spaces");
    assert_refused("board", &generated(30, "crime", knot(30)), "at most 200000 states");
    let long = generated(600, "street", ring(600)).replace("1,1,s0,", "1,1,s0 501,");
    assert_refused("board", &format!("{long}501,crime,5,0,0,1,1,hq,"), "at most 254 steps");
}

#[test]
fn boards_at_the_limits_can_be_played() {
    let ring = generated(64, "crime", |at| vec![(at + 1) % 64, (at + 63) % 64]);
    let knot = generated(11, "crime", |at| (0..11).filter(|&other| other != at).collect());
    for csv in [TRIANGLE, &ring, &knot] {
        let game = with_table("board", csv).unwrap();
        let winner = |number| game.outcome(&follow(&game, Deal::new(1, number), |_| ()))?.winner();
        assert!((0..10).all(|number| winner(number).is_some()));
    }
}

#[test]
fn names_and_kinds_may_have_any_letter_case() {
    let (standard, deal) = (game(""), Deal::new(1, 1));
    let story = |game: &StopThief| game.narrate(&follow(game, deal, |_| ()), deal);
    for name in ["board", "sleuth_cards"] {
        let csv = standard.rules().table(name).unwrap().to_csv().to_uppercase();
        let csv = if name == "board" { csv } else { csv.replace('-', "_") };
        assert_eq!(story(&with_table(name, &csv).unwrap()), story(&standard));
    }
    assert_eq!(standard.board().space(" ACME "), Ok(standard.board().agency()));
}

#[test]
fn a_faulty_deck_is_refused_by_line() {
    for (rows, message) in [
        ("tips,0,9", "line 2: unknown kind `tips`; did you mean `tip`?"),
        ("tip,,9", "line 2: `amount` must be a whole number from 0 to 50000"),
        ("extra-spaces,0,9", "`amount` must be a whole number from 1 to 200"),
        ("extra-clues,51,9", "`amount` must be a whole number from 1 to 50"),
        ("another-turn,2,9", "`another-turn` has no amount"),
        ("tip,5,-1", "`copies` must be a whole number from 0 to 1000"),
        ("tip,5,9\nTIP,5,1", "line 3: `tip-5` is listed twice"),
        ("tip,5,600\ntip,6,600", "line 3: the sleuth deck has at most 1000 cards"),
    ] {
        assert_refused("sleuth_cards", &format!("kind,amount,copies\n{rows}"), message);
    }
}

#[test]
fn faulty_posters_are_refused_by_line() {
    for (rows, message) in [
        (",900", "line 2: `thief` must be a name"),
        ("A\u{1b}B,900", "printable characters"),
        ("Ann,-1", "line 2: `reward` must be a whole number from 0 to 100000000"),
        (&"Ann,1\n".repeat(1001), "at most 1000 posters, not 1001"),
    ] {
        assert_refused("posters", &format!("thief,reward\n{rows}"), message);
    }
}

#[test]
fn replaced_posters_and_cards_are_the_ones_in_play() {
    let game = with_table("posters", "thief,reward\nAnn,7").unwrap();
    assert!(
        game.narrate(&game.start(Deal::new(1, 1)), Deal::new(1, 1))[6]
            .text
            .starts_with("Wanted for $7: Ann.")
    );
    let game = with_table("sleuth_cards", "kind,amount,copies\ncollect,9,6\ntip,1,0").unwrap();
    assert_eq!(game.sleuth_cards(), [Card::Collect(9); 6]);
}

#[test]
fn settings_that_cannot_be_played_are_refused_with_what_would_work() {
    for (changes, players, message) in [
        ("", 1, "stop-thief takes 2 to 4 players, not 1"),
        ("", 5, "stop-thief takes 2 to 4 players, not 5"),
        (
            "hand_size=9",
            4,
            "need 36 sleuth cards, but the deck has 32; set `hand_size` to at most 8",
        ),
        ("winning_cash=300", 2, "`winning_cash` (300) must be more than `starting_cash` (300)"),
    ] {
        let error = StopThief::new(&rules(changes), players).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn odd_rules_get_a_warning() {
    assert!(game("").warnings().is_empty() && game("1979").warnings().is_empty());
    assert!(game("arrest_success_chance=0").warnings()[0].contains("no thief is ever caught"));
    let mut rules = rules("1979");
    rules.replace_table("board", "my.csv", TRIANGLE).unwrap();
    assert!(StopThief::new(&rules, 2).unwrap().warnings()[0].contains("500 is no entrance"));
}
