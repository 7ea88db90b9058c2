//! Seeded task files, test suites and boards. One seed gives the same output on every machine.

mod boards;
mod distances;
mod layers;
mod mix;
mod naming;
mod puzzle_tasks;
mod random;
mod selection;
mod shuffle;
mod suite;
mod tasks;
mod uniform;

pub use boards::{Boards, DistanceError};
pub use distances::Distances;
pub use puzzle_tasks::{AnsweredTask, PuzzleTasks};
pub use selection::Selection;
pub use suite::{Suite, SuiteError};
pub use tasks::Tasks;
