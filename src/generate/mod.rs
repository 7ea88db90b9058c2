//! Seeded task files and boards. One seed gives the same output on every machine.

mod boards;
mod random;
mod tasks;

pub use boards::{Boards, DistanceError};
pub use tasks::Tasks;
