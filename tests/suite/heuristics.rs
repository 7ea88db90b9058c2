//! Raw heuristic values, the user's own heuristics, and weighted A*.

use crate::common::{board, letters, near_puzzle, oracle, puzzle, seeded};
use proptest::prelude::*;
use slidetab::compare::Comparison;
use slidetab::search::{Algorithm, CustomHeuristic, Heuristic, Search, Weight};
use slidetab::{Answer, Board, Puzzle, Solver, Status, Tile};

const SHAPES: &[(usize, usize)] = &[(1, 4), (2, 3), (3, 3), (2, 5)];

fn misplaced(board: &Board, goal: &Board) -> u64 {
    let pairs = board.tiles().iter().zip(goal.tiles());
    pairs.filter(|&(tile, wanted)| tile != wanted && *tile != Tile::Blank).count() as u64
}

/// Whatever steered the search, the answer claims only what plain BFS confirms.
fn assert_true(puzzle: &Puzzle, answer: &Answer, within: Option<u64>, fewest: u64) {
    assert!(answer.lower_bound.unwrap() <= fewest, "{answer}");
    if within.is_some_and(|most| most < fewest) {
        return assert_eq!(answer.status, Status::TooFar);
    }
    assert!(oracle::replays(puzzle, &letters(answer.moves.as_ref().unwrap())));
    assert!(answer.length().unwrap() <= within.unwrap_or(u64::MAX));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_users_copy_of_a_heuristic_searches_as_the_built_in_one(puzzle in near_puzzle(SHAPES, 16)) {
        let (solver, custom) = (Solver::in_memory(), CustomHeuristic::new("mine", misplaced).consistent());
        for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.is_informed()) {
            let search = Search::new(algorithm);
            let ours = solver.search(&puzzle, &search.with(Heuristic::Misplaced));
            let theirs = solver.search(&puzzle, &search.custom(&custom));
            prop_assert!(theirs.answer.is_optimal());
            prop_assert_eq!((theirs.answer.moves, theirs.expanded), (ours.answer.moves, ours.expanded));
        }
    }

    #[test]
    fn a_heuristic_that_overestimates_proves_nothing_false(puzzle in near_puzzle(SHAPES, 14)) {
        let fewest = oracle::solve(&puzzle).unwrap().len() as u64;
        let tripled = CustomHeuristic::new("tripled", |board, goal| 3 * misplaced(board, goal));
        for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.is_informed()) {
            for within in [None, Some(fewest), fewest.checked_sub(1)] {
                let search = Search::new(algorithm).within(within);
                let outcome = Solver::in_memory().search(&puzzle, &search.custom(&tripled));
                assert_true(&puzzle, &outcome.answer, within, fewest);
            }
        }
    }

    #[test]
    fn weighted_astar_stays_within_its_weight(puzzle in near_puzzle(SHAPES, 60), weight in 1.0..4.0) {
        let (fewest, weight) = (oracle::solve(&puzzle).unwrap().len() as u64, Weight::new(weight).unwrap());
        for within in [None, Some(fewest), fewest.checked_sub(1)] {
            let search = Search::new(Algorithm::AStar).weighted(weight).within(within);
            let answer = Solver::in_memory().search(&puzzle, &search).answer;
            assert_true(&puzzle, &answer, within, fewest);
            prop_assert!(answer.length().unwrap_or(0) as f64 <= weight.get() * fewest as f64);
        }
    }
}

#[test]
fn a_broken_promise_of_consistency_withdraws_the_proof() {
    let puzzle = puzzle("724506831", "012345678");
    let tripled = CustomHeuristic::new("tripled", |board, goal| 3 * misplaced(board, goal));
    let outcome = Solver::in_memory()
        .search(&puzzle, &Search::new(Algorithm::AStar).custom(&tripled.consistent()));
    assert_eq!((outcome.answer.status, outcome.answer.lower_bound), (Status::Solved, Some(18)));
}

#[test]
fn a_comparison_takes_weights_and_the_users_heuristics() {
    let (solver, astar) = (Solver::in_memory(), Search::new(Algorithm::AStar));
    let mine = CustomHeuristic::new("mine", misplaced);
    let comparison = Comparison::new(&solver, &[Algorithm::AStar], &[Heuristic::Misplaced])
        .and(astar.custom(&mine))
        .and(astar.weighted(Weight::new(2.5).unwrap()));
    let rows: Vec<_> = comparison.rows(&puzzle("724506831", "012345678")).collect();
    let names: Vec<_> = rows.iter().map(|row| row.search.to_string()).collect();
    assert_eq!(names, ["astar misplaced", "astar mine", "astar manhattan ×2.5"]);
    assert_eq!(rows[0].outcome.expanded, rows[1].outcome.expanded);
    assert!(rows[2].outcome.expanded < 1000 && !rows[1].outcome.answer.is_optimal());
}

#[test]
fn estimates_are_raw_values() {
    let (solver, goal) = (Solver::in_memory(), board("012345678"));
    let values = |text| {
        let value = |&heuristic| solver.estimator(&goal, heuristic).unwrap().estimate(&board(text));
        Heuristic::ALL.iter().map(value).collect::<Vec<_>>()
    };
    assert_eq!(values("724506831"), [8, 18, 18, 26].map(Some));
    // Three misplaced tiles, though every solution has an even length.
    assert_eq!(values("032415678")[0], Some(3));
    assert_eq!(values("021345678"), [Some(2), Some(2), Some(4), None]);
    assert_eq!(values("1 2/3 0"), [None; 4]);
    assert_eq!(values("012345679"), [None; 4]);
}
