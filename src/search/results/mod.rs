//! What searches report.

mod answer;
mod event;
mod outcome;

pub use answer::{Answer, Status};
pub use event::{Event, Node};
pub use outcome::Outcome;
