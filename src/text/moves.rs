//! The three ways in which people write a solution.

use std::io::Read;

use super::error::{ReadError, ReadErrorKind, quoted};
use super::scanner::Scanner;
use crate::puzzle::{Board, Cell, Direction, Metric, Move, Shape, Solution, Tile};

/// Longer than any tile or direction; a longer word can only be a run of letters.
const LONGEST_WORD: usize = 64;

/// The arrows for each of [`Direction::ALL`].
const ARROWS: [&str; 4] = ["↓⬇⇩v", "←⬅⇦<", "→➡⮕⇨>", "↑⬆⇧^"];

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
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// `U`, `D`, `L` and `R` name the way that the blank goes, as the judges do.
    #[default]
    Blank,
    /// The letters name the way that the tile goes.
    Tile,
    /// The tiles that move, with spaces between.
    Numbers,
}

super::by_name!(Notation, "a notation");

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = strum::VariantArray::VARIANTS;

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Reads moves to be played from `start`: tiles, or else letters, words or arrows, each of
    /// which may have a count after it, as in `R2D3LU`.
    ///
    /// Letters are not checked against the board. A tile must name exactly one neighbour of
    /// the blank, since otherwise it names no move.
    ///
    /// With several blanks, a move starts with the cell of what moves, as in `r2c3U`. One without
    /// a cell goes on with the same blank. Each tile that slides counts as a move, until
    /// [`Solution::with_metric`] says otherwise.
    pub fn read(self, start: &Board, input: impl Read) -> Result<Solution, ReadError> {
        let (mut scanner, most) = (Scanner::new(input), most_moves(start.shape()));
        if self != Self::Numbers {
            let moves = self.read_directions(&mut scanner, start.blanks() > 1, most)?;
            return Ok(moves.with_metric(Metric::SingleTile));
        }
        let mut board = start.clone();
        tiles(&mut scanner, most).map(|listed| listed?.slide(&mut board)).collect()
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
        if self != Self::Numbers {
            return self.read(end, input);
        }
        let listed: Vec<_> =
            tiles(&mut Scanner::new(input), most_moves(end.shape())).collect::<Result<_, _>>()?;
        let mut board = end.clone();
        let undone = listed.iter().rev().map(|listed| listed.slide(&mut board));
        Ok(undone.collect::<Result<Solution, _>>()?.reversed())
    }

    fn read_directions(
        self,
        scanner: &mut Scanner<impl Read>,
        needs_cells: bool,
        most: usize,
    ) -> Result<Solution, ReadError> {
        let (mut path, mut has_arrows) = (Solution::default(), None);
        // The cell that has been named for the next move, and where the last one left its blank.
        let (mut named, mut blank) = (None, None);
        let fault = |scanner: &Scanner<_>, path: &Solution, cause: &str| {
            scanner.fault(format!("move {}: {cause}", path.directions().len() + 1))
        };
        while let Some(word) = next_word(scanner)? {
            let mut rest = &*word;
            while !rest.is_empty() {
                if let Some(cell) = take_cell(&mut rest) {
                    let cell = cell.map_err(|error| fault(scanner, &path, error.cause()))?;
                    if named.replace(cell).is_some() || !(path.is_empty() || path.names_blanks()) {
                        return Err(fault(
                            scanner,
                            &path,
                            "a cell goes before the way of its move, from the first move on",
                        ));
                    }
                    continue;
                }
                let (way, count) = take_run(&mut rest, &mut has_arrows)
                    .map_err(|cause| fault(scanner, &path, &cause))?;
                if count > most - path.directions().len() {
                    return Err(too_many(scanner, most));
                }
                if let Some(cell) = named.take() {
                    let cell = if self == Self::Tile { cell.neighbour(way) } else { Some(cell) };
                    blank =
                        Some(cell.ok_or_else(|| {
                            fault(scanner, &path, "the tile would leave the board")
                        })?);
                } else if needs_cells && blank.is_none() {
                    return Err(fault(
                        scanner,
                        &path,
                        "with several blanks, a move starts with its cell, as in r2c3U",
                    ));
                }
                let way = if self == Self::Tile { way.opposite() } else { way };
                for _ in 0..count {
                    path.push(Move::step(blank, way));
                    blank = blank.map(|cell| cell.moved(way, 1));
                }
                if count > 1 {
                    path = path.with_metric(Metric::MultiTile);
                }
            }
            scanner.mark();
        }
        match named {
            Some(cell) => Err(fault(scanner, &path, &format!("no way follows {cell}"))),
            None => Ok(path),
        }
    }
}

/// Reads where the blank goes, without a board.
pub(super) fn parse_solution(text: &str) -> Result<Solution, ReadError> {
    let largest = Shape::new(Shape::MAX_SIDE, Shape::MAX_SIDE).map_err(ReadError::new)?;
    Notation::Blank.read_directions(&mut Scanner::new(text.as_bytes()), false, most_moves(largest))
}

/// Takes a cell such as `r2c3` from the front of `text`, if one is there.
fn take_cell(text: &mut &str) -> Option<Result<Cell, ReadError>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let column =
        text.strip_prefix(['r', 'R'])?.trim_start_matches(is_digit).strip_prefix(['c', 'C'])?;
    let (cell, rest) = text.split_at(text.len() - column.trim_start_matches(is_digit).len());
    *text = rest;
    Some(cell.parse())
}

fn too_many(scanner: &Scanner<impl Read>, most: usize) -> ReadError {
    scanner.fault(format!("there are more than {most} moves")).of_kind(ReadErrorKind::TooLarge)
}

/// Room for the wandering of a depth-first search, and for twice a large board's fast solution.
fn most_moves(shape: Shape) -> usize {
    10_000_000 + 3 * shape.cells() * (shape.rows() + shape.cols())
}

/// The characters up to the next separator. A long run of letters comes in pieces, which part
/// no letter from its count, and no row from its column.
fn next_word(scanner: &mut Scanner<impl Read>) -> Result<Option<String>, ReadError> {
    let is_separator = |c| matches!(c, ' ' | '\n' | ',' | ';' | '[' | ']' | '"' | '\'');
    scanner.skip_while(is_separator)?;
    let mut word = String::new();
    while let Some(c) = scanner.peek()?.filter(|&c| !is_separator(c)) {
        if word.len() >= LONGEST_WORD * (1 + usize::from(matches!(c, '0'..='9' | 'c' | 'C'))) {
            break;
        }
        word.push(c);
        scanner.advance();
    }
    Ok((!word.is_empty()).then_some(word))
}

/// Takes one direction and its count from the front of `text`.
fn take_run(text: &mut &str, has_arrows: &mut Option<bool>) -> Result<(Direction, usize), String> {
    const NAMES: [&str; 4] = ["down", "left", "right", "up"];
    let c = text.chars().next().unwrap_or_default();
    let is_named =
        |name: &&str| text.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
    let letter = Direction::ALL.iter().position(|step| step.letter() == c.to_ascii_uppercase());
    let index = letter.or_else(|| ARROWS.iter().position(|arrows| arrows.contains(c)));
    let index = index.ok_or_else(|| match c.is_ascii_digit() {
        true => format!("{c:?} is not U, D, L or R; a count follows its letter, as in R2, and tiles need --notation numbers"),
        false => format!("{c:?} is not U, D, L or R"),
    })?;
    // In `U → L`, the arrow is no move.
    if has_arrows.replace(letter.is_none()) == Some(letter.is_some()) {
        return Err("arrows and letters are mixed; part the moves with spaces or commas".into());
    }
    let after = &text[Some(NAMES[index]).filter(is_named).map_or(c.len_utf8(), str::len)..];
    *text = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = match &after[..after.len() - text.len()] {
        "" => 1,
        digits if digits.starts_with('0') => {
            return Err(format!("{} is not a count", quoted(digits)));
        }
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    Ok((Direction::ALL[index], count))
}

/// A tile in a list of moves, and where it stands.
struct Listed {
    tile: Tile,
    number: u64,
    line: u64,
}

fn tiles(
    scanner: &mut Scanner<impl Read>,
    most: usize,
) -> impl Iterator<Item = Result<Listed, ReadError>> {
    let mut next = move |number: u64| {
        let Some(word) = next_word(scanner)? else { return Ok(None) };
        if number > most as u64 {
            return Err(too_many(scanner, most));
        }
        let tile = word.parse().map(Tile::Number).or_else(|_| word.parse().map(Tile::Letter));
        let tile = tile.map_err(|_| {
            scanner.fault(format!("move {number}: {} is not a tile", quoted(&word)))
        })?;
        scanner.mark();
        Ok(Some(Listed { tile, number, line: scanner.line() }))
    };
    (1..).map_while(move |number| next(number).transpose())
}

impl Listed {
    fn slide(&self, board: &mut Board) -> Result<Move, ReadError> {
        let Self { tile, number, line } = *self;
        let fault = |cause| ReadError::at(line, format!("move {number}: {cause}"));
        let mut steps = board
            .legal_moves()
            .filter(|&step| board.ends_of(step).is_ok_and(|(_, to)| board.tiles()[to] == tile));
        match (steps.next(), steps.next()) {
            (Some(step), None) => {
                board.slide(step);
                Ok(step)
            }
            (Some(_), Some(_)) if board.blanks() > 1 => Err(fault(format!(
                "tile {tile} can slide in more than one way; write cells and directions"
            ))),
            (None, _) => {
                let fault =
                    fault(format!("no tile {} is next to the blank", quoted(&tile.to_string())));
                let may_be_a_tile =
                    !matches!(tile, Tile::Letter(_)) || board.tiles().contains(&tile);
                Err(if may_be_a_tile { fault.at_illegal_move(number) } else { fault })
            }
            _ => Err(fault(format!(
                "more than one tile {tile} is next to the blank; write directions"
            ))),
        }
    }
}
