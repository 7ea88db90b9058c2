//! Seeded task files, test suites and boards. One seed gives the same output on every machine.
//!
//! [`Boards`] draws solvable boards through `shuffle`, and those at a distance through a `sampler`,
//! which picks among `paths`, shuffles, `layers` and, as a last resort, a `walk`. [`Selection`] adds
//! ranges of distances, draws without repeats, and listings.

mod boards;
mod distances;
mod layers;
mod mix;
mod naming;
mod paths;
mod prover;
mod random;
mod sampler;
mod selection;
mod shuffle;
mod suite;
mod task_boards;
mod tasks;
mod walk;

pub use boards::Boards;
pub use distances::{DistanceError, Distances};
pub use selection::Selection;
pub use suite::{Suite, SuiteError};
pub use tasks::{AnsweredTask, Tasks};
