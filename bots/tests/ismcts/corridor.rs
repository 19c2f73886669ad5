//! A third party's game. Seat 1 either settles for a known chance to win, or opens a door.
//!
//! Behind the door somebody picks one of four boxes, of which one holds a prize.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sleuthsim_games::{
    Deal, Game, IllegalAction, InputError, Metric, Narration, Outcome, Param, Purpose, Rng, Rules,
    Seat,
};

const BOXES: usize = 4;
const SETTLE: usize = BOXES;
const OPEN: usize = BOXES + 1;

pub struct Corridor {
    rules: Rules,
    settled_chance: f64,
    picker: Seat,
    /// Who is shown the prize's box when the door opens.
    shown: Seat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The prize's box, once the door is open.
    events: Vec<Option<usize>>,
    prize: usize,
    winner: Option<Seat>,
    luck: Rng,
}

impl Game for Corridor {
    const NAME: &'static str = "corridor";
    const ABOUT: &'static str = "settle, or open the door";
    type State = State;
    type Action = usize;
    type Event = Option<usize>;
    type Observation = ();
    type Knowledge = (Vec<Option<usize>>, Option<Seat>);

    fn standard_rules() -> Rules {
        Rules::new(Self::NAME)
            .with_setting(Param::real("settled_chance", 0.5, 0.0..=1.0, "for seat 1 to win"))
            .with_setting(Param::int("picker", 1, 1..=2, "who wins by finding the prize"))
            .with_setting(Param::int("shown", 1, 1..=2, "who is shown the prize"))
    }

    fn new(rules: &Rules, _: usize) -> Result<Self, InputError> {
        let seat = |key| Seat::new(rules.settings().int::<usize>(key) - 1);
        let settled_chance = rules.settings().real("settled_chance");
        Ok(Self {
            rules: rules.clone(),
            settled_chance,
            picker: seat("picker"),
            shown: seat("shown"),
        })
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self, deal: Deal) -> State {
        let mut luck = deal.stream(Purpose::named("luck"));
        State { events: Vec::new(), prize: luck.below(BOXES), winner: None, luck }
    }

    fn to_act(&self, state: &State) -> Option<Seat> {
        let seat = if state.events.is_empty() { Seat::new(0) } else { self.picker };
        state.winner.is_none().then_some(seat)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.winner.map(Outcome::Won)
    }

    fn legal_actions(&self, state: &State, actions: &mut Vec<usize>) {
        actions.clear();
        if state.winner.is_none() {
            actions.extend(if state.events.is_empty() { SETTLE..OPEN + 1 } else { 0..BOXES });
        }
    }

    fn apply(&self, state: &mut State, action: usize) -> Result<(), IllegalAction> {
        if state.winner.is_some() || state.events.is_empty() == (action < BOXES) {
            return Err(IllegalAction::new(self.action_name(action), "not now"));
        }
        let wins_if = |wins, seat: Seat| Some(if wins { seat } else { seat.next(2) });
        match action {
            SETTLE => state.winner = wins_if(state.luck.chance(self.settled_chance), Seat::new(0)),
            OPEN => state.events.push(Some(state.prize)),
            _ => state.winner = wins_if(action == state.prize, self.picker),
        }
        Ok(())
    }

    fn action_count(&self) -> usize {
        OPEN + 1
    }

    fn action_id(&self, action: usize) -> usize {
        action
    }

    fn action(&self, id: usize) -> Option<usize> {
        (id <= OPEN).then_some(id)
    }

    fn action_name(&self, action: usize) -> String {
        ["a", "b", "c", "d", "settle", "open"][action].to_owned()
    }

    fn max_decisions(&self) -> u64 {
        2
    }

    fn events<'a>(&self, state: &'a State) -> &'a [Option<usize>] {
        &state.events
    }

    fn event_as_seen(&self, prize: Option<usize>, seat: Seat) -> Option<usize> {
        prize.filter(|_| seat == self.shown)
    }

    fn event_json(&self, prize: Option<usize>) -> Value {
        json!({ "event": "opened", "prize": prize })
    }

    fn narrate(&self, state: &State, _: Deal) -> Vec<Narration> {
        let tell = |&prize| Narration::new(1, "The door opens.", self.event_json(prize));
        state.events.iter().map(tell).collect()
    }

    fn observe(&self, _: &State, _: Seat) {}

    fn knowledge(&self, state: &State, seat: Seat) -> Self::Knowledge {
        (state.events.iter().map(|&event| self.event_as_seen(event, seat)).collect(), state.winner)
    }

    fn sample(&self, (events, winner): &mut Self::Knowledge, rng: &mut Rng, state: &mut State) {
        let fresh = self.start(Deal::drawn_from(rng));
        let prize = events.first().copied().flatten().unwrap_or(fresh.prize);
        *state = State { events: events.clone(), prize, winner: *winner, ..fresh };
    }

    fn metrics(&self) -> Vec<Metric> {
        vec![Metric::new("turns", "always one")]
    }

    fn measure(&self, _: &State, values: &mut [u32]) {
        values[0] = 1;
    }

    fn score(&self, _: &State, _: Seat) -> u32 {
        0
    }
}
