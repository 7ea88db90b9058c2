//! A board as the expander holds it, in the fewest bytes that suit its guide.

use crate::puzzle::{BLANK, Label};
use crate::table::{Guide, MAX_PARTS, MAX_VIEWS, Spot};

/// The moves that a node's `path` holds.
pub(crate) const PATH_LEN: u16 = 32;
/// The largest bound that a node holds, with room for one more rise.
pub(crate) const MAX_BOUND: u8 = 250;

/// A number for each view. They fit one vector register, and are worked on all at once.
pub(super) type Lanes = [u8; MAX_VIEWS];

/// A board, with all that is carried along to bound it.
#[derive(Clone, Copy)]
pub(crate) struct Node<const CELLS: usize, const PARTS: usize> {
    pub cells: [u8; CELLS],
    pub(super) parts: [Carried; PARTS],
    /// Each view's bound.
    pub bounds: Lanes,
    /// The first moves that led here, two bits each, the latest lowest.
    pub path: u64,
    pub(super) pruner_state: u32,
    pub depth: u16,
    pub(super) blank: u8,
}

impl<const CELLS: usize, const PARTS: usize> Node<CELLS, PARTS> {
    /// The node for `cells`, or `None` if the guide's tables are unsound or its bound too large.
    pub fn root(guide: &Guide, labels: &[Label]) -> Option<Self> {
        let (measured, bounds) = guide.measure(labels)?;
        let bounds = bounds
            .iter()
            .all(|&bound| bound <= MAX_BOUND.into())
            .then(|| bounds.map(|bound| bound as u8))?;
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

/// A part's cells in 40 bits, its rank in 16, and above them its distance, of which two bits matter.
#[derive(Clone, Copy)]
pub(super) struct Carried(pub u64);

impl Carried {
    #[inline(always)]
    pub fn new(spot: Spot, distance: u64) -> Self {
        Self(spot.cells | u64::from(spot.rank) << 40 | distance << 56)
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot { cells: self.0 & ((1 << 40) - 1), rank: u32::from((self.0 >> 40) as u16) }
    }

    #[inline(always)]
    pub fn distance(self) -> u64 {
        self.0 >> 56
    }
}

/// Work that is compiled for each size of node. `PASSED` is one less than the shorter side.
pub(crate) trait WithNodes {
    type Output;

    fn run<const CELLS: usize, const PARTS: usize, const PASSED: usize>(self) -> Self::Output;
}

/// Runs `work` with the smallest nodes that suit `guide`, for copying them is much of the cost.
pub(crate) fn with_nodes<W: WithNodes>(guide: &Guide, work: W) -> W::Output {
    match (guide.shape.cells(), guide.parts()) {
        (..=16, ..=8) => work.run::<16, 8, 3>(),
        (..=32, ..=8) => work.run::<32, 8, 4>(),
        (..=32, ..=16) => work.run::<32, 16, 4>(),
        (..=32, _) => work.run::<32, MAX_PARTS, 4>(),
        _ => work.run::<64, MAX_PARTS, 5>(),
    }
}
