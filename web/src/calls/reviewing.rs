//! The review of a game, for the page and the package alike.

use serde::Serialize;
use slidetab::grade::Price;
use slidetab::text::Notation;
use slidetab::{Solver, Status};
use tsify::Tsify;

use super::failure::Failure;
use super::{Call, read_moves};

/// What some moves lost against the best. `library/types.ts` describes the fields.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Review {
    status: &'static str,
    fewest: Option<u64>,
    solution: Option<String>,
    left: Option<u64>,
    lost: Option<u64>,
    exact: bool,
    moves: Vec<ReviewedMove>,
    summary: String,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ReviewedMove {
    number: usize,
    r#move: String,
    left: u64,
    lost: u64,
    best: String,
    better: Option<String>,
    exact: bool,
}

impl Review {
    /// Writes the moves of `review` in `notation`.
    pub fn new(review: &slidetab::Review, notation: Notation) -> Self {
        let answer = &review.answer;
        Self {
            status: answer.status.name(),
            fewest: answer.length(),
            solution: answer.moves.as_ref().map(|it| notation.write(review.puzzle.start(), it)),
            left: review.left(),
            lost: answer.length().map(|_| review.lost()),
            exact: review.is_exact() || answer.moves.is_none(),
            moves: review.prices(notation).map_while(ReviewedMove::new).collect(),
            summary: review.summary(),
        }
    }
}

impl ReviewedMove {
    /// A move has no price if the puzzle has no solution.
    fn new(price: Price) -> Option<Self> {
        let Price { number, played, left, lost, best, better, exact, .. } = price;
        Some(Self { number, r#move: played, left: left?, lost: lost?, best: best?, better, exact })
    }
}

impl Call {
    pub(super) fn review(&self, solver: &Solver) -> Result<Review, Failure> {
        let (puzzle, notation) = (self.puzzle()?, self.notation()?);
        let moves = read_moves(&puzzle, self.moves.as_deref().unwrap_or_default(), notation)?;
        let review = solver.review(&puzzle, &moves).map_err(Failure::input)?;
        match review.answer.status {
            Status::Limit(limit) => Err(limit.into()),
            _ => Ok(Review::new(&review, notation)),
        }
    }
}
