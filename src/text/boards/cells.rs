//! Turns rows of tokens into a board: splits them into cells and finds the blank.

use crate::puzzle::{Board, BoardError, Shape, Tile};
use crate::text::error::{ReadError, quoted};

/// A row's tokens, with a space between them, and its line.
pub(super) type Row<'a> = (u64, &'a str);

pub(super) fn has_space(row: &str) -> bool {
    row.bytes().any(|byte| byte == b' ')
}

/// As `str::split`, which takes longer to set up than a row takes to read.
pub(super) fn pieces(text: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    text.as_bytes().split(move |&byte| byte == separator).map(move |piece| {
        start += piece.len() + 1;
        &text[start - 1 - piece.len()..start - 1]
    })
}

/// How many cells a row has, if the other rows of its board are written alike.
pub(super) fn width(row: &str) -> usize {
    match row.bytes().filter(|&byte| byte == b' ').count() {
        0 => row.chars().count(),
        spaces => spaces + 1,
    }
}

/// A board from its rows. It must have the shape `expected`, if that is given.
pub(super) fn grid(rows: &[Row<'_>], expected: Option<Shape>) -> Result<Board, ReadError> {
    let (first_line, last_line) = (rows[0].0, rows[rows.len() - 1].0);
    let joined = rows.iter().all(|(_, row)| !has_space(row));
    let ragged = || rows.iter().any(|(_, row)| width(row) != width(rows[0].1));
    // `9/10/0` is a column of numbers, but `123/45/780` has a short row.
    let is_column = || {
        rows.iter().all(|(_, row)| tile(row).is_ok())
            && rows.iter().any(|(_, row)| matches!(*row, "0" | "_" | "x"))
    };
    let split = joined && !(ragged() && is_column()) && expected.is_none_or(|s| s.cols() > 1);

    let mut tiles = Vec::with_capacity(rows.len() * width(rows[0].1));
    let mut cols = expected.map(Shape::cols);
    for (index, &(line, row)) in rows.iter().enumerate() {
        let cells = push_cells(row, split, &mut tiles).map_err(|e| ReadError::at(line, e))?;
        let cols = *cols.get_or_insert(cells);
        if cells != cols {
            let (row, plural) = (index + 1, if cells == 1 { "" } else { "s" });
            let unlike = if expected.is_some() { "not" } else { "but row 1 has" };
            let cause = format!("row {row} has {cells} cell{plural}, {unlike} {cols}");
            return Err(ReadError::at(line, cause));
        }
    }
    if let Some(shape) = expected.filter(|shape| shape.rows() != rows.len()) {
        let cause = format!("a {shape} board has {} rows, not {}", shape.rows(), rows.len());
        return Err(ReadError::at(last_line, cause));
    }
    let board =
        Shape::new(rows.len(), cols.unwrap_or(0)).and_then(|shape| with_blank(shape, tiles));
    board.map_err(|error| ReadError::at(first_line, explain(&error)))
}

/// A board from a list of all its cells: of the shape `expected`, or else square.
pub(super) fn flat((line, row): Row<'_>, expected: Option<Shape>) -> Result<Board, ReadError> {
    let mut tiles = Vec::with_capacity(width(row));
    let split = !has_space(row);
    let cells = push_cells(row, split, &mut tiles).map_err(|cause| ReadError::at(line, cause))?;
    let side = cells.isqrt();
    if expected.is_none() && side * side != cells {
        let cause = format!("{cells} cells make no square; mark the rows with /, or give --size");
        return Err(ReadError::at(line, cause));
    }
    let shape = expected.map_or_else(|| Shape::new(side, side), Ok);
    let board = shape.and_then(|shape| with_blank(shape, tiles));
    board.map_err(|error| ReadError::at(line, explain(&error)))
}

fn explain(error: &BoardError) -> String {
    match error {
        BoardError::NoBlank => format!("{error}; write it as 0, _ or x"),
        _ => error.to_string(),
    }
}

fn push_cells(row: &str, split: bool, tiles: &mut Vec<Tile>) -> Result<usize, String> {
    let before = tiles.len();
    if split {
        for c in row.chars() {
            tiles.push(tile(c.encode_utf8(&mut [0; 4]))?);
        }
    } else {
        for token in pieces(row, b' ') {
            tiles.push(tile(token)?);
        }
    }
    Ok(tiles.len() - before)
}

#[inline]
fn tile(token: &str) -> Result<Tile, String> {
    match token.as_bytes() {
        [digit @ b'0'..=b'9'] => Ok(Tile::Number((digit - b'0').into())),
        _ => longer_tile(token),
    }
}

fn longer_tile(token: &str) -> Result<Tile, String> {
    // Spreadsheets and NumPy write whole numbers as `7.0` or `7.`.
    let whole = token.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    let digits = whole.map_or(token, |(digits, _)| digits);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let too_large = |_| format!("the tile {} does not fit 32 bits", quoted(token));
        return digits.parse().map(Tile::Number).map_err(too_large);
    }
    match token.parse::<char>() {
        Ok('_' | '.' | '-' | '*') => Ok(Tile::Blank),
        Ok(letter) if letter.is_alphabetic() => Ok(Tile::Letter(letter)),
        _ if token.bytes().all(|byte| byte == b'_') => Ok(Tile::Blank),
        _ if token.bytes().all(|byte| b"01xX".contains(&byte)) => {
            Err(format!("{} is not a tile: put / between rows, as in 0x0/101/011", quoted(token)))
        }
        _ => Err(format!("{} is not a tile: a tile is a number or one letter", quoted(token))),
    }
}

/// The blank is a mark such as `_`; failing that `x`; failing that `0`; and failing that the
/// top number, where the numbers run from 1 to the number of cells.
fn with_blank(shape: Shape, mut tiles: Vec<Tile>) -> Result<Board, BoardError> {
    let top = tiles.len() as u32;
    let counts_from_one = |tiles: &[Tile]| {
        let mut sorted = tiles.to_vec();
        sorted.sort_unstable();
        sorted.into_iter().eq((1..=top).map(Tile::Number))
    };
    let stand_ins: &[Tile] = if tiles.contains(&Tile::Blank) {
        &[]
    } else if tiles.iter().any(|tile| matches!(tile, Tile::Letter('x' | 'X'))) {
        &[Tile::Letter('x'), Tile::Letter('X')]
    } else if tiles.contains(&Tile::Number(0)) || top == 1 || !counts_from_one(&tiles) {
        &[Tile::Number(0)]
    } else {
        &[Tile::Number(top)]
    };
    tiles.iter_mut().filter(|tile| stand_ins.contains(tile)).for_each(|tile| *tile = Tile::Blank);
    Board::new(shape, tiles)
}
