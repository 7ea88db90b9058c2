//! A line of tokens, before anything is known of what it means.

use super::cells::pieces;
use crate::puzzle::Shape;
use crate::text::prose;

/// A line of text, or several that one pair of brackets holds together.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: u64,
    /// An empty line stands before this one.
    pub after_gap: bool,
    pub has_comment: bool,
    /// The tokens, with a space between two in a row and a slash after each marked row.
    pub text: String,
    /// Slashes, semicolons or brackets end its rows.
    pub has_rows: bool,
    /// How many commas and semicolons it has, those at its ends included.
    pub commas: usize,
    /// How many lines of equal length its brackets hold, if they hold nothing else.
    pub even_lines: usize,
    /// The same line with one more cell, which may be the blank: the `#` that seems to start its
    /// comment, or the empty cell beyond a comma at one end.
    pub with_blank: Option<Box<Line>>,
    /// The same line with a wall for each `#`, if all that follows the first may be cells.
    pub with_walls: Option<Box<Line>>,
}

impl Line {
    /// Whether it has no tokens, as a comment has none.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether the line gives its own shape, and so is a whole board.
    pub fn is_whole(&self) -> bool {
        self.has_rows || self.game_id().is_some()
    }

    /// The shape and the cells of a game ID, such as `4x3:1,2,…`, which is **width** by height.
    pub fn game_id(&self) -> Option<(Shape, &str)> {
        let Some(colon) = self.text.bytes().take("256x256:".len()).position(|byte| byte == b':')
        else {
            return self.contest_board();
        };
        let (cols, rows) = self.text[..colon].split_once(['x', 'X'])?;
        let shape = Shape::new(rows.parse().ok()?, cols.parse().ok()?).ok()?;
        Some((shape, self.text[colon + 1..].trim_start_matches([' ', '/'])))
    }

    /// The shape and the cells of `3,2,12=340`: the width, the height, and a character a cell.
    pub fn contest_board(&self) -> Option<(Shape, &str)> {
        let mut tokens = (self.commas == 2).then(|| self.text.split(' '))?;
        let (cols, rows, cells) =
            (tokens.next()?.parse().ok()?, tokens.next()?.parse().ok()?, tokens.next()?);
        let shape =
            Shape::new(rows, cols).ok().filter(|shape| !shape.is_line() && shape.cells() > 4)?;
        (cells.len() == shape.cells() && tokens.next().is_none()).then_some((shape, cells))
    }

    /// The rows of a whole board, or its one list of cells.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let text = self.game_id().map_or(&*self.text, |(_, cells)| cells);
        pieces(text.strip_suffix('/').unwrap_or(text), b'/')
    }

    pub fn is_title(&self) -> bool {
        let is_cell = |token: &str| {
            let token = token.trim_end_matches(['.', ':']);
            token.parse::<f64>().is_ok()
                || (!token.is_empty() && token.chars().all(char::is_alphanumeric))
        };
        prose::is_title(&self.text, is_cell)
    }
}
