//! Judges someone else's solution.

use serde::{Deserialize, Serialize};

use super::{Aim, Job, Solver, Unfinished};
use crate::answer::{Answer, Status};
use crate::engine::shortening::Shortening;
use crate::engine::{Engine, with_engine};
use crate::puzzle::{Board, IllegalMove, Puzzle, Solution};

/// Before any proof, the moves are shortened with windows of up to this many moves.
const QUICK_WINDOW: usize = 20;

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
    /// use slidetab::{Puzzle, Solver, Verdict};
    ///
    /// let puzzle = Puzzle::new("1 2/0 3".parse()?, "1 2/3 0".parse()?)?;
    /// assert_eq!(Solver::in_memory().verify(&puzzle, &"UDR".parse()?), Verdict::Longer(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Puzzle, moves: &Solution) -> Verdict {
        let moves = puzzle.counted(moves);
        match puzzle.start().after(&moves) {
            Err(illegal) => Verdict::Illegal(illegal),
            Ok(board) if !puzzle.is_goal(&board) => Verdict::Misses(board),
            Ok(_) if moves.is_empty() => Verdict::Shortest,
            Ok(_) => self.with_budget(self.budget.clone().without_fallback()).judge(puzzle, moves),
        }
    }

    /// The verdict on moves that reach the goal.
    fn judge(&self, puzzle: &Puzzle, mut moves: Solution) -> Verdict {
        let (given, plain) = (moves.len() as u64, &*puzzle.relabelled());
        let answer = self.run(puzzle, None, |job| {
            // On a small board, the proof is quicker than any shortening.
            if plain.shape().cells() > if plain.is_classic() { 12 } else { 16 } {
                let mut shortening = Shortening::new(plain, &moves, &self.tables, job.meter);
                // A limit comes up again in the proof.
                let _ = shortening.run(QUICK_WINDOW);
                moves = shortening.solution();
            }
            with_engine!(job.puzzle, it => job.on(it).shorter(moves, given))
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

impl<E: Engine> Job<'_, E> {
    /// A solution of fewer moves than `given`, or a proof that there is none. `known` has no more.
    fn shorter(self, known: Solution, given: u64) -> Answer {
        let shorter = self.anytime(Aim::Within(given - 1), Some(known));
        match shorter.status == Status::Solved && !shorter.is_optimal() {
            true => self.anytime(Aim::ShortestIfQuick, shorter.moves),
            false => shorter,
        }
    }
}
