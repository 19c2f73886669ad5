//! Declared, checked settings: of a game's rules and of a bot's parameters.

mod columns;
mod param;
mod rules;
mod table;

use std::sync::Arc;

pub use param::{Param, Range, Value};
pub use rules::{Preset, Rules};
pub use table::{Row, Table};

use crate::{InputError, names};

/// Declared keys, each with a value within its range.
///
/// The typed getters panic on a key that is not declared with that type. That is a mistake in
/// the program, never in its input.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// What errors call a key, and whose it is.
    kind: &'static str,
    owner: String,
    entries: Vec<(Arc<Param>, Value)>,
}

impl Settings {
    pub(crate) fn new(kind: &'static str, owner: &str) -> Self {
        Self { kind, owner: owner.to_owned(), entries: Vec::new() }
    }

    /// Adds a key at its default, in place of any earlier one of that name.
    pub(crate) fn declare(&mut self, param: Param) {
        self.entries.retain(|(earlier, _)| !names::same(earlier.key(), param.key()));
        let value = param.default().clone();
        self.entries.push((Arc::new(param), value));
    }

    pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<(), InputError> {
        let position = self.position(key)?;
        let (param, value) = &mut self.entries[position];
        *value = param.parse(text)?;
        Ok(())
    }

    fn position(&self, key: &str) -> Result<usize, InputError> {
        names::find(self.kind, &self.owner, key, self.entries.iter().map(|(param, _)| param.key()))
    }

    /// Every declaration with its value, in the order declared.
    pub fn iter(&self) -> impl Iterator<Item = (&Param, &Value)> + Clone {
        self.entries.iter().map(|(param, value)| (&**param, value))
    }

    /// The declaration and value of `key`, however it is spelt.
    pub fn find(&self, key: &str) -> Result<(&Param, &Value), InputError> {
        let (param, value) = &self.entries[self.position(key)?];
        Ok((param, value))
    }

    #[track_caller]
    fn typed<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> T {
        let value = self.iter().find(|(param, _)| param.key() == key).map(|(_, value)| value);
        match value.and_then(read) {
            Some(value) => value,
            None => panic!("{} declares no {} `{key}` of that type", self.owner, self.kind),
        }
    }

    /// The value of a [`Param::flag`].
    #[track_caller]
    pub fn flag(&self, key: &str) -> bool {
        self.typed(key, |value| if let Value::Flag(flag) = value { Some(*flag) } else { None })
    }

    /// The value of a [`Param::int`], in any integer type that holds its declared range.
    #[track_caller]
    pub fn int<T: TryFrom<i64>>(&self, key: &str) -> T {
        self.typed(
            key,
            |value| if let Value::Int(int) = value { T::try_from(*int).ok() } else { None },
        )
    }

    /// The value of a [`Param::real`].
    #[track_caller]
    pub fn real(&self, key: &str) -> f64 {
        self.typed(key, |value| if let Value::Real(real) = value { Some(*real) } else { None })
    }

    /// The value of a [`Param::choice`] or a [`Param::text`].
    #[track_caller]
    pub fn text(&self, key: &str) -> &str {
        self.typed(
            key,
            |value| if let Value::Text(text) = value { Some(text.as_str()) } else { None },
        )
    }
}
