//! The boards that a search has expanded, so that it need not expand one twice.
//!
//! A node is looked up when it leaves the frontier, not when it joins. About half of all nodes
//! never leave it, and a lookup is by far the slowest thing that a search does.

use hashbrown::HashTable;

use super::Run;
use super::memory::Reservation;
use super::nodes::{Nodes, OpenNode};
use super::packing::Packing;
use crate::budget::Limit;
use crate::engine::classic::heuristic::IncrementalHeuristic;

pub struct Closed {
    /// The numbers of the expanded nodes, found by their boards.
    ids: HashTable<u32>,
    buckets: usize,
    reservation: Reservation,
}

/// A node's number and the table's control byte.
const BUCKET_BYTES: usize = size_of::<u32>() + 1;

impl Closed {
    pub fn new(run: &Run<'_>) -> Self {
        Self { ids: HashTable::new(), buckets: 0, reservation: run.memory.reservation() }
    }

    /// Closes the board of a node about to be expanded. False if it was closed already.
    #[inline(always)]
    pub fn insert<P: Packing, E: IncrementalHeuristic>(
        &mut self,
        nodes: &Nodes<'_, P, E>,
        node: OpenNode<E::State>,
    ) -> Result<bool, Limit> {
        if self.ids.len() == self.ids.capacity() {
            self.grow(nodes)?;
        }
        let key = nodes.key(node.id);
        let is_new = self.ids.find(hash(key), |&id| nodes.key(id) == key).is_none();
        if is_new {
            self.ids.insert_unique(hash(key), node.id, hasher(nodes));
        }
        Ok(is_new)
    }

    /// Doubles the table. It is filled afresh from the nodes, which are read in order; the
    /// table's own rehash would read them at random, and hold the old table meanwhile.
    #[cold]
    fn grow<P: Packing, E: IncrementalHeuristic>(
        &mut self,
        nodes: &Nodes<'_, P, E>,
    ) -> Result<(), Limit> {
        let buckets = (2 * self.buckets).max(16);
        self.reservation.resize(self.buckets * BUCKET_BYTES, buckets * BUCKET_BYTES)?;
        (self.ids, self.buckets) = (HashTable::new(), buckets);
        let hash_of = hasher(nodes);
        self.ids.try_reserve(buckets / 8 * 7, hash_of).map_err(|_| Limit::Memory)?;
        for id in nodes.expanded() {
            self.ids.insert_unique(hash_of(&id), id, hash_of);
            if self.ids.len().is_multiple_of(1 << 14) {
                nodes.successors.run.meter.check()?;
            }
        }
        Ok(())
    }
}

/// Hashes a node, given by its number.
fn hasher<P: Packing, E: IncrementalHeuristic>(
    nodes: &Nodes<'_, P, E>,
) -> impl Fn(&u32) -> u64 + Copy {
    |&id| hash(nodes.key(id))
}

/// Folds the high half of a wide product into the low half, a word at a time.
#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
