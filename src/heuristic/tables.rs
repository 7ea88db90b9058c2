//! The bound from pattern tables, a board at a time. The tuned search reads them in batches.

use std::sync::Arc;

use super::{Estimator, LinearConflict};
use crate::puzzle::{Label, Labels};
use crate::table::{Guide, MAX_PARTS};

/// A stored node holds a memo, so that follows only the first few of a guide's views.
const VIEWS: usize = 4;

/// The best view of a guide, or linear conflict on a board that has no tables.
pub(crate) enum Tables {
    Guided(Arc<Guide>),
    Unguided(LinearConflict),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Memo {
    /// Each part's distance modulo 4, four to a byte.
    residues: [u8; MAX_PARTS / 4],
    bounds: [u16; VIEWS],
}

impl Tables {
    pub fn new(labels: &Labels, guide: Option<Arc<Guide>>) -> Self {
        match guide.filter(|guide| guide.measure(&labels.start).is_some()) {
            Some(guide) => Self::Guided(guide),
            None => Self::Unguided(LinearConflict::new(labels)),
        }
    }
}

impl Memo {
    /// Stores a part's residue, and gives the one before.
    fn replace(&mut self, part: usize, residue: u32) -> u32 {
        let (byte, shift) = (&mut self.residues[part / 4], part % 4 * 2);
        let before = *byte >> shift & 3;
        *byte ^= (before ^ (residue % 4) as u8) << shift;
        before.into()
    }

    /// Without tables, the bound has the residues' room, for it may not fit sixteen bits.
    fn unguided(bound: u32) -> Self {
        Self { residues: u64::from(bound).to_le_bytes(), ..Self::default() }
    }
}

impl Estimator for Tables {
    type Memo = Memo;

    fn start(&self, cells: &[Label]) -> Memo {
        let guide = match self {
            Self::Guided(guide) => guide,
            Self::Unguided(conflicts) => return Memo::unguided(conflicts.start(cells)),
        };
        let (parts, bounds) = guide.measure(cells).expect("the board can reach the goal");
        let mut memo = Memo { bounds: std::array::from_fn(|view| bounds[view]), ..Memo::default() };
        for (part, &(_, distance)) in parts.iter().enumerate() {
            memo.replace(part, distance);
        }
        memo
    }

    fn after(&self, mut memo: Memo, cells: &[Label], from: usize, to: usize) -> Memo {
        let guide = match self {
            Self::Guided(guide) => guide,
            Self::Unguided(conflicts) => {
                return Memo::unguided(conflicts.after(self.bound(memo), cells, from, to));
            }
        };
        let (label, mut bounds) = (cells[to], memo.bounds);
        let mut add = |view: usize, change: i16| {
            if let Some(bound) = bounds.get_mut(view) {
                *bound = bound.wrapping_add_signed(change);
            }
        };
        for &part in guide.owners(label) {
            let residue = guide.residue(part, cells, from);
            let change = if (memo.replace(part, residue) + 1) % 4 == residue { 1 } else { -1 };
            guide.views_of(part).for_each(|view| add(view, change));
        }
        if guide.owners(label).is_empty() {
            let steps = guide.steps_home(label);
            (0..guide.views()).for_each(|view| add(view, steps[to] as i16 - steps[from] as i16));
        }
        memo.bounds = bounds;
        memo
    }

    fn bound(&self, memo: Memo) -> u32 {
        match self {
            Self::Guided(_) => memo.bounds.into_iter().fold(0, u16::max).into(),
            Self::Unguided(_) => u64::from_le_bytes(memo.residues) as u32,
        }
    }
}
