//! Searches, one algorithm a file.

mod answer;
pub(crate) mod beam;
mod event;
mod expander;
mod named;
mod outcome;
pub(crate) mod reduction;
pub(crate) mod textbook;
mod tree;
pub(crate) mod tuned;

pub use answer::{Answer, Status};
pub use event::{Event, Node};
pub use named::{Algorithm, Heuristic, Search};
pub use outcome::Outcome;
pub use tree::Tree;
pub use tuned::Shard;
