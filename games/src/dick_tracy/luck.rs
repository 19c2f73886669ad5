//! Fresh luck for Dick Tracy, and the features of a true state.

use super::{Action, CardType, DickTracy, Event, Hand, Phase, State};
use crate::learning::Features;
use crate::luck::{Chance, Fresh, cell};
use crate::{Game, Seat};

/// So many seats, from the one to act onward, are described in full.
const MOST_IN_FULL: usize = 12;

/// How much work goes into the luck of a game.
struct Detail {
    /// The trials of an action that draws several cards, or one from a new pile.
    trials: usize,
    /// The latest events, from which features and guides tell what each seat has shown of its wishes.
    recalled: usize,
    /// So many enabled cases have features of their own.
    cases: usize,
}

const DUEL: Detail = Detail { trials: 32, recalled: 64, cases: 12 };
/// Each trial costs more here, a game has more of them, and more detail explains hardly more.
const TABLE: Detail = Detail { trials: 8, recalled: 24, cases: 0 };

impl Chance for DickTracy {
    const LAYOUT: u32 = 2;

    #[inline]
    fn fork(&self, state: &State, fresh: &mut Fresh, copy: &mut State) {
        // Naming every field makes a new one a compile error here.
        let State {
            phase,
            actor,
            holdings,
            pile,
            discards,
            solved_cards,
            turns,
            reshuffles,
            discards_taken,
            times_solved,
            events,
            luck,
            lot,
        } = copy;
        (*phase, *actor, *pile) = (state.phase, state.actor, state.pile);
        (*solved_cards, *turns) = (state.solved_cards, state.turns);
        (*reshuffles, *discards_taken) = (state.reshuffles, state.discards_taken);
        holdings.clone_from(&state.holdings);
        discards.clone_from(&state.discards);
        times_solved.clone_from(&state.times_solved);
        events.clear();
        events.extend_from_slice(self.recalled(state));
        *luck = fresh.stream();
        *lot = state.lot.as_ref().map(|_| fresh.stream());
    }

    #[inline]
    fn strata(&self, state: &State, action: Action, widths: &mut Vec<u32>) {
        let pile = state.pile();
        let trials = std::iter::repeat_n(1, self.detail().trials);
        match action {
            Action::Draw if !pile.is_empty() => {
                widths.extend(pile.types().map(|card| pile.count(card) as u32));
            }
            Action::Draw | Action::Solve(_) => widths.extend(trials),
            // The game's last discard may leave a tie to be drawn by lot.
            _ if Seat::all(self.players).any(|seat| self.points_short(state, seat) == 0) => {
                widths.extend(trials);
            }
            Action::Take | Action::Discard(_) => {}
        }
    }

    fn features(&self, state: &State, features: &mut Features) {
        let (players, phase) = (self.players, state.phase);
        let mut seats = std::iter::once(state.actor).chain(state.actor.others(players));
        let mut hopes = [Hope::default(); MOST_IN_FULL];
        let hopes = &mut hopes[..players.min(MOST_IN_FULL)];
        for (place, (hope, seat)) in hopes.iter_mut().zip(&mut seats).enumerate() {
            // A hand means something else once it holds the turn's card.
            let has_drawn =
                if place == 0 { (usize::from(phase != Phase::TakeOrDraw), 2) } else { (0, 1) };
            *hope = self.describe_hand(state, seat, has_drawn, features);
        }
        for seat in seats {
            features.cell([(self.progress(state, seat), 13)]);
        }
        read_signs(self.recalled(state), state.actor, players, hopes);
        let has_drawn = (usize::from(phase != Phase::TakeOrDraw), 2);
        for (place, giver) in hopes.iter().enumerate() {
            describe_gift(giver, &hopes[(place + 1) % hopes.len()], has_drawn, features);
        }
        let (own, next, pile) = (&hopes[0], &hopes[1], state.pile());
        features.cell([has_drawn, (own.solves, 4), (own.gap, 4), (next.solves, 4), (next.gap, 4)]);
        let top = state.discards.last().filter(|_| phase == Phase::TakeOrDraw);
        let is_wanted = top.is_some_and(|&card| own.wants & bit(card) != 0);
        features.cell([(usize::from(is_wanted), 2), (own.solves, 4), (own.gap, 5)]);
        features.cell([(top.map_or(7, |card| card.index()), 8)]);
        let per_card = 1.0 / state.pile.size().max(1) as f32;
        features
            .one_of_each(pile.counts().map(|it| ((f32::from(it) * per_card * 42.0) as usize, 14)));
        features.cell([(16 * state.pile.size() / self.deck().len(), 16)]);
        let is_closing = hopes.iter().any(|hope| hope.solves <= 1 && hope.gap <= 1);
        features.cell([(phase as usize, 3), (state.actor.index(), 12), (is_closing.into(), 2)]);
    }
}

/// What one seat is collecting. A set of types has a bit for each.
#[derive(Clone, Copy, Default)]
struct Hope {
    /// The cards that it lacks for its most promising case.
    gap: usize,
    /// How many such cases it must solve.
    solves: usize,
    /// The types that bring that case nearer, or one as promising.
    wants: u8,
    /// The cards that the case has no use for.
    spare: Hand,
    /// The types that it has passed or discarded since its last solve, and those that it has taken.
    shunned: u8,
    taken: u8,
}

impl DickTracy {
    #[inline(always)]
    fn detail(&self) -> Detail {
        if self.players == 2 { DUEL } else { TABLE }
    }

    #[inline(always)]
    fn recalled<'a>(&self, state: &'a State) -> &'a [Event] {
        &state.events[state.events.len().saturating_sub(self.detail().recalled)..]
    }

    fn points_short(&self, state: &State, seat: Seat) -> u32 {
        self.cases_to_win().saturating_sub(self.score(state, seat))
    }

    /// The score in twelfths of the winning one.
    fn progress(&self, state: &State, seat: Seat) -> usize {
        (12 * self.score(state, seat) / self.cases_to_win()) as usize
    }

    #[inline(always)]
    fn describe_hand(
        &self,
        state: &State,
        seat: Seat,
        has_drawn: (usize, usize),
        features: &mut Features,
    ) -> Hope {
        let (hand, short, pile) = (state.hand(seat), self.points_short(state, seat), state.pile());
        features.one_of_each(hand.counts().map(|count| cell([has_drawn, (count.into(), 8)])));
        let (mut hope, mut least, mut worth) = (Hope::default(), f32::INFINITY, 1);
        for (place, case) in self.cases.iter().filter(|case| case.enabled).enumerate() {
            let lacks = case.needs.without(hand);
            let (gap, wants) = (lacks.len(), types(lacks));
            if place < self.detail().cases {
                features.cell([has_drawn, (gap, 6)]);
            }
            let cost = wait(gap, wants) / case.worth.min(short.max(1)) as f32;
            if cost < least {
                hope = Hope { gap, wants, spare: hand.without(case.needs), ..hope };
                (least, worth) = (cost, case.worth);
            } else if cost == least {
                hope.wants |= wants;
            }
        }
        hope.solves = short.div_ceil(worth) as usize;
        let (mut outs, mut scarcest) = (0, usize::MAX);
        for card in CardType::ALL.into_iter().filter(|&card| hope.wants & bit(card) != 0) {
            (outs, scarcest) = (outs + pile.count(card), scarcest.min(pile.count(card)));
        }
        let share = |cards: usize, parts: f32| {
            (cards as f32 * parts / state.pile.size().max(1) as f32) as usize
        };
        let (gap, solves) = ((hope.gap, 4), (hope.solves, 4));
        features.one_of_each([
            cell([has_drawn, (self.progress(state, seat), 13), (hope.gap, 6)]),
            cell([has_drawn, gap, solves, (share(outs, 28.0), 16)]),
            cell([has_drawn, gap, (share(scarcest.min(state.pile.size()), 56.0), 14)]),
            cell([has_drawn, gap, solves, (hope.spare.one_of_each().len(), 5)]),
        ]);
        hope
    }
}

/// About how long a hand waits for `gap` cards of the types `wants`, in waits for one given type.
#[inline(always)]
fn wait(gap: usize, wants: u8) -> f32 {
    /// For one card of each of so many types, and a little for the turn of the solve.
    const ONE_OF_EACH: [f32; 8] = [0.3, 1.3, 1.8, 2.13, 2.38, 2.58, 2.75, 2.89];
    let kinds = wants.count_ones() as usize;
    ONE_OF_EACH[kinds] + 0.8 * (gap - kinds) as f32
}

/// How likely it looks that `giver` will discard what `taker`, who plays next, is waiting for.
#[inline(always)]
fn describe_gift(giver: &Hope, taker: &Hope, has_drawn: (usize, usize), features: &mut Features) {
    let (spare, gap) = (types(giver.spare), taker.gap.saturating_sub(1));
    let has = |set: u8, card| usize::from(set & bit(card) != 0);
    let cells = giver.spare.types().map(|card| {
        let sign = has(taker.shunned, card) + 2 * has(taker.taken, card);
        [has_drawn.0, gap, has(taker.wants, card), sign, giver.spare.count(card) - 1]
    });
    features.cells([has_drawn.1, 3, 2, 4, 3], cells);
    let count = |set: u8, length| ((spare & set).count_ones() as usize, length);
    let (wants, shunned) = (taker.wants, taker.shunned);
    features.cell([
        has_drawn,
        (gap, 3),
        (giver.gap, 2),
        count(wants & shunned, 2),
        count(!wants & shunned, 2),
        count(wants & !shunned, 3),
        count(!wants & !shunned, 3),
    ]);
    features.cell([
        (gap, 3),
        ((wants & shunned).count_ones() as usize, 3),
        ((wants & giver.wants).count_ones() as usize, 3),
    ]);
}

/// Notes what the seats of `hopes`, which begin with `actor`, have shown of their wishes.
#[inline(always)]
fn read_signs(events: &[Event], actor: Seat, players: usize, hopes: &mut [Hope]) {
    let first = actor.index();
    let place = |seat: Seat| seat.index() + if seat.index() < first { players } else { 0 } - first;
    let (mut signs, mut offered) = ([[0; 2]; MOST_IN_FULL + 1], 0);
    for &event in events {
        match event {
            Event::Discarded { seat, card } => {
                offered = bit(card);
                signs[place(seat).min(MOST_IN_FULL)][0] |= offered;
            }
            Event::TurnedUp { card } => offered = bit(card),
            Event::Drew { seat, .. } => signs[place(seat).min(MOST_IN_FULL)][0] |= offered,
            Event::Took { seat, card } => {
                offered = 0;
                signs[place(seat).min(MOST_IN_FULL)][1] |= bit(card);
            }
            Event::Solved { seat, .. } => signs[place(seat).min(MOST_IN_FULL)] = [0; 2],
            _ => {}
        }
    }
    for (hope, [shunned, taken]) in hopes.iter_mut().zip(signs) {
        (hope.shunned, hope.taken) = (shunned, taken);
    }
}

#[inline(always)]
fn bit(card: CardType) -> u8 {
    1 << card.index()
}

/// The set of the types in `cards`.
#[inline(always)]
fn types(cards: Hand) -> u8 {
    // The product gathers the lowest bit of each byte in the highest byte.
    (cards.one_of_each().0.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
