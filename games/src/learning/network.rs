//! One hidden layer over sparse features.
//!
//! Every instruction set gives the same bits: each hidden unit is a lane of its own, the one sum
//! across lanes is taken in a fixed order, and no product is fused with an addition.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use super::Features;
use crate::lanes::Vectors;
use crate::{Purpose, Rng};

/// Hidden units.
const WIDTH: usize = 64;
/// A stored weight is a whole number of these.
const GRAIN: f32 = 1.0 / 4096.0;
/// The output weights see every position, and a feature's only a few, so they learn more slowly.
const OUTPUT_PACE: f32 = 0.2;
/// The first weights are spread evenly over these widths, around zero.
const FIRST_INPUTS: f32 = 0.1;
const FIRST_OUTPUTS: f32 = 0.4;

/// What some features add up to in the hidden layer. Positions that share features can share it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Sum([f32; WIDTH]);

impl Sum {
    /// That of no features.
    pub const EMPTY: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] += other.0[unit];
        }
    }

    #[inline(always)]
    fn add_times(&mut self, factor: f32, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] += factor * other.0[unit];
        }
    }

    #[inline(always)]
    fn rectified(mut self) -> Self {
        for unit in &mut self.0 {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        self
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut parts = [0.0; 16];
        for (lane, part) in parts.iter_mut().enumerate() {
            let product = |block: usize| self.0[block * 16 + lane] * other.0[block * 16 + lane];
            *part = (product(0) + product(1)) + (product(2) + product(3));
        }
        total(&parts)
    }
}

// Kept apart, or the compiler would narrow the whole network to suit this sum.
#[inline(never)]
fn total(parts: &[f32; 16]) -> f32 {
    let four: [f32; 4] =
        from_fn(|lane| (parts[lane] + parts[lane + 4]) + (parts[lane + 8] + parts[lane + 12]));
    (four[0] + four[2]) + (four[1] + four[3])
}

/// Gives the chance of each of some outcomes, its *heads*, that exclude each other. What is left of
/// the whole is the chance of none.
#[derive(Clone, Debug)]
pub struct Network {
    /// One for each feature.
    inputs: Vec<Sum>,
    /// One for each head.
    outputs: Vec<Sum>,
    /// Added to the log-odds of every head.
    offset: f32,
    level: Level,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (&self.inputs, &self.outputs, self.offset) == (&other.inputs, &other.outputs, other.offset)
    }
}

impl Network {
    /// One that has learnt nothing, and whose chances are noise.
    ///
    /// # Panics
    /// If there are more features than [`Features::LIMIT`].
    pub fn new(features: usize, heads: usize, seed: u64) -> Self {
        const FIRST_WEIGHTS: Purpose = Purpose::named("first weights");
        assert!(features <= Features::LIMIT, "too many features");
        let mut rng: Rng = crate::Deal::new(seed, 0).stream(FIRST_WEIGHTS);
        let mut rows = |count: usize, width: f32| -> Vec<Sum> {
            (0..count).map(|_| Sum(from_fn(|_| (rng.unit() as f32 - 0.5) * width))).collect()
        };
        let (inputs, outputs) = (rows(features, FIRST_INPUTS), rows(heads, FIRST_OUTPUTS));
        Self { inputs, outputs, offset: 0.0, level: Vectors::allowed_level() }
    }

    /// Makes every log-odds nearly zero, so that it hardly blurs a prior. Noise in a feature's first
    /// weights would take longer to unlearn than what little the feature has to teach.
    pub(super) fn hushed(mut self) -> Self {
        self.inputs.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight *= 0.05);
        self
    }

    /// Adds `log_odds` to those of every head, in all positions alike.
    pub(super) fn shift(&mut self, log_odds: f32) {
        self.offset += log_odds;
    }

    /// How many features it knows.
    pub fn features(&self) -> usize {
        self.inputs.len()
    }

    /// How many outcomes it rates.
    pub fn heads(&self) -> usize {
        self.outputs.len()
    }

    #[inline(always)]
    fn added(&self, base: &Sum, features: &[u16]) -> Sum {
        let mut sum = *base;
        for &feature in features {
            sum.add(&self.inputs[usize::from(feature)]);
        }
        sum
    }

    /// `base` with these features too.
    pub fn sum(&self, base: &Sum, features: &[u16]) -> Sum {
        dispatch!(self.level, _ => self.added(base, features))
    }

    /// The log-odds of the first head against none, for `base` with these features too.
    pub fn log_odds(&self, base: &Sum, features: &[u16]) -> f32 {
        let first = &self.outputs[0];
        self.offset + dispatch!(self.level, _ => self.added(base, features).rectified().dot(first))
    }

    /// Writes the chance of each head, for `base` with these features too.
    pub fn chances(&self, base: &Sum, features: &[u16], chances: &mut [f32]) {
        dispatch!(self.level, _ => self.rate(&self.added(base, features).rectified(), 0.0, chances));
    }

    /// The chance that has these log-odds.
    #[inline]
    pub fn chance(log_odds: f32) -> f32 {
        1.0 / (1.0 + libm::expf(-log_odds))
    }

    #[inline(always)]
    fn rate(&self, hidden: &Sum, prior: f32, chances: &mut [f32]) {
        let (prior, mut whole) = (prior + self.offset, 1.0);
        for (chance, output) in chances.iter_mut().zip(&self.outputs) {
            *chance = libm::expf((prior + hidden.dot(output)).clamp(-30.0, 30.0));
            whole += *chance;
        }
        for chance in chances {
            *chance /= whole;
        }
    }

    /// One step down the cross-entropy towards `targets`. Writes the chances from before it, in
    /// which `prior` was added to each log-odds.
    pub(super) fn learn(
        &mut self,
        features: &[u16],
        prior: f32,
        targets: &[f32],
        rate: f32,
        chances: &mut [f32],
    ) {
        dispatch!(self.level, _ => self.descend(features, prior, targets, rate, chances));
    }

    #[inline(always)]
    fn descend(
        &mut self,
        features: &[u16],
        prior: f32,
        targets: &[f32],
        rate: f32,
        chances: &mut [f32],
    ) {
        let hidden = self.added(&Sum::EMPTY, features).rectified();
        self.rate(&hidden, prior, chances);
        let mut back = Sum::EMPTY;
        for (head, output) in self.outputs.iter_mut().enumerate() {
            let step = rate * (targets[head] - chances[head]);
            back.add_times(step, output);
            output.add_times(OUTPUT_PACE * step, &hidden);
        }
        for unit in 0..WIDTH {
            back.0[unit] = if hidden.0[unit] > 0.0 { back.0[unit] } else { 0.0 };
        }
        for &feature in features {
            self.inputs[usize::from(feature)].add(&back);
        }
    }

    /// Becomes `other`, and keeps its memory.
    pub(super) fn copy(&mut self, other: &Self) {
        self.inputs.clone_from(&other.inputs);
        self.outputs.clone_from(&other.outputs);
        self.offset = other.offset;
    }

    /// Every weight in two bytes, low byte first: feature by feature, head by head, and the offset.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.inputs.iter().chain(&self.outputs).flat_map(|row| row.0);
        let weights = weights.chain([self.offset]);
        weights.flat_map(|weight| (libm::roundf(weight / GRAIN) as i16).to_le_bytes()).collect()
    }

    /// Reads [`Network::to_bytes`], unless their length is wrong.
    pub(super) fn from_bytes(features: usize, heads: usize, bytes: &[u8]) -> Option<Self> {
        let (bytes, &offset) = bytes.split_last_chunk()?;
        let (rows, rest) = bytes.as_chunks::<{ 2 * WIDTH }>();
        if !rest.is_empty() || Some(rows.len()) != features.checked_add(heads) {
            return None;
        }
        let weight = |pair: [u8; 2]| f32::from(i16::from_le_bytes(pair)) * GRAIN;
        let row = |bytes: &[u8; 2 * WIDTH]| Sum(from_fn(|unit| weight(bytes.as_chunks().0[unit])));
        let mut inputs: Vec<_> = rows.iter().map(row).collect();
        let outputs = inputs.split_off(features);
        Some(Self { inputs, outputs, offset: weight(offset), level: Vectors::allowed_level() })
    }

    /// This network as its file holds it.
    pub(super) fn rounded(&self) -> Self {
        Self::from_bytes(self.features(), self.heads(), &self.to_bytes()).expect("its own bytes")
    }
}
