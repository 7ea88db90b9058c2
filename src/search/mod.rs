//! Searches, one algorithm a file.

mod answer;

pub use answer::{Answer, Status};
