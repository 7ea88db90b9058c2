//! Lists the boards of an exact table by distance, in constant memory.
//!
//! Each board's parent is its first neighbour that is nearer the goal. That makes a tree, whose
//! depth-first walk meets every board once and knows its distance (Avis and Fukuda's reverse search).

use std::array;

use super::fitted::FittedPdb;
use crate::engine::classic::pdb::build::MAX_PASSED;
use crate::puzzle::{Label, blank_of};

impl FittedPdb {
    /// A board's distance modulo 4, in an exact table.
    pub fn exact_residue(&self, label_at: impl Fn(usize) -> usize, blank: usize) -> u64 {
        let index = self.locate(label_at);
        self.table.residue(index.cells, self.table_cells[blank].into(), index.rank).into()
    }

    /// Calls `visit` with the labels and distance of each board at most `most` moves from `goal`.
    /// The order depends on the goal alone.
    pub fn visit_within<E>(
        &self,
        goal: &[Label],
        most: u64,
        visit: impl FnMut(&[u8], u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut cells = [0; 64];
        cells.iter_mut().zip(goal).for_each(|(cell, &label)| *cell = label as u8);
        let entries = self.table.file.payload();
        let mut tree = Tree { pdb: self, entries, cells, len: goal.len(), most, visit };
        tree.enter(blank_of(goal), self.goal.1, 0, 4)
    }
}

struct Tree<'a, V> {
    pdb: &'a FittedPdb,
    entries: &'a [u8],
    cells: [u8; 64],
    len: usize,
    most: u64,
    visit: V,
}

impl<E, V: FnMut(&[u8], u64) -> Result<(), E>> Tree<'_, V> {
    /// Visits the board and those below it, if the move `back` leads to its parent.
    fn enter(&mut self, blank: usize, rank: u32, distance: u64, back: usize) -> Result<(), E> {
        let pdb = self.pdb;
        let slides = &pdb.slides[4 * blank..][..4];
        // A bit for each move that leads nearer to the goal, and for each that leads away.
        let (mut nearer, mut farther) = (0u32, 0u32);
        let ranks: [u32; 4] = array::from_fn(|step| {
            let (slide, tile) = (&slides[step], usize::from(slides[step].user_blank));
            if step == back || slide.cells == 0 {
                return rank;
            }
            let gains = pdb.gains.as_ref().map(|gains| &gains[usize::from(self.cells[tile])]);
            let rank =
                pdb.rank_after::<64, MAX_PASSED>(gains, rank, &self.cells, blank as u8, slide);
            let bit = self.entries[pdb.exact_starts[tile] + rank as usize / 8] >> (rank % 8) & 1;
            let is_farther = u64::from(bit) == (distance + 1) >> 1 & 1;
            nearer |= u32::from(!is_farther) << step;
            farther |= u32::from(is_farther) << step;
            rank
        });
        if (nearer.trailing_zeros() as usize) < back {
            return Ok(());
        }
        (self.visit)(&self.cells[..self.len], distance)?;
        while farther != 0 && distance < self.most {
            let step = farther.trailing_zeros() as usize;
            farther &= farther - 1;
            let tile = usize::from(slides[step].user_blank);
            self.cells.swap(blank, tile);
            self.enter(tile, ranks[step], distance + 1, 3 - step)?;
            self.cells.swap(blank, tile);
        }
        Ok(())
    }
}
