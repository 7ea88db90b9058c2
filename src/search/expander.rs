//! Makes the successors of many boards at once, with their bounds from a guide's tables.
//!
//! A table lookup waits on main memory, and whether a successor survives is a coin toss. One
//! board at a time, the processor would stall on both. So each stage of the work runs over the
//! whole batch in a loop that does not branch on the data, and the waits overlap.

use crate::puzzle::{BLANK, Label, Move, Shape};
use crate::table::{Address, Entry, Guide, MAX_PARTS, MAX_VIEWS, Probe, Pruner, Spot};

/// The most boards expanded at once.
pub(super) const BATCH: usize = 32;
/// Room for all their successors.
const ROOM: usize = 4 * BATCH;
/// The moves that a node's `path` holds.
pub(super) const PATH_LEN: u16 = 32;

/// A board, with all that is carried along to bound it.
#[derive(Clone, Copy)]
pub(super) struct Node<const CELLS: usize, const PARTS: usize> {
    pub cells: [u8; CELLS],
    parts: [Carried; PARTS],
    /// Each view's bound.
    pub bounds: [u16; MAX_VIEWS],
    /// The first moves that led here, two bits each, the latest lowest.
    pub path: u64,
    pruner_state: u32,
    pub depth: u16,
    blank: u8,
}

impl<const CELLS: usize, const PARTS: usize> Node<CELLS, PARTS> {
    /// The node for `cells`, or `None` if the guide's tables are unsound.
    pub fn root(guide: &Guide, labels: &[Label]) -> Option<Self> {
        let (measured, bounds) = guide.measure(labels)?;
        let blank = labels.iter().position(|&label| label == BLANK)?;
        let (mut cells, mut parts) = ([0; CELLS], [Carried(0); PARTS]);
        cells.iter_mut().zip(labels).for_each(|(cell, &label)| *cell = label as u8);
        for (part, (spot, distance)) in parts.iter_mut().zip(measured) {
            *part = Carried::new(spot, distance.into());
        }
        Some(Self {
            cells,
            parts,
            bounds,
            path: 0,
            pruner_state: blank as u32,
            depth: 0,
            blank: blank as u8,
        })
    }

    pub fn is_goal(&self) -> bool {
        self.bounds[0] == 0
    }
}

/// A part's cells in 40 bits, its rank in 16, and the low 8 of its distance.
#[derive(Clone, Copy)]
struct Carried(u64);

impl Carried {
    #[inline(always)]
    fn new(spot: Spot, distance: u64) -> Self {
        Self(spot.cells | u64::from(spot.rank) << 40 | distance << 56)
    }

    #[inline(always)]
    fn spot(self) -> Spot {
        Spot { cells: self.0 & ((1 << 40) - 1), rank: u32::from((self.0 >> 40) as u16) }
    }

    #[inline(always)]
    fn distance(self) -> u64 {
        self.0 >> 56
    }
}

/// Work that is compiled for each size of node. `PASSED` is one less than the shorter side.
pub(super) trait WithNodes {
    type Output;

    fn run<const CELLS: usize, const PARTS: usize, const PASSED: usize>(self) -> Self::Output;
}

/// Runs `work` with the smallest nodes that suit `guide`, for copying them is much of the cost.
pub(super) fn with_nodes<W: WithNodes>(guide: &Guide, work: W) -> W::Output {
    match (guide.shape.cells(), guide.parts()) {
        (..=16, ..=8) => work.run::<16, 8, 3>(),
        (..=32, ..=8) => work.run::<32, 8, 4>(),
        (..=32, ..=16) => work.run::<32, 16, 4>(),
        (..=32, _) => work.run::<32, MAX_PARTS, 4>(),
        _ => work.run::<64, MAX_PARTS, 5>(),
    }
}

/// How one view bounds one tile.
#[derive(Clone, Copy)]
enum Reader<'a> {
    Table { part: u8, probe: Probe<'a> },
    Manhattan(&'a [u16]),
}

/// A successor that has not been made yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    pruner_state: u32,
    parent: u8,
    step: u8,
    /// Where the blank goes, and the tile that is there.
    to: u8,
    label: u8,
}

/// What one view makes of a candidate.
#[derive(Clone, Copy)]
struct Update {
    carried: Carried,
    bound: u16,
    part: u8,
}

pub(super) struct Expander<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize> {
    /// By view, then by label.
    readers: Vec<[Reader<'a>; CELLS]>,
    transitions: &'a [[u32; 4]],
    /// What each move adds to the blank's cell.
    offsets: [u8; 4],
    candidates: [Candidate; ROOM],
    /// By view, then by candidate.
    updates: Vec<[Update; ROOM]>,
}

impl<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize>
    Expander<'a, CELLS, PARTS, PASSED>
{
    pub fn new(guide: &'a Guide, pruner: &'a Pruner) -> Self {
        let reader = |view, label: usize| match guide.owner(view, (label % guide.kinds()) as Label)
        {
            Ok(part) => Reader::Table {
                part: part as u8,
                probe: guide.probe(part, (label % guide.kinds()) as Label),
            },
            Err(steps_home) => Reader::Manhattan(steps_home),
        };
        let readers =
            (0..guide.views()).map(|view| std::array::from_fn(|label| reader(view, label)));
        let unset = Update { carried: Carried(0), bound: 0, part: 0 };
        Self {
            readers: readers.collect(),
            transitions: pruner.transitions(),
            offsets: offsets(guide.shape),
            candidates: [Candidate::default(); ROOM],
            updates: vec![[unset; ROOM]; guide.views()],
        }
    }

    /// Pushes those successors of `parents` whose depth and bound add up to at most `limit`,
    /// each parent's in reverse alphabetical order. Gives the number generated.
    #[inline]
    pub fn expand(
        &mut self,
        parents: &[Node<CELLS, PARTS>],
        limit: u16,
        successors: &mut Vec<Node<CELLS, PARTS>>,
    ) -> u64 {
        let generated = self.list_candidates(parents);
        let mut live: [u8; ROOM] = std::array::from_fn(|index| index as u8);
        let mut count = generated;
        for view in 0..self.readers.len() {
            count = self.filter(view, parents, limit, &mut live[..count]);
        }
        successors.extend(
            live[..count].iter().map(|&id| parents[usize::from(self.candidate(id).parent)]),
        );
        let made = successors.len() - count;
        for (node, &id) in successors[made..].iter_mut().zip(&live) {
            self.apply(id, node);
        }
        generated as u64
    }

    #[inline(always)]
    fn candidate(&self, id: u8) -> Candidate {
        self.candidates[usize::from(id) % ROOM]
    }

    #[inline(always)]
    fn list_candidates(&mut self, parents: &[Node<CELLS, PARTS>]) -> usize {
        let mut count = 0;
        for (parent, node) in parents.iter().enumerate() {
            let transitions = &self.transitions[node.pruner_state as usize];
            for step in (0..4).rev() {
                let pruner_state = u32::from_le(transitions[step]);
                let to = node.blank.wrapping_add(self.offsets[step]) % CELLS as u8;
                let label = node.cells[usize::from(to)];
                self.candidates[count % ROOM] =
                    Candidate { pruner_state, parent: parent as u8, step: step as u8, to, label };
                count += usize::from(pruner_state != Pruner::REJECT);
            }
        }
        count
    }

    /// Bounds the `live` candidates by one view, and moves those that stay to the front.
    #[inline(always)]
    fn filter(
        &mut self,
        view: usize,
        parents: &[Node<CELLS, PARTS>],
        limit: u16,
        live: &mut [u8],
    ) -> usize {
        let (readers, updates) = (&self.readers[view], &mut self.updates[view]);
        let mut entries = [None::<Entry>; ROOM];
        for (&id, entry) in live.iter().zip(&mut entries) {
            let Candidate { parent, step, to, label, .. } = self.candidates[usize::from(id) % ROOM];
            let node = &parents[usize::from(parent)];
            let bound = node.bounds[view % MAX_VIEWS];
            updates[usize::from(id) % ROOM] = match &readers[usize::from(label) % CELLS] {
                Reader::Table { part, probe } => {
                    let before = node.parts[usize::from(*part) % PARTS];
                    let (spot, found) = probe.slide::<CELLS, PASSED>(
                        before.spot(),
                        &node.cells,
                        node.blank.into(),
                        step.into(),
                    );
                    *entry = Some(found);
                    // A step up, until the table says otherwise.
                    Update {
                        carried: Carried::new(spot, before.distance() + 1),
                        bound: bound + 1,
                        part: *part,
                    }
                }
                Reader::Manhattan(steps_home) => {
                    let bound =
                        bound + steps_home[usize::from(node.blank)] - steps_home[usize::from(to)];
                    // It has no part, and reads as no change.
                    Update { carried: Carried(0), bound, part: u8::MAX }
                }
            };
        }
        let mut addresses = [Address::NONE; ROOM];
        for (address, entry) in addresses.iter_mut().zip(&entries[..live.len()]) {
            *address = entry.map_or(Address::NONE, Entry::address);
        }
        let mut bits = [false; ROOM];
        for (bit, address) in bits.iter_mut().zip(&addresses[..live.len()]) {
            *bit = address.read();
        }
        let mut kept = 0;
        for index in 0..live.len() {
            let id = live[index];
            let update = &mut updates[usize::from(id) % ROOM];
            let is_down = bits[index % ROOM] != (update.carried.distance() & 2 != 0);
            update.carried.0 = update.carried.0.wrapping_sub(u64::from(is_down) << 57);
            update.bound -= 2 * u16::from(is_down);
            let depth = parents[usize::from(self.candidates[usize::from(id) % ROOM].parent)].depth;
            live[kept] = id;
            kept += usize::from(depth + update.bound < limit);
        }
        kept
    }

    /// Turns a copy of a candidate's parent into the successor.
    #[inline(always)]
    fn apply(&self, id: u8, node: &mut Node<CELLS, PARTS>) {
        let Candidate { pruner_state, step, to, label, .. } = self.candidate(id);
        node.cells[usize::from(node.blank) % CELLS] = label;
        node.cells[usize::from(to) % CELLS] = BLANK as u8;
        for (bound, updates) in node.bounds.iter_mut().zip(&self.updates) {
            let update = updates[usize::from(id) % ROOM];
            *bound = update.bound;
            if let Some(part) = node.parts.get_mut(usize::from(update.part)) {
                *part = update.carried;
            }
        }
        node.path =
            if node.depth < PATH_LEN { node.path << 2 | u64::from(step) } else { node.path };
        (node.pruner_state, node.depth, node.blank) = (pruner_state, node.depth + 1, to);
    }
}

fn offsets(shape: Shape) -> [u8; 4] {
    let cols = shape.cols() as u8;
    Move::ALL.map(|step| match step {
        Move::Down => cols,
        Move::Left => u8::MAX,
        Move::Right => 1,
        Move::Up => cols.wrapping_neg(),
    })
}
