//! Guards speed without a clock: a game allocates nothing.

use sleuthsim::bots;
use sleuthsim::games::{Deal, Game, Roster, Seat, View};

/// The allocations of playing some deals again, once the buffers have grown to what they need.
fn allocations<G: Game>(
    roster: &Roster<G>,
    bot: &str,
    players: usize,
    changes: &[(&str, &str)],
) -> u64 {
    let mut rules = G::standard_rules();
    changes.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    let game = G::new(&rules, players).unwrap();
    let bot = roster.build(&game, &roster.parse(bot).unwrap()).unwrap();
    let mut seated: Vec<_> = (0..players).map(|_| bot.player()).collect();
    let (mut state, mut metrics) = (game.start(Deal::new(0, 0)), vec![0; game.metrics().len()]);
    let mut play = || {
        for deal in (1..=100).map(|number| Deal::new(1, number)) {
            game.restart(&mut state, deal);
            for (player, seat) in seated.iter_mut().zip(Seat::all(players)) {
                player.begin(View::new(&game, &state, seat), deal.bot_stream(seat)).unwrap();
            }
            while let Some(seat) = game.to_act(&state) {
                seated[seat.index()].play(&game, &mut state, seat).unwrap();
            }
            game.measure(&state, &mut metrics);
        }
    };
    let growing = allocation_counter::measure(&mut play).count_total;
    assert!(growing < 100, "buffers grew {growing} times in 100 games");
    allocation_counter::measure(play).count_total
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
}

#[test]
fn a_game_of_dick_tracy_allocates_nothing() {
    let roster = bots::dick_tracy::roster();
    for bot in ["random", "greedy"] {
        assert_eq!(allocations(&roster, bot, 2, &[]), 0, "{bot}");
        assert_eq!(
            allocations(&roster, bot, 6, &[("cases.textbook.enabled", "false")]),
            0,
            "{bot}"
        );
    }
}

#[test]
fn a_game_of_stop_thief_allocates_nothing() {
    let roster = bots::stop_thief::roster();
    for bot in ["random", "bayes"] {
        assert_eq!(allocations(&roster, bot, 2, &[]), 0, "{bot}");
        assert_eq!(allocations(&roster, bot, 4, &[("escape", "distance")]), 0, "{bot}");
    }
}
