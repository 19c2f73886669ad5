//! What the commands do, apart from reading flags and printing. A driver that plays many
//! experiments builds on [`Lab`].

mod analyse;
mod charts;
mod check_bot;
mod decisions;
mod exploit;
mod lab;
mod learn;
mod merge;
mod replay;
mod report;
mod request;
mod run;
mod side_by_side;
mod spread;
mod track;
mod train;
mod tune;
mod verify;

pub use analyse::{analyse, analyse_view};
pub use charts::save_charts;
pub(crate) use check_bot::check_bot;
pub use decisions::Decisions;
pub use exploit::exploit;
pub use lab::{Evaluation, Lab};
pub use merge::merge;
pub(crate) use replay::draw;
pub use replay::replay;
pub(crate) use report::report;
pub use request::{Request, Task};
pub(crate) use request::{names_file, names_manifest, restore};
pub use run::{Options, run};
pub(crate) use side_by_side::side_by_side;
pub use spread::{Cluster, Order, Part, plan_part, play_part, spread};
pub use track::{Notebook, ranking};
pub use train::train;
pub use tune::tune;
pub use verify::verify;
