//! A transposition table (Reinefeld and Marsland, 1994): recent boards, each with its least depth.
//!
//! Walls make solutions long and choices few, so most paths lead to boards that others reach too.

use super::layer::Layer;
use crate::engine::classic::pdb::prefetch;
use crate::puzzle::Space;

/// A board in the high bits and its depth in the low ones, or 0 in an empty slot. It holds the whole
/// board, so that two boards are never confused.
type Entry = u128;

const DEPTH_BITS: u32 = 16;
const FIRST_SLOTS: usize = 1 << 10;
const GROWTH: usize = 4;

pub(super) struct Transpositions {
    slots: Vec<Entry>,
    written: usize,
    most_slots: usize,
    bits_a_cell: u32,
    /// Whether a board is kept when it comes again at the same depth.
    keeps_ties: bool,
    pending: Vec<(Entry, usize)>,
}

impl Transpositions {
    /// An empty table that grows to at most `memory` bytes, for a space in which one pays.
    pub fn new(space: &Space, keeps_ties: bool, memory: u64) -> Option<Self> {
        let bits_a_cell = space.counts.len().next_power_of_two().ilog2();
        let fits = space.len() as u32 * bits_a_cell + DEPTH_BITS <= Entry::BITS;
        // While it grows, the old slots are held too.
        let most_slots = (memory / 2 / size_of::<Entry>() as u64).min(1 << 26) as usize;
        (space.has_walls() && fits).then(|| Self {
            slots: vec![0; FIRST_SLOTS],
            written: 0,
            most_slots,
            bits_a_cell,
            keeps_ties,
            pending: Vec::new(),
        })
    }

    /// Drops the live nodes at `depth` whose boards have been met before, and no deeper.
    ///
    /// The first shortest solution loses no node: by the earlier way to that board, it would be
    /// shorter or come earlier.
    pub fn prune(&mut self, layer: &mut Layer, depth: usize) {
        if depth >> DEPTH_BITS > 0 {
            return;
        }
        self.pending.clear();
        for &place in &layer.live {
            let labels = layer.node(place).0.iter();
            let board =
                labels.fold(0, |bits, &label| bits << self.bits_a_cell | Entry::from(label));
            let slot = self.slot(board);
            prefetch(&self.slots[slot]);
            self.pending.push((board << DEPTH_BITS | depth as Entry, slot));
        }
        let mut kept = 0;
        for (index, &(entry, slot)) in self.pending.iter().enumerate() {
            let met = self.slots[slot];
            let is_new = met >> DEPTH_BITS != entry >> DEPTH_BITS
                || entry < met + Entry::from(self.keeps_ties);
            self.slots[slot] = if is_new { entry } else { met };
            layer.live[kept] = layer.live[index];
            kept += usize::from(is_new);
        }
        layer.live.truncate(kept);
        self.written += kept;
        if self.written > self.slots.len() && GROWTH * self.slots.len() <= self.most_slots {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let more = vec![0; GROWTH * self.slots.len()];
        for entry in std::mem::replace(&mut self.slots, more) {
            let slot = self.slot(entry >> DEPTH_BITS);
            self.slots[slot] = entry;
        }
    }

    #[inline]
    fn slot(&self, board: Entry) -> usize {
        let mix = |word: u64| word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(board as u64 ^ mix((board >> 32) as u64));
        (hash >> (u64::BITS - self.slots.len().ilog2())) as usize
    }
}
