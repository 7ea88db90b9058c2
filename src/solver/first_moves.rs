//! Every move that starts a shortest solution.
//!
//! A move is optimal if it leads from a distance of d to a board that is within d − 1 moves. An
//! exact table says so in one lookup; without one, a bounded search does.

use super::job::Share;
use super::{Aim, Job, Solver};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::{Engine, with_engine};
use crate::puzzle::{Move, Puzzle, Solution};

/// A shortest solution, and all the moves that one can start with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMoves {
    /// The answer to [`Query::AnyShortest`](crate::Query::AnyShortest).
    pub answer: Answer,
    /// The optimal first moves, in order; none for a board that is at its goal or
    /// cannot reach it. The budget may run out on them though the distance is proven.
    pub moves: Result<Vec<Move>, Limit>,
}

impl Solver {
    /// Every move that starts a shortest solution.
    ///
    /// ```
    /// use slidetab::{Goal, Move, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("0 3/2 1".parse()?, Goal::Standard)?;
    /// let first = Solver::in_memory().first_moves(&puzzle);
    /// assert_eq!((first.answer.length(), first.moves?), (Some(6), vec![Move::Down, Move::Right]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_moves(&self, puzzle: &Puzzle) -> FirstMoves {
        self.find_first_moves(puzzle, None)
    }

    /// [`Solver::first_moves`] for each of `puzzles`, in the manner of [`Solver::answer_all`].
    pub fn first_moves_all<E: Send>(
        &self,
        puzzles: &[Puzzle],
        receive: impl FnMut(&Puzzle, FirstMoves) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.map_in_order(
            puzzles,
            |puzzle, share| self.find_first_moves(puzzle, Some(share)),
            receive,
        )
    }

    fn find_first_moves(&self, puzzle: &Puzzle, share: Option<Share<'_>>) -> FirstMoves {
        let mut moves = Ok(Vec::new());
        let answer = self.run(puzzle, share, |job| {
            let answer = with_engine!(job.puzzle, it => job.on(it).anytime(Aim::Shortest, None));
            moves = match (answer.status, &answer.moves) {
                (Status::Limit(limit), _) => Err(limit),
                (_, Some(known)) => with_engine!(job.puzzle, it => job.on(it).first_moves(known)),
                (_, None) => Ok(Vec::new()),
            };
            Answer { nodes: job.meter.nodes(), elapsed: job.meter.elapsed(), ..answer }
        });
        FirstMoves { answer, moves }
    }
}

impl<E: Engine> Job<'_, E> {
    /// The optimal first moves, given one shortest solution.
    pub(super) fn first_moves(self, solution: &Solution) -> Result<Vec<Move>, Limit> {
        let Some(known) = solution.first() else { return Ok(Vec::new()) };
        let (puzzle, left) = (self.puzzle, solution.len() as u64 - 1);
        let table = puzzle.exact_table(&self.solver.tables.goal(puzzle).current().0);
        let table = table.filter(|table| !table.is_saturated());
        let (mut moves, mut outcome) = (Vec::new(), Ok(()));
        puzzle.for_each_child(|next, child| {
            let is_nearer = outcome.and_then(|()| match &table {
                _ if next == known => Ok(true),
                Some(table) => Ok(table.may_be_at(child.start(), left)),
                None => self.on(child).is_within(left),
            });
            outcome = is_nearer.map(|is_nearer| moves.extend(is_nearer.then_some(next)));
        });
        outcome.map(|()| moves)
    }
}
