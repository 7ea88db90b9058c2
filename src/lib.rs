//! Exact answers to sliding-tile puzzles, from precomputed tables.

// Lets unit tests share the oracle of the integration tests.
#[cfg(test)]
extern crate self as slidetab;

mod budget;
mod cache;
mod format;
mod heuristic;
mod puzzle;
mod solver;
mod table;

pub mod binary;
pub mod compare;
pub mod generate;
pub mod search;
pub mod text;

pub use budget::{Budget, Cancel, Limit, Progress};
#[cfg(feature = "native")]
pub use cache::{Cache, CachedTable};
pub use format::TableError;
pub use puzzle::{Board, BoardError, Goal, IllegalMove, Move, Puzzle, Shape, Solvability, Tile};
pub use search::{Answer, Shard, Status};
pub use solver::{BuildError, Query, Solver, Unfinished, Verdict};
