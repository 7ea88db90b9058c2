//! Evaluates a user's heuristic in batches, for searches that ask for one board at a time.
//!
//! A board that has no value yet is evaluated together with those that are likely to be asked for
//! next: its siblings, and then the children of the most promising boards so far. The search
//! itself is unchanged, so its moves and counts do not depend on the size of a batch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::Weight;
use super::custom::PARTS;
use crate::puzzle::{BLANK, Direction, Label, Shape, Tile, blank_of};

/// About what a board takes beside its cells, in tables that may just have doubled.
const BYTES_A_BOARD: usize = 192;

type Cells = Vec<Label>;

pub(super) struct Lookahead {
    shape: Shape,
    batch_size: usize,
    weight: Weight,
    most_boards: usize,
    values: HashMap<Cells, u64>,
    /// Boards whose children may have no values yet, in the order of A*: by cost, then by depth.
    open: BinaryHeap<(Reverse<u64>, u64, Cells)>,
}

impl Lookahead {
    pub fn new(shape: Shape, batch_size: usize, weight: Weight, memory: u64) -> Self {
        let bytes = BYTES_A_BOARD + 2 * shape.cells() * size_of::<Label>();
        let most_boards = usize::try_from(memory).unwrap_or(usize::MAX) / bytes;
        let (batch_size, (values, open)) = (batch_size.min(most_boards), Default::default());
        Self { shape, batch_size, weight, most_boards, values, open }
    }

    /// The value of `cells`, which are `g` moves from the start and whose parent had its blank in
    /// the cell `back`. `tiles` has the tile of each label.
    pub fn value(
        &mut self,
        (cells, g, back): (&[Label], u64, usize),
        tiles: &[Tile],
        evaluate: impl FnOnce(&[Cells]) -> Vec<u64>,
    ) -> u64 {
        if let Some(&value) = self.values.get(cells) {
            return value;
        }
        if self.values.len() + self.batch_size > self.most_boards {
            self.values.clear();
            self.open.clear();
        }
        self.open.push((Reverse(0), g - 1, with_blank_in(cells, back)));
        let (mut batch, mut depths) = (vec![cells.to_vec()], vec![g]);
        self.values.insert(cells.to_vec(), 0);
        while batch.len() < self.batch_size
            && let Some((_, g, parent)) = self.open.pop()
        {
            let blank = blank_of(&parent);
            let ends = Direction::ALL.into_iter().filter_map(|it| self.shape.neighbour(blank, it));
            for end in ends.filter(|&end| tiles[usize::from(parent[end])] != Tile::Wall) {
                let child = with_blank_in(&parent, end);
                if batch.len() < self.batch_size && self.values.try_insert(child.clone(), 0).is_ok()
                {
                    batch.push(child);
                    depths.push(g + 1);
                }
            }
        }
        let values = evaluate(&batch);
        for ((board, g), value) in batch.into_iter().zip(depths).zip(values) {
            self.values.insert(board.clone(), value);
            self.open.push((Reverse(self.weight.priority(g * PARTS, value)), g, board));
        }
        self.values[cells]
    }
}

fn with_blank_in(cells: &[Label], cell: usize) -> Cells {
    let mut moved = cells.to_vec();
    moved[blank_of(cells)] = std::mem::replace(&mut moved[cell], BLANK);
    moved
}
