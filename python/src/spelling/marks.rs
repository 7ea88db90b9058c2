//! `wall=` and `free=` for boards that come as text.
//!
//! The library reads the text, and the tiles with those numbers then become walls and free cells.
//! Text in which the library may have taken such a number for the blank is refused.

use slidetab::{Board, Tile};

use crate::error::{Error, Result};

/// The integers that stand for walls and free cells in one text.
pub struct Marks(Vec<Mark>);

struct Mark {
    keyword: &'static str,
    number: i64,
    tile: Tile,
    is_in_text: bool,
}

impl Marks {
    pub fn new([wall, free]: [Option<i64>; 2], text: &[u8]) -> Result<Self> {
        let mut marks = Vec::new();
        for (keyword, number, tile) in [("wall", wall, Tile::Wall), ("free", free, Tile::Free)] {
            let Some(number) = number else { continue };
            let mark = Mark { keyword, number, tile, is_in_text: holds(text, number) };
            if number < 0 && mark.is_in_text {
                return Err(mark.refusal("text has no negative tiles"));
            }
            marks.push(mark);
        }
        Ok(Self(marks))
    }

    pub fn apply(&self, mut board: Board) -> Result<Board> {
        for mark in &self.0 {
            let Ok(number) = u32::try_from(mark.number) else { continue };
            let mut tiles = board.tiles().to_vec();
            if !tiles.contains(&Tile::Number(number)) {
                if mark.is_in_text && [0, tiles.len()].contains(&(number as usize)) {
                    return Err(mark.refusal(&format!("{number} may be the blank of this text")));
                }
                continue;
            }
            if tiles.contains(&mark.tile) {
                let (keyword, sign) = (mark.keyword, mark.tile);
                return Err(Error::input(format!(
                    "{number} is a tile of a board that has {sign} too, so it cannot be {keyword}="
                )));
            }
            let named = tiles.iter_mut().filter(|tile| **tile == Tile::Number(number));
            named.for_each(|tile| *tile = mark.tile);
            board = Board::with_blanks(board.shape(), tiles, board.blanks().max(1))?;
        }
        Ok(board)
    }
}

impl Mark {
    fn refusal(&self, cause: &str) -> Error {
        let Self { keyword, number, tile, .. } = self;
        Error::input(format!("{keyword}={number}: {cause}; write {tile} instead, or give an array"))
    }
}

/// Whether `text` has the characters of `number` in a row. UTF-16 puts zeros between them.
fn holds(text: &[u8], number: i64) -> bool {
    let number = number.to_string();
    let from = |start: usize| text[start..].iter().copied().filter(|&byte| byte != 0);
    let mut starts = (0..text.len()).filter(|&start| text[start] != 0);
    starts.any(|start| from(start).take(number.len()).eq(number.bytes()))
}
