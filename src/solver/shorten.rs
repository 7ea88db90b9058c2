//! Shortens someone else's moves, and says where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Job, Solver, Work};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::classic::ida::{Heuristics, IdleWorkers};
use crate::engine::general::{self as variant, Bound};
use crate::engine::shortening::{LOOP_BYTES, Pass, Step, remove_loops, shorten_windows};
use crate::puzzle::{Board, IllegalMove, Move, Obstacle, Path, Puzzle, Variant};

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
    /// How many moves are in its place: none, if it was a loop or came after the goal.
    pub length: usize,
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
        let no_start = |_| IllegalMove { index: 0, obstacle: Obstacle::FreeCells };
        let puzzle = Puzzle::new(start.clone(), start.after(moves)?).map_err(no_start)?;
        self.shorten_path(&puzzle, &moves.into())
    }

    /// As [`Solver::shorten`], from a puzzle's start and by its rules. If `path` reaches the goal,
    /// the new moves may end on any board that meets it.
    pub fn shorten_path(&self, puzzle: &Puzzle, path: &Path<'_>) -> Result<Shortened, IllegalMove> {
        let (start, metric) = (puzzle.start(), puzzle.metric());
        let end = path.play(start).map_err(|illegal| illegal.counted(path, metric))?;
        let to_end = || Puzzle::new(start.clone(), end.clone())?.with_metric(metric);
        let puzzle = if puzzle.is_goal(&end) { Ok(puzzle.clone()) } else { to_end() };
        let mut origins = Vec::new();
        let answer = self.with_job(
            &puzzle.expect("moves keep a board's rules"),
            &IdleWorkers::new(1, 1),
            0,
            |work| {
                let answer;
                (answer, origins) = match work {
                    Work::Classic(job) => job.shortened(path),
                    Work::Variant(job) => job.shortened(path),
                };
                answer
            },
        );
        Ok(Shortened { answer, savings: savings(&origins, path.length(metric) as usize) })
    }
}

/// The answer, and for each of its moves the place among the given ones, unless it is new.
type Traced = (Answer, Vec<Option<usize>>);

impl Job<'_, Variant> {
    fn shortened(self, path: &Path<'_>) -> Traced {
        let (Variant { space, start, .. }, mut moves) = (self.labels, self.labels.traced(path));
        let proven = variant::shorten(space, start, &mut moves, self.meter);
        let bound = Bound::without_tables(space).value(start).max(proven.ok()).unwrap_or(0);
        let (slides, origins): (Vec<_>, _) = moves.into_iter().unzip();
        let status = proven.map_or_else(Status::Limit, |_| Status::Solved);
        (self.reply(status, Some(space.path(slides)), space.round_to_parity(start, bound)), origins)
    }
}

impl Job<'_> {
    fn shortened(self, path: &Path<'_>) -> Traced {
        let mut steps = Step::given(path.ways());
        let proven = self.shorten(&mut steps, PASSES.len());
        let bound = Heuristics::without_tables(self.labels).lower_bound(self.labels);
        let (moves, origins): (Vec<_>, _) =
            steps.iter().map(|step| (step.step, step.origin())).unzip();
        let status = proven.map_or_else(Status::Limit, |_| Status::Solved);
        (self.reply(status, Some(moves.into()), bound.max(proven.unwrap_or(0))), origins)
    }

    /// Removes loops and runs the first few `passes`. Gives the lower bound that they prove.
    pub(super) fn shorten(self, steps: &mut Vec<Step>, passes: usize) -> Result<u64, Limit> {
        let Job { solver, labels, meter, .. } = self;
        let (spare, len) = (solver.search_memory(meter)?, steps.len() as u64);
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
fn savings(origins: &[Option<usize>], given: usize) -> Vec<Saving> {
    let (mut savings, mut next, mut length) = (Vec::new(), 0, 0);
    for origin in origins.iter().copied().chain([Some(given)]) {
        let Some(origin) = origin else {
            length += 1;
            continue;
        };
        if origin > next || length > 0 {
            savings.push(Saving { replaced: next..origin, length: std::mem::take(&mut length) });
        }
        next = origin + 1;
    }
    savings
}
