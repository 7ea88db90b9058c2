//! A solution that is being shown.

use slidetab::{Metric, Move};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::game::Hint;
use crate::moves;
use crate::position::{Position, Scene};
use crate::setup::Setup;

/// The moves of a solution, and the position after some of them.
#[wasm_bindgen]
pub struct Replay {
    position: Position,
    moves: Vec<Move>,
    done: usize,
}

#[wasm_bindgen]
impl Replay {
    /// The start of `moves`, which are as the solver wrote them.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<Setup>, moves: &str) -> Result<Self, JsError> {
        let puzzle = setup.to_rust()?.puzzle()?;
        let moves = moves::read(puzzle.start(), moves, puzzle.metric())?;
        Ok(Self { position: Position::new(&puzzle, puzzle.start()), moves, done: 0 })
    }

    /// How many moves there are.
    #[wasm_bindgen(getter)]
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    /// How many have been made.
    #[wasm_bindgen(getter)]
    pub fn done(&self) -> usize {
        self.done
    }

    /// Goes to the position after `done` moves, or to the end.
    pub fn seek(&mut self, done: usize) -> Result<Ts<Scene>, JsError> {
        let done = done.min(self.moves.len());
        for index in self.done..done {
            self.position.slide(self.moves[index]);
        }
        for index in (done..self.done).rev() {
            self.position.slide(self.moves[index].opposite());
        }
        self.done = done;
        Ok(self.position.scene().into_ts()?)
    }

    /// The moves from number `first`, counted from 0, up to `end`.
    pub fn letters(&self, first: usize, end: usize) -> String {
        let shown = self.moves.get(first..end.min(self.moves.len())).unwrap_or_default();
        moves::write_all(self.position.board(), shown)
    }

    /// What a move, as the solver wrote it, would slide in the present position.
    pub fn hint(&self, written: &str) -> Result<Ts<Hint>, JsError> {
        let board = self.position.board();
        let slide = moves::read(board, written, Metric::MultiTile)?.pop();
        let hint = slide.and_then(|slide| Hint::new(board, slide));
        Ok(hint.ok_or_else(|| JsError::new("there is no move"))?.into_ts()?)
    }
}
