//! What a pruner will take, known without building it. The rates are rough measurements.

use super::Pruner;
use crate::puzzle::{Direction, Shape};
use crate::tables::TableSpec;

/// The seconds that one core takes to build it.
pub(crate) fn build_seconds(shape: Shape, depth: usize) -> f64 {
    sequences(shape, depth).iter().sum::<f64>() * 1.5e-7
}

impl Pruner {
    pub fn spec(shape: Shape, depth: usize, threads: usize) -> TableSpec {
        let sequences = sequences(shape, depth);
        let (all, most) =
            (sequences.iter().sum::<f64>(), sequences.into_iter().fold(0.0, f64::max));
        TableSpec {
            subject: Self::subject(shape, depth),
            bytes: all / 2.0 + 65_536.0,
            scratch_bytes: most * 80.0 * threads.clamp(1, shape.cells()) as f64 + all * 3.0,
            build_seconds: build_seconds(shape, depth),
            index_seconds: 0.0,
            is_worth_saving: true,
        }
    }
}

/// How many sequences of `depth` moves, none undoing the last, start in each cell.
fn sequences(shape: Shape, depth: usize) -> Vec<f64> {
    let neighbours = shape.neighbours();
    // By cell and by first move.
    let mut counts: Vec<[f64; 4]> =
        neighbours.iter().map(|around| around.map(|to| to.map_or(0.0, |_| 1.0))).collect();
    for _ in 1..depth {
        let longer = |around: &[Option<u16>; 4]| {
            Direction::ALL.map(|step| {
                let onward = around[step as usize].map_or([0.0; 4], |to| counts[usize::from(to)]);
                onward.iter().sum::<f64>() - onward[step.opposite() as usize]
            })
        };
        counts = neighbours.iter().map(longer).collect();
    }
    counts.iter().map(|by_move| by_move.iter().sum()).collect()
}
