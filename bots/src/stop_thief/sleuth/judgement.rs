//! The numbers that the rules do not give.
//!
//! They were fitted by stochastic approximation (SPSA), in games against nearby values and against
//! `bayes`. Changing one changes the games of every seed.

/// A *stake* is what the thief on the run is worth: the chance to win if the bot catches him, less
/// that if a rival does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// The distance at which an arrest in the next turn is even odds.
    pub range: f64,
    /// What each further turn adds to that.
    pub pace: f64,
    /// The steps over which those odds fall by a factor of e.
    pub blur: f64,
    /// The steps that are wasted by having to stop at a station.
    pub stop: f64,
    /// How much of a flight's length counts.
    pub flight: f64,
    /// How much a spot's appeal owes to the next turn, against later ones.
    pub haste: f64,
    /// How much it owes to the next thief, if a rival is sure to catch this one.
    pub foresight: f64,

    /// The chance of naming the right space next turn, with no idea now.
    pub guess: f64,
    /// The same, for one who is certain now.
    pub recall: f64,
    /// The chance of an arrest on the right space in a later turn within range.
    pub later: f64,
    /// How much of that depends on what is known now.
    pub lasting: f64,
    /// The certainty that a flight leaves.
    pub after_flight: f64,
    /// How much of the gap that a held tip could close counts as closed.
    pub held_tip: f64,
    /// The same for a held movement card.
    pub held_move: f64,
    /// A rival's chances, against the bot's own from the same place.
    pub respect: f64,
    /// How much a lead in the race for the next thief counts.
    pub next_race: f64,
    /// The stakes that a catch is worth beyond its reward.
    pub catch: f64,
    /// The stakes that a false arrest costs in an even race, beyond its fee and its turn.
    pub blunder: f64,

    /// Catches that are added to everyone's need, which flattens the odds.
    pub handicap: f64,
    /// The catches that a reward's worth of cash saves, even where it crosses no threshold.
    pub thrift: f64,
    /// The chance that a catch to come pays one more bounty.
    pub bounty: f64,

    /// The stakes that a free tip in the hand is worth.
    pub tip: f64,
    /// What a price of one reward takes off that.
    pub tip_price: f64,
    /// The stakes that seven extra spaces in the hand are worth.
    pub extra_spaces: f64,
    /// The same for `move-anywhere`.
    pub move_anywhere: f64,
    /// The same for `another-turn`.
    pub another_turn: f64,
    /// The same for `lose-a-turn`.
    pub lose_a_turn: f64,
    /// The same for `back-to-acme`.
    pub back_to_acme: f64,
    /// The same for collecting one reward.
    pub collect: f64,
    /// The same for `extra-clues`.
    pub extra_clues: f64,
    /// What a draw counts for, against the deck's mean worth.
    pub draw: f64,
    /// The share of its worth that a card loses if the hand has another of its kind.
    pub spare: f64,
    /// The share of their worth that held cards lose if this thief is the last.
    pub last_thief: f64,
    /// How much of the gain that sampled clues promise is believed.
    pub listening: f64,
    /// The same for sampled moves that take the thief away from the rivals.
    pub driving: f64,
}

pub const JUDGEMENT: Judgement = Judgement {
    range: 11.27,
    pace: 8.26,
    blur: 2.26,
    stop: 4.51,
    flight: 0.99,
    haste: 0.6,
    foresight: 0.35,
    guess: 0.51,
    recall: 0.79,
    later: 0.62,
    lasting: 0.52,
    after_flight: 0.53,
    held_tip: 0.73,
    held_move: 0.72,
    respect: 0.96,
    next_race: 0.55,
    catch: 0.141,
    blunder: 0.159,
    handicap: 0.32,
    thrift: 0.6,
    bounty: 0.24,
    tip: 0.083,
    tip_price: 0.085,
    extra_spaces: 0.071,
    move_anywhere: 0.161,
    another_turn: 0.137,
    lose_a_turn: 0.135,
    back_to_acme: 0.088,
    collect: 0.36,
    extra_clues: 0.0,
    draw: 1.47,
    spare: 0.6,
    last_thief: 0.7,
    listening: 0.76,
    driving: 0.88,
};

/// One who sees the thief has no use for a tip, and more for the cards that get a pawn to him first.
pub const CHEATERS_JUDGEMENT: Judgement = Judgement {
    pace: 6.85,
    blur: 1.78,
    later: 0.5,
    respect: 0.79,
    next_race: 0.4,
    catch: 0.176,
    tip: 0.0,
    extra_spaces: 0.156,
    move_anywhere: 0.179,
    another_turn: 0.166,
    lose_a_turn: 0.15,
    back_to_acme: 0.107,
    extra_clues: 0.022,
    ..JUDGEMENT
};
