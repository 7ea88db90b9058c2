//! Reading and writing boards, moves and task files.
//!
//! Every reader sees its input through one scanner, so all of them take the same encodings,
//! line ends, spaces and comments, and report faults in the same way.

mod boards;
mod error;
mod moves;
mod scanner;
mod tasks;
mod values;
mod written;

pub use boards::{BoardReader, parse_board};
pub use error::{ReadError, ReadErrorKind};
pub use moves::Notation;
pub use tasks::{Task, TaskReader, answer_tasks};
pub(crate) use values::{by_name, serde_as_text};
pub use written::Written;
