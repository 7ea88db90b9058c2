//! A potential for the blank that cancels the mean pull of the tiles.
//!
//! On a shuffled board tiles want to move inwards on average, so a search that pleases them
//! drives the blank into a corner and stalls. The potential is the least-squares fit to that
//! pull, which solves a Poisson equation over the cells. A cosine transform of each row turns
//! that into one tridiagonal system for each wave, down the columns.

use std::f32::consts::PI;

use crate::puzzle::Shape;

pub(super) struct Potential {
    shape: Shape,
    values: Vec<f32>,
    /// The orthonormal cosine transform, by column and wave, and its inverse.
    transforms: [Vec<f32>; 2],
    /// By row and wave: one over the pivot of Gaussian elimination.
    pivots: Vec<f32>,
    waves: Vec<f32>,
}

impl Potential {
    pub fn new(shape: Shape) -> Self {
        let (rows, cols) = (shape.rows(), shape.cols());
        let angle = |wave: usize| PI * wave as f32 / cols as f32;
        let entry = |col: usize, wave: usize| {
            let norm = (if wave == 0 { 1.0 } else { 2.0 } / cols as f32).sqrt();
            norm * (angle(wave) * (col as f32 + 0.5)).cos()
        };
        let forward = (0..cols * cols).map(|index| entry(index / cols, index % cols)).collect();
        let inverse = (0..cols * cols).map(|index| entry(index % cols, index / cols)).collect();
        let mut pivots = vec![0.0; shape.cells()];
        for (row, wave) in (0..shape.cells()).map(|cell| shape.row_col(cell)) {
            // The last row of the constant wave is tied to 0, for a potential has no level.
            let edges = usize::from(row > 0) + usize::from(row + 1 < rows || wave == 0);
            let above = if row > 0 { pivots[(row - 1) * cols + wave] } else { 0.0 };
            pivots[row * cols + wave] =
                1.0 / (edges as f32 + 2.0 - 2.0 * angle(wave).cos() - above);
        }
        let zeros = vec![0.0; shape.cells()];
        Self { shape, values: zeros.clone(), transforms: [forward, inverse], pivots, waves: zeros }
    }

    #[inline(always)]
    pub fn at(&self, row: usize, col: usize) -> i64 {
        self.values[row * self.shape.cols() + col] as i64
    }

    /// Makes a cell less attractive until the next fit.
    pub fn raise(&mut self, row: usize, col: usize, amount: f32) {
        self.values[row * self.shape.cols() + col] += amount;
    }

    /// Fits the potential to the tiles, given the rows and columns by which each is past its home.
    pub fn fit(&mut self, displacement: impl Fn(usize, usize) -> [f32; 2]) {
        let Self { shape, values, transforms: [forward, inverse], pivots, waves } = self;
        let (rows, cols) = (shape.rows(), shape.cols());
        values.fill(0.0);
        for row in 0..rows {
            for col in 0..cols {
                // The tile pulls along each edge that it lies on.
                let (cell, [down, right]) = (row * cols + col, displacement(row, col));
                values[cell - cols * usize::from(row > 0)] -= down;
                values[cell + cols * usize::from(row + 1 < rows)] += down;
                values[cell - usize::from(col > 0)] -= right;
                values[cell + usize::from(col + 1 < cols)] += right;
            }
        }
        transform_rows(values, forward, waves, cols);
        for cell in cols..waves.len() {
            waves[cell] += waves[cell - cols] * pivots[cell - cols];
        }
        for cell in (0..waves.len()).rev() {
            waves[cell] = (waves[cell] + waves.get(cell + cols).unwrap_or(&0.0)) * pivots[cell];
        }
        transform_rows(waves, inverse, values, cols);
    }
}

/// Multiplies each row of `from` by a square `matrix`.
fn transform_rows(from: &[f32], matrix: &[f32], to: &mut [f32], cols: usize) {
    to.fill(0.0);
    for (from, to) in from.chunks(cols).zip(to.chunks_mut(cols)) {
        for (&factor, line) in from.iter().zip(matrix.chunks(cols)) {
            to.iter_mut().zip(line).for_each(|(sum, entry)| *sum += factor * entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pull_toward_one_cell_has_the_squared_distance_as_its_potential() {
        let mut potential = Potential::new(Shape::new(30, 17).unwrap());
        potential.fit(|row, col| [row as f32 - 9.0, col as f32 - 4.0]);
        for (row, col) in [(0, 0), (29, 16), (9, 12), (20, 4)] {
            let squared = (row as i64 - 9).pow(2) + (col as i64 - 4).pow(2);
            assert!((potential.at(row, col) - potential.at(9, 4) - squared).abs() <= 2);
        }
    }
}
