//! Ctrl-C, and the other signals that ask a run to stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

#[cfg(unix)]
const SIGNALS: &[c_int] = &[SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[SIGINT, SIGTERM];

/// A process has one set of signal handlers, so this cannot belong to a run.
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    // Whoever started us under `nohup`, or as a script's background job, wants us to go on.
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        signal_hook::flag::register(signal, Arc::clone(&flag)).expect("it can be handled");
    }
    flag
});

pub(super) struct Interruption(&'static AtomicBool);

impl Interruption {
    pub fn from_now_on() -> Self {
        HAS_COME.store(false, Ordering::Relaxed);
        Self(&HAS_COME)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's action without changing it")]
fn is_ignored(signal: c_int) -> bool {
    use nix::libc;
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
