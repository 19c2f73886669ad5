//! What the benchmarks share: the unit of cost, and positions to work on.

use std::hint::black_box;
use std::time::Instant;

use rand::Rng as _;
use rand_pcg::Pcg64Mcg;
use sleuthsim::games::{Deal, Game, Roster, View};

/// The time of one `Pcg64Mcg::next_u64` in a plain loop on this core.
///
/// It is the median of many short loops, so that one interruption cannot flatter a ratio.
pub fn draw_seconds() -> f64 {
    const DRAWS: u32 = 1_000_000;
    let mut rng = Pcg64Mcg::new(black_box(1));
    let mut time = || {
        let started = Instant::now();
        black_box((0..black_box(DRAWS)).fold(0, |sum, _| sum ^ rng.next_u64()));
        started.elapsed().as_secs_f64() / f64::from(DRAWS)
    };
    let mut times = [0.0; 101].map(|_| time());
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The standard game for two.
pub fn standard<G: Game>() -> G {
    G::new(&G::standard_rules(), 2).expect("the standard rules seat two")
}

/// The state before each decision of so many games in which `bot` has every seat.
pub fn positions<G: Game>(game: &G, roster: &Roster<G>, bot: &str, games: u64) -> Vec<G::State> {
    let bot = roster.parse(bot).and_then(|spec| roster.build(game, &spec)).expect("a known bot");
    let (mut player, mut positions) = (bot.player(), Vec::new());
    for deal in (1..=games).map(|number| Deal::new(1, number)) {
        let mut state = game.start(deal);
        while let Some(seat) = game.to_act(&state) {
            positions.push(state.clone());
            let view = View::new(game, &state, seat);
            let stream = Deal::new(2, positions.len() as u64).bot_stream(seat);
            let action = player.begin(view, stream).and_then(|()| player.choose(view));
            game.apply(&mut state, action.expect("the bot plays")).expect("it plays legally");
        }
    }
    positions
}
