//! A third game, written against the public traits alone. Each player calls a number, a die is
//! thrown among the seats, and the seat that it shows wins unless it called 0.

use serde::{Deserialize, Serialize};
use serde_json::json;
use sleuthsim::Catalog;
use sleuthsim::games::balance::{Depth, Notes, Survey};
use sleuthsim::games::{
    Breakdown, Deal, Game, IllegalAction, InputError, Metric, Narration, Outcome, Param, Purpose,
    Rng, Rules, Seat, Table,
};

use crate::sandbox::Sandbox;

/// Each later `EDITION` plays the same games. 1 counts the calls of 1. 2 gains a setting, a metric,
/// two kinds of table and a note. 3 lets settings choose the names of those.
pub struct Lottery<const EDITION: u8 = 0> {
    rules: Rules,
    players: usize,
}

const NAMES: [(&str, &str); 3] = [("table", "calls"), ("column", "call"), ("metric", "zeros")];

impl<const EDITION: u8> Lottery<EDITION> {
    fn name(&self, position: usize) -> &str {
        let (key, name) = NAMES[position];
        if EDITION == 3 { self.rules.settings().text(key) } else { name }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    calls: Vec<u8>,
    lucky: Seat,
}

impl<const EDITION: u8> Game for Lottery<EDITION> {
    const NAME: &'static str = "lottery";
    const ABOUT: &'static str = "a die picks the winner";
    type State = State;
    type Action = u8;
    type Event = u8;
    type Observation = usize;
    type Knowledge = Vec<u8>;

    fn standard_rules() -> Rules {
        let mut rules = Rules::new(Self::NAME);
        if EDITION >= 2 {
            rules = rules.with_setting(Param::flag("rigged", false, "seat 1 is always lucky"));
            rules = rules.with_table(Table::new("prizes", "changes nothing", "prize\ncake\n"));
        }
        for (key, name) in NAMES.iter().filter(|_| EDITION == 3) {
            rules = rules.with_setting(Param::text(key, name, ""));
        }
        rules.with_setting(Param::int("stake", 0, -9..=9, "changes nothing"))
    }
    fn new(rules: &Rules, players: usize) -> Result<Self, InputError> {
        Ok(Self { rules: rules.clone(), players })
    }
    fn rules(&self) -> &Rules {
        &self.rules
    }
    fn players(&self) -> usize {
        self.players
    }
    fn start(&self, deal: Deal) -> State {
        let sides =
            if EDITION >= 2 && self.rules.settings().flag("rigged") { 1 } else { self.players };
        State {
            calls: Vec::new(),
            lucky: Seat::new(deal.stream(Purpose::named("die")).below(sides)),
        }
    }
    fn to_act(&self, state: &State) -> Option<Seat> {
        Seat::all(self.players).nth(state.calls.len())
    }
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let won = || {
            if state.calls[state.lucky.index()] > 0 {
                Outcome::Won(state.lucky)
            } else {
                Outcome::Unfinished
            }
        };
        self.to_act(state).is_none().then(won)
    }
    fn legal_actions(&self, state: &State, actions: &mut Vec<u8>) {
        *actions = self.to_act(state).map_or(Vec::new(), |_| vec![0, 1]);
    }
    fn apply(&self, state: &mut State, action: u8) -> Result<(), IllegalAction> {
        if action > 1 {
            return Err(IllegalAction::new(self.action_name(action), "call 0 or 1"));
        }
        state.calls.push(action);
        Ok(())
    }
    fn action_count(&self) -> usize {
        2
    }
    fn action_id(&self, action: u8) -> usize {
        action.into()
    }
    fn action(&self, id: usize) -> Option<u8> {
        (id < 2).then_some(id as u8)
    }
    fn action_name(&self, action: u8) -> String {
        format!("call {action}")
    }
    fn max_decisions(&self) -> u64 {
        self.players as u64
    }
    fn events<'a>(&self, state: &'a State) -> &'a [u8] {
        &state.calls
    }
    fn event_as_seen(&self, event: u8, _: Seat) -> u8 {
        event
    }
    fn event_json(&self, event: u8) -> serde_json::Value {
        json!({"event": "call", "number": event})
    }
    fn narrate(&self, state: &State, _: Deal) -> Vec<Narration> {
        let tell =
            |(&call, turn)| Narration::new(turn, self.action_name(call), self.event_json(call));
        state.calls.iter().zip(1..).map(tell).collect()
    }
    fn observe(&self, state: &State, _: Seat) -> usize {
        state.calls.len()
    }
    fn knowledge(&self, state: &State, _: Seat) -> Vec<u8> {
        state.calls.clone()
    }
    fn sample(&self, calls: &mut Vec<u8>, rng: &mut Rng, state: &mut State) {
        *state = State { calls: calls.clone(), ..self.start(Deal::drawn_from(rng)) };
    }
    fn metrics(&self) -> Vec<Metric> {
        let names = [&["turns"][..], &["turns", "ones"], &["turns", self.name(2), "ones"]];
        names[usize::from(EDITION.min(2))].iter().map(|&name| Metric::new(name, "calls")).collect()
    }
    fn measure(&self, state: &State, values: &mut [u32]) {
        let [zeros, ones] = [0, 1].map(|call| state.calls.iter().filter(|&&at| at == call).count());
        let counts = [&[zeros + ones][..], &[zeros + ones, ones], &[zeros + ones, zeros, ones]];
        values
            .iter_mut()
            .zip(counts[usize::from(EDITION.min(2))])
            .for_each(|(at, &n)| *at = n as u32);
    }
    fn breakdowns(&self) -> Vec<Breakdown> {
        let parts = vec![("zero".to_owned(), 1), ("one".to_owned(), 2)];
        (EDITION >= 2)
            .then(|| Breakdown::new(self.name(0), self.name(1), parts))
            .into_iter()
            .collect()
    }
    fn survey(&self, _: Depth) -> Survey {
        let cards = [&[][..], &["call"], &["luck", "call"]][usize::from(EDITION.min(2))];
        Survey { cards: cards.iter().map(|&card| card.into()).collect(), ..Survey::default() }
    }
    fn take_notes(&self, state: &State, _: Depth, notes: &mut Notes) {
        for seat in Seat::all(self.players) {
            notes.features.extend((EDITION >= 2).then_some(u8::from(seat == state.lucky)));
            notes.features.push(self.score(state, seat) as u8);
        }
    }
    fn score(&self, state: &State, seat: Seat) -> u32 {
        state.calls.get(seat.index()).map_or(0, |&call| call.into())
    }
}

/// Runs a command of `catalog` in this process. An argument that starts with `@` is a path in `sandbox`.
pub fn command(catalog: &Catalog, sandbox: &Sandbox, arguments: &str) -> u8 {
    let argument = |word: &str| {
        word.strip_prefix('@').map_or(word.into(), |name| sandbox.path(name).into_os_string())
    };
    catalog.command(arguments.split_whitespace().map(argument))
}

#[test]
fn a_third_game_gets_the_whole_command_line() {
    let (catalog, sandbox) =
        (Catalog::standard().with_bot(sleuthsim::bots::uniform::<Lottery>()), Sandbox::new());
    for arguments in [
        "list lottery",
        "rules lottery",
        "sweep lottery --bots random --vary players=2,4 --vary stake=-1,0 --games 4k --per-game --balance --out @o",
        "verify @o",
        "replay @o --game-number 3 --matchup 2",
        "tournament lottery --bots a=random,b=random --games 100 --out @t",
    ] {
        assert_eq!(command(&catalog, &sandbox, arguments), 0, "{arguments}");
    }
    assert_eq!(sandbox.column("o/matchups.csv", "stake"), ["-1", "0", "-1", "0"]);
    // A seat wins if the die shows it and it called 1.
    let seat = sandbox.row("o/seats.csv", &[("matchup", "3"), ("seat", "4")]);
    assert!((seat.number("win_rate") - 0.125).abs() < 4.0 * (0.125_f64 * 0.875 / 4000.0).sqrt());
}
