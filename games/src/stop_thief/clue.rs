//! What the scanner tells everyone.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{InputError, names};

/// The sound of a thief's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sound {
    /// `Cr`: he robs.
    Crime,
    /// `dr`: he is at a door.
    Door,
    /// `Gl`: he is at a window.
    Glass,
    /// `Fl`: he is on any other indoor space.
    Floor,
    /// `St`: he is on any other outdoor space.
    Street,
    /// `Sb`: he rides the subway.
    Subway,
}

impl Sound {
    const ALL: [Self; 6] =
        [Self::Crime, Self::Door, Self::Glass, Self::Floor, Self::Street, Self::Subway];

    /// Its two letters.
    pub const fn letters(self) -> &'static str {
        ["Cr", "dr", "Gl", "Fl", "St", "Sb"][self as usize]
    }
}

/// The zone that the thief is in, and the sound of his getting there.
///
/// ```
/// use sleuthsim_games::stop_thief::{Clue, Sound};
///
/// let clue: Clue = "1 CR".parse()?;
/// assert_eq!((clue.zone(), clue.sound()), (1, Sound::Crime));
/// assert_eq!(clue.to_string(), "1Cr");
/// # Ok::<(), sleuthsim_games::InputError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clue(u8);

impl Clue {
    /// The clue of `zone`, if that is one from 1 to 8.
    pub const fn new(zone: u8, sound: Sound) -> Option<Self> {
        if matches!(zone, 1..=8) { Some(Self((zone - 1) << 3 | sound as u8)) } else { None }
    }

    /// From 1 to 4 for a building, from 5 to 8 for a street.
    #[inline]
    pub const fn zone(self) -> u8 {
        (self.0 >> 3) + 1
    }

    /// What is heard.
    #[inline]
    pub const fn sound(self) -> Sound {
        Sound::ALL[(self.0 & 7) as usize]
    }

    /// A number below 64 that no other clue has.
    #[inline]
    pub(super) const fn code(self) -> u8 {
        self.0
    }

    #[inline]
    pub(super) const fn is(self, sound: Sound) -> bool {
        self.0 & 7 == sound as u8
    }

    /// The same clue from a scanner on which a ride sounds like the street.
    #[inline]
    pub(super) const fn muffled(self) -> Self {
        Self(self.0 - self.is(Sound::Subway) as u8)
    }
}

impl Display for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.zone(), self.sound().letters())
    }
}

impl Debug for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl FromStr for Clue {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let read = || {
            let (zone, letters) = text.trim().split_at_checked(1)?;
            let sound = Sound::ALL.into_iter().find(|sound| names::same(sound.letters(), letters));
            Self::new(zone.parse().ok()?, sound?)
        };
        read().ok_or_else(|| {
            InputError::new(format!(
                "`{}` is not a clue; write a zone from 1 to 8 and one of Cr, dr, Gl, Fl, St, Sb, \
                 as in `1Cr`",
                names::excerpt(text)
            ))
        })
    }
}

impl Serialize for Clue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Clue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
