//! The batch evaluator that reads through a [`LookupCache`]. It pays in long searches with many
//! partitions.
//!
//! A move changes the h of every partition by exactly 1. So a successor is cut off exactly when h
//! rises in a partition that was already *tight* against the limit, and bit sets decide that.

use super::node::{Candidate, Lanes, Node};
use super::{BatchEvaluator, MOST_PARENTS, Parents, ROOM, retain};
use crate::engine::classic::pdb::{Lookup, LookupCache, MAX_PDBS, PdbCollection, Shift};
use crate::puzzle::Label;

const CELLS: usize = 32;
/// A *tile move* is four times a tile's label, plus the blank's move.
const TILE_MOVES: usize = 4 * CELLS;
/// A 1 in each of eight lanes.
const ONES: u64 = 0x0101_0101_0101_0101;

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

/// A lookup that the cache could not answer. Those of a batch wait, to be read together.
struct Miss {
    lookup: Lookup,
    layer: usize,
    pending: Pending,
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
    misses: Vec<Miss>,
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
            misses: Vec::new(),
        })
    }

    /// Makes one lookup for each of `count` pending candidates. Gives how many are left pending.
    #[inline(never)]
    fn read_layer(&mut self, layer: usize, parents: &Parents<CELLS, Keys>, count: usize) -> usize {
        let Self { cache, lookup_bits, pending, lookups, misses, .. } = self;
        let readers = &self.layers[layer];
        let reader = |pending: &Pending| &readers[usize::from(pending.tile_move) % TILE_MOVES];
        let slots = cache.slots();
        for (pending, lookup) in pending[..count].iter().zip(&mut *lookups) {
            let (reader, keys) = (reader(pending), &parents[pending.id() / 4].pdbs.keys);
            *lookup = slots.lookup(reader.shift, keys[usize::from(reader.pdb) % MAX_PDBS]);
        }

        let mut kept = 0;
        for index in 0..count {
            let (mut one, lookup) = (pending[index], lookups[index]);
            let reader = reader(&one);
            one.lookup_bits ^= match slots.get(lookup) {
                Some(bit) => reader.change(one.lookup_bits, bit),
                None => {
                    note(misses, lookup, layer, one);
                    reader.changes[0] & LAST_READ
                }
            };
            (lookup_bits[one.id()], pending[kept % ROOM]) = (one.lookup_bits, one);
            kept += usize::from((one.lookup_bits >> 32) as u32 & one.ends == 0);
        }
        kept
    }

    /// Reads from the tables what the cache lacked, for candidates that nothing else has cut off.
    #[inline(always)]
    fn read_misses(&mut self) {
        let Self { cache, layers, lookup_bits, misses, .. } = self;
        misses.retain(|Miss { pending, .. }| {
            (lookup_bits[pending.id()] >> 32) as u16 & pending.ends as u16 == 0
        });
        cache.fetch(misses.iter().map(|miss| miss.lookup), |index, bit| {
            let Miss { layer, pending, .. } = misses[index];
            let (reader, bits) =
                (&layers[layer][usize::from(pending.tile_move)], &mut lookup_bits[pending.id()]);
            *bits ^= reader.change(*bits, bit);
        });
        misses.clear();
    }
}

/// Kept out of line, so that the loop over the hits has its values in registers.
#[cold]
#[inline(never)]
fn note(misses: &mut Vec<Miss>, lookup: Lookup, layer: usize, pending: Pending) {
    misses.push(Miss { lookup, layer, pending });
}

impl Reader {
    /// What changes in `lookup_bits` if the entry has this `bit`.
    #[inline(always)]
    fn change(&self, lookup_bits: LookupBits, bit: bool) -> LookupBits {
        let falls = (lookup_bits as u32).wrapping_shr(self.pdb.into()) ^ u32::from(bit);
        self.changes[falls as usize % 2]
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
        let mut tight = [0; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            let parent = &parents[candidate.id() / 4];
            tight[index] = tight_partitions(parent.bounds, candidate.limit);
            self.pending[index] = Pending {
                lookup_bits: parent.pdbs.bits_above.into(),
                ends: u32::from(tight[index]) | (LAST_READ >> 32) as u32,
                id: candidate.id,
                tile_move: tile_move(*candidate) as u16,
            };
        }
        let mut pending = count;
        for layer in 0..self.layers.len() {
            pending = self.read_layer(layer, parents, pending.min(ROOM));
        }
        self.read_misses();
        let mut fits = [false; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            fits[index] = (self.lookup_bits[candidate.id()] >> 32) as u16 & tight[index] == 0;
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

/// The partitions whose `bounds`, which are at most `limit`, are within one of it.
#[inline(always)]
fn tight_partitions(bounds: Lanes, limit: u8) -> u16 {
    let tight = |eight: [u8; 8]| {
        let spare = ONES * u64::from(limit) - u64::from_le_bytes(eight);
        // The sum carries into a lane's top bit unless its spare moves are 0 or 1.
        let is_loose = ((spare >> 1 & (0x7f * ONES)) + 0x7f * ONES) >> 7;
        // The product gathers the lowest bit of each lane.
        ((!is_loose & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u16::from_le_bytes(bytemuck::cast::<_, [[u8; 8]; 2]>(bounds).map(tight))
}

/// A lane of 1 for each of these partitions, and of 0 for the others.
#[inline(always)]
fn lanes_of(partitions: u16) -> Lanes {
    let spread = |eight: u8| {
        let own_bits = (ONES * u64::from(eight)) & 0x8040_2010_0804_0201;
        ((own_bits + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
    };
    bytemuck::cast(partitions.to_le_bytes().map(spread))
}
