//! Judges someone else's solution.

use serde::{Deserialize, Serialize};

use super::engine::Engine;
use super::{Aim, Job, Solver, Unfinished, Work, on_either};
use crate::answer::{Answer, Status};
use crate::engine::classic::ida::IdleWorkers;
use crate::puzzle::{Board, IllegalMove, Move, Path, Puzzle};

/// What [`Solver::verify`] makes of some moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// A move cannot be played.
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
        self.verify_path(puzzle, &moves.into())
    }

    /// As [`Solver::verify`], for any number of blanks.
    pub fn verify_path(&self, puzzle: &Puzzle, path: &Path<'_>) -> Verdict {
        match path.play(puzzle.start()) {
            Err(illegal) => Verdict::Illegal(illegal.counted(path, puzzle.metric())),
            Ok(board) if !puzzle.is_goal(&board) => Verdict::Misses(board),
            Ok(_) if path.ways().is_empty() => Verdict::Shortest,
            Ok(_) => self.with_budget(self.budget.clone().without_fallback()).judge(puzzle, path),
        }
    }

    /// The verdict on moves that reach the goal.
    fn judge(&self, puzzle: &Puzzle, path: &Path<'_>) -> Verdict {
        let (given, idle) =
            (path.length(puzzle.metric()), IdleWorkers::new(self.thread_count(), 1));
        let answer = self.with_job(
            puzzle,
            &idle,
            0,
            |work| on_either!(work, job => job.shorter(path, given)),
        );
        let lower_bound = answer.lower_bound.unwrap_or(0);
        match (answer.length().filter(|&length| length < given), answer.status) {
            (Some(fewest), _) if answer.is_optimal() => Verdict::Longer(fewest),
            (Some(enough), _) => Verdict::NotShortest { enough, lower_bound },
            (None, Status::Limit(limit)) => Verdict::Undecided(Unfinished { limit, lower_bound }),
            (None, _) => Verdict::Shortest,
        }
    }
}

impl<P: Engine> Job<'_, P> {
    /// A solution of fewer moves than `path`, which has `given`, or a proof that there is none.
    fn shorter(self, path: &Path<'_>, given: u64) -> Answer {
        let shorter = self.anytime(Aim::Within(given - 1), Some(P::mend(self, path)));
        match shorter.status == Status::Solved && !shorter.is_optimal() {
            true => self.anytime(Aim::ShortestIfQuick, shorter.path().map(Path::into_owned)),
            false => shorter,
        }
    }
}
