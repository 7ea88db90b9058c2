//! Seeded task files and boards. One seed gives the same output on every machine.

mod random;
mod tasks;

pub use tasks::Tasks;
