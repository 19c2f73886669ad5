//! Adding the tally of some deals to that of others.

use std::collections::BTreeMap;

/// A tally to which that of other deals can be added. An empty one takes any shape.
pub trait Merge: Default {
    /// Adds the deals of `other`.
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: &Self) {
        *self = self.wrapping_add(*other);
    }
}

impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut().zip(other).for_each(|(own, other)| own.merge(other));
    }
}

impl<K: Copy + Ord, T: Merge> Merge for BTreeMap<K, T> {
    fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(&key, other)| self.entry(key).or_default().merge(other));
    }
}

/// Merges a struct field by field. It does not compile unless every field is named.
macro_rules! merge_fields {
    ($tally:ty: $($field:ident),+) => {
        impl $crate::stats::Merge for $tally {
            fn merge(&mut self, Self { $($field),+ }: &Self) {
                $($crate::stats::Merge::merge(&mut self.$field, $field);)+
            }
        }
    };
}
pub(crate) use merge_fields;
