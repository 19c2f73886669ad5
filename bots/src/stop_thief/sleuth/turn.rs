//! One decision: the ways to play the rest of the turn, and the best of them.

use std::array::from_fn;

use sleuthsim_games::stop_thief::{
    Action, Board, Card, Choice, Destinations, Phase, Space, StopThief,
};
use sleuthsim_games::{Rng, View};

use super::atlas::{Ratings, Reach, Thief, UNRATED, add};
use super::hand::Kit;
use super::leads::{Leads, Suspects};
use super::plays::{Held, Plan, Playable, WON};
use super::race::{Race, Runner};
use super::{MOST_PLAYERS, Sleuth};

/// The rounds without an arrest after which the bot starts to lose patience.
const PATIENCE: f64 = 8.0;
/// The stakes that each further round adds to any arrest, so that no game stalls.
const IMPATIENCE: f64 = 0.05;
/// About how certain everyone is of a thief who has just started.
const AT_START: f64 = 0.25;

/// What all plans for one decision share.
pub struct Turn<'a> {
    pub bot: &'a Sleuth,
    pub view: View<'a, StopThief>,
    pub board: &'a Board,
    pub leads: &'a Leads,
    /// Each player's pawn, the bot's first.
    pub pawns: [Space; MOST_PLAYERS],
    /// Where the thief will be in the bot's next turn.
    forecast: Suspects,
    /// The race if the bot did nothing more.
    pub race: Race,
    /// The chance to win that rides on this thief.
    stake: f64,
    pub cards: Playable,
}

/// The races that an arrest on the right space leaves.
pub struct Contact {
    caught: Race,
    escaped: Race,
}

impl<'a> Turn<'a> {
    pub fn new(bot: &'a Sleuth, view: View<'a, StopThief>, leads: &'a Leads) -> Self {
        let (board, players) = (view.game().board(), bot.players);
        let (mut pawns, mut cash) = ([board.agency(); MOST_PLAYERS], [0; MOST_PLAYERS]);
        let mut runners = [Runner::default(); MOST_PLAYERS];
        let forecast = bot.forecast.of(&leads.trails);
        let reach = |pawn, spaces| bot.atlas.reach(board, pawn, spaces, Thief::Stays);
        for (player, seat) in [view.seat()].into_iter().chain(view.rivals()).enumerate() {
            let detective = view.detective(seat);
            let fee = if detective.licensed { 0 } else { bot.licence_fee };
            (pawns[player], cash[player]) = (detective.space, detective.cash.saturating_sub(fee));
            runners[player] = Runner {
                reach: reach(detective.space, &forecast),
                certainty: leads.certainty[player],
                kit: leads.kits[player],
                delay: (detective.lost_turns + u32::from(!detective.licensed)) as i32,
            };
        }
        runners[0].kit = Kit::of(view.hand().iter().copied());
        runners[0].delay -= i32::from(view.another_turn());
        let (reward, sees_thief) = (view.reward(), leads.sees_thief);
        let prospects = bot.purse.prospects(&cash, reward, bot.judgement.bounty);
        let from_agency = reach(board.agency(), &forecast);
        let race =
            Race { runners, from_agency, cash, reward, prospects, is_next: false, sees_thief };

        let [own, rivals @ ..] = prospects.after_catch;
        // Even a thief with no reward is worth catching, to bring on the next.
        let stake = (own - rivals.iter().sum::<f64>() / (players - 1) as f64).max(1e-12);
        let would_win = |&&cash: &&u32| cash.saturating_add(reward) >= bot.purse.goal;
        let last = cash[..players].iter().filter(would_win).count() as f64 / players as f64;
        let cards = bot.playable(view, stake * (1.0 - bot.judgement.last_thief * last));
        Self { bot, view, board, leads, pawns, forecast, race, stake, cards }
    }

    pub fn decide(&self, rng: &mut Rng) -> Action {
        match self.view.phase() {
            Phase::AfterRoll => self.before_moving(rng),
            Phase::AfterMove => self.after_moving(rng),
            _ => self.last_card(rng).action,
        }
    }

    fn before_moving(&self, rng: &mut Rng) -> Action {
        let threat: f64 = self.race.runners[1..].iter().map(|rival| rival.reach[0]).sum();
        let replaced = self.bot.judgement.foresight * self.bot.success * threat.min(1.0);
        let mut ratings = UNRATED;
        self.bot.atlas.rate(&self.forecast, replaced, &mut ratings);

        let destinations = self.view.destinations();
        let mut best = self.best_move(&destinations, &ratings, &self.race, &self.cards);
        // A card that wins is played after the move, whatever that is.
        for held in &self.cards {
            let play = Action::Play(held.card, Choice::None);
            let steps = match held.card {
                Card::ExtraSpaces(extra) => self.view.allowance().saturating_add(extra),
                Card::MoveAnywhere => u8::MAX,
                Card::Tip(_) => {
                    best.consider(play, self.with_tip(held, &destinations, &ratings));
                    continue;
                }
                Card::ExtraClues(most) => {
                    if let Some(plan) = self.listen(held, most, &destinations, &ratings, rng) {
                        best.consider(plan.action, plan.value);
                    }
                    continue;
                }
                _ => continue,
            };
            let further = self.view.reach(self.view.seat(), steps);
            let race = self.bot.after_play(&self.race, held, 0);
            best.consider(play, self.best_move(&further, &ratings, &race, &[]).value - held.cost);
        }
        best.action
    }

    /// The better of waiting on the best spot, and going to arrest on the likeliest space in reach.
    pub fn best_move(
        &self,
        destinations: &Destinations<'_>,
        ratings: &Ratings,
        race: &Race,
        cards: &[Held],
    ) -> Plan {
        let spot = self.best_spot(destinations, ratings);
        let value = self.bot.finish(self.view, &self.standing_on(spot, race), cards).value;
        let mut best = Plan { action: Action::Move(spot), value };
        let mut target = None;
        for &(space, chance) in &self.leads.suspects {
            if target.is_none_or(|(_, _, most)| chance > most)
                && let Some(spot) = self.spot_next_to(space, destinations, ratings)
            {
                target = Some((spot, space, chance));
            }
        }
        if let Some((spot, space, chance)) = target {
            let value = self.arrest(spot, space, chance, race, cards).value;
            best.consider(Action::Move(spot), value);
        }
        best
    }

    pub fn best_spot(&self, destinations: &Destinations<'_>, ratings: &Ratings) -> Space {
        let spots = destinations.to_set();
        spots.iter().max_by_key(|spot| ratings[spot.index()]).expect("a pawn may stay where it is")
    }

    /// The best destination from which `space` can be named in an arrest.
    #[inline]
    fn spot_next_to(
        &self,
        space: Space,
        destinations: &Destinations<'_>,
        ratings: &Ratings,
    ) -> Option<Space> {
        let spots = self.board.adjacent(space).iter().copied().chain([space]);
        spots.filter(|&spot| destinations.contains(spot)).max_by_key(|spot| ratings[spot.index()])
    }

    pub fn standing_on(&self, spot: Space, race: &Race) -> Race {
        let mut race = *race;
        race.runners[0].reach =
            self.bot.atlas.reach(self.board, spot, &self.forecast, Thief::Stays);
        race
    }

    /// The value of a tip before the move: a sure arrest if he is in reach, else a straight chase.
    fn with_tip(&self, held: &Held, destinations: &Destinations<'_>, ratings: &Ratings) -> f64 {
        let (bot, mut race) = (self.bot, self.bot.after_play(&self.race, held, 0));
        let (mut found, mut spot_found, mut chase) = (Suspects::new(), None, Reach::default());
        let mut missed = 0.0;
        for &(space, chance) in &self.leads.suspects {
            if let Some(spot) = self.spot_next_to(space, destinations, ratings) {
                found.push((space, chance));
                spot_found.get_or_insert(spot);
            } else {
                let spot = destinations.nearest_to(space);
                let reach = bot.atlas.reach(self.board, spot, &[(space, 1.0)], Thief::Stays);
                add(&mut chase, reach, chance);
                missed += chance;
            }
        }
        let hit: f64 = found.iter().map(|(_, chance)| chance).sum();
        let mut value = 0.0;
        if let Some(spot) = spot_found {
            found.iter_mut().for_each(|(_, chance)| *chance /= hit);
            let contact = self.contact(spot, &found, &race);
            value += hit * (self.worth(&contact, |race| bot.value(race)) + self.impatience());
        }
        if missed > 0.0 {
            race.runners[0].reach = chase.map(|chance| chance / missed);
            value += missed * bot.value(&race);
        }
        value / (hit + missed) - held.cost
    }

    fn after_moving(&self, rng: &mut Rng) -> Action {
        let (pawn, mut best) = (self.pawns[0], self.last_card(rng));
        let near = |&&(space, _): &&(Space, f64)| self.board.steps(pawn, space) <= 1;
        let target = self.leads.suspects.iter().filter(near).min_by(|a, b| b.1.total_cmp(&a.1));
        if let Some(&(space, chance)) = target
            && best.value < WON
        {
            let arrest = self.arrest(pawn, space, chance, &self.race, &self.cards);
            best.consider(arrest.action, arrest.value);
        }
        best.action
    }

    /// The best card to end the turn with, or none.
    fn last_card(&self, rng: &mut Rng) -> Plan {
        let mut best = self.bot.finish(self.view, &self.race, &self.cards);
        for held in &self.cards {
            if let Card::ExtraClues(most) = held.card {
                let plan = self.drive(held, most, rng);
                // Only the sampled moves can say how many presses are best.
                if matches!(best.action, Action::Play(card, _) if card == held.card) {
                    best.action = plan.action;
                }
                best.consider(plan.action, plan.value);
            }
        }
        best
    }

    /// An arrest on `space` from `spot`, with the best card before it or after it.
    fn arrest(&self, spot: Space, space: Space, chance: f64, race: &Race, cards: &[Held]) -> Plan {
        let (bot, view) = (self.bot, self.view);
        let contact = self.contact(spot, &[(space, 1.0)], race);
        let right = self.worth(&contact, |race| bot.finish(view, race, cards).value.min(1.0));
        let mut best = Plan { action: Action::Arrest(space), value: right };
        if chance < 1.0 {
            let wrong = self.after_false_arrest(spot, space, chance, race);
            let mix = |right, wrong| chance * right + (1.0 - chance) * self.less_blunder(wrong);
            best.value = mix(right, bot.value(&wrong));
            // A false arrest ends the turn, so a card that would soften it must come first.
            let comes_first =
                |held: &&Held| held.card.needs_rival() || held.card == Card::AnotherTurn;
            for held in cards.iter().filter(comes_first) {
                Sleuth::each_play(view, held, |action, player| {
                    let played = |race: &Race| bot.value(&bot.after_play(race, held, player));
                    let value = mix(self.worth(&contact, played), played(&wrong));
                    best.consider(action, value - held.cost);
                });
            }
        }
        let likeliest = self.leads.suspects.iter().fold(chance, |most, other| other.1.max(most));
        best.value += self.impatience() * chance / likeliest;
        best
    }

    fn impatience(&self) -> f64 {
        let rounds = f64::from(self.leads.lull) / self.bot.players as f64;
        self.stake * IMPATIENCE * (rounds - PATIENCE).max(0.0)
    }

    pub fn less_blunder(&self, value: f64) -> f64 {
        value - self.stake * self.bot.judgement.blunder
    }

    /// What follows if the bot, on `spot`, names the right one of `spaces`.
    pub fn contact(&self, spot: Space, spaces: &[(Space, f64)], race: &Race) -> Contact {
        let (bot, mut caught) = (self.bot, *race);
        let pawns: [Space; MOST_PLAYERS] =
            from_fn(|at| if at == 0 { spot } else { self.pawns[at] });
        for (runner, pawn) in caught.runners.iter_mut().zip(pawns) {
            (runner.reach, runner.certainty) = (bot.atlas.reach_to_next_thief(pawn), AT_START);
        }
        caught.from_agency = bot.atlas.reach_to_next_thief(self.board.agency());
        caught.cash[0] = race.cash[0].saturating_add(race.reward);
        (caught.reward, caught.is_next) = (bot.purse.mean_reward as u32, true);
        bot.price(&mut caught);

        let mut escaped = self.after_flight(spaces, race);
        bot.price(&mut escaped);
        Contact { caught, escaped }
    }

    pub fn worth(&self, contact: &Contact, value: impl Fn(&Race) -> f64) -> f64 {
        let caught = value(&contact.caught) + self.stake * self.bot.judgement.catch;
        self.bot.success * caught + (1.0 - self.bot.success) * value(&contact.escaped)
    }

    /// He runs from the bot on one of `spaces`. The race has yet to be priced.
    fn after_flight(&self, spaces: &[(Space, f64)], race: &Race) -> Race {
        let (bot, mut race) = (self.bot, *race);
        let reach = |pawn, spaces| bot.atlas.reach(self.board, pawn, spaces, Thief::Flees);
        let beside = [(spaces[0].0, 1.0)];
        for (player, runner) in race.runners[..bot.players].iter_mut().enumerate() {
            runner.certainty = bot.judgement.after_flight;
            runner.reach = match player {
                0 => reach(beside[0].0, &beside),
                _ => reach(self.pawns[player], spaces),
            };
        }
        race.from_agency = reach(self.board.agency(), spaces);
        race.reward = race.reward.saturating_add(bot.failure_bounty);
        race
    }

    /// The bot, on `spot`, names `space`, which had this `chance`, and is wrong.
    pub fn after_false_arrest(&self, spot: Space, space: Space, chance: f64, race: &Race) -> Race {
        let bot = self.bot;
        let mut wrong = self.standing_on(spot, race);
        let rest = (1.0 - chance).max(1e-6);
        let known = race.runners[0].certainty;
        let sharper = ((known - chance * chance) / (rest * rest)).clamp(0.0, 1.0) / known.max(1e-6);
        for runner in &mut wrong.runners {
            runner.certainty = (runner.certainty * sharper).min(1.0);
        }
        wrong.reward = race.reward.saturating_add(bot.failure_bounty);
        if bot.flees_from_false_arrest {
            wrong = self.after_flight(&[(space, 1.0)], race);
        }
        wrong.runners[0].delay += 1;
        wrong.cash[0] = race.cash[0].saturating_sub(bot.licence_fee);
        bot.price(&mut wrong);
        wrong
    }
}
