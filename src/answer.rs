//! What a search found out, and how much of it is proven.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::budget::{Limit, Meter};
use crate::puzzle::{Solution, Solvability, Unsupported};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It found a solution.
    Solved,
    /// No moves reach the goal, for this reason.
    Unsolvable(Solvability),
    /// It proved that no solution is as short as was asked.
    TooFar,
    /// One shard's share of the search holds no solution; other shards may.
    NotInShard,
    /// Its budget ran out.
    Limit(Limit),
    /// It did not begin, because the method that was asked for does not take the puzzle's rules.
    Unsupported(Unsupported),
}

impl Status {
    /// The name that JSON output uses, such as `too_far`.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

/// The outcome of a search. It claims nothing that the search has not proven.
///
/// It prints as `slidetab solve` prints it, such as `2 moves: DR`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// How the search ended.
    pub status: Status,
    /// The solution: always if solved, and at a limit if one is known.
    pub moves: Option<Solution>,
    /// No solution is shorter than this. `None` if there is no solution at all.
    pub lower_bound: Option<u64>,
    /// The nodes generated.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Answer {
    /// The number of moves in the solution.
    pub fn length(&self) -> Option<u64> {
        self.moves.as_ref().map(|moves| moves.len() as u64)
    }

    /// Whether there is a solution and it is proven to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.moves.is_some() && self.length() == self.lower_bound
    }

    pub(crate) fn new(
        status: Status,
        moves: Option<Solution>,
        lower_bound: u64,
        meter: &Meter<'_>,
    ) -> Self {
        let lower_bound = (!matches!(status, Status::Unsolvable(_))).then_some(lower_bound);
        Self { status, moves, lower_bound, nodes: meter.nodes(), elapsed: meter.elapsed() }
    }
}

impl<'de> Deserialize<'de> for Answer {
    /// Refuses an answer whose fields contradict each other.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Answer {
            status: Status,
            moves: Option<Solution>,
            lower_bound: Option<u64>,
            nodes: u64,
            elapsed: Duration,
        }
        let Answer { status, moves, lower_bound, nodes, elapsed } =
            Answer::deserialize(deserializer)?;
        let answer = Self { status, moves, lower_bound, nodes, elapsed };
        let is_consistent = match (status, lower_bound, answer.length()) {
            (Status::Unsolvable(reason), None, None) => reason.is_unsolvable(),
            (Status::Solved | Status::Limit(_), Some(bound), Some(length)) => bound <= length,
            (Status::Solved | Status::Unsolvable(_), ..) => false,
            (_, Some(_), None) => true,
            _ => false,
        };
        is_consistent.then_some(answer).ok_or_else(|| {
            de::Error::custom("the answer's status, moves and lower bound contradict each other")
        })
    }
}
