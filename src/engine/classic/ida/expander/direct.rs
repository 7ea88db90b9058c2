//! The batch evaluator that reads the PDBs directly. It suits any collection.

use std::hint::select_unpredictable;

use super::node::{Candidate, Lanes, Node};
use super::{BatchEvaluator, Parents, ROOM, retain};
use crate::engine::classic::pdb::{
    Address, Entry, MAX_PARTITIONS, MAX_PDBS, PdbCollection, PdbIndex, Probe,
};
use crate::puzzle::Label;

/// Work that is compiled for each size of node.
pub(crate) trait WithEvaluator<'a> {
    type Output;

    fn run<const CELLS: usize, B: BatchEvaluator<CELLS> + 'a>(self, evaluator: B) -> Self::Output;
}

/// Runs `work` with the smallest nodes that suit `collection`, for copying them is much of the cost.
pub(crate) fn with_direct<'a, W: WithEvaluator<'a>>(
    collection: &'a PdbCollection,
    work: W,
) -> W::Output {
    match (collection.shape.cells(), collection.pdbs()) {
        (..=16, ..=8) => work.run(DirectEvaluator::<16, 8, 3>::new(collection)),
        (..=32, ..=8) => work.run(DirectEvaluator::<32, 8, 4>::new(collection)),
        (..=32, ..=16) => work.run(DirectEvaluator::<32, 16, 4>::new(collection)),
        (..=32, _) => work.run(DirectEvaluator::<32, MAX_PDBS, 4>::new(collection)),
        _ => work.run(DirectEvaluator::<64, MAX_PDBS, 5>::new(collection)),
    }
}

/// A PDB's cells in 40 bits, its rank in 16, and above them its distance, modulo 4.
#[derive(Clone, Copy)]
struct PdbState(u64);

impl PdbState {
    #[inline(always)]
    fn new(index: PdbIndex, distance: u64) -> Self {
        Self(index.cells | u64::from(index.rank) << 40 | distance << 56)
    }

    #[inline(always)]
    fn index(self) -> PdbIndex {
        PdbIndex { cells: self.0 & ((1 << 40) - 1), rank: u32::from((self.0 >> 40) as u16) }
    }

    #[inline(always)]
    fn distance(self) -> u64 {
        self.0 >> 56
    }
}

/// One of the lookups for one tile.
#[derive(Clone, Copy)]
enum Reader<'a> {
    Table {
        pdb: u8,
        probe: Probe<'a>,
    },
    Manhattan(&'a [u16]),
    /// The tile needs fewer lookups than others do.
    Nothing,
}

/// What one lookup makes of a candidate.
#[derive(Clone, Copy)]
struct Update {
    state: PdbState,
    /// The PDB that `state` is for, or else one of the three rows that follow the PDBs' own
    /// in `DirectEvaluator::deltas`.
    pdb: u8,
}

/// Each tile's first lookup, or its second, and so on.
struct Layer<'a, const CELLS: usize> {
    /// By label.
    readers: [Reader<'a>; CELLS],
    /// By candidate.
    updates: [Update; ROOM],
}

/// `PASSED` is at least one less than the board's shorter side.
struct DirectEvaluator<'a, const CELLS: usize, const PDBS: usize, const PASSED: usize> {
    collection: &'a PdbCollection,
    layers: Vec<Layer<'a, CELLS>>,
    /// What a step up in each PDB adds to each partition, over a step down; then 0, 1 and 2 for all.
    deltas: [Lanes; 2 * MAX_PDBS],
    /// By candidate: h + 1 in each partition, assuming that each remaining lookup decreases by 1.
    optimistic_h: [Lanes; ROOM],
    // What one stage leaves for the next.
    entries: [Entry<'a>; ROOM],
    addresses: [Address<'a>; ROOM],
}

impl<const CELLS: usize, const PDBS: usize, const PASSED: usize> BatchEvaluator<CELLS>
    for DirectEvaluator<'_, CELLS, PDBS, PASSED>
{
    type PdbStates = [PdbState; PDBS];
    const BATCH: usize = 64;

    fn root(&self, labels: &[Label]) -> Option<Node<CELLS, Self::PdbStates>> {
        let state = |&(index, distance): &(PdbIndex, u32)| PdbState::new(index, distance.into());
        Node::root(self.collection, labels, |pdbs| {
            std::array::from_fn(|pdb| pdbs.get(pdb).map_or(PdbState(0), state))
        })
    }

    #[inline(always)]
    fn prune(
        &mut self,
        parents: &Parents<CELLS, Self::PdbStates>,
        live: &mut [Candidate; ROOM],
        mut count: usize,
    ) -> usize {
        for candidate in &live[..count] {
            self.optimistic_h[candidate.id()] = parents[candidate.id() / 4].bounds;
        }
        for layer in 0..self.layers.len() {
            self.find_entries(layer, parents, &live[..count.min(ROOM)]);
            count = self.filter(layer, live, count.min(ROOM));
        }
        count
    }

    #[inline(always)]
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, Self::PdbStates>) {
        node.bounds = self.optimistic_h[candidate.id()].map(|h| h.saturating_sub(1));
        for layer in &self.layers {
            let update = layer.updates[candidate.id()];
            if let Some(pdb) = node.pdbs.get_mut(usize::from(update.pdb)) {
                *pdb = update.state;
            }
        }
    }
}

impl<'a, const CELLS: usize, const PDBS: usize, const PASSED: usize>
    DirectEvaluator<'a, CELLS, PDBS, PASSED>
{
    fn new(collection: &'a PdbCollection) -> Self {
        let reader = |layer: usize, label| match collection.owners(label) {
            [] if layer == 0 => Reader::Manhattan(collection.manhattan(label)),
            pdbs => pdbs.get(layer).map_or(Reader::Nothing, |&pdb| Reader::Table {
                pdb: pdb as u8,
                probe: collection.probe(pdb, label),
            }),
        };
        let layer = |layer| Layer {
            readers: std::array::from_fn(|label| {
                reader(layer, (label % collection.kinds()) as Label)
            }),
            updates: [Update { state: PdbState(0), pdb: 0 }; ROOM],
        };
        let mut deltas = [[0; MAX_PARTITIONS]; 2 * MAX_PDBS];
        for (pdb, delta) in deltas[..collection.pdbs()].iter_mut().enumerate() {
            collection.partitions_of(pdb).for_each(|partition| delta[partition] = 2);
        }
        deltas[MAX_PDBS + 1][..collection.partitions()].fill(1);
        deltas[MAX_PDBS + 2][..collection.partitions()].fill(2);
        Self {
            collection,
            layers: (0..collection.layers()).map(layer).collect(),
            deltas,
            optimistic_h: [[0; MAX_PARTITIONS]; ROOM],
            entries: [Entry::NONE; ROOM],
            addresses: [Address::NONE; ROOM],
        }
    }

    /// Finds the live candidates' entries in one layer, and supposes that each is a step up.
    #[inline(always)]
    fn find_entries(
        &mut self,
        layer: usize,
        parents: &Parents<CELLS, [PdbState; PDBS]>,
        live: &[Candidate],
    ) {
        let Layer { readers, updates } = &mut self.layers[layer];
        // Without a PDB, the entry reads as a step up, and the row says by how much.
        let partless = |delta: u16| {
            (Entry::NONE, Update { state: PdbState(0), pdb: MAX_PDBS as u8 + delta as u8 })
        };
        for (candidate, entry) in live.iter().zip(&mut self.entries) {
            let node = &parents[candidate.id() / 4];
            (*entry, updates[candidate.id()]) = match &readers[usize::from(candidate.label) % CELLS]
            {
                Reader::Table { pdb, probe } => {
                    let before = node.pdbs[usize::from(*pdb) % PDBS];
                    let (index, entry) =
                        probe.slide::<CELLS, PASSED>(before.index(), &node.cells, candidate.slide);
                    (
                        entry,
                        Update { state: PdbState::new(index, before.distance() + 1), pdb: *pdb },
                    )
                }
                Reader::Manhattan(steps) => {
                    partless(1 + steps[usize::from(node.blank)] - steps[usize::from(candidate.to)])
                }
                Reader::Nothing => partless(0),
            };
        }
    }

    /// Reads the entries, and moves the candidates that are still within their limit to the front.
    #[inline(always)]
    fn filter(&mut self, layer: usize, live: &mut [Candidate; ROOM], count: usize) -> usize {
        let updates = &mut self.layers[layer].updates;
        for (address, entry) in self.addresses.iter_mut().zip(&self.entries[..count]) {
            *address = entry.address();
        }
        let mut fits = [false; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            let update = &mut updates[candidate.id()];
            let falls = self.addresses[index].read() != (update.state.distance() & 2 != 0);
            // Two less, in the two bits that matter.
            update.state.0 ^= u64::from(falls) << 57;
            let row = select_unpredictable(falls, MAX_PDBS, update.pdb.into());
            let (optimistic_h, delta) =
                (&mut self.optimistic_h[candidate.id()], self.deltas[row % (2 * MAX_PDBS)]);
            *optimistic_h = std::array::from_fn(|partition| {
                optimistic_h[partition].wrapping_add(delta[partition])
            });
            let excess = optimistic_h.map(|h| h.saturating_sub(candidate.limit));
            fits[index] = excess == [0; MAX_PARTITIONS];
        }
        retain(live, &fits[..count])
    }
}
