//! Shortens given moves that reach a puzzle's goal, under any rules.
//!
//! `loops` removes what returns to an earlier board, and `windows` replaces each short stretch by
//! a shortest one. Neither needs tables, so both work on any board.

mod loops;
mod windows;

use crate::budget::{Limit, Meter};
use crate::puzzle::{Metric, Move, Puzzle, Solution};
use crate::tables::TableManager;
use windows::Window;

/// The passes for the classic puzzle. The last proves a short result.
const CLASSIC: &[Window] = &[
    Window { len: 20, stride: 1, nodes: 100_000, most_moves: usize::MAX },
    Window { len: 32, stride: 3, nodes: 100_000, most_moves: 5_000 },
    Window { len: 64, stride: 1, nodes: 2_000_000, most_moves: 64 },
];
/// Under other rules a node is slower and the bound is weaker, so the windows are shorter.
const SINGLE_TILE: &[Window] = &[short_window(10), short_window(20)];
const MULTI_TILE: &[Window] = &[short_window(4), short_window(9)];
/// Under those rules, setting a window up takes time in the square of the cells.
const MOST_GENERAL_CELLS: usize = 256;

const fn short_window(len: usize) -> Window {
    Window { len, stride: 1, nodes: 50_000, most_moves: usize::MAX }
}

/// A move, and its place in the sequence that was given, unless it is new.
#[derive(Clone, Copy)]
struct Step {
    played: Move,
    origin: u32,
}

impl Step {
    const NEW: u32 = u32::MAX;

    fn new(&played: &Move) -> Self {
        Self { played, origin: Self::NEW }
    }
}

/// How many moves a shorter sequence has in common with an old one, at the start and at the end.
/// Those stay the user's.
fn common_ends(new: &[Move], old: &[Move]) -> (usize, usize) {
    let same = |(new, old): &(&Move, &Move)| new == old;
    let head = new.iter().zip(old).take_while(same).count();
    (head, new[head..].iter().rev().zip(old.iter().rev()).take_while(same).count())
}

/// Moves that are being shortened.
pub(crate) struct Shortening<'a> {
    /// The puzzle that they solve, [relabelled](Puzzle::relabelled).
    puzzle: &'a Puzzle,
    steps: Vec<Step>,
    tables: &'a TableManager,
    meter: &'a Meter<'a>,
}

impl<'a> Shortening<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        moves: &Solution,
        tables: &'a TableManager,
        meter: &'a Meter<'a>,
    ) -> Self {
        let steps = moves.iter().zip(0..).map(|(played, origin)| Step { played, origin }).collect();
        Self { puzzle, steps, tables, meter }
    }

    /// Removes loops, and runs the passes whose windows have at most `longest` moves. Gives the
    /// lower bound that they prove. At a limit, the moves are as short as they had become.
    pub fn run(&mut self, longest: usize) -> Result<u64, Limit> {
        let Self { puzzle, meter, .. } = *self;
        let (spare, len) = (self.tables.search_memory(meter)?, self.steps.len() as u64);
        let least = 3 * len * size_of::<Step>() as u64;
        if spare < least {
            return Err(meter.refuse_memory(meter.budget().memory_limit() - spare + least));
        }
        self.stop_at_goal();
        // Without room for all the boards, the windows still find the short loops.
        if spare >= least + len * loops::BYTES_A_MOVE {
            self.remove_loops()?;
        }
        let windows = match puzzle.metric() {
            _ if puzzle.is_classic() => CLASSIC,
            _ if puzzle.shape().cells() > MOST_GENERAL_CELLS => &[],
            Metric::SingleTile => SINGLE_TILE,
            Metric::MultiTile => MULTI_TILE,
        };
        let mut bound = 0;
        for &window in windows.iter().filter(|window| window.len <= longest) {
            if self.steps.len() <= window.most_moves && bound < self.steps.len() as u64 {
                bound = self.slide_window(window)?.max(bound);
            }
        }
        Ok(bound)
    }

    /// Takes another solution of the puzzle in place of the moves, if it is shorter.
    pub fn offer(&mut self, other: &Solution) {
        if other.len() < self.solution().len() {
            let new = Vec::from_iter(other);
            let old = Vec::from_iter(self.steps.iter().map(|step| step.played));
            let (head, tail) = common_ends(&new, &old);
            let middle = new[head..new.len() - tail].iter().map(Step::new);
            self.steps.splice(head..old.len() - tail, middle);
        }
    }

    /// The moves as they are now.
    pub fn solution(&self) -> Solution {
        let moves = self.steps.iter().map(|step| step.played);
        Solution::from_iter(moves).with_metric(self.puzzle.metric())
    }

    /// For each of those moves, its place among the given ones, unless it is new.
    pub fn origins(&self) -> impl Iterator<Item = Option<usize>> {
        self.steps.iter().map(|step| (step.origin != Step::NEW).then_some(step.origin as usize))
    }

    /// Many boards meet a goal with free cells, and the moves may pass one before their end.
    fn stop_at_goal(&mut self) {
        if self.puzzle.goal().has_free_cells() {
            let mut board = self.puzzle.start().clone();
            let is_needed =
                |step: &&Step| !self.puzzle.is_goal(&board) && board.slide(step.played).is_some();
            self.steps.truncate(self.steps.iter().take_while(is_needed).count());
        }
    }
}
