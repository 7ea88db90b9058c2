//! The textbook searches by name, and what searches report.
//!
//! Each engine has a folder: `ida` proves, `beam` and `reduction` find short solutions, and
//! `textbook` shows the classic algorithms. `short` combines the two that prove nothing, with a
//! `sweep` of small beams over a large board, and
//! `shortening` mends a given solution.

pub(crate) mod beam;
pub(crate) mod ida;
pub(crate) mod reduction;
mod results;
pub(crate) mod short;
pub(crate) mod shortening;
mod sweep;
pub(crate) mod textbook;

pub use ida::Shard;
pub use results::{Answer, Event, Node, Outcome, Status};
pub use textbook::{Algorithm, Search, Weight};

pub use crate::heuristic::{CustomHeuristic, Heuristic};
// It draws `Event`s, so it can be had from here too.
pub use crate::render::Tree;
