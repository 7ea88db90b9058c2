//! Gives each tile one goal cell, so that equal tiles can be treated as distinct.

use crate::puzzle::{Labels, Shape};

/// The puzzle with a home of its own for each tile. It stays solvable.
pub(super) fn with_distinct_tiles(labels: Labels) -> Labels {
    if labels.is_distinct() {
        return labels;
    }
    let by_label = |cells: &[u16]| {
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_by_cached_key(|&cell| usize::from(cells[cell]));
        order
    };
    let (mut tiles, mut targets) = (by_label(&labels.start), by_label(&labels.goal));
    let (mut first, mut equal_pair) = (0, None);
    for run in tiles.chunk_by_mut(|&a, &b| labels.start[a] == labels.start[b]) {
        pair_up(labels.shape, run, &mut targets[first..first + run.len()], false);
        if let [a, b, ..] = *run {
            equal_pair = Some((a, b));
        }
        first += run.len();
    }
    let mut homes = vec![0; tiles.len()];
    tiles.iter().zip(&targets).for_each(|(&tile, &target)| homes[tile] = target as u16);
    let mut distinct = Labels::from_homes(labels.shape, &homes, labels.goal_blank());
    if let Some((a, b)) = equal_pair.filter(|_| !distinct.has_right_parity()) {
        distinct.start.swap(a, b);
    }
    distinct
}

/// Orders both lists so that each tile meets a nearby target: halves both at their medians, by
/// rows and columns in turn.
fn pair_up(shape: Shape, tiles: &mut [usize], targets: &mut [usize], by_col: bool) {
    let half = tiles.len() / 2;
    if half == 0 {
        return;
    }
    for cells in [&mut *tiles, &mut *targets] {
        cells.select_nth_unstable_by_key(half, |&cell| {
            (if by_col { cell % shape.cols() } else { 0 }, cell)
        });
    }
    let (tiles, targets) = (tiles.split_at_mut(half), targets.split_at_mut(half));
    pair_up(shape, tiles.0, targets.0, !by_col);
    pair_up(shape, tiles.1, targets.1, !by_col);
}
