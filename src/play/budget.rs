//! How much memory the tables of games and bots may take.

use sleuthsim_games::{InputError, names, shared};

use crate::error::refuse;

const VARIABLE: &str = "SLEUTHSIM_MEMORY_MB";
const DEFAULT_MEBIBYTES: usize = 2_048;

/// In mebibytes.
#[derive(Clone, Copy)]
pub(super) struct Budget(usize);

impl Budget {
    pub const UNLIMITED: Self = Self(usize::MAX);

    /// The one that the user set. Else the default, or half of the process's limit if that is less.
    pub fn of_process() -> Result<Self, InputError> {
        let Some(text) = std::env::var_os(VARIABLE) else {
            return Ok(Self(DEFAULT_MEBIBYTES.min((address_space() >> 21) as usize)));
        };
        let text = text.to_string_lossy();
        text.trim().parse().map(Self).or_else(|_| {
            refuse!("{VARIABLE} must be a whole number, not `{}`", names::excerpt(&text))
        })
    }

    pub fn is_half_spent(self) -> bool {
        shared::bytes_in_use() >> 19 >= self.0
    }

    pub fn check(self) -> Result<(), InputError> {
        if shared::bytes_in_use() >> 20 >= self.0 {
            refuse!(
                "the tables of these rules and bots need more than {} MB, because each variant has \
                 its own. Split the sweep, vary fewer values of the keys that change cards, cases \
                 or the thief, or allow more with the environment variable {VARIABLE}",
                self.0
            );
        }
        Ok(())
    }
}

#[cfg(target_os = "linux")]
fn address_space() -> u64 {
    use nix::sys::resource::{Resource, getrlimit};
    getrlimit(Resource::RLIMIT_AS).map_or(u64::MAX, |(soft, _)| soft as _)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> u64 {
    u64::MAX
}
