//! Runs in batches: the same files on every path, and faults blamed on the right game.

use sleuthsim::games::dick_tracy::batch::{BatchBot, BatchView, NONE};
use sleuthsim::games::dick_tracy::{Action, CardType, DickTracy, Phase};
use sleuthsim::games::lanes::{Bytes, Mask, Mind, Simd, Vectors};
use sleuthsim::games::{Bot, BotError, BotKind, Rng, View};
use sleuthsim::internal::{self, Options, Pool};
use sleuthsim::{Catalog, Error, GameError, Study};

use crate::sandbox::Sandbox;
use crate::toy::command;

fn run_on(sandbox: &Sandbox, path: &str, arguments: &str) -> std::process::Output {
    sandbox.command(arguments).env("SLEUTHSIM_VECTORS", path).output().unwrap()
}

fn path_taken(sandbox: &Sandbox, folder: &str) -> String {
    sandbox.manifest(folder)["timing"]["vectors"].as_str().unwrap().to_owned()
}

#[test]
fn every_path_writes_the_same_files_and_the_manifest_names_it() {
    let studies = [
        "run dick-tracy --bots greedy,random --games 3001",
        "run dick-tracy --bots greedy,random,greedy,random,random --games 4000 --rules balanced",
        "run dick-tracy --bots random,greedy --games 2000 --fixed-seats --set max_turns=30",
        // The lengths have so long a tail that some games are left to the plain path.
        "run dick-tracy --bots random,random --games 6000 --set cases_to_win=1",
        "sweep dick-tracy --bots greedy,greedy --games 1000 --vary cases.crook.worth=1,2,300",
    ];
    for study in studies {
        let sandbox = Sandbox::new();
        let paths = Vectors::available().into_iter().map(Vectors::name);
        for path in ["plain"].into_iter().chain(paths) {
            let done = run_on(&sandbox, path, &format!("{study} --per-game --out {path}"));
            assert!(done.status.success(), "{done:?}");
            assert_eq!(path_taken(&sandbox, path), path, "{study}");
            sandbox.assert_same("plain", path);
        }
    }
}

#[test]
fn the_widest_path_is_taken_unless_batches_cannot_play_the_games() {
    let sandbox = Sandbox::new();
    for (options, path) in [
        ("--bots greedy,random", Vectors::available()[0].name()),
        ("--bots greedy,cheater", "plain"),
        ("--bots greedy,random --balance", "plain"),
        ("--bots greedy,random --set deck.tracy=127 --set deck.felony=127", "plain"),
    ] {
        let done =
            run_on(&sandbox, "", &format!("run dick-tracy {options} --games 2000 --force --out o"));
        assert!(done.status.success(), "{done:?}");
        assert_eq!(path_taken(&sandbox, "o"), path, "{options}");
    }
}

#[test]
fn a_path_that_the_processor_lacks_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    let done = run_on(&sandbox, "avx1024", "run dick-tracy --bots greedy,random --out o");
    let message = String::from_utf8(done.stderr).unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(
        message.contains("SLEUTHSIM_VECTORS is `avx1024`") && message.contains("plain"),
        "{message}"
    );
    assert!(!sandbox.path("o").exists());
}

#[derive(Clone, Copy, Debug)]
enum Slip {
    Error,
    Panic,
    Card,
    Case,
    /// No fault: the batch form just takes what `act` would not.
    Whim,
}

/// Always draws, and discards its first card. Now and then it slips when it should solve or discard.
struct Clumsy {
    slip: Slip,
    /// Without this, only its batch form slips.
    acts_so: bool,
}

/// So rare that the first slip comes long after the single games with which a run starts.
const SLIPS: f64 = 4e-6;

impl Bot<DickTracy> for Clumsy {
    type Memory = ();

    fn act(
        &self,
        _: &mut (),
        view: View<'_, DickTracy>,
        rng: &mut Rng,
    ) -> Result<Action, BotError> {
        let (game, hand) = (view.game(), view.hand());
        if view.phase() == Phase::TakeOrDraw {
            return Ok(Action::Draw);
        }
        if rng.chance(SLIPS) && self.acts_so {
            return match self.slip {
                Slip::Error => Err("out of ideas".into()),
                Slip::Panic => panic!("lost my head"),
                Slip::Card | Slip::Case | Slip::Whim => Ok(Action::Take),
            };
        }
        let discard = Action::Discard(hand.card_at(0).unwrap());
        Ok(game.solvable(hand).next().map_or(discard, Action::Solve))
    }
}

impl BatchBot for Clumsy {
    fn slots(&self) -> usize {
        1
    }

    fn take<S: Simd>(&self, view: BatchView<S>, _: &mut Mind<S>) -> Result<Mask<S>, BotError> {
        Ok(if matches!(self.slip, Slip::Whim) { view.can_take() } else { !view.asked() })
    }

    fn solve<S: Simd>(&self, view: BatchView<S>, mind: &mut Mind<S>) -> Result<Bytes<S>, BotError> {
        let slips = mind.chance(SLIPS, view.asked());
        mind.remember(0, slips.pick(1, 0));
        match self.slip {
            Slip::Error if slips.any() => Err("out of ideas".into()),
            Slip::Panic if slips.any() => panic!("lost my head"),
            Slip::Case => Ok(slips.pick(40, view.first_solvable())),
            Slip::Whim => Ok(view.first_solvable()),
            _ => Ok(slips.pick(NONE, view.first_solvable())),
        }
    }

    fn discard<S: Simd>(
        &self,
        view: BatchView<S>,
        mind: &mut Mind<S>,
    ) -> Result<Bytes<S>, BotError> {
        let no_card = CardType::ALL.len() as u8;
        Ok(mind.recall(0).equals(1).pick(no_card, view.hand().card_at(view.all(0))))
    }
}

/// In each, the bot is called `clumsy`.
fn catalogs(slip: Slip) -> [Catalog; 3] {
    let with = |kind| Catalog::standard().with_bot(kind);
    [
        with(BotKind::new("clumsy", "", move |_| Ok(Clumsy { slip, acts_so: true }))),
        with(BotKind::batched("clumsy", "", move |_| Ok(Clumsy { slip, acts_so: true }))),
        with(BotKind::batched("clumsy", "", move |_| Ok(Clumsy { slip, acts_so: false }))),
    ]
}

fn failure(catalog: &Catalog, sandbox: &Sandbox, out: &str) -> GameError {
    let study = Study::run("dick-tracy", ["greedy", "clumsy"]).games(10_000_000).seed(1);
    let plan = study.draft(catalog).unwrap().plan(Pool::new(Some(2)).unwrap()).unwrap();
    let options = Options { out: Some(sandbox.path(out)), ..Options::default() };
    match internal::run(plan, &options, &mut ()) {
        Err(Error::Game(error)) => *error,
        other => panic!("{:?}", other.err()),
    }
}

#[test]
fn a_fault_in_a_batch_is_blamed_on_the_game_and_seat_that_plain_play_blames() {
    for (slip, cause) in [
        (Slip::Error, "out of ideas"),
        (Slip::Panic, "lost my head"),
        (Slip::Card, "`discard` is illegal"),
        (Slip::Case, "`solve case 41` is illegal"),
    ] {
        let (sandbox, [plain, both, batch_only]) = (Sandbox::new(), catalogs(slip));
        let expected = failure(&plain, &sandbox, "plain");
        for (catalog, out) in [(&both, "both"), (&batch_only, "batch-only")] {
            let error = failure(catalog, &sandbox, out);
            assert_eq!((error.game_number, &error.bot), (expected.game_number, &expected.bot));
            assert_eq!(path_taken(&sandbox, out), Vectors::available()[0].name());
            sandbox.assert_same("plain", out);
            let says = |text| error.cause.contains(text);
            let is_right = if out == "both" {
                error.cause == expected.cause
            } else {
                says(cause) && says("batch form")
            };
            assert!(is_right, "{slip:?}: {error}");
        }
    }
}

#[test]
fn a_fault_in_a_batch_forfeits_only_its_own_game() {
    let run = "run dick-tracy --bots greedy,clumsy,random --games 90000 --seed 1 --per-game \
               --on-bot-error forfeit --out @";
    let (sandbox, [plain, both, batch_only]) = (Sandbox::new(), catalogs(Slip::Card));
    assert_eq!(command(&plain, &sandbox, &format!("{run}plain")), 0);
    assert_eq!(command(&both, &sandbox, &format!("{run}both")), 0);
    sandbox.assert_same("plain", "both");
    assert!(sandbox.row("both/matchups.csv", &[]).number("forfeits") > 0.0);
    assert_eq!(path_taken(&sandbox, "both"), Vectors::available()[0].name());
    // A forfeit on one path alone would make the results depend on the processor.
    assert_eq!(command(&batch_only, &sandbox, &format!("{run}batch-only")), 1);
}

#[test]
fn a_batch_form_that_decides_otherwise_than_act_stops_the_run() {
    let error = failure(&catalogs(Slip::Whim)[2], &Sandbox::new(), "o");
    assert!(error.cause.contains("do not decide alike"), "{error}");
}
