//! Turns the lines of one board into its shape and cells.

use super::line::Line;
use super::tiles::{self, EMPTY, HASH, Known};
use crate::puzzle::{Board, BoardError, Shape, Tile};
use crate::text::Cure;
use crate::text::error::ReadError;

/// A row's line, and its tokens with a space between them.
type Row<'a> = (u64, &'a str);
type Cells = (Shape, Vec<Tile>);

/// The board that `lines` spell: one line is a whole board, and several are its rows.
pub(super) fn board(lines: &[Line], known: &Known) -> Result<Board, ReadError> {
    let read = |text: fn(&Line) -> &str| {
        let (shape, tiles) = match lines {
            [line] => of_line(line, text(line), known)?,
            _ => {
                let rows: Vec<Row> = lines.iter().map(|line| (line.number, text(line))).collect();
                grid(&rows, known.size, known)?
            }
        };
        known.board(shape, tiles).map_err(|error| explain(&error, lines))
    };
    read(|line| &line.text).or_else(|error| match lines {
        _ if lines.iter().any(|line| line.padded.is_some()) => {
            read(|line| line.padded.as_ref().unwrap_or(&line.text)).or(Err(error))
        }
        [line] if !line.has_rows() => spaced_rows(line, known).ok_or(error),
        _ => Err(error),
    })
}

/// The board that one line spells by itself, if any.
pub(super) fn alone(line: &Line, known: &Known) -> Option<Board> {
    board(std::slice::from_ref(line), known).ok()
}

/// Whether a line is a board with the tiles 1 to n, and is too large to be so by chance.
pub(super) fn is_surely_a_board(line: &Line, known: &Known) -> bool {
    alone(line, known).is_some_and(|board| board.shape().cells() > 4 && tiles::is_numbered(&board))
}

/// Whether a line is not a board, but surely becomes one if `front` tokens are removed from its
/// start and `back` from its end.
pub(super) fn is_board_without(line: &Line, front: usize, back: usize, known: &Known) -> bool {
    let has_every_row = |rest: &Line| count(&rest.text, b'/') == count(&line.text, b'/');
    let rest = line.without(front, back).filter(has_every_row);
    rest.is_some_and(|rest| is_surely_a_board(&rest, known)) && shape(line, known).is_none()
}

/// Whether a flat list has the tiles 1 to n, and so is a board of some shape.
pub(super) fn is_numbered_list(line: &Line, known: &Known) -> bool {
    let row = line.part(&format!("{}/", line.text));
    is_surely_a_board(&row, &Known { size: None, ..known.clone() })
}

/// The shape that a line's cells fill, whether or not they have a blank.
pub(super) fn shape(line: &Line, known: &Known) -> Option<Shape> {
    let filled = of_line(line, &line.text, known).ok().map(|(shape, _)| shape);
    filled.or_else(|| spaced_rows(line, known).map(|board| board.shape()))
}

/// Whether every cell of a line is a tile.
pub(super) fn are_tiles(line: &Line, known: &Known) -> bool {
    let has_tiles = |row| push((0, row), is_joined(row), known, &mut Vec::new()).is_ok();
    line.text.split('/').all(has_tiles) || spaced_rows(line, known).is_some()
}

/// Whether a row is one token, and so has a cell for each character.
pub(super) fn is_joined(row: &str) -> bool {
    !row.bytes().any(|byte| byte == b' ')
}

/// How many cells a row has, if the other rows of its board are written alike.
pub(super) fn width(row: &str) -> usize {
    match (without_dashes(&[(0, row)]), count(row, b' ')) {
        (Some(rows), _) => count(&rows[0], b' ') + 1,
        (None, 0) => row.chars().count(),
        (None, spaces) => spaces + 1,
    }
}

/// Whether two lines could be rows of one grid.
pub(super) fn are_alike(a: &Line, b: &Line) -> bool {
    let form = |line: &Line| (is_joined(&line.text), width(&line.text));
    !a.is_whole && !b.is_whole && form(a) == form(b)
}

/// Whether each row is one cell. `9/10/0` is such a column, but `123/45/780` has a short row.
pub(super) fn is_column<'a>(rows: impl Iterator<Item = &'a str> + Clone, known: &Known) -> bool {
    let height = rows.clone().count() as u32;
    let is_small = |row| !matches!(known.tile(row), Some(Tile::Number(number)) if number > height);
    rows.clone().any(|row| row.chars().count() == 1)
        && rows.clone().all(|row| known.tile(row).is_some())
        && (rows.clone().all(is_small)
            || rows.into_iter().any(|row| matches!(row, "0" | "_" | "x")))
}

fn count(row: &str, wanted: u8) -> usize {
    row.bytes().filter(|&byte| byte == wanted).count()
}

/// Splits at an ASCII separator. `str::split` takes longer to set up than a row takes to read.
fn pieces(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes().split(move |&byte| byte == separator).map(move |piece| {
        start += piece.len() + 1;
        &text[start - 1 - piece.len()..start - 1]
    })
}

/// Replaces dashes by spaces, if dashes separate all the cells. A lone dash is a blank.
fn without_dashes(rows: &[Row<'_>]) -> Option<Vec<String>> {
    let spaced = |&(_, row): &Row<'_>| {
        let cells: Vec<_> = row.split('-').map(str::trim).collect();
        let is_cell = |cell: &&str| !cell.is_empty() && is_joined(cell);
        (cells.len() > 1 && cells.iter().all(is_cell)).then(|| cells.join(" "))
    };
    let dashes: usize = rows.iter().map(|(_, row)| count(row, b'-')).sum();
    (dashes > 1).then(|| rows.iter().map(spaced).collect())?
}

fn of_line(line: &Line, text: &str, known: &Known) -> Result<Cells, ReadError> {
    if let Some((stated, size)) = line.shape.zip(known.size).filter(|(a, b)| a != b) {
        let cause = format!("this game ID, which gives the width first, is {stated}, not {size}");
        return Err(ReadError::at(line.number, cause));
    }
    let size = line.shape.or(known.size);
    if line.has_rows() {
        let rows = pieces(text.strip_suffix('/').unwrap_or(text), b'/');
        return grid(&rows.map(|row| (line.number, row)).collect::<Vec<_>>(), size, known);
    }
    let spaced = without_dashes(&[(line.number, text)]);
    let text = spaced.as_ref().map_or(text, |rows| &rows[0]);
    let mut tiles = Vec::with_capacity(size.map_or(16, Shape::cells));
    push((line.number, text), is_joined(text), known, &mut tiles)?;
    let shape = size.map_or_else(|| square(line, &tiles, known), Ok)?;
    match shape.cells() == tiles.len() {
        true => Ok((shape, tiles)),
        false => Err(ReadError::at(line.number, BoardError::CellCount(shape, tiles.len()))),
    }
}

/// The shape of a flat list that has no size.
fn square(line: &Line, tiles: &[Tile], known: &Known) -> Result<Shape, ReadError> {
    let (cells, side, lines) = (tiles.len(), tiles.len().isqrt(), line.even_lines);
    let has_rules = || tiles.iter().any(|tile| matches!(tile, Tile::Free | Tile::Wall));
    if cells == 1 {
        Err(ReadError::at(line.number, "one cell is no board"))
    } else if side * side != cells {
        let cause = format!("{cells} cells make no square, and no / marks the rows");
        let error = ReadError::at(line.number, cause).with_cure(Cure::Size);
        Err(with_gap_hint(error, side > 1 && (side + 1).pow(2) == cells + 1, tiles))
    } else if lines > 1 && lines < cells && lines != side {
        let rows = format!("{lines}x{}", cells / lines);
        Err(ReadError::either(line.number, rows, format!("{side}x{side}")))
    } else if cells == 4 && has_rules() && known.blank.is_none() {
        // A goal's row `5 ? ? ?` has no need of a blank, and must not pass for a 2×2 board.
        Err(ReadError::at(line.number, "a 2x2 board with ? or = needs / between its rows"))
    } else {
        Shape::new(side, side).map_err(|error| ReadError::at(line.number, error))
    }
}

fn grid(rows: &[Row<'_>], size: Option<Shape>, known: &Known) -> Result<Cells, ReadError> {
    if let Some(spaced) = without_dashes(rows) {
        let rows: Vec<_> = rows.iter().zip(&spaced).map(|(row, text)| (row.0, &**text)).collect();
        return grid(&rows, size, known);
    }
    let (first_line, last_line) = (rows[0].0, rows[rows.len() - 1].0);
    let joined = rows.iter().all(|(_, row)| is_joined(row));
    if joined && rows.len() > 1 && is_column(rows.iter().map(|row| row.1), known)
        || joined && size.is_some_and(|size| size.cells() == rows.len())
    {
        return column(rows, size, known);
    }
    let mut tiles = Vec::with_capacity(rows.len() * width(rows[0].1));
    let mut cols = size.map(Shape::cols);
    for (number, &row) in (1..).zip(rows) {
        let cells = push(row, joined, known, &mut tiles)?;
        let cols = *cols.get_or_insert(cells);
        if cells != cols {
            let plural = if cells == 1 { "" } else { "s" };
            let wanted = match size {
                Some(_) => format!("not {cols}"),
                None if first_line == last_line => format!("but row 1 has {cols}"),
                None => format!("but row 1 has {cols}, on line {first_line}"),
            };
            let cause = format!("row {number} has {cells} cell{plural}, {wanted}");
            let error = ReadError::at(row.0, cause);
            return Err(with_gap_hint(error, cells.abs_diff(cols) == 1, &tiles));
        }
    }
    if let Some(size) = size.filter(|size| size.rows() != rows.len()) {
        let cause = format!("a {size} board has {} rows, not {}", size.rows(), rows.len());
        return Err(ReadError::at(last_line, cause));
    }
    let shape = Shape::new(rows.len(), cols.unwrap_or(0));
    Ok((shape.map_err(|error| ReadError::at(first_line, error))?, tiles))
}

/// Reads rows of one cell each. They need a size, unless they are on one line and their number is
/// prime, so that they can only be a column.
fn column(rows: &[Row<'_>], size: Option<Shape>, known: &Known) -> Result<Cells, ReadError> {
    let (line, cells) = (rows[0].0, rows.len());
    let is_prime = (2..=cells.isqrt()).all(|side| !cells.is_multiple_of(side));
    let column = Shape::new(cells, 1).ok().filter(|_| is_prime && rows[cells - 1].0 == line);
    let Some(shape) = size.or(column) else {
        let cause = format!("these {cells} cells stand one a row, which does not show their shape");
        return Err(ReadError::ambiguous(line, cause).with_cure(Cure::Size));
    };
    if shape.cells() != cells {
        return Err(ReadError::at(line, BoardError::CellCount(shape, cells)));
    }
    let mut tiles = Vec::with_capacity(cells);
    rows.iter().try_for_each(|&row| push(row, false, known, &mut tiles).map(drop))?;
    Ok((shape, tiles))
}

/// Reads rows between spaces, as in `312 870 654`. Any words of equal length have that form, so
/// the tiles must also show that this is a board.
fn spaced_rows(line: &Line, known: &Known) -> Option<Board> {
    let rows: Vec<Row> = line.text.split([' ', '-']).map(|row| (0, row)).collect();
    rows.iter().all(|(_, row)| row.len() > 1).then_some(())?;
    let (shape, tiles) = grid(&rows, line.shape.or(known.size), known).ok()?;
    let board = known.board(shape, tiles).ok().filter(|board| !board.has_free_cells())?;
    let all = |test: fn(&Tile) -> bool| board.tiles().iter().filter(|t| t.is_movable()).all(test);
    // In `1234 5678`, the space may be the blank of a 3×3 board.
    let shows_blank = line.text.contains(|c| !matches!(c, ' ' | '1'..='9'));
    let is_plain = (tiles::is_numbered(&board) && (shows_blank || shape.rows() == shape.cols()))
        || (all(|tile| matches!(tile, Tile::Number(0 | 1))) && line.text.contains(['x', 'X', '_']))
        || (all(|tile| matches!(tile, Tile::Letter(_))) && line.text.contains(['_', HASH]));
    (is_plain && !shape.is_line()).then_some(board)
}

/// Adds a row's tiles, and gives their number.
fn push(
    (line, row): Row<'_>,
    is_joined: bool,
    known: &Known,
    tiles: &mut Vec<Tile>,
) -> Result<usize, ReadError> {
    let before = tiles.len();
    let mut push = |token: &str| {
        tiles.push(known.tile(token).ok_or_else(|| tiles::not_a_tile(line, token))?);
        Ok::<_, ReadError>(())
    };
    match is_joined {
        true => row.chars().try_for_each(|c| push(c.encode_utf8(&mut [0; 4])))?,
        false => pieces(row, b' ').try_for_each(push)?,
    }
    Ok(tiles.len() - before)
}

/// Where one cell is missing and so is the blank, it was likely left as a gap.
fn with_gap_hint(error: ReadError, is_off_by_one: bool, tiles: &[Tile]) -> ReadError {
    let is_blank =
        |tile: &Tile| matches!(tile, Tile::Blank | Tile::Number(0) | Tile::Letter('x' | 'X'));
    match is_off_by_one && !tiles.iter().any(is_blank) {
        true => error.with_hint("if a gap stands for the blank, write it as 0 or _"),
        false => error,
    }
}

/// Says why cells that fill a shape are still no board.
fn explain(error: &BoardError, lines: &[Line]) -> ReadError {
    let line_with = |c| lines.iter().find(|line| line.text.contains(c)).map(|line| line.number);
    let first = lines[0].number;
    match (error, line_with(HASH)) {
        (BoardError::NotALetter(EMPTY), _) => ReadError::at(
            line_with(EMPTY).unwrap_or(first),
            "a cell is empty, but the board has another blank",
        ),
        (_, Some(line)) => ReadError::at(
            line,
            "this # stands among cells, but is not the board's only blank; \
             write a wall as =, a blank as _, and a comment with a word in it",
        ),
        (BoardError::NoBlank, _) => ReadError::at(first, format!("{error}; write it as 0, _ or x"))
            .with_cure(Cure::Blank(None)),
        _ => ReadError::at(first, error).with_cure(error.cure()),
    }
}
