//! Finds how many lines a board has, among lines that do not mark their own rows.
//!
//! Four lines of four numbers may be one 4×4 board or four 2×2 boards. A size settles that.
//! Without one, the lines are cut so that every piece is a board, and so has its one blank.

use super::cells;
use super::diagnosis::holds_a_board;
use super::line::Line;
use super::lines::Run;
use super::tiles::{Known, is_numbered};
use crate::puzzle::{Board, Shape, Tile};
use crate::text::{Cure, ReadError};

/// The height of a board of a known `size`, which has one line, or one for each row or each cell.
pub(super) fn height_of_size(first: &Line, size: Shape, known: &Known) -> usize {
    let (cols, cells, width) = (size.cols(), size.cells(), cells::width(&first.text));
    let is_cell = match known.tile(&first.text) {
        Some(Tile::Number(number)) if cols > 1 => width != cols && number as usize <= cells,
        tile => tile.is_some(),
    };
    let is_board = || first.text.len() >= cells && cells::alone(first, known).is_some();
    match is_cell {
        true => cells,
        false if first.is_whole || 2 * width > cells + cols || is_board() => 1,
        false => size.rows(),
    }
}

/// The height that cuts all of a run into boards: one line each, squares, or the whole run.
pub(super) fn height_in_run(run: &Run<'_>) -> Result<usize, ReadError> {
    let Run { lines, is_open, known } = *run;
    // Either of the first two rows may lack a cell that was left empty.
    let side = lines.iter().take(2).map(|line| cells::width(&line.text)).fold(1, usize::max);
    // `123405786,2` would pass for a row of two very large tiles.
    let has_long_token = side <= 4 && lines[0].text.len() > 3 * side;
    if (lines.len() == 1 && !is_open) || (has_long_token && holds_a_board(&lines[0], known)) {
        return Ok(1);
    }
    let (whole, square) = (lines.len(), side.max(2));
    let boards = |height| lines.chunks_exact(height).map(|lines| cells::board(lines, known));
    let read = |height: usize| {
        let fits = height <= whole && (is_open || whole.is_multiple_of(height));
        Some((height, fits.then(|| boards(height).collect::<Result<Vec<_>, _>>().ok())??))
    };
    let heights = [Some(1), (square < whole).then_some(square), (!is_open).then_some(whole)];
    let mut sound: Vec<_> = heights.into_iter().flatten().filter_map(read).collect();
    let is_likely = |(height, boards): &(usize, Vec<Board>)| match known.is_single {
        true => *height == whole,
        false => boards.iter().all(is_numbered),
    };
    if sound.len() > 1 && sound.iter().any(is_likely) {
        sound.retain(is_likely);
    }
    match &sound[..] {
        [] => Ok(likeliest_height(run, side)),
        [(height, _)] => Ok(*height),
        [(_, a), (_, b), ..] => Err(ReadError::either(lines[0].number, a[0].shape(), b[0].shape())),
    }
}

/// Guesses the height in a run that has an error, so that the message names the real mistake.
fn likeliest_height(&Run { lines, is_open, known }: &Run<'_>, side: usize) -> usize {
    // A 2×2 board is as likely a row of a grid, so it counts for less.
    let mostly_fits = |&height: &usize| {
        let boards = lines.chunks_exact(height).filter_map(|it| cells::board(it, known).ok());
        let weight = |board: Board| match (board.shape().cells() > 4, is_numbered(&board)) {
            (true, is_numbered) if is_numbered || 2 * height <= lines.len() => 4,
            (_, is_numbered) => 3 * usize::from(is_numbered),
        };
        height < lines.len() && boards.map(weight).sum::<usize>() * height >= 2 * lines.len()
    };
    let top = &lines[..lines.len().min(Shape::MAX_SIDE)];
    let cure = cells::board(top, known).err().and_then(|error| error.cure());
    let has_blank_in_each =
        side > 4 && matches!(cure, Some(Cure::Blanks(Some(n))) if n >= top.len());
    match [1, side].into_iter().find(mostly_fits) {
        Some(height) => height,
        None if has_blank_in_each || holds_a_board(&lines[0], known) => 1,
        None if is_open && side > 1 => side,
        None => lines.len(),
    }
}
