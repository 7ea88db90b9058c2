//! Every move that starts a shortest solution.
//!
//! A move changes the distance d by exactly 1, so it is optimal if the board that it leads to is
//! within d − 1 moves. An exact table says so in one lookup; without one, a bounded search does.

use super::{Job, Query, Solver, Work, on_either};
use crate::answer::{Answer, Status};
use crate::budget::Limit;
use crate::engine::classic::ida::IdleWorkers;
use crate::puzzle::{Move, Puzzle};

/// A shortest solution, and all the moves that one can start with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMoves {
    /// The answer to [`Query::AnyShortest`].
    pub answer: Answer,
    /// The optimal first moves, in alphabetical order; none for a board that is at its goal or
    /// cannot reach it. The budget may run out on them though the distance is proven. With
    /// multi-tile moves they are the ways in which one can start; several blanks have none.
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
        self.find_first_moves(puzzle, &IdleWorkers::new(self.thread_count(), 1), 0)
    }

    /// [`Solver::first_moves`] for each of `puzzles`, in the manner of [`Solver::answer_all`].
    pub fn first_moves_all<E: Send>(
        &self,
        puzzles: &[Puzzle],
        receive: impl FnMut(&Puzzle, FirstMoves) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.map_in_order(
            puzzles,
            |puzzle, idle, ahead| self.find_first_moves(puzzle, idle, ahead),
            receive,
        )
    }

    fn find_first_moves(&self, puzzle: &Puzzle, idle: &IdleWorkers, ahead: usize) -> FirstMoves {
        let mut moves = Ok(Vec::new());
        let answer = self.with_job(puzzle, idle, ahead, |work| {
            let (answer, meter) =
                (work.answer(Query::AnyShortest), on_either!(work, job => job.meter));
            moves = match (answer.status, work) {
                (Status::Limit(limit), _) => Err(limit),
                (_, Work::Classic(job)) => {
                    job.first_moves(answer.moves.as_deref().unwrap_or_default())
                }
                (_, Work::Variant(job)) => job.first_moves(answer.length().unwrap_or(0)),
            };
            Answer { nodes: meter.nodes(), elapsed: meter.elapsed(), ..answer }
        });
        FirstMoves { answer, moves }
    }
}

impl Job<'_> {
    /// The optimal first moves, given one shortest solution.
    fn first_moves(self, solution: &[Move]) -> Result<Vec<Move>, Limit> {
        let Some((&known, rest)) = solution.split_first() else { return Ok(Vec::new()) };
        let Job { solver, labels, .. } = self;
        let tables = solver.tables.goal(labels).current().0.collection;
        let exact = tables.filter(|tables| tables.exact().is_some());
        let (mut child, blank) = (labels.clone(), labels.start_blank());
        let mut moves = Vec::new();
        for step in Move::ALL {
            let Some(tile) = labels.shape.neighbour(blank, step) else { continue };
            child.start.swap(blank, tile);
            let is_nearer = match &exact {
                _ if step == known => true,
                // The table holds distances modulo 4, which tells d − 1 from d + 1.
                Some(table) => table.residue(0, &child.start, tile) as usize == rest.len() % 4,
                None => self.is_within(&child, rest.len() as u64)?,
            };
            child.start.swap(blank, tile);
            moves.extend(is_nearer.then_some(step));
        }
        Ok(moves)
    }
}
