//! What the user can say to get past an error. Each program words it for its own options.

use super::Notation;
use crate::puzzle::BoardError;

/// A setting that would let the same input be read, or mean what its author likely meant.
///
/// ```
/// use slidetab::{Board, text::Cure};
///
/// let error = "1 0/0 2".parse::<Board>().unwrap_err();
/// assert_eq!(error.cause(), "the board has 2 blanks, not one");
/// assert_eq!(error.cure(), Some(Cure::Blanks(Some(2))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cure {
    /// Give the boards' shape.
    Size,
    /// Name the token that stands for the blank, which is likely this one.
    Blank(Option<char>),
    /// Give the number of blanks, which is likely this one.
    Blanks(Option<usize>),
    /// Read the moves in this notation.
    Notation(Notation),
    /// Write the goal out as a board.
    Goal,
    /// Take the boards two at a time, as start and goal.
    Pairs,
}

impl BoardError {
    /// The setting that may get past this error.
    pub fn cure(&self) -> Option<Cure> {
        match *self {
            Self::NoBlank => Some(Cure::Blank(None)),
            Self::FreeCellInStart => Some(Cure::Blank(Some('?'))),
            Self::ManyBlanks(count) => Some(Cure::Blanks(Some(count))),
            Self::NotNumbered(_) => Some(Cure::Goal),
            _ => None,
        }
    }
}
