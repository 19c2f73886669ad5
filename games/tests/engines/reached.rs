//! Proof that random runs came to the rare corners of the rules.

use std::collections::BTreeMap;

/// How often each named situation arose.
#[derive(Debug, Default)]
pub struct Reached(BTreeMap<String, u32>);

impl Reached {
    pub fn note(&mut self, situation: &str, arose: bool) {
        match self.0.get_mut(situation) {
            Some(count) => *count += u32::from(arose),
            None => drop(self.0.insert(situation.to_owned(), arose.into())),
        }
    }

    /// Asserts that this many situations were watched for, and that each arose a few times.
    pub fn assert_all(&self, situations: usize) {
        assert_eq!(self.0.len(), situations, "{self:#?}");
        assert!(self.0.values().all(|&count| count >= 5), "{self:#?}");
    }
}
