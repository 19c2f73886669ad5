//! What it costs a player to help the next one.

use sleuthsim_games::dick_tracy::DickTracy;
use sleuthsim_games::{Game, Seat};

use super::plan::ByType;

/// With several rivals, part of what the next player gains comes from the others.
const SHARED_LOSS: f32 = 0.75;
/// After this many rounds for each point that wins, withholding counts half.
const PATIENCE: f32 = 40.0;

/// The cost in turns of each discard of `seat`, from the turns that it saves the next player.
///
/// A turn given to the only rival is as bad as a turn lost. Among several, the next player counts
/// by its share of the threat, which grows as a rival nears the winning score. In a very long game
/// the cost fades, or a hand full of withheld cards could keep both players from ever solving.
#[inline(always)]
pub fn harm(
    game: &DickTracy,
    seat: Seat,
    turn: u32,
    score: impl Fn(Seat) -> u32,
    gains: ByType,
) -> ByType {
    let length = turn as f32 / (PATIENCE * game.players() as f32 * game.cases_to_win() as f32);
    let mut stake = 1.0 / (1.0 + length * length);
    if game.players() > 2 {
        let threat = |seat| {
            let need = game.cases_to_win().saturating_sub(score(seat)).max(1);
            1.0 / (need * need) as f32
        };
        let (mut rival, mut all) = (seat, 0.0);
        for _ in 1..game.players() {
            rival = rival.next(game.players());
            all += threat(rival);
        }
        stake *= SHARED_LOSS * threat(seat.next(game.players())) / all;
    }
    gains.map(|gain| gain * stake)
}
