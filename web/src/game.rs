//! A board that is being played or replayed.

use std::collections::VecDeque;

use serde::Serialize;
use slidetab::render::Palette;
use slidetab::text::Notation;
use slidetab::{Board, Move, Puzzle, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::puzzles;

/// A position to draw. Its tiles keep their order as they move, so that they can be animated.
#[derive(Serialize, Tsify)]
pub struct Scene {
    text: String,
    rows: usize,
    cols: usize,
    tiles: Vec<Piece>,
}

#[derive(Serialize, Tsify)]
pub struct Piece {
    label: String,
    cell: usize,
    face: &'static str,
    ink: &'static str,
}

/// A way to the goal from the present position.
struct Plan {
    moves: VecDeque<Move>,
    is_shortest: bool,
    /// Whether a move has left it since the solver made it, so that it starts by going back.
    is_detour: bool,
}

/// What is known of the way to the goal.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    moves_left: usize,
    is_shortest: bool,
    /// Whether the solver should be asked again.
    is_stale: bool,
    /// The cell of the tile to slide, and the way that it goes.
    hint: Option<(usize, String)>,
}

/// A puzzle, the moves made so far, and the best known way on.
#[wasm_bindgen]
pub struct Game {
    puzzle: Puzzle,
    palette: Palette,
    board: Board,
    /// For each cell, the cell in which its tile started.
    origins: Vec<usize>,
    history: Vec<Move>,
    plan: Option<Plan>,
}

#[wasm_bindgen]
impl Game {
    /// Throws if the texts make no puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, goal: &str) -> Result<Self, JsError> {
        let puzzle = puzzles::read(board, goal)?;
        Ok(Self {
            palette: Palette::new(puzzle.goal()),
            board: puzzle.start().clone(),
            origins: (0..puzzle.shape().cells()).collect(),
            history: Vec::new(),
            plan: None,
            puzzle,
        })
    }

    /// The present position.
    pub fn scene(&self) -> Result<Ts<Scene>, JsError> {
        self.draw(&self.board, |cell| self.origins[cell])
    }

    /// The position to reach.
    #[wasm_bindgen(js_name = goalScene)]
    pub fn goal_scene(&self) -> Result<Ts<Scene>, JsError> {
        self.draw(self.puzzle.goal(), |cell| cell)
    }

    /// The entry of the size menu that makes such puzzles: `binary`, or the size.
    #[wasm_bindgen(getter)]
    pub fn kind(&self) -> String {
        let is_binary = slidetab::binary::State::try_from(&self.board).is_ok();
        if is_binary { "binary".into() } else { self.board.shape().to_string() }
    }

    /// How many moves have been made and not undone.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> usize {
        self.history.len()
    }

    /// Makes the moves, up to the first that would leave the board.
    pub fn play(&mut self, moves: &str) -> Result<(), JsError> {
        for step in self.read(moves)? {
            if !self.slide(step) {
                break;
            }
            self.history.push(step);
        }
        Ok(())
    }

    /// The moves that bring the blank straight to `cell`: none, unless it is in line.
    #[wasm_bindgen(js_name = movesTo)]
    pub fn moves_to(&self, cell: usize) -> String {
        let towards = |step: Move| {
            let next = |&from: &usize| self.board.shape().neighbour(from, step);
            let count =
                std::iter::successors(Some(self.board.blank()), next).position(|at| at == cell);
            count.map(|count| step.to_string().repeat(count))
        };
        Move::ALL.into_iter().find_map(towards).unwrap_or_default()
    }

    /// Takes back up to `count` moves.
    pub fn undo(&mut self, count: usize) {
        let kept = self.history.len().saturating_sub(count);
        for step in self.history.split_off(kept).into_iter().rev() {
            self.slide(step.opposite());
        }
    }

    /// Takes the solver's solution of the present position, unless a shorter one is known.
    pub fn adopt(&mut self, moves: &str, is_shortest: bool) -> Result<(), JsError> {
        let new = VecDeque::from(self.read(moves)?);
        let old = self.plan.take().map(|plan| plan.moves).filter(|old| old.len() < new.len());
        self.plan = Some(Plan { moves: old.unwrap_or(new), is_shortest, is_detour: false });
        Ok(())
    }

    /// What is known of the way to the goal, if anything.
    pub fn advice(&self) -> Result<Option<Ts<Advice>>, JsError> {
        if self.board == *self.puzzle.goal() {
            let done = Advice { moves_left: 0, is_shortest: true, is_stale: false, hint: None };
            return Ok(Some(done.into_ts()?));
        }
        let hint = |&step: &Move| {
            let way = format!("{:?}", step.opposite()).to_lowercase();
            Some((self.board.shape().neighbour(self.board.blank(), step)?, way))
        };
        let advice = self.plan.as_ref().map(|plan| Advice {
            moves_left: plan.moves.len(),
            is_shortest: plan.is_shortest,
            is_stale: plan.is_detour,
            hint: plan.moves.front().and_then(hint),
        });
        Ok(advice.map(|advice| advice.into_ts()).transpose()?)
    }
}

impl Game {
    fn read(&self, moves: &str) -> Result<Vec<Move>, JsError> {
        Ok(Notation::Blank.read(&self.board, moves.as_bytes())?)
    }

    fn slide(&mut self, step: Move) -> bool {
        let blank = self.board.blank();
        if self.board.slide(step).is_none() {
            return false;
        }
        self.origins.swap(blank, self.board.blank());
        match &mut self.plan {
            // What is left of a shortest solution is a shortest solution.
            Some(plan) if plan.moves.front() == Some(&step) => _ = plan.moves.pop_front(),
            Some(plan) => {
                plan.moves.push_front(step.opposite());
                (plan.is_shortest, plan.is_detour) = (false, true);
            }
            None => {}
        }
        true
    }

    fn draw(&self, board: &Board, order: impl Fn(usize) -> usize) -> Result<Ts<Scene>, JsError> {
        let piece = |(cell, &tile): (usize, &Tile)| {
            let colours = self.palette.colours(tile);
            let (label, face, ink) = (tile.to_string(), colours.face, colours.ink);
            (tile != Tile::Blank).then_some(Piece { label, cell, face, ink })
        };
        let mut tiles: Vec<_> = board.tiles().iter().enumerate().filter_map(piece).collect();
        tiles.sort_by_key(|piece| order(piece.cell));
        let (rows, cols) = (board.shape().rows(), board.shape().cols());
        Ok(Scene { text: board.to_string(), rows, cols, tiles }.into_ts()?)
    }
}
