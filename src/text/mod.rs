//! Text on its way in and out: decoding files, and spelling numbers and commands.

mod decode;
mod format;
mod shell;

pub(crate) use decode::read_text;
pub(crate) use format::{Unit, aligned, count, per_cent};
pub(crate) use shell::{program_name, shell_word};
