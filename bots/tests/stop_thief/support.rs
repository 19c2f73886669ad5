//! What the tests share.

use sleuthsim_games::stop_thief::{Belief, Event, Position, State, StopThief, Tracker};
use sleuthsim_games::{Deal, Game, Player, Rng, Rules, Seat, View};

/// The standard rules with `changes`, such as `"1979 escape=distance"`.
pub fn rules(changes: &str) -> Rules {
    let mut rules = StopThief::standard_rules();
    for change in changes.split_whitespace() {
        match change.split_once('=') {
            Some((key, value)) => rules.set(key, value).unwrap(),
            None => rules.apply_preset(change).unwrap(),
        }
    }
    rules
}

/// A game for two.
pub fn game(changes: &str) -> StopThief {
    StopThief::new(&rules(changes), 2).unwrap()
}

/// A tracker that has heard `clues`.
pub fn tracked(game: &StopThief, clues: &str) -> Tracker {
    let mut tracker = Tracker::new(game);
    clues.split_whitespace().for_each(|clue| tracker.hear(clue.parse().unwrap()).unwrap());
    tracker
}

/// The rows under the header of a fixture that has no quoted cells.
pub fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

/// One player for each bot of `line_up`.
pub fn players(game: &StopThief, line_up: &str) -> Vec<Player<StopThief>> {
    let roster = sleuthsim_bots::stop_thief::roster();
    let player = |bot| roster.build(game, &roster.parse(bot).unwrap()).unwrap().player();
    line_up.split_whitespace().map(player).collect()
}

/// Plays `deal` to its end in `state`.
pub fn play(game: &StopThief, players: &mut [Player<StopThief>], state: &mut State, deal: Deal) {
    game.restart(state, deal);
    for (seat, player) in Seat::all(game.players()).zip(&mut *players) {
        player.begin(View::new(game, state, seat), deal.bot_stream(seat)).unwrap();
    }
    while let Some(seat) = game.to_act(state) {
        players[seat.index()].play(game, state, seat).unwrap();
    }
}

/// Plays `deal` with random sensible actions, and shows `watch` every state, the last included.
pub fn follow(game: &StopThief, deal: Deal, mut watch: impl FnMut(&State)) -> State {
    let (mut state, mut actions) = (game.start(deal), Vec::new());
    let mut rng = deal.bot_stream(Seat::new(0));
    loop {
        watch(&state);
        let Some(seat) = game.to_act(&state) else { return state };
        StopThief::sensible_actions(View::new(game, &state, seat), &mut actions);
        game.apply(&mut state, pick(&actions, &mut rng)).unwrap();
    }
}

pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len())]
}

/// Fails unless `hits` is within four standard deviations of what `chance` gives.
#[track_caller]
pub fn assert_rate(hits: usize, trials: usize, chance: f64) {
    let (mean, variance) = (trials as f64 * chance, trials as f64 * chance * (1.0 - chance));
    assert!((hits as f64 - mean).abs() <= 4.0 * variance.sqrt(), "{hits} of {trials} at {chance}");
}

/// The names of the spaces that `belief` allows.
pub fn suspects(game: &StopThief, belief: &Belief) -> String {
    belief.spaces().map(|(space, _)| game.board().name(space)).collect::<Vec<_>>().join(" ")
}

/// A game in progress, driven by the names of its actions. Seats are counted from 1.
pub struct Table<'a> {
    pub game: &'a StopThief,
    pub state: State,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a StopThief, set_up: impl FnOnce(Position<'a>) -> Position<'a>) -> Self {
        Self { game, state: set_up(Position::new(game)).build() }
    }

    pub fn view(&self, seat: usize) -> View<'_, StopThief> {
        View::new(self.game, &self.state, Seat::new(seat - 1))
    }

    pub fn to_act(&self) -> Option<usize> {
        self.game.to_act(&self.state).map(Seat::number)
    }

    /// What follows `verb` in the name of each legal action that starts with it.
    pub fn legal(&self, verb: &str) -> Vec<String> {
        let mut actions = Vec::new();
        self.game.legal_actions(&self.state, &mut actions);
        let names = actions.into_iter().map(|action| self.game.action_name(action));
        names.filter_map(|name| Some(name.strip_prefix(verb)?.trim().to_owned())).collect()
    }

    pub fn may(&self, name: &str) -> bool {
        self.legal("").iter().any(|legal| legal == name)
    }

    /// Plays the action of this name, and gives the events that followed.
    #[track_caller]
    pub fn act(&mut self, name: &str) -> Vec<Event> {
        let (mut actions, past) = (Vec::new(), self.game.events(&self.state).len());
        self.game.legal_actions(&self.state, &mut actions);
        let action = actions.into_iter().find(|&action| self.game.action_name(action) == name);
        let Some(action) = action else { panic!("`{name}` is not among {:?}", self.legal("")) };
        self.game.apply(&mut self.state, action).unwrap();
        self.game.events(&self.state)[past..].to_vec()
    }

    /// Stays, and ends the turn.
    pub fn pass(&mut self) -> Vec<Event> {
        let pawn = self.pawn(self.to_act().unwrap()).to_owned();
        self.act(&format!("move {pawn}"));
        self.act("end-turn")
    }

    pub fn pawn(&self, seat: usize) -> &str {
        self.game.board().name(self.view(seat).pawn())
    }

    pub fn thief(&self) -> &str {
        self.game.board().name(self.game.scanner().space(self.state.thief()))
    }

    pub fn suspects(&self, seat: usize) -> String {
        suspects(self.game, self.view(seat).belief())
    }

    pub fn metric(&self, name: &str) -> u32 {
        let metrics = self.game.metrics();
        let mut values = vec![0; metrics.len()];
        self.game.measure(&self.state, &mut values);
        values[metrics.iter().position(|metric| metric.name == name).unwrap()]
    }

    /// The kinds of `events`, as their JSON names them.
    pub fn kinds(&self, events: &[Event]) -> String {
        let kind = |&event| self.game.event_json(event)["event"].as_str().unwrap().to_owned();
        events.iter().map(kind).collect::<Vec<_>>().join(" ")
    }
}
