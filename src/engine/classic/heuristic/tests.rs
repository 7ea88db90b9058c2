//! The heuristics against true distances, on every board that can reach a goal.

#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../../../tests/suite/common/oracle.rs"]
mod oracle;

use std::sync::Arc;

use hashbrown::HashMap;

use super::{IncrementalHeuristic, LinearConflict, Manhattan, Misplaced, PdbHeuristic, Transport};
use crate::budget::{Budget, Meter};
use crate::engine::classic::pdb::{Tier, canonical_goal};
use crate::puzzle::{BLANK, Direction, Label, Labels, blank_of};
use crate::tables::TableManager;
use crate::{Board, Goal, Solver};

fn labels(start: &str, goal: &str) -> Labels {
    Labels::new(&start.parse().unwrap(), &goal.parse().unwrap()).unwrap()
}

fn tables(labels: &Labels) -> PdbHeuristic {
    let pdbs = Solver::in_memory().fixed_tables(labels, &Meter::start(&Budget::new(), None));
    PdbHeuristic::new(labels, pdbs.unwrap().unwrap()).unwrap()
}

/// PDBs that split the tiles in two, so that the bound is a sum and not an exact distance.
fn additive(labels: &Labels) -> PdbHeuristic {
    let (shape, goal) = canonical_goal(labels.shape, &labels.goal);
    let half = |parity| {
        let has = |&cell: &usize| goal[cell] != BLANK && goal[cell] % 2 == parity;
        (0..goal.len()).filter(has).map(|cell| 1 << cell).sum()
    };
    let tier = Tier::new(shape, &goal, vec![vec![half(0), half(1)]], None);
    let (tables, budget) = (TableManager::default(), Budget::new());
    let meter = Meter::start(&budget, None);
    let (collection, _) = tier.load(labels, &mut tables.store(&meter).unwrap()).unwrap();
    assert!(collection.exact().is_none() && collection.value(&labels.goal) == Some(0));
    PdbHeuristic::new(labels, Arc::new(collection)).unwrap()
}

/// Checks all that [`IncrementalHeuristic`] promises of a board and of every move from it, given
/// the value of each board when worked out in full.
fn check<H: IncrementalHeuristic>(
    heuristic: &H,
    labels: &Labels,
    cells: &[Label],
    start: impl Fn(&[Label]) -> H::State,
) -> u32 {
    let (state, to) = (start(cells), blank_of(cells));
    let h = heuristic.bound(state);
    assert_eq!(h == 0, cells == labels.goal, "{cells:?}");
    for from in Direction::ALL.into_iter().filter_map(|step| labels.shape.neighbour(to, step)) {
        let mut next = cells.to_vec();
        next.swap(from, to);
        let carried = heuristic.bound(heuristic.after(state, &next, from, to));
        assert_eq!(carried, heuristic.bound(start(&next)), "{cells:?} to {next:?}");
        assert!(carried.abs_diff(h) <= 1, "{cells:?} to {next:?}");
    }
    h
}

/// The checked value of each of `boards`, which hold all their own neighbours.
fn values(
    heuristic: impl IncrementalHeuristic,
    labels: &Labels,
    boards: &[Vec<Label>],
) -> Vec<u32> {
    let states: HashMap<_, _> =
        boards.iter().map(|cells| (&cells[..], heuristic.start(cells))).collect();
    boards.iter().map(|cells| check(&heuristic, labels, cells, |cells| states[cells])).collect()
}

/// Checks each heuristic on each board that reaches `goal`, and counts those boards.
fn check_every_board(goal: &str) -> usize {
    let (labels, goal) = (&labels(goal, goal), goal.parse::<Board>().unwrap());
    let codes = oracle::cells(&goal);
    let label = |code| labels.goal[codes.iter().position(|other| *other == code).unwrap()];
    let relabelled = |(board, distance): (oracle::Cells, usize)| {
        (board.into_iter().map(label).collect(), distance as u32)
    };
    let (boards, distances): (Vec<Vec<Label>>, Vec<u32>) =
        oracle::distances(&goal).into_iter().map(relabelled).unzip();
    let manhattan = values(Manhattan::new(labels), labels, &boards);
    let assert_between = |weaker: &[u32], values: Vec<u32>| {
        for (index, cells) in boards.iter().enumerate() {
            assert!((weaker[index]..=distances[index]).contains(&values[index]), "{cells:?}");
        }
    };
    assert_between(&values(Misplaced::new(labels), labels, &boards), manhattan.clone());
    let conflicts = values(LinearConflict::new(labels), labels, &boards);
    assert_between(&manhattan, conflicts.clone());
    assert_between(&conflicts, values(Transport::new(labels), labels, &boards));
    assert_between(&manhattan, values(tables(labels), labels, &boards));
    assert_between(&manhattan, values(additive(labels), labels, &boards));
    boards.len()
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
    assert_eq!(check_every_board("aaaa/aabb/bbb_"), 5_544);
    assert_eq!(check_every_board("3 0/1 2"), 12);
    assert_eq!(check_every_board("2 1 0 2 1/"), 5);
}

#[test]
fn a_carried_estimate_equals_a_fresh_one_on_large_boards() {
    for size in ["2x70", "70x3", "17x17"] {
        let goal = Goal::Snail.board(size.parse().unwrap());
        let boards = crate::generate::Boards::new(&goal, 1).take(25);
        for start in boards {
            let labels = Labels::new(&start, &goal).unwrap();
            let (manhattan, conflicts) = (Manhattan::new(&labels), LinearConflict::new(&labels));
            check(&manhattan, &labels, &labels.start, |cells| manhattan.start(cells));
            check(&conflicts, &labels, &labels.start, |cells| conflicts.start(cells));
        }
    }
}

#[test]
fn linear_conflict_counts_the_tiles_that_must_leave_a_line() {
    let added = |start, goal| {
        let labels = labels(start, goal);
        LinearConflict::new(&labels).value(&labels.start)
            - Manhattan::new(&labels).value(&labels.start)
    };
    // The repeated 9 adds nothing, and makes every arrangement solvable.
    assert_eq!(added("3 1 2/9 9 0", "1 2 3/9 9 0"), 2);
    assert_eq!(added("3 2 1/9 9 0", "1 2 3/9 9 0"), 4);
    assert_eq!(added("2 1 4 3/9 9 9 0", "1 2 3 4/9 9 9 0"), 4);
    assert_eq!(added("3 9/2 9/1 0", "1 9/2 9/3 0"), 4);
}

#[test]
fn equal_tiles_cannot_all_take_the_nearest_home() {
    let labels = labels("bb/bb/aa/aa/_c", "aa/aa/bb/bb/_c");
    assert_eq!(Manhattan::new(&labels).value(&labels.start), 12);
    assert_eq!(Transport::new(&labels).value(&labels.start), 16);
}
