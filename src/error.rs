//! What can go wrong, and the exit code of each kind.

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use sleuthsim_games::{BotError, InputError, Seat};

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be used, and no game was played.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A game could not be played to its end.
    #[error(transparent)]
    Game(#[from] Box<GameError>),
    /// Anything else, such as a full disk or results that do not verify.
    #[error("{0}")]
    Failed(String),
    /// The user asked to stop.
    #[error("{0}")]
    Interrupted(String),
}

impl Error {
    /// The process's exit code.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Input(_) => 2,
            Self::Game(_) | Self::Failed(_) => 1,
            Self::Interrupted(_) => 130,
        }
    }
}

/// A bot failed, panicked or played illegally.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameError {
    /// The seat and label of the bot, unless the game itself panicked.
    pub bot: Option<(Seat, String)>,
    /// What happened.
    pub cause: String,
    /// The run's seed.
    pub seed: u64,
    /// The matchup, counted from 1.
    pub matchup: usize,
    /// The game within the matchup, counted from 1.
    pub game_number: u64,
    /// What the user can do next, if anything.
    pub advice: String,
    pub(crate) source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Display for GameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.bot {
            Some((seat, label)) => write!(formatter, "bot `{label}` in seat {seat}")?,
            None => formatter.write_str("the engine")?,
        }
        let Self { cause, seed, matchup, game_number, advice, .. } = self;
        write!(
            formatter,
            " failed in game {game_number} of matchup {matchup}, seed {seed}: {cause}"
        )?;
        if advice.is_empty() { Ok(()) } else { write!(formatter, "\n{advice}") }
    }
}

impl std::error::Error for GameError {
    /// The error that the bot gave, if it gave one.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

/// A bot's failure that belongs to no game. It stops the run, since a forfeit would be a wrong result.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fatal(#[source] pub BotError);

/// Runs code that is not ours. The error says how it panicked.
#[inline]
pub(crate) fn caught<T>(run: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|payload| {
        let text = payload.downcast_ref::<&str>().copied();
        let text = text.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        format!("it panicked: {}", text.unwrap_or("no message"))
    })
}

/// Returns an [`InputError`] with a formatted message, converted to the function's error type.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(::sleuthsim_games::InputError::new(format!($($message)*)).into())
    };
}
pub(crate) use refuse;
