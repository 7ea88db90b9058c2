//! Answers many puzzles on all cores, and hands the answers over in order.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::HashMap;

use super::job::Share;
use super::{Query, Solver};
use crate::answer::Answer;
use crate::budget::on_threads;
use crate::engine::IdleWorkers;
use crate::puzzle::Puzzle;

impl Solver {
    /// What [`Solver::solve`] gives for each of `puzzles`, worked out on all cores.
    ///
    /// ```
    /// use slidetab::{Goal, Puzzle, Solver};
    ///
    /// let puzzle = |text: &str| Puzzle::with_goal(text.parse().unwrap(), Goal::Standard).unwrap();
    /// let answers = Solver::in_memory().solve_all(&["1 2/0 3", "2 1/3 0"].map(puzzle));
    /// assert_eq!((answers[0].length(), answers[1].length()), (Some(1), None));
    /// ```
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Answer> {
        let mut answers = Vec::with_capacity(puzzles.len());
        let Ok(()) = self.answer_all(puzzles, Query::Shortest, |_, answer| {
            answers.push(answer);
            Ok::<(), Infallible>(())
        });
        answers
    }

    /// Answers `query` about each of `puzzles`, and passes the answers to `receive` in order,
    /// each as soon as it and those before it are ready. An error from `receive` ends the batch.
    ///
    /// This is faster than one call a puzzle: the cores share the boards out, and tables are
    /// made early if the boards ahead will pay for them.
    ///
    /// ```
    /// use slidetab::generate::Boards;
    /// use slidetab::{Goal, Puzzle, Query, Solver};
    ///
    /// let goal = Goal::Standard.board("3x3".parse()?);
    /// let boards = Boards::new(&goal, 1).take(1000);
    /// let puzzles: Vec<_> = boards.map(|board| Puzzle::new(board, goal.clone())).collect::<Result<_, _>>()?;
    ///
    /// let mut longest = None;
    /// Solver::in_memory().answer_all(&puzzles, Query::Shortest, |_puzzle, answer| {
    ///     longest = longest.max(answer.length());
    ///     Ok::<(), std::io::Error>(())
    /// })?;
    /// assert!(longest <= Some(31));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn answer_all<E: Send>(
        &self,
        puzzles: &[Puzzle],
        query: Query,
        receive: impl FnMut(&Puzzle, Answer) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.map_in_order(puzzles, |puzzle, share| self.ask(puzzle, Some(share), query), receive)
    }

    /// Shares `puzzles` out among the threads.
    pub(super) fn map_in_order<T: Send, E: Send>(
        &self,
        puzzles: &[Puzzle],
        work: impl Fn(&Puzzle, Share<'_>) -> T + Sync,
        receive: impl FnMut(&Puzzle, T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let ahead = boards_ahead(puzzles);
        let workers = self.thread_count().min(puzzles.len());
        let (idle_workers, next) =
            (IdleWorkers::new(self.thread_count(), workers), AtomicUsize::new(0));
        let buffer =
            Mutex::new(ReorderBuffer { due: 0, early: BTreeMap::new(), receive, outcome: Ok(()) });
        on_threads(workers, || {
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(puzzle) = puzzles.get(index) else { break };
                let answer =
                    work(puzzle, Share { idle_workers: &idle_workers, boards_ahead: ahead[index] });
                if !buffer.lock().is_ok_and(|mut buffer| buffer.post(puzzles, index, answer)) {
                    break;
                }
            }
            idle_workers.join();
        });
        buffer.into_inner().expect("no thread panics").outcome
    }
}

/// Holds back the answers that are ready before their turn.
struct ReorderBuffer<T, F, E> {
    due: usize,
    early: BTreeMap<usize, T>,
    receive: F,
    outcome: Result<(), E>,
}

impl<T, F: FnMut(&Puzzle, T) -> Result<(), E>, E> ReorderBuffer<T, F, E> {
    /// Gives `false` once no more answers are wanted.
    fn post(&mut self, puzzles: &[Puzzle], index: usize, answer: T) -> bool {
        let mut next =
            if index == self.due { Some(answer) } else { self.early.insert(index, answer) };
        while let Some(answer) = next.filter(|_| self.outcome.is_ok()) {
            self.outcome = (self.receive)(&puzzles[self.due], answer);
            self.due += 1;
            next = self.early.remove(&self.due);
        }
        self.outcome.is_ok()
    }
}

/// For each puzzle, how many later ones have its goal.
fn boards_ahead(puzzles: &[Puzzle]) -> Vec<usize> {
    let (mut counts, mut ahead) = (HashMap::new(), Vec::with_capacity(puzzles.len()));
    for run in puzzles.chunk_by(|a, b| a.goal() == b.goal()).rev() {
        let count = counts.entry(run[0].goal()).or_insert(0);
        ahead.extend(*count..*count + run.len());
        *count += run.len();
    }
    ahead.reverse();
    ahead
}
