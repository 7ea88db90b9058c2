//! Reading and writing boards, moves and task files.
//!
//! Every reader sees its input through one scanner, so all of them take the same encodings,
//! line ends, spaces and comments, and report errors in the same way.

mod boards;
mod cure;
mod error;
mod memory;
mod moves;
mod note;
mod prose;
mod scanner;
mod sheet;
mod target;
mod tasks;
mod utf8;
mod values;
mod written;

pub use boards::{BoardReader, from_hexadecimal, parse_board};
pub use cure::Cure;
pub use error::{ReadError, ReadErrorKind};
pub use memory::parse_memory;
pub use moves::Notation;
pub use note::Note;
pub use sheet::{Sheet, SheetRow};
pub use target::Target;
pub(crate) use tasks::{OutputLine, OutputReader};
pub use tasks::{Task, TaskFormat, TaskLimits, TaskReader, answer_tasks};
pub(crate) use values::{by_name, serde_as_text};
pub use written::Written;
