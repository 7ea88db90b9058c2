//! A direct-mapped cache of the PDB entries that a long search has lately read.
//!
//! A search meets each arrangement of one pattern's few tiles over and over, among different
//! arrangements of the rest. So it can carry just the tiles' cells, as a *key* that a move changes
//! by one addition, and compute the PDB's own index only on a miss:
//!
//! ```text
//! key    five bits a tile: its cell in the table
//! tag    the table's number, from 1 | a key
//! slot   a tag | the entry's bit for each of the 25 cells in which the blank may be
//! ```

use super::prefetch::prefetch;
use super::{Pdb, PdbCollection};
use crate::engine::classic::pdb::index::{Cells, Record, first_placement, has_one_region};
use crate::puzzle::Label;
use crate::tables::Buffer;

const CELL_BITS: usize = 5;
const MOST_TILES: usize = 6;
const KEY_BITS: usize = CELL_BITS * MOST_TILES;
const MOST_CELLS: usize = 25;

/// One thread's cache of a collection's entries.
pub struct LookupCache<'a> {
    collection: &'a PdbCollection,
    /// By PDB. PDBs that share a table go by the number of the first.
    tables: Vec<&'a Pdb>,
    slots: Buffer,
    /// The bits of a hash that are left over from a slot's number.
    spare_bits: u32,
    fetches: Vec<Fetch<'a>>,
}

/// What one move of one tile does to one PDB's key.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    /// Takes the key before the move to the tag after it.
    to_tag: u64,
    /// What the key gains.
    pub gain: u32,
    /// Where the key has the tile's cell.
    place: u8,
}

/// An entry that is wanted.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    tag: u64,
    /// In its lowest five bits.
    blank: u32,
    slot: u32,
}

impl Lookup {
    #[inline(always)]
    fn bit_in(self, slot: u64) -> bool {
        (slot as u32).wrapping_shr(self.blank) & 1 != 0
    }
}

/// An entry on its way from its table.
struct Fetch<'a> {
    lookup: Lookup,
    table: &'a Pdb,
    record: &'a Record,
    tiles: Cells,
    rank: u32,
}

impl<'a> LookupCache<'a> {
    /// Whether keys and slots have room for the PDBs of `collection`.
    pub fn suits(collection: &PdbCollection) -> bool {
        let cells = collection.shape.cells();
        cells <= MOST_CELLS
            && collection.kinds() == cells
            && (1..cells as Label).all(|label| !collection.owners(label).is_empty())
            && (0..collection.pdbs())
                .all(|pdb| collection.pdb(pdb).table.permutations.tiles() <= MOST_TILES)
    }

    /// An empty cache of at most `bytes`, if the collection suits and there is room for two slots.
    pub fn new(collection: &'a PdbCollection, bytes: u64) -> Option<Self> {
        let bits =
            (bytes / 8).checked_ilog2().filter(|&bits| bits > 0 && Self::suits(collection))?;
        Some(Self {
            collection,
            tables: (0..collection.pdbs()).map(|pdb| &*collection.pdb(pdb).table).collect(),
            slots: Buffer::zeroed(8 << bits).ok()?,
            spare_bits: u64::BITS - bits,
            fetches: Vec::new(),
        })
    }

    /// The key of `pdb` on the board `cells`.
    pub fn key(&self, pdb: usize, cells: &[Label]) -> u32 {
        let pdb = self.collection.pdb(pdb);
        let field = |(&label, &cell): (&Label, &u8)| {
            Some(u32::from(cell) << (CELL_BITS * usize::from(pdb.symbol(label)?)))
        };
        cells.iter().zip(&pdb.table_cells).filter_map(field).sum()
    }

    /// The effect on `pdb` of its tile `label` going `offset` of the user's cells forward.
    pub fn shift(&self, pdb: usize, label: Label, offset: isize) -> Shift {
        let same_table = |table: &&Pdb| std::ptr::eq(*table, self.tables[pdb]);
        let number = 1 + self.tables.iter().take_while(|table| !same_table(table)).count() as u64;
        let pdb = self.collection.pdb(pdb);
        let place = CELL_BITS * usize::from(pdb.symbol(label).expect("the pdb has the tile"));
        // A symmetry turns every such move alike, so the one from the first cell stands for all.
        let [from, to] = [0, offset.unsigned_abs()].map(|cell| i64::from(pdb.table_cells[cell]));
        let gain = ((to - from) * offset.signum() as i64) << place;
        let to_tag = (number << KEY_BITS).wrapping_add_signed(gain);
        Shift { to_tag, gain: gain as u32, place: place as u8 }
    }

    /// A view for a run of lookups.
    #[inline(always)]
    pub fn slots(&self) -> Slots<'_> {
        Slots { slots: bytemuck::cast_slice(&self.slots), spare_bits: self.spare_bits }
    }

    /// Reads entries from their tables and remembers them, with their waits on memory overlapped.
    /// Passes on the index and the bit of each.
    #[inline(always)]
    pub fn fetch(
        &mut self,
        lookups: impl Iterator<Item = Lookup>,
        mut found: impl FnMut(usize, bool),
    ) {
        self.fetches.clear();
        for lookup in lookups {
            let table = self.tables[(lookup.tag >> KEY_BITS) as usize - 1];
            self.fetches.push(Fetch::start(table, lookup));
        }
        for fetch in &self.fetches {
            prefetch(fetch.byte(0));
            prefetch(fetch.byte(usize::from(!fetch.has_one_region())));
        }
        let slots = self.slots.words_mut();
        for (index, fetch @ Fetch { lookup, .. }) in self.fetches.iter().enumerate() {
            let slot = lookup.tag << MOST_CELLS | fetch.bits();
            slots[lookup.slot as usize] = slot;
            found(index, lookup.bit_in(slot));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Slots<'a> {
    slots: &'a [u64],
    spare_bits: u32,
}

impl Slots<'_> {
    /// The entry that a move leads to from `key`, which [`Slots::get`] will soon read. The blank
    /// is then where the tile was.
    #[inline(always)]
    pub fn lookup(self, shift: Shift, key: u32) -> Lookup {
        let tag = shift.to_tag + u64::from(key);
        let slot = tag.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.spare_bits;
        prefetch(&self.slots[slot as usize]);
        Lookup { tag, blank: key >> (shift.place % 32), slot: slot as u32 }
    }

    /// Bit 1 of the entry's distance, if it is remembered.
    #[inline(always)]
    pub fn get(self, lookup: Lookup) -> Option<bool> {
        let slot = self.slots[lookup.slot as usize];
        (slot >> MOST_CELLS == lookup.tag).then(|| lookup.bit_in(slot))
    }
}

impl<'a> Fetch<'a> {
    /// The key's set of cells, and its rank as `PermutationRank` has it for distinct tiles.
    #[inline(always)]
    fn start(table: &'a Pdb, lookup: Lookup) -> Self {
        let key = lookup.tag as u32;
        let cells: [u32; MOST_TILES] = std::array::from_fn(|tile| key >> (CELL_BITS * tile) & 31);
        let (mut tiles, mut rank, mut weight) = (0, 0, 1);
        for (symbol, &cell) in cells.iter().enumerate() {
            if symbol < table.pattern.symbols.len() {
                let behind = cells[..symbol].iter().map(|&other| u32::from(other > cell));
                (tiles, rank) = (tiles | 1 << cell, rank + weight * behind.sum::<u32>());
                weight *= symbol as u32 + 1;
            }
        }
        let record = table.placements.records().record(tiles);
        prefetch(record);
        Self { lookup, table, record, tiles, rank }
    }

    #[inline(always)]
    fn has_one_region(&self) -> bool {
        has_one_region(self.record, self.table.pattern.shape.cells())
    }

    /// The byte with the entry for the blank in the region with this number.
    #[inline(always)]
    fn byte(&self, region: usize) -> &'a u8 {
        let placement = first_placement(self.record) + region;
        &self.table.file.payload()[placement * (self.table.stride / 8) + self.rank as usize / 8]
    }

    /// The cells for the blank that make the entry's bit 1.
    #[inline(always)]
    fn bits(&self) -> Cells {
        let bitboard = self.table.placements.bitboard;
        let all_or_none =
            |region: usize| Cells::from(self.byte(region) >> (self.rank % 8) & 1).wrapping_neg();
        if self.has_one_region() {
            return bitboard.all & all_or_none(0);
        }
        bitboard
            .regions(self.tiles)
            .enumerate()
            .map(|(number, cells)| cells & all_or_none(number))
            .sum()
    }
}
