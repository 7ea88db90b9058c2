//! Solves a board by walking down an exact table: one move lowers the distance, so take it.

use super::PdbCollection;
use super::fitted::FittedPdb;
use crate::engine::classic::pdb::build::MAX_PASSED;
use crate::puzzle::{Direction, Label, blank_of};

impl PdbCollection {
    /// The alphabetically first shortest solution, and the number of entries read.
    /// `None` unless this collection is an exact table, and a sound one.
    pub fn descend(&self, start: &[Label]) -> Option<(Vec<Direction>, u64)> {
        let pdb = self.exact_pdb()?;
        // The table's own vertical moves change the rank, and may be the user's horizontal ones.
        let is_turned = pdb.table_cells[0].abs_diff(pdb.table_cells[1]) != 1;
        match (pdb.table.pattern.shape.cols(), is_turned) {
            (2 | 3, false) => descend::<2, 0b1001>(pdb, start),
            (2 | 3, true) => descend::<2, 0b0110>(pdb, start),
            _ => descend::<MAX_PASSED, 0b1111>(pdb, start),
        }
    }
}

/// `REORDERING` has a bit for each of the four moves that can change the rank.
fn descend<const PASSED: usize, const REORDERING: u8>(
    pdb: &FittedPdb,
    start: &[Label],
) -> Option<(Vec<Direction>, u64)> {
    let table = &*pdb.table;
    let (bytes, farthest) = (table.file.payload(), table.histogram().len());
    let mut cells = [0; 64];
    cells.iter_mut().zip(start).for_each(|(cell, &label)| *cell = label as u8);
    let mut blank = blank_of(start);
    let index = pdb.locate(|cell| cells[cell].into());
    let mut residue = table.residue(index.cells, pdb.table_cells[blank].into(), index.rank);
    let (mut rank, (goal_blank, goal_rank)) = (index.rank, pdb.goal);

    let (mut moves, mut reads) = (Vec::with_capacity(farthest), 0);
    while rank != goal_rank || blank != goal_blank {
        residue = residue.wrapping_sub(1);
        let slides = &pdb.slides[4 * blank..][..4];
        let rank_after = |step: usize| {
            let (slide, tile) = (&slides[step], usize::from(slides[step].user_blank) % 64);
            let gains = || pdb.gains.as_ref().map(|gains| &gains[usize::from(cells[tile])]);
            match REORDERING >> step & 1 {
                0 => rank,
                _ => pdb.rank_after::<64, PASSED>(gains(), rank, &cells, blank as u8, slide),
            }
        };
        let ranks = [rank_after(0), rank_after(1), rank_after(2), rank_after(3)];
        // Three are read, and then one is picked: a branch on each would be a coin toss.
        let mut falls = 1u8 << 3;
        for (step, (slide, rank)) in slides[..3].iter().zip(ranks).enumerate() {
            let byte = bytes[pdb.exact_starts[usize::from(slide.user_blank)] + rank as usize / 8];
            let is_lower = u32::from(byte >> (rank % 8) & 1) == residue >> 1 & 1;
            falls |= u8::from(is_lower & (slide.cells != 0)) << step;
            reads += u64::from(slide.cells != 0);
        }
        let step = falls.trailing_zeros() as usize % 4;
        if moves.len() == farthest {
            return None;
        }
        let tile = usize::from(slides[step].user_blank);
        cells.swap(blank, tile);
        (blank, rank) = (tile, ranks[step]);
        moves.push(Direction::ALL[step]);
    }
    Some((moves, reads))
}
