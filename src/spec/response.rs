//! What `exploit` trained. The experiment that holds this rates it: one matchup, in which the
//! response has the first place and the exploited bot all others.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sleuthsim_games::InputError;
use sleuthsim_games::learning::{Harm, Weights};

/// The label of the trained bot, and its file in the output directory.
pub(crate) const RESPONSE: &str = "response";
pub(crate) const RESPONSE_FILE: &str = "response.weights";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Response {
    /// The training games that were asked for.
    pub budget: u64,
    /// Those that were played, in order.
    pub curve: Vec<Stretch>,
    /// Its weights file in hexadecimal, so that the manifest is all that a replay needs.
    weights: Arc<str>,
}

/// Consecutive training games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stretch {
    pub games: u64,
    /// Those of them in which the response tried nothing new, and its wins in those.
    pub exams: u64,
    pub wins: u64,
}

impl Response {
    pub fn new(budget: u64, curve: Vec<Stretch>, weights: &Weights) -> Self {
        let digits: String = weights.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
        Self { budget, curve, weights: digits.into() }
    }

    /// The training games that were played.
    pub fn games(&self) -> u64 {
        self.curve.iter().fold(0, |games, stretch| games.saturating_add(stretch.games))
    }

    pub fn weights(&self) -> Result<Weights, InputError> {
        let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        let bytes: Vec<_> = self.weights.as_bytes().chunks(2).map_while(byte).collect();
        Weights::from_bytes(&bytes)
    }

    /// What its training did, if that was set aside for the untrained weights.
    pub fn set_aside(&self) -> Option<Harm> {
        self.weights().ok()?.label().set_aside
    }

    /// Whether this, read from a file, fits together.
    pub(super) fn is_whole(&self) -> bool {
        self.curve
            .iter()
            .all(|stretch| stretch.wins <= stretch.exams && stretch.exams <= stretch.games)
            && self.weights().is_ok_and(|weights| weights.label().games == self.games())
            && self.games() <= self.budget
    }
}
