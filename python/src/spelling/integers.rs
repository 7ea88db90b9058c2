//! Boards from integers, and as the integers of an array.

use slidetab::{Board, BoardError, Shape, Tile};

use super::Spelling;
use crate::error::{Error, Result};

impl Spelling {
    /// Unlike text, integers have one blank, which is never guessed.
    pub fn of_numbers(&self, shape: Shape, numbers: impl Iterator<Item = i128>) -> Result<Board> {
        let mut tiles = Vec::with_capacity(shape.cells());
        for number in numbers {
            tiles.push(self.tile(number).ok_or_else(|| no_tile(number))?);
        }
        Board::with_blanks(shape, tiles, self.blanks.unwrap_or(1)).map_err(|error| {
            let blank = self.blank_number.unwrap_or(0);
            let several = match error {
                BoardError::ManyBlanks(count) => {
                    format!("; if there are {count}, give blanks={count}")
                }
                _ => String::new(),
            };
            Error::input(format!(
                "{error}: the blank is {blank}, and blank= names another{several}"
            ))
        })
    }

    #[inline(always)]
    pub(super) fn tile(&self, number: i128) -> Option<Tile> {
        match Some(i64::try_from(number).ok()?) {
            named if named == self.wall => Some(Tile::Wall),
            named if named == self.free => Some(Tile::Free),
            named if named == self.blank_number.or(Some(0)) => Some(Tile::Blank),
            _ => number.try_into().ok().map(Tile::Number),
        }
    }

    /// Adds the cells of `board` to the bytes of an `int64` array. Unless it is named, the blank
    /// is 0, or -1 beside a tile 0.
    pub fn write_numbers(&self, board: &Board, bytes: &mut Vec<u8>) -> Result<()> {
        let has_zero = || board.tiles().contains(&Tile::Number(0));
        let blank = self.blank_number.unwrap_or_else(|| -i64::from(has_zero()));
        Self { blank: None, blank_number: Some(blank), ..*self }.check()?;
        let named = [Some(blank), self.wall, self.free];
        for &tile in board.tiles() {
            let number = match tile {
                Tile::Blank => Ok(blank),
                Tile::Wall => self.wall.ok_or("give wall=, the integer for a wall".into()),
                Tile::Free => self.free.ok_or("give free=, the integer for a free cell".into()),
                Tile::Number(number) if !named.contains(&Some(number.into())) => Ok(number.into()),
                Tile::Number(_) => Err(format!("{tile} is a tile, so it stands for nothing else")),
                _ => Err(format!("an array has no integer for the tile {tile}")),
            };
            bytes.extend(number.map_err(Error::Input)?.to_ne_bytes());
        }
        Ok(())
    }
}

#[cold]
pub fn no_tile(number: i128) -> Error {
    Error::input(match number {
        0.. => format!("the tile {number} does not fit 32 bits"),
        _ => format!(
            "{number} is not a tile; if it is the blank or a wall, give blank={number} or wall={number}"
        ),
    })
}
