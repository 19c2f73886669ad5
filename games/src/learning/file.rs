//! The bytes of a weights file: a line that names the format, a line of JSON that says what the
//! weights are for, the weights, and the SHA-256 of all that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Harm, Network};
use crate::{Game, InputError, names};

const MAGIC: &str = "sleuthsim weights ";
const FORMAT: u32 = 1;

/// What a network is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sight {
    Truth,
    View,
}

/// What a network is for, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// The game's name.
    pub game: String,
    /// The number of seats.
    pub players: usize,
    /// How the rules differ from the standard ones. A setting that is newer than the file is
    /// absent, as is one at its default. A table is named by its hash.
    pub changes: BTreeMap<String, String>,
    /// How many games it learnt from.
    pub games: u64,
    /// Their seed.
    pub seed: u64,
    /// The bots that played them, apart from itself.
    pub against: Vec<String>,
    /// What those games did, if they made it weaker. It is then the untrained network.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_aside: Option<Harm>,
    pub(super) sees: Sight,
    /// The version of what the features mean.
    pub(super) layout: u32,
    features: usize,
    heads: usize,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// How the rules of `game` differ from the standard ones, as in [`Label::changes`].
pub fn changes<G: Game>(game: &G) -> BTreeMap<String, String> {
    let (rules, standard) = (game.rules(), G::standard_rules());
    let differs =
        |key: &str, value| !standard.settings().find(key).is_ok_and(|(_, it)| it == value);
    let settings = rules.settings().iter().filter(|(param, value)| differs(param.key(), *value));
    let settings = settings.filter(|(param, value)| {
        standard.settings().find(param.key()).is_ok() || param.default() != *value
    });
    let tables = rules.tables().iter().filter(|table| !standard.tables().contains(table));
    let groups = rules.groups().filter(|group| !rules.added(group).is_empty());
    (settings.map(|(param, value)| (param.key().to_owned(), value.to_string())))
        .chain(tables.map(|it| (it.name().to_owned(), hex(&Sha256::digest(it.to_csv())[..8]))))
        .chain(groups.map(|group| (format!("added {group}"), rules.added(group).join(" "))))
        .collect()
}

impl Label {
    /// That of a network which has learnt nothing.
    pub(super) fn new<G: Game>(game: &G, sees: Sight, layout: u32, network: &Network) -> Self {
        Self {
            game: G::NAME.to_owned(),
            players: game.players(),
            changes: changes(game),
            games: 0,
            seed: 0,
            against: Vec::new(),
            set_aside: None,
            sees,
            layout,
            features: network.features(),
            heads: network.heads(),
        }
    }

    /// Says how a network with this label fails to serve as one with `wanted`.
    pub(super) fn check(&self, wanted: &Self) -> Result<(), InputError> {
        let spelt = |label: &Self, key: &str| {
            label
                .changes
                .get(key)
                .map_or("standard".into(), |it| format!("`{}`", names::excerpt(it)))
        };
        let mut keys = self.changes.keys().chain(wanted.changes.keys());
        let cause = if self.sees != wanted.sees {
            match self.sees {
                Sight::Truth => "judge games from their secrets, so no bot may use them",
                Sight::View => "are those of a bot, which cannot judge a true state",
            }
            .to_owned()
        } else if self.game != wanted.game {
            format!("are for {}, not {}", names::excerpt(&self.game), wanted.game)
        } else if let Some(key) =
            keys.find(|key| self.changes.get(*key) != wanted.changes.get(*key))
        {
            let (there, here, key) = (spelt(self, key), spelt(wanted, key), names::excerpt(key));
            format!("are for other rules: `{key}` is {there} in them and {here} here")
        } else if self.players != wanted.players {
            format!("are for {} players, not {}", self.players, wanted.players)
        } else if (self.layout, self.features, self.heads)
            != (wanted.layout, wanted.features, wanted.heads)
        {
            "have features that this release of sleuthsim does not know".to_owned()
        } else {
            return Ok(());
        };
        Err(InputError::new(format!("the weights {cause}")))
    }
}

pub(super) fn write(label: &Label, network: &Network) -> Vec<u8> {
    let label = serde_json::to_string(label).expect("a label is plain data");
    let mut bytes = format!("{MAGIC}{FORMAT}\n{label}\n").into_bytes();
    bytes.extend(network.to_bytes());
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

fn line(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (line, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
    Some((str::from_utf8(line).ok()?, &rest[1..]))
}

pub(super) fn read(bytes: &[u8]) -> Result<(Label, Network), InputError> {
    let damaged = || {
        InputError::new(
            "the weights are damaged: cut short, edited, or copied as text; copy the file again",
        )
    };
    let Some(rest) = bytes.strip_prefix(MAGIC.as_bytes()) else {
        let what = if bytes.is_empty() { "it is empty, and so" } else { "it is" };
        return Err(InputError::new(format!("{what} no weights file of sleuthsim")));
    };
    let (format, rest) = line(rest).ok_or_else(damaged)?;
    if let Ok(format) = format.parse::<u32>()
        && format > FORMAT
    {
        return Err(InputError::new(format!(
            "the weights have format {format}, and this release reads up to {FORMAT}; upgrade sleuthsim"
        )));
    }
    let (rest, hash) = rest.split_last_chunk::<32>().ok_or_else(damaged)?;
    if Sha256::digest(&bytes[..bytes.len() - hash.len()])[..] != hash[..] {
        return Err(damaged());
    }
    let (label, weights) = line(rest).ok_or_else(damaged)?;
    let label: Label = serde_json::from_str(label).map_err(|_| damaged())?;
    let network = Network::from_bytes(label.features, label.heads, weights).ok_or_else(damaged)?;
    Ok((label, network))
}

/// The SHA-256 of a whole file, as `sha256sum` prints it.
pub(super) fn hash(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}
