//! What a beam ranks boards by, beside their bound. It need not be admissible.
//!
//! Each tile is drawn to its home by its distance round the walls, to the power 1.5, so that the
//! farthest tiles go first. Equal tiles are drawn to all their homes and repel each other, which
//! is the energy distance between the two sets of cells.

use crate::puzzle::{BLANK, FAR, Label, Plan, Slide, Space};

/// The score of one step.
pub(super) const UNIT: i32 = 64;

pub(crate) struct Score {
    /// By label, then by cell.
    pulls: Vec<Vec<i32>>,
    /// By label: what a step between two such tiles is worth.
    repulsions: Vec<i32>,
    /// The steps between any two cells.
    steps: Vec<Vec<u16>>,
}

impl Score {
    /// Larger boards get no beam.
    pub const MAX_CELLS: usize = 400;

    pub fn new(space: &Space, start: &[Label]) -> Self {
        let near = |cell| {
            space.steps_to([cell]).into_iter().map(|it| if it == FAR { 0 } else { it }).collect()
        };
        let steps: Vec<Vec<u16>> = (0..space.len() as u16).map(near).collect();
        let goal =
            Plan::new(space, start).map_or_else(|_| space.filled_goal(|_| ()), |plan| plan.goal());
        let (mut pulls, mut repulsions) = (Vec::new(), Vec::new());
        for label in 0..space.counts.len() as Label {
            let is_named = label != BLANK && space.goal.contains(&Some(label));
            let homes: Vec<usize> =
                (0..goal.len()).filter(|&cell| is_named && goal[cell] == label).collect();
            let weight = 2 * UNIT / (homes.len() as f64).sqrt().max(1.0) as i32;
            let pull = |cell: usize| match homes[..] {
                [home] => (f64::from(steps[home][cell]).powf(1.5) * f64::from(UNIT)) as i32,
                _ => homes.iter().map(|&home| weight * i32::from(steps[home][cell])).sum(),
            };
            pulls.push((0..space.len()).map(pull).collect());
            repulsions.push(if homes.len() > 1 { weight } else { 0 });
        }
        Self { pulls, repulsions, steps }
    }

    /// What `slide` has added to the score of `cells`, the board after it.
    #[inline]
    pub(super) fn change(
        &self,
        space: &Space,
        cells: &[Label],
        slide: Slide,
        scratch: &mut Vec<Label>,
    ) -> i32 {
        if slide.tiles == 1 {
            return self.step(cells, slide.to.into(), slide.from.into());
        }
        scratch.clear();
        scratch.extend(cells);
        let undo = |(to, from): (usize, usize)| {
            let change = self.step(scratch, to, from);
            scratch.swap(from, to);
            change
        };
        space.steps(slide.reversed()).map(undo).sum()
    }

    /// The same for the tile that has gone from `from` to `to`.
    #[inline]
    fn step(&self, cells: &[Label], from: usize, to: usize) -> i32 {
        let label = usize::from(cells[to]);
        let pull = self.pulls[label][to] - self.pulls[label][from];
        if self.repulsions[label] == 0 {
            return pull;
        }
        let gaps = cells.iter().zip(self.steps[to].iter().zip(&self.steps[from]));
        let widened = gaps.map(|(&other, (&now, &before))| {
            i32::from(other == cells[to]) * (i32::from(now) - i32::from(before))
        });
        // The tile itself was counted as one step nearer.
        pull - self.repulsions[label] * (widened.sum::<i32>() + 1)
    }
}
