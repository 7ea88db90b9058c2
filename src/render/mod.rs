//! Pictures, as SVG text.
//!
//! Each stands on an opaque card, light or dark as the reader prefers, so it reads on any page.
//! A [`Worksheet`] is for paper, and always black on white.
//! None says anything by colour alone, and none holds a script or refers to another file.

mod animation;
mod board;
mod card;
mod chart;
mod palette;
mod strip;
mod tree;
mod worksheet;

use crate::grade::Price;
use crate::puzzle::{Board, IllegalMove, Puzzle, Solution};
use crate::solver::Review;
use crate::text::Notation;
use card::Card;
pub use chart::Chart;
pub use palette::{Colours, Palette};
pub use tree::Tree;
pub use worksheet::{Pages, Worksheet};

/// Draws a board, and moves that are played from it.
///
/// ```
/// use slidetab::{Goal, Puzzle, Solver, render::Picture};
///
/// let puzzle = Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?;
/// let moves = Solver::in_memory().solve(&puzzle).moves.unwrap();
/// let svg = Picture::of_puzzle(&puzzle).caption("Two moves").strip(&moves)?;
/// assert!(svg.starts_with("<svg") && svg.contains("Two moves"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    start: &'a Board,
    puzzle: Option<&'a Puzzle>,
    palette: Palette,
    caption: Option<String>,
    notation: Notation,
    review: Option<&'a Review>,
}

/// Why something was not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The moves cannot be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The picture would be too large to open.
    #[error("this picture has room for {most} moves of such a board, not {moves}")]
    #[non_exhaustive]
    TooManyMoves {
        /// How many there are.
        moves: usize,
        /// How many would fit.
        most: usize,
    },
    /// A worksheet has too many puzzles.
    #[error("a worksheet has room for {most} boards")]
    #[non_exhaustive]
    TooManyPuzzles {
        /// How many would fit.
        most: usize,
    },
    /// A board would be illegible on a worksheet.
    #[error("board {} is too large for a worksheet, where a side is at most {most}", index + 1)]
    #[non_exhaustive]
    BoardTooLarge {
        /// How many puzzles come before it.
        index: usize,
        /// The longest side that would fit.
        most: usize,
    },
    /// A solution is too long for a page of an answer key.
    #[error("the solution of board {} does not fit on a page", index + 1)]
    #[non_exhaustive]
    AnswerTooLong {
        /// How many puzzles come before it.
        index: usize,
    },
}

impl<'a> Picture<'a> {
    /// A picture of a board that has no goal. Its tiles are coloured as if bound for sorted order.
    pub fn of_board(board: &'a Board) -> Self {
        Self::new(board, None, Palette::sorted(board))
    }

    /// A picture of a puzzle's start, in the colours of its goal.
    pub fn of_puzzle(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle.start(), Some(puzzle), Palette::of_puzzle(puzzle))
    }

    fn new(start: &'a Board, puzzle: Option<&'a Puzzle>, palette: Palette) -> Self {
        Self { start, puzzle, palette, caption: None, notation: Notation::default(), review: None }
    }

    /// Puts a line of plain text at the top.
    #[must_use]
    pub fn caption(mut self, text: impl Into<String>) -> Self {
        self.caption = Some(text.into());
        self
    }

    /// Names the moves in this way.
    #[must_use]
    pub fn notation(mut self, notation: Notation) -> Self {
        self.notation = notation;
        self
    }

    /// Marks the losses that `review` found, in a strip or an animation of the moves that it prices.
    #[must_use]
    pub fn review(mut self, review: &'a Review) -> Self {
        self.review = Some(review);
        self
    }

    /// The board alone.
    pub fn board(&self) -> String {
        let card = self.close_up(format!("The board {}", self.start.as_written()));
        card.finish(board::draw(self.start, &self.palette), board::size(self.start.shape()))
    }

    /// Every position on the way, each with the tile that slides next marked.
    ///
    /// A strip has room for 65,536 cells in all: 4,095 moves of the 15-puzzle.
    pub fn strip(&self, moves: &Solution) -> Result<String, RenderError> {
        let most = strip::MOST_CELLS / self.start.shape().cells() - 1;
        Ok(strip::draw(self, &self.checked(moves, most)?))
    }

    /// One board on which the moves play, over and over. It has room for 10,000 moves.
    pub fn animation(&self, moves: &Solution) -> Result<String, RenderError> {
        let moves = self.checked(moves, animation::MOST_MOVES)?;
        Ok(if moves.is_empty() { self.board() } else { animation::draw(self, &moves) })
    }

    /// The moves as the puzzle counts them, if they are legal and no more than `most`.
    fn checked(&self, moves: &Solution, most: usize) -> Result<Solution, RenderError> {
        let moves = moves.clone().with_metric(self.puzzle.map_or(moves.metric(), Puzzle::metric));
        if moves.len() > most {
            return Err(RenderError::TooManyMoves { moves: moves.len(), most });
        }
        self.start.after(&moves)?;
        Ok(moves)
    }

    /// For each of `moves`, its price if it is reviewed and lost something.
    fn losses(&self, moves: &Solution) -> Vec<Option<Price>> {
        let prices = self.review.into_iter().flat_map(|review| review.prices(self.notation));
        let mut losses = Vec::from_iter(prices.map(|it| (it.lost > Some(0)).then_some(it)));
        losses.resize(moves.len(), None);
        losses
    }

    fn card(&self, description: String) -> Card<'_> {
        Card { description, heading: self.caption.as_deref(), ..Card::default() }
    }

    /// The card for a picture that shows one board, which is enlarged if it is small.
    fn close_up(&self, description: String) -> Card<'_> {
        let shape = self.start.shape();
        Card { is_close_up: shape.rows().max(shape.cols()) <= 12, ..self.card(description) }
    }

    /// What a screen reader says of a picture of `moves`.
    fn describe(&self, moves: &Solution) -> String {
        let moves = self.notation.display(self.start, moves);
        format!("The board {} and the moves {moves}", self.start.as_written())
    }
}
