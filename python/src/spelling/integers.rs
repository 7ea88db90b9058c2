//! Boards from integers, and as the integers of an array.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyByteArray;
use slidetab::{Board, BoardError, Shape, Tile};

use crate::arguments::{Object, signed, unknown_keyword};
use crate::error::{Error, Result};

/// The integers that the user has named for the cells that are not tiles.
#[derive(Clone, Copy, Default)]
pub struct Integers {
    pub blank: Option<i64>,
    pub wall: Option<i64>,
    pub free: Option<i64>,
}

impl Integers {
    pub fn set(&mut self, name: &str, value: Option<&Object<'_>>) -> Result<()> {
        let named = match name {
            "blank" => &mut self.blank,
            "wall" => &mut self.wall,
            "free" => &mut self.free,
            _ => return Err(unknown_keyword(name)),
        };
        *named = value.map(|value| signed(name, value)).transpose()?;
        Ok(())
    }

    /// Fails if one integer has been given two meanings.
    pub fn check(self) -> Result<()> {
        let Self { blank, wall, free } = self;
        if blank.is_some() && (blank == wall || blank == free) || wall.is_some() && wall == free {
            return Err(Error::input("blank, wall and free must be different integers"));
        }
        Ok(())
    }

    /// Unlike text, integers have one blank, which is never guessed.
    pub fn board(
        self,
        shape: Shape,
        blanks: usize,
        numbers: impl Iterator<Item = i128>,
    ) -> Result<Board> {
        let mut tiles = Vec::with_capacity(shape.cells());
        for number in numbers {
            tiles.push(self.tile(number)?);
        }
        Board::with_blanks(shape, tiles, blanks).map_err(|error| {
            let blank = self.blank.unwrap_or(0);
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
    pub(super) fn tile(self, number: i128) -> Result<Tile> {
        match Some(i64::try_from(number).map_err(|_| no_tile(number))?) {
            named if named == self.wall => Ok(Tile::Wall),
            named if named == self.free => Ok(Tile::Free),
            named if named == self.blank.or(Some(0)) => Ok(Tile::Blank),
            _ => number.try_into().map(Tile::Number).map_err(|_| no_tile(number)),
        }
    }

    /// Adds the cells of `board` to the bytes of an `int64` array. Unless it is named, the blank
    /// is 0, or -1 beside a tile 0.
    pub fn write(self, board: &Board, bytes: &mut Vec<u8>) -> Result<()> {
        let has_zero = || board.tiles().contains(&Tile::Number(0));
        let blank = self.blank.unwrap_or_else(|| -i64::from(has_zero()));
        Self { blank: Some(blank), ..self }.check()?;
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

    /// An array of shape (rows, cols).
    pub fn array<'py>(self, py: Python<'py>, board: &Board) -> Result<Object<'py>> {
        let mut bytes = Vec::with_capacity(8 * board.shape().cells());
        self.write(board, &mut bytes)?;
        int64_array(py, &[board.shape().rows(), board.shape().cols()], &bytes)
    }
}

/// An array of shape (n, rows, cols), from the bytes of [`Integers::write`].
pub fn stack<'py>(py: Python<'py>, shape: Shape, bytes: &[u8]) -> Result<Object<'py>> {
    int64_array(py, &[bytes.len() / 8 / shape.cells(), shape.rows(), shape.cols()], bytes)
}

fn int64_array<'py>(py: Python<'py>, shape: &[usize], bytes: &[u8]) -> Result<Object<'py>> {
    static ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let buffer = PyByteArray::new_with(py, bytes.len(), |buffer| {
        buffer.copy_from_slice(bytes);
        Ok(())
    })?;
    Ok(ARRAY.import(py, "numpy", "ndarray")?.call1((shape, pyo3::intern!(py, "i8"), buffer))?)
}

#[cold]
fn no_tile(number: i128) -> Error {
    Error::input(match number {
        0.. => format!("the tile {number} does not fit 32 bits"),
        _ => format!(
            "{number} is not a tile; if it is the blank or a wall, give blank={number} or wall={number}"
        ),
    })
}
