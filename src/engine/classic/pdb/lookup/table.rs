//! A pattern database, ready to read.

use std::sync::Arc;

use crate::budget::Limit;
use crate::engine::classic::pdb::build::{build, build_seconds, scratch_bytes};
use crate::engine::classic::pdb::index::{
    Cells, CombinationRank, Pattern, PermutationRank, cells_in, place_in, rotate,
};
use crate::tables::{Store, TableError, TableFile, TableSpec};

pub struct Pdb {
    pub pattern: Pattern,
    pub placements: Arc<CombinationRank>,
    pub permutations: PermutationRank,
    /// The bits for each placement: one a permutation, padded to whole words.
    pub stride: usize,
    pub file: TableFile,
}

impl Pdb {
    pub fn spec(pattern: &Pattern) -> TableSpec {
        let (size, record) = (pattern.size(), CombinationRank::record_len(pattern.shape));
        TableSpec {
            subject: pattern.subject(),
            bytes: size.payload() + size.combinations * record as f64,
            scratch_bytes: scratch_bytes(pattern),
            build_seconds: build_seconds(size),
            index_seconds: size.combinations * 5e-8,
            is_worth_saving: true,
        }
    }

    /// Loads or builds the table. Patterns with as many tiles share the index of their placements.
    pub fn load(pattern: &Pattern, store: &mut Store<'_>) -> Result<Arc<Self>, Limit> {
        let (shape, tiles) = (pattern.shape, pattern.symbols.len());
        let (name, threads, meter) =
            (format!("placements {shape} {tiles}"), store.threads(), store.meter);
        let placements = store.held(&name).unwrap_or_else(|| {
            let placements = CombinationRank::new(shape, tiles);
            store.hold(name, placements.bytes(), placements)
        });
        store.get(
            Self::spec(pattern),
            || build(pattern, &placements, threads, meter),
            |file| Self::new(pattern.clone(), placements.clone(), file),
        )
    }

    pub fn new(
        pattern: Pattern,
        placements: Arc<CombinationRank>,
        file: TableFile,
    ) -> Result<Self, TableError> {
        let permutations = PermutationRank::new(&pattern.symbols);
        let stride = permutations.count().next_multiple_of(64) as usize;
        if file.payload().len() != placements.len() * (stride / 8) {
            return Err(TableError::Damaged("its length does not fit its pattern".into()));
        }
        Ok(Self { pattern, placements, permutations, stride, file })
    }

    /// How many entries lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        &self.file.header.histogram
    }

    /// An entry's distance modulo 4: the stored bit, and the parity that its cells fix.
    pub fn residue(&self, tiles: Cells, blank: usize, rank: u32) -> u32 {
        let placement = self.placements.records().placement(tiles, blank);
        let byte = self.file.payload()[placement * (self.stride / 8) + rank as usize / 8];
        let parity = self.placements.bitboard.parity(tiles ^ self.pattern.cells);
        u32::from(byte >> (rank % 8) & 1) << 1 | parity
    }

    /// An entry's whole distance, found by walking down to the goal.
    ///
    /// `None` if the walk does not get there, as from an entry that cannot reach the goal.
    pub fn distance(&self, mut tiles: Cells, mut blank: usize, permutation: &[u8]) -> Option<u32> {
        let bitboard = self.placements.bitboard;
        let (mut permutation, mut rank) =
            (permutation.to_vec(), self.permutations.rank(permutation));
        let start = self.residue(tiles, blank, rank);
        for steps in 0..self.histogram().len() as u32 {
            let region = bitboard.region(tiles, blank);
            let Pattern { cells, symbols, .. } = &self.pattern;
            if tiles == *cells && region == self.pattern.region && permutation == *symbols {
                return Some(steps);
            }
            let mut moves = cells_in(bitboard.around(region) & tiles).flat_map(|from| {
                cells_in(bitboard.around(1 << from) & region).map(move |to| (from, to))
            });
            (tiles, blank, rank) = moves.find_map(|(from, to)| {
                let after = tiles ^ (1 << from) ^ (1 << to);
                let (old, new) = (place_in(tiles, from), place_in(after, to));
                rotate(&mut permutation, old, new);
                let rank = if old == new { rank } else { self.permutations.rank(&permutation) };
                if self.residue(after, from, rank) == start.wrapping_sub(steps + 1) % 4 {
                    return Some((after, from, rank));
                }
                rotate(&mut permutation, new, old);
                None
            })?;
        }
        None
    }
}

impl AsRef<TableFile> for Pdb {
    fn as_ref(&self) -> &TableFile {
        &self.file
    }
}
