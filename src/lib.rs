//! Exact answers to sliding-tile puzzles, from precomputed tables: can board A become board B
//! in at most K moves, in how few, and by which?
//!
//! ```
//! use slidetab::{Goal, Puzzle, Solver};
//!
//! let board = "8 6 7
//!              2 5 4
//!              3 _ 1".parse()?;
//! let answer = Solver::in_memory().solve(&Puzzle::with_goal(board, Goal::Standard)?);
//! assert_eq!(answer.length(), Some(31));
//! assert!(answer.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`binary`] answers the 3×3 puzzle of `0`s and `1`s, "Happy A to B", by one lookup.
//! - [`Solver`] takes any rectangle, goal and tiles, within a [`Budget`]. A [`Puzzle`] is a start
//!   and its [`Rules`], which may have walls, free cells, several blanks or multi-tile moves.
//!   Under all of them, a [`Solution`] is a sequence of [`Move`]s.
//! - [`text`] reads boards, moves and task files as people write them.
//! - [`judge`] answers task files of any shape and tiles, and checks a program's output;
//!   [`stress`] finds a small file on which a program fails.
//! - [`search`] and [`compare`] run the textbook algorithms; [`generate`] and [`render`] make
//!   puzzles and pictures; [`grade`] judges other people's solutions.
//!
//! The `native` feature brings the table cache and threads, and `cli` the command. Both are on
//! by default; with neither, the crate builds for WebAssembly.

// Lets unit tests share the oracle of the integration tests.
#[cfg(test)]
extern crate self as slidetab;

mod answer;
mod budget;
#[cfg(feature = "native")]
mod destination;
mod engine;
mod puzzle;
mod record;
mod solver;
mod tables;
mod textbook;

pub mod binary;
pub mod compare;
pub mod generate;
pub mod grade;
pub mod judge;
pub mod render;
pub mod stress;
pub mod text;

/// The textbook searches by name, and what they report.
pub mod search {
    pub use crate::textbook::{
        Algorithm, CustomHeuristic, Event, Heuristic, Node, Outcome, Search, Weight,
    };
}

pub use answer::{Answer, Status};
pub use budget::{Budget, Cancel, Limit, Progress};
#[cfg(feature = "native")]
pub use destination::Destination;
pub use engine::classic::ida::Shard;
pub use puzzle::{
    Board, BoardError, Cell, Direction, Goal, IllegalMove, Metric, Move, Obstacle, Puzzle, Rule,
    Rules, Shape, Solution, Solvability, Tile, Unsupported,
};
pub use record::Record;
pub use solver::{
    BuildError, Estimator, FirstMoves, Guide, Hint, Lengths, Lookup, NoHint, Query, Review,
    ReviewedMove, Saving, Shortened, SolutionCount, Solver, Unfinished, Verdict,
};
#[cfg(feature = "native")]
pub use tables::{Cache, CachedTable};
pub use tables::{TableError, TableStorage};

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/review.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
