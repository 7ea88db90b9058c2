//! Makes the successors of many boards at once, with their bounds from a guide's tables.
//!
//! A table lookup waits on main memory, and whether a successor survives is a coin toss. One
//! board at a time, the processor would stall on both. So each stage of the work runs over the
//! whole batch in a loop that does not branch on the data, and the waits overlap.

mod node;

use std::hint::select_unpredictable;

use crate::puzzle::{BLANK, Label, Move, Shape};
use crate::table::{Address, Entry, Guide, MAX_PARTS, MAX_VIEWS, Probe, Pruner};
use node::{Carried, Lanes};
pub(super) use node::{MAX_BOUND, Node, PATH_LEN, WithNodes, with_nodes};

/// The most boards expanded at once.
pub(super) const BATCH: usize = 64;
/// Room for all their successors.
const ROOM: usize = 4 * BATCH;

/// One of the lookups for one tile.
#[derive(Clone, Copy)]
enum Reader<'a> {
    Table {
        part: u8,
        probe: Probe<'a>,
    },
    Manhattan(&'a [u16]),
    /// The tile needs fewer lookups than others do.
    Nothing,
}

/// A successor that has not been made yet.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Candidate {
    /// Four times its parent's place in the batch, plus the move.
    id: u8,
    /// Four times the blank's cell, plus the move.
    slide: u8,
    /// Where the blank goes, and the tile that is there.
    to: u8,
    label: u8,
    /// Its bounds must be less than this.
    limit: u8,
}

impl Candidate {
    #[inline(always)]
    fn id(self) -> usize {
        usize::from(self.id) % ROOM
    }
}

/// What one lookup makes of a candidate.
#[derive(Clone, Copy)]
struct Update {
    carried: Carried,
    /// The part that `carried` is for, or else one of the three rows that follow the parts' own
    /// in `Expander::rises`.
    part: u8,
}

pub(super) struct Expander<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize> {
    layers: Vec<Layer<'a, CELLS>>,
    /// What a step up in each part adds to each view, over a step down; then 0, 1 and 2 for all.
    rises: [Lanes; 2 * MAX_PARTS],
    transitions: &'a [[u32; 4]],
    /// What each move adds to the blank's cell.
    offsets: [u8; 4],
    // What one stage leaves for the next.
    parents: Box<[Node<CELLS, PARTS>; BATCH]>,
    pruner_states: [[u32; 4]; BATCH],
    live: [Candidate; ROOM],
    /// By candidate: one more than its bounds would be if every lookup still to come fell.
    hopes: [Lanes; ROOM],
    entries: [Entry<'a>; ROOM],
    addresses: [Address<'a>; ROOM],
}

/// Each tile's first lookup, or its second, and so on.
struct Layer<'a, const CELLS: usize> {
    /// By label.
    readers: [Reader<'a>; CELLS],
    /// By candidate.
    updates: [Update; ROOM],
}

impl<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize>
    Expander<'a, CELLS, PARTS, PASSED>
{
    pub fn new(guide: &'a Guide, pruner: &'a Pruner, root: Node<CELLS, PARTS>) -> Self {
        let reader = |layer: usize, label| match guide.owners(label) {
            [] if layer == 0 => Reader::Manhattan(guide.steps_home(label)),
            parts => parts.get(layer).map_or(Reader::Nothing, |&part| Reader::Table {
                part: part as u8,
                probe: guide.probe(part, label),
            }),
        };
        let layer = |layer| Layer {
            readers: std::array::from_fn(|label| reader(layer, (label % guide.kinds()) as Label)),
            updates: [Update { carried: Carried(0), part: 0 }; ROOM],
        };
        let mut rises = [[0; MAX_VIEWS]; 2 * MAX_PARTS];
        for (part, rise) in rises[..guide.parts()].iter_mut().enumerate() {
            guide.views_of(part).for_each(|view| rise[view] = 2);
        }
        rises[MAX_PARTS + 1][..guide.views()].fill(1);
        rises[MAX_PARTS + 2][..guide.views()].fill(2);
        Self {
            layers: (0..guide.layers()).map(layer).collect(),
            rises,
            transitions: pruner.transitions(),
            offsets: offsets(guide.shape),
            parents: Box::new([root; BATCH]),
            pruner_states: [[0; 4]; BATCH],
            live: [Candidate::default(); ROOM],
            hopes: [[0; MAX_VIEWS]; ROOM],
            entries: [Entry::NONE; ROOM],
            addresses: [Address::NONE; ROOM],
        }
    }

    /// Takes a batch of at most [`BATCH`] parents, for [`Expander::expand`].
    #[inline]
    pub fn load(&mut self, parents: &[Node<CELLS, PARTS>]) -> Loaded {
        self.parents[..parents.len()].copy_from_slice(parents);
        Loaded(parents.len())
    }

    /// Pushes those successors of the batch whose depth and bound add up to at most `limit`,
    /// each parent's in reverse alphabetical order. Gives the number generated.
    pub fn expand(
        &mut self,
        Loaded(parents): Loaded,
        limit: u16,
        successors: &mut Vec<Node<CELLS, PARTS>>,
    ) -> u64 {
        let generated = self.list_candidates(parents.min(BATCH), limit);
        let mut count = generated;
        for layer in 0..self.layers.len() {
            self.find_entries(layer, count.min(ROOM));
            count = self.filter(layer, count.min(ROOM));
        }
        let (live, first) = (&self.live[..count], successors.len());
        successors.extend(live.iter().map(|candidate| self.parents[candidate.id() / 4]));
        for (node, &candidate) in successors[first..].iter_mut().zip(live) {
            self.apply(candidate, node);
        }
        generated as u64
    }

    #[inline(always)]
    fn list_candidates(&mut self, parents: usize, limit: u16) -> usize {
        for (states, node) in self.pruner_states.iter_mut().zip(&self.parents[..parents]) {
            *states = self.transitions[node.pruner_state as usize].map(u32::from_le);
        }
        let mut count = 0;
        for (parent, node) in self.parents[..parents].iter().enumerate() {
            let limit = (limit - node.depth).min(MAX_BOUND.into()) as u8;
            for step in (0..4).rev() {
                let to = node.blank.wrapping_add(self.offsets[step]) % CELLS as u8;
                let (id, slide) = ((4 * parent + step) as u8, 4 * node.blank + step as u8);
                let label = node.cells[usize::from(to)];
                self.live[count % ROOM] = Candidate { id, slide, to, label, limit };
                self.hopes[4 * parent + step] = node.bounds;
                count += usize::from(self.pruner_states[parent][step] != Pruner::REJECT);
            }
        }
        count
    }

    /// Finds the live candidates' entries in one layer, and supposes that each is a step up.
    #[inline(always)]
    fn find_entries(&mut self, layer: usize, count: usize) {
        let Layer { readers, updates } = &mut self.layers[layer];
        // Without a part, the entry reads as a step up, and the row says by how much.
        let partless = |rise: u16| {
            (Entry::NONE, Update { carried: Carried(0), part: MAX_PARTS as u8 + rise as u8 })
        };
        for (candidate, entry) in self.live[..count].iter().zip(&mut self.entries) {
            let node = &self.parents[candidate.id() / 4];
            (*entry, updates[candidate.id()]) = match &readers[usize::from(candidate.label) % CELLS]
            {
                Reader::Table { part, probe } => {
                    let before = node.parts[usize::from(*part) % PARTS];
                    let (spot, entry) =
                        probe.slide::<CELLS, PASSED>(before.spot(), &node.cells, candidate.slide);
                    (
                        entry,
                        Update { carried: Carried::new(spot, before.distance() + 1), part: *part },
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
    fn filter(&mut self, layer: usize, count: usize) -> usize {
        let updates = &mut self.layers[layer].updates;
        for (address, entry) in self.addresses.iter_mut().zip(&self.entries[..count]) {
            *address = entry.address();
        }
        let mut kept = 0;
        for index in 0..count {
            let candidate = self.live[index];
            let update = &mut updates[candidate.id()];
            let falls = self.addresses[index].read() != (update.carried.distance() & 2 != 0);
            // Two less, in the two bits that matter.
            update.carried.0 ^= u64::from(falls) << 57;
            let row = select_unpredictable(falls, MAX_PARTS, update.part.into());
            let (hopes, rise) =
                (&mut self.hopes[candidate.id()], self.rises[row % (2 * MAX_PARTS)]);
            *hopes = std::array::from_fn(|view| hopes[view].wrapping_add(rise[view]));
            let excess = hopes.map(|hope| hope.saturating_sub(candidate.limit));
            self.live[kept % ROOM] = candidate;
            kept += usize::from(excess == [0; MAX_VIEWS]);
        }
        kept
    }

    /// Turns a copy of a candidate's parent into the successor.
    #[inline(always)]
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, PARTS>) {
        let id = candidate.id();
        node.cells[usize::from(node.blank) % CELLS] = candidate.label;
        node.cells[usize::from(candidate.to) % CELLS] = BLANK as u8;
        node.bounds = self.hopes[id].map(|hope| hope.saturating_sub(1));
        for layer in &self.layers {
            let update = layer.updates[id];
            if let Some(part) = node.parts.get_mut(usize::from(update.part)) {
                *part = update.carried;
            }
        }
        let path = node.path << 2 | id as u64 & 3;
        node.path = select_unpredictable(node.depth < PATH_LEN, path, node.path);
        node.pruner_state = self.pruner_states[id / 4][id % 4];
        (node.depth, node.blank) = (node.depth + 1, candidate.to);
    }
}

/// How many parents an expander holds.
pub(super) struct Loaded(usize);

fn offsets(shape: Shape) -> [u8; 4] {
    let cols = shape.cols() as u8;
    Move::ALL.map(|step| match step {
        Move::Down => cols,
        Move::Left => u8::MAX,
        Move::Right => 1,
        Move::Up => cols.wrapping_neg(),
    })
}
