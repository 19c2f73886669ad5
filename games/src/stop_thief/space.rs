//! Spaces, and sets of them.

use serde::{Deserialize, Serialize};

/// The most spaces of a board.
pub(super) const MOST_SPACES: usize = 2048;

/// A space of a [`Board`](super::Board), which has its name and everything else about it.
///
/// The numbered spaces come first, by rising number. The others follow in the board table's order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Space(u16);

impl Space {
    #[inline]
    pub(super) const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its position among [`Board::spaces`](super::Board::spaces), counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a space is. It serialises as its name in the board table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SpaceKind {
    /// A plain space in a building.
    Floor,
    /// A plain space outdoors.
    Street,
    /// A door, with two sides.
    Door,
    /// A window, with two sides. Only the thief uses it.
    Window,
    /// Something to rob.
    Crime,
    /// A subway station.
    Station,
    /// Where the detectives start.
    Agency,
}

impl SpaceKind {
    pub(super) const ALL: [Self; 7] = [
        Self::Floor,
        Self::Street,
        Self::Door,
        Self::Window,
        Self::Crime,
        Self::Station,
        Self::Agency,
    ];

    /// Its name in the board table.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Street => "street",
            Self::Door => "door",
            Self::Window => "window",
            Self::Crime => "crime",
            Self::Station => "station",
            Self::Agency => "agency",
        }
    }

    pub(super) const fn has_sides(self) -> bool {
        matches!(self, Self::Door | Self::Window)
    }
}

/// Where to draw a space, in cells of a grid whose origin is at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rectangle {
    /// Its left edge.
    pub x: u16,
    /// Its top edge.
    pub y: u16,
    /// Its width.
    pub width: u16,
    /// Its height.
    pub height: u16,
}

/// A set of spaces, one bit for each. It lives on the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpaceSet {
    pub(super) words: [u64; MOST_SPACES / 64],
}

impl SpaceSet {
    /// Whether `space` is in the set.
    #[inline]
    pub fn contains(&self, space: Space) -> bool {
        self.words.get(space.index() / 64).is_some_and(|word| word >> (space.index() % 64) & 1 == 1)
    }

    /// Adds `space`.
    #[inline]
    pub fn insert(&mut self, space: Space) {
        self.words[space.index() / 64] |= 1 << (space.index() % 64);
    }

    /// Takes `space` out.
    #[inline]
    pub fn remove(&mut self, space: Space) {
        self.words[space.index() / 64] &= !(1 << (space.index() % 64));
    }

    /// How many spaces it holds.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The space at `position` in rising order, or else how far past the last one that is.
    pub(super) fn nth(&self, mut position: usize) -> Result<Space, usize> {
        for (at, &word) in self.words.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let Some(later) = position.checked_sub(word.count_ones() as usize) else {
                let rest = (0..position).fold(word, |rest, _| rest & (rest - 1));
                return Ok(Space::at(at * 64 + rest.trailing_zeros() as usize));
            };
            position = later;
        }
        Err(position)
    }

    /// Its spaces, in rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Space> + Clone + '_ {
        self.words.iter().enumerate().flat_map(|(at, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
                Some(Space::at(at * 64 + bit))
            })
        })
    }
}

impl FromIterator<Space> for SpaceSet {
    fn from_iter<I: IntoIterator<Item = Space>>(spaces: I) -> Self {
        let mut set = Self::default();
        spaces.into_iter().for_each(|space| set.insert(space));
        set
    }
}
