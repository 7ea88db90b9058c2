//! Boards, moves and goals, and whether one board can reach another at all.

mod board;
mod goal;
mod labels;
mod moves;
mod packed;
mod shape;
mod solvability;

use serde::{Deserialize, Deserializer, Serialize, de};

pub use board::{Board, Tile};
pub use goal::Goal;
pub(crate) use labels::{BLANK, Label, Labels, blank_of, board_of};
pub use moves::{IllegalMove, Move};
pub(crate) use packed::PackedMoves;
pub use shape::Shape;
pub use solvability::Solvability;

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

/// A board and the goal that it should reach.
///
/// ```
/// use slidetab::Puzzle;
///
/// let puzzle = Puzzle::new("1 2 3/4 5 6/8 7 0".parse()?, "1 2 3/4 5 6/7 8 0".parse()?)?;
/// assert!(!puzzle.solvability().is_solvable());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

impl Puzzle {
    /// Pairs two boards of one shape. If their tiles differ, the puzzle is unsolvable.
    pub fn new(start: Board, goal: Board) -> Result<Self, BoardError> {
        if start.shape() != goal.shape() {
            return Err(BoardError::ShapesDiffer(start.shape(), goal.shape()));
        }
        Ok(Self { start, goal })
    }

    /// Pairs a board with a named goal, for which it needs the tiles 1 to n, each once.
    pub fn with_goal(start: Board, goal: Goal) -> Result<Self, BoardError> {
        goal.check_tiles(&start)?;
        let goal = goal.board(start.shape());
        Ok(Self { start, goal })
    }

    /// The board to start from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The shape of both boards.
    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// Whether the goal can be reached, and why, in time linear in the cells.
    pub fn solvability(&self) -> Solvability {
        match Labels::new(&self.start, &self.goal) {
            Ok(labels) => solvability::decide(self, &labels),
            Err(different_tiles) => different_tiles,
        }
    }

    /// The named goals that the start can reach: the usual clue to a goal mixed up.
    pub fn reachable_goals(&self) -> Vec<Goal> {
        let reaches = |goal: &Goal| {
            Self::with_goal(self.start.clone(), *goal).is_ok_and(|p| p.solvability().is_solvable())
        };
        Goal::ALL.iter().copied().filter(reaches).collect()
    }

    /// The named goals to suggest if the puzzle is unsolvable: those that the start reaches, but
    /// for the 3×3 snail, which every board that misses the standard goal reaches.
    pub fn suggested_goals(&self) -> Vec<Goal> {
        if self.solvability().is_solvable() {
            return Vec::new();
        }
        let is_3x3 = (self.shape().rows(), self.shape().cols()) == (3, 3);
        self.reachable_goals()
            .into_iter()
            .filter(|&goal| !(is_3x3 && goal == Goal::Snail))
            .collect()
    }

    /// The puzzle as searches see it, or why no search is needed to say no.
    pub(crate) fn labels(&self) -> Result<Labels, Solvability> {
        let labels = Labels::new(&self.start, &self.goal)?;
        match solvability::decide(self, &labels) {
            verdict if verdict.is_solvable() => Ok(labels),
            verdict => Err(verdict),
        }
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Puzzle {
            start: Board,
            goal: Board,
        }
        let Puzzle { start, goal } = Puzzle::deserialize(deserializer)?;
        Self::new(start, goal).map_err(de::Error::custom)
    }
}
