//! A board as the expander holds it, and a successor that is not yet made.

use crate::engine::classic::pdb::{MAX_PARTITIONS, PdbCollection, PdbIndex};
use crate::puzzle::{Label, PackedMoves, blank_of};

/// The moves that a node's `path` holds.
pub(crate) const PATH_LEN: u16 = 32;
/// The largest bound that a node holds, with room for one more rise.
pub(crate) const MAX_BOUND: u8 = 250;

/// A number for each partition. They fit one vector register, and are worked on all at once.
pub(crate) type Lanes = [u8; MAX_PARTITIONS];

/// A board, with all that is carried along to bound it.
#[derive(Clone, Copy)]
pub(crate) struct Node<const CELLS: usize, PdbStates> {
    pub cells: [u8; CELLS],
    pub(super) pdbs: PdbStates,
    /// Each partition's bound.
    pub bounds: Lanes,
    /// The first moves that led here.
    pub path: PackedMoves<u64>,
    pub(super) pruner_state: u32,
    pub depth: u16,
    pub(super) blank: u8,
}

impl<const CELLS: usize, PdbStates> Node<CELLS, PdbStates> {
    /// The node for `labels`, or `None` if the collection's tables are unsound or its bound too large.
    pub(super) fn root(
        collection: &PdbCollection,
        labels: &[Label],
        pdbs: impl FnOnce(&[(PdbIndex, u32)]) -> PdbStates,
    ) -> Option<Self> {
        let (measured, bounds) = collection.measure(labels)?;
        let bounds = bounds
            .iter()
            .all(|&bound| bound <= MAX_BOUND.into())
            .then(|| bounds.map(|bound| bound as u8))?;
        let blank = blank_of(labels) as u8;
        let (mut cells, pdbs) = ([0; CELLS], pdbs(&measured));
        cells.iter_mut().zip(labels).for_each(|(cell, &label)| *cell = label as u8);
        Some(Self {
            cells,
            pdbs,
            bounds,
            path: PackedMoves::empty(),
            pruner_state: blank.into(),
            depth: 0,
            blank,
        })
    }

    pub fn is_goal(&self) -> bool {
        self.bounds[0] == 0
    }
}

/// A successor that has not been made yet.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Candidate {
    /// Four times its parent's place in the batch, plus the move.
    pub(super) id: u16,
    /// Four times the blank's cell, plus the move.
    pub(super) slide: u8,
    /// Where the blank goes, and the tile that is there.
    pub(super) to: u8,
    pub(super) label: u8,
    /// Its bounds must be less than this.
    pub(super) limit: u8,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn id(self) -> usize {
        usize::from(self.id) % super::ROOM
    }
}
