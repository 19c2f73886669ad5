//! What the tests share.

use sleuthsim_games::stop_thief::{State, StopThief, Tracker};
use sleuthsim_games::{Deal, Game, Player, Rules, Seat, View};

/// The standard rules with `changes`, such as `"1979 escape=distance"`.
pub fn rules(changes: &str) -> Rules {
    let mut rules = StopThief::standard_rules();
    for change in changes.split_whitespace() {
        match change.split_once('=') {
            Some((key, value)) => rules.set(key, value).unwrap(),
            None => rules.apply_preset(change).unwrap(),
        }
    }
    rules
}

/// A game for two.
pub fn game(changes: &str) -> StopThief {
    StopThief::new(&rules(changes), 2).unwrap()
}

/// A tracker that has heard `clues`.
pub fn tracked(game: &StopThief, clues: &str) -> Tracker {
    let mut tracker = Tracker::new(game);
    clues.split_whitespace().for_each(|clue| tracker.hear(clue.parse().unwrap()).unwrap());
    tracker
}

/// The rows under the header of a fixture that has no quoted cells.
pub fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

/// One player for each bot of `line_up`.
pub fn players(game: &StopThief, line_up: &str) -> Vec<Player<StopThief>> {
    let roster = sleuthsim_bots::stop_thief::roster();
    let player = |bot| roster.build(game, &roster.parse(bot).unwrap()).unwrap().player();
    line_up.split_whitespace().map(player).collect()
}

/// Plays `deal` to its end in `state`.
pub fn play(game: &StopThief, players: &mut [Player<StopThief>], state: &mut State, deal: Deal) {
    game.restart(state, deal);
    for (seat, player) in Seat::all(game.players()).zip(&mut *players) {
        player.begin(View::new(game, state, seat), deal.bot_stream(seat)).unwrap();
    }
    while let Some(seat) = game.to_act(state) {
        players[seat.index()].play(game, state, seat).unwrap();
    }
}
