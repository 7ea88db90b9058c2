//! The batch evaluator that reads through a [`LookupCache`]. It pays in long searches with many
//! partitions.
//!
//! A move changes the h of every partition by exactly 1. So a successor is cut off exactly when h
//! rises in a partition that was already *tight* against the limit, and bit sets decide that.

use super::node::{Candidate, Node};
use super::{BatchEvaluator, MOST_PARENTS, Parents, ROOM, retain};
use crate::engine::classic::pdb::{
    Lookup, LookupCache, MAX_PARTITIONS, MAX_PDBS, PdbCollection, Shift,
};
use crate::puzzle::Label;

const CELLS: usize = 32;
/// A *tile move* is four times a tile's label, plus the blank's move.
const TILE_MOVES: usize = 4 * CELLS;

/// Each PDB's key and, in a bit each, its distance modulo 4.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    keys: [u32; MAX_PDBS],
    is_odd: u32,
    /// The table's bit for a distance one greater.
    bits_above: u32,
}

/// What a candidate's lookups have shown: its parent's `bits_above`, changed for each PDB that
/// fell; from bit 32, the partitions that rose; and [`LAST_READ`].
type LookupBits = u64;
const LAST_READ: LookupBits = 1 << 48;

/// One of the lookups for one tile move.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Reader {
    shift: Shift,
    /// The lookup bits that change if the PDB rises, and if it falls.
    changes: [LookupBits; 2],
    pdb: u8,
}

/// A candidate with lookups still to make.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Pending {
    lookup_bits: LookupBits,
    /// The lookup bits from bit 32 that end its lookups: a tight partition's rise, and the last read.
    ends: u32,
    id: u16,
    tile_move: u16,
}

pub(crate) struct CachedEvaluator<'a> {
    collection: &'a PdbCollection,
    cache: LookupCache<'a>,
    /// Each tile move's first lookup, its second, and so on.
    layers: Vec<[Reader; TILE_MOVES]>,
    /// What each tile move adds to the keys, and the PDBs that it touches.
    effects: Box<[([u32; MAX_PDBS], u32); TILE_MOVES]>,
    /// By candidate.
    lookup_bits: [LookupBits; ROOM],
    // What one stage leaves for the next.
    pending: [Pending; ROOM],
    lookups: [Lookup; ROOM],
    missed: [Pending; ROOM],
}

impl<'a> CachedEvaluator<'a> {
    /// An evaluator with a cache of at most `bytes`, if that suits the collection.
    pub fn new(collection: &'a PdbCollection, bytes: u64) -> Option<Self> {
        let cache = LookupCache::new(collection, bytes)?;
        let mut layers = vec![[Reader::default(); TILE_MOVES]; collection.layers()];
        let mut effects = Box::new([([0; MAX_PDBS], 0); TILE_MOVES]);
        for tile_move in 0..4 * collection.kinds() {
            let (label, (gains, touched)) = ((tile_move / 4) as Label, &mut effects[tile_move]);
            // The PDBs in most partitions are the likeliest to cut a successor off.
            let mut pdbs = collection.owners(label).to_vec();
            pdbs.sort_by_cached_key(|&pdb| usize::MAX - collection.partitions_of(pdb).count());
            for (layer, &pdb) in pdbs.iter().enumerate() {
                let shift = cache.shift(pdb, label, -collection.shape.offsets()[tile_move % 4]);
                let partitions: u64 =
                    collection.partitions_of(pdb).map(|partition| 1 << partition).sum();
                let last = if layer + 1 == pdbs.len() { LAST_READ } else { 0 };
                let changes = [partitions << 32 | last, 1 << pdb | last];
                layers[layer][tile_move] = Reader { shift, changes, pdb: pdb as u8 };
                (gains[pdb], *touched) = (shift.gain, *touched | 1 << pdb);
            }
        }
        Some(Self {
            collection,
            cache,
            layers,
            effects,
            lookup_bits: [0; ROOM],
            pending: [Pending::default(); ROOM],
            lookups: [Lookup::default(); ROOM],
            missed: [Pending::default(); ROOM],
        })
    }

    /// Makes one lookup for each of `count` pending candidates. Gives how many are left pending.
    #[inline(always)]
    fn read_layer(&mut self, layer: usize, parents: &Parents<CELLS, Keys>, count: usize) -> usize {
        let Self { cache, lookup_bits, pending, lookups, missed, .. } = self;
        let readers = &self.layers[layer];
        let reader = |pending: &Pending| &readers[usize::from(pending.tile_move) % TILE_MOVES];
        let slots = cache.slots();
        for (pending, lookup) in pending[..count].iter().zip(&mut *lookups) {
            let (reader, keys) = (reader(pending), &parents[pending.id() / 4].pdbs.keys);
            *lookup = reader.shift.lookup(keys[usize::from(reader.pdb) % MAX_PDBS]);
            slots.warm(*lookup);
        }

        let mut kept = 0;
        let mut settle = |mut one: Pending, bit: bool, all: &mut [Pending; ROOM]| {
            let reader = reader(&one);
            let falls = (one.lookup_bits as u32).wrapping_shr(reader.pdb.into()) ^ u32::from(bit);
            one.lookup_bits ^= reader.changes[falls as usize % 2];
            (lookup_bits[one.id()], all[kept % ROOM]) = (one.lookup_bits, one);
            kept += usize::from((one.lookup_bits >> 32) as u32 & one.ends == 0);
        };
        let mut misses = 0;
        for index in 0..count {
            match slots.get(lookups[index]) {
                Some(bit) => settle(pending[index], bit, pending),
                None => {
                    (missed[misses], lookups[misses]) = (pending[index], lookups[index]);
                    misses += 1;
                }
            }
        }
        cache.fetch(&lookups[..misses], |index, bit| settle(missed[index], bit, pending));
        kept
    }
}

impl Pending {
    #[inline(always)]
    fn id(&self) -> usize {
        usize::from(self.id) % ROOM
    }
}

impl BatchEvaluator<CELLS> for CachedEvaluator<'_> {
    type PdbStates = Keys;
    const BATCH: usize = MOST_PARENTS;

    fn root(&self, labels: &[Label]) -> Option<Node<CELLS, Keys>> {
        Node::root(self.collection, labels, |pdbs| {
            let mut keys = Keys { keys: [0; MAX_PDBS], is_odd: 0, bits_above: 0 };
            for (pdb, &(_, distance)) in pdbs.iter().enumerate() {
                keys.keys[pdb] = self.cache.key(pdb, labels);
                keys.is_odd |= (distance & 1) << pdb;
                keys.bits_above |= ((distance + 1) >> 1 & 1) << pdb;
            }
            keys
        })
    }

    #[inline(always)]
    fn prune(
        &mut self,
        parents: &Parents<CELLS, Keys>,
        live: &mut [Candidate; ROOM],
        count: usize,
    ) -> usize {
        let mut tight_partitions = [0; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            let (parent, least) = (&parents[candidate.id() / 4], candidate.limit.saturating_sub(1));
            tight_partitions[index] =
                partitions_where(parent.bounds.map(|bound| u8::from(bound >= least)));
            self.pending[index] = Pending {
                lookup_bits: parent.pdbs.bits_above.into(),
                ends: u32::from(tight_partitions[index]) | (LAST_READ >> 32) as u32,
                id: candidate.id,
                tile_move: tile_move(*candidate) as u16,
            };
        }
        let mut pending = count;
        for layer in 0..self.layers.len() {
            pending = self.read_layer(layer, parents, pending.min(ROOM));
        }
        let mut fits = [false; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            fits[index] =
                (self.lookup_bits[candidate.id()] >> 32) as u16 & tight_partitions[index] == 0;
        }
        retain(live, &fits[..count])
    }

    #[inline(always)]
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, Keys>) {
        let lookup_bits = self.lookup_bits[candidate.id()];
        let (gains, touched) = &self.effects[tile_move(candidate)];
        let Keys { keys, is_odd, bits_above } = &mut node.pdbs;
        keys.iter_mut().zip(gains).for_each(|(key, &gain)| *key = key.wrapping_add(gain));
        *is_odd ^= touched;
        // The lookup bits have each entry's own bit, and from an odd distance a rise changes that.
        *bits_above = lookup_bits as u32 ^ (touched & *is_odd);
        for (bound, rise) in node.bounds.iter_mut().zip(lanes_of((lookup_bits >> 32) as u16)) {
            *bound = bound.wrapping_add(2 * rise).saturating_sub(1);
        }
    }
}

#[inline(always)]
fn tile_move(candidate: Candidate) -> usize {
    (4 * usize::from(candidate.label) + candidate.id() % 4) % TILE_MOVES
}

/// The set of partitions whose lanes hold 1 rather than 0. A product gathers eight at a time.
#[inline(always)]
fn partitions_where(lanes: [u8; MAX_PARTITIONS]) -> u16 {
    let halves: [[u8; 8]; 2] = bytemuck::cast(lanes);
    let gather = |half| (u64::from_le_bytes(half).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u16::from_le_bytes(halves.map(gather))
}

/// The reverse of [`partitions_where`].
#[inline(always)]
fn lanes_of(partitions: u16) -> [u8; MAX_PARTITIONS] {
    let [low, high] = partitions.to_le_bytes();
    std::array::from_fn(|partition| {
        u8::from(if partition < 8 { low } else { high } & 1 << (partition % 8) != 0)
    })
}
