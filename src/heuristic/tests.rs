//! The heuristics against true distances, on every board that can reach a goal.

#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../tests/suite/common/oracle.rs"]
mod oracle;

use super::{Estimator, LinearConflict, Manhattan, Misplaced, Tables};
use crate::budget::{Budget, Meter};
use crate::puzzle::{BLANK, Label, Labels, Move, Puzzle};
use crate::{Board, Goal, Solver};

fn labels(start: &str, goal: &str) -> Labels {
    Puzzle::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap().labels().unwrap()
}

fn tables(labels: &Labels) -> Tables {
    Solver::in_memory().estimator(labels, &Meter::start(&Budget::new(), None)).unwrap()
}

fn estimate(estimator: &impl Estimator, cells: &[Label]) -> u32 {
    estimator.bound(estimator.start(cells))
}

/// Checks all that [`Estimator`] promises of one board, and of the move `step` from it.
fn check(estimator: &impl Estimator, labels: &Labels, cells: &[Label], step: Move) -> u32 {
    let (memo, mut next) = (estimator.start(cells), cells.to_vec());
    let h = estimator.bound(memo);
    assert_eq!(h == 0, cells == labels.goal, "{cells:?}");
    let to = cells.iter().position(|&label| label == BLANK).unwrap();
    if let Some(from) = labels.shape.neighbour(to, step) {
        next.swap(from, to);
        let carried = estimator.bound(estimator.after(memo, &next, from, to));
        assert_eq!(carried, estimate(estimator, &next), "{cells:?} after {step}");
        assert!(carried.abs_diff(h) <= 1, "{cells:?} after {step}");
    }
    h
}

/// Checks each heuristic on each board that reaches `goal`, and counts those boards.
fn check_every_board(goal: &str) -> usize {
    let (labels, goal) = (labels(goal, goal), goal.parse::<Board>().unwrap());
    let (misplaced, manhattan) = (Misplaced::new(&labels), Manhattan::new(&labels));
    let (conflicts, tables) = (LinearConflict::new(&labels), tables(&labels));
    let (codes, distances) = (oracle::cells(&goal), oracle::distances(&goal));
    let label = |code| labels.goal[codes.iter().position(|other| other == code).unwrap()];
    for (board, &distance) in &distances {
        let cells: Vec<Label> = board.iter().map(label).collect();
        let step = Move::ALL[(distance + usize::from(cells[0])) % 4];
        let rising = [
            check(&misplaced, &labels, &cells, step),
            check(&manhattan, &labels, &cells, step),
            check(&conflicts, &labels, &cells, step),
            distance as u32,
        ];
        assert!(rising.is_sorted(), "{cells:?}: {rising:?}");
        assert!(check(&tables, &labels, &cells, step) <= distance as u32, "{cells:?}");
    }
    distances.len()
}

#[test]
fn none_overestimates_any_8_puzzle_with_a_corner_blank() {
    assert_eq!(check_every_board("1 2 3/4 5 6/7 8 0"), 181_440);
}

#[test]
fn none_overestimates_any_8_puzzle_with_an_edge_blank() {
    assert_eq!(check_every_board("1 2 3/4 5 6/7 0 8"), 181_440);
}

#[test]
fn none_overestimates_any_8_puzzle_with_a_centre_blank() {
    assert_eq!(check_every_board("1 2 3/8 0 4/7 6 5"), 181_440);
}

#[test]
fn none_overestimates_with_repeated_tiles_or_on_narrow_boards() {
    assert_eq!(check_every_board("1 2 3/4 4 4/5 0 5"), 30_240);
    assert_eq!(check_every_board("1 1 1 1/2 1 0 1/1 1 3 1/1 1 1 1"), 3_360);
    assert_eq!(check_every_board("4 7/1 0/3 2/6 5"), 20_160);
    assert_eq!(check_every_board("3 0/1 2"), 12);
    assert_eq!(check_every_board("2 1 0 2 1/"), 5);
}

#[test]
fn a_carried_estimate_equals_a_fresh_one_on_large_boards() {
    for size in ["2x70", "70x3", "17x17"] {
        let goal = Goal::Snail.board(size.parse().unwrap());
        let boards = crate::generate::Boards::new(&goal, 1).zip(Move::ALL.repeat(25));
        for (start, step) in boards {
            let labels = Puzzle::new(start, goal.clone()).unwrap().labels().unwrap();
            check(&Manhattan::new(&labels), &labels, &labels.start, step);
            check(&LinearConflict::new(&labels), &labels, &labels.start, step);
        }
    }
}

#[test]
fn linear_conflict_counts_the_tiles_that_must_leave_a_line() {
    let added = |start, goal| {
        let labels = labels(start, goal);
        estimate(&LinearConflict::new(&labels), &labels.start)
            - estimate(&Manhattan::new(&labels), &labels.start)
    };
    // The repeated 9 adds nothing, and makes every arrangement solvable.
    assert_eq!(added("3 1 2/9 9 0", "1 2 3/9 9 0"), 2);
    assert_eq!(added("3 2 1/9 9 0", "1 2 3/9 9 0"), 4);
    assert_eq!(added("2 1 4 3/9 9 9 0", "1 2 3 4/9 9 9 0"), 4);
    assert_eq!(added("3 9/2 9/1 0", "1 9/2 9/3 0"), 4);
}

#[test]
fn the_textbook_board_has_the_textbook_estimates() {
    let labels = labels("724506831", "012345678");
    assert_eq!(estimate(&Misplaced::new(&labels), &labels.start), 8);
    assert_eq!(estimate(&Manhattan::new(&labels), &labels.start), 18);
    assert_eq!(estimate(&tables(&labels), &labels.start), 26);
}
