//! A small game with faults that can be switched on, to show that the suite finds each.
//!
//! Two players take turns to guess the other's secret coin, or to roll a die. A right guess or a
//! six scores a point, and after a guess the coin is tossed again.

use std::panic::catch_unwind;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sleuthsim_conformance::{Suite, actions, secrets, states};
use sleuthsim_games::{
    Deal, Game, IllegalAction, InputError, Metric, Narration, Outcome, Param, Purpose, Rng, Rules,
    Seat,
};

const SOUND: u8 = 0;
const OBSERVATION_SHOWS_THE_COIN: u8 = 1;
const HISTORY_SHOWS_THE_COIN: u8 = 2;
const SAMPLE_COPIES_THE_COIN: u8 = 3;
const SAMPLE_KEEPS_THE_STREAM: u8 = 4;
const SAMPLE_KEEPS_PRIVATE_HISTORY: u8 = 5;
const LEGALITY_SHOWS_THE_COIN: u8 = 6;
const ILLEGAL_ACTION_USES_LUCK: u8 = 7;
const TURN_LIMIT_IS_LATE: u8 = 8;
const SIX_SCORES_TWICE: u8 = 9;
const STREAM_IS_NOT_RESTARTED: u8 = 10;

const ROLL: usize = 2;
const POINTS_TO_WIN: u32 = 5;

struct Toy<const FAULT: u8> {
    rules: Rules,
    max_turns: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    coins: [usize; 2],
    points: [u32; 2],
    turns: u32,
    events: Vec<Event>,
    luck: Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event")]
enum Event {
    Tossed { owner: usize, coin: Option<usize> },
    Played { action: usize, die: Option<usize>, scored: bool },
}

impl State {
    fn toss(&mut self, owner: usize) {
        self.coins[owner] = self.luck.below(2);
        self.events.push(Event::Tossed { owner, coin: Some(self.coins[owner]) });
    }
}

impl<const FAULT: u8> Game for Toy<FAULT> {
    const NAME: &'static str = "toy";
    const ABOUT: &'static str = "guess a coin or roll a die";
    type State = State;
    type Action = usize;
    type Event = Event;
    type Observation = Vec<usize>;
    type Knowledge = (State, Seat);

    fn standard_rules() -> Rules {
        Rules::new(Self::NAME).with_setting(Param::int("max_turns", 30, 1..=99, "the turn limit"))
    }

    fn new(rules: &Rules, players: usize) -> Result<Self, InputError> {
        let game = Self { rules: rules.clone(), max_turns: rules.settings().int("max_turns") };
        (players == 2).then_some(game).ok_or_else(|| InputError::new("the toy seats 2"))
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self, deal: Deal) -> State {
        let luck = deal.stream(Purpose::named("luck"));
        let mut state = State { coins: [0; 2], points: [0; 2], turns: 0, events: Vec::new(), luck };
        (0..2).for_each(|owner| state.toss(owner));
        state
    }

    fn restart(&self, state: &mut State, deal: Deal) {
        let old = std::mem::replace(state, self.start(deal));
        if FAULT == STREAM_IS_NOT_RESTARTED {
            state.luck = old.luck;
        }
    }

    fn to_act(&self, state: &State) -> Option<Seat> {
        self.outcome(state).is_none().then(|| Seat::new(state.turns as usize % 2))
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let limit = self.max_turns + u32::from(FAULT == TURN_LIMIT_IS_LATE);
        let winner = Seat::all(2).find(|seat| state.points[seat.index()] >= POINTS_TO_WIN);
        winner.map(Outcome::Won).or((state.turns == limit).then_some(Outcome::Unfinished))
    }

    fn legal_actions(&self, state: &State, actions: &mut Vec<usize>) {
        actions.clear();
        let Some(seat) = self.to_act(state) else { return };
        let is_barred =
            |guess| FAULT == LEGALITY_SHOWS_THE_COIN && guess == state.coins[1 - seat.index()];
        actions.extend((0..=ROLL).filter(|&action| !is_barred(action)));
    }

    fn apply(&self, state: &mut State, action: usize) -> Result<(), IllegalAction> {
        let Some(seat) = self.to_act(state).map(Seat::index) else {
            if FAULT == ILLEGAL_ACTION_USES_LUCK {
                state.luck.word();
            }
            return Err(IllegalAction::new(self.action_name(action), "the game is over"));
        };
        let die = (action == ROLL).then(|| state.luck.below(6) + 1);
        let scored = die == Some(6) || action == state.coins[1 - seat];
        state.points[seat] += u32::from(scored);
        state.points[seat] += u32::from(FAULT == SIX_SCORES_TWICE && die == Some(6));
        state.turns += 1;
        state.events.push(Event::Played { action, die, scored });
        if action != ROLL {
            state.toss(1 - seat);
        }
        Ok(())
    }

    fn action_count(&self) -> usize {
        ROLL + 1
    }

    fn action_id(&self, action: usize) -> usize {
        action
    }

    fn action(&self, id: usize) -> Option<usize> {
        (id <= ROLL).then_some(id)
    }

    fn action_name(&self, action: usize) -> String {
        ["heads", "tails", "roll"][action].to_owned()
    }

    fn max_decisions(&self) -> u64 {
        self.max_turns.into()
    }

    fn events<'a>(&self, state: &'a State) -> &'a [Event] {
        &state.events
    }

    fn event_as_seen(&self, event: Event, seat: Seat) -> Event {
        if FAULT == HISTORY_SHOWS_THE_COIN { event } else { visible(event, seat) }
    }

    fn event_json(&self, event: Event) -> Value {
        json!(event)
    }

    fn narrate(&self, state: &State, _: Deal) -> Vec<Narration> {
        let mut turn = 0;
        let tell = |event: &Event| {
            turn += u32::from(matches!(event, Event::Played { .. }));
            Narration::new(turn, format!("{event:?}"), json!(event))
        };
        state.events.iter().map(tell).collect()
    }

    fn observe(&self, state: &State, seat: Seat) -> Vec<usize> {
        match FAULT {
            OBSERVATION_SHOWS_THE_COIN => state.coins.to_vec(),
            _ => vec![state.coins[seat.index()]],
        }
    }

    fn knowledge(&self, state: &State, seat: Seat) -> (State, Seat) {
        (state.clone(), seat)
    }

    fn sample(&self, (truth, seat): &mut (State, Seat), rng: &mut Rng, state: &mut State) {
        state.clone_from(truth);
        if FAULT != SAMPLE_KEEPS_PRIVATE_HISTORY {
            state.events.iter_mut().for_each(|event| *event = self.event_as_seen(*event, *seat));
        }
        if FAULT != SAMPLE_COPIES_THE_COIN {
            state.coins[1 - seat.index()] = rng.below(2);
        }
        if FAULT != SAMPLE_KEEPS_THE_STREAM {
            state.luck = Rng::seeded(rng.word());
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::new("turns", "turns played")]
    }

    fn measure(&self, state: &State, values: &mut [u32]) {
        values[0] = state.turns;
    }

    fn score(&self, state: &State, seat: Seat) -> u32 {
        state.points[seat.index()]
    }
}

fn suite<const FAULT: u8>() -> Suite<Toy<FAULT>> {
    Suite::<Toy<FAULT>>::new(visible)
        .with_variant(2, &[])
        .with_variant(2, &[("max_turns", "9")])
        .with_state_audit(|_, state| assert!(state.coins.iter().all(|&coin| coin < 2)))
        .with_step_audit(|_, before, after| audit_scores(before, after))
}

fn visible(event: Event, seat: Seat) -> Event {
    match event {
        Event::Tossed { owner, .. } if owner != seat.index() => Event::Tossed { owner, coin: None },
        public => public,
    }
}

fn audit_scores(before: &State, after: &State) {
    let scored = |event: &&Event| matches!(event, Event::Played { scored: true, .. });
    let earned = after.events[before.events.len()..].iter().filter(scored).count() as u32;
    let total = |state: &State| state.points.iter().sum::<u32>();
    assert_eq!(total(after), total(before) + earned, "every point has a rule behind it");
}

mod without_faults {
    sleuthsim_conformance::conforms!(super::suite::<{ super::SOUND }>());
}

#[track_caller]
fn assert_fails<const FAULT: u8>(check: fn(&Suite<Toy<FAULT>>), complaint: &str) {
    let failure = catch_unwind(|| check(&suite())).expect_err("the check passed a faulty game");
    let formatted = failure.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(failure.downcast_ref::<&str>().copied()).unwrap();
    assert!(message.contains(complaint), "{message}");
}

#[test]
fn the_suite_finds_a_secret_in_a_view() {
    use secrets::games_that_differ_only_in_secrets_show_and_sample_alike as twins;
    assert_fails::<OBSERVATION_SHOWS_THE_COIN>(twins, "is shown no secret");
    assert_fails::<LEGALITY_SHOWS_THE_COIN>(twins, "is shown no secret");
    assert_fails::<HISTORY_SHOWS_THE_COIN>(twins, "is shown no secret");
}

#[test]
fn the_suite_finds_a_secret_in_a_sample() {
    use secrets::a_sample_foresees_no_better_than_chance as foresight;
    use secrets::games_that_differ_only_in_secrets_show_and_sample_alike as twins;
    assert_fails::<SAMPLE_COPIES_THE_COIN>(twins, "owe nothing to secrets");
    assert_fails::<SAMPLE_KEEPS_THE_STREAM>(twins, "owe nothing to secrets");
    assert_fails::<SAMPLE_KEEPS_PRIVATE_HISTORY>(twins, "owe nothing to secrets");
    assert_fails::<SAMPLE_KEEPS_THE_STREAM>(foresight, "foresees nothing");
}

#[test]
fn the_suite_finds_broken_rules() {
    use actions::exactly_the_legal_actions_are_accepted_and_others_change_nothing as legality;
    use states::every_game_ends_with_no_piece_or_score_unaccounted_for as audit;
    assert_fails::<ILLEGAL_ACTION_USES_LUCK>(legality, "changes nothing");
    assert_fails::<TURN_LIMIT_IS_LATE>(audit, "within max_decisions");
    assert_fails::<SIX_SCORES_TWICE>(audit, "has a rule behind it");
    assert_fails::<STREAM_IS_NOT_RESTARTED>(states::a_restart_equals_a_start, "equals a start");
}
