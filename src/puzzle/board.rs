//! A rectangle of tiles, blanks and walls.

use std::fmt::{self, Write};

use super::{BoardError, Cell, Direction, IllegalMove, Move, Obstacle, Shape, Solution};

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
    /// `=`: a cell that nothing enters.
    Wall,
    /// `?`: a cell of a goal in which any tile or blank may end.
    Free,
}

impl Tile {
    /// The tiles that people also write for the blank, the likeliest first.
    pub(crate) const BLANK_STAND_INS: [Self; 3] =
        [Self::Letter('x'), Self::Letter('X'), Self::Number(0)];

    /// Whether it is a number or a letter, which can slide.
    pub fn is_movable(self) -> bool {
        matches!(self, Self::Number(_) | Self::Letter(_))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => '_'.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
            Self::Wall => '='.fmt(f),
            Self::Free => '?'.fmt(f),
        }
    }
}

/// A position: a rectangle of tiles with one blank, or [several](Board::with_blanks), and maybe
/// walls. A goal may also have free cells, and then need not place its blanks.
///
/// It parses from the spellings that people use, and prints in one that parses back:
/// on one line with `{}`, as a grid with `{:#}`. Several blanks are written as `_`, because a second
/// `0` or `x` is more likely a typo.
///
/// ```
/// let board: slidetab::Board = "[[1, 2, 3], [4, 0, 5]]".parse()?;
/// assert_eq!(board.after(&"R".parse()?)?.to_string(), "1 2 3/4 5 0");
/// assert_eq!(format!("{board:#}"), "1 2 3\n\
///                                   4 _ 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    blank: usize,
    blanks: u32,
    has_walls: bool,
    has_free_cells: bool,
    tiles: Vec<Tile>,
}

impl Board {
    /// A board with one blank, from its cells in reading order.
    pub fn new(shape: Shape, tiles: Vec<Tile>) -> Result<Self, BoardError> {
        Self::with_blanks(shape, tiles, 1)
    }

    /// A board with this many blanks, of which a goal may leave some to its free cells.
    pub fn with_blanks(shape: Shape, tiles: Vec<Tile>, wanted: usize) -> Result<Self, BoardError> {
        if tiles.len() != shape.cells() {
            return Err(BoardError::CellCount(shape, tiles.len()));
        }
        let (mut blank, mut blanks, mut free, mut has_walls) = (None, 0, 0, false);
        for (cell, &tile) in tiles.iter().enumerate() {
            match tile {
                Tile::Number(_) => {}
                Tile::Blank => (blank, blanks) = (blank.or(Some(cell)), blanks + 1),
                Tile::Letter(c) if !c.is_alphabetic() => return Err(BoardError::NotALetter(c)),
                Tile::Letter(_) => {}
                Tile::Wall => has_walls = true,
                Tile::Free => free += 1,
            }
        }
        match blank.or_else(|| tiles.iter().position(|&tile| tile == Tile::Free)) {
            None => Err(BoardError::NoBlank),
            Some(blank) if (blanks..=blanks + free).contains(&wanted) => {
                let (blanks, has_free_cells) = (blanks as u32, free > 0);
                Ok(Self { shape, blank, blanks, has_walls, has_free_cells, tiles })
            }
            _ if wanted == 1 => Err(BoardError::ManyBlanks(blanks)),
            _ => Err(BoardError::BlankCount(blanks, wanted)),
        }
    }

    /// A board of this one's shape, from cells that have a blank or a free cell.
    pub(crate) fn with_tiles(&self, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let tiles: Vec<_> = tiles.into_iter().collect();
        let blanks = tiles.iter().filter(|&&tile| tile == Tile::Blank).count();
        Self::with_blanks(self.shape, tiles, blanks.max(1)).expect("the cells make a board")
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

    /// The blank's index in [`Board::tiles`]: the first, if there are several. A goal that places
    /// no blank gives its first free cell.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// How many cells are blank.
    pub fn blanks(&self) -> usize {
        self.blanks as usize
    }

    /// Whether any cell is a wall.
    pub fn has_walls(&self) -> bool {
        self.has_walls
    }

    /// Whether any cell is free, as only a goal's can be.
    pub fn has_free_cells(&self) -> bool {
        self.has_free_cells
    }

    /// Whether it has one blank, and tiles in all other cells.
    pub fn is_classic(&self) -> bool {
        self.blanks == 1 && !self.has_walls && !self.has_free_cells
    }

    /// The moves of one tile that any blank can make, in order. [`Puzzle::legal_moves`] also
    /// has those of several tiles, where the rules count them as one.
    ///
    /// [`Puzzle::legal_moves`]: crate::Puzzle::legal_moves
    ///
    /// ```
    /// use slidetab::{Board, Move};
    ///
    /// let board: Board = "1 2/3 0".parse()?;
    /// assert!(board.legal_moves().eq([Move::Left, Move::Up]));
    /// # Ok::<(), slidetab::text::ReadError>(())
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let cells = (self.blank..self.tiles.len()).filter(|&cell| self.tiles[cell] == Tile::Blank);
        let name = |cell| (self.blanks > 1).then(|| Cell::at(self.shape, cell));
        let blanks = cells.take(self.blanks()).map(name);
        let moves = blanks.flat_map(|blank| Direction::ALL.map(|to| Move::step(blank, to)));
        Vec::from_iter(moves.filter(|&step| self.is_legal(step))).into_iter()
    }

    /// Whether a move can be played.
    pub fn is_legal(&self, next: Move) -> bool {
        self.ends_of(next).is_ok()
    }

    /// Plays a move and gives the first tile that slid, or `None` if it cannot be played.
    pub fn slide(&mut self, next: Move) -> Option<Tile> {
        self.play(next).ok()
    }

    /// The board that `moves` lead to.
    pub fn after(&self, moves: &Solution) -> Result<Self, IllegalMove> {
        self.replay(moves, moves.steps().enumerate())
    }

    /// The board from which `moves` lead to this one.
    pub fn before(&self, moves: &Solution) -> Result<Self, IllegalMove> {
        self.replay(moves, moves.steps().map(Move::opposite).enumerate().rev())
    }

    /// Plays `steps`, each of which has its index among the steps of `moves`.
    fn replay(
        &self,
        moves: &Solution,
        steps: impl Iterator<Item = (usize, Move)>,
    ) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        for (index, step) in steps {
            board.play(step).map_err(|obstacle| moves.illegal_at(index, obstacle))?;
        }
        Ok(board)
    }

    #[inline]
    fn play(&mut self, next: Move) -> Result<Tile, Obstacle> {
        let ((from, to), offset) =
            (self.ends_of(next)?, self.shape.offsets()[next.direction as usize]);
        let mut blank = from;
        while blank != to {
            let tile = blank.wrapping_add_signed(offset);
            self.tiles.swap(blank, tile);
            blank = tile;
        }
        self.blank = match self.blanks {
            1 => to,
            _ => (self.blank.min(to)..).find(|&cell| self.tiles[cell] == Tile::Blank).unwrap_or(to),
        };
        Ok(self.tiles[from])
    }

    /// The indices of the cells in which the blank starts and ends.
    #[inline]
    pub(crate) fn ends_of(&self, next: Move) -> Result<(usize, usize), Obstacle> {
        let is_blank = |&index: &usize| self.tiles[index] == Tile::Blank;
        let from = match next.blank {
            _ if self.has_free_cells => return Err(Obstacle::FreeCells),
            None if self.blanks == 1 => self.blank,
            None => return Err(Obstacle::WhichBlank),
            Some(cell) => cell.index(self.shape).filter(is_blank).ok_or(Obstacle::NotBlank)?,
        };
        let mut to = from;
        for _ in 0..next.tiles {
            to = self.shape.neighbour(to, next.direction).ok_or(Obstacle::Edge)?;
            match self.tiles[to] {
                Tile::Wall => return Err(Obstacle::Wall),
                Tile::Blank => return Err(Obstacle::Blank),
                _ => {}
            }
        }
        Ok((from, to))
    }

    /// The board as files have it, with the usual mark, such as `0`, even for several blanks.
    /// A reader must then be [told how many](crate::text::BoardReader::blanks) there are.
    pub fn as_written(&self) -> impl fmt::Display + '_ {
        Marked(self, self.blank_mark())
    }

    fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.shape.cols())
    }

    /// The mark for the blank that people expect of such a board and that no tile uses.
    fn blank_mark(&self) -> char {
        let all = |test: fn(&Tile) -> bool| self.tiles.iter().filter(|t| t.is_movable()).all(test);
        if self.has_free_cells {
            '_'
        } else if self.tiles.len() > 2 && all(|tile| matches!(tile, Tile::Number(0 | 1))) {
            'x'
        } else if all(|tile| matches!(tile, Tile::Number(1..))) {
            '0'
        } else {
            '_'
        }
    }

    /// Writes it on one line, with `mark` for each blank.
    fn write_line(&self, mark: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_long = |tile: &Tile| matches!(tile, Tile::Number(10..));
        let spaced =
            mark == '0' || (mark == '_' && !self.is_classic()) || self.tiles.iter().any(is_long);
        // One write at the end is several times as fast as one a tile, which batches feel.
        let mut line = String::with_capacity(3 * self.tiles.len());
        // Without its size, a single column would read back as a flat list.
        if self.shape.cols() == 1 && self.shape.rows() > 1 {
            write!(line, "1x{}:", self.shape.rows())?;
        }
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

    /// Whether its grid does not show its shape: it is a single line, or its first row could be
    /// the size of the rows beneath, as `2 2` above `1 2` and `3 _` could.
    fn needs_size_line(&self) -> bool {
        let is_numbered = || {
            let cells = self.tiles.len() as u32;
            (1..cells).all(|number| self.tiles.contains(&Tile::Number(number)))
        };
        let first_row = &self.tiles[..self.shape.cols()];
        self.shape.is_line()
            || matches!(*first_row, [Tile::Number(rows @ 2..), Tile::Number(2)]
                if (rows as usize) < self.shape.rows() && !is_numbered())
    }

    fn write_grid(&self, mark: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.needs_size_line() {
            writeln!(f, "{}", self.shape)?;
        }
        let widths = self.tiles.iter().map(|tile| tile.to_string().chars().count());
        let width = widths.max().unwrap_or(1);
        let mark = if mark == 'x' { Tile::Letter('x') } else { Tile::Blank };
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

/// A board, and the mark for its blanks.
struct Marked<'a>(&'a Board, char);

impl fmt::Display for Marked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(board, mark) = *self;
        if f.alternate() { board.write_grid(mark, f) } else { board.write_line(mark, f) }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Marked(self, if self.blanks > 1 { '_' } else { self.blank_mark() }).fmt(f)
    }
}
