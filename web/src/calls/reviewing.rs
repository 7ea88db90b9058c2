//! The review of a game, for the page and the package alike.

use serde::Serialize;
use slidetab::text::Notation;
use slidetab::{IllegalMove, Puzzle, Record, Solution, Solver};
use tsify::Tsify;

use super::write_move;

/// What some moves lost against the best. `library/types.ts` describes the fields.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Review {
    path: String,
    fewest: Option<u64>,
    left: Option<u64>,
    lost: u64,
    exact: bool,
    solved: bool,
    #[tsify(type = r#""solved" | "unsolvable" | "limit""#)]
    status: &'static str,
    reason: Option<String>,
    moves: Vec<ReviewedMove>,
}

#[derive(Serialize, Tsify)]
pub struct ReviewedMove {
    number: usize,
    r#move: String,
    left: u64,
    lost: u64,
    best: Vec<String>,
    exact: bool,
}

impl Review {
    /// Reviews `moves`, and writes each of them and the best ones in `notation`.
    pub fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        moves: &Solution,
        notation: Notation,
    ) -> Result<Self, IllegalMove> {
        let review = solver.review(puzzle, moves)?;
        let mut board = puzzle.start().clone();
        let priced = review.moves.iter().map(|priced| {
            let write = |&next| write_move(notation, &board, next);
            let (r#move, best) = (write(&priced.played), priced.best.iter().map(write).collect());
            board.slide(priced.played);
            let slidetab::ReviewedMove { number, left, lost, exact, .. } = *priced;
            ReviewedMove { number, r#move, left, lost, best, exact }
        });
        let Record { status, reason, length, .. } = Record::new(puzzle, &review.answer, notation);
        Ok(Self {
            path: moves.to_string(),
            fewest: length,
            left: review.left(),
            lost: review.lost(),
            exact: review.is_exact(),
            solved: puzzle.is_goal(&puzzle.start().after(moves)?),
            status,
            reason,
            moves: priced.collect(),
        })
    }
}
