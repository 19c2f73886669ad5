//! The course of a game: set-up, turns, arrests and cards. Actions arrive here already checked.

use arrayvec::ArrayVec;

use super::moving::ANYWHERE;
use super::piles::{Hand, turn_poster};
use super::scanner::{FLIGHT_LENGTHS, LONGEST_FLIGHT};
use super::state::{Luck, Open, ThiefLuck};
use super::{
    Action, ArrestResult, Card, Choice, Clue, Detective, Event, Phase, Sound, Space, State, Step,
    StopThief,
};
use crate::{Deal, Outcome, Seat};

impl StopThief {
    /// Clears the table: no card is dealt and no thief has started.
    pub(super) fn lay_out(&self, state: &mut State, deal: Deal) {
        let (space, cash) = (self.board.agency(), self.terms.starting_cash);
        state.open = Open::default();
        state.open.detectives.fill(Detective { space, cash, licensed: true, lost_turns: 0 });
        state.subway_rides = 0;
        state.hands.iter_mut().for_each(Hand::clear);
        state.deck.fresh.clone_from(&self.deck);
        state.deck.under.clear();
        state.posters_left.clear();
        state.luck = Luck::new(deal);
        state.events.clear();
    }

    pub(super) fn set_up(&self, state: &mut State, deal: Deal) {
        self.lay_out(state, deal);
        for seat in Seat::all(self.players) {
            (0..self.terms.hand_size).for_each(|_| draw_card(state, seat));
        }
        self.next_thief(state);
        self.begin_turn(state, Seat::new(0));
    }

    #[inline(always)]
    pub(super) fn perform(&self, state: &mut State, action: Action) {
        match action {
            Action::Move(space) => {
                let seat = state.open.seat;
                state.open.detectives[seat.index()].space = space;
                state.open.phase = Phase::AfterMove;
                state.events.push(Event::Moved { seat, space });
            }
            Action::Arrest(space) => self.arrest(state, space),
            Action::EndTurn => self.end_turn(state),
            Action::Play(card, choice) => self.play_card(state, card, choice),
        }
    }

    #[inline]
    fn end_turn(&self, state: &mut State) {
        let Open { seat, another_turn, .. } = state.open;
        self.begin_turn(state, if another_turn { seat } else { seat.next(self.players) });
    }

    /// Plays on from the turn of `seat` until someone has rolled, or the turns run out.
    fn begin_turn(&self, state: &mut State, mut seat: Seat) {
        (state.open.card_played, state.open.another_turn) = (false, false);
        loop {
            if state.open.turns >= self.terms.max_turns {
                return end_game(state, Outcome::Unfinished);
            }
            state.open.turns += 1;
            state.open.seat = seat;
            state.events.push(Event::TurnBegan { seat });
            let detective = &mut state.open.detectives[seat.index()];
            if detective.lost_turns > 0 {
                detective.lost_turns -= 1;
                state.events.push(Event::TurnLost { seat });
            } else if !detective.licensed {
                let paid = pay_up_to(detective, self.terms.licence_fee);
                detective.licensed = true;
                state.events.push(Event::LicenceBought { seat, paid });
            } else {
                break;
            }
            seat = seat.next(self.players);
        }
        self.press(state);
        let throw = state.luck.dice[seat.index()].below(36) as u8;
        let dice = [throw / 6 + 1, throw % 6 + 1];
        state.open.allowance = dice[0] + dice[1];
        state.open.phase = Phase::AfterRoll;
        state.events.push(Event::Rolled { seat, dice });
    }

    pub(super) fn next_thief(&self, state: &mut State) {
        state.luck.thief = ThiefLuck::new(Deal::drawn_from(&mut state.luck.thieves));
        let starts = self.scanner.starts();
        let start = starts[state.luck.thief.trail.below(starts.len())];
        self.start_thief(state, start);
    }

    pub(super) fn start_thief(&self, state: &mut State, start: Step) {
        let poster =
            turn_poster(&mut state.posters_left, self.posters.len(), &mut state.luck.posters);
        state.open.poster = poster;
        state.open.reward = self.posters[usize::from(poster)].reward;
        state.open.crimes += 1;
        state.thief = start.state;
        state.beliefs.forget_tips();
        state.beliefs.shared.clear();
        state.beliefs.learn(|belief| belief.start(&self.scanner, start.clue));
        state.events.push(Event::ThiefStarted {
            poster,
            clue: start.clue,
            space: Some(start.space),
        });
    }

    /// One press of the clue button.
    #[inline(always)]
    fn press(&self, state: &mut State) {
        if state.luck.thief.waits.chance(self.scanner.move_chance) {
            let clue = self.move_thief(state).clue;
            state.beliefs.learn(|belief| belief.hear(&self.scanner, clue));
        } else {
            state.events.push(Event::ThiefWaited);
        }
    }

    #[inline(always)]
    fn move_thief(&self, state: &mut State) -> Step {
        let steps = self.scanner.steps(state.thief);
        let step = steps[state.luck.thief.trail.below(steps.len())];
        self.take_step(state, step);
        step
    }

    #[inline(always)]
    pub(super) fn take_step(&self, state: &mut State, step: Step) {
        let Step { clue, space, ride, .. } = step;
        let robberies = u32::from(clue.is(Sound::Crime));
        state.thief = step.state;
        state.subway_rides += u32::from(ride);
        state.open.crimes += robberies;
        raise_reward(state, robberies * self.terms.bounty_per_crime);
        state.events.push(Event::ThiefMoved { clue, space: Some(space), ride: Some(ride) });
    }

    fn arrest(&self, state: &mut State, space: Space) {
        let seat = state.open.seat;
        let result = if self.scanner.space(state.thief) != space {
            ArrestResult::False
        } else if state.luck.thief.arrests.chance(self.terms.arrest_success_chance) {
            ArrestResult::Caught
        } else {
            ArrestResult::Escaped
        };
        state.events.push(Event::Arrest { seat, space, result });
        match result {
            ArrestResult::False => {
                state.open.false_arrests += 1;
                state.open.detectives[seat.index()].licensed = false;
                raise_reward(state, self.terms.bounty_per_failed_arrest);
                state.beliefs.learn(|belief| belief.narrow(|other| other != space));
                if self.terms.flee_after_false_arrest {
                    self.flee(state, space);
                }
            }
            ArrestResult::Caught => {
                let amount = state.open.reward;
                state.open.arrests += 1;
                state.events.push(Event::Rewarded { seat, amount });
                if self.wins_with(state, amount) {
                    // No next thief replaces the beliefs, so the last views must place this one.
                    return state.beliefs.learn(|belief| belief.narrow(|other| other == space));
                }
                self.next_thief(state);
            }
            ArrestResult::Escaped => {
                state.open.escapes += 1;
                raise_reward(state, self.terms.bounty_per_failed_arrest);
                state.beliefs.learn(|belief| belief.narrow(|other| other == space));
                self.flee(state, space);
            }
        }
        if result == ArrestResult::False || state.open.card_played {
            self.end_turn(state);
        } else {
            state.open.phase = Phase::AfterArrest;
        }
    }

    fn flee(&self, state: &mut State, arrest: Space) {
        let length = FLIGHT_LENGTHS[state.luck.thief.flights.below(FLIGHT_LENGTHS.len())];
        let mut clues = ArrayVec::<Clue, LONGEST_FLIGHT>::new();
        let mut space = self.scanner.space(state.thief);
        while !self.scanner.flight_ends(length, arrest, clues.len(), space) {
            let step = self.move_thief(state);
            clues.push(step.clue);
            space = step.space;
        }
        state.beliefs.learn(|belief| belief.flee(&self.scanner, arrest, &clues));
        state.events.push(Event::FlightEnded { moves: clues.len() as u8 });
    }

    /// Gives the player `amount`, and ends the game if that is enough.
    fn wins_with(&self, state: &mut State, amount: u32) -> bool {
        let seat = state.open.seat;
        let cash = &mut state.open.detectives[seat.index()].cash;
        *cash = cash.saturating_add(amount);
        let wins = *cash >= self.terms.winning_cash;
        if wins {
            end_game(state, Outcome::Won(seat));
        }
        wins
    }

    fn play_card(&self, state: &mut State, card: Card, choice: Choice) {
        let seat = state.open.seat;
        state.open.card_played = true;
        state.open.cards_played += 1;
        state.events.push(Event::Played { seat, card, choice });
        state.hands[seat.index()].remove(card);
        state.deck.under.push_back(card);
        draw_card(state, seat);

        let detectives = &mut state.open.detectives;
        match (card, choice) {
            (Card::Tip(price), _) => {
                let paid = pay_up_to(&mut detectives[seat.index()], price.into());
                let space = self.scanner.space(state.thief);
                state.beliefs.tip(seat, space);
                state.events.push(Event::Tipped { seat, paid, space: Some(space) });
            }
            (Card::ExtraSpaces(extra), _) => state.open.allowance += extra,
            (Card::MoveAnywhere, _) => state.open.allowance = ANYWHERE,
            (Card::AnotherTurn, _) => state.open.another_turn = true,
            (Card::LoseATurn, Choice::Rival(rival)) => detectives[rival.index()].lost_turns += 1,
            (Card::BackToAcme, Choice::Rival(rival)) => {
                detectives[rival.index()].space = self.board.agency();
            }
            (Card::Collect(due), Choice::Rival(rival)) => {
                let amount = pay_up_to(&mut detectives[rival.index()], due.into());
                state.events.push(Event::Collected { seat, rival, amount });
                self.wins_with(state, amount);
            }
            (Card::ExtraClues(_), Choice::Presses(presses)) => {
                (0..presses).for_each(|_| self.press(state));
            }
            _ => unreachable!("a play's choice fits its card"),
        }
    }
}

#[inline]
pub(super) fn draw_card(state: &mut State, seat: Seat) {
    let (card, known) = state.deck.draw(&mut state.luck.cards);
    state.hands[seat.index()].add(card, known);
    state.events.push(Event::Drew { seat, card: Some(card) });
}

/// Takes `due` from `detective`, or all that they have if less, and tells how much that was.
fn pay_up_to(detective: &mut Detective, due: u32) -> u32 {
    let paid = due.min(detective.cash);
    detective.cash -= paid;
    paid
}

/// A reward that has hit the ceiling is far above any `winning_cash`, so no result changes.
#[inline]
fn raise_reward(state: &mut State, bounty: u32) {
    state.open.reward = state.open.reward.saturating_add(bounty);
}

fn end_game(state: &mut State, outcome: Outcome) {
    (state.open.phase, state.open.outcome) = (Phase::Over, Some(outcome));
    state.events.push(Event::Ended { outcome });
}
