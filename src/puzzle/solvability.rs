//! Whether a goal can be reached at all, with a reason that can be checked by hand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BLANK, Board, Cell, Label, Labels, Tile};

/// The rule that decides a puzzle, and its verdict. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Solvability {
    /// The boards do not hold the same tiles.
    #[non_exhaustive]
    DifferentTiles {
        /// A tile of which one board has too many.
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
    /// Only one of the boards has a wall in some cell.
    #[non_exhaustive]
    DifferentWalls {
        /// That cell.
        cell: Cell,
    },
    /// Tiles cannot leave some cell's part of the board, which has too few of what that cell wants.
    #[non_exhaustive]
    Confined {
        /// That cell.
        cell: Cell,
    },
    /// In a corridor or a ring, tiles keep their order.
    #[non_exhaustive]
    Corridor {
        /// One of its cells.
        cell: Cell,
        /// Whether the goal has them in that order.
        same_order: bool,
    },
    /// The goal needs an odd permutation of a biconnected block, which allows only the even ones.
    #[non_exhaustive]
    OddBlock {
        /// One of its cells.
        cell: Cell,
    },
    /// With the blank at home, each biconnected block can be put in order (Wilson, 1974).
    Blocks,
    /// The goal leaves a choice of where some tiles end, and one choice can be reached.
    Completable,
    /// With several blanks and no walls, every arrangement can be reached.
    SeveralBlanks,
    /// No rule decides it, but a search did.
    #[non_exhaustive]
    Searched {
        /// Whether the goal can be reached.
        is_reached: bool,
    },
    /// No rule decides it. It is neither solvable nor unsolvable, as far as is known.
    Undecided,
}

impl Solvability {
    /// Whether some moves lead from the start to the goal; `None` if that is undecided.
    pub fn is_solvable(&self) -> Option<bool> {
        Some(match *self {
            Self::Undecided => return None,
            Self::DifferentTiles { .. } | Self::DifferentWalls { .. } => false,
            Self::Confined { .. } | Self::OddBlock { .. } => false,
            Self::Parity { swaps, blank_steps } => swaps % 2 == blank_steps % 2,
            Self::RepeatedTile { .. } | Self::Blocks | Self::Completable | Self::SeveralBlanks => {
                true
            }
            Self::Ring { same_order } | Self::Line { same_order } => same_order,
            Self::Corridor { same_order: verdict, .. } | Self::Searched { is_reached: verdict } => {
                verdict
            }
        })
    }

    /// Whether it is proven that none do.
    pub fn is_unsolvable(&self) -> bool {
        self.is_solvable() == Some(false)
    }
}

/// The rules of the classic puzzle.
pub(super) fn decide(labels: &Labels, goal_board: &Board) -> Solvability {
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
    let tiles = goal.iter().zip(goal_board.tiles()).filter(|&(&label, _)| label != BLANK);
    let repeat = tiles.zip(1u32..).find(|&((&label, _), new)| u32::from(label) != new);
    Solvability::RepeatedTile { tile: repeat.map_or(Tile::Blank, |((_, &tile), _)| tile) }
}

/// The rule for distinct tiles.
pub(super) fn parity(labels: &Labels) -> Solvability {
    let blank_steps = labels.shape.steps_between(labels.start_blank(), labels.goal_blank());
    Solvability::Parity { swaps: swaps(labels.homes()), blank_steps }
}

/// The fewest swaps that sort a permutation: each of these sends one item home.
pub(super) fn swaps<T: Copy + Into<usize>>(mut homes: Vec<T>) -> usize {
    let mut swaps = 0;
    for cell in 0..homes.len() {
        while homes[cell].into() != cell {
            let home = homes[cell].into();
            homes.swap(cell, home);
            swaps += 1;
        }
    }
    swaps
}

/// The tiles met along a path of cells.
fn in_order(cells: &[Label], path: impl IntoIterator<Item = usize>) -> Vec<Label> {
    path.into_iter().map(|cell| cells[cell]).filter(|&label| label != BLANK).collect()
}

impl fmt::Display for Solvability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = if self.is_unsolvable() { "a different" } else { "the same" };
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
                    if !self.is_unsolvable() {
                        "and these parities agree"
                    } else {
                        "so these parities can never agree"
                    }
                )
            }
            Self::RepeatedTile { tile } => write!(
                f,
                "the boards hold the same tiles, and tile {tile} repeats: exchanging two equal \
                 tiles fixes the parity, so every arrangement can be reached"
            ),
            Self::Ring { .. } => write!(
                f,
                "on a 2x2 board the tiles keep their clockwise order, and the goal has {order} one"
            ),
            Self::Line { .. } => write!(
                f,
                "in a single row or column the tiles keep their order, and the goal has {order} one"
            ),
            Self::DifferentWalls { cell } => {
                write!(f, "only one of the boards has a wall at {cell}")
            }
            Self::Confined { cell } => write!(
                f,
                "walls and passages one cell wide keep each tile in its own part of the board, \
                 and the part with {cell} has too few of what the goal wants there"
            ),
            Self::Corridor { cell, .. } => write!(
                f,
                "in the corridor or ring through {cell} the tiles keep their order, and the goal \
                 has {order} one"
            ),
            Self::OddBlock { cell } => write!(
                f,
                "with the blank in its place, moves allow only the even permutations of the tiles \
                 in the part of the board around {cell}, and the goal needs an odd one"
            ),
            Self::Blocks => f.write_str(
                "with the blank in its place, each part of the board holds the tiles that the goal \
                 wants there, in an order that moves can fix",
            ),
            Self::Completable => f.write_str(
                "the goal leaves a choice of where some tiles end, and one choice can be reached",
            ),
            Self::SeveralBlanks => f.write_str(
                "the boards hold the same tiles, and a second blank fixes the parity, so every \
                 arrangement can be reached",
            ),
            Self::Searched { is_reached: true } => f.write_str("a search found a solution"),
            Self::Searched { is_reached: false } => f.write_str(
                "a search through every way of placing some of the tiles shows that they cannot \
                 reach their goal",
            ),
            Self::Undecided => f.write_str("no rule decides it, so it takes a search"),
        }
    }
}
