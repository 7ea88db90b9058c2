//! Random puzzles.

use serde::Deserialize;
use slidetab::generate::Boards;
use slidetab::{Board, Goal, Shape, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::setup::{Setup, check_size};

/// What the player has chosen for a new game.
#[derive(Deserialize, Tsify)]
pub struct Choice {
    rows: usize,
    cols: usize,
    /// How many colours the tiles have, or 0 for numbers.
    colours: usize,
    /// A goal's name, or `random`.
    goal: String,
    metric: String,
}

/// A shuffled puzzle of the kind chosen.
#[wasm_bindgen(js_name = newPuzzle)]
pub fn new_puzzle(choice: Ts<Choice>, seed: u32) -> Result<Ts<Setup>, JsError> {
    let Choice { rows, cols, colours, goal, metric } = choice.to_rust()?;
    let shape = check_size(Shape::new(rows, cols)?).map_err(|cause| JsError::new(&cause))?;
    if shape.cells() < 2 {
        return Err(JsError::new("a puzzle needs at least two cells"));
    }
    let named = goal.parse::<Goal>().ok();
    let mut board = named.unwrap_or_default().board(shape);
    if colours > 0 {
        let paint = |&tile: &Tile| match tile {
            Tile::Number(number) => {
                Tile::Number((number - 1) * colours as u32 / (shape.cells() as u32 - 1))
            }
            blank => blank,
        };
        board = Board::new(shape, board.tiles().iter().map(paint).collect())?;
    }
    if named.is_none() {
        board = Boards::new(&board, u64::from(!seed)).next().unwrap_or(board);
    }
    let goal = if named.is_some() && colours == 0 { goal } else { board.to_string() };
    shuffled(&Setup { board: board.to_string(), goal, metric, ..Setup::default() }, seed)
}

/// The same goal and rules, from a random board that can reach the goal and has yet to.
#[wasm_bindgen]
pub fn shuffle(setup: Ts<Setup>, seed: u32) -> Result<Ts<Setup>, JsError> {
    shuffled(&setup.to_rust()?, seed)
}

fn shuffled(setup: &Setup, seed: u32) -> Result<Ts<Setup>, JsError> {
    let puzzle = setup.puzzle()?;
    let mut boards = Boards::new(&puzzle, seed.into()).take(100);
    let board = boards.find(|board| !puzzle.is_goal(board));
    let board = board.ok_or_else(|| JsError::new("no other board can reach this goal"))?;
    Ok(setup.with_board(&board).into_ts()?)
}
