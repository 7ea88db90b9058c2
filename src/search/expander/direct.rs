//! Bounds successors straight from the tables, for any guide.

use std::hint::select_unpredictable;

use super::node::{Candidate, Lanes, Node};
use super::{Bounder, Parents, ROOM, retain};
use crate::puzzle::Label;
use crate::table::{Address, Entry, Guide, MAX_PARTS, MAX_VIEWS, Probe, Spot};

/// Work that is compiled for each size of node.
pub(crate) trait WithBounder<'a> {
    type Output;

    fn run<const CELLS: usize, B: Bounder<CELLS> + 'a>(self, bounder: B) -> Self::Output;
}

/// Runs `work` with the smallest nodes that suit `guide`, for copying them is much of the cost.
pub(crate) fn with_direct<'a, W: WithBounder<'a>>(guide: &'a Guide, work: W) -> W::Output {
    match (guide.shape.cells(), guide.parts()) {
        (..=16, ..=8) => work.run(Direct::<16, 8, 3>::new(guide)),
        (..=32, ..=8) => work.run(Direct::<32, 8, 4>::new(guide)),
        (..=32, ..=16) => work.run(Direct::<32, 16, 4>::new(guide)),
        (..=32, _) => work.run(Direct::<32, MAX_PARTS, 4>::new(guide)),
        _ => work.run(Direct::<64, MAX_PARTS, 5>::new(guide)),
    }
}

/// A part's cells in 40 bits, its rank in 16, and above them its distance, of which two bits matter.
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

/// What one lookup makes of a candidate.
#[derive(Clone, Copy)]
struct Update {
    carried: Carried,
    /// The part that `carried` is for, or else one of the three rows that follow the parts' own
    /// in `Direct::rises`.
    part: u8,
}

/// Each tile's first lookup, or its second, and so on.
struct Layer<'a, const CELLS: usize> {
    /// By label.
    readers: [Reader<'a>; CELLS],
    /// By candidate.
    updates: [Update; ROOM],
}

/// `PASSED` is at least one less than the board's shorter side.
struct Direct<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize> {
    guide: &'a Guide,
    layers: Vec<Layer<'a, CELLS>>,
    /// What a step up in each part adds to each view, over a step down; then 0, 1 and 2 for all.
    rises: [Lanes; 2 * MAX_PARTS],
    /// By candidate: one more than its bounds would be if every lookup still to come fell.
    hopes: [Lanes; ROOM],
    // What one stage leaves for the next.
    entries: [Entry<'a>; ROOM],
    addresses: [Address<'a>; ROOM],
}

impl<const CELLS: usize, const PARTS: usize, const PASSED: usize> Bounder<CELLS>
    for Direct<'_, CELLS, PARTS, PASSED>
{
    type Parts = [Carried; PARTS];
    const BATCH: usize = 64;

    fn root(&self, labels: &[Label]) -> Option<Node<CELLS, Self::Parts>> {
        let carried = |&(spot, distance): &(Spot, u32)| Carried::new(spot, distance.into());
        Node::root(self.guide, labels, |parts| {
            std::array::from_fn(|part| parts.get(part).map_or(Carried(0), carried))
        })
    }

    #[inline(always)]
    fn sift(
        &mut self,
        parents: &Parents<CELLS, Self::Parts>,
        live: &mut [Candidate; ROOM],
        mut count: usize,
    ) -> usize {
        for candidate in &live[..count] {
            self.hopes[candidate.id()] = parents[candidate.id() / 4].bounds;
        }
        for layer in 0..self.layers.len() {
            self.find_entries(layer, parents, &live[..count.min(ROOM)]);
            count = self.filter(layer, live, count.min(ROOM));
        }
        count
    }

    #[inline(always)]
    fn apply(&self, candidate: Candidate, node: &mut Node<CELLS, Self::Parts>) {
        node.bounds = self.hopes[candidate.id()].map(|hope| hope.saturating_sub(1));
        for layer in &self.layers {
            let update = layer.updates[candidate.id()];
            if let Some(part) = node.parts.get_mut(usize::from(update.part)) {
                *part = update.carried;
            }
        }
    }
}

impl<'a, const CELLS: usize, const PARTS: usize, const PASSED: usize>
    Direct<'a, CELLS, PARTS, PASSED>
{
    fn new(guide: &'a Guide) -> Self {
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
            guide,
            layers: (0..guide.layers()).map(layer).collect(),
            rises,
            hopes: [[0; MAX_VIEWS]; ROOM],
            entries: [Entry::NONE; ROOM],
            addresses: [Address::NONE; ROOM],
        }
    }

    /// Finds the live candidates' entries in one layer, and supposes that each is a step up.
    #[inline(always)]
    fn find_entries(
        &mut self,
        layer: usize,
        parents: &Parents<CELLS, [Carried; PARTS]>,
        live: &[Candidate],
    ) {
        let Layer { readers, updates } = &mut self.layers[layer];
        // Without a part, the entry reads as a step up, and the row says by how much.
        let partless = |rise: u16| {
            (Entry::NONE, Update { carried: Carried(0), part: MAX_PARTS as u8 + rise as u8 })
        };
        for (candidate, entry) in live.iter().zip(&mut self.entries) {
            let node = &parents[candidate.id() / 4];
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
    fn filter(&mut self, layer: usize, live: &mut [Candidate; ROOM], count: usize) -> usize {
        let updates = &mut self.layers[layer].updates;
        for (address, entry) in self.addresses.iter_mut().zip(&self.entries[..count]) {
            *address = entry.address();
        }
        let mut fits = [false; ROOM];
        for (index, candidate) in live[..count].iter().enumerate() {
            let update = &mut updates[candidate.id()];
            let falls = self.addresses[index].read() != (update.carried.distance() & 2 != 0);
            // Two less, in the two bits that matter.
            update.carried.0 ^= u64::from(falls) << 57;
            let row = select_unpredictable(falls, MAX_PARTS, update.part.into());
            let (hopes, rise) =
                (&mut self.hopes[candidate.id()], self.rises[row % (2 * MAX_PARTS)]);
            *hopes = std::array::from_fn(|view| hopes[view].wrapping_add(rise[view]));
            let excess = hopes.map(|hope| hope.saturating_sub(candidate.limit));
            fits[index] = excess == [0; MAX_VIEWS];
        }
        retain(live, &fits[..count])
    }
}
