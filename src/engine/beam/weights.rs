//! The weights of the score for distinct tiles, from `data/beam-weights.txt`.
//!
//! The file has one of each set of weights that the symmetries of a square make equal.
//! `docs/short-solutions.md` says how they were fitted.

use std::array::from_fn;
use std::sync::LazyLock;

use super::MAX_SIDE;
use crate::puzzle::Direction;

/// In pairs, displacements are clipped to this many rows and columns.
const REACH: isize = 3;
/// A class is a clipped displacement, the blank or the edge.
pub(super) const CLASSES: usize = 64;
pub(super) const BLANK_CLASS: u8 = 62;
pub(super) const EDGE_CLASS: u8 = 63;

/// Rows and columns.
type Way = [isize; 2];
/// By the side that the second neighbour is on, and the classes of the two.
type Pairs = Box<[[[i16; CLASSES]; CLASSES]; 4]>;

pub(super) static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::parse(include_str!("../../../data/beam-weights.txt")));

pub(super) struct Weights {
    tile: [[i16; MAX_SIDE]; MAX_SIDE],
    blank: [[i16; MAX_SIDE]; MAX_SIDE],
    /// By class.
    pub pairs: Box<[Neighbours; CLASSES]>,
}

/// The weights of one class of tile, by the side that a neighbour is on and by its class.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    /// Less what the blank would have in the tile's place.
    pub on_board: [[i16; CLASSES]; 4],
    pub in_goal: [[i16; CLASSES]; 4],
}

pub(super) fn class_of(way: Way) -> u8 {
    let [rows, cols] = way.map(|length| length.clamp(-REACH, REACH) + REACH);
    (rows * (2 * REACH + 1) + cols) as u8
}

impl Weights {
    /// Beyond the distances that were fitted, the last weight stands.
    pub fn tile(&self, [rows, cols]: Way) -> i16 {
        self.tile[rows.unsigned_abs().min(MAX_SIDE - 1)][cols.unsigned_abs().min(MAX_SIDE - 1)]
    }

    pub fn blank(&self, [rows, cols]: Way) -> i16 {
        self.blank[rows.unsigned_abs().min(MAX_SIDE - 1)][cols.unsigned_abs().min(MAX_SIDE - 1)]
    }

    fn parse(text: &str) -> Self {
        let pairs = || Box::new([[[0; CLASSES]; CLASSES]; 4]);
        let ([mut tile, mut blank], mut on_board, mut in_goal) =
            ([[[0; MAX_SIDE]; MAX_SIDE]; 2], pairs(), pairs());
        let mut section = "";
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let Some((name, weights)) = line.split_once(':') else {
                section = line;
                continue;
            };
            let weights = weights.split_whitespace().map(|word| word.parse().expect("a weight"));
            match section {
                "tile" => set_singles(&mut tile, name, weights),
                "blank" => set_singles(&mut blank, name, weights),
                "on the board" => set_pairs(&mut on_board, name, weights),
                _ => set_pairs(&mut in_goal, name, weights),
            }
        }
        let gap = usize::from(BLANK_CLASS);
        let neighbours = |class: usize| Neighbours {
            on_board: from_fn(|side| {
                from_fn(|other| on_board[side][class][other] - on_board[side][gap][other])
            }),
            in_goal: from_fn(|side| in_goal[side][class]),
        };
        Self { tile, blank, pairs: Box::new(from_fn(neighbours)) }
    }
}

/// A line gives the weights for one number of rows, and no more columns than that.
fn set_singles(
    table: &mut [[i16; MAX_SIDE]; MAX_SIDE],
    rows: &str,
    weights: impl Iterator<Item = i16>,
) {
    let rows: usize = rows.trim().parse().expect("a number of rows");
    for (cols, weight) in weights.enumerate() {
        (table[rows][cols], table[cols][rows]) = (weight, weight);
    }
}

/// A line gives the weights for one upper neighbour, with each lower one in the order of classes.
fn set_pairs(table: &mut Pairs, upper: &str, weights: impl Iterator<Item = i16>) {
    let upper = match upper.trim().split_once(' ') {
        Some((rows, cols)) => {
            Ok([rows, cols].map(|length| length.trim().parse().expect("a length")))
        }
        None => Err(BLANK_CLASS),
    };
    let ways = (-REACH..=REACH).flat_map(|rows| (-REACH..=REACH).map(move |cols| Ok([rows, cols])));
    for (lower, weight) in ways.chain([Err(BLANK_CLASS), Err(EDGE_CLASS)]).zip(weights) {
        for (side, mirror) in Direction::ALL.into_iter().flat_map(|side| [(side, 1), (side, -1)]) {
            // Turns the pair so that what was below is on `side`.
            let turn = |[rows, cols]: Way| match side {
                Direction::Down => [rows, mirror * cols],
                Direction::Up => [-rows, mirror * cols],
                Direction::Right => [mirror * cols, rows],
                Direction::Left => [mirror * cols, -rows],
            };
            let class = |of: Result<Way, u8>| of.map(turn).map_or_else(|class| class, class_of);
            table[side as usize][usize::from(class(upper))][usize::from(class(lower))] = weight;
        }
    }
}
