//! Manhattan distance: each tile needs at least the steps to the nearest cell that wants it.

use super::IncrementalHeuristic;
use crate::puzzle::{BLANK, Label, Labels, Shape};

/// At most this many kinds of tile get a map of the board, which bounds the memory.
const MOST_MAPS: usize = 256;
/// The most cells of a small board.
const SMALL: usize = 64;

pub(crate) struct Manhattan {
    shape: Shape,
    homes: Vec<Homes>,
    /// On a small board, all the maps again in one block, which is quicker to read.
    small: Box<[[u8; SMALL]]>,
}

/// Where the goal has one kind of tile.
enum Homes {
    /// The steps from each cell to the nearest.
    Map(Vec<u16>),
    /// The cells themselves, for the rarer tiles of a large board.
    Cells(Vec<usize>),
}

impl Manhattan {
    pub fn new(labels: &Labels) -> Self {
        let shape = labels.shape;
        let mut cells = vec![Vec::new(); labels.kinds()];
        for (cell, &label) in labels.goal.iter().enumerate() {
            cells[usize::from(label)].push(cell);
        }
        let homes = |cells: Vec<usize>| match cells.len() * MOST_MAPS >= shape.cells() {
            true => Homes::Map(shape.steps_to_nearest(cells)),
            false => Homes::Cells(cells),
        };
        let homes: Vec<Homes> = cells.into_iter().map(homes).collect();
        let small = homes.iter().map_while(|homes| match homes {
            Homes::Map(steps) if steps.len() <= SMALL => {
                Some(std::array::from_fn(|cell| steps.get(cell).map_or(0, |&steps| steps as u8)))
            }
            _ => None,
        });
        Self { shape, small: small.collect(), homes }
    }

    /// The steps from `cell` to the nearest home of the tile `label`.
    #[inline]
    pub fn steps(&self, label: Label, cell: usize) -> u32 {
        match &self.homes[usize::from(label)] {
            Homes::Map(steps) => steps[cell].into(),
            Homes::Cells(homes) => {
                let steps = homes.iter().map(|&home| self.shape.steps_between(cell, home));
                steps.min().unwrap_or(0) as u32
            }
        }
    }
}

impl IncrementalHeuristic for Manhattan {
    type State = u32;
    const READS_BOARD: bool = false;

    fn start(&self, cells: &[Label]) -> u32 {
        let tiles = cells.iter().enumerate().filter(|&(_, &label)| label != BLANK);
        tiles.map(|(cell, &label)| self.steps(label, cell)).sum()
    }

    #[inline(always)]
    fn after(&self, state: u32, cells: &[Label], from: usize, to: usize) -> u32 {
        let label = cells[to];
        match self.small.get(usize::from(label)) {
            Some(steps) => state + u32::from(steps[to % SMALL]) - u32::from(steps[from % SMALL]),
            None => state + self.steps(label, to) - self.steps(label, from),
        }
    }

    #[inline]
    fn bound(&self, state: u32) -> u32 {
        state
    }
}
