//! Finishes a roughly sorted board with overlapping windows, each solved as a small puzzle.
//!
//! In a window, a tile whose home lies outside takes the nearest cell whose own tile is outside.
//! So a window leaves disorder only along its edges, where the windows that follow overlap it.
//!
//! ```text
//! 1 → 2 → 3      The windows wind through the board,
//! 6 ← 5 ← 4      and end in the corner
//! 7 → 8 → 9      where the blank belongs.
//! ```

use std::ops::Range;

use crate::budget::Limit;
use crate::puzzle::{Direction, Labels, Shape, Solution};

/// The side of a window, and the least by which two overlap.
const SIDE: usize = 9;
const OVERLAP: usize = 3;

/// A part of the board: its rows and its columns.
type Window = [Range<usize>; 2];

/// Moves that solve a board of distinct tiles, with `solve` for each window.
pub(super) fn sweep(
    labels: &Labels,
    mut solve: impl FnMut(&Labels) -> Result<Option<Solution>, Limit>,
) -> Result<Option<Vec<Direction>>, Limit> {
    let shape = labels.shape;
    // For the sweep, the goal's blank is slid to the last corner.
    let to_corner = straight(shape, labels.goal_blank(), shape.cells() - 1);
    let cornered = Labels { start: labels.goal.clone(), ..labels.clone() }.after(&to_corner).start;
    let (windows, blank) = (windows(shape), labels.start_blank());
    let mut moves = straight(shape, blank, nearest_in(shape, &windows[0], blank));
    let mut board = Labels::relabelled(shape, &labels.start, &cornered).after(&moves);
    let mut last_window = vec![0; shape.cells()];
    for (index, window) in windows.iter().enumerate() {
        cells(shape, window).for_each(|cell| last_window[cell] = index);
    }
    for (index, planned) in windows.iter().enumerate() {
        let mut places = vec![0; shape.cells()];
        board
            .homes()
            .into_iter()
            .enumerate()
            .for_each(|(cell, home)| places[usize::from(home)] = cell);
        // It grows to hold the blank, and each tile that no later window could take home.
        let due = cells(shape, planned).filter(|&cell| last_window[cell] == index);
        let held = due.map(|tile| places[tile]).chain([board.start_blank()]);
        let window = held.fold(planned.clone(), |[rows, cols], cell| {
            let (row, col) = shape.row_col(cell);
            [rows.start.min(row)..rows.end.max(row + 1), cols.start.min(col)..cols.end.max(col + 1)]
        });
        let puzzle = puzzle_in(&board, &places, &window, windows.get(index + 1).unwrap_or(planned));
        let Some(found) = solve(&puzzle)? else { return Ok(None) };
        board = board.after(found.directions());
        moves.extend(found.directions());
    }
    moves.extend(to_corner.iter().rev().map(|step| step.opposite()));
    Ok(Some(moves))
}

fn cells(shape: Shape, [rows, cols]: &Window) -> impl Iterator<Item = usize> {
    rows.clone().flat_map(move |row| cols.clone().map(move |col| row * shape.cols() + col))
}

fn windows(shape: Shape) -> Vec<Window> {
    let [bands, spans] = [shape.rows(), shape.cols()].map(|len| {
        let spare = len.saturating_sub(SIDE);
        let gaps = spare.div_ceil(SIDE - OVERLAP);
        let firsts = (0..=gaps).map(|index| index * spare / gaps.max(1));
        firsts.map(|first| first..len.min(first + SIDE)).collect::<Vec<_>>()
    });
    let mut windows = Vec::new();
    for (index, rows) in bands.iter().enumerate() {
        let first = windows.len();
        windows.extend(spans.iter().map(|cols| [rows.clone(), cols.clone()]));
        if (bands.len() - index) % 2 == 0 {
            windows[first..].reverse();
        }
    }
    windows
}

/// The cell of `window` that is nearest to `cell`.
fn nearest_in(shape: Shape, [rows, cols]: &Window, cell: usize) -> usize {
    let (row, col) = shape.row_col(cell);
    row.clamp(rows.start, rows.end - 1) * shape.cols() + col.clamp(cols.start, cols.end - 1)
}

/// The blank's moves from one cell to another: across, then up or down.
fn straight(shape: Shape, from: usize, to: usize) -> Vec<Direction> {
    let [rows, cols] = shape.displacement(from, to);
    let across =
        vec![if cols < 0 { Direction::Left } else { Direction::Right }; cols.unsigned_abs()];
    [across, vec![if rows < 0 { Direction::Up } else { Direction::Down }; rows.unsigned_abs()]]
        .concat()
}

/// The solvable puzzle in `window` that leaves the blank, and the tiles of `next`, in `next`.
/// `places` has the cell of each tile, by its home.
fn puzzle_in(
    board: &Labels,
    places: &[usize],
    window @ [rows, cols]: &Window,
    next: &Window,
) -> Labels {
    let (shape, blank, homes) = (board.shape, board.start_blank(), board.homes());
    let outside = |window, cell| shape.steps_between(cell, nearest_in(shape, window, cell));
    let home = |cell: usize| usize::from(homes[cell]);
    let stays = |cell: usize| cell != blank && outside(window, home(cell)) == 0;
    let mut vacant: Vec<usize> = cells(shape, window)
        .filter(|&home| places[home] == blank || outside(window, places[home]) > 0)
        .collect();
    // Each cell, and the one that its tile is to end in. The most urgent choose first.
    let mut targets: Vec<(usize, usize)> =
        cells(shape, window).map(|cell| (cell, home(cell))).collect();
    let mut strays: Vec<_> = targets.iter_mut().filter(|(cell, _)| !stays(*cell)).collect();
    strays
        .sort_by_cached_key(|&&mut (cell, home)| (usize::from(cell != blank), outside(next, home)));
    for (cell, target) in strays {
        let is_urgent = *cell == blank || outside(next, *target) == 0;
        let cost = |&index: &usize| {
            let (to, from) = (vacant[index], if *cell == blank { vacant[index] } else { *cell });
            let detour = shape.steps_between(from, to) + shape.steps_between(to, *target);
            (usize::from(is_urgent) * outside(next, to), detour)
        };
        let best = (0..vacant.len()).min_by_key(cost).expect("each stray leaves a cell vacant");
        *target = vacant.swap_remove(best);
    }
    let place = |cell: usize| {
        let (row, col) = shape.row_col(cell);
        (row - rows.start) * cols.len() + col - cols.start
    };
    let homes: Vec<u16> = targets.iter().map(|&(_, target)| place(target) as u16).collect();
    let (part, blank_target) = (Shape::new(rows.len(), cols.len()), targets[place(blank)].1);
    let mut puzzle =
        Labels::from_homes(part.expect("it is part of a board"), &homes, place(blank_target));
    if !puzzle.has_right_parity() {
        // Two tiles change places where the next window will see to them.
        targets.remove(place(blank));
        targets.sort_by_cached_key(|&(_, target)| {
            (outside(next, target), shape.steps_between(target, blank_target))
        });
        puzzle.start.swap(place(targets[0].0), place(targets[1].0));
    }
    puzzle
}
