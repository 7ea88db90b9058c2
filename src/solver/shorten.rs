//! Shortens someone else's moves, and says where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Aim, Job, Solver};
use crate::answer::{Answer, Status};
use crate::engine::shortening::Shortening;
use crate::engine::{Engine, with_engine};
use crate::puzzle::{IllegalMove, Puzzle, Solution};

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
    /// Moves that lead from the puzzle's start to the same board as `moves` do, and are no more.
    /// If that board meets the goal, the new moves may end on any other that does.
    ///
    /// It removes loops, and replaces stretches of a few dozen moves by shortest ones. Then
    /// it solves the puzzle afresh, with a proof where that is within reach, and keeps the shorter.
    ///
    /// ```
    /// use slidetab::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?;
    /// let shortened = Solver::in_memory().shorten(&puzzle, &"DLRR".parse()?)?;
    /// assert_eq!(shortened.answer.to_string(), "2 moves: DR");
    /// assert_eq!(shortened.savings[0].replaced, 1..3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(&self, puzzle: &Puzzle, moves: &Solution) -> Result<Shortened, IllegalMove> {
        let (start, moves) = (puzzle.start(), &puzzle.counted(moves));
        let end = start.after(moves)?;
        let puzzle = match puzzle.is_goal(&end) {
            true => Ok(puzzle.clone()),
            false => Puzzle::pair(start.clone(), end).and_then(|it| it.with_metric(moves.metric())),
        };
        let puzzle = puzzle.expect("moves keep a board's rules");
        let (plain, mut saved) = (&*puzzle.relabelled(), Vec::new());
        let answer = self.run(&puzzle, None, |job| {
            let job = Job { is_undecided: false, ..job };
            let mut shortening = Shortening::new(plain, moves, &self.tables, job.meter);
            let locally = shortening.run(usize::MAX);
            let (mut status, mut bound) =
                (locally.map_or_else(Status::Limit, |_| Status::Solved), locally.unwrap_or(0));
            let known = shortening.solution();
            if bound < known.len() as u64 {
                let afresh = with_engine!(job.puzzle, it => job.on(it).solve_afresh(known));
                afresh.moves.iter().for_each(|moves| shortening.offer(moves));
                bound = bound.max(afresh.lower_bound.unwrap_or(0));
                if afresh.is_optimal() || status == Status::Solved {
                    status = afresh.status;
                }
            }
            saved = savings(shortening.origins(), moves.len());
            job.reply(status, Some(shortening.solution()), bound)
        });
        Ok(Shortened { answer, savings: saved })
    }
}

impl<E: Engine> Job<'_, E> {
    /// A shortest solution if that is within reach, and otherwise what [`Query::Fast`] gives.
    ///
    /// [`Query::Fast`]: crate::Query::Fast
    fn solve_afresh(self, known: Solution) -> Answer {
        let proof = self.try_proof(|job| job.anytime(Aim::Shortest, Some(known)));
        if proof.is_optimal() {
            return Answer { status: Status::Solved, ..proof };
        }
        // A known solution would change the beams, and not always for the better.
        let mut fast = self.anytime(Aim::Short, None);
        fast.moves = fast.moves.into_iter().chain(proof.moves).min_by_key(Solution::len);
        Answer { lower_bound: fast.lower_bound.max(proof.lower_bound), ..fast }
    }
}

/// The gaps between the moves that are still the given ones, of which there were `given`.
fn savings(origins: impl Iterator<Item = Option<usize>>, given: usize) -> Vec<Saving> {
    let (mut savings, mut next, mut length) = (Vec::new(), 0, 0);
    for origin in origins.chain([Some(given)]) {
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
