//! The textbook's table: the mean cost of each search, by the length of the solution.

use std::num::NonZeroU32;
use std::time::Duration;

use super::Comparison;
use crate::answer::Status;
use crate::budget::Limit;
use crate::generate::{Boards, DistanceError};
use crate::puzzle::{Board, Puzzle};
use crate::textbook::{Outcome, Search};

/// How one search did on the boards of one depth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mean<'a> {
    /// The moves in a shortest solution of each board.
    pub depth: u64,
    /// The algorithm and its heuristic.
    pub search: Search<'a>,
    /// The mean cost, or the limit that it reached on some board of this depth or an earlier one.
    /// A mean of only the boards that it finished would flatter it.
    pub cost: Result<Cost, Limit>,
}

/// Means of the counts in [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Nodes generated.
    pub generated: f64,
    /// Nodes expanded.
    pub expanded: f64,
    /// The effective branching factor; `None` at depth 0.
    pub branching_factor: Option<f64>,
    /// The time taken, without that for building or loading tables.
    pub time: Duration,
}

impl<'a> Comparison<'a> {
    /// For each of `depths` in turn, the mean of each search over `count` boards that far from
    /// `goal`. They are the first that [`Boards::at_distance`] draws from `seed`.
    ///
    /// A search that reaches a limit is not run again, so the depths should rise.
    ///
    /// ```
    /// use slidetab::compare::Comparison;
    /// use slidetab::search::{Algorithm, Heuristic};
    /// use slidetab::{Goal, Solver};
    ///
    /// let (solver, goal) = (Solver::in_memory(), Goal::Standard.board("3x3".parse()?));
    /// let comparison = Comparison::new(&solver, &[Algorithm::AStar], &[Heuristic::Tables]);
    /// for means in comparison.by_depth(&goal, [4, 8, 12], 10.try_into()?, 1) {
    ///     let mean = &means?[0];
    ///     assert_eq!(mean.cost?.expanded, mean.depth as f64);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn by_depth(
        &self,
        goal: &Board,
        depths: impl IntoIterator<Item = u64>,
        count: NonZeroU32,
        seed: u64,
    ) -> impl Iterator<Item = Result<Vec<Mean<'a>>, DistanceError>> {
        let mut totals = vec![Ok(Cost::default()); self.searches.len()];
        depths.into_iter().map(move |depth| {
            totals.iter_mut().flatten().for_each(|total| *total = Cost::default());
            let mut boards = Boards::new(goal, seed);
            for _ in 0..count.get() {
                if totals.iter().all(Result::is_err) {
                    break;
                }
                let start = boards.at_distance(depth, &self.solver)?;
                let puzzle = Puzzle::new(start, goal.clone()).expect("the shapes are the same");
                for (search, total) in self.searches.iter().zip(&mut totals) {
                    let run = || self.limited.search_with_tables_ready(&puzzle, search);
                    *total = total.and_then(|total| total.plus(&run()));
                }
            }
            let mean = |(total, &search): (&Result<Cost, Limit>, _)| Mean {
                depth,
                search,
                cost: total.map(|total| total.over(count.get())),
            };
            Ok(totals.iter().zip(&self.searches).map(mean).collect())
        })
    }
}

impl Cost {
    fn plus(self, outcome: &Outcome) -> Result<Self, Limit> {
        if let Status::Limit(limit) = outcome.answer.status {
            return Err(limit);
        }
        let factors = self.branching_factor.unwrap_or(0.0);
        Ok(Self {
            generated: self.generated + outcome.answer.nodes as f64,
            expanded: self.expanded + outcome.expanded as f64,
            branching_factor: outcome.branching_factor().map(|factor| factors + factor),
            time: self.time + outcome.search_time(),
        })
    }

    fn over(self, count: u32) -> Self {
        Self {
            generated: self.generated / f64::from(count),
            expanded: self.expanded / f64::from(count),
            branching_factor: self.branching_factor.map(|factors| factors / f64::from(count)),
            time: self.time / count,
        }
    }
}
