//! The three ways in which people write a solution.

mod directions;
mod tiles;
mod words;

use std::io::Read;

use strum::{Display, IntoStaticStr, VariantArray};

use super::ReadError;
use crate::puzzle::{Board, Direction, Metric, Shape, Solution};
use words::{Word, Words};

/// A way of writing moves. Its name is `blank`, `tile` or `numbers`.
///
/// ```
/// use slidetab::{Board, text::Notation};
///
/// let board: Board = "1 2 3/4 0 6/7 5 8".parse()?;
/// let moves = "DR".parse()?;
/// assert_eq!(Notation::Blank.write(&board, &moves), "DR");
/// assert_eq!(Notation::Tile.write(&board, &moves), "UL");
/// assert_eq!(Notation::Numbers.write(&board, &moves), "5 8");
/// assert_eq!(Notation::Numbers.read(&board, "5, 8".as_bytes())?, moves);
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// `U`, `D`, `L` and `R` name the direction in which the blank goes, as online judges do.
    #[default]
    Blank,
    /// The letters name the direction in which the tile goes.
    Tile,
    /// The tiles that move, with spaces between.
    Numbers,
}

super::by_name!(Notation, "a notation", ALL);

impl Notation {
    /// Reads moves to be played from `start`: tiles, or else letters, words or arrows, each of
    /// which may have a count after it, as in `R2D3LU`. In any notation, a tile may have its own
    /// direction after it, as in `8 R`. The number of moves may be given too, and must be right.
    ///
    /// Letters alone are not checked against the board. A tile must name exactly one neighbour of
    /// a blank, since otherwise it names no move.
    ///
    /// With several blanks, a move starts with the cell of what moves, as in `r2c3U`. One without
    /// a cell goes on with the same blank. Each tile that slides counts as a move, until
    /// [`Solution::with_metric`] says otherwise.
    pub fn read(self, start: &Board, input: impl Read) -> Result<Solution, ReadError> {
        self.read_with_board(start, false, input)
    }

    /// Reads moves that end on `end`, for [`Board::before`]. Only a list of tiles reads
    /// differently than with [`Notation::read`].
    ///
    /// ```
    /// use slidetab::{Board, text::Notation};
    ///
    /// let end: Board = "1 2 3/4 5 6/7 8 0".parse()?;
    /// let moves = Notation::Numbers.read_ending_on(&end, "5 8".as_bytes())?;
    /// assert_eq!(end.before(&moves)?.to_string(), "1 2 3/4 0 6/7 5 8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_ending_on(self, end: &Board, input: impl Read) -> Result<Solution, ReadError> {
        self.read_with_board(end, true, input)
    }

    fn read_with_board(
        self,
        board: &Board,
        is_end: bool,
        input: impl Read,
    ) -> Result<Solution, ReadError> {
        let mut words = Words::new(input, board.shape())?;
        self.take_bare_count(&mut words, (!is_end).then_some(board))?;
        let starts_with_digit = |word: &Word| word.text.starts_with(|c: char| c.is_ascii_digit());
        let mut played = board.clone();
        let moves = if self != Self::Numbers && !words.first()?.is_some_and(starts_with_digit) {
            directions::read(&mut words, self, board.blanks() > 1)?.with_metric(Metric::SingleTile)
        } else if is_end {
            let listed: Vec<_> = tiles::list(&mut words, self, board).collect::<Result<_, _>>()?;
            let undone = listed.into_iter().rev().map(|mut listed| {
                listed.direction = listed.direction.map(Direction::opposite);
                listed.slide(&mut played)
            });
            undone.collect::<Result<Solution, _>>()?.reversed()
        } else {
            let listed = tiles::list(&mut words, self, board);
            listed.map(|listed| listed?.slide(&mut played)).collect::<Result<_, _>>()?
        };
        words.check_count(&moves).map(|()| moves)
    }

    /// Takes a leading number as the count of moves, if it cannot be a tile.
    fn take_bare_count(
        self,
        words: &mut Words<impl Read>,
        start: Option<&Board>,
    ) -> Result<(), ReadError> {
        let is_run = |word: &Word| {
            let mut rest = &*word.text;
            directions::take_direction(&mut rest).is_some() && rest.starts_with(char::is_alphabetic)
        };
        let is_alone = words.starts_with_lone_number()?;
        let is_count = match self {
            Self::Numbers => is_alone && tiles::starts_with_count(words, start)?,
            _ => is_alone || (words.number(0)?.is_some() && words.get(1)?.is_some_and(is_run)),
        };
        if is_count { words.take_count() } else { Ok(()) }
    }
}

/// Reads where the blank goes, without a board.
pub(super) fn parse_solution(text: &str) -> Result<Solution, ReadError> {
    let largest = Shape::new(Shape::MAX_SIDE, Shape::MAX_SIDE).map_err(ReadError::new)?;
    let mut words = Words::new(text.as_bytes(), largest)?;
    Notation::Blank.take_bare_count(&mut words, None)?;
    let moves = directions::read(&mut words, Notation::Blank, false)?;
    words.check_count(&moves).map(|()| moves)
}
