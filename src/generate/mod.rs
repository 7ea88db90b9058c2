//! Seeded task files, test suites and boards. One seed gives the same output on every machine.

mod boards;
mod distances;
mod layers;
mod mix;
mod naming;
mod random;
mod selection;
mod shuffle;
mod suite;
mod task_boards;
mod tasks;
mod uniform;

pub use boards::{Boards, DistanceError};
pub use distances::Distances;
pub use selection::Selection;
pub use suite::{Suite, SuiteError};
pub use tasks::{AnsweredTask, Tasks};
