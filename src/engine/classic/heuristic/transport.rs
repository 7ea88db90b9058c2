//! The strongest bound without tables: linear conflict, raised where equal tiles crowd.
//!
//! Manhattan distance sends every equal tile to the nearest cell that wants one, though they
//! cannot share it. Cut the board between two rows or columns: if one side has k more tiles of a
//! colour than it has in the goal, k of them must cross that cut. The sum over all cuts is the
//! earth mover's distance between the two boards' rows, plus that between their columns. It takes
//! the place of those tiles' Manhattan distance wherever it is greater.

use super::{IncrementalHeuristic, LinearConflict};
use crate::puzzle::{Label, Labels, tally};

/// At most this many colours are followed, which bounds the memory.
const MOST_COLOURS: usize = 64;

pub(crate) struct Transport {
    conflicts: LinearConflict,
    /// Each cell's row, and each cell's column.
    lines: [Vec<Label>; 2],
    /// By label, if it is a colour: for each axis and line, the goal's tiles up to that line.
    wanted: Vec<Option<Box<[Vec<i32>; 2]>>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    conflicts: u32,
    /// The colours' earth mover's distance, less their Manhattan distance.
    surplus: i32,
}

impl Transport {
    pub fn new(labels: &Labels) -> Self {
        let mut transport = Self {
            conflicts: LinearConflict::new(labels),
            lines: Default::default(),
            wanted: Vec::new(),
        };
        if labels.is_distinct() {
            return transport;
        }
        let (shape, counts) = (labels.shape, tally(labels.goal.iter().copied(), labels.kinds()));
        let line = |axis: usize, cell| shape.displacement(0, cell)[axis] as Label;
        transport.lines =
            [0, 1].map(|axis| (0..shape.cells()).map(|cell| line(axis, cell)).collect());
        let wanted = |(label, &count): (usize, &usize)| {
            let is_colour = count > 1 && count * MOST_COLOURS >= shape.cells();
            is_colour.then(|| {
                Box::new(
                    [0, 1].map(|axis| transport.running_counts(&labels.goal, label as Label, axis)),
                )
            })
        };
        transport.wanted = counts.iter().enumerate().map(wanted).collect();
        transport
    }

    /// How many cells a move may have to count.
    pub fn cells_read(&self) -> usize {
        self.lines[0].len()
    }

    /// For each line, the tiles `label` in it and before it.
    fn running_counts(&self, cells: &[Label], label: Label, axis: usize) -> Vec<i32> {
        let lines = &self.lines[axis];
        let mut counts = vec![0; usize::from(lines[lines.len() - 1]) + 1];
        for (&tile, &line) in cells.iter().zip(lines) {
            counts[usize::from(line)] += i32::from(tile == label);
        }
        (1..counts.len()).for_each(|line| counts[line] += counts[line - 1]);
        counts
    }
}

impl IncrementalHeuristic for Transport {
    type State = Bounds;

    fn start(&self, cells: &[Label]) -> Bounds {
        let mut surplus = 0;
        for (label, wanted) in (0..=Label::MAX).zip(&self.wanted) {
            let Some(wanted) = wanted else { continue };
            for (axis, wanted) in wanted.iter().enumerate() {
                let counts = self.running_counts(cells, label, axis);
                surplus +=
                    counts.iter().zip(wanted).map(|(has, wants)| (has - wants).abs()).sum::<i32>();
            }
            let places = (0..cells.len()).filter(|&cell| cells[cell] == label);
            surplus -=
                places.map(|cell| self.conflicts.manhattan.steps(label, cell) as i32).sum::<i32>();
        }
        Bounds { conflicts: self.conflicts.start(cells), surplus }
    }

    #[inline]
    fn after(&self, before: Bounds, cells: &[Label], from: usize, to: usize) -> Bounds {
        let (label, conflicts) =
            (cells[to], self.conflicts.after(before.conflicts, cells, from, to));
        let Some(Some(wanted)) = self.wanted.get(usize::from(label)) else {
            return Bounds { conflicts, ..before };
        };
        let axis = usize::from(self.lines[0][from] == self.lines[0][to]);
        let cut = self.lines[axis][from.min(to)];
        let is_before =
            |(&tile, &line): (&Label, &Label)| u16::from((tile == label) & (line <= cut));
        let count = cells.iter().zip(&self.lines[axis]).map(is_before).fold(0, u16::wrapping_add);
        let excess = i32::from(count) - wanted[axis][usize::from(cut)];
        let crossings = excess.abs() - (excess + if from < to { 1 } else { -1 }).abs();
        // A repeated tile is in no conflict, so its Manhattan distance is all that changed there.
        let steps = conflicts as i32 - before.conflicts as i32;
        Bounds { conflicts, surplus: before.surplus + crossings - steps }
    }

    #[inline]
    fn bound(&self, bounds: Bounds) -> u32 {
        bounds.conflicts + bounds.surplus.max(0) as u32
    }
}
