//! Linear conflict: Manhattan distance, plus two moves for each tile that must leave its line.
//!
//! Tiles in their own row cannot pass one another there. Those that stay are in increasing
//! order, so all but a longest increasing run must step out and back: `3 1 2` adds 2 and
//! `3 2 1` adds 4. Columns count alike. A repeated tile has no one line, and adds nothing.

use super::{IncrementalHeuristic, Manhattan};
use crate::puzzle::{BLANK, Label, Labels, Shape};

/// A row and a column, in that order, so that an axis is an index.
type Place = [u16; 2];
const NOWHERE: Place = [u16::MAX; 2];

pub(crate) struct LinearConflict {
    pub(super) manhattan: Manhattan,
    shape: Shape,
    places: Vec<Place>,
    /// For each label, its one place in the goal, if it has only one.
    homes: Vec<Place>,
}

impl LinearConflict {
    pub fn new(labels: &Labels) -> Self {
        let shape = labels.shape;
        let place = |cell| <[usize; 2]>::from(shape.row_col(cell)).map(|index| index as u16);
        let places: Vec<Place> = (0..shape.cells()).map(place).collect();
        let mut homes = vec![None; labels.kinds()];
        for (&label, &place) in labels.goal.iter().zip(&places) {
            let home = &mut homes[usize::from(label)];
            *home = Some(if home.is_none() && label != BLANK { place } else { NOWHERE });
        }
        let homes = homes.into_iter().flatten().collect();
        Self { manhattan: Manhattan::new(labels), shape, places, homes }
    }

    /// The moves added by row (`axis` 0) or column (`axis` 1) number `line`.
    #[inline]
    fn penalty(&self, axis: usize, line: u16, label_at: impl Fn(usize) -> Label) -> u32 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (first, stride, len) =
            if axis == 0 { (usize::from(line) * cols, 1, cols) } else { (line.into(), cols, rows) };
        // Patience sorting: a bit for the least last home of an increasing run of each length.
        // A tile that takes an earlier one's bit, rather than adding one, must leave.
        let mut tails = [0u64; Shape::MAX_SIDE / 64];
        let mut leaving = 0;
        for cell in (0..len).map(|index| first + index * stride) {
            let home = self.homes[usize::from(label_at(cell))];
            if home[axis] != line {
                continue;
            }
            let (word, bit) = (usize::from(home[1 - axis] / 64), 1 << (home[1 - axis] % 64));
            let mut above = !(bit - 1);
            for tails in &mut tails[word..len.div_ceil(64)] {
                let later = *tails & above;
                if later != 0 {
                    *tails ^= later & later.wrapping_neg();
                    leaving += 1;
                    break;
                }
                above = u64::MAX;
            }
            tails[word] |= bit;
        }
        2 * leaving
    }
}

impl IncrementalHeuristic for LinearConflict {
    type State = u32;

    fn start(&self, cells: &[Label]) -> u32 {
        let rows = (0..self.shape.rows()).map(|row| (0, row as u16));
        let cols = (0..self.shape.cols()).map(|col| (1, col as u16));
        let penalties = rows.chain(cols).map(|(axis, line)| self.penalty(axis, line, |c| cells[c]));
        self.manhattan.start(cells) + penalties.sum::<u32>()
    }

    #[inline]
    fn after(&self, state: u32, cells: &[Label], from: usize, to: usize) -> u32 {
        let state = self.manhattan.after(state, cells, from, to);
        // The tile keeps its order along its way, and matters only to its own line across it.
        let axis = usize::from(self.places[from][0] == self.places[to][0]);
        let line = self.homes[usize::from(cells[to])][axis];
        if line != self.places[from][axis] && line != self.places[to][axis] {
            return state;
        }
        let before = |cell| cells[if cell == from || cell == to { from + to - cell } else { cell }];
        state + self.penalty(axis, line, |cell| cells[cell]) - self.penalty(axis, line, before)
    }

    #[inline]
    fn bound(&self, state: u32) -> u32 {
        state
    }
}
