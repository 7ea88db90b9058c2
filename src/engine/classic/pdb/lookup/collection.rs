//! The pattern databases of one tier, fitted to one goal.
//!
//! A collection has several partitions of the tiles. Each partition's PDBs add up to a lower bound,
//! and the greatest counts. Partitions may share a PDB, and one lookup then serves them all.
//! Searches keep the user's orientation, so that ties break alike whatever is cached; only the
//! lookups are turned.

use std::sync::Arc;

use super::fitted::FittedPdb;
use super::{Pdb, PdbIndex, Probe};
use crate::engine::classic::pdb::index::{Cells, Pattern, cells_in};
use crate::puzzle::{Label, Shape, blank_of};

pub const MAX_PARTITIONS: usize = 16;
pub const MAX_PDBS: usize = 32;

/// Each partition's lower bound, then zeros.
type Bounds = [u16; MAX_PARTITIONS];

pub struct PdbCollection {
    pub shape: Shape,
    /// All the tables of its tier, from which other collections can be made.
    pub pool: Vec<Arc<Pdb>>,
    pdbs: Vec<FittedPdb>,
    partitions: usize,
    /// For each label, the PDBs that have the tile. Between them they are in every partition once.
    owners: Vec<Vec<usize>>,
    /// For each label, the steps from each cell to its nearest home. They stand in for a table
    /// where there are too many equal tiles for one.
    manhattan: Vec<Vec<u16>>,
}

impl PdbCollection {
    /// The collection for `goal` from partitions of its cells, with `table_for` to supply the tables.
    pub fn new<E>(
        shape: Shape,
        goal: &[Label],
        partitions: &[Vec<Cells>],
        mut table_for: impl FnMut(Pattern) -> Result<Arc<Pdb>, E>,
    ) -> Result<Self, E> {
        let kinds = goal.iter().max().map_or(0, |&last| last + 1);
        let (mut pdbs, mut owners) = (Vec::<FittedPdb>::new(), vec![Vec::new(); kinds.into()]);
        let mut known = Vec::new();
        for &cells in partitions.iter().flatten() {
            if known.contains(&cells) {
                continue;
            }
            known.push(cells);
            cells_in(cells).for_each(|cell| owners[usize::from(goal[cell])].push(pdbs.len()));
            let in_partitions = (0..)
                .zip(partitions)
                .map(|(bit, partition)| u16::from(partition.contains(&cells)) << bit)
                .sum();
            let (pattern, symmetry) = Pattern::new(shape, goal, cells);
            let mut pdb = FittedPdb::new(in_partitions, table_for(pattern)?, symmetry, shape, goal);
            // PDBs that are turned alike share their slides, so that fewer need to stay cached.
            if let Some(twin) = pdbs.iter().find(|twin| twin.table_cells == pdb.table_cells) {
                pdb.slides = twin.slides.clone();
            }
            pdbs.push(pdb);
        }
        owners.iter_mut().for_each(Vec::dedup);
        let homes = |label| (0..goal.len()).filter(move |&cell| goal[cell] == label);
        let manhattan = (0..kinds).map(|label| shape.steps_to_nearest(homes(label))).collect();
        Ok(Self { shape, pool: Vec::new(), pdbs, partitions: partitions.len(), owners, manhattan })
    }

    pub fn partitions(&self) -> usize {
        self.partitions
    }

    /// The most lookups that one move takes.
    pub fn layers(&self) -> usize {
        self.owners.iter().map(Vec::len).fold(1, usize::max)
    }

    /// The partitions that `pdb` is in.
    pub fn partitions_of(&self, pdb: usize) -> impl Iterator<Item = usize> {
        cells_in(self.pdbs[pdb].partitions.into())
    }

    /// The number of labels, the blank's included.
    pub fn kinds(&self) -> usize {
        self.manhattan.len()
    }

    pub fn pdbs(&self) -> usize {
        self.pdbs.len()
    }

    pub fn pdb(&self, pdb: usize) -> &FittedPdb {
        &self.pdbs[pdb]
    }

    /// The table with every tile, if that is what this collection is.
    pub fn exact(&self) -> Option<&Pdb> {
        self.exact_pdb().map(|pdb| &*pdb.table)
    }

    pub fn exact_pdb(&self) -> Option<&FittedPdb> {
        self.pdbs.first().filter(|pdb| pdb.table.pattern.is_exact())
    }

    /// Each PDB's index and distance, and each partition's bound. `None` if a table is unsound.
    pub fn measure(&self, cells: &[Label]) -> Option<(Vec<(PdbIndex, u32)>, Bounds)> {
        let blank = blank_of(cells);
        let (mut pdbs, mut bounds) = (Vec::new(), [0; MAX_PARTITIONS]);
        for pdb in &self.pdbs {
            let (index, distance) = pdb.measure(cells, blank)?;
            pdbs.push((index, distance));
            cells_in(pdb.partitions.into())
                .for_each(|partition| bounds[partition] += distance as u16);
        }
        let unowned = cells
            .iter()
            .enumerate()
            .filter(|&(cell, &label)| cell != blank && self.owners(label).is_empty());
        let steps: u16 = unowned.map(|(cell, &label)| self.manhattan(label)[cell]).sum();
        bounds[..self.partitions].iter_mut().for_each(|bound| *bound += steps);
        Some((pdbs, bounds))
    }

    /// The greatest of the partitions' bounds.
    pub fn value(&self, cells: &[Label]) -> Option<u32> {
        self.measure(cells)?.1.into_iter().max().map(u32::from)
    }

    /// The PDBs that have the tile `label`. If none has, [`PdbCollection::manhattan`] bounds it.
    pub fn owners(&self, label: Label) -> &[usize] {
        &self.owners[usize::from(label)]
    }

    /// The steps from each cell to the nearest home of the tile `label`.
    pub fn manhattan(&self, label: Label) -> &[u16] {
        &self.manhattan[usize::from(label)]
    }

    pub fn residue(&self, pdb: usize, cells: &[Label], blank: usize) -> u32 {
        self.pdbs[pdb].residue(cells, blank)
    }

    /// The means to follow the tile `label` through the table of `pdb`.
    pub fn probe(&self, pdb: usize, label: Label) -> Probe<'_> {
        Probe::new(&self.pdbs[pdb], label)
    }
}
