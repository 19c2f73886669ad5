//! Samples against an enumeration of what a seat cannot see.

use std::collections::BTreeMap;

use sleuthsim_games::stop_thief::{Card, Event, State, StopThief};
use sleuthsim_games::{Deal, Game, Rng, Seat, View};

use crate::support::{Table, assert_rate, follow, game, rules};

const SAMPLES: usize = 2000;

/// Each seat's hand, then the undrawn cards, each in rising order.
type World = Vec<Vec<Card>>;

fn world(game: &StopThief, state: &State) -> World {
    let hands = Seat::all(game.players()).map(|seat| state.hand(seat).to_vec());
    let mut world: World = hands.chain([state.undrawn_cards().to_vec()]).collect();
    world.iter_mut().for_each(|cards| cards.sort());
    world
}

fn take(cards: &mut Vec<Card>, card: Card) -> bool {
    cards.iter().position(|&other| other == card).map(|at| cards.remove(at)).is_some()
}

/// The probability of each world, from every way to draw and play single cards that fits the
/// history. A card that came round is played before an identical one that did not.
fn enumerate(view: View<'_, StopThief>) -> BTreeMap<World, f64> {
    let (players, deck) = (view.game().players(), view.game().sleuth_cards());
    let mut worlds = BTreeMap::from([([vec![vec![]; players], vec![deck.to_vec()]].concat(), 1.0)]);
    let (mut under, mut known, mut undrawn) = (Vec::new(), vec![Vec::new(); players], deck.len());
    for event in view.history().since(0) {
        let (from, to, shown) = match event {
            Event::Drew { seat, .. } if undrawn == 0 => {
                known[seat.index()].push(under.remove(0));
                continue;
            }
            Event::Drew { seat, card } => {
                undrawn -= 1;
                (players, Some(seat.index()), card)
            }
            Event::Played { seat, card, .. } => {
                under.push(card);
                if take(&mut known[seat.index()], card) {
                    continue;
                }
                (seat.index(), None, Some(card))
            }
            _ => continue,
        };
        for (world, weight) in std::mem::take(&mut worlds) {
            for &card in world[from].iter().filter(|&&card| shown.is_none_or(|shown| shown == card))
            {
                let mut next = world.clone();
                take(&mut next[from], card);
                to.inspect(|&to| next[to].push(card));
                next.iter_mut().for_each(|cards| cards.sort());
                *worlds.entry(next).or_default() += weight;
            }
        }
    }
    let total: f64 = worlds.values().sum();
    let whole = |(mut world, weight): (World, f64)| {
        world.iter_mut().zip(&known).for_each(|(hand, known)| hand.extend(known));
        world.iter_mut().for_each(|cards| cards.sort());
        (world, weight / total)
    };
    worlds.into_iter().map(whole).collect()
}

/// Pearson's statistic for the samples of `view`, and its degrees of freedom.
fn misfit(view: View<'_, StopThief>, truth: &State, rng: &mut Rng) -> (f64, f64) {
    let exact = enumerate(view);
    assert!(exact.contains_key(&world(view.game(), truth)));
    let (mut sampler, mut sample) = (view.sampler(), truth.clone());
    let mut counts: BTreeMap<_, _> = exact.keys().map(|world| (world.clone(), 0.0)).collect();
    for _ in 0..SAMPLES {
        sampler.sample_into(rng, &mut sample);
        *counts.get_mut(&world(view.game(), &sample)).expect("no impossible sample") += 1.0;
        assert!(
            View::new(view.game(), &sample, view.seat())
                .cards_under_deck()
                .eq(view.cards_under_deck())
        );
    }
    let term = |(world, chance): (&World, &f64)| {
        let expected = chance * SAMPLES as f64;
        (counts[world] - expected).powi(2) / expected
    };
    (exact.iter().map(term).sum(), exact.len() as f64 - 1.0)
}

#[test]
fn hands_have_the_enumerated_frequencies_before_and_after_the_deck_comes_round() {
    let mut rules = rules("hand_size=2 max_turns=20");
    let deck = "kind,amount,copies\ntip,0,3\nlose-a-turn,,2\nanother-turn,,2\nextra-clues,1,1";
    rules.replace_table("sleuth_cards", "small.csv", deck).unwrap();
    let (game, mut rng) = (StopThief::new(&rules, 3).unwrap(), Rng::seeded(6));
    // The third card played is the first to be replaced by one that came round.
    for plays in [0, 2, 3, 4] {
        let (mut statistic, mut freedom) = (0.0, 0.0);
        for number in 0..30 {
            let is_play = |event: &&Event| matches!(event, Event::Played { .. });
            let mut moment = None;
            follow(&game, Deal::new(6, number), |state| {
                if game.events(state).iter().filter(is_play).count() == plays {
                    moment.get_or_insert_with(|| state.clone());
                }
            });
            if let Some(state) = moment {
                let view = View::new(&game, &state, Seat::new(number as usize % 3));
                let (more, degrees) = misfit(view, &state, &mut rng);
                (statistic, freedom) = (statistic + more, freedom + degrees);
            }
        }
        assert!(freedom >= 15.0, "after {plays} plays too little is hidden to tell");
        assert!(
            statistic < freedom + 4.5 * (2.0 * freedom).sqrt(),
            "{plays}: {statistic} on {freedom}"
        );
    }
}

#[test]
fn the_thief_is_drawn_from_the_seats_own_posterior() {
    let (game, mut rng) = (game(""), Rng::seeded(7));
    let table = Table::new(&game, |at| at.thief("445 456").tipped(1));
    assert_ne!(table.suspects(1), table.suspects(2));
    for view in [table.view(1), table.view(2)] {
        let mut sampler = view.sampler();
        let thieves: Vec<_> = (0..SAMPLES).map(|_| sampler.sample(&mut rng).thief()).collect();
        for (state, chance) in view.belief().states() {
            assert_rate(thieves.iter().filter(|&&thief| thief == state).count(), SAMPLES, chance);
        }
    }
}

#[test]
fn a_sample_has_neither_a_rivals_tip_nor_the_rides_that_nobody_heard() {
    for (changes, rides) in [("", 0), ("subway_sound=true", 1)] {
        let game = game(changes);
        let table = Table::new(&game, |at| at.thief("123 113 503 501 500 599").tipped(1));
        let sample = Table { game: &game, state: table.view(2).sample(&mut Rng::seeded(8)) };
        assert_eq!((table.metric("subway_rides"), sample.metric("subway_rides")), (1, rides));
        assert_eq!(table.suspects(1), "599");
        assert_eq!(sample.view(1).belief(), table.view(2).belief());
        assert!(table.view(2).history().since(0).eq(game.events(&sample.state).iter().copied()));
    }
}

#[test]
fn a_sample_turns_each_unseen_poster_equally_often() {
    let (game, mut rng) = (game("arrest_success_chance=1"), Rng::seeded(9));
    let mut table = Table::new(&game, |at| at.thief("709").pawn(1, "709"));
    table.act("move 709");
    let (mut sampler, mut counts) = (table.view(1).sampler(), BTreeMap::new());
    for _ in 0..SAMPLES {
        let mut sample = Table { game: &game, state: sampler.sample(&mut rng) };
        sample.act("arrest 709");
        *counts.entry(sample.view(1).poster().thief.clone()).or_insert(0) += 1;
    }
    assert!(counts.len() == 9 && !counts.contains_key(&table.view(1).poster().thief));
    counts.into_values().for_each(|count| assert_rate(count, SAMPLES, 1.0 / 9.0));
}
