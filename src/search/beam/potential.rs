//! A potential for the blank that cancels the mean pull of the tiles.
//!
//! On a shuffled board tiles want to move inwards on average, so a search that pleases them
//! drives the blank into a corner and stalls. The potential is the least-squares fit to that
//! pull, which is the solution of a Poisson equation over the cells.

use crate::puzzle::Shape;

pub(super) struct Potential {
    shape: Shape,
    values: Vec<f32>,
    /// The equation's right-hand side.
    sources: Vec<f32>,
    /// By a displacement along one axis, plus 256: half the slope of its cost.
    pulls: [f32; 512],
}

impl Potential {
    /// The potential for a board, given the home of the tile in each cell.
    pub fn new(shape: Shape, homes: &[u16], blank: usize, costs: &[i32; 512]) -> Self {
        let pulls = std::array::from_fn(|way| {
            (costs[(way + 1).min(511)] - costs[way.max(1) - 1]) as f32 / 4.0
        });
        let zeros = vec![0.0; shape.cells()];
        let mut potential = Self { shape, values: zeros.clone(), sources: zeros, pulls };
        potential.relax(homes, blank, 4 * shape.rows().max(shape.cols()));
        potential
    }

    /// In the units of the squared distance.
    #[inline(always)]
    pub fn at(&self, cell: usize) -> i64 {
        self.values[cell] as i64
    }

    /// Follows a board that has changed, by sweeps of successive over-relaxation.
    pub fn relax(&mut self, homes: &[u16], blank: usize, sweeps: usize) {
        let Self { shape, values, sources, pulls } = self;
        let (rows, cols) = (shape.rows(), shape.cols());
        sources.fill(0.0);
        for (cell, &home) in homes.iter().enumerate().filter(|&(cell, _)| cell != blank) {
            let ((row, col), way) = (shape.row_col(cell), shape.displacement(home.into(), cell));
            for (index, len, stride, pull) in [(row, rows, cols, way[0]), (col, cols, 1, way[1])] {
                // The tile pulls along each edge that it lies on.
                let edges = [(index > 0).then(|| cell - stride), (index + 1 < len).then_some(cell)];
                for first in edges.into_iter().flatten() {
                    sources[first] -= pulls[(pull + 256) as usize];
                    sources[first + stride] += pulls[(pull + 256) as usize];
                }
            }
        }
        let factor = 2.0 / (1.0 + 3.0 / rows.max(cols) as f32);
        for _ in 0..sweeps {
            for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
                let cell = row * cols + col;
                let (mut sum, mut count) = (sources[cell], 0.0);
                for (is_there, offset) in [
                    (row > 0, -(cols as isize)),
                    (row + 1 < rows, cols as isize),
                    (col + 1 < cols, 1),
                    (col > 0, -1),
                ] {
                    if is_there {
                        (sum, count) =
                            (sum + values[cell.wrapping_add_signed(offset)], count + 1.0);
                    }
                }
                values[cell] += factor * (sum / count - values[cell]);
            }
        }
    }
}
