//! Turns rows of tokens into a board: splits them into cells, and checks the shape.

use super::tiles::{self, EMPTY, HASH, tile};
use crate::puzzle::{Board, BoardError, Shape, Tile};
use crate::text::error::ReadError;

/// A row's line, and its tokens with a space between them.
pub(super) type Row<'a> = (u64, &'a str);

/// What is known of a board before it is read.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub shape: Option<Shape>,
    /// The user's own name for the blank.
    pub blank: Option<&'a str>,
    pub blanks: usize,
}

fn count(row: &str, wanted: u8) -> usize {
    row.bytes().filter(|&byte| byte == wanted).count()
}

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
    match (without_dashes(&[(0, row)]), count(row, b' ')) {
        (Some(rows), _) => count(&rows[0], b' ') + 1,
        (None, 0) => row.chars().count(),
        (None, spaces) => spaces + 1,
    }
}

/// The rows with spaces for dashes, if dashes part all their cells. A lone dash is a blank.
fn without_dashes(rows: &[Row<'_>]) -> Option<Vec<String>> {
    let spaced = |&(_, row): &Row<'_>| {
        let cells: Vec<_> = row.split('-').map(str::trim).collect();
        let is_cell = |cell: &&str| !cell.is_empty() && !has_space(cell);
        (cells.len() > 1 && cells.iter().all(is_cell)).then(|| cells.join(" "))
    };
    let dashes: usize = rows.iter().map(|(_, row)| count(row, b'-')).sum();
    (dashes > 1).then(|| rows.iter().map(spaced).collect())?
}

/// A board from its rows.
pub(super) fn grid(rows: &[Row<'_>], known: Known<'_>) -> Result<Board, ReadError> {
    if let Some(spaced) = without_dashes(rows) {
        let rows: Vec<_> = rows.iter().zip(&spaced).map(|(row, text)| (row.0, &**text)).collect();
        return grid(&rows, known);
    }
    let (first_line, last_line) = (rows[0].0, rows[rows.len() - 1].0);
    let joined = rows.iter().all(|(_, row)| !has_space(row));
    let split = joined && known.shape.is_none_or(|s| s.cols() > 1) && !is_column(rows, known);

    let mut tiles = Vec::with_capacity(rows.len() * width(rows[0].1));
    let mut cols = known.shape.map(Shape::cols);
    for (index, &(line, row)) in rows.iter().enumerate() {
        let cells =
            push_cells(row, split, known, &mut tiles).map_err(|e| ReadError::at(line, e))?;
        let cols = *cols.get_or_insert(cells);
        if cells != cols {
            let (row, plural) = (index + 1, if cells == 1 { "" } else { "s" });
            let unlike = if known.shape.is_some() { "not" } else { "but row 1 has" };
            let cause = format!("row {row} has {cells} cell{plural}, {unlike} {cols}");
            return Err(miscounted(line, cause, cells.abs_diff(cols) == 1, &tiles));
        }
    }
    if let Some(shape) = known.shape.filter(|shape| shape.rows() != rows.len()) {
        let cause = format!("a {shape} board has {} rows, not {}", shape.rows(), rows.len());
        return Err(ReadError::at(last_line, cause));
    }
    let shape = Shape::new(rows.len(), cols.unwrap_or(0));
    shape.and_then(|shape| tiles::board(shape, tiles, known)).map_err(|error| {
        let stray = |c| rows.iter().find(|(_, row)| row.contains(c)).map(|&(line, _)| line);
        let line = if let BoardError::NotALetter(c) = error { stray(c) } else { None };
        ReadError::at(line.unwrap_or(first_line), explain(&error))
    })
}

/// `9/10/0` is a column of numbers, but `123/45/780` has a short row.
fn is_column(rows: &[Row<'_>], known: Known<'_>) -> bool {
    let tiles = rows.iter().map(|(_, row)| tile(row, known.blank));
    let is_blank = |(_, row): &Row<'_>| matches!(*row, "0" | "_" | "x");
    let is_small = |tile| matches!(tile, Ok(tile) if is_below(tile, rows.len() + 1));
    let is_long = |(_, row): &Row<'_>| row.chars().nth(1).is_some();
    let ragged = || rows.iter().any(|(_, row)| width(row) != width(rows[0].1));
    match rows.iter().any(is_blank) {
        true => ragged() && tiles.clone().all(|tile| tile.is_ok()),
        false => rows.len() > 3 && rows.iter().any(is_long) && tiles.clone().all(is_small),
    }
}

/// Whether a tile is no number, or one less than `bound`.
pub(super) fn is_below(tile: Tile, bound: usize) -> bool {
    !matches!(tile, Tile::Number(number) if number as usize >= bound)
}

/// A board from one line that marks no rows: a list of its cells, which make a square unless
/// the shape is known, or else its rows between spaces.
pub(super) fn flat((line, row): Row<'_>, known: Known<'_>) -> Result<Board, ReadError> {
    let spaced = without_dashes(&[(line, row)]);
    let row = spaced.as_ref().map_or(row, |rows| &rows[0]);
    list((line, row), known).or_else(|fault| spaced_rows(row, known).ok_or(fault))
}

fn list((line, row): Row<'_>, known: Known<'_>) -> Result<Board, ReadError> {
    let mut tiles = Vec::with_capacity(width(row));
    let cells = push_cells(row, !has_space(row), known, &mut tiles)
        .map_err(|cause| ReadError::at(line, cause))?;
    let side = cells.isqrt();
    if known.shape.is_none() && side * side != cells {
        let cause = format!("{cells} cells make no square; mark the rows with /, or give --size");
        return Err(miscounted(line, cause, side > 1 && (side + 1).pow(2) == cells + 1, &tiles));
    }
    // A goal's row `5 ? ? ?` has no need of a blank, and must not pass for a 2×2 board.
    if known.shape.is_none()
        && cells <= 4
        && tiles.iter().any(|tile| matches!(tile, Tile::Free | Tile::Wall))
        && known.blank.is_none()
    {
        return Err(ReadError::at(
            line,
            "a board this small with ? or = needs / between its rows, or --size",
        ));
    }
    let shape = known.shape.map_or_else(|| Shape::new(side, side), Ok);
    let board = shape.and_then(|shape| tiles::board(shape, tiles, known));
    board.map_err(|error| ReadError::at(line, explain(&error)))
}

/// Reads `312 870 654`. Any words of one length split so, and must show that they are a board.
fn spaced_rows(text: &str, known: Known<'_>) -> Option<Board> {
    let rows: Vec<Row> = pieces(text, b' ').map(|row| (0, row)).collect();
    let board = grid(&rows, known).ok()?;
    let shape = board.shape();
    // In `1234 5678`, the space may be the blank of a 3×3 board.
    let shows_blank =
        text.contains(|c| !matches!(c, ' ' | '1'..='9')) || shape.rows() == shape.cols();
    let is_plain = (tiles::is_numbered(&board) && shows_blank)
        || tiles::all(&board, |tile| {
            matches!(tile, Tile::Number(0 | 1)) && text.contains(['x', 'X', '_', HASH])
        })
        || tiles::all(&board, |tile| matches!(tile, Tile::Letter(_)) && text.contains(['_', HASH]));
    (shape.rows() > 1 && shape.cols() > 1 && is_plain && !board.has_free_cells()).then_some(board)
}

/// A wrong number of cells. Where one is missing and so is the blank, it was likely left as a gap.
fn miscounted(line: u64, cause: String, is_off_by_one: bool, tiles: &[Tile]) -> ReadError {
    let is_blank =
        |tile: &Tile| matches!(tile, Tile::Blank | Tile::Number(0) | Tile::Letter('x' | 'X'));
    let fault = ReadError::at(line, cause);
    match is_off_by_one && !tiles.iter().any(is_blank) {
        true => fault.with_hint("if a gap stands for the blank, write it as 0 or _"),
        false => fault,
    }
}

fn explain(error: &BoardError) -> String {
    match error {
        BoardError::NoBlank => format!("{error}; write it as 0, _ or x, or name it with --blank"),
        BoardError::ManyBlanks(count) => {
            format!("{error}; if another tile is the blank, name it with --blank, and if there are {count}, give --blanks {count}")
        }
        BoardError::NotALetter(EMPTY) => "a cell is empty, but the board has another blank".into(),
        BoardError::NotALetter(HASH) => {
            "a cell is #, but the board has another blank; write a wall as =, or make # the blank with --blank".into()
        }
        _ => error.to_string(),
    }
}

fn push_cells(
    row: &str,
    split: bool,
    known: Known<'_>,
    tiles: &mut Vec<Tile>,
) -> Result<usize, String> {
    let before = tiles.len();
    if split {
        for c in row.chars() {
            tiles.push(tile(c.encode_utf8(&mut [0; 4]), known.blank)?);
        }
    } else {
        for token in pieces(row, b' ') {
            tiles.push(tile(token, known.blank)?);
        }
    }
    Ok(tiles.len() - before)
}
