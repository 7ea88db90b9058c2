//! Shortens someone else's moves, and says where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Job, Solver};
use crate::budget::Limit;
use crate::puzzle::{Board, IllegalMove, Move, Puzzle};
use crate::search::ida::{Heuristics, IdleWorkers};
use crate::search::shortening::{LOOP_BYTES, Pass, Step, remove_loops, shorten_windows};
use crate::search::{Answer, Status};

/// The passes, each with the most moves that it is run on. The last proves a short result.
const PASSES: [(Pass, usize); 3] = [
    (Pass { window: 20, stride: 1, nodes: 100_000 }, usize::MAX),
    (Pass { window: 32, stride: 3, nodes: 100_000 }, 5_000),
    (Pass { window: 64, stride: 1, nodes: 2_000_000 }, 64),
];
/// The stride grows to keep a pass to this many windows, until it is half a window.
const MOST_WINDOWS: usize = 50_000;

/// What [`Solver::shorten`] makes of some moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shortened {
    /// The new moves, as an answer to the puzzle of reaching the board that the old ones reach.
    /// At a limit, they are as short as they had become.
    pub answer: Answer,
    /// The changes, in order.
    pub savings: Vec<Saving>,
}

/// A stretch of the given moves, and the fewer that take its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Saving {
    /// The stretch, as places in the given moves.
    pub replaced: Range<usize>,
    /// The moves in its place: none, if it was a loop.
    pub moves: Vec<Move>,
}

impl Solver {
    /// Moves that lead from `start` to the same board as `moves` do, and are no more.
    ///
    /// It removes loops, and replaces stretches of a few dozen moves by shortest ones. That needs
    /// no tables, and works on boards far too large for a proof.
    ///
    /// ```
    /// use slidetab::{Move::*, Solver};
    ///
    /// let shortened = Solver::in_memory().shorten(&"1 2 3/4 0 6/7 5 8".parse()?, &[Down, Left, Right, Right])?;
    /// assert_eq!(shortened.answer.to_string(), "2 moves: DR");
    /// assert_eq!(shortened.savings[0].replaced, 1..3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(&self, start: &Board, moves: &[Move]) -> Result<Shortened, IllegalMove> {
        let puzzle = Puzzle::new(start.clone(), start.after(moves)?).expect("moves keep the shape");
        let mut steps = Step::given(moves);
        let answer = self.with_job(&puzzle, &IdleWorkers::new(1, 1), 0, |job| {
            let proven = job.shorten(&mut steps, PASSES.len());
            let bound = Heuristics::without_tables(job.labels).lower_bound(job.labels);
            let moves = Some(steps.iter().map(|step| step.step).collect());
            let status = proven.map_or_else(Status::Limit, |_| Status::Solved);
            Answer::new(status, moves, bound.max(proven.unwrap_or(0)), job.meter)
        });
        Ok(Shortened { answer, savings: savings(&steps, moves.len()) })
    }
}

impl Job<'_> {
    /// Removes loops and runs the first few `passes`. Gives the lower bound that they prove.
    pub(super) fn shorten(self, steps: &mut Vec<Step>, passes: usize) -> Result<u64, Limit> {
        let Job { solver, labels, meter, .. } = self;
        let (spare, len) = (solver.problem(labels, None, meter)?.memory, steps.len() as u64);
        let least = 3 * len * size_of::<Step>() as u64;
        if spare < least {
            return Err(meter.refuse_memory(meter.budget().memory_limit() - spare + least));
        }
        // Without room for all the boards, the windows still find the short loops.
        if spare >= least + len * LOOP_BYTES {
            remove_loops(labels, steps, meter)?;
        }
        let mut bound = 0;
        for &(pass, most) in &PASSES[..passes] {
            if steps.len() <= most && bound < steps.len() as u64 {
                let stride = (steps.len() / MOST_WINDOWS).clamp(pass.stride, pass.window / 2);
                bound = shorten_windows(labels, steps, Pass { stride, ..pass }, meter)?.max(bound);
            }
        }
        Ok(bound)
    }
}

/// The gaps between the moves that are still the given ones, of which there were `given`.
fn savings(steps: &[Step], given: usize) -> Vec<Saving> {
    let (mut savings, mut next, mut moves) = (Vec::new(), 0, Vec::new());
    for step in steps.iter().copied().map(Some).chain([None]) {
        let Some(origin) = step.map_or(Some(given), Step::origin) else {
            moves.extend(step.map(|step| step.step));
            continue;
        };
        if origin > next || !moves.is_empty() {
            savings.push(Saving { replaced: next..origin, moves: std::mem::take(&mut moves) });
        }
        next = origin + 1;
    }
    savings
}
