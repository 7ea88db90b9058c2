//! Short solutions without proof: each is replayed, and claims no more than is true.

use std::sync::LazyLock;
use std::time::Duration;

use crate::common::{any_puzzle, letters, near_puzzle, oracle, seeded};
use proptest::prelude::*;
use slidetab::generate::Boards;
use slidetab::{Answer, Budget, Goal, Puzzle, Query, Shape, Solver, Status};

/// Too few nodes for the optimal search, and too little memory for any but small tables.
static HASTY: LazyLock<Solver> =
    LazyLock::new(|| Solver::in_memory().budget(Budget::new().nodes(20_000).memory(16 << 20)));

fn check(puzzle: &Puzzle, answer: &Answer) {
    assert_eq!(answer.moves.is_some(), puzzle.solvability().is_solvable(), "{:?}", answer.status);
    if let Some(moves) = &answer.moves {
        assert!(oracle::replays(puzzle, &letters(moves)));
        assert!(answer.lower_bound.unwrap() <= moves.len() as u64);
    }
}

fn random(rows: usize, cols: usize) -> Puzzle {
    let goal = Goal::Snail.board(Shape::new(rows, cols).unwrap());
    Puzzle::new(Boards::new(&goal, 4).next().unwrap(), goal).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_shape_goal_and_tiles_get_a_solution_that_replays(
        puzzle in any_puzzle(&[(1, 9), (2, 2), (2, 3), (3, 3), (2, 11), (9, 2), (3, 8), (5, 5), (6, 7), (9, 9)]),
    ) {
        let stopped_at_once = Solver::in_memory().budget(Budget::new().nodes(0));
        check(&puzzle, &stopped_at_once.solve(&puzzle));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_bound_is_true_and_optimal_means_optimal(
        puzzle in prop_oneof![any_puzzle(&[(2, 2), (2, 4), (3, 3)]), near_puzzle(&[(4, 4), (8, 8)], 10)],
    ) {
        let answer = HASTY.answer(&puzzle, Query::Fast);
        check(&puzzle, &answer);
        let shortest = oracle::solve(&puzzle).map(|moves| moves.len() as u64);
        prop_assert_eq!(answer.lower_bound.is_some(), shortest.is_some());
        prop_assert!(answer.lower_bound.zip(shortest).is_none_or(|(bound, fewest)| bound <= fewest));
        prop_assert!(!answer.is_optimal() || answer.length() == shortest);
    }
}

#[test]
fn large_boards_take_moves_in_step_with_their_size() {
    for (rows, cols) in [(5, 5), (6, 6), (10, 10), (2, 256), (256, 3), (60, 60)] {
        let puzzle = random(rows, cols);
        let answer = HASTY.answer(&puzzle, Query::Fast);
        check(&puzzle, &answer);
        assert!(answer.status == Status::Solved && !answer.is_optimal());
        assert!(answer.length().unwrap() < 6 * answer.lower_bound.unwrap(), "{rows}x{cols}");
    }
}

#[test]
fn no_time_at_all_still_gives_a_first_solution() {
    let puzzle = random(30, 30);
    let solver = Solver::in_memory().budget(Budget::new().time(Duration::ZERO));
    let answer = solver.answer(&puzzle, Query::Fast);
    check(&puzzle, &answer);
    assert_eq!(answer.status, Status::Solved);
}

#[test]
fn more_effort_buys_a_shorter_solution() {
    let puzzle = random(5, 5);
    let quick = Solver::in_memory().budget(Budget::new().nodes(0)).solve(&puzzle);
    let patient = Budget::new().time(Duration::from_secs(600)).nodes(3_000_000).memory(24 << 20);
    let better = Solver::in_memory().budget(patient).answer(&puzzle, Query::Fast);
    check(&puzzle, &better);
    assert!(3 * better.length().unwrap() < 2 * quick.length().unwrap());
}
