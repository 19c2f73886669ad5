//! The instruction sets that batches are compiled for, and which of them this processor has.

use std::sync::OnceLock;

#[cfg(target_arch = "aarch64")]
use fearless_simd::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use fearless_simd::x86::{Avx2, Avx512};
use fearless_simd::{Level, Simd};

/// An instruction set that this processor has. Each variant holds the proof of that.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

static WIDEST_ALLOWED: OnceLock<Option<Vectors>> = OnceLock::new();

impl Vectors {
    /// Holds the bots that this process builds from now on to `vectors`, or with none to the base
    /// instructions. Only the first call counts.
    pub fn allow(vectors: Option<Self>) {
        WIDEST_ALLOWED.get_or_init(|| vectors);
    }

    /// The instructions for a bot's own vector code, outside of any batch.
    pub fn allowed_level() -> Level {
        match WIDEST_ALLOWED.get() {
            None => Level::new(),
            Some(None) => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Some(Some(Self::Avx512(simd))) => simd.level(),
            #[cfg(target_arch = "x86_64")]
            Some(Some(Self::Avx2(simd))) => simd.level(),
            #[cfg(target_arch = "aarch64")]
            Some(Some(Self::Neon(simd))) => simd.level(),
        }
    }

    /// All that this processor has, widest first. With none, games are played one at a time.
    pub fn available() -> Vec<Self> {
        #[allow(unused_variables, reason = "other processors have no use for it")]
        let level = Level::new();
        let found: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Self::Neon),
        ];
        found.into_iter().flatten().collect()
    }

    /// About how many plain turns cost as much as one of a batch, however few lanes are busy.
    pub fn break_even(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => 8,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 14,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => 28,
        }
    }

    /// Its name in the environment and in a manifest.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// Evaluates `$work` in the instructions of `$vectors`, with `$simd` as their token.
///
/// `fearless_simd::dispatch!` would also compile it for SSE2 and SSE4.2, in which a batch gains
/// too little to be played.
macro_rules! with_simd {
    ($vectors:expr, $simd:ident => $work:expr) => {
        match $vectors {
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Vectors::Avx512($simd) => with_simd!($simd => $work),
            #[cfg(target_arch = "x86_64")]
            $crate::lanes::Vectors::Avx2($simd) => with_simd!($simd => $work),
            #[cfg(target_arch = "aarch64")]
            $crate::lanes::Vectors::Neon($simd) => with_simd!($simd => $work),
        }
    };
    ($simd:ident => $work:expr) => {
        $crate::lanes::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}

pub(crate) use with_simd;
