//! Judges someone else's solution.

use serde::{Deserialize, Serialize};

use super::{Aim, Solver, Unfinished};
use crate::puzzle::{Board, IllegalMove, Move, Puzzle};
use crate::search::{Status, ida::IdleWorkers, shortening::Step};

/// What [`Solver::verify`] makes of some moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// A move leaves the board.
    Illegal(IllegalMove),
    /// The moves are legal, but end on this board and not on the goal.
    Misses(Board),
    /// They reach the goal, and no fewer do.
    Shortest,
    /// They reach the goal, but a shortest solution has this many.
    Longer(u64),
    /// They reach the goal; the budget ran out before it was known whether fewer would do.
    Undecided(Unfinished),
    /// They reach the goal, but so do fewer. Proving how few would have taken long.
    #[non_exhaustive]
    NotShortest {
        /// A solution of this many moves was found.
        enough: u64,
        /// None has fewer than this.
        lower_bound: u64,
    },
}

impl Solver {
    /// Whether `moves` are legal, reach the goal, and are a shortest solution.
    ///
    /// ```
    /// use slidetab::{Move::*, Puzzle, Solver, Verdict};
    ///
    /// let puzzle = Puzzle::new("1 2/0 3".parse()?, "1 2/3 0".parse()?)?;
    /// assert_eq!(Solver::in_memory().verify(&puzzle, &[Up, Down, Right]), Verdict::Longer(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Puzzle, moves: &[Move]) -> Verdict {
        match puzzle.start().after(moves) {
            Err(illegal) => Verdict::Illegal(illegal),
            Ok(board) if board != *puzzle.goal() => Verdict::Misses(board),
            Ok(_) if moves.is_empty() => Verdict::Shortest,
            Ok(_) => self.with_budget(self.budget.clone().without_fallback()).judge(puzzle, moves),
        }
    }

    /// The verdict on moves that reach the goal.
    fn judge(&self, puzzle: &Puzzle, moves: &[Move]) -> Verdict {
        let given = moves.len() as u64;
        let answer = self.with_job(puzzle, &IdleWorkers::new(self.thread_count(), 1), 0, |job| {
            // Where an exact table is at hand or soon made, it is quicker than any mending.
            let mut steps = Step::given(moves);
            if job.labels.shape.cells() > 12 {
                let _ = job.shorten(&mut steps, 1);
            }
            let mended = steps.iter().map(|step| step.step).collect();
            let shorter = job.anytime(Aim::Within(given - 1), Some(mended));
            match shorter.status == Status::Solved && !shorter.is_optimal() {
                true => job.anytime(Aim::ShortestIfQuick, shorter.moves),
                false => shorter,
            }
        });
        let lower_bound = answer.lower_bound.unwrap_or(0);
        match (answer.length().filter(|&length| length < given), answer.status) {
            (Some(fewest), _) if answer.is_optimal() => Verdict::Longer(fewest),
            (Some(enough), _) => Verdict::NotShortest { enough, lower_bound },
            (None, Status::Limit(limit)) => Verdict::Undecided(Unfinished { limit, lower_bound }),
            (None, _) => Verdict::Shortest,
        }
    }
}
