//! Draws a board that can reach the goal, each with the same chance.
//!
//! The boards that can reach one ending are its *orbit*. It has equally many boards for each place
//! of the blanks. So a draw places the blanks at random, and permutes each [`Part`] at random.

use super::endings::{MOST_WORK, endings};
use super::pieces::select;
use super::solvability::swaps;
use super::{BLANK, Freedom, Label, Part, Piece, Plan, Space};

/// How finely the chances of several orbits are told apart.
const RESOLUTION: usize = 1 << 31;

#[derive(Clone, Debug)]
pub(crate) struct SolvableBoards {
    /// A board of each orbit, and the share of all solvable boards in that orbit and those before.
    orbits: Vec<(Vec<Label>, f64)>,
}

impl SolvableBoards {
    /// It fails only if the goal's free cells take several kinds of tile, or leave too many ways
    /// for the blanks to end.
    pub fn new(space: &Space) -> Option<Self> {
        let mut spare = (0..=Label::MAX).zip(space.spare()).filter(|it| it.0 != BLANK && it.1 > 0);
        let filler = spare.next().map_or(BLANK, |(label, _)| label);
        if spare.next().is_some() {
            return None;
        }
        let (mut boards, mut work) = (Vec::<Vec<Label>>::new(), MOST_WORK);
        for ending in endings(space) {
            work = work.checked_sub(space.len() * (boards.len() + 1))?;
            let mut board: Vec<Label> = space.goal.iter().map(|it| it.unwrap_or(filler)).collect();
            ending.iter().for_each(|&cell| board[usize::from(cell)] = BLANK);
            let exact = Space { goal: board.iter().copied().map(Some).collect(), ..space.clone() };
            if boards.iter().all(|other| Plan::new(&exact, other).is_err()) {
                boards.push(board);
            }
        }
        let logs: Vec<f64> = boards.iter().map(|board| log_orbit_size(space, board)).collect();
        let largest = logs.iter().copied().fold(0.0, f64::max);
        let total = |logs: &[f64]| logs.iter().map(|log| (log - largest).exp()).sum::<f64>();
        let shares = (1..=logs.len()).map(|count| total(&logs[..count]) / total(&logs));
        Some(Self { orbits: boards.into_iter().zip(shares).collect() })
    }

    /// `index` must give a random number below the one that it gets.
    pub fn draw(&self, space: &Space, mut index: impl FnMut(usize) -> usize) -> Vec<Label> {
        let share = index(RESOLUTION) as f64 / RESOLUTION as f64;
        let (end, _) = &self.orbits[self.orbits.partition_point(|orbit| orbit.1 <= share)];
        let mut board = vec![BLANK; space.len()];
        for piece in Piece::all(space, end) {
            let end = piece.select(end);
            let to: Vec<u16> = Space::blanks_of(&end).collect();
            let from = permutation(end.len(), &mut index).into_iter().map(|cell| cell as u16);
            let from: Vec<u16> = from.take(to.len()).collect();
            for Part { sources, targets, freedom } in Part::all(&piece.space, &from, &to) {
                let order = allowed_permutation(freedom, targets.len(), &mut index);
                for (cell, place) in select(&piece.cells, &sources).into_iter().zip(order) {
                    board[usize::from(cell)] = end[usize::from(targets[place])];
                }
            }
        }
        board
    }
}

fn allowed_permutation(
    freedom: Freedom,
    len: usize,
    index: &mut impl FnMut(usize) -> usize,
) -> Vec<usize> {
    let mut order: Vec<usize> = match freedom {
        Freedom::Fixed | Freedom::Rotations => (0..len).collect(),
        Freedom::Even | Freedom::Any => permutation(len, index),
    };
    match freedom {
        Freedom::Rotations if len > 1 => order.rotate_left(index(len)),
        Freedom::Even if !swaps(order.clone()).is_multiple_of(2) => order.swap(0, 1),
        _ => {}
    }
    order
}

/// Fisher and Yates's shuffle.
fn permutation(len: usize, index: &mut impl FnMut(usize) -> usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    (1..len).for_each(|last| order.swap(last, index(last + 1)));
    order
}

/// The logarithm of the number of boards that can reach `end`.
fn log_orbit_size(space: &Space, end: &[Label]) -> f64 {
    let mut log = 0.0;
    for piece in Piece::all(space, end) {
        let end = piece.select(end);
        let blanks: Vec<u16> = Space::blanks_of(&end).collect();
        log += log_orders(end.iter().map(|&label| label.min(1)).collect());
        for Part { targets, freedom, .. } in Part::all(&piece.space, &blanks, &blanks) {
            let (labels, len) = (select(&end, &targets), targets.len());
            let is_period =
                |&shift: &usize| len % shift == 0 && labels.ends_with(&labels[..len - shift]);
            let is_distinct = || hashbrown::HashSet::<_>::from_iter(&labels).len() == len;
            log += match freedom {
                Freedom::Fixed => 0.0,
                Freedom::Rotations => ((1..=len).find(is_period).unwrap_or(1) as f64).ln(),
                Freedom::Even if is_distinct() => log_orders(labels) - 2f64.ln(),
                Freedom::Even | Freedom::Any => log_orders(labels),
            };
        }
    }
    log
}

/// The logarithm of the number of different orders of `labels`.
fn log_orders(mut labels: Vec<Label>) -> f64 {
    let log_factorial = |count: usize| (2..=count).map(|it| (it as f64).ln()).sum::<f64>();
    labels.sort_unstable();
    let repeats = labels.chunk_by(Label::eq).map(|equal| log_factorial(equal.len()));
    log_factorial(labels.len()) - repeats.sum::<f64>()
}
