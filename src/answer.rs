//! What a search found out, and how much of it is proven.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::budget::{Limit, Meter};
use crate::puzzle::{Cell, Metric, Move, Path, Solvability};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl Status {
    /// The name that JSON output uses: `solved`, `unsolvable`, `too_far`, `not_in_shard`, `limit`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::TooFar => "too_far",
            Self::NotInShard => "not_in_shard",
            Self::Limit(_) => "limit",
        }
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
    /// The blank's steps in a solution: always if solved, and at a limit if one is known.
    pub moves: Option<Vec<Move>>,
    /// On a board with several blanks, the cell of the one that takes each step.
    pub blanks: Vec<Cell>,
    /// How the length and the bound count moves.
    pub metric: Metric,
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
        self.moves.as_ref().map(|moves| self.metric.count(moves))
    }

    /// The solution, with its blanks.
    pub fn path(&self) -> Option<Path<'_>> {
        self.moves.as_ref().map(|moves| Path::borrowed(moves, &self.blanks))
    }

    /// Whether there is a solution and it is proven to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.moves.is_some() && self.length() == self.lower_bound
    }

    pub(crate) fn new(
        status: Status,
        moves: Option<Vec<Move>>,
        lower_bound: u64,
        meter: &Meter<'_>,
    ) -> Self {
        let lower_bound = (!matches!(status, Status::Unsolvable(_))).then_some(lower_bound);
        let (blanks, metric) = Default::default();
        Self {
            status,
            moves,
            blanks,
            metric,
            lower_bound,
            nodes: meter.nodes(),
            elapsed: meter.elapsed(),
        }
    }

    /// The same answer, with this solution.
    pub(crate) fn with_path(self, path: Option<Path<'_>>, metric: Metric) -> Self {
        let (moves, blanks) = path.map(Path::into_parts).unzip();
        Self { moves, blanks: blanks.unwrap_or_default(), metric, ..self }
    }

    pub(crate) fn unsolvable(reason: Solvability, meter: &Meter<'_>) -> Self {
        Self::new(Status::Unsolvable(reason), None, 0, meter)
    }
}

impl<'de> Deserialize<'de> for Answer {
    /// Refuses an answer whose fields contradict each other.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Answer {
            status: Status,
            moves: Option<Vec<Move>>,
            #[serde(default)]
            blanks: Vec<Cell>,
            #[serde(default)]
            metric: Metric,
            lower_bound: Option<u64>,
            nodes: u64,
            elapsed: Duration,
        }
        let Answer { status, moves, blanks, metric, lower_bound, nodes, elapsed } =
            Answer::deserialize(deserializer)?;
        let has_its_blanks =
            blanks.is_empty() || Some(blanks.len()) == moves.as_ref().map(Vec::len);
        let answer = Self { status, moves, blanks, metric, lower_bound, nodes, elapsed };
        let is_consistent = match (status, lower_bound, answer.length()) {
            (Status::Unsolvable(reason), None, None) => reason.is_unsolvable(),
            (Status::Solved | Status::Limit(_), Some(bound), Some(length)) => bound <= length,
            (Status::TooFar | Status::NotInShard | Status::Limit(_), Some(_), None) => true,
            _ => false,
        };
        (is_consistent && has_its_blanks).then_some(answer).ok_or_else(|| {
            de::Error::custom("the answer's status, moves and lower bound contradict each other")
        })
    }
}
