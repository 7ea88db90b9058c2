//! What a textbook search found, and what that cost.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Status};

/// The answer of a named algorithm, with the counts by which algorithms are compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What was found and proven. Its `nodes` are the nodes generated: each child made, even
    /// one dropped at once, but not the start. The child that undoes a move is made only for
    /// [`Search::counting_undo`](crate::search::Search::counting_undo).
    pub answer: Answer,
    /// The nodes whose children the search began to generate.
    pub expanded: u64,
    /// The most nodes that waited at once to be expanded.
    pub largest_frontier: u64,
    /// The most nodes held at once, waiting or expanded.
    pub stored: u64,
    /// The most bytes held at once in nodes, frontier and closed set. Tables are not counted.
    pub memory: u64,
    /// The part of the answer's time that went on building or loading tables.
    pub table_time: Duration,
}

impl Outcome {
    /// The time taken, tables apart.
    pub fn search_time(&self) -> Duration {
        self.answer.elapsed.saturating_sub(self.table_time)
    }

    /// The effective branching factor: the b for which b + b² + … + bᵈ is the number of nodes
    /// generated, where d is the length of the solution. `None` unless solved with some moves.
    pub fn branching_factor(&self) -> Option<f64> {
        let solved = self.answer.status == Status::Solved;
        let depth = self.answer.length().filter(|&length| solved && length > 0)? as f64;
        let nodes = self.answer.nodes as f64;
        let (mut low, mut high) = (1.0, nodes.max(1.0));
        while high - low > 1e-12 * high {
            let b = f64::midpoint(low, high);
            let tree = b * (depth * b.ln()).exp_m1() / (b - 1.0);
            *(if tree < nodes { &mut low } else { &mut high }) = b;
        }
        Some(low)
    }

    /// The answer of `next`, which ran after this search on the same meter, with both counts.
    pub(crate) fn followed_by(self, next: Self) -> Self {
        Self {
            expanded: self.expanded + next.expanded,
            largest_frontier: self.largest_frontier.max(next.largest_frontier),
            stored: self.stored.max(next.stored),
            memory: self.memory.max(next.memory),
            table_time: self.table_time,
            answer: next.answer,
        }
    }

    /// The outcome of a search that never began.
    pub(crate) fn without_search(answer: Answer) -> Self {
        let table_time = Duration::ZERO;
        Self { answer, expanded: 0, largest_frontier: 0, stored: 0, memory: 0, table_time }
    }
}
