//! The bound from pattern databases, one board at a time.
//!
//! This is the plain evaluator, whose state is small enough for a search that stores every node.
//! The tuned search has its own, in `classic/ida/expander`.

use std::sync::Arc;

use super::IncrementalHeuristic;
use crate::engine::classic::pdb::{MAX_PDBS, PdbCollection};
use crate::puzzle::{Label, Labels};

/// Every stored node holds a state, so the state follows only this many partitions.
const PARTITIONS: usize = 4;

/// The best partition of a collection.
pub(crate) struct PdbHeuristic(Arc<PdbCollection>);

#[derive(Clone, Copy, Default)]
pub(crate) struct Residues {
    /// Each PDB's distance modulo 4, four to a byte.
    residues: [u8; MAX_PDBS / 4],
    bounds: [u16; PARTITIONS],
}

impl PdbHeuristic {
    /// `None` if the tables are unsound, so that they have no value for the start.
    pub fn new(labels: &Labels, collection: Arc<PdbCollection>) -> Option<Self> {
        collection.measure(&labels.start).map(|_| Self(collection))
    }
}

impl Residues {
    /// Stores a PDB's residue, and gives the one before.
    fn replace(&mut self, pdb: usize, residue: u32) -> u32 {
        let (byte, shift) = (&mut self.residues[pdb / 4], pdb % 4 * 2);
        let before = *byte >> shift & 3;
        *byte ^= (before ^ (residue % 4) as u8) << shift;
        before.into()
    }
}

impl IncrementalHeuristic for PdbHeuristic {
    type State = Residues;

    fn start(&self, cells: &[Label]) -> Residues {
        let Self(collection) = self;
        let (pdbs, bounds) = collection.measure(cells).expect("the board can reach the goal");
        let mut state = Residues {
            bounds: std::array::from_fn(|partition| bounds[partition]),
            ..Residues::default()
        };
        for (pdb, &(_, distance)) in pdbs.iter().enumerate() {
            state.replace(pdb, distance);
        }
        state
    }

    fn after(&self, mut state: Residues, cells: &[Label], from: usize, to: usize) -> Residues {
        let Self(collection) = self;
        let (label, mut bounds) = (cells[to], state.bounds);
        let mut add = |partition: usize, change: i16| {
            if let Some(bound) = bounds.get_mut(partition) {
                *bound = bound.wrapping_add_signed(change);
            }
        };
        for &pdb in collection.owners(label) {
            let residue = collection.residue(pdb, cells, from);
            let change = if (state.replace(pdb, residue) + 1) % 4 == residue { 1 } else { -1 };
            collection.partitions_of(pdb).for_each(|partition| add(partition, change));
        }
        if collection.owners(label).is_empty() {
            let steps = collection.manhattan(label);
            (0..collection.partitions())
                .for_each(|partition| add(partition, steps[to] as i16 - steps[from] as i16));
        }
        state.bounds = bounds;
        state
    }

    fn bound(&self, state: Residues) -> u32 {
        state.bounds.into_iter().fold(0, u16::max).into()
    }
}
