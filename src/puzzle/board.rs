//! A rectangle of tiles with one blank.

use std::fmt::{self, Write};

use super::{BoardError, IllegalMove, Move, Shape};

/// What a cell holds. Equal tiles are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tile {
    /// The empty cell.
    Blank,
    /// A numbered tile.
    Number(u32),
    /// A lettered tile, in any script.
    Letter(char),
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => '_'.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
        }
    }
}

/// A position: a rectangle of tiles with exactly one blank.
///
/// It parses from the spellings that people use, and prints in one that parses back:
/// on one line with `{}`, as a grid with `{:#}`.
///
/// ```
/// use slidetab::{Board, Move};
///
/// let board: Board = "[[1, 2, 3], [4, 0, 5]]".parse()?;
/// assert_eq!(board.after(&[Move::Right])?.to_string(), "1 2 3/4 5 0");
/// assert_eq!(format!("{board:#}"), "1 2 3\n\
///                                   4 _ 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    blank: usize,
    tiles: Vec<Tile>,
}

impl Board {
    /// A board from its cells in reading order.
    pub fn new(shape: Shape, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        if tiles.len() != shape.cells() {
            return Err(BoardError::CellCount(shape, tiles.len()));
        }
        let (mut blank, mut blanks) = (0, 0);
        for (cell, &tile) in tiles.iter().enumerate() {
            match tile {
                Tile::Blank => (blank, blanks) = (cell, blanks + 1),
                Tile::Letter(c) if !c.is_alphabetic() => return Err(BoardError::NotALetter(c)),
                _ => {}
            }
        }
        match blanks {
            0 => Err(BoardError::NoBlank),
            1 => Ok(Self { shape, blank, tiles }),
            _ => Err(BoardError::ManyBlanks(blanks)),
        }
    }

    /// A board from numbers in reading order, with 0 for the blank.
    pub fn from_numbers(
        shape: Shape,
        numbers: impl IntoIterator<Item = u32>,
    ) -> Result<Self, BoardError> {
        let tile = |number| if number == 0 { Tile::Blank } else { Tile::Number(number) };
        Self::new(shape, numbers.into_iter().map(tile).collect())
    }

    /// The rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The blank's index in [`Board::tiles`].
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The moves that keep the blank on the board, in alphabetical order.
    ///
    /// ```
    /// use slidetab::{Board, Move};
    ///
    /// let board: Board = "1 2/3 0".parse()?;
    /// assert!(board.legal_moves().eq([Move::Left, Move::Up]));
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (shape, blank) = (self.shape, self.blank);
        Move::ALL.into_iter().filter(move |&step| shape.neighbour(blank, step).is_some())
    }

    /// Makes a move and gives the tile that slid, or `None` if the move is off the board.
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let to = self.shape.neighbour(self.blank, step)?;
        let tile = self.tiles[to];
        self.tiles.swap(self.blank, to);
        self.blank = to;
        Some(tile)
    }

    /// The board that `moves` lead to.
    pub fn after(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        for (index, &step) in moves.iter().enumerate() {
            board.slide(step).ok_or(IllegalMove { index })?;
        }
        Ok(board)
    }

    /// The board from which `moves` lead to this one.
    pub fn before(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        for (index, step) in moves.iter().enumerate().rev() {
            board.slide(step.opposite()).ok_or(IllegalMove { index })?;
        }
        Ok(board)
    }

    fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.shape.cols())
    }

    /// The mark for the blank that people expect of such a board and that no tile uses.
    fn blank_mark(&self) -> char {
        let all = |test: fn(&Tile) -> bool| self.tiles.iter().all(test);
        if self.tiles.len() > 2 && all(|tile| matches!(tile, Tile::Blank | Tile::Number(0 | 1))) {
            'x'
        } else if all(|tile| matches!(tile, Tile::Blank | Tile::Number(1..))) {
            '0'
        } else {
            '_'
        }
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = self.blank_mark();
        let is_long = |tile: &Tile| matches!(tile, Tile::Number(10..));
        let spaced = mark == '0' || self.tiles.iter().any(is_long);
        // One write at the end is several times as fast as one a tile, which batches feel.
        let mut line = String::with_capacity(3 * self.tiles.len());
        for row in self.rows() {
            for (index, &tile) in row.iter().enumerate() {
                line.extend((spaced && index > 0).then_some(' '));
                match tile {
                    Tile::Blank => line.push(mark),
                    Tile::Number(digit @ ..10) => line.push((b'0' + digit as u8).into()),
                    tile => write!(line, "{tile}")?,
                }
            }
            line.push('/');
        }
        // Without its slash, a single row would read back as a flat list of a square.
        f.write_str(&line[..line.len() - usize::from(self.shape.rows() > 1)])
    }

    fn write_grid(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.tiles.iter().map(|tile| tile.to_string().chars().count());
        let width = widths.max().unwrap_or(1);
        let mark = if self.blank_mark() == 'x' { Tile::Letter('x') } else { Tile::Blank };
        for (index, row) in self.rows().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            for (index, &tile) in row.iter().enumerate() {
                let tile = if tile == Tile::Blank { mark } else { tile };
                write!(f, "{}{tile:>width$}", if index == 0 { "" } else { " " })?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.write_grid(f) } else { self.write_line(f) }
    }
}
