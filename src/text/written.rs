//! Moves as text that is made while it is written. A large board's solution, as tiles, takes
//! several times the memory of its moves.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Notation;
use crate::puzzle::{Board, Metric, Move, Path, Puzzle};

/// Moves in a notation, to display or to serialise as a string. See [`Notation::display`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written<'a> {
    notation: Notation,
    start: &'a Board,
    path: Path<'a>,
    has_counts: bool,
}

impl Notation {
    /// What [`Notation::write`] gives, without holding all the text at once.
    pub fn display<'a>(self, start: &'a Board, moves: impl Into<Path<'a>>) -> Written<'a> {
        Written { notation: self, start, path: moves.into(), has_counts: false }
    }

    /// A path from a puzzle's start, with counts if its moves are multi-tile.
    pub fn display_path<'a>(self, puzzle: &'a Puzzle, path: impl Into<Path<'a>>) -> Written<'a> {
        Written {
            has_counts: puzzle.metric() == Metric::MultiTile,
            ..self.display(puzzle.start(), path)
        }
    }
}

impl Written<'_> {
    /// Puts a count after a letter that repeats. Tiles, and moves that name their blank, stay as
    /// they are.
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
        if self.notation != Notation::Numbers {
            return write_ways(f, &self.path, self.notation, self.has_counts);
        }
        let mut board = self.start.clone();
        self.path.steps().enumerate().try_for_each(|(index, (blank, way))| {
            f.write_str(if index == 0 { "" } else { " " })?;
            match board.step(blank, way) {
                Ok(tile) => write!(f, "{tile}"),
                Err(_) => f.write_str("?"),
            }
        })
    }
}

/// Writes a path in letters, which need no board.
pub(crate) fn write_ways(
    f: &mut fmt::Formatter<'_>,
    path: &Path<'_>,
    notation: Notation,
    has_counts: bool,
) -> fmt::Result {
    let is_tile = notation == Notation::Tile;
    let letter = |&way: &Move| if is_tile { way.opposite() } else { way }.letter();
    if !path.blanks().is_empty() {
        return path.blanks().iter().zip(path.ways()).enumerate().try_for_each(
            |(index, (&blank, way))| {
                let cell = blank.neighbour(*way).filter(|_| is_tile).unwrap_or(blank);
                write!(f, "{}{cell}{}", if index == 0 { "" } else { " " }, letter(way))
            },
        );
    }
    if has_counts {
        return path.ways().chunk_by(|a, b| a == b).try_for_each(|run| match run.len() {
            1 => write!(f, "{}", letter(&run[0])),
            count => write!(f, "{}{count}", letter(&run[0])),
        });
    }
    let mut pieces = path.ways().chunks(4096);
    pieces.try_for_each(|piece| f.write_str(&piece.iter().map(letter).collect::<String>()))
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
