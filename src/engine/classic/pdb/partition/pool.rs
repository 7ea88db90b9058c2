//! Every partition of a goal's tiles that some tables can serve, however each is turned.

use std::convert::Infallible;
use std::sync::Arc;

use super::choice::covers;
use crate::engine::classic::pdb::index::{Cells, Pattern, Symmetry, cells_in};
use crate::engine::classic::pdb::lookup::FittedPdb;
use crate::engine::classic::pdb::{Pdb, PdbCollection};
use crate::puzzle::{Label, Labels};

pub struct Pool<'a> {
    labels: &'a Labels,
    /// The goal cells of each PDB's tiles.
    patterns: Vec<Cells>,
    pdbs: Vec<FittedPdb>,
    /// The PDBs of each partition.
    pub partitions: Vec<Vec<usize>>,
}

impl<'a> Pool<'a> {
    /// The pool for the goal of `labels`, whose tiles are distinct.
    pub fn new(labels: &'a Labels, tables: impl Iterator<Item = &'a Arc<Pdb>>) -> Self {
        let (Labels { shape, goal, .. }, blank) = (labels, labels.goal_blank());
        let (mut patterns, mut pdbs) = (Vec::new(), Vec::new());
        for table in tables {
            for turn in Symmetry::upright(*shape) {
                let cells = turn.preimage(table.pattern.cells);
                if table.pattern.region >> turn.map(blank) & 1 == 1 && !patterns.contains(&cells) {
                    let (_, symmetry) = Pattern::new(*shape, goal, cells);
                    patterns.push(cells);
                    pdbs.push(FittedPdb::new(0, table.clone(), symmetry, *shape, goal));
                }
            }
        }
        let partitions = covers(((1 << shape.cells()) - 1) ^ 1 << blank, &patterns);
        Self { labels, patterns, pdbs, partitions }
    }

    /// Those of `pdbs` that have each tile, by its label.
    pub fn owners(&self, pdbs: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut owners = vec![Vec::new(); self.labels.kinds()];
        for pdb in pdbs {
            for cell in cells_in(self.patterns[pdb]) {
                owners[usize::from(self.labels.goal[cell])].push(pdb);
            }
        }
        owners
    }

    /// Each PDB's distance at the start; `None` if a table is unsound.
    pub fn distances(&self) -> Option<Vec<u8>> {
        let (start, blank) = (&self.labels.start, self.labels.start_blank());
        self.pdbs.iter().map(|pdb| Some(pdb.measure(start, blank)?.1 as u8)).collect()
    }

    /// A PDB's distance on the board `cells`, given that it is within one of `near`.
    pub fn distance(&self, pdb: usize, cells: &[Label], blank: usize, near: u8) -> u8 {
        let residue = self.pdbs[pdb].residue(cells, blank) as u8;
        near + residue.wrapping_sub(near).wrapping_add(1) % 4 - 1
    }

    /// The collection of some of its partitions.
    pub fn collection(&self, chosen: &[&[usize]]) -> PdbCollection {
        let cells = |pdbs: &&[usize]| pdbs.iter().map(|&pdb| self.patterns[pdb]).collect();
        let partitions: Vec<_> = chosen.iter().map(cells).collect();
        let table_for = |pattern| {
            let pdb = self.pdbs.iter().find(|pdb| pdb.table.pattern == pattern);
            Ok::<_, Infallible>(pdb.expect("the pattern is of this pool").table.clone())
        };
        let Labels { shape, goal, .. } = self.labels;
        let Ok(collection) = PdbCollection::new(*shape, goal, &partitions, table_for);
        collection
    }
}
