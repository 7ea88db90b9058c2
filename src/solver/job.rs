//! One puzzle being worked on.

use super::{Aim, Query, Solver};
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::{Engine, IdleWorkers, UNREACHABLE, with_engine};
use crate::puzzle::{Form, Puzzle, Solution, Solvability, Unsupported};
use crate::tables::WorkEstimate;

/// A puzzle that no rule shows to be unsolvable, and the terms on which it is searched.
///
/// It begins with a [`Form`], and [`Job::on`] hands it to that form's engine.
pub(super) struct Job<'a, P = Form> {
    pub puzzle: &'a P,
    pub solver: &'a Solver,
    pub meter: &'a Meter<'a>,
    pub share: Share<'a>,
    /// Whether only a proof will do, so that it matters if one cannot end in time.
    pub needs_proof: bool,
    /// Whether it is not known to be solvable either.
    pub is_undecided: bool,
}

/// A puzzle's place in its batch.
#[derive(Clone, Copy)]
pub(super) struct Share<'a> {
    pub idle_workers: &'a IdleWorkers,
    /// How many more boards of the batch have this goal.
    pub boards_ahead: usize,
}

impl<P> Copy for Job<'_, P> {}

impl<P> Clone for Job<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl Solver {
    /// Starts the clock, and does `work` unless the puzzle is unsolvable. Without a `share` of a
    /// batch, the puzzle has all the threads.
    pub(super) fn run(
        &self,
        puzzle: &Puzzle,
        share: Option<Share<'_>>,
        work: impl FnOnce(Job<'_>) -> Answer,
    ) -> Answer {
        let (meter, idle_workers) = (&self.meter(), &IdleWorkers::new(self.thread_count(), 1));
        let share = share.unwrap_or(Share { idle_workers, boards_ahead: 0 });
        match &puzzle.form() {
            Ok(puzzle) => {
                let is_undecided = puzzle.is_undecided();
                work(Job { puzzle, solver: self, meter, share, needs_proof: true, is_undecided })
            }
            Err(reason) => Answer::new(Status::Unsolvable(*reason), None, 0, meter),
        }
    }

    pub(super) fn ask(&self, puzzle: &Puzzle, share: Option<Share<'_>>, query: Query) -> Answer {
        self.run(puzzle, share, |job| match (query, job.puzzle) {
            (Query::Shard(most, shard), Form::Classic(labels)) => {
                job.on(labels).in_shard(most, shard)
            }
            (Query::Shard(..), Form::General(_)) => {
                let rule = puzzle.relabelled().rules().differences().next();
                let why =
                    Unsupported::Shards(rule.expect("some rule calls for the general engine"));
                job.reply(Status::Unsupported(why), None, 0)
            }
            (_, form) => with_engine!(form, puzzle => job.on(puzzle).answer(query)),
        })
    }
}

impl<'a, P> Job<'a, P> {
    /// Another puzzle on the same terms and the same budget.
    pub fn on<E>(self, puzzle: &'a E) -> Job<'a, E> {
        let Self { solver, meter, share, needs_proof, is_undecided, .. } = self;
        Job { puzzle, solver, meter, share, needs_proof, is_undecided }
    }

    pub fn reply(self, status: Status, moves: Option<Solution>, bound: u64) -> Answer {
        Answer::new(status, moves, bound, self.meter)
    }

    /// The answer, given a shortest solution, to whether `most` moves are enough.
    pub fn proven(self, moves: Solution, most: u64) -> Answer {
        match moves.len() as u64 {
            length if length <= most => self.reply(Status::Solved, Some(moves), length),
            length => self.refuted(length),
        }
    }

    /// The answer if `bound` is more than was asked for.
    pub fn refuted(self, bound: u64) -> Answer {
        let unsolvable = Status::Unsolvable(Solvability::Searched { is_reached: false });
        self.reply(if bound == UNREACHABLE { unsolvable } else { Status::TooFar }, None, bound)
    }

    pub fn work_estimate(self, seconds: f64) -> WorkEstimate {
        let left = self.meter.time_left().filter(|_| self.needs_proof);
        let seconds_left = left.map_or(f64::INFINITY, |left| left.as_secs_f64());
        WorkEstimate { seconds, boards_ahead: self.share.boards_ahead, seconds_left }
    }
}

impl<E: Engine> Job<'_, E> {
    fn answer(self, query: Query) -> Answer {
        match query {
            Query::Shortest => self.with_fallback(self.shortest(u64::MAX)),
            Query::Within(most) | Query::Shard(most, _) => self.with_fallback(self.shortest(most)),
            Query::Fast => self.anytime(Aim::Short, None),
            Query::AnyShortest => self.anytime(Aim::Shortest, None),
            Query::AnyWithin(most) => self.anytime(Aim::Within(most), None),
        }
    }

    /// The first shortest solution, if it has at most `most` moves.
    pub fn shortest(self, most: u64) -> Answer {
        let mut bound = 0;
        match self.prove(&mut bound, most, None) {
            Ok(Some(moves)) => self.proven(moves, most),
            Ok(None) => self.refuted(bound),
            Err(limit) => self.reply(Status::Limit(limit), None, bound),
        }
    }

    /// Whether some solution has at most `most` moves.
    pub fn is_within(self, most: u64) -> Result<bool, Limit> {
        match self.anytime(Aim::Within(most), None).status {
            Status::Limit(limit) => Err(limit),
            status => Ok(status == Status::Solved),
        }
    }
}
