//! The named algorithms in the library, against the plain oracle and the tuned solver.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::common::{any_puzzle, corpus_rows, letters, near_puzzle, oracle, puzzle, seeded};
use proptest::prelude::*;
use slidetab::compare::Comparison;
use slidetab::generate::Boards;
use slidetab::search::{Algorithm, Event, Heuristic, Search};
use slidetab::{Answer, Budget, Cancel, Goal, Limit, Puzzle, Solver, Status};

const SMALL: &[(usize, usize)] = &[(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2)];

fn every_search() -> Vec<Search<'static>> {
    Comparison::new(&Solver::in_memory(), Algorithm::ALL, Heuristic::ALL).searches().to_vec()
}

/// The first of Korf's boards, which is 57 moves from its goal.
fn hard() -> Puzzle {
    let start = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    Puzzle::with_goal(start, Goal::BlankFirst).unwrap()
}

/// Checks that an answer claims nothing false of a puzzle that needs `distance` moves.
fn assert_sound(answer: &Answer, puzzle: &Puzzle, distance: u64, search: &Search) {
    assert!(answer.lower_bound.unwrap() <= distance, "{search}: {answer:?}");
    if let Some(moves) = &answer.moves {
        assert!(oracle::replays(puzzle, &letters(moves)), "{search}: {answer:?}");
    }
    if answer.status == Status::Solved && search.algorithm() != Algorithm::Dfs {
        assert!(answer.is_optimal(), "{search}: {answer:?}");
    }
}

fn all_solutions(solver: &Solver, puzzle: &Puzzle) -> (Vec<String>, Answer) {
    let mut solutions = Vec::new();
    let answer = solver.all_solutions(puzzle, None, |moves| {
        solutions.push(letters(moves));
        ControlFlow::Continue(())
    });
    (solutions, answer)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_search_agrees_with_the_oracle(puzzle in any_puzzle(SMALL)) {
        let (solver, first) = (Solver::in_memory(), oracle::solve(&puzzle));
        for search in every_search() {
            let answer = solver.search(&puzzle, &search).answer;
            let Some(first) = &first else {
                prop_assert_eq!((answer.status.name(), answer.nodes), ("unsolvable", 0));
                continue;
            };
            prop_assert_eq!(answer.status, Status::Solved);
            assert_sound(&answer, &puzzle, first.len() as u64, &search);
            if matches!(search.algorithm(), Algorithm::Bfs | Algorithm::Dfid | Algorithm::IdaStar) {
                prop_assert_eq!(&letters(&answer.moves.unwrap()), first, "{}", search);
            }
        }
    }

    #[test]
    fn within_is_disproved_exactly_when_it_is_false(
        puzzle in near_puzzle(SMALL, 40),
        within in 0..16u64,
    ) {
        let (solver, distance) = (Solver::in_memory(), oracle::solve(&puzzle).unwrap().len() as u64);
        for search in every_search() {
            let answer = solver.search(&puzzle, &search.within(within)).answer;
            assert_sound(&answer, &puzzle, distance, &search);
            if distance <= within {
                prop_assert!(answer.length().is_some_and(|length| length <= within), "{}", search);
            } else {
                prop_assert_eq!(answer.status, Status::TooFar, "{}", search);
                prop_assert!(answer.lower_bound > Some(within), "{}", search);
            }
        }
    }

    #[test]
    fn a_search_cut_short_claims_only_what_it_has_proven(
        puzzle in near_puzzle(&[(2, 3), (3, 2)], 60),
        nodes in 0..200u64,
    ) {
        let solver = Solver::in_memory().budget(Budget::new().nodes(nodes));
        let distance = oracle::solve(&puzzle).unwrap().len() as u64;
        for search in every_search() {
            let answer = solver.search(&puzzle, &search).answer;
            assert_sound(&answer, &puzzle, distance, &search);
            prop_assert!(answer.nodes <= nodes);
            if answer.status != Status::Solved {
                prop_assert_eq!((answer.status, answer.nodes), (Status::Limit(Limit::Nodes), nodes));
            }
        }
    }

    #[test]
    fn all_solutions_are_the_shortest_paths_in_order(
        puzzle in near_puzzle(&[(1, 3), (2, 2), (2, 3), (3, 2)], 60),
    ) {
        let distances = oracle::distances(puzzle.goal());
        let mut paths = vec![(String::new(), oracle::cells(puzzle.start()))];
        for left in (0..distances[&paths[0].1]).rev() {
            let extend = |(path, cells): (String, oracle::Cells)| {
                let next = oracle::successors(&cells, puzzle.shape().cols()).into_iter();
                next.map(move |(letter, cells)| (format!("{path}{letter}"), cells))
            };
            paths = paths.into_iter().flat_map(extend).filter(|p| distances[&p.1] == left).collect();
        }
        let (solutions, answer) = all_solutions(&Solver::in_memory(), &puzzle);
        prop_assert!(answer.status == Status::Solved && answer.is_optimal());
        prop_assert_eq!(solutions, paths.into_iter().map(|path| path.0).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn boards_of_many_words_are_solved_optimally(
        puzzle in near_puzzle(&[(3, 12), (6, 6), (1, 40), (17, 17)], 10),
    ) {
        let (solver, distance) = (Solver::in_memory(), oracle::solve(&puzzle).unwrap().len() as u64);
        for search in every_search().iter().filter(|search| search.algorithm() != Algorithm::Dfs) {
            let answer = solver.search(&puzzle, search).answer;
            prop_assert_eq!(answer.status, Status::Solved);
            assert_sound(&answer, &puzzle, distance, search);
        }
    }
}

#[test]
fn every_optimal_search_agrees_with_the_tables() {
    let solver = Solver::in_memory();
    for (size, distance) in [("3x3", 20), ("2x4", 24), ("4x4", 14)] {
        let goal = Goal::Snail.board(size.parse().unwrap());
        let mut boards = Boards::new(&goal, 4);
        for _ in 0..3 {
            let start = boards.at_distance(distance, &solver).unwrap();
            let puzzle = Puzzle::new(start, goal.clone()).unwrap();
            for search in every_search().iter().filter(|s| s.algorithm() != Algorithm::Dfs) {
                let answer = solver.search(&puzzle, search).answer;
                assert_eq!(answer.length(), Some(distance), "{search}");
                assert_sound(&answer, &puzzle, distance, search);
            }
        }
    }
}

#[test]
fn a_trace_shows_exactly_what_is_counted() {
    let (solver, puzzle) = (Solver::in_memory(), puzzle("4 3 5/2 0 1", "1 2 3/4 5 0"));
    for search in every_search() {
        let (mut expanded, mut generated, mut solution) = (Vec::new(), 0, Vec::new());
        let traced = solver.trace(&puzzle, &search, |event| {
            match event {
                Event::Expanded { number, parent, node, .. } => {
                    let (board, g) = match parent.zip(node.step) {
                        Some((parent, step)) => {
                            let (board, g): &(slidetab::Board, u64) =
                                &expanded[parent as usize - 1];
                            (board.after(&[step].into_iter().collect()).unwrap(), g + 1)
                        }
                        None => (puzzle.start().clone(), 0),
                    };
                    assert_eq!((&node.board(), node.g), (&board, g), "{search}");
                    expanded.push((board, g));
                    assert_eq!(number, expanded.len() as u64);
                }
                Event::Generated { .. } => generated += 1,
                Event::OnSolution { node, .. } => solution.extend(node.step),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        for outcome in [traced, solver.search(&puzzle, &search)] {
            assert_eq!(
                (outcome.expanded, outcome.answer.nodes),
                (expanded.len() as u64, generated)
            );
            assert_eq!(outcome.answer.moves, Some(solution.iter().copied().collect()));
        }
        if let Algorithm::Bfs | Algorithm::Dijkstra | Algorithm::Dfs | Algorithm::AStar =
            search.algorithm()
        {
            let boards: HashSet<_> = expanded.iter().map(|(board, _)| board).collect();
            assert_eq!(boards.len(), expanded.len(), "{search} expands a board twice");
        }
    }
}

#[test]
fn the_branching_factor_is_that_of_a_uniform_tree_of_as_many_nodes() {
    let puzzle = puzzle("4 1 3/7 2 6/0 5 8", "1 2 3/4 5 6/7 8 0");
    for search in every_search() {
        let outcome = Solver::in_memory().search(&puzzle, &search);
        let (b, depth) = (outcome.branching_factor().unwrap(), outcome.answer.length().unwrap());
        let nodes: f64 = (1..=depth).map(|level| b.powi(level as i32)).sum();
        assert!((nodes / outcome.answer.nodes as f64 - 1.0).abs() < 1e-5, "{search}: {b}");
    }
}

#[test]
fn every_search_stops_for_time_memory_and_cancelling() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    let brief = Budget::new().time(Duration::from_millis(20));
    let budgets = [
        (brief.clone(), Limit::Time),
        (brief.memory(64), Limit::Memory),
        (Budget::new().cancel_with(cancelled), Limit::Cancelled),
    ];
    for (budget, limit) in budgets {
        let solver = Solver::in_memory().budget(budget);
        for search in Algorithm::ALL.iter().copied().map(Search::new) {
            let answer = solver.search(&hard(), &search).answer;
            assert_eq!(answer.status, Status::Limit(limit), "{search}");
            assert_sound(&answer, &hard(), 57, &search);
        }
    }
}

#[test]
fn deep_searches_need_no_call_stack() {
    let deep = || {
        let puzzle = puzzle("8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/7 8 0");
        let solver = Solver::in_memory().budget(Budget::new().nodes(1_000_000));
        let dfs = Search::new(Algorithm::Dfs);
        let answer = solver.search(&puzzle, &dfs).answer;
        assert!(answer.length() > Some(5_000) && !answer.is_optimal());
        assert_sound(&answer, &puzzle, 31, &dfs);
        assert!(solver.search(&hard(), &dfs.within(u64::MAX)).largest_frontier > 100_000);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn astar_keeps_at_most_48_bytes_a_15_puzzle_state() {
    let mut solver = Solver::in_memory();
    // The sizes fall on all sides of the points where the closed set doubles.
    for nodes in (10..20).map(|step| step * 6_000) {
        solver = solver.budget(Budget::new().nodes(nodes));
        for &heuristic in Heuristic::ALL {
            let outcome = solver.search(&hard(), &Search::new(Algorithm::AStar).with(heuristic));
            assert!(outcome.stored > 10_000, "{heuristic}: {outcome:?}");
            assert!(outcome.memory <= 48 * outcome.stored, "{heuristic}: {outcome:?}");
        }
    }
}

#[test]
#[ignore = "reads SLIDETAB_CORPUS"]
fn rosettas_board_has_exactly_its_two_published_solutions() {
    let rows = corpus_rows("reference/rosetta.tsv");
    let mut published: Vec<_> = rows.iter().map(|row| row[3].to_uppercase()).collect();
    published.sort();
    let (solutions, answer) =
        all_solutions(&Solver::in_memory(), &puzzle(&rows[0][0], &rows[0][1]));
    assert_eq!((solutions, answer.status), (published, Status::Solved));
}
