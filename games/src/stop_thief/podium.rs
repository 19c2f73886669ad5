//! The few likeliest spaces of a belief, which settle most questions about it.

use super::{Belief, Space};

const PLACES: usize = 4;
/// Probabilities that differ by no more than this differ by rounding alone.
const TIED: f64 = 1e-10;
/// A podium's probabilities are closer than this to those of any belief that it stands for.
pub(super) const DOUBT: f64 = 1e-6;

/// A question that the podium cannot settle.
#[derive(Debug, PartialEq)]
pub(super) struct TooClose;

#[derive(Clone, Copy, Debug)]
pub(super) struct Podium {
    /// Likeliest first; of equals, the lower number. A place with no space has the chance 0.
    spaces: [Space; PLACES],
    chances: [f32; PLACES],
    /// The least by which one of them differs from 0 and from any space that it is not tied with.
    gap: f32,
}

impl Podium {
    pub fn of(belief: &Belief) -> Self {
        let (mut podium, mut gap) =
            (Self { spaces: Default::default(), chances: [0.0; _], gap: 0.0 }, 1.0_f64);
        for place in 0..PLACES {
            let left = belief.spaces().filter(|(space, _)| !podium.spaces[..place].contains(space));
            let best =
                left.reduce(|best, other| if other.1 > best.1 + TIED { other } else { best });
            let Some((space, chance)) = best else { break };
            (podium.spaces[place], podium.chances[place]) = (space, chance as f32);
            let gaps = belief.spaces().map(|(_, other)| (chance - other).abs());
            gap = gaps.filter(|&gap| gap > TIED).fold(gap.min(chance), f64::min);
        }
        Self { gap: gap as f32, ..podium }
    }

    /// What [`Belief::suspect`] would give.
    #[inline(always)]
    pub fn suspect(
        &self,
        lowest: Space,
        margin: f64,
        least: f64,
        counts: impl Fn(Space) -> bool,
    ) -> Result<Option<Space>, TooClose> {
        let is_clear = DOUBT < margin && margin < f64::from(self.gap) - DOUBT;
        for (&space, &chance) in self.spaces.iter().zip(&self.chances) {
            let chance = f64::from(chance);
            if chance < least - DOUBT {
                return Ok(None);
            }
            if chance == 0.0 {
                return if is_clear { Ok((least <= 0.0).then_some(lowest)) } else { Err(TooClose) };
            }
            if counts(space) {
                return if is_clear && chance > least + DOUBT {
                    Ok(Some(space))
                } else {
                    Err(TooClose)
                };
            }
        }
        Err(TooClose)
    }
}
