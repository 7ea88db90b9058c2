//! Whether a goal can be reached at all, with a reason that can be checked by hand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BLANK, Label, Labels, Puzzle, Tile};

/// The rule that decides a puzzle, and its verdict. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Solvability {
    /// The boards do not hold the same tiles.
    #[non_exhaustive]
    DifferentTiles {
        /// A tile of which the start has more than the goal.
        tile: Tile,
        /// How many the start has.
        in_start: usize,
        /// How many the goal has.
        in_goal: usize,
    },
    /// All tiles differ: solvable when the two counts are both even or both odd.
    #[non_exhaustive]
    Parity {
        /// The fewest swaps of any two cells, the blank's included, that make the goal.
        swaps: usize,
        /// The rows plus the columns between the blank and its goal cell.
        blank_steps: usize,
    },
    /// Two tiles are equal, so every arrangement can be reached.
    #[non_exhaustive]
    RepeatedTile {
        /// A tile that appears more than once.
        tile: Tile,
    },
    /// On 2×2, tiles keep their order around the square.
    #[non_exhaustive]
    Ring {
        /// Whether the goal has them in that order.
        same_order: bool,
    },
    /// In a single row or column, tiles keep their order.
    #[non_exhaustive]
    Line {
        /// Whether the goal has them in that order.
        same_order: bool,
    },
}

impl Solvability {
    /// Whether some moves lead from the start to the goal.
    pub fn is_solvable(&self) -> bool {
        match *self {
            Self::DifferentTiles { .. } => false,
            Self::Parity { swaps, blank_steps } => swaps % 2 == blank_steps % 2,
            Self::RepeatedTile { .. } => true,
            Self::Ring { same_order } | Self::Line { same_order } => same_order,
        }
    }
}

pub(super) fn decide(puzzle: &Puzzle, labels: &Labels) -> Solvability {
    let Labels { shape, start, goal } = labels;
    if shape.is_line() {
        let tiles = |cells| in_order(cells, 0..shape.cells());
        return Solvability::Line { same_order: tiles(start) == tiles(goal) };
    }
    if shape.cells() == 4 {
        let clockwise = |cells| in_order(cells, [0, 1, 3, 2]);
        let (twice_round, goal) = (clockwise(start).repeat(2), clockwise(goal));
        return Solvability::Ring { same_order: twice_round.windows(3).any(|turn| turn == goal) };
    }
    if labels.is_distinct() {
        return parity(labels);
    }
    // Labels count up in the goal, so the first that is not new is a repeat.
    let tiles = goal.iter().zip(puzzle.goal().tiles()).filter(|&(&label, _)| label != BLANK);
    let repeat = tiles.zip(1u32..).find(|&((&label, _), new)| u32::from(label) != new);
    Solvability::RepeatedTile { tile: repeat.map_or(Tile::Blank, |((_, &tile), _)| tile) }
}

/// The rule for distinct tiles.
pub(super) fn parity(labels: &Labels) -> Solvability {
    // Each swap sends one tile home, which is the fewest swaps there can be.
    let (mut homes, mut swaps) = (labels.homes(), 0);
    for cell in 0..homes.len() {
        while usize::from(homes[cell]) != cell {
            let home = homes[cell].into();
            homes.swap(cell, home);
            swaps += 1;
        }
    }
    let blank_steps = labels.shape.steps_between(labels.start_blank(), labels.goal_blank());
    Solvability::Parity { swaps, blank_steps }
}

/// The tiles met along a path of cells.
fn in_order(cells: &[Label], path: impl IntoIterator<Item = usize>) -> Vec<Label> {
    path.into_iter().map(|cell| cells[cell]).filter(|&label| label != BLANK).collect()
}

impl fmt::Display for Solvability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = if self.is_solvable() { "the same" } else { "a different" };
        match *self {
            Self::DifferentTiles { tile, in_start, in_goal } => write!(
                f,
                "the boards hold different tiles: the start has {in_start} of tile {tile} \
                 and the goal has {in_goal}"
            ),
            Self::Parity { swaps, blank_steps } => {
                let counted = |count: usize, noun: &str| {
                    let plural = if count == 1 { "" } else { "s" };
                    format!("{count} {noun}{plural} ({})", ["even", "odd"][count % 2])
                };
                write!(
                    f,
                    "swapping any two cells at a time, the goal is {} away, and the blank is {} \
                     from its place; a move is one swap and one step, {}",
                    counted(swaps, "swap"),
                    counted(blank_steps, "step"),
                    if self.is_solvable() {
                        "and these parities agree"
                    } else {
                        "so these parities can never agree"
                    }
                )
            }
            Self::RepeatedTile { tile } => write!(
                f,
                "the boards hold the same tiles, and tile {tile} repeats: exchanging two equal \
                 tiles mends the parity, so every arrangement can be reached"
            ),
            Self::Ring { .. } => write!(
                f,
                "on a 2x2 board the tiles keep their clockwise order, and the goal has {order} one"
            ),
            Self::Line { .. } => write!(
                f,
                "in a single row or column the tiles keep their order, and the goal has {order} one"
            ),
        }
    }
}
