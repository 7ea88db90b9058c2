//! Bounds successors through a [`Recall`], which pays in long searches with many views.
//!
//! A move takes the bound of every view up or down by 1. So a successor is cut off exactly when
//! a view rises that was already *tight* against the limit, and sets of views decide that.

use super::node::{Candidate, Node};
use super::{Bounder, MOST_PARENTS, Parents, ROOM, retain};
use crate::puzzle::Label;
use crate::table::{Guide, Lookup, MAX_PARTS, MAX_VIEWS, Recall, Shift};

const CELLS: usize = 32;
/// A *push* is four times a tile's label, plus the blank's move.
const PUSHES: usize = 4 * CELLS;

/// Each part's key and, in a bit each, its distance modulo 4.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    keys: [u32; MAX_PARTS],
    is_odd: u32,
    /// The table's bit for a distance one greater.
    bits_above: u32,
}

/// What a candidate's lookups have shown: its parent's `bits_above`, changed for each part that
/// fell; from bit 32, the views that rose; and [`LAST_READ`].
type Findings = u64;
const LAST_READ: Findings = 1 << 48;

/// One of the lookups for one push.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Reader {
    shift: Shift,
    /// The findings that change if the part rises, and if it falls.
    changes: [Findings; 2],
    part: u8,
}

/// A candidate with lookups still to make.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Pending {
    findings: Findings,
    /// The findings from bit 32 that end its lookups: a tight view's rise, and the last read.
    ends: u32,
    id: u16,
    push: u16,
}

pub(crate) struct Recalled<'a> {
    guide: &'a Guide,
    recall: Recall<'a>,
    /// Each push's first lookup, its second, and so on.
    layers: Vec<[Reader; PUSHES]>,
    /// What each push adds to the keys, and the parts that it touches.
    effects: Box<[([u32; MAX_PARTS], u32); PUSHES]>,
    /// By candidate.
    findings: [Findings; ROOM],
    // What one stage leaves for the next.
    pending: [Pending; ROOM],
    lookups: [Lookup; ROOM],
    missed: [Pending; ROOM],
}

impl<'a> Recalled<'a> {
    /// A bounder with a cache of at most `bytes`, if that suits the guide.
    pub fn new(guide: &'a Guide, bytes: u64) -> Option<Self> {
        let recall = Recall::new(guide, bytes)?;
        let mut layers = vec![[Reader::default(); PUSHES]; guide.layers()];
        let mut effects = Box::new([([0; MAX_PARTS], 0); PUSHES]);
        for push in 0..4 * guide.kinds() {
            let (label, (gains, touched)) = ((push / 4) as Label, &mut effects[push]);
            // The parts in most views are the likeliest to cut a successor off.
            let mut parts = guide.owners(label).to_vec();
            parts.sort_by_key(|&part| std::cmp::Reverse(guide.views_of(part).count()));
            for (layer, &part) in parts.iter().enumerate() {
                let shift = recall.shift(part, label, -guide.shape.offsets()[push % 4]);
                let views: u64 = guide.views_of(part).map(|view| 1 << view).sum();
                let last = if layer + 1 == parts.len() { LAST_READ } else { 0 };
                let changes = [views << 32 | last, 1 << part | last];
                layers[layer][push] = Reader { shift, changes, part: part as u8 };
                (gains[part], *touched) = (shift.gain, *touched | 1 << part);
            }
        }
        Some(Self {
            guide,
            recall,
            layers,
            effects,
            findings: [0; ROOM],
            pending: [Pending::default(); ROOM],
            lookups: [Lookup::default(); ROOM],
            missed: [Pending::default(); ROOM],
        })
    }

    /// Makes one lookup for each of `count` pending candidates. Gives how many are left pending.
    #[inline(always)]
    fn read_layer(&mut self, layer: usize, parents: &Parents<CELLS, Keys>, count: usize) -> usize {
        let Self { recall, findings, pending, lookups, missed, .. } = self;
        let readers = &self.layers[layer];
        let reader = |pending: &Pending| &readers[usize::from(pending.push) % PUSHES];
        let slots = recall.slots();
        for (pending, lookup) in pending[..count].iter().zip(&mut *lookups) {
            let (reader, keys) = (reader(pending), &parents[pending.id() / 4].parts.keys);
            *lookup = reader.shift.lookup(keys[usize::from(reader.part) % MAX_PARTS]);
            slots.warm(*lookup);
        }

        let mut kept = 0;
        let mut settle = |mut one: Pending, bit: bool, all: &mut [Pending; ROOM]| {
            let reader = reader(&one);
            let falls = (one.findings as u32).wrapping_shr(reader.part.into()) ^ u32::from(bit);
            one.findings ^= reader.changes[falls as usize % 2];
            (findings[one.id()], all[kept % ROOM]) = (one.findings, one);
            kept += usize::from((one.findings >> 32) as u32 & one.ends == 0);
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
        recall.fetch(&lookups[..misses], |index, bit| settle(missed[index], bit, pending));
        kept
    }
}

impl Pending {
    #[inline(always)]
    fn id(&self) -> usize {
        usize::from(self.id) % ROOM
    }
}

impl Bounder<CELLS> for Recalled<'_> {
    type Parts = Keys;
    const BATCH: usize = MOST_PARENTS;

    fn root(&self, labels: &[Label]) -> Option<Node<CELLS, Keys>> {
        Node::root(self.guide, labels, |parts| {
            let mut keys = Keys { keys: [0; MAX_PARTS], is_odd: 0, bits_above: 0 };
            for (part, &(_, distance)) in parts.iter().enumerate() {
                keys.keys[part] = self.recall.key(part, labels);
                keys.is_odd |= (distance & 1) << part;
                keys.bits_above |= ((distance + 1) >> 1 & 1) << part;
            }
            keys
        })
    }

    #[inline(always)]
    fn sift(
        &mut self,
        parents: &Parents<CELLS, Keys>,
        live: &mut [Candidate; ROOM],
        count: usize,
    ) -> usize {
        let mut tight_views = [0; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            let (parent, least) = (&parents[candidate.id() / 4], candidate.limit.saturating_sub(1));
            tight_views[index] = views_where(parent.bounds.map(|bound| u8::from(bound >= least)));
            self.pending[index] = Pending {
                findings: parent.parts.bits_above.into(),
                ends: u32::from(tight_views[index]) | (LAST_READ >> 32) as u32,
                id: candidate.id,
                push: push(*candidate) as u16,
            };
        }
        let mut pending = count;
        for layer in 0..self.layers.len() {
            pending = self.read_layer(layer, parents, pending.min(ROOM));
        }
        let mut fits = [false; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            fits[index] = (self.findings[candidate.id()] >> 32) as u16 & tight_views[index] == 0;
        }
        retain(live, &fits[..count])
    }

    #[inline(always)]
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, Keys>) {
        let findings = self.findings[candidate.id()];
        let (gains, touched) = &self.effects[push(candidate)];
        let Keys { keys, is_odd, bits_above } = &mut node.parts;
        keys.iter_mut().zip(gains).for_each(|(key, &gain)| *key = key.wrapping_add(gain));
        *is_odd ^= touched;
        // The findings have each entry's own bit, and from an odd distance a rise changes that.
        *bits_above = findings as u32 ^ (touched & *is_odd);
        for (bound, rise) in node.bounds.iter_mut().zip(lanes_of((findings >> 32) as u16)) {
            *bound = bound.wrapping_add(2 * rise).saturating_sub(1);
        }
    }
}

#[inline(always)]
fn push(candidate: Candidate) -> usize {
    (4 * usize::from(candidate.label) + candidate.id() % 4) % PUSHES
}

/// The set of views whose lanes hold 1 rather than 0. A product gathers eight at a time.
#[inline(always)]
fn views_where(lanes: [u8; MAX_VIEWS]) -> u16 {
    let halves: [[u8; 8]; 2] = bytemuck::cast(lanes);
    let gather = |half| (u64::from_le_bytes(half).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u16::from_le_bytes(halves.map(gather))
}

/// The reverse of [`views_where`].
#[inline(always)]
fn lanes_of(views: u16) -> [u8; MAX_VIEWS] {
    let [low, high] = views.to_le_bytes();
    std::array::from_fn(|view| u8::from(if view < 8 { low } else { high } & 1 << (view % 8) != 0))
}
