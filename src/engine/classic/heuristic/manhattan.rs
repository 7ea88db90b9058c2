//! Manhattan distance: each tile needs at least the steps to the nearest cell that wants it.

use std::ops::Range;

use super::IncrementalHeuristic;
use crate::puzzle::{BLANK, Label, Labels, Shape};

/// The maps have at most this many entries in all, which is 1 MiB.
const MOST_ENTRIES: usize = 1 << 19;
/// At most this many kinds of tile get a map of the board.
const MOST_MAPS: usize = 256;
/// The most cells of a small board.
const SMALL: usize = 64;

pub(crate) struct Manhattan {
    shape: Shape,
    homes: Vec<Homes>,
    /// The row and column of each cell of the goal, in the order of their labels.
    places: Vec<[u8; 2]>,
    /// On a small board, all the maps again in one block, which is quicker to read.
    small: Box<[[u8; SMALL]]>,
}

/// Where the goal has one kind of tile.
enum Homes {
    /// The steps from each cell to the nearest.
    Map(Vec<u16>),
    /// Their part of `places`, for the rarer tiles of a large board.
    Places(Range<usize>),
}

impl Manhattan {
    pub fn new(labels: &Labels) -> Self {
        let shape = labels.shape;
        let mut cells: Vec<usize> = (0..shape.cells()).collect();
        cells.sort_by_cached_key(|&cell| usize::from(labels.goal[cell]));
        let most_maps = MOST_MAPS.min(MOST_ENTRIES / shape.cells());
        let (mut homes, mut places) = (Vec::with_capacity(labels.kinds()), Vec::new());
        for kind in cells.chunk_by(|&a, &b| labels.goal[a] == labels.goal[b]) {
            homes.push(match kind.len() * most_maps >= shape.cells() {
                true => Homes::Map(shape.steps_to_nearest(kind.iter().copied())),
                false => Homes::Places(places.len()..places.len() + kind.len()),
            });
            places.extend(kind.iter().map(|&cell| place(shape, cell)));
        }
        let small = homes.iter().map_while(|homes| match homes {
            Homes::Map(steps) if steps.len() <= SMALL => {
                Some(std::array::from_fn(|cell| steps.get(cell).map_or(0, |&steps| steps as u8)))
            }
            _ => None,
        });
        Self { shape, small: small.collect(), homes, places }
    }

    /// The steps from `cell` to the nearest home of the tile `label`.
    #[inline]
    pub fn steps(&self, label: Label, cell: usize) -> u32 {
        match &self.homes[usize::from(label)] {
            Homes::Map(steps) => steps[cell].into(),
            Homes::Places(range) => {
                let [row, col] = place(self.shape, cell);
                let steps = self.places[range.clone()].iter().map(|home| {
                    i16::from(home[0].abs_diff(row)) + i16::from(home[1].abs_diff(col))
                });
                steps.fold(i16::MAX, i16::min) as u32
            }
        }
    }

    /// This is kept out of line, which leaves the registers to a search on a small board.
    #[cold]
    #[inline(never)]
    fn after_on_large(&self, state: u32, label: Label, from: usize, to: usize) -> u32 {
        state + self.steps(label, to) - self.steps(label, from)
    }
}

/// A cell's row and column. They are bytes, so that the search for the nearest home is vectorised.
fn place(shape: Shape, cell: usize) -> [u8; 2] {
    const { assert!(Shape::MAX_SIDE <= 256) };
    <[usize; 2]>::from(shape.row_col(cell)).map(|index| index as u8)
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
            None => self.after_on_large(state, label, from, to),
        }
    }

    #[inline]
    fn bound(&self, state: u32) -> u32 {
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_and_places_both_give_the_nearest_home() {
        // Half the cells hold one kind, which gets a map; the other kinds are too rare.
        let shape = Shape::new(256, 40).unwrap();
        let tile =
            |cell: u32| if cell % 2 == 1 { 1 } else { (cell * cell % 997 + 2) * cell.min(1) };
        let goal = crate::Board::from_numbers(shape, (0..256 * 40).map(tile)).unwrap();
        let labels = Labels::solved(&goal);
        let manhattan = Manhattan::new(&labels);
        for label in [0, 1, 2, 50].map(|cell| labels.goal[cell]) {
            let homes = (0..shape.cells()).filter(|&cell| labels.goal[cell] == label);
            let nearest = shape.steps_to_nearest(homes).into_iter().map(u32::from);
            assert!((0..shape.cells()).map(|cell| manhattan.steps(label, cell)).eq(nearest));
        }
    }
}
