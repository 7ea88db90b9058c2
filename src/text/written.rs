//! Moves as text that is made while it is written. A large board's solution, as tiles, takes
//! several times the memory of its moves.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Notation;
use crate::puzzle::{Board, Metric, Move, Solution, write_moves};

/// Moves in a notation, to display or to serialise as a string. See [`Notation::display`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written<'a> {
    notation: Notation,
    start: &'a Board,
    moves: &'a Solution,
    /// The metric whose moves are each written with one letter.
    metric: Metric,
}

impl Notation {
    /// Writes `moves` as played from `start`. An illegal move has no tile, and is listed as `?`.
    pub fn write(self, start: &Board, moves: &Solution) -> String {
        self.display(start, moves).to_string()
    }

    /// Writes moves that can each be played from `start`. Letters are joined in alphabetical order,
    /// as in `DRR2`. Tiles, and moves that name their blank, have spaces between them, or commas if
    /// some move has several tiles.
    pub fn write_choices(self, start: &Board, moves: &[Move]) -> String {
        let name = |&it: &Move| self.write(start, &Solution::from_iter([it]));
        let mut names: Vec<String> = moves.iter().map(name).collect();
        if self == Self::Numbers || start.blanks() > 1 {
            return names.join(if moves.iter().any(|it| it.tiles > 1) { ", " } else { " " });
        }
        names.sort_by_cached_key(|name| name.bytes().next().map_or(0, usize::from));
        names.concat()
    }

    /// What [`Notation::write`] gives, without holding all the text at once.
    pub fn display<'a>(self, start: &'a Board, moves: &'a Solution) -> Written<'a> {
        Written { notation: self, start, moves, metric: moves.metric() }
    }
}

impl Written<'_> {
    /// Puts a count after a letter that repeats. Tiles, and moves that name their blank, stay as
    /// they are.
    ///
    /// ```
    /// use slidetab::text::Notation;
    ///
    /// let (board, moves) = ("0 1 2/3 4 5/6 7 8".parse()?, "RRD".parse()?);
    /// assert_eq!(Notation::Blank.display(&board, &moves).with_counts().to_string(), "R2D");
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_counts(self) -> Self {
        if self.moves.names_blanks() { self } else { Self { metric: Metric::MultiTile, ..self } }
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves.grouped(self.metric);
        match self.notation {
            Notation::Blank => write_moves(f, moves),
            // The last tile of a move starts where the blank ends, and goes the other way.
            Notation::Tile => write_moves(f, moves.map(Move::opposite)),
            Notation::Numbers => {
                let mut board = self.start.clone();
                self.moves.steps().enumerate().try_for_each(|(index, step)| {
                    f.write_str(if index == 0 { "" } else { " " })?;
                    match board.slide(step) {
                        Some(tile) => write!(f, "{tile}"),
                        None => f.write_str("?"),
                    }
                })
            }
        }
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
