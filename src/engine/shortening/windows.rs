//! Slides a window along the moves, and has IDA\* look for a shorter way across it.
//!
//! On a large classic board, only the cells around the blank's path are searched.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Shortening, Step, common_ends};
use crate::budget::Limit;
use crate::engine::{Engine, Interrupt, Pass, with_engine};
use crate::puzzle::{Board, Move, Puzzle, Shape, Solution};

/// A board with more cells is cropped, to this many cells beyond the blank's path.
const MOST_WHOLE: usize = 36;
const MARGIN: usize = 1;
/// The stride grows to keep a pass to this many windows, until it is half a window.
const MOST_CLASSIC_WINDOWS: usize = 50_000;
const MOST_GENERAL_WINDOWS: usize = 2_000;

/// The window of one pass over all the moves.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub len: usize,
    /// How far it goes on when it finds nothing.
    pub stride: usize,
    /// A stretch that takes more nodes is left as it is.
    pub nodes: u64,
    /// The pass is left out if there are more moves than this.
    pub most_moves: usize,
}

impl Shortening<'_> {
    /// Makes one pass. Gives a lower bound for the whole, if one window held it.
    pub(super) fn slide_window(&mut self, window: Window) -> Result<u64, Limit> {
        let most =
            if self.puzzle.is_classic() { MOST_CLASSIC_WINDOWS } else { MOST_GENERAL_WINDOWS };
        let stride = (self.steps.len() / most).clamp(window.stride, window.len / 2);
        let mut ahead: Vec<Step> = self.steps.drain(..).rev().collect();
        let outcome = self.slide_over(&mut ahead, Window { stride, ..window });
        self.steps.extend(ahead.into_iter().rev());
        outcome
    }

    /// The board lies between the moves behind, in `steps`, and those `ahead`, the next one last.
    fn slide_over(&mut self, ahead: &mut Vec<Step>, window: Window) -> Result<u64, Limit> {
        let mut board = self.puzzle.start().clone();
        loop {
            let old: Vec<Move> = ahead.iter().rev().take(window.len).map(|it| it.played).collect();
            let is_last = old.len() == ahead.len();
            let across = self.across(&mut board, &old, is_last);
            let (bound, found) = with_engine!(&across.solvable_form(), across => {
                self.search(across, old.len() as u64, window.nodes)?
            });
            let Some(new) = found.as_ref().map(Vec::from_iter) else {
                if is_last {
                    let is_whole = self.steps.is_empty() && across.shape() == board.shape();
                    return Ok(if is_whole { bound } else { 0 });
                }
                for step in ahead.drain(ahead.len() - window.stride..).rev() {
                    board.slide(step.played);
                    self.steps.push(step);
                }
                continue;
            };
            let (head, tail) = common_ends(&new, &old);
            let middle = new[head..new.len() - tail].iter().rev();
            let replaced = ahead.len() - old.len() + tail..ahead.len() - head;
            ahead.splice(replaced, middle.map(Step::new));
            // The windows that overlap this one may now be shortened too.
            for step in self.steps.drain(self.steps.len().saturating_sub(window.len - 1)..).rev() {
                board.slide(step.played.opposite());
                ahead.push(step);
            }
        }
    }

    /// The puzzle of getting from `board` to where `moves` lead. If they are the last, any board
    /// that meets the goal will do. It leaves `board` as it was.
    fn across(&self, board: &mut Board, moves: &[Move], are_last: bool) -> Puzzle {
        let (shape, mut path) = (board.shape(), vec![board.blank()]);
        for &next in moves {
            board.slide(next);
            path.push(board.blank());
        }
        let is_cropped = self.puzzle.is_classic() && shape.cells() > MOST_WHOLE;
        let margin = if is_cropped { MARGIN } else { Shape::MAX_SIDE };
        let [rows, cols] = [(0, shape.rows()), (1, shape.cols())].map(|(axis, len)| {
            let lines = path.iter().map(|&cell| shape.displacement(0, cell)[axis] as usize);
            let (first, last) =
                lines.fold((len, 0), |(first, last), line| (line.min(first), line.max(last)));
            first.saturating_sub(margin)..len.min(last + 1 + margin)
        });
        let (part, blanks) = (Shape::new(rows.len(), cols.len()), board.blanks());
        let cropped = |board: &Board| {
            let lines = rows.clone().map(|row| &board.tiles()[row * shape.cols()..][cols.clone()]);
            Board::with_blanks(part.clone()?, lines.flatten().copied().collect(), blanks)
        };
        let goal = cropped(if are_last { self.puzzle.goal() } else { board });
        moves.iter().rev().for_each(|last| _ = board.slide(last.opposite()));
        let across = || Puzzle::pair(cropped(board)?, goal?)?.with_metric(self.puzzle.metric());
        across().expect("both ends are the same part of the puzzle's board")
    }

    /// A lower bound, and a shortest solution if it has fewer than `length` moves and is found
    /// within `most_nodes`.
    fn search<E: Engine>(
        &self,
        puzzle: &E,
        length: u64,
        most_nodes: u64,
    ) -> Result<(u64, Option<Solution>), Limit> {
        self.meter.spend(0)?;
        let (heuristics, nodes) = (&puzzle.without_tables(), AtomicU64::new(0));
        let count = &|more| _ = nodes.fetch_add(more, Relaxed);
        let check = &|| (nodes.load(Relaxed) < most_nodes).then_some(()).ok_or(Interrupt::Paused);
        let mut bound = puzzle.lower_bound(heuristics);
        while bound < length {
            let pass =
                Pass { count, check, ..Pass::new(heuristics, bound, self.tables, self.meter) };
            match Interrupt::unless_paused(puzzle.first_solution(pass))? {
                Some(None) => bound = puzzle.round_to_parity(bound + 1),
                found => return Ok((bound, found.flatten())),
            }
        }
        Ok((bound, None))
    }
}
