//! What `extra-clues` can do, judged from sampled moves of the thief.

use std::hint::select_unpredictable;

use sleuthsim_games::Rng;
use sleuthsim_games::stop_thief::{Action, Choice, Space, Step, ThiefState};

use super::atlas::{Reach, Thief, add};
use super::leads::{MOST_TRAILS, Suspects, Trail};
use super::plays::{Held, Plan};
use super::spots::Spots;
use super::turn::Turn;

/// More presses than this are not looked at: by then he could be anywhere.
const MOST_PRESSES: usize = 8;
/// The sampled runs of clues, each of which must be tracked.
const HEARINGS: usize = 6;
/// The sampled trails that need no tracking.
const WALKS: usize = 12;
/// A thief who is this many steps out of reach will hardly walk into it.
const TOO_FAR: u8 = 4;
/// Clues seldom close more of the gap to a sure arrest than this.
const BEST_HOPE: f64 = 0.5;

impl<const PLAYERS: usize> Turn<'_, PLAYERS> {
    /// Before the move: presses that may give the thief away, or bring him within reach.
    pub fn listen(
        &self,
        held: &Held,
        most: u8,
        spots: &Spots<'_>,
        to_beat: f64,
        rng: &mut Rng,
    ) -> Option<Plan> {
        let &(nearest, _) = self.leads.suspects.iter().min_by_key(|at| spots.shortfall(at.0))?;
        if spots.shortfall(nearest) > TOO_FAR {
            return None;
        }
        let (bot, spot) = (self.bot, spots.best());
        let race = bot.after_play(&self.race, held, 0);
        let waiting = bot.value(&self.standing_on(spot, &race));
        let right = self.worth(&self.contact(spot, &[(nearest, 1.0)], &race), |at| bot.value(at));
        let wrong =
            self.less_blunder(bot.value(&self.after_false_arrest(spot, nearest, 0.0, &race)));
        let value = |trails: &[Trail]| {
            let chance = self.best_chance(trails, |space| spots.shortfall(space) == 0);
            if chance > 0.0 {
                waiting.max(chance * right + (1.0 - chance) * wrong)
            } else {
                waiting
            }
        };

        let (now, mut sums) = (value(&self.leads.trails), [0.0; MOST_PRESSES]);
        if now + BEST_HOPE * (right - now) - held.cost <= to_beat {
            return None;
        }
        let sums = &mut sums[..usize::from(most).min(MOST_PRESSES)];
        let samples = if self.leads.sees_thief { WALKS } else { HEARINGS };
        let [mut trails, mut onward] = [[Trail::default(); MOST_TRAILS + 1]; 2];
        let (mut trails, mut onward) = (&mut trails, &mut onward);
        for mut thief in self.draws(samples, rng.unit()) {
            let (mut latest, mut count) = (now, self.leads.trails.len());
            trails[..count].copy_from_slice(&self.leads.trails);
            for sum in &mut *sums {
                if let (step, true) = self.press(thief, rng) {
                    count = self.follow(&trails[..count], step, onward).len();
                    std::mem::swap(&mut trails, &mut onward);
                    (thief, latest) = (step.state, value(&trails[..count]));
                }
                *sum += latest - now;
            }
        }
        let (action, gain) = best_count(held, sums);
        let gain = gain / samples as f64;
        let believed = if gain > 0.0 { bot.judgement.listening * gain } else { gain };
        Some(Plan { action, value: now + believed - held.cost })
    }

    /// At the end of the turn: presses that may take the thief from the rivals, or to the bot.
    pub fn drive(&self, held: &Held, most: u8, rng: &mut Rng) -> Plan {
        let (bot, race) = (self.bot, self.bot.after_play(&self.race, held, 0));
        let most = usize::from(most).min(MOST_PRESSES);
        // By the number of presses, then by walk. The next turn begins with a press of its own.
        let mut ends = [[(Space::default(), 1.0); WALKS]; MOST_PRESSES + 1];
        let (scanner, offset) = (self.view.game().scanner(), rng.unit());
        for (walk, mut thief) in self.draws(WALKS, offset).enumerate() {
            let mut space = scanner.space(thief);
            for ends in &mut ends[..=most] {
                let (step, moves) = self.press(thief, rng);
                (thief, space) =
                    select_unpredictable(moves, (step.state, step.space), (thief, space));
                ends[walk].0 = space;
            }
        }
        let value = |presses: usize| {
            let (mut race, spaces) = (race, &ends[presses]);
            for (runner, pawn) in race.runners.iter_mut().zip(self.pawns) {
                runner.reach = Reach::default();
                let reach = bot.atlas.reach(self.board, pawn, spaces, Thief::Stays);
                add(&mut runner.reach, reach, 1.0 / WALKS as f64);
            }
            bot.value(&race)
        };
        let (now, mut gains) = (value(0), [0.0; MOST_PRESSES]);
        (0..most).for_each(|at| gains[at] = value(at + 1) - now);
        let (action, gain) = best_count(held, &gains[..most]);
        Plan { action, value: bot.value(&race) + bot.judgement.driving * gain - held.cost }
    }

    /// `count` states, evenly spaced through the belief from `offset`, which is below 1.
    fn draws(&self, count: usize, offset: f64) -> impl Iterator<Item = ThiefState> {
        let trails = &self.leads.trails;
        let total: f64 = trails.iter().map(|(_, chance)| chance).sum();
        let (mut at, mut passed) = (0, 0.0);
        (0..count).map(move |draw| {
            let mark = total * (draw as f64 + offset) / count as f64;
            while at + 1 < trails.len() && passed + trails[at].1 < mark {
                (at, passed) = (at + 1, passed + trails[at].1);
            }
            trails[at].0
        })
    }

    /// His step at one press, and whether he takes it. A wait draws no step from `rng`.
    #[inline(always)]
    fn press(&self, thief: ThiefState, rng: &mut Rng) -> (Step, bool) {
        // With no branch on a wait, the processor follows several walks at once.
        let (steps, moves) =
            (self.view.game().scanner().steps(thief), rng.chance(self.bot.move_chance));
        let mut onward = rng.clone();
        let step = steps[onward.below(steps.len())];
        *rng = select_unpredictable(moves, onward, rng.clone());
        (step, moves)
    }

    /// What the bot would make of `trails` after `step`, as far as they fit in `onward`.
    fn follow<'a>(
        &self,
        trails: &[Trail],
        step: Step,
        onward: &'a mut [Trail; MOST_TRAILS + 1],
    ) -> &'a [Trail] {
        if self.leads.sees_thief {
            onward[0] = (step.state, 1.0);
            return &onward[..1];
        }
        // Every step is written and only some are kept, since which fit cannot be predicted.
        let mut count = 0;
        for &(state, chance) in trails {
            let steps = self.view.game().scanner().steps(state);
            let share = chance / steps.len() as f64;
            for other in steps {
                onward[count] = (other.state, share);
                count = (count + usize::from(other.clue == step.clue)).min(MOST_TRAILS);
            }
        }
        &onward[..count]
    }

    /// The chance of the likeliest space that is `in_reach`.
    fn best_chance(&self, trails: &[Trail], in_reach: impl Fn(Space) -> bool) -> f64 {
        let (mut near, mut total) = (Suspects::new(), f64::MIN_POSITIVE);
        for &(state, chance) in trails {
            let space = self.view.game().scanner().space(state);
            total += chance;
            if !in_reach(space) {
                continue;
            }
            if let Some((_, sum)) = near.iter_mut().find(|(other, _)| *other == space) {
                *sum += chance;
            } else if !near.is_full() {
                near.push((space, chance));
            }
        }
        near.iter().fold(0.0, |most: f64, (_, chance)| most.max(*chance)) / total
    }
}

/// The play with the greatest of `gains`, which are for one press, two, and so on; and that gain.
fn best_count(held: &Held, gains: &[f64]) -> (Action, f64) {
    let best = (1..gains.len()).fold(0, |best, at| if gains[at] > gains[best] { at } else { best });
    (Action::Play(held.card, Choice::Presses(best as u8 + 1)), gains[best])
}
