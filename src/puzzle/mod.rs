//! Boards, moves, goals and rules, and whether one board can reach another at all.
//!
//! Searches see a puzzle in one of two forms. The classic puzzle, and whatever a relabelling makes
//! into one, is [`Labels`]. Any other rules make a [`Variant`], in a [`Space`].

mod blocks;
mod board;
mod cell;
mod direction;
mod draw;
mod endings;
mod flood;
mod goal;
mod labels;
mod metric;
mod moves;
mod packed;
mod parts;
mod pieces;
mod plan;
mod problem;
mod rooms;
mod rules;
mod shape;
mod solution;
mod solvability;
mod space;

pub(crate) use blocks::Block;
pub use board::{Board, Tile};
pub use cell::Cell;
pub use direction::Direction;
pub(crate) use draw::SolvableBoards;
pub(crate) use flood::Flood;
pub use goal::Goal;
pub(crate) use labels::{BLANK, Label, Labels, arrangements, blank_of, board_of, tally};
pub use metric::Metric;
pub use moves::{IllegalMove, Move, Obstacle};
pub(crate) use packed::PackedMoves;
pub(crate) use parts::{Freedom, Part};
use pieces::Piece;
pub(crate) use plan::Plan;
pub use problem::Puzzle;
pub(crate) use problem::{Form, Variant};
pub use rules::{Rule, Rules, Unsupported};
pub use shape::Shape;
pub use solution::Solution;
pub(crate) use solution::write_moves;
pub use solvability::Solvability;
pub(crate) use space::{FAR, Slide, Space};

/// Why some tiles make no board, or two boards no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side, given as rows and columns, is zero or too long.
    #[error("{0}x{1} is not a board size: each side is from 1 to {max}", max = Shape::MAX_SIDE)]
    Size(usize, usize),
    /// The shape has another number of cells than there are tiles.
    #[error("a {0} board has {cells} cells, not {1}", cells = .0.cells())]
    CellCount(Shape, usize),
    /// No cell is blank.
    #[error("the board has no blank")]
    NoBlank,
    /// This many cells are blank.
    #[error("the board has {0} blanks, not one")]
    ManyBlanks(usize),
    /// So many cells are blank, and another number should be.
    #[error("the board has {0} blank{s}, not {1}", s = if *.0 == 1 { "" } else { "s" })]
    BlankCount(usize, usize),
    /// A start has a free cell.
    #[error("? marks a free cell, which only a goal can have")]
    FreeCellInStart,
    /// Of a start and a goal that were read from text, one has letters and the other numbers.
    #[error("one of the board and its goal has letters and the other numbers; is a name mistyped?")]
    LettersAndNumbers,
    /// A goal with free cells and no blank has this tile, and the start lacks it.
    #[error("the goal has a tile {0} and the board has none; if it is the blank, write _")]
    TileOrBlank(Tile),
    /// Multi-tile moves were asked of a board with several blanks.
    #[error("multi-tile moves are for boards with one blank")]
    MultiTileBlanks,
    /// A tile is neither a number nor a letter.
    #[error("{0:?} is not a letter")]
    NotALetter(char),
    /// The start and the goal differ in shape.
    #[error("the board is {0} but its goal is {1}")]
    ShapesDiffer(Shape, Shape),
    /// A named goal was asked of a board whose tiles are not 1 to n; the text says how.
    #[error("{0}")]
    NotNumbered(String),
    /// A board that must be 3×3 of `0`, `1` and a blank is not.
    #[error("the board is not 3x3 with only 0, 1 and a blank")]
    NotBinary,
}
