//! Short solutions without proof: each is replayed, and claims no more than is true.

use std::sync::LazyLock;
use std::time::Duration;

use crate::common::{any_puzzle, letters, near_puzzle, oracle, seeded};
use proptest::prelude::*;
use slidetab::generate::Boards;
use slidetab::{Answer, Board, Budget, Cache, Goal, Limit, Puzzle, Query, Shape, Solver, Status};

/// Too few nodes for the optimal search, and too little memory for any but small tables.
static HASTY: LazyLock<Solver> =
    LazyLock::new(|| Solver::in_memory().budget(Budget::new().nodes(20_000).memory(16 << 20)));

fn check(puzzle: &Puzzle, answer: &Answer) {
    assert_eq!(
        Some(answer.moves.is_some()),
        puzzle.solvability().is_solvable(),
        "{:?}",
        answer.status
    );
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
    let sizes =
        [(5, 5, 1.3), (6, 6, 1.35), (10, 10, 2.05), (2, 256, 4.5), (256, 3, 4.6), (60, 60, 3.85)];
    for (rows, cols, most) in sizes {
        let puzzle = random(rows, cols);
        let answer = HASTY.answer(&puzzle, Query::Fast);
        check(&puzzle, &answer);
        assert!(answer.status == Status::Solved && !answer.is_optimal());
        let ratio = answer.length().unwrap() as f64 / answer.lower_bound.unwrap() as f64;
        assert!(ratio < most, "{rows}x{cols}: {ratio}");
    }
}

#[test]
fn the_usual_effort_gives_the_manual_s_lengths() {
    for (size, boards, published) in [("10x10", 4, 1_026.0), ("30x30", 1, 26_469.0)] {
        let goal = Goal::Standard.board(size.parse().unwrap());
        let length = |start| {
            let puzzle = Puzzle::new(start, goal.clone()).unwrap();
            let answer = Solver::in_memory().answer(&puzzle, Query::Fast);
            check(&puzzle, &answer);
            answer.length().unwrap() as f64
        };
        let mean = Boards::new(&goal, 5).take(boards).map(length).sum::<f64>() / boards as f64;
        assert!(mean < 1.04 * published, "{size}: {mean}");
    }
}

#[test]
fn every_way_of_ending_a_large_board_replays() {
    // The largest is reduced. The others are swept, toward a blank that is not in a corner.
    let solver = Solver::in_memory().budget(Budget::new().nodes(2_500_000));
    for (rows, cols, most) in [(32, 32, 2.3), (3, 60, 4.0), (14, 20, 2.0), (13, 13, 2.0)] {
        let puzzle = random(rows, cols);
        let answer = solver.answer(&puzzle, Query::Fast);
        check(&puzzle, &answer);
        let ratio = answer.length().unwrap() as f64 / answer.lower_bound.unwrap() as f64;
        assert!(ratio < most, "{rows}x{cols}: {ratio}");
    }
}

#[test]
fn colours_get_solutions_near_their_bound() {
    let solver = Solver::in_memory().budget(Budget::new().nodes(2_000_000).memory(16 << 20));
    for (side, colours, most) in [(6, 2, 110), (10, 2, 600), (7, 3, 220), (6, 24, 220)] {
        let (shape, tiles) = (Shape::new(side, side).unwrap(), (side * side - 1) as u32);
        let numbers = (0..tiles).map(|tile| 1 + tile * colours / tiles).chain([0]);
        let goal = Board::from_numbers(shape, numbers).unwrap();
        let puzzle = Puzzle::new(Boards::new(&goal, 2).next().unwrap(), goal).unwrap();
        let answer = solver.answer(&puzzle, Query::Fast);
        check(&puzzle, &answer);
        assert!(answer.length().unwrap() <= most, "{side}, {colours}: {}", answer.summary());
    }
}

#[test]
fn a_small_limit_builds_no_tables_and_the_fallback_can_be_declined() {
    let cache = tempfile::tempdir().unwrap();
    let budget = Budget::new().time(Duration::from_secs(60)).nodes(1000);
    let solver = Solver::in_memory().cache(Cache::new(cache.path())).budget(budget);
    check(&random(4, 4), &solver.answer(&random(4, 4), Query::Fast));
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);

    let solver = solver.budget(Budget::new().time(Duration::ZERO).without_fallback());
    for query in [Query::Fast, Query::Shortest, Query::AnyWithin(1 << 40)] {
        let answer = solver.answer(&random(30, 30), query);
        assert_eq!((answer.status, answer.moves), (Status::Limit(Limit::Time), None));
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
fn more_effort_never_gives_a_longer_solution() {
    let puzzle = random(7, 7);
    let lengths = [0, 50_000, 130_000, 400_000, 900_000, 2_000_000].map(|nodes| {
        let budget = Budget::new().time(Duration::from_secs(600)).nodes(nodes);
        let answer = Solver::in_memory().budget(budget).answer(&puzzle, Query::Fast);
        check(&puzzle, &answer);
        answer.length().unwrap()
    });
    assert!(
        lengths.is_sorted_by(|less, more| less >= more) && lengths[5] < lengths[0],
        "{lengths:?}"
    );
}
