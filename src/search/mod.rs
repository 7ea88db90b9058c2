//! Searches, one algorithm a file.

mod answer;
pub(crate) mod beam;
mod expander;
pub(crate) mod reduction;
pub(crate) mod tuned;

pub use answer::{Answer, Status};
pub use tuned::Shard;
