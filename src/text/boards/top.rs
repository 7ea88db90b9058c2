//! What may stand above a file's boards: titles, a size or a count, and a header of numbers.

use std::io::Read;

use super::cells;
use super::layout::height_of_size;
use super::line::Line;
use super::lines::{Lines, MOST_LINES};
use super::tiles::{EMPTY, Known, is_numbered, tile};
use crate::puzzle::{Shape, Tile};
use crate::text::prose::{self, MOST_TITLES, Role};
use crate::text::{Cure, Note, ReadError};

/// The largest first index. A longer number before a board is more likely a mistyped board.
const MOST_FIRST_INDEX: u32 = 9999;

/// What the top of a file says of the rest.
#[derive(Default)]
pub(super) struct Top {
    /// The last title, which may name the columns.
    pub header: Option<Line>,
    /// A leading number, which is the boards' side or their count, and its line.
    pub number: Option<(usize, u64)>,
    pub has_index: bool,
}

/// Takes the lines that stand above the first board.
pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Top, ReadError> {
    let mut top = Top::default();
    for _ in 0..MOST_TITLES {
        let Some(title) = title(lines) else { break };
        if prose::names_other_goal(&title.text) {
            let cause =
                "this line names a goal, which a file of boards cannot set; start it with #";
            return Err(ReadError::ambiguous(title.number, cause).with_cure(Cure::Goal));
        }
        lines.scanner.notes.push(prose::title(title.number, &title.text));
        let is_goal = lines.known.pairs && prose::names_goal_first(&title.text);
        lines.skip(is_goal.then_some(Role::Goal));
        top.header = Some(title);
    }
    let Some(first) = lines.get(0).cloned() else { return Ok(top) };
    if skip_tile_count(lines)? || skip_size(lines)? {
        lines.size_line = Some(first.text);
    } else if let Some(number) = number(&first.text)
        && second(lines).is_some_and(|next| !could_be_cells(&first, &next, lines))
    {
        lines.skip(None);
        (top.number, lines.size_line) = (Some((number, first.number)), Some(first.text));
    } else if !top.header.as_ref().is_some_and(|header| cells::are_alike(header, &first))
        && may_number_the_columns(&first, lines)
    {
        let cause = "this line may be a header that numbers the columns; \
                     if so remove it, and if not put a header of names above it";
        return Err(ReadError::ambiguous(first.number, cause));
    }
    if let Some(line) = indexed_line(lines) {
        top.has_index = true;
        lines
            .scanner
            .notes
            .push(Note::new(line, "skipped the first number of each line as an index"));
    }
    Ok(top)
}

/// The first line, if it is prose that cannot be a board or a row of the board beneath it.
fn title(lines: &mut Lines<impl Read>) -> Option<Line> {
    let mut prose = |index| {
        let line = lines.get(index).filter(|line| line.is_title()).cloned();
        line.filter(|line| cells::alone(line, &lines.known).is_none())
    };
    let first = prose(0)?;
    let titles = (1..=MOST_TITLES).map_while(prose).count();
    let (held, known) = lines.held();
    let (next, board) = (held.get(1)?, held.get(titles + 1).or(held.last())?);
    let is_row = cells::is_joined(&first.text)
        && cells::are_alike(&first, next)
        && !cells::is_surely_a_board(next, known);
    (!is_row && !first.has_letters_like(board)).then_some(first)
}

/// A number that could lead a file. `0123` and `72450683` are boards, whole or mistyped.
fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| text.len() < 8 && !text.starts_with(['0', '+']))
}

/// The second line, unless the first is a board of the known size. A program on a pipe may not
/// send another until it has its answer.
fn second(lines: &mut Lines<impl Read>) -> Option<Line> {
    let (held, known) = lines.held();
    let is_sized = known.size.is_some_and(|size| size.cols() > 1);
    let is_board = held[0].is_whole || (is_sized && cells::alone(&held[0], known).is_some());
    (!is_board).then(|| lines.get(1).cloned())?
}

/// Whether the first line could be a row like the `next`, or one cell of a column.
fn could_be_cells(first: &Line, next: &Line, lines: &mut Lines<impl Read>) -> bool {
    if cells::are_alike(first, next) || next.is_whole || tile(&first.text).is_none() {
        return cells::are_alike(first, next);
    }
    if let Some(size) = lines.known.size {
        return height_of_size(next, size, &lines.known) == size.cells();
    }
    let run = lines.run(MOST_LINES);
    cells::is_column(run.lines[1..].iter().map(|line| &*line.text), run.known)
}

/// Takes the first line as the boards' size, if it is `3x4` or `3 4`, or `3` above single cells.
pub(super) fn skip_size(lines: &mut Lines<impl Read>) -> Result<bool, ReadError> {
    let first = lines.held().0[0].clone();
    let size = stated_size(&first).filter(|&size| lines.known.size.is_none_or(|it| it == size));
    let Some((size, next)) = size.and_then(|size| Some((size, second(lines)?))) else {
        return Ok(false);
    };
    let sized = Known { size: Some(size), ..lines.known.clone() };
    let is_size = if could_be_cells(&first, &next, lines) {
        is_size_and_not_cells(lines, size, &sized)?
    } else if number(&first.text).is_some() {
        next.has_rows()
            && cells::is_column(next.text.split('/'), &sized)
            && cells::alone(&next, &sized).is_some()
    } else {
        // `4 5` above `1 2 3` is a row that lacks a cell.
        cells::is_joined(&first.text)
            || next.is_whole
            || cells::width(&next.text) != 3
            || size.cols() == 3
    };
    if is_size {
        lines.known = sized;
        lines.skip(None);
    }
    Ok(is_size)
}

fn stated_size(line: &Line) -> Option<Shape> {
    let sides = line.text.split_once([' ', 'x', 'X', '×']);
    let (rows, cols) = sides.unwrap_or((&line.text, &line.text));
    let size = Shape::new(number(rows)?, number(cols)?).ok()?;
    let is_row = sides.is_some() && (size.is_line() || line.padded.is_some());
    (!is_row || line.text.contains(['x', 'X', '×'])).then_some(size)
}

/// Judges a first line that may be a size or a part of the board, as `3 2` above two columns may.
/// The reading that has the tiles 1 to n wins.
fn is_size_and_not_cells(
    lines: &mut Lines<impl Read>,
    size: Shape,
    sized: &Known,
) -> Result<bool, ReadError> {
    let run = lines.run(MOST_LINES.max(size.cells() + 2));
    let height = run.lines.get(1).map_or(1, |second| height_of_size(second, size, sized));
    let below = run.lines.get(1..=height).and_then(|lines| cells::board(lines, sized).ok());
    let Some(below) = below else { return Ok(false) };
    let with_it = if run.known.size.is_some() { &run.lines[..height] } else { run.lines };
    let is_even = (run.lines.len() - 1).is_multiple_of(height);
    match cells::board(with_it, run.known) {
        _ if size.cells() == 1 => Ok(run.lines.len() == 2),
        Err(_) => Ok(is_even || is_numbered(&below)),
        Ok(board) if is_numbered(&board) != is_numbered(&below) => Ok(is_numbered(&below)),
        Ok(_) if run.known.size.is_some() || !is_even => Ok(is_even),
        Ok(board) => Err(ReadError::either(run.lines[0].number, size, board.shape())),
    }
}

/// Takes a header of two lines: the number of tiles, and the index of the goal's blank.
fn skip_tile_count(lines: &mut Lines<impl Read>) -> Result<bool, ReadError> {
    let mut header = || {
        let (line, tiles) = lines.get(0).and_then(|it| Some((it.number, number(&it.text)?)))?;
        let size = Shape::new(tiles.isqrt() + 1, tiles.isqrt() + 1).ok()?;
        let fits = size.cells() == tiles + 1 && lines.known.size.is_none_or(|given| given == size);
        let index: i64 = (fits && tiles > 3).then(|| second(lines))??.text.parse().ok()?;
        let is_header = (-1..=tiles as i64).contains(&index) && lines.get(2)?.text.len() > 2;
        is_header.then_some((line, size, tiles as i64, index))
    };
    let Some((line, size, tiles, index)) = header() else { return Ok(false) };
    let role =
        format!("a header of two lines: {tiles} tiles, and the goal's blank at index {index}");
    if index != -1 && index != tiles {
        let cause = format!("this is {role}; remove both lines");
        return Err(ReadError::ambiguous(line, cause).with_cure(Cure::Goal));
    }
    lines.scanner.notes.push(Note::new(line, format!("skipped {role}")));
    lines.known.size = Some(size);
    (0..2).for_each(|_| lines.skip(None));
    Ok(true)
}

/// Whether the first line is `0,1,…,8`, and the next repeats its tiles as no grid's row would.
fn may_number_the_columns(first: &Line, lines: &mut Lines<impl Read>) -> bool {
    let tiles: Vec<_> = first.tokens().map(tile).collect();
    let counts_from = |from| (from..).zip(&tiles).all(|(n, &tile)| tile == Some(Tile::Number(n)));
    let ends_in_blank = first.padded.as_ref().is_some_and(|text| text.ends_with(EMPTY));
    let counts = (tiles.len() > 2 && counts_from(0))
        || (tiles.len() > 4 && counts_from(1) && !ends_in_blank);
    let repeats = |next: &mut Line| next.tokens().any(|token| tiles.contains(&tile(token)));
    first.is_delimited && !first.is_whole && counts && lines.get(1).is_some_and(repeats)
}

/// The first line's number, if each of the first two lines is an index and a numbered board, and
/// the indices rise. At least one of the two must have no other reading, such as a wider board.
fn indexed_line(lines: &mut Lines<impl Read>) -> Option<u64> {
    let judge = |lines: &mut Lines<_>, at| {
        lines.get(at)?;
        let (held, known) = lines.held();
        let line = Some(&held[at]).filter(|line| cells::is_board_without(line, 1, 0, known))?;
        let is_in_doubt =
            cells::is_board_without(line, 0, 1, known) || cells::is_numbered_list(line, known);
        Some((line.index()?, !is_in_doubt))
    };
    let (index, is_sure) = judge(lines, 0).filter(|&(index, _)| index <= MOST_FIRST_INDEX)?;
    let has_index = match (is_sure && lines.known.size.is_some()) || lines.get(1).is_none() {
        true => is_sure,
        false => judge(lines, 1)
            .is_some_and(|(next, is_next_sure)| next > index && (is_sure || is_next_sure)),
    };
    lines.get(0).filter(|_| has_index).map(|line| line.number)
}
