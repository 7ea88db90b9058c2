//! Puzzles from text, from a shuffle and from a swap.

use serde::Serialize;
use slidetab::binary::State;
use slidetab::generate::{Boards, Tasks};
use slidetab::text::from_hexadecimal;
use slidetab::{Board, Goal, Puzzle};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// On a board with a longer side, tiles would be too small to read.
const LONGEST_SIDE: usize = 32;

/// A puzzle as it is written in the page's fields and address.
#[derive(Serialize, Tsify)]
pub struct Written {
    board: String,
    goal: String,
}

/// Reads a board and its goal: another board, a goal's name, or nothing for the standard one.
pub fn read(board: &str, goal: &str) -> Result<Puzzle, JsError> {
    let fault = |role: &str, cause: String| JsError::new(&format!("{role}: {cause}"));
    let parse = |role, text: &str| text.parse::<Board>().map_err(|e| fault(role, e.to_string()));
    let start = parse("Board A", board)?;
    if start.shape().rows().max(start.shape().cols()) > LONGEST_SIDE {
        let cause = format!("this page takes sides up to {LONGEST_SIDE}; the command takes more");
        return Err(fault("Board A", cause));
    }
    let puzzle = match Goal::from_name(goal.trim()).or(goal.trim().is_empty().then(Goal::default)) {
        Some(goal) => Puzzle::with_goal(from_hexadecimal(start), goal),
        None => Puzzle::new(start, parse("Board B", goal)?),
    };
    puzzle.map_err(|error| fault("Board A", error.to_string()))
}

/// A random puzzle that needs solving and can be solved. `kind` is a size, or `binary`.
#[wasm_bindgen]
pub fn shuffle(kind: &str, seed: u32) -> Result<Ts<Written>, JsError> {
    let (goal, written) = match kind {
        "binary" => {
            let mut goals = Tasks::new(seed.into()).map(|task| task.goal);
            let goal = goals.find(|goal: &State| (3..=5).contains(&goal.ones()));
            let goal = Board::from(goal.expect("tasks never end"));
            (goal.clone(), goal.to_string())
        }
        size => (Goal::Standard.board(size.parse()?), Goal::Standard.to_string()),
    };
    let mut boards = Boards::new(&goal, seed.into()).take(100);
    let board = boards.find(|board| *board != goal).unwrap_or(goal);
    Ok(Written { board: board.to_string(), goal: written }.into_ts()?)
}

/// The board with the contents of two cells exchanged.
#[wasm_bindgen]
pub fn swap(board: &str, a: usize, b: usize) -> Result<String, JsError> {
    let board: Board = board.parse()?;
    let mut tiles = board.tiles().to_vec();
    if a.max(b) < tiles.len() {
        tiles.swap(a, b);
    }
    Ok(Board::new(board.shape(), tiles)?.to_string())
}
