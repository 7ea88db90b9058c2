//! A review written out: as a line for people, and as a flat record for each move.

use serde::Serialize;

use crate::puzzle::{Move, Solution};
use crate::record::counted_moves;
use crate::solver::Review;
use crate::text::Notation;

/// A move and its price in plain fields: what `slidetab review --json` prints.
///
/// If the puzzle has no solution, only the move itself is given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Price {
    /// Its place, from 1.
    pub number: usize,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The fewest moves to the goal after it.
    pub left: Option<u64>,
    /// 1 + `left` − the fewest before it, so 0 for a best move.
    pub lost: Option<u64>,
    /// The moves that would have lost nothing, as [`Notation::write_choices`] gives them.
    pub best: Option<String>,
    /// Whether these are proven.
    pub exact: bool,
    /// The first of the best moves, in full, if this one lost and the goal was not yet reached.
    #[serde(skip)]
    pub better: Option<String>,
}

impl Review {
    /// The record of each move, written in `notation`.
    pub fn prices(&self, notation: Notation) -> impl Iterator<Item = Price> {
        let mut board = self.puzzle.start().clone();
        self.played.iter().enumerate().map(move |(index, played)| {
            let name = |&it: &Move| notation.write(&board, &Solution::from_iter([it]));
            // Equal tiles have one name, so the blank's direction must tell two such moves apart.
            let advice = |it: &Move| match name(it) {
                same if same == name(&played) => format!("{same} (the blank's {it})"),
                other => other,
            };
            let reviewed = self.moves.get(index);
            let price = Price {
                number: index + 1,
                played: name(&played),
                left: reviewed.map(|it| it.left),
                lost: reviewed.map(|it| it.lost),
                best: reviewed.map(|it| notation.write_choices(&board, &it.best)),
                exact: reviewed.map_or(self.answer.lower_bound.is_none(), |it| it.exact),
                better: reviewed
                    .filter(|it| it.lost > 0)
                    .and_then(|it| it.best.first())
                    .map(advice),
            };
            board.slide(played);
            price
        })
    }

    /// The review in a line, such as `4 moves, reaching the goal; 2 lost, as the shortest …`.
    pub fn summary(&self) -> String {
        let (Some(fewest), Some(left)) = (self.answer.length(), self.left()) else {
            return self.answer.summary();
        };
        let (length, lost) = (counted_moves(self.moves.len() as u64), self.lost());
        let (bound, found, doubt) =
            if self.is_exact() { ("", "", "") } else { ("at most ", " found", " (not proven)") };
        let end = match left {
            0 => "reaching the goal".into(),
            _ => format!("ending {bound}{left} from the goal"),
        };
        format!("{length}, {end}; {lost} lost; the shortest solution{found} has {fewest}{doubt}")
    }
}
