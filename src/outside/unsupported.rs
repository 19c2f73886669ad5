//! Takes the place of `process.rs` on a system without process groups and `poll`.

use std::io::{self, ErrorKind};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub(super) enum Process {}

impl Process {
    pub fn start(_: Command) -> io::Result<Self> {
        let cause = "a bot in another process needs a Unix system, such as Linux, macOS or WSL";
        Err(io::Error::new(ErrorKind::Unsupported, cause))
    }

    pub fn ask(&mut self, _: &[u8], _: Duration, _: &AtomicBool) -> Result<Vec<u8>, String> {
        match *self {}
    }

    pub fn close_input(&mut self) {}

    pub fn await_exit(&mut self, _: Instant) {}

    pub fn last_words(self) -> Vec<String> {
        match self {}
    }
}
