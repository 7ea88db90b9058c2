//! Moves as text that is made while it is written. A large board's solution, as tiles, takes
//! several times the memory of its moves.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Notation;
use crate::puzzle::{Board, Move};

/// Moves in a notation, to display or to serialise as a string. See [`Notation::display`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written<'a> {
    notation: Notation,
    start: &'a Board,
    moves: &'a [Move],
    has_counts: bool,
}

impl Notation {
    /// What [`Notation::write`] gives, without holding all the text at once.
    pub fn display<'a>(self, start: &'a Board, moves: &'a [Move]) -> Written<'a> {
        Written { notation: self, start, moves, has_counts: false }
    }
}

impl Written<'_> {
    /// Puts a count after a letter that repeats. A list of tiles stays as it is.
    ///
    /// ```
    /// use slidetab::{Board, Move::*, text::Notation};
    ///
    /// let board: Board = "0 1 2/3 4 5/6 7 8".parse()?;
    /// let written = Notation::Blank.display(&board, &[Right, Right, Down]);
    /// assert_eq!(written.with_counts().to_string(), "R2D");
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_counts(self) -> Self {
        Self { has_counts: true, ..self }
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.notation == Notation::Numbers {
            let mut board = self.start.clone();
            return self.moves.iter().enumerate().try_for_each(|(index, &step)| {
                f.write_str(if index == 0 { "" } else { " " })?;
                match board.slide(step) {
                    Some(tile) => write!(f, "{tile}"),
                    None => f.write_str("?"),
                }
            });
        }
        let is_opposite = self.notation == Notation::Tile;
        let letter = |&step: &Move| if is_opposite { step.opposite() } else { step }.letter();
        if self.has_counts {
            return self.moves.chunk_by(|a, b| a == b).try_for_each(|run| match run.len() {
                1 => write!(f, "{}", letter(&run[0])),
                count => write!(f, "{}{count}", letter(&run[0])),
            });
        }
        let mut pieces = self.moves.chunks(4096);
        pieces.try_for_each(|piece| f.write_str(&piece.iter().map(letter).collect::<String>()))
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
