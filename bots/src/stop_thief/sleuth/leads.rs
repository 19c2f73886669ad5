//! What the bot knows of the thief and of its rivals. Only here does `cheater` see more.

use arrayvec::ArrayVec;
use sleuthsim_games::stop_thief::{Space, State, StopThief, ThiefState};
use sleuthsim_games::{Seat, View};

use super::MOST_PLAYERS;
use super::hand::Kit;
use super::lull::Lull;

/// Spaces of the thief with their chances, in no order.
pub type Suspects = ArrayVec<(Space, f64), 24>;
/// A state of the thief with its chance.
pub type Trail = (ThiefState, f64);
pub const MOST_TRAILS: usize = 48;
/// They are in no order.
pub type Trails = ArrayVec<Trail, MOST_TRAILS>;

/// Keeps all of `items` if they fit, and otherwise the likeliest.
#[inline(always)]
fn keep_likeliest<T, const MOST: usize>(
    kept: &mut ArrayVec<(T, f64), MOST>,
    items: impl Iterator<Item = (T, f64)>,
) {
    kept.clear();
    for item in items {
        if let Err(full) = kept.try_push(item) {
            let (item, least) =
                (full.element(), kept.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)));
            if let Some(least) = least.filter(|least| least.1 < item.1) {
                *least = item;
            }
        }
    }
}

/// Lists by player have the bot first, and then its rivals in their order of play.
#[derive(Default)]
pub struct Leads {
    pub trails: Trails,
    pub suspects: Suspects,
    /// Whether the bot will go on seeing the thief, wherever he goes.
    pub sees_thief: bool,
    /// For each player, the chance that a guess drawn from their belief is right.
    pub certainty: [f64; MOST_PLAYERS],
    /// What each rival's hand is taken to offer.
    pub kits: [Kit; MOST_PLAYERS],
    pub lull: Lull,
}

impl Leads {
    /// Takes what the seat may know. A rival's secret cards are taken to offer the `usual`.
    pub fn infer(&mut self, view: View<'_, StopThief>, usual: Kit) {
        keep_likeliest(&mut self.trails, view.belief().states());
        keep_likeliest(&mut self.suspects, view.belief().spaces());
        self.complete(view, false, |rival| {
            let known = view.known_cards(rival);
            let kit = Kit::of(known);
            if known.len() < view.hand().len() { kit.or(usual) } else { kit }
        });
    }

    /// Takes the thief's state and the rivals' hands as they are.
    pub fn see(&mut self, view: View<'_, StopThief>, truth: &State) {
        let space = view.game().scanner().space(truth.thief());
        keep_likeliest(&mut self.trails, [(truth.thief(), 1.0)].into_iter());
        keep_likeliest(&mut self.suspects, [(space, 1.0)].into_iter());
        self.complete(view, true, |rival| Kit::of(truth.hand(rival)));
    }

    /// Adds the rest to the trails and the suspects.
    #[inline]
    fn complete(&mut self, view: View<'_, StopThief>, sees_thief: bool, kit: impl Fn(Seat) -> Kit) {
        let own = certainty(self.suspects.iter().copied());
        let are_public = !sees_thief
            && !self.suspects.is_full()
            && std::ptr::eq(view.belief(), view.public_belief());
        let public = if are_public { own } else { certainty(view.public_belief().spaces()) };
        self.lull.follow(view);
        (self.sees_thief, self.certainty[0]) = (sees_thief, own);
        for (player, rival) in (1..).zip(view.rivals()) {
            self.certainty[player] = self.lull.tip(rival).max(public);
            self.kits[player] = kit(rival);
        }
    }
}

#[inline]
fn certainty(spaces: impl Iterator<Item = (Space, f64)>) -> f64 {
    spaces.map(|(_, chance)| chance * chance).sum()
}
