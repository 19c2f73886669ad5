//! What can go wrong, and the exit code of each kind.

use std::fmt::{self, Display};
use std::path::Path;

use sleuthsim_games::{InputError, Seat};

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

impl std::error::Error for GameError {}

/// Returns an [`InputError`] with a formatted message, converted to the function's error type.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(::sleuthsim_games::InputError::new(format!($($message)*)).into())
    };
}
pub(crate) use refuse;

/// `path` as one word of a shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-+=:,".contains(letter);
    if text.chars().all(is_plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The command that a message should tell the user to run: `sleuthsim`, or their own program.
pub(crate) fn program_name() -> String {
    match std::env::args_os().next().as_deref().map(Path::new) {
        // Under an interpreter, the first word is not a command of ours.
        Some(path)
            if !path.file_name().is_some_and(|name| {
                name.to_string_lossy().to_lowercase().starts_with("python")
            }) =>
        {
            shell_word(path)
        }
        _ => "sleuthsim".to_owned(),
    }
}
