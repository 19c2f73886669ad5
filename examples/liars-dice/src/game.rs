//! The rules of Liar's Dice.
//!
//! Everybody rolls dice in secret. In turn, each raises the bid or calls it a lie. After a call the
//! dice are shown, whoever was right scores a point, and the other opens the next round.

use serde_json::{Value, json};
use sleuthsim::games::{
    Breakdown, Deal, Game, IllegalAction, InputError, Metric, Narration, Outcome, Param, Purpose,
    Rng, Rules, Seat,
};

use crate::state::{Action, Bid, Cup, Event, FACES, Observation, State};

const DICE: Purpose = Purpose::named("dice");

pub struct LiarsDice {
    rules: Rules,
    players: usize,
    /// For each player.
    pub dice: usize,
    points_to_win: u32,
}

impl LiarsDice {
    /// How many bids there are. Their ids come first, and the call's follows.
    fn bids(&self) -> usize {
        self.players * self.dice * FACES
    }

    fn roll(&self, state: &mut State) {
        for seat in Seat::all(self.players) {
            let cup = Cup::roll(self.dice, &mut state.luck);
            state.cups[seat.index()] = cup;
            state.events.push(Event::Rolled { seat, cup: Some(cup) });
        }
    }

    fn call(&self, state: &mut State, bidder: Seat, bid: Bid) {
        let caller = state.to_act;
        state.events.push(Event::Called { seat: caller });
        for (seat, &cup) in Seat::all(self.players).zip(&state.cups) {
            state.events.push(Event::Showed { seat, cup });
        }
        let was_lie = state.cups.iter().map(|cup| cup.showing(bid.face)).sum::<usize>() < bid.count;
        let (right, wrong) = if was_lie { (caller, bidder) } else { (bidder, caller) };
        state.points[right.index()] += 1;
        state.events.push(Event::Scored { seat: right, was_lie });
        (state.to_act, state.standing) = (wrong, None);
        if self.outcome(state).is_none() {
            self.roll(state);
        }
    }
}

fn is_turn(event: &Event) -> bool {
    matches!(event, Event::Bid { .. } | Event::Called { .. })
}

impl Game for LiarsDice {
    const NAME: &'static str = "liars-dice";
    const ABOUT: &'static str = "bid on everybody's hidden dice, or call the last bid a lie";

    type State = State;
    type Action = Action;
    type Event = Event;
    type Observation = Observation;
    /// A state with its secrets wiped, and the seat that knows it.
    type Knowledge = (State, Seat);

    fn standard_rules() -> Rules {
        Rules::new(Self::NAME)
            .with_setting(Param::int("dice", 3, 1..=5, "the dice that each player rolls"))
            .with_setting(Param::int("points_to_win", 3, 1..=20, "the points that win the game"))
    }

    fn new(rules: &Rules, players: usize) -> Result<Self, InputError> {
        if !(2..=6).contains(&players) {
            return Err(InputError::new(format!("liars-dice seats 2 to 6 players, not {players}")));
        }
        let settings = rules.settings();
        let (dice, points_to_win) = (settings.int("dice"), settings.int("points_to_win"));
        Ok(Self { rules: rules.clone(), players, dice, points_to_win })
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn players(&self) -> usize {
        self.players
    }

    fn start(&self, deal: Deal) -> State {
        let mut state = State {
            cups: vec![Cup::default(); self.players],
            points: vec![0; self.players],
            to_act: Seat::new(0),
            standing: None,
            events: Vec::new(),
            luck: deal.stream(DICE),
        };
        self.roll(&mut state);
        state
    }

    fn to_act(&self, state: &State) -> Option<Seat> {
        self.outcome(state).is_none().then_some(state.to_act)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let winner = state.points.iter().position(|&points| points == self.points_to_win);
        winner.map(|index| Outcome::Won(Seat::new(index)))
    }

    fn legal_actions(&self, state: &State, actions: &mut Vec<Action>) {
        let ids = match state.standing {
            _ if self.outcome(state).is_some() => 0..0,
            Some((_, bid)) => self.action_id(Action::Bid(bid)) + 1..self.bids() + 1,
            None => 0..self.bids(),
        };
        actions.clear();
        actions.extend(ids.filter_map(|id| self.action(id)));
    }

    fn apply(&self, state: &mut State, action: Action) -> Result<(), IllegalAction> {
        let refuse = |reason| Err(IllegalAction::new(self.action_name(action), reason));
        let Some(seat) = self.to_act(state) else { return refuse("the game is over") };
        match (action, state.standing) {
            (Action::Call, None) => return refuse("nobody has bid"),
            (Action::Call, Some((bidder, bid))) => self.call(state, bidder, bid),
            (Action::Bid(bid), Some((_, last))) if bid <= last => return refuse("a bid must rise"),
            (Action::Bid(bid), _) => {
                let counts = 1..=self.players * self.dice;
                if !counts.contains(&bid.count) || !(1..=FACES).contains(&bid.face) {
                    return refuse("there are no such dice");
                }
                (state.to_act, state.standing) = (seat.next(self.players), Some((seat, bid)));
                state.events.push(Event::Bid { seat, bid });
            }
        }
        Ok(())
    }

    fn action_count(&self) -> usize {
        self.bids() + 1
    }

    fn action_id(&self, action: Action) -> usize {
        match action {
            Action::Bid(Bid { count, face }) => (count - 1) * FACES + face - 1,
            Action::Call => self.bids(),
        }
    }

    fn action(&self, id: usize) -> Option<Action> {
        if id < self.bids() {
            return Some(Action::Bid(Bid { count: id / FACES + 1, face: id % FACES + 1 }));
        }
        (id == self.bids()).then_some(Action::Call)
    }

    fn action_name(&self, action: Action) -> String {
        match action {
            Action::Bid(Bid { count, face }) => format!("bid {count}x{face}"),
            Action::Call => "call".to_owned(),
        }
    }

    fn max_decisions(&self) -> u64 {
        let rounds = self.players as u64 * u64::from(self.points_to_win - 1) + 1;
        rounds * self.action_count() as u64
    }

    fn events<'a>(&self, state: &'a State) -> &'a [Event] {
        &state.events
    }

    fn event_as_seen(&self, event: Event, viewer: Seat) -> Event {
        match event {
            Event::Rolled { seat, .. } if seat != viewer => Event::Rolled { seat, cup: None },
            public => public,
        }
    }

    fn event_json(&self, event: Event) -> Value {
        json!(event)
    }

    fn narrate(&self, state: &State, _: Deal) -> Vec<Narration> {
        let mut turn = 0;
        let tell = |&event: &Event| {
            turn += u32::from(is_turn(&event));
            let text = match event {
                Event::Rolled { seat, cup: Some(cup) } => format!("Seat {seat} rolls {cup}."),
                Event::Rolled { seat, cup: None } => format!("Seat {seat} rolls."),
                Event::Bid { seat, bid } => format!("Seat {seat} bids {}x{}.", bid.count, bid.face),
                Event::Called { seat } => format!("Seat {seat} calls it a lie."),
                Event::Showed { seat, cup } => format!("Seat {seat} shows {cup}."),
                Event::Scored { seat, .. } => format!("Seat {seat} was right, and scores."),
            };
            Narration::new(turn, text, self.event_json(event))
        };
        state.events.iter().map(tell).collect()
    }

    fn observe(&self, state: &State, seat: Seat) -> Observation {
        let bid = state.standing.map(|(_, bid)| bid);
        Observation { cup: state.cups[seat.index()], bid, points: state.points.clone() }
    }

    fn knowledge(&self, state: &State, seat: Seat) -> (State, Seat) {
        let mut known = State { luck: Rng::seeded(0), ..state.clone() };
        known.events.iter_mut().for_each(|event| *event = self.event_as_seen(*event, seat));
        for rival in Seat::all(self.players).filter(|&rival| rival != seat) {
            known.cups[rival.index()] = Cup::default();
        }
        (known, seat)
    }

    fn sample(&self, (known, seat): &mut (State, Seat), rng: &mut Rng, state: &mut State) {
        *state = State { luck: Rng::seeded(rng.word()), ..known.clone() };
        for rival in Seat::all(self.players).filter(|rival| rival != seat) {
            state.cups[rival.index()] = Cup::roll(self.dice, rng);
        }
        // The last call leaves the dice in the open.
        for event in known.events.iter().rev().skip(1).take(self.players) {
            if let (Some(_), &Event::Showed { seat, cup }) = (self.outcome(known), event) {
                state.cups[seat.index()] = cup;
            }
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        vec![
            Metric::new("turns", "bids and calls"),
            Metric::new("lies", "calls of a bid that was too high"),
            Metric::new("truths", "calls of a bid that held"),
        ]
    }

    fn measure(&self, state: &State, values: &mut [u32]) {
        let count = |is: fn(&Event) -> bool| state.events.iter().filter(|&event| is(event)).count();
        values[0] = count(is_turn) as u32;
        values[1] = count(|event| matches!(event, Event::Scored { was_lie: true, .. })) as u32;
        values[2] = count(|event| matches!(event, Event::Scored { was_lie: false, .. })) as u32;
    }

    fn breakdowns(&self) -> Vec<Breakdown> {
        vec![Breakdown::new("calls", "bid", vec![("lie".to_owned(), 1), ("truth".to_owned(), 2)])]
    }

    fn score(&self, state: &State, seat: Seat) -> u32 {
        state.points[seat.index()]
    }
}
