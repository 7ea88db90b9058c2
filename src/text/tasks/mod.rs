//! Task files in the layout of "Happy A to B": T, then T times a number K and two boards.
//!
//! Three parsers serve the `reader`. `regular` takes tasks that are laid out as the judge's are,
//! straight from the buffer. `general` takes any one task that `regular` stops at, and reports
//! its errors. `strict` is the validator, which takes the place of both.

mod answers;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod count;
mod format;
mod general;
mod output;
mod reader;
mod regular;
mod strict;
mod task;
#[cfg(test)]
mod tests;
mod word;

pub use answers::{FlushFirst, answer_tasks, answer_tasks_with_notes};
pub use format::{TaskFormat, TaskLimits};
pub(crate) use output::{OutputLine, OutputReader};
pub use reader::TaskReader;
pub use task::Task;
