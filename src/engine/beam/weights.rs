//! The fitted weights of the score for distinct tiles. `examples/fit_beam` writes their files.
//!
//! A file has [`TABLES`] in order. Each is its name on a line, and then its rows. Rows and weights
//! that are left out are zero.

use std::array::from_fn;
use std::sync::OnceLock;

use super::features::{BLANK_CLASS, CLASSES, IN_GOAL, ON_BOARD, TABLES, turned};
use crate::puzzle::{Direction, Metric, Space};

/// The weights, indexed by table, row and column.
pub(super) type Tables = Vec<[[i16; CLASSES]; CLASSES]>;

pub(super) struct Weights {
    pub tables: Tables,
    /// The weights of pairs, for each class of tile.
    pub pairs: Box<[Neighbours; CLASSES]>,
}

/// The weights of one class of tile, by the side that a neighbour is on and by its class.
#[derive(Clone, Copy)]
pub(super) struct Neighbours {
    /// The weights that the blank would have in the tile's place are subtracted from these.
    pub on_board: [[i16; CLASSES]; 4],
    pub in_goal: [[i16; CLASSES]; 4],
}

impl Weights {
    /// The weights that were fitted to rules like those of `space`.
    pub fn suiting(space: &Space) -> &'static Self {
        static PARSED: [OnceLock<Weights>; 4] = [const { OnceLock::new() }; 4];
        let (index, text) = if space.metric == Metric::MultiTile {
            (0, include_str!("../../../data/weights/multi-tile.txt"))
        } else if space.blanks() > 1 {
            (1, include_str!("../../../data/weights/blanks.txt"))
        } else if space.has_walls() || space.goal.contains(&None) {
            (2, include_str!("../../../data/weights/walls.txt"))
        } else {
            (3, include_str!("../../../data/weights/classic.txt"))
        };
        PARSED[index].get_or_init(|| Self::new(parse(text)))
    }

    pub fn new(tables: Tables) -> Self {
        let turns =
            Direction::ALL.map(|side| from_fn::<_, CLASSES, _>(|class| turned(class, side)));
        let pair = |table: usize, side: usize, class: usize, other: usize| {
            tables[table][turns[side][class]][turns[side][other]]
        };
        let neighbours = |class| Neighbours {
            on_board: from_fn(|side| {
                from_fn(|other| {
                    pair(ON_BOARD, side, class, other)
                        - pair(ON_BOARD, side, BLANK_CLASS.into(), other)
                })
            }),
            in_goal: from_fn(|side| from_fn(|other| pair(IN_GOAL, side, class, other))),
        };
        let pairs = Box::new(from_fn(neighbours));
        Self { tables, pairs }
    }
}

pub(super) fn parse(text: &str) -> Tables {
    let mut tables = vec![[[0; CLASSES]; CLASSES]; TABLES.len()];
    let (mut table, mut row) = (0, 0);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(named) = TABLES.iter().position(|&name| name == line) {
            (table, row) = (named, 0);
            continue;
        }
        for (weight, word) in tables[table][row].iter_mut().zip(line.split(' ')) {
            *weight = word.parse().expect("a weight");
        }
        row += 1;
    }
    tables
}
