//! "Happy A to B": 3×3 boards of `0`, `1` and a blank, answered by one lookup.
//!
//! The distance between every two such boards is worked out when the crate is built and
//! lies inside the program.
//!
//! ```
//! use slidetab::binary;
//!
//! let a = "0x0/101/011".parse()?;
//! let b = "001/10x/011".parse()?;
//! assert_eq!(binary::distance(a, b), Some(2));
//! assert!(binary::within(a, b, 2) && !binary::within(a, b, 1));
//! assert_eq!(binary::moves(a, b), Some("RD".parse()?));
//! # Ok::<(), slidetab::text::ReadError>(())
//! ```

pub(crate) mod layout;
mod state;
mod table;

use crate::puzzle::{Board, BoardError, Direction, Move, Puzzle, Shape, Solution, Tile};

pub use state::State;
pub use table::Table;

/// The fewest moves that turn `a` into `b`, or `None` if their numbers of `1`s differ.
#[inline]
pub fn distance(a: State, b: State) -> Option<u8> {
    table::built_in_layout().distance(a, b)
}

/// Whether `a` can become `b` in at most `k` moves.
#[inline]
pub fn within(a: State, b: State, k: u64) -> bool {
    table::built_in_layout().within(a, b, k)
}

/// The alphabetically first of the shortest ways from `a` to `b`, if there is a way.
pub fn moves(a: State, b: State) -> Option<Solution> {
    let mut state = a;
    let step_to = |left: u8| {
        let mut options = Direction::ALL.into_iter().zip(state.neighbours());
        let (step, next) =
            options.find(|(_, next)| next.and_then(|n| distance(n, b)) == Some(left))?;
        state = next?;
        Some(Move::from(step))
    };
    (0..distance(a, b)?).rev().map(step_to).collect()
}

pub(crate) use table::built_in_layout;

impl From<State> for Board {
    fn from(state: State) -> Self {
        let tile = |cell| match cell == state.blank() {
            true => Tile::Blank,
            false => Tile::Number(state.cells() >> cell & 1),
        };
        Shape::new(3, 3)
            .and_then(|shape| Self::new(shape, (0..9).map(tile).collect()))
            .expect("nine cells with one blank are a board")
    }
}

impl TryFrom<&Board> for State {
    type Error = BoardError;

    fn try_from(board: &Board) -> Result<Self, BoardError> {
        if (board.shape().rows(), board.shape().cols()) != (3, 3) {
            return Err(BoardError::NotBinary);
        }
        Self::from_tiles(board.tiles()).ok_or(BoardError::NotBinary)
    }
}

impl State {
    /// The start and the goal of a puzzle, if it is one of "Happy A to B".
    pub(crate) fn pair(puzzle: &Puzzle) -> Option<[Self; 2]> {
        let states = [Self::try_from(puzzle.start()).ok()?, Self::try_from(puzzle.goal()).ok()?];
        puzzle.is_classic().then_some(states)
    }

    /// The board of nine cells, if one is blank and each of the others is `0` or `1`.
    pub(crate) fn from_tiles(tiles: &[Tile]) -> Option<Self> {
        let (mut blank, mut ones) = (None, 0);
        for (cell, &tile) in (0..).zip(tiles) {
            match tile {
                Tile::Blank if blank.is_none() => blank = Some(cell),
                Tile::Number(bit @ (0 | 1)) => ones |= bit << cell,
                _ => return None,
            }
        }
        Some(Self::new(blank?, ones))
    }
}
