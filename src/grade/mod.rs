//! Grading other people's solutions, one at a time or a whole [`Sheet`](crate::text::Sheet).

mod grader;
mod prices;

use serde::Serialize;

pub use grader::Grader;
pub use prices::Price;

use crate::puzzle::{Puzzle, Solution};
use crate::record::counted_moves;
use crate::solver::Verdict;
use crate::text::{Cure, Notation};

/// A verdict in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// The moves reach the goal, and no fewer do.
    Shortest,
    /// They reach the goal, but so do fewer.
    Longer,
    /// They reach the goal; the budget ran out before it was known whether fewer would do.
    Unproven,
    /// They are legal, but end on another board.
    WrongEnd,
    /// One of them cannot be played.
    Illegal,
    /// The board, the goal or the moves could not be read.
    Unreadable,
}

impl Mark {
    /// The name that CSV and JSON use, such as `wrong_end`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A verdict in plain fields: what `slidetab verify --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Mark,
    /// How many moves were given.
    pub length: Option<u64>,
    /// The fewest moves that reach the goal, if that is proven.
    pub shortest: Option<u64>,
    /// The first move that cannot be played, counted from 1.
    pub first_bad_move: Option<u64>,
    /// The verdict in words.
    pub reason: String,
    /// The fewest moves to the goal after the given ones, if those are legal and it is proven.
    pub left: Option<u64>,
    /// What the moves lost together, which is `length` + `left` − `shortest`.
    pub lost: Option<u64>,
    /// The setting under which the same text might get a better verdict.
    #[serde(skip)]
    pub cure: Option<Cure>,
}

impl Grade {
    /// The grade of `moves`, which were read in `notation`, and on which
    /// [`Solver::verify`](crate::Solver::verify) gave `verdict`.
    pub fn new(puzzle: &Puzzle, moves: &Solution, notation: Notation, verdict: &Verdict) -> Self {
        let length = moves.grouped(puzzle.metric()).count() as u64;
        let reaching = |rest: String| format!("{}, reaching the goal{rest}", counted_moves(length));
        let (mut shortest, mut first_bad_move) = (None, None);
        let (verdict, reason) = match verdict {
            Verdict::Shortest => {
                shortest = Some(length);
                (Mark::Shortest, reaching("; no solution is shorter".into()))
            }
            Verdict::Longer(fewest) => {
                shortest = Some(*fewest);
                (Mark::Longer, reaching(format!(", but the shortest solution has {fewest}")))
            }
            Verdict::NotShortest { enough, .. } => {
                (Mark::Longer, reaching(format!(", but not shortest: {enough} are enough")))
            }
            Verdict::Undecided(why) => {
                (Mark::Unproven, reaching(format!(", but not known to be shortest: {why}")))
            }
            Verdict::Misses(end) => {
                let end = end.as_written();
                let reason = format!("the moves are legal, but end on {end}, not the goal");
                let is_hopeless = puzzle.solvability().is_unsolvable();
                (
                    Mark::WrongEnd,
                    reason + if is_hopeless { "; the board is unsolvable" } else { "" },
                )
            }
            Verdict::Illegal(illegal) => {
                first_bad_move = Some(illegal.index as u64 + 1);
                (Mark::Illegal, illegal.to_string())
            }
        };
        let mut grade = Self {
            verdict,
            length: Some(length),
            first_bad_move,
            ..Self::unreadable(reason, None)
        };
        grade.measure(shortest, grade.reaches_goal().then_some(0));
        if !grade.reaches_goal() && reaches_goal_mirrored(puzzle, moves) {
            grade.reason += " (they do reach the goal in the other direction)";
            let is_tile = notation == Notation::Tile;
            grade.cure =
                Some(Cure::Notation(if is_tile { Notation::Blank } else { Notation::Tile }));
        }
        grade
    }

    /// The grade of text that could not be read, for this reason.
    pub fn unreadable(reason: impl Into<String>, cure: Option<Cure>) -> Self {
        let (verdict, reason) = (Mark::Unreadable, reason.into());
        let [length, shortest, first_bad_move, left, lost] = [None; 5];
        Self { verdict, length, shortest, first_bad_move, reason, left, lost, cure }
    }

    /// Takes the fewest moves to the goal from the start and from the end.
    fn measure(&mut self, shortest: Option<u64>, left: Option<u64>) {
        let whole = self.length.zip(left).map(|(length, left)| length + left);
        self.lost = whole.zip(shortest).map(|(whole, shortest)| whole - shortest);
        (self.shortest, self.left) = (shortest, left);
    }

    /// Whether the moves are legal and end on the goal.
    pub fn reaches_goal(&self) -> bool {
        matches!(self.verdict, Mark::Shortest | Mark::Longer | Mark::Unproven)
    }
}

/// Whether the moves reach the goal with each direction reversed. People often confuse the tile's
/// direction with the blank's.
fn reaches_goal_mirrored(puzzle: &Puzzle, moves: &Solution) -> bool {
    let mut board = puzzle.start().clone();
    moves.directions().iter().all(|to| board.slide(to.opposite().into()).is_some())
        && puzzle.is_goal(&board)
}
