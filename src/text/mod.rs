//! Reading and writing boards, moves and task files.
//!
//! Every reader sees its input through one scanner, so all of them take the same encodings,
//! line ends, spaces and comments, and report errors in the same way.
//!
//! # The finer rules
//!
//! `docs/input.md` lists the spellings. These rules settle the doubtful cases.
//!
//! - UTF-16 needs its byte order mark for more than ASCII. A comment may hold any bytes, a final
//!   Ctrl-Z is ignored, and a spreadsheet's error, such as `#N/A`, is refused.
//! - Rows split into characters only if none of them has a separator. Quotes are ignored.
//! - A `#` starts a comment, unless only cells follow it and it either touches a number before it
//!   or completes a whole board or a row as wide as its neighbour. It must then be the only blank.
//! - One cell is no board. Cells that stand one a row need a size, unless they are between slashes
//!   and fill no other rectangle. So do lines in one pair of brackets that are not a square's rows.
//! - A line that marks its rows is one board. Other lines, up to an empty one, are a board each, or
//!   square grids, or one grid, whichever gives every board its blanks. If two layouts do, the one
//!   with the tiles 1 to n wins, and otherwise a size is needed.
//! - A first line that could be a size or a row is whichever gives the tiles 1 to n. A header of
//!   the number of tiles, and then `-1` or the last cell's index, is skipped with a note.
//! - A first line `0,1,…,8` between commas, semicolons or tabs is refused, since pandas writes such
//!   a header. A count or a header of names above it shows that it is a board.
//! - A title has at least as many words as cells, and stands above all the data. Ruled lines,
//!   `sep=;` and Markdown fences are skipped too.
//! - In a file of pairs, a count is of pairs, and a label must agree with its board's place.
//!
//! | what | at most |
//! |---|---|
//! | a word in a task file | 64 bytes, or a board's cells |
//! | the tokens of one line of boards | 65,536, of 655,360 bytes in all |
//! | titles and header rows | 16 lines, of 4,096 bytes each in a task file |
//! | notes on one input | the first 32 |
//! | bracket nesting | 16 |
//! | a run of spaces, marks and comments, or a board in one pair of brackets | 8 MiB |
//! | moves | 10 million, plus 3 × cells × (rows + columns) |
//! | a sheet | 64 MiB, 1,048,576 rows and 16,384 columns |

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
pub use tasks::{
    FlushFirst, Task, TaskFormat, TaskLimits, TaskReader, answer_tasks, answer_tasks_with_notes,
};
pub(crate) use tasks::{OutputLine, OutputReader};
pub(crate) use values::{by_name, serde_as_text};
pub use written::Written;
