//! Stop Thief: its rules, its tracker and its baseline bots.

mod arrests;
mod baselines;
mod cards;
mod moving;
mod recorded;
mod reference;
mod refusals;
mod sampling;
mod support;
mod thief;
mod tracking;
mod turns;
