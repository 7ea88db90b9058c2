//! Hints for a game in play.
//!
//! The first moves of separate short solutions can lead in a circle. So a guide keeps one plan,
//! and gives it up only for a shorter one.

use std::time::Duration;

use super::{Aim, Job, Solver};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::{Engine, with_engine};
use crate::puzzle::{Cell, Metric, Move, Obstacle, Puzzle, Solution, Solvability};

/// Follows a game, and gives hints that are sure to lead to the goal.
///
/// ```
/// use std::time::Duration;
/// use slidetab::{Goal, Guide, Move, Puzzle, Solver};
///
/// let mut guide = Guide::new(Puzzle::with_goal("1 2 3/4 0 6/7 5 8".parse()?, Goal::Standard)?);
/// guide.play(Move::Up)?;
/// let hint = guide.hint(&Solver::in_memory(), Duration::from_millis(100))?;
/// assert_eq!((hint.next, hint.at_most), (Some(Move::Down), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guide {
    puzzle: Puzzle,
    plan: Option<Plan>,
}

/// A move to play, and how far the goal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move, or `None` at the goal.
    pub next: Option<Move>,
    /// This many moves are enough, the hinted one included. Playing that move lowers it.
    pub at_most: u64,
    /// Whether it is proven that no fewer will do.
    pub is_shortest: bool,
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// No moves reach the goal.
    #[error("unsolvable: {0}")]
    Unsolvable(Solvability),
    /// The budget ran out before any solution was found.
    #[error("{0} before any solution was found")]
    Limit(Limit),
}

/// A solution, kept up to date as the player follows it or strays.
#[derive(Clone, Debug)]
struct Plan {
    /// The moves from the goal to the present position.
    backward: Solution,
    /// Whether the solution was a shortest one when it was adopted.
    was_shortest: bool,
    /// How many of the next steps only lead back to it.
    detour: usize,
    /// Whether the player has made only a part of one of its multi-tile moves.
    is_within_move: bool,
}

impl Guide {
    /// A guide for a game that is at the puzzle's start.
    pub fn new(puzzle: Puzzle) -> Self {
        let mut guide = Self { puzzle, plan: None };
        guide.adopt(&Solution::default(), true);
        guide
    }

    /// The puzzle from the present position.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Hears of a move, whether it was hinted or not. To take one back, play its opposite.
    pub fn play(&mut self, next: Move) -> Result<(), Obstacle> {
        let mut board = self.puzzle.start().clone();
        let (from, _) = board.ends_of(next)?;
        let blank = (board.blanks() > 1).then(|| Cell::at(board.shape(), from));
        board.slide(next);
        if let Some(plan) = &mut self.plan {
            Move { blank, ..next }.steps().for_each(|step| plan.follow(step));
        }
        let is_goal = self.puzzle.is_goal(&board);
        self.puzzle = self.puzzle.with_start(board);
        if is_goal {
            self.adopt(&Solution::default(), true);
        }
        Ok(())
    }

    /// The best hint that `solver` finds in about `time`, or at once if the plan is proven.
    ///
    /// The first hint needs a whole solution, which takes longer on the largest boards.
    pub fn hint(&mut self, solver: &Solver, time: Duration) -> Result<Hint, NoHint> {
        if let Some(hint) = self.known_hint().filter(|hint| hint.is_shortest) {
            return Ok(hint);
        }
        let (budget, known) = (solver.budget.clone().time(time), self.plan());
        let budget = if known.is_some() { budget.without_fallback() } else { budget };
        let answer = solver.with_budget(budget).run(&self.puzzle, None, |job| {
            let job = Job { is_undecided: job.is_undecided && known.is_none(), ..job };
            with_engine!(job.puzzle, it => job.on(it).best_in_time(known))
        });
        if let Some(moves) = &answer.moves {
            self.adopt(moves, answer.is_optimal());
        }
        self.known_hint().ok_or(match answer.status {
            Status::Unsolvable(reason) => NoHint::Unsolvable(reason),
            Status::Limit(limit) => NoHint::Limit(limit),
            _ => NoHint::Limit(Limit::Time),
        })
    }

    /// The hint that the present plan gives, without any search.
    pub fn known_hint(&self) -> Option<Hint> {
        self.plan.as_ref().map(|plan| Hint {
            next: plan.backward.iter().last().map(Move::opposite),
            at_most: plan.backward.len() as u64,
            // What is left of a shortest solution after whole moves is a shortest solution.
            is_shortest: plan.was_shortest && !self.is_stale(),
        })
    }

    /// The shortest solution of the present position that is known.
    pub fn plan(&self) -> Option<Solution> {
        self.plan.as_ref().map(|plan| plan.backward.reversed())
    }

    /// Takes a solution of the present position from elsewhere, unless a shorter one is known.
    /// Gives `false`, and changes nothing, if the moves do not reach the goal.
    pub fn adopt(&mut self, moves: &Solution, is_shortest: bool) -> bool {
        let start = self.puzzle.start();
        if !start.after(moves).is_ok_and(|end| self.puzzle.is_goal(&end)) {
            return false;
        }
        let mut backward = Solution::default().with_metric(self.puzzle.metric());
        for step in moves.steps().rev().map(Move::opposite) {
            backward.push(Move { blank: step.blank.filter(|_| start.blanks() > 1), ..step });
        }
        let known = self.known_hint();
        let (backward, was_shortest) = match (self.plan.take(), known) {
            (Some(old), Some(known)) if known.at_most < backward.len() as u64 => {
                (old.backward, known.is_shortest)
            }
            _ => (backward, is_shortest || known.is_some_and(|known| known.is_shortest)),
        };
        self.plan = Some(Plan { backward, was_shortest, detour: 0, is_within_move: false });
        true
    }

    /// Whether there is no plan, or the player has left it, so that a search is likely to pay.
    pub fn is_stale(&self) -> bool {
        self.plan.as_ref().is_none_or(|plan| plan.detour > 0 || plan.is_within_move)
    }

    /// Whether a shortest solution of such a puzzle takes about a second at most.
    pub fn expects_proof(puzzle: &Puzzle) -> bool {
        let start = puzzle.start();
        let is_plain = puzzle.metric() == Metric::SingleTile && start.is_classic();
        let open = start.tiles().iter().filter(|tile| tile.is_movable()).count() + start.blanks();
        open <= if is_plain { 16 } else { 10 }
    }
}

impl Plan {
    fn follow(&mut self, step: Move) {
        let next = |backward: &Solution| backward.steps().next_back().map(Move::opposite);
        let is_planned = next(&self.backward) == Some(step);
        self.backward.push_or_undo(step);
        if !is_planned {
            self.detour += 1;
        } else if self.detour > 0 {
            self.detour -= 1;
        } else {
            self.is_within_move =
                self.backward.metric() == Metric::MultiTile && next(&self.backward) == Some(step);
        }
    }
}

impl<E: Engine> Job<'_, E> {
    /// A shortest solution if its proof is quick, and otherwise the best that beams find.
    fn best_in_time(self, known: Option<Solution>) -> Answer {
        let proof = self.try_proof(|job| job.anytime(Aim::Shortest, known));
        if matches!(proof.status, Status::Limit(_)) {
            self.improved(proof, u64::MAX)
        } else {
            proof
        }
    }
}
