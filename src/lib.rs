//! Exact answers to sliding-tile puzzles, from precomputed tables.

mod budget;
mod format;
mod heuristic;
mod puzzle;

pub mod binary;
pub mod generate;
pub mod search;
pub mod text;

pub use budget::{Budget, Cancel, Limit, Progress};
pub use format::TableError;
pub use puzzle::{Board, BoardError, Goal, IllegalMove, Move, Puzzle, Shape, Solvability, Tile};
pub use search::{Answer, Status};
