//! Stop Thief: its rules, its tracker and its baseline bots.

mod reference;
mod support;
