//! What the balance statistics note of a game: the opening hands.

use super::{CardType, DickTracy, Event, State};
use crate::balance::{Depth, Notes, Survey, Topic};

pub(super) fn survey(depth: Depth) -> Survey {
    let mut survey = Survey { score_unit: "cases".to_owned(), ..Survey::default() };
    // A game is so short that even this would slow it by more than a tenth.
    if depth == Depth::Full {
        survey.cards = CardType::ALL.map(|card| card.name().to_owned()).to_vec();
        survey.traits = vec![Topic::new("gap", "cards that it lacks for its nearest case")];
    }
    survey
}

pub(super) fn take_notes(game: &DickTracy, state: &State, notes: &mut Notes) {
    for event in &state.events {
        let &Event::Dealt { cards, .. } = event else { break };
        let lacks = game.enabled_cases().map(|case| game.needs(case).without(cards).len());
        notes.features.extend(cards.counts());
        notes.features.push(lacks.min().map_or(0, |gap| gap.try_into().unwrap_or(u8::MAX)));
    }
}
