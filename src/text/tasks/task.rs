//! One question of a task file.

use std::borrow::Cow;
use std::fmt::{self, Write};

use crate::binary::{self, State};
use crate::puzzle::{Board, Puzzle, Tile};

/// One question: can board A become board B in at most K moves?
///
/// It prints as a task file holds it: K, and then each row on a line of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    /// K, the most moves allowed.
    pub within: u64,
    boards: Boards,
}

/// Boards of "Happy A to B" are always held as states, which need no allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Boards {
    Binary([State; 2]),
    Other(Box<Puzzle>),
}

impl Task {
    /// Asks whether `puzzle` can be solved in at most `within` moves.
    pub fn new(puzzle: Puzzle, within: u64) -> Self {
        match State::pair(&puzzle) {
            Some(states) => Self::binary(states, within),
            None => Self { within, boards: Boards::Other(Box::new(puzzle)) },
        }
    }

    pub(crate) fn binary(states: [State; 2], within: u64) -> Self {
        Self { within, boards: Boards::Binary(states) }
    }

    /// The text of a task file that holds `tasks`.
    pub(crate) fn file<'a>(tasks: impl ExactSizeIterator<Item = &'a Self>) -> String {
        let count = format!("{}\n", tasks.len());
        tasks.fold(count, |text, task| text + &task.to_string() + "\n")
    }

    /// Boards A and B, and the rules between them.
    pub fn puzzle(&self) -> Cow<'_, Puzzle> {
        match &self.boards {
            Boards::Binary(states) => {
                let [start, goal] = states.map(Board::from);
                Cow::Owned(Puzzle::new(start, goal).expect("both boards are 3x3"))
            }
            Boards::Other(puzzle) => Cow::Borrowed(puzzle),
        }
    }

    /// Boards A and B in the task file's characters, each on one line: `0x0/101/011`.
    pub fn boards(&self) -> [String; 2] {
        self.rows('/').map(|mut line| {
            // Without its slash, a single row would read back as a flat list of a square.
            line.truncate(line.len() - usize::from(line.matches('/').count() > 1));
            line
        })
    }

    /// The rows of boards A and B, with `end` after each.
    fn rows(&self, end: char) -> [String; 2] {
        match &self.boards {
            Boards::Binary(states) => states.map(|state| rows(&state.into(), end)),
            Boards::Other(puzzle) => [puzzle.start(), puzzle.goal()].map(|board| rows(board, end)),
        }
    }

    /// The answer, if the built-in table has it.
    #[inline]
    pub(crate) fn built_in_answer(&self) -> Option<bool> {
        let Boards::Binary([start, goal]) = self.boards else { return None };
        Some(binary::within(start, goal, self.within))
    }
}

fn rows(board: &Board, end: char) -> String {
    let mut text = String::with_capacity(board.shape().cells() + board.shape().rows());
    for row in board.tiles().chunks(board.shape().cols()) {
        for &tile in row {
            match tile {
                Tile::Blank => text.push('x'),
                Tile::Number(digit @ ..10) => text.push((b'0' + digit as u8).into()),
                tile => write!(text, "{tile}").expect("a string takes any text"),
            }
        }
        text.push(end);
    }
    text
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [start, goal] = self.rows('\n');
        write!(f, "{}\n{start}{}", self.within, goal.trim_end())
    }
}
