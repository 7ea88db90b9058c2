//! One puzzle being worked on, by either engine.

use super::engine::{Engine, Solution, UNREACHABLE};
use super::{Aim, Query, Solver};
use crate::answer::{Answer, Status};
use crate::budget::{Limit, Meter};
use crate::engine::classic::ida::IdleWorkers;
use crate::puzzle::{Form, Labels, Path, Puzzle, Solvability, Variant};
use crate::tables::WorkEstimate;

/// A puzzle that no rule shows to be unsolvable, and the terms on which it is searched.
pub(super) struct Job<'a, P = Labels> {
    pub solver: &'a Solver,
    pub labels: &'a P,
    pub meter: &'a Meter<'a>,
    pub idle_workers: &'a IdleWorkers,
    /// How many more boards of the batch have this goal.
    pub boards_ahead: usize,
    /// Whether only a proof will do, so that it matters if one cannot end in time.
    pub needs_proof: bool,
}

impl<P> Copy for Job<'_, P> {}

impl<P> Clone for Job<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

#[derive(Clone, Copy)]
pub(super) enum Work<'a> {
    Classic(Job<'a>),
    Variant(Job<'a, Variant>),
}

/// Evaluates one expression on the job of either engine.
macro_rules! on_either {
    ($work:expr, $job:ident => $result:expr) => {
        match $work {
            Work::Classic($job) => $result,
            Work::Variant($job) => $result,
        }
    };
}
pub(super) use on_either;

/// The poll of a proof that nothing else is racing.
pub(super) fn to_the_end(_: u64, _: u64) -> Result<bool, Limit> {
    Ok(false)
}

impl Solver {
    /// Starts the clock, and does `work` unless the puzzle is unsolvable.
    pub(super) fn with_job(
        &self,
        puzzle: &Puzzle,
        idle_workers: &IdleWorkers,
        boards_ahead: usize,
        work: impl FnOnce(Work<'_>) -> Answer,
    ) -> Answer {
        let (solver, meter, needs_proof) = (self, &self.meter(), true);
        match &puzzle.form() {
            Ok(Form::Classic(labels)) => work(Work::Classic(Job {
                solver,
                labels,
                meter,
                idle_workers,
                boards_ahead,
                needs_proof,
            })),
            Ok(Form::Variant(labels)) => work(Work::Variant(Job {
                solver,
                labels,
                meter,
                idle_workers,
                boards_ahead,
                needs_proof,
            })),
            Err(reason) => Answer::unsolvable(*reason, meter).with_path(None, puzzle.metric()),
        }
    }
}

impl Work<'_> {
    pub fn answer(self, query: Query) -> Answer {
        on_either!(self, job => job.answer(query))
    }
}

impl<P: Engine> Job<'_, P> {
    fn answer(self, query: Query) -> Answer {
        match query {
            Query::Shortest => self.with_fallback(self.shortest(u64::MAX)),
            Query::Within(most) => self.with_fallback(self.shortest(most)),
            Query::Shard(most, shard) => P::in_shard(self, most, shard),
            Query::Fast => self.anytime(Aim::Short, None),
            Query::AnyShortest => self.anytime(Aim::Shortest, None),
            Query::AnyWithin(most) => self.anytime(Aim::Within(most), None),
        }
    }

    /// The first shortest solution, if it has at most `most` moves.
    pub fn shortest(self, most: u64) -> Answer {
        let mut bound = 0;
        match P::prove(self, &mut bound, most, &to_the_end) {
            Ok(Some(path)) => self.proven(path, most),
            Ok(None) => self.refuted(bound),
            Err(limit) => self.reply(Status::Limit(limit), None, bound),
        }
    }

    /// Whether another start is within `most` moves of the goal, on this job's budget.
    pub fn is_within(self, labels: &P, most: u64) -> Result<bool, Limit> {
        match (Job { labels, ..self }).anytime(Aim::Within(most), None).status {
            Status::Limit(limit) => Err(limit),
            status => Ok(status == Status::Solved),
        }
    }

    /// The answer, given a shortest solution, to whether `most` moves are enough.
    pub fn proven(self, path: Solution, most: u64) -> Answer {
        match path.length(self.labels.metric()) {
            length if length <= most => self.reply(Status::Solved, Some(path), length),
            length => self.refuted(length),
        }
    }

    /// The answer if `bound` is more than was asked for.
    pub fn refuted(self, bound: u64) -> Answer {
        let unsolvable = Status::Unsolvable(Solvability::Searched { is_reached: false });
        self.reply(if bound == UNREACHABLE { unsolvable } else { Status::TooFar }, None, bound)
    }

    pub fn reply(self, status: Status, path: Option<Path<'_>>, bound: u64) -> Answer {
        Answer::new(status, None, bound, self.meter).with_path(path, self.labels.metric())
    }

    pub fn work_estimate(self, seconds: f64) -> WorkEstimate {
        let left = self.meter.time_left().filter(|_| self.needs_proof);
        let seconds_left = left.map_or(f64::INFINITY, |left| left.as_secs_f64());
        WorkEstimate { seconds, boards_ahead: self.boards_ahead, seconds_left }
    }
}
