//! The judge, its training and its file, on a game that one draw decides.

use std::sync::Arc;

use sleuthsim_games::dick_tracy::{Action, CardType, DickTracy, Phase, State};
use sleuthsim_games::learning::{
    Features, Judge, Learner, Lesson, Network, Schedule, Spread, Student, Training, Truth, Weights,
    one_by_one,
};
use sleuthsim_games::{AnyBot, Bot, BotError, Deal, Game, Rng, Rules, Seat, View};

/// Everyone holds one card, and two `tracy` win. Each of two players has one turn.
fn rules() -> Rules {
    let mut rules = DickTracy::standard_rules();
    for (key, value) in [("hand_size", "1"), ("cases_to_win", "1"), ("max_turns", "2")] {
        rules.set(key, value).unwrap();
    }
    rules.add("cases", "pair").unwrap();
    rules.set("cases.pair.tracy", "2").unwrap();
    rules.set("deck.tracy", "90").unwrap();
    rules
}

struct Drawer;

impl Bot<DickTracy> for Drawer {
    type Memory = ();

    fn act(&self, (): &mut (), view: View<'_, DickTracy>, _: &mut Rng) -> Result<Action, BotError> {
        let solve = view.game().solvable(view.hand()).next().map(Action::Solve);
        Ok(match view.phase() {
            Phase::TakeOrDraw => Action::Draw,
            _ => solve.unwrap_or(Action::Discard(view.hand().card_at(0).unwrap())),
        })
    }
}

impl Student<DickTracy> for Drawer {
    type Memory = ();
    const LAYOUT: u32 = 1;
    const GAMES: u64 = 1;

    fn new(_: &DickTracy) -> Self {
        Self
    }

    fn features(&self) -> usize {
        1
    }

    fn act(
        &self,
        _: &Network,
        (): &mut (),
        view: View<'_, DickTracy>,
        rng: &mut Rng,
        _: Option<&mut Lesson>,
    ) -> Action {
        Bot::act(self, &mut (), view, rng).unwrap()
    }
}

struct Tracies;

impl Truth<DickTracy> for Tracies {
    fn layout(&self) -> u32 {
        1
    }

    fn describe(&self, game: &DickTracy, state: &State, features: &mut Features) -> Seat {
        let seat = game.to_act(state).unwrap();
        features.one_of(seat.index() * 2 + usize::from(state.phase() == Phase::TakeOrDraw), 4);
        for seat in [seat, seat.next(2)] {
            features.one_of(state.hand(seat).count(CardType::Tracy), 3);
        }
        seat
    }
}

fn trained(game: &DickTracy, games: u64, spread: Spread<'_>) -> Judge<DickTracy> {
    let (blank, bots) = (Judge::untrained(game, Arc::new(Tracies), 1), [AnyBot::new(Drawer)]);
    let schedule = Schedule { rate: 0.05, ..Schedule::new(games, 1) };
    let training = Training::new(blank.network().clone(), schedule);
    blank.taught(training.finish(&blank.teacher(game, &bots), spread).unwrap(), schedule, vec![])
}

#[test]
fn a_judge_learns_each_seats_exact_chance() {
    let game = DickTracy::new(&rules(), 2).unwrap();
    let judge = trained(&game, 40_000, &one_by_one);
    for number in 0..20 {
        let (state, mut chances) = (game.start(Deal::new(1, number)), [0.0; 2]);
        judge.chances(&game, &state, &mut Features::default(), &mut chances);
        let [first, second] =
            [0, 1].map(|seat| state.hand(Seat::new(seat)).count(CardType::Tracy) as f32);
        // Half of the deck is `tracy`.
        let exact = [first / 2.0, (1.0 - first / 2.0) * second / 2.0];
        let is_near = (0..2).all(|seat| (chances[seat] - exact[seat]).abs() < 0.04);
        assert!(is_near, "{chances:?} for {exact:?}");
    }
}

#[test]
fn one_round_teaches_a_judge_how_many_games_have_a_winner() {
    let game = DickTracy::new(&rules(), 2).unwrap();
    let (blank, bots) = (Judge::untrained(&game, Arc::new(Tracies), 1), [AnyBot::new(Drawer)]);
    // With no steps, only the offset can learn.
    let schedule = Schedule { rate: 0.0, ..Schedule::new(256, 1) };
    let training = Training::new(blank.network().clone(), schedule);
    let network = training.finish(&blank.teacher(&game, &bots), &one_by_one).unwrap();
    let [before, after] = [&blank, &blank.taught(network, schedule, vec![])].map(|judge| {
        let mut chances = [0.0; 2];
        judge.chances(&game, &game.start(Deal::new(1, 1)), &mut Features::default(), &mut chances);
        chances[0] + chances[1]
    });
    // Each seat's turn wins one time in four. The standard error of 256 games is 0.03.
    let exact = 1.0 - 0.75 * 0.75;
    assert!(before > exact + 0.2 && (after - exact).abs() < 0.1, "{before} {after}");
}

#[test]
fn training_gives_the_same_bytes_in_any_order_of_its_jobs() {
    let game = DickTracy::new(&rules(), 2).unwrap();
    let backwards = |count: usize, job: &(dyn Fn(usize) + Sync)| {
        std::thread::scope(|scope| {
            (0..count).rev().for_each(|at| drop(scope.spawn(move || job(at))))
        });
    };
    assert_eq!(trained(&game, 900, &one_by_one).hash(), trained(&game, 900, &backwards).hash());
    assert_ne!(
        trained(&game, 900, &one_by_one).network(),
        trained(&game, 901, &one_by_one).network()
    );
}

#[test]
fn a_file_reads_back_and_any_damage_or_mismatch_is_named() {
    let game = DickTracy::new(&rules(), 2).unwrap();
    let judge = trained(&game, 300, &one_by_one);
    let bytes = judge.to_bytes();
    let read = |game: &DickTracy, bytes: &[u8]| Judge::from_bytes(game, Arc::new(Tracies), bytes);
    let refusal = |game: &DickTracy, bytes: &[u8]| read(game, bytes).err().unwrap().to_string();
    assert_eq!(read(&game, &bytes).unwrap().network(), judge.network());
    for at in (20..bytes.len()).step_by(37) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        assert!(refusal(&game, &flipped).contains("damaged"), "{at}");
        assert!(refusal(&game, &bytes[..at]).contains("damaged"), "{at}");
    }
    assert!(refusal(&game, b"bot,wins\n").contains("no weights file"));
    assert!(refusal(&game, b"sleuthsim weights 2\n").contains("upgrade"));
    let three = DickTracy::new(&rules(), 3).unwrap();
    assert_eq!(refusal(&three, &bytes), "the weights are for 2 players, not 3");
    let mut other = rules();
    other.set("refill", "1").unwrap();
    assert_eq!(
        refusal(&DickTracy::new(&other, 2).unwrap(), &bytes),
        "the weights are for other rules: `refill` is standard in them and `1` here"
    );
}

#[test]
fn a_judge_and_a_bot_refuse_each_others_weights() {
    let game = DickTracy::new(&rules(), 2).unwrap();
    let secrets = Judge::untrained(&game, Arc::new(Tracies), 1).to_bytes();
    let bot = Learner::new(&game, Arc::new(Drawer), Weights::from_bytes(&secrets).unwrap());
    assert!(bot.err().unwrap().to_string().contains("no bot may use them"));
    let own = Weights::untrained(&game, &Drawer, 1).to_bytes();
    let judge = Judge::from_bytes(&game, Arc::new(Tracies), &own);
    assert!(judge.err().unwrap().to_string().contains("those of a bot"));
}
