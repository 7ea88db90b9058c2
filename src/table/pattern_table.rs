//! A pattern's table, ready to read: one bit an entry, which is bit 1 of its distance.

use std::sync::Arc;

use super::orders::{Orders, rotate};
use super::pattern::Pattern;
use super::placements::Placements;
use super::{Cells, cells_in, place_in};
use crate::cache::TableFile;
use crate::format::TableError;

pub(crate) struct PatternTable {
    pub(super) pattern: Pattern,
    pub(super) placements: Arc<Placements>,
    pub(super) orders: Orders,
    /// The bits for each placement: one an order, padded to whole words.
    pub(super) stride: usize,
    pub(super) file: TableFile,
}

impl PatternTable {
    pub(super) fn new(
        pattern: Pattern,
        placements: Arc<Placements>,
        file: TableFile,
    ) -> Result<Self, TableError> {
        let orders = Orders::new(&pattern.symbols);
        let stride = orders.count().next_multiple_of(64) as usize;
        if file.payload().len() != placements.len() * (stride / 8) {
            return Err(TableError::Damaged("its length does not fit its pattern".into()));
        }
        Ok(Self { pattern, placements, orders, stride, file })
    }

    /// How many entries lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        &self.file.header.histogram
    }

    /// An entry's distance modulo 4: the stored bit, and the parity that its cells fix.
    pub(super) fn residue(&self, tiles: Cells, blank: usize, rank: u32) -> u32 {
        let placement = self.placements.index().placement(tiles, blank);
        let byte = self.file.payload()[placement * (self.stride / 8) + rank as usize / 8];
        let parity = self.placements.grid.parity(tiles ^ self.pattern.cells);
        u32::from(byte >> (rank % 8) & 1) << 1 | parity
    }

    /// An entry's whole distance, found by walking down to the goal.
    ///
    /// `None` if the walk does not get there, as from an entry that cannot reach the goal.
    pub(super) fn distance(&self, mut tiles: Cells, mut blank: usize, order: &[u8]) -> Option<u32> {
        let grid = self.placements.grid;
        let (mut order, mut rank) = (order.to_vec(), self.orders.rank(order));
        let start = self.residue(tiles, blank, rank);
        for steps in 0..self.histogram().len() as u32 {
            let region = grid.region(tiles, blank);
            let Pattern { cells, symbols, .. } = &self.pattern;
            if tiles == *cells && region == self.pattern.region && order == *symbols {
                return Some(steps);
            }
            let mut moves = cells_in(grid.around(region) & tiles).flat_map(|from| {
                cells_in(grid.around(1 << from) & region).map(move |to| (from, to))
            });
            (tiles, blank, rank) = moves.find_map(|(from, to)| {
                let after = tiles ^ (1 << from) ^ (1 << to);
                let (old, new) = (place_in(tiles, from), place_in(after, to));
                rotate(&mut order, old, new);
                let rank = if old == new { rank } else { self.orders.rank(&order) };
                if self.residue(after, from, rank) == start.wrapping_sub(steps + 1) % 4 {
                    return Some((after, from, rank));
                }
                rotate(&mut order, new, old);
                None
            })?;
        }
        None
    }
}
