//! What the bot knows of the thief and of its rivals. Only here does `cheater` see more.

use arrayvec::ArrayVec;
use sleuthsim_games::stop_thief::{Event, Space, State, StopThief, ThiefState};
use sleuthsim_games::{Seat, View};

use super::MOST_PLAYERS;
use super::hand::Kit;

/// How many turns the bot looks back for the last arrest.
const LONGEST_LULL: u32 = 80;
/// How much of the certainty that a tip gave is left after each move of the thief.
const TIP_FADES: f64 = 0.8;

/// Spaces of the thief with their chances, in no order.
pub type Suspects = ArrayVec<(Space, f64), 24>;
/// States of the thief with their chances, in no order.
pub type Trails = ArrayVec<(ThiefState, f64), 48>;

/// All of `items` if they fit, and otherwise the likeliest.
#[inline]
fn likeliest<T, const MOST: usize>(
    items: impl Iterator<Item = (T, f64)>,
) -> ArrayVec<(T, f64), MOST> {
    let mut kept = ArrayVec::<(T, f64), MOST>::new();
    for item in items {
        if let Err(full) = kept.try_push(item) {
            let (item, least) =
                (full.element(), kept.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)));
            if let Some(least) = least.filter(|least| least.1 < item.1) {
                *least = item;
            }
        }
    }
    kept
}

/// Lists by player have the bot first, and then its rivals in their order of play.
pub struct Leads {
    pub trails: Trails,
    pub suspects: Suspects,
    /// Whether the bot will go on seeing the thief, wherever he goes.
    pub sees_thief: bool,
    /// For each player, the chance that a guess drawn from their belief is right.
    pub certainty: [f64; MOST_PLAYERS],
    /// What each rival's hand is taken to offer.
    pub kits: [Kit; MOST_PLAYERS],
    /// The turns since anyone tried an arrest.
    pub lull: u32,
}

impl Leads {
    /// What the seat may know. A rival's secret cards are taken to offer the `usual`.
    pub fn inferred(view: View<'_, StopThief>, usual: Kit) -> Self {
        let (trails, suspects) = (view.belief().states(), view.belief().spaces());
        Self::new(view, likeliest(trails), likeliest(suspects), false, |rival| {
            let known = view.known_cards(rival);
            let kit = Kit::of(known.iter().copied());
            if known.len() < view.hand().len() { kit.or(usual) } else { kit }
        })
    }

    /// The thief's state and the rivals' hands as they are.
    pub fn shown(view: View<'_, StopThief>, truth: &State) -> Self {
        let space = view.game().scanner().space(truth.thief());
        let (trails, suspects) = ([(truth.thief(), 1.0)], [(space, 1.0)]);
        Self::new(
            view,
            trails.into_iter().collect(),
            suspects.into_iter().collect(),
            true,
            |rival| Kit::of(truth.hand(rival).iter().copied()),
        )
    }

    #[inline]
    fn new(
        view: View<'_, StopThief>,
        trails: Trails,
        suspects: Suspects,
        sees_thief: bool,
        kit: impl Fn(Seat) -> Kit,
    ) -> Self {
        let public = view.public_belief().spaces().map(|(_, chance)| chance * chance).sum();
        let (mut certainty, mut kits) = ([public; MOST_PLAYERS], [Kit::default(); MOST_PLAYERS]);
        let (tips, lull) = look_back(view);
        certainty[0] = suspects.iter().map(|(_, chance)| chance * chance).sum();
        for (player, rival) in (1..).zip(view.rivals()) {
            certainty[player] = tips[rival.index()].max(public);
            kits[player] = kit(rival);
        }

        Self { trails, suspects, sees_thief, certainty, kits, lull }
    }
}

/// What is left of each seat's tips since the last arrest, and the turns since then.
fn look_back(view: View<'_, StopThief>) -> ([f64; MOST_PLAYERS], u32) {
    let (mut tips, mut left, mut lull) = ([0.0; MOST_PLAYERS], 1.0_f64, 0);
    for event in view.history().since(0).rev() {
        match event {
            Event::Arrest { .. } | Event::ThiefStarted { .. } => break,
            Event::TurnBegan { .. } if lull == LONGEST_LULL => break,
            Event::TurnBegan { .. } => lull += 1,
            Event::ThiefMoved { .. } => left *= TIP_FADES,
            Event::Tipped { seat, .. } => tips[seat.index()] = left.max(tips[seat.index()]),
            _ => {}
        }
    }
    (tips, lull)
}
