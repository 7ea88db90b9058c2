//! A line of tokens, before it is known whether it is a board, a row or a title.

use super::tiles::tile;
use crate::puzzle::{Shape, Tile};
use crate::text::prose::{self, Role};

/// A line of text, or several that one pair of brackets holds together.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: u64,
    /// The tokens, with a slash after each marked row and otherwise a space between them.
    pub text: String,
    /// The same text with an empty cell at one end, where a comma may stand for one.
    pub padded: Option<String>,
    /// An empty line stands before this one.
    pub after_gap: bool,
    /// It is a whole board, and so never one row of a grid.
    pub is_whole: bool,
    /// Commas, semicolons or tabs separate its cells, as in a spreadsheet's file.
    pub is_delimited: bool,
    /// It ends in a comment that looks like more cells.
    pub may_have_lost_cells: bool,
    /// The shape that it states, as a game ID does.
    pub shape: Option<Shape>,
    /// How many lines of equal length its brackets hold, if they hold nothing else.
    pub even_lines: usize,
    /// What a label calls the board that starts here.
    pub role: Option<Role>,
}

impl Line {
    /// A whole board that is only a part of this line's text.
    pub fn part(&self, text: &str) -> Self {
        Self { number: self.number, text: text.into(), is_whole: true, ..Self::default() }
    }

    /// Whether slashes, semicolons or brackets mark its rows.
    pub fn has_rows(&self) -> bool {
        self.text.as_bytes().contains(&b'/')
    }

    /// The first token, if it is a number.
    pub fn index(&self) -> Option<u32> {
        if let Tile::Number(index) = tile(self.tokens().next()?)? { Some(index) } else { None }
    }

    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.split([' ', '/']).filter(|token| !token.is_empty())
    }

    /// The line without its first `front` and last `back` tokens.
    pub fn without(&self, front: usize, back: usize) -> Option<Self> {
        let rest = self.text.splitn(front + 1, [' ', '/']).nth(front)?;
        Some(self.part(rest.rsplitn(back + 1, [' ', '/']).nth(back)?))
    }

    pub fn is_title(&self) -> bool {
        let is_cell = |token: &str| {
            let token = token.trim_end_matches(['.', ':']);
            token.parse::<f64>().is_ok()
                || (!token.is_empty() && token.chars().all(char::is_alphanumeric))
        };
        self.text.contains(char::is_alphabetic) && prose::is_title(&self.text, is_cell)
    }

    /// Whether `board` is mostly letters, in the same upper or lower case as this line. If so, the
    /// words on this line may be tiles too.
    pub fn has_letters_like(&self, board: &Self) -> bool {
        let letters = || board.text.chars().filter(|c| c.is_alphabetic());
        let has_its_case = |c: char| letters().any(|tile| tile.is_uppercase() == c.is_uppercase());
        letters().count() > board.text.matches(char::is_numeric).count()
            && self.text.chars().filter(|c| c.is_alphabetic()).all(has_its_case)
    }
}
