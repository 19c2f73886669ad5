//! The tally of what a game notes of itself: opening hands, events on the board, and the belief.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sleuthsim_games::balance::{Depth, Notes, Point, Survey};

use super::sums::{Joint, Merge, Share};
use crate::experiment::{Experiment, Method};
use crate::tally::Records;

/// How much the games of `experiment` note.
pub(crate) fn depth(experiment: &Experiment) -> Depth {
    match experiment.method {
        _ if experiment.balance => Depth::Full,
        Method::Run => Depth::Cheap,
        // With many matchups a block has few deals, and even small tallies are dear.
        _ => Depth::Free,
    }
}

/// The surveys of all matchups, each stored once. Empty until a deal has been played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Surveys {
    distinct: Vec<Survey>,
    /// For each matchup, a position in `distinct`.
    of_matchups: Vec<usize>,
}

impl Surveys {
    /// `survey` gives that of the matchup at a position.
    pub fn new(experiment: &Experiment, survey: impl Fn(usize) -> Survey) -> Self {
        let (mut distinct, mut of_games) = (Vec::new(), BTreeMap::new());
        let matchups = experiment.matchups.iter().enumerate();
        let of_matchups = matchups.map(|(position, matchup)| {
            *of_games.entry((matchup.rule_set, matchup.players())).or_insert_with(|| {
                let survey = survey(position);
                distinct.iter().position(|known| *known == survey).unwrap_or_else(|| {
                    distinct.push(survey);
                    distinct.len() - 1
                })
            })
        });
        Self { of_matchups: of_matchups.collect(), distinct }
    }

    pub fn of(&self, matchup: usize) -> Option<&Survey> {
        self.distinct.get(*self.of_matchups.get(matchup)?)
    }
}

/// The notes of consecutive games.
#[derive(Default)]
pub(crate) struct Noted {
    pub notes: Notes,
    /// For each game, where its points and its events end.
    ends: Vec<[usize; 2]>,
}

impl Noted {
    /// Ends the notes of one game.
    pub fn close_game(&mut self) {
        self.ends.push([self.notes.points.len(), self.notes.events.len()]);
    }

    /// The points and events of each of the first `count` games.
    fn games(&self, count: usize) -> impl Iterator<Item = (&[Point], &[(u8, u16)])> {
        let starts = std::iter::once(&[0, 0]).chain(&self.ends);
        starts.zip(&self.ends).take(count).map(|(start, end)| {
            (&self.notes.points[start[0]..end[0]], &self.notes.events[start[1]..end[1]])
        })
    }
}

/// One feature of the opening hands, against winning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FeatureTally {
    /// Over a deal's hands, the sums of x, x², y and xy, where x is the feature and y is 1 for a win.
    pub regression: Joint,
    /// The wins of the hands with each value.
    pub by_value: BTreeMap<u8, Share>,
}

impl FeatureTally {
    /// Adds the feature at `position` of the `features` that each of the `players` has.
    fn add(
        &mut self,
        deals: usize,
        rotations: &[Records],
        [position, features, players]: [usize; 3],
    ) {
        // For each value, the hands and the wins of each deal.
        let mut counts: Vec<[Vec<u32>; 2]> = Vec::new();
        for records in rotations {
            let games = records.noted.notes.features.chunks_exact(features * players);
            for (deal, game) in games.take(deals).enumerate() {
                let value = |seat: usize| usize::from(game[seat * features + position]);
                for seat in 0..players {
                    if value(seat) >= counts.len() {
                        counts.resize(value(seat) + 1, [vec![0; deals], vec![0; deals]]);
                    }
                    counts[value(seat)][0][deal] += 1;
                }
                if let Some((winner, _)) = records.get(deal).winner() {
                    counts[value(winner.index())][1][deal] += 1;
                }
            }
        }
        let mut sums = [(); 4].map(|()| vec![0_u32; deals]);
        for (value, [hands, wins]) in (0..=u8::MAX).zip(&counts) {
            if hands.iter().all(|&hands| hands == 0) {
                continue;
            }
            self.by_value.entry(value).or_default().add(wins, hands);
            let x = u32::from(value);
            let terms = [(x, hands), (x * x, hands), (1, wins), (x, wins)];
            for (sums, (factor, counts)) in sums.iter_mut().zip(terms).filter(|term| term.1.0 > 0) {
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += factor * count);
            }
        }
        self.regression.add(&sums.each_ref().map(Vec::as_slice));
    }
}

impl Merge for FeatureTally {
    fn merge(&mut self, other: &Self) {
        self.regression.merge(&other.regression);
        Merge::merge(&mut self.by_value, &other.by_value);
    }
}

/// What one matchup gave for its [`Survey`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SurveyTally {
    pub features: Vec<FeatureTally>,
    /// Curve after curve, for each clue: the number of points, and the sum of their values.
    pub curves: Vec<Joint>,
    /// Layer after layer, each space's share of the events.
    pub spaces: Vec<Share>,
}

impl SurveyTally {
    pub fn add(&mut self, survey: &Survey, players: usize, deals: usize, rotations: &[Records]) {
        let [features, clues, spaces] = shape(survey);
        self.features.resize_with(features, FeatureTally::default);
        for (position, feature) in self.features.iter_mut().enumerate() {
            feature.add(deals, rotations, [position, features, players]);
        }
        if clues + spaces == 0 {
            return;
        }
        // Each holds column after column.
        let (mut points, mut values) = (vec![0_u64; clues * deals], vec![0_u64; clues * deals]);
        let mut events = vec![0_u32; spaces * deals];
        let mut all_events = vec![0_u32; survey.layers.len() * deals];
        for (deal, game) in rotations.iter().flat_map(|games| games.noted.games(deals).enumerate())
        {
            for point in game.0 {
                let column = usize::from(point.curve) * Point::CLUES + usize::from(point.clue);
                points[column * deals + deal] += 1;
                values[column * deals + deal] += u64::from(point.value);
            }
            for &(layer, space) in game.1 {
                let layer = usize::from(layer);
                events[(layer * survey.spaces + usize::from(space)) * deals + deal] += 1;
                all_events[layer * deals + deal] += 1;
            }
        }
        self.curves.resize_with(clues, Joint::default);
        let columns = points.chunks(deals).zip(values.chunks(deals));
        self.curves.iter_mut().zip(columns).for_each(|(joint, pair)| joint.add(&[pair.0, pair.1]));
        self.spaces.resize_with(spaces, Share::default);
        for (column, (share, parts)) in self.spaces.iter_mut().zip(events.chunks(deals)).enumerate()
        {
            share.add(parts, &all_events[column / survey.spaces * deals..][..deals]);
        }
    }

    pub fn fits(&self, survey: &Survey) -> bool {
        survey.spaces <= survey.tiles.len()
            && [self.features.len(), self.curves.len(), self.spaces.len()] == shape(survey)
            && self.features.iter().all(|feature| feature.regression.has_columns(4))
            && self.curves.iter().all(|clue| clue.has_columns(2))
    }
}

fn shape(survey: &Survey) -> [usize; 3] {
    let clues = survey.curves.len() * Point::CLUES;
    [survey.features().count(), clues, survey.layers.len() * survey.spaces]
}

impl Merge for SurveyTally {
    fn merge(&mut self, other: &Self) {
        self.features.merge(&other.features);
        self.curves.merge(&other.curves);
        self.spaces.merge(&other.spaces);
    }
}
