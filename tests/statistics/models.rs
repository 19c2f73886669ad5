//! Models of one deal. Each gives what the deal adds to a tally.

use libm::{cos, exp, log, sqrt};
use sleuthsim_games::Rng;

pub fn binomial(rng: &mut Rng, trials: u32, chance: f64) -> u32 {
    (0..trials).map(|_| u32::from(rng.chance(chance))).sum()
}

fn normal(rng: &mut Rng) -> f64 {
    sqrt(-2.0 * log(1.0 - rng.unit())) * cos(std::f64::consts::TAU * rng.unit())
}

/// A count from 1 upwards with this mean.
pub fn geometric(rng: &mut Rng, mean: f64) -> u32 {
    1 + (log(1.0 - rng.unit()) / log(1.0 - 1.0 / mean)) as u32
}

/// The sum over `games` of a quantity. Each game repeats the deal's own value with chance `alike`.
pub fn repeated(rng: &mut Rng, games: u32, alike: f64, game: impl Fn(&mut Rng) -> u32) -> u32 {
    let own = game(rng);
    (0..games).map(|_| if rng.chance(alike) { own } else { game(rng) }).sum()
}

/// The games with an event of this `chance`, when games of one deal tend to agree.
pub fn events(rng: &mut Rng, games: u32, alike: f64, chance: f64) -> u32 {
    repeated(rng, games, alike, |rng| rng.chance(chance).into())
}

/// The wins of a bot with `copies` of the `seats`, over all rotations. With chance `luck` a game
/// goes to the seat that the deal favours, and otherwise to the bot with chance `skill`.
pub fn rotated(rng: &mut Rng, seats: u32, copies: u32, luck: f64, skill: f64) -> u32 {
    let won = |game| if rng.chance(luck) { game < copies } else { rng.chance(skill) };
    (0..seats).map(won).map(u32::from).sum()
}

/// A game's length: log-normal around 40 turns.
pub fn turns(rng: &mut Rng, spread: f64) -> u32 {
    (40.0 * exp(spread * normal(rng))) as u32
}

/// The sum over `games` of a quantity less its baseline, which it follows but with chance `apart`.
pub fn changed(
    rng: &mut Rng,
    games: u32,
    apart: f64,
    quantity: impl Fn(&mut Rng) -> u32,
    baseline: impl Fn(&mut Rng) -> u32,
) -> i64 {
    let parted = binomial(rng, games, apart);
    (0..parted).map(|_| i64::from(quantity(rng)) - i64::from(baseline(rng))).sum()
}

/// [`changed`], for two chances of winning.
pub fn changed_wins(rng: &mut Rng, games: u32, apart: f64, chance: f64, baseline: f64) -> i64 {
    changed(rng, games, apart, |rng| rng.chance(chance).into(), |rng| rng.chance(baseline).into())
}

/// The cases of one kind and all cases, with about `per_game` in each game.
pub fn cases(rng: &mut Rng, games: u32, per_game: f64, alike: f64, share: f64) -> (u32, u32) {
    let whole = repeated(rng, games, 0.5, |rng| geometric(rng, per_game + 1.0) - 1);
    (events(rng, whole, alike, share), whole)
}
