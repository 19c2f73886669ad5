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
mod stored;
mod sweep;
mod tournament;
mod toy;
mod track;
