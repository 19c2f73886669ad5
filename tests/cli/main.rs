//! The command line, tested as its users meet it.

mod bad_input;
mod compare;
mod faults;
mod files;
#[cfg(unix)]
mod long_runs;
mod replay;
mod report;
mod run;
mod sandbox;
mod shards;
mod sweep;
mod tournament;
mod toy;
mod track;
