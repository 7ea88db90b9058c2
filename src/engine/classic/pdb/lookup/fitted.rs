//! One PDB fitted to some tiles of the user's goal: its cells, symbols and moves in their terms.

use std::sync::Arc;

use super::Pdb;
use crate::engine::classic::pdb::MAX_CELLS;
use crate::engine::classic::pdb::build::MAX_PASSED;
use crate::engine::classic::pdb::index::{Cells, Symmetry, cells_in};
use crate::puzzle::{Label, Shape, blank_of};

const NO_SYMBOL: u8 = u8::MAX;

/// Where a PDB's tiles stand, in its table's terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct PdbIndex {
    pub cells: Cells,
    pub rank: u32,
}

pub struct FittedPdb {
    /// A bit for each partition that it is in.
    pub partitions: u16,
    pub table: Arc<Pdb>,
    /// For each of the table's cells, the user's cell.
    user_cells: Vec<u8>,
    /// For each of the user's cells, the table's cell.
    pub table_cells: Vec<u8>,
    /// For each label, its symbol in the table.
    symbols: [u8; 64],
    /// For each label, what the rank gains when it passes each label, if that is a constant.
    pub gains: Option<Vec<[i32; 64]>>,
    /// By four times the blank's cell, plus its move.
    pub slides: Arc<[Slide; 256]>,
    /// The blank's cell and the tiles' rank in the goal.
    pub goal: (usize, u32),
    /// In an exact table, where the entries start for each cell of the blank.
    pub exact_starts: Vec<usize>,
}

/// One move in a table's terms.
#[derive(Clone, Copy, Default)]
pub struct Slide {
    /// The cell that the tile leaves and the cell that it takes.
    pub cells: Cells,
    /// The user's cells between those two in the table's reading order, padded with the blank's.
    passed: [u8; MAX_PASSED],
    /// 1 if the tile goes forward in that order, -1 if back.
    sign: i8,
    /// The table's cell for the blank afterwards, and the user's.
    pub blank: u8,
    pub user_blank: u8,
}

impl FittedPdb {
    pub fn new(
        partitions: u16,
        table: Arc<Pdb>,
        symmetry: Symmetry,
        shape: Shape,
        goal: &[Label],
    ) -> Self {
        let table_cells: Vec<u8> =
            (0..shape.cells()).map(|cell| symmetry.map(cell) as u8).collect();
        let mut user_cells = vec![0; shape.cells()];
        (0..).zip(&table_cells).for_each(|(user, &cell)| user_cells[usize::from(cell)] = user);

        let mut symbols = [NO_SYMBOL; 64];
        for (cell, &symbol) in cells_in(table.pattern.cells).zip(&table.pattern.symbols) {
            symbols[usize::from(goal[usize::from(user_cells[cell])])] = symbol;
        }
        let gain = |moving, other| {
            if moving == NO_SYMBOL || other == NO_SYMBOL {
                0
            } else {
                table.permutations.passing(moving, other)
            }
        };
        let gains = table.permutations.is_additive().then(|| {
            symbols[..shape.cells()]
                .iter()
                .map(|&moving| symbols.map(|other| gain(moving, other)))
                .collect()
        });

        let mut slides = [Slide::default(); 256];
        for (blank, around) in shape.neighbours().into_iter().enumerate() {
            for (slide, tile) in slides[4 * blank..].iter_mut().zip(around) {
                // A move off the board changes nothing.
                (slide.passed, slide.user_blank) = ([blank as u8; MAX_PASSED], blank as u8);
                let Some(tile) = tile else { continue };
                let (from, to) = (table_cells[usize::from(tile)], table_cells[blank]);
                let between = &user_cells[usize::from(from.min(to)) + 1..from.max(to).into()];
                let mut passed = [blank as u8; MAX_PASSED];
                passed[..between.len()].copy_from_slice(between);
                *slide = Slide {
                    cells: 1 << from | 1 << to,
                    passed,
                    sign: to.cmp(&from) as i8,
                    blank: from,
                    user_blank: tile as u8,
                };
            }
        }
        let blank = blank_of(goal);
        let goal = (blank, table.permutations.rank(&table.pattern.symbols));
        let start = |&blank: &u8| {
            let tiles = table.placements.bitboard.all ^ 1 << blank;
            table.placements.records().placement(tiles, blank.into()) * (table.stride / 8)
        };
        let exact_starts =
            table_cells.iter().filter(|_| table.pattern.is_exact()).map(start).collect();
        Self {
            partitions,
            table,
            user_cells,
            table_cells,
            symbols,
            gains,
            slides: Arc::new(slides),
            goal,
            exact_starts,
        }
    }

    /// The symbol of the tile `label`, if the PDB has that tile.
    pub fn symbol(&self, label: Label) -> Option<u8> {
        Some(self.symbols[usize::from(label)]).filter(|&symbol| symbol != NO_SYMBOL)
    }

    /// The cells that the PDB's tiles occupy, and their symbols in the table's reading order.
    pub fn read(&self, label_at: impl Fn(usize) -> usize) -> (Cells, [u8; MAX_CELLS]) {
        let (mut tiles, mut permutation, mut len) = (0, [0; MAX_CELLS], 0);
        for (cell, &user_cell) in self.user_cells.iter().enumerate() {
            let symbol = self.symbols[label_at(user_cell.into())];
            permutation[len] = symbol;
            len += usize::from(symbol != NO_SYMBOL);
            tiles |= Cells::from(symbol != NO_SYMBOL) << cell;
        }
        (tiles, permutation)
    }

    pub fn locate(&self, label_at: impl Fn(usize) -> usize) -> PdbIndex {
        let (cells, permutation) = self.read(label_at);
        PdbIndex {
            cells,
            rank: self.table.permutations.rank(&permutation[..cells.count_ones() as usize]),
        }
    }

    /// The index and the distance on the board `cells`; `None` if the table is unsound.
    pub fn measure(&self, cells: &[Label], blank: usize) -> Option<(PdbIndex, u32)> {
        let (tiles, permutation) = self.read(|cell| cells[cell].into());
        let permutation = &permutation[..tiles.count_ones() as usize];
        let distance = self.table.distance(tiles, self.table_cells[blank].into(), permutation)?;
        Some((PdbIndex { cells: tiles, rank: self.table.permutations.rank(permutation) }, distance))
    }

    /// The distance modulo 4, read from the whole board.
    pub fn residue(&self, cells: &[Label], blank: usize) -> u32 {
        let index = self.locate(|cell| cells[cell].into());
        self.table.residue(index.cells, self.table_cells[blank].into(), index.rank)
    }

    /// What `rank` becomes with `slide`, given the moving tile's `gains`.
    #[inline(always)]
    pub fn rank_after<const CELLS: usize, const PASSED: usize>(
        &self,
        gains: Option<&[i32; 64]>,
        rank: u32,
        cells: &[u8; CELLS],
        blank: u8,
        slide: &Slide,
    ) -> u32 {
        match gains {
            Some(gains) => {
                let passed = slide.passed[..PASSED].iter().map(|&c| cells[usize::from(c) % CELLS]);
                let gain: i32 = passed.map(|label| gains[usize::from(label) % 64]).sum();
                rank.wrapping_add_signed(gain * i32::from(slide.sign))
            }
            None if slide.passed[0] == blank => rank,
            None => self.rank_afresh(cells, blank.into(), slide.user_blank.into()),
        }
    }

    /// The rank once `tile` has slid into `blank`, where repeated tiles leave no shortcut.
    #[cold]
    fn rank_afresh(&self, cells: &[u8], blank: usize, tile: usize) -> u32 {
        let swapped = |cell| if cell == blank || cell == tile { blank + tile - cell } else { cell };
        self.locate(|cell| cells[swapped(cell)].into()).rank
    }
}
