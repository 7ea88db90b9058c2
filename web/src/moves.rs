//! Moves as the page holds them. Each names its blank, so that it can be drawn without a board.

use std::iter::successors;

use slidetab::text::Notation;
use slidetab::{Board, Cell, Direction, Metric, Move, Shape, Solution};
use wasm_bindgen::JsError;

/// The move that sends the tile in `cell` one cell in a direction, with those in front of it.
pub fn of_tile(board: &Board, cell: usize, direction: Direction) -> Option<Move> {
    let shape = board.shape();
    let mut line = successors(Some(cell), |&cell| shape.neighbour(cell, direction)).enumerate();
    let (tiles, blank) = line.find(|&(_, cell)| !board.tiles()[cell].is_movable())?;
    Move::new(Some(Cell::at(shape, blank)), direction.opposite(), tiles)
        .filter(|&found| board.is_legal(found))
}

/// The moves in the text of a solution, as `metric` counts them.
pub fn read(start: &Board, text: &str, metric: Metric) -> Result<Vec<Move>, JsError> {
    let solution = Notation::Blank.read(start, text.as_bytes())?.with_metric(metric);
    start.after(&solution)?;
    let mut board = start.clone();
    let play = |next| named(&board, next).inspect(|&next| _ = board.slide(next));
    Ok(solution.iter().filter_map(play).collect())
}

/// Takes a move off the front of `text`, as [`write`] wrote it, if it is legal on `board`.
pub fn take(text: &mut &str, board: &Board) -> Option<Move> {
    let letter = text.find(|c: char| c.is_ascii_uppercase())?;
    let digits = text[letter + 1..].bytes().take_while(u8::is_ascii_digit).count();
    let (word, rest) = text.split_at(letter + 1 + digits);
    let taken = word.parse().ok().filter(|&taken| board.is_legal(taken))?;
    *text = rest;
    named(board, taken)
}

/// `U`, `U3`, or with several blanks `r2c3U`.
pub fn write(board: &Board, played: Move) -> String {
    let blank = played.blank().filter(|_| board.blanks() > 1);
    Move::new(blank, played.direction(), played.tiles()).unwrap_or(played).to_string()
}

/// Moves as a solution is written: with several blanks, a space follows each.
pub fn write_all(board: &Board, moves: &[Move]) -> String {
    let gap = if board.blanks() > 1 { " " } else { "" };
    moves.iter().map(|&played| write(board, played) + gap).collect()
}

/// The indices of the cells in which the blank starts and ends.
pub fn ends(shape: Shape, played: Move) -> (usize, usize) {
    let start = |played: Move| played.blank().and_then(|cell| cell.index(shape));
    start(played).zip(start(played.opposite())).expect("a move names a blank on its board")
}

/// How many moves some clicks make.
pub fn count(clicks: &[Move], metric: Metric) -> u64 {
    Solution::from_iter(clicks.iter().copied()).with_metric(metric).len() as u64
}

/// The move with its blank named.
pub fn named(board: &Board, next: Move) -> Option<Move> {
    let blank = next.blank().unwrap_or(Cell::at(board.shape(), board.blank()));
    Move::new(Some(blank), next.direction(), next.tiles())
}
