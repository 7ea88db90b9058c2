//! What a beam ranks boards by, beside their bound. It need not be admissible.
//!
//! Each tile is drawn to its home by a power of its distance round the walls, so that the farthest
//! tiles go first; more so if that home is far from the blank's. Tiles whose homes are neighbours
//! are drawn to each other, which lines them up before they enter a corridor. Equal tiles are drawn
//! to all their homes and repel each other, which is the energy distance between the sets of cells.
//!
//! The weights were fitted on random boards of up to 6×6 with up to a quarter walls.

use crate::puzzle::{BLANK, FAR, Label, Plan, Slide, Space};

/// The score of one step.
pub(super) const UNIT: i32 = 64;
const EXPONENT: f64 = 1.6;
/// The weights of the tiles whose homes are nearest to the blank's and farthest from it.
const WEIGHTS: (f64, f64) = (0.6, 1.4);
/// What a step between two tiles with neighbouring homes is worth.
const ATTRACTION: i16 = 3 * UNIT as i16;

pub(crate) struct Score {
    /// By label, then by cell.
    pulls: Vec<Vec<i32>>,
    /// By two labels: what a step between two such tiles is worth.
    bonds: Vec<Vec<i16>>,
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
        let goal = Plan::new(space, start)
            .map_or_else(|_| space.filled_goal(|_| ()), |plan| plan.goal(start));
        let kinds = space.counts.len();
        let is_named = |label: Label| label != BLANK && space.goal.contains(&Some(label));
        let homes = |label: Label| {
            (0..goal.len()).filter(|&cell| is_named(label) && goal[cell] == label).collect()
        };
        let homes: Vec<Vec<usize>> = (0..kinds as Label).map(homes).collect();
        let from_blank = &steps[goal.iter().position(|&label| label == BLANK).unwrap_or(0)];
        let farthest = f64::from(from_blank.iter().copied().max().unwrap_or(0).max(1));

        let (mut pulls, mut bonds) = (Vec::new(), vec![vec![0; kinds]; kinds]);
        for (label, own) in homes.iter().enumerate() {
            let shared = 2 * UNIT / (own.len() as f64).sqrt().max(1.0) as i32;
            let pull = |cell: usize| match own[..] {
                [home] => {
                    let weight = WEIGHTS.0
                        + (WEIGHTS.1 - WEIGHTS.0) * f64::from(from_blank[home]) / farthest;
                    (weight * f64::from(steps[home][cell]).powf(EXPONENT) * f64::from(UNIT)) as i32
                }
                _ => own.iter().map(|&home| shared * i32::from(steps[home][cell])).sum(),
            };
            pulls.push((0..space.len()).map(pull).collect());
            match own[..] {
                [] => {}
                [home] => {
                    let neighbours =
                        space.around(home as u16).map(|cell| usize::from(goal[usize::from(cell)]));
                    neighbours
                        .filter(|&other| homes[other].len() == 1)
                        .for_each(|other| bonds[label][other] = ATTRACTION);
                }
                _ => bonds[label][label] = -shared as i16,
            }
        }
        Self { pulls, bonds, steps }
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
        let (bonds, gaps) = (&self.bonds[label], self.steps[to].iter().zip(&self.steps[from]));
        let mut stretch = 0;
        for (&other, (&now, &before)) in cells.iter().zip(gaps) {
            stretch += i32::from(bonds[usize::from(other)]) * (i32::from(now) - i32::from(before));
        }
        // The tile itself was counted as one step nearer.
        pull + stretch + i32::from(bonds[label])
    }
}
