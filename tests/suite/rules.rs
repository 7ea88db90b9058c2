//! Walls, free cells, several blanks and multi-tile moves, in every combination, against BFS.

use std::ops::ControlFlow;

use proptest::prelude::*;
use slidetab::generate::{Boards, Distances, Selection};
use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::text::Notation;
use slidetab::{Answer, Budget, Goal, Metric, Puzzle, Query, Rules, Solver, Status, Verdict};

use crate::common::grid::Grid;
use crate::common::{board, corpus_rows, seeded};

pub const SMALL: &[(usize, usize)] =
    &[(1, 5), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (3, 4), (4, 3)];

/// A puzzle under random rules, with at most `most` arrangements. Half start at a shuffle, and half
/// at the end of a walk from the goal.
pub fn any_grid(shapes: &'static [(usize, usize)], most: f64) -> impl Strategy<Value = Grid> {
    let rules = (
        prop::sample::select(shapes),
        0..5usize,
        0..6usize,
        1..12usize,
        0..8usize,
        any::<[bool; 2]>(),
    );
    let grids = rules.prop_flat_map(|((rows, cols), walls, blanks, kinds, goal_kind, flags)| {
        let (cells, blanks) = (rows * cols, blanks.saturating_sub(2).max(1));
        let walls = walls.min(cells - blanks);
        let kinds = if goal_kind < 2 { cells } else { kinds };
        let tiles = (0..cells - walls - blanks).map(|tile| b"123456789abc"[tile % kinds]);
        let open: Vec<u8> = tiles.chain(vec![b'_'; blanks]).collect();
        let order = || Just(open.clone()).prop_shuffle();
        let places = Just((0..cells).collect::<Vec<_>>()).prop_shuffle();
        let (walk, sorted) = (prop::collection::vec(0..99usize, 60), open.clone());
        (order(), order(), places.clone(), places, 1..=cells, walk).prop_map(
            move |(start, goal, walled, freed, free, walk)| {
                let lay = |open: &[u8]| {
                    let mut open = open.iter();
                    (0..cells)
                        .map(|cell| {
                            if walled[..walls].contains(&cell) {
                                b'='
                            } else {
                                *open.next().unwrap()
                            }
                        })
                        .collect::<Vec<_>>()
                };
                let groups = [Goal::Rows, Goal::Fringe]
                    .get(goal_kind)
                    .copied()
                    .filter(|_| open_is_digits(&sorted));
                let whole = lay(if groups.is_some() { &sorted } else { &goal });
                let mut goal = whole.clone();
                for &cell in
                    freed[..free].iter().filter(|&&cell| goal_kind > 4 && whole[cell] != b'=')
                {
                    goal[cell] = b'?';
                }
                let grid = Grid {
                    cols,
                    start: lay(&start),
                    goal,
                    groups,
                    is_multi_tile: flags[0] && blanks == 1,
                };
                if flags[1] { Grid { start: whole, ..grid }.walked(&walk) } else { grid }
            },
        )
    });
    grids.prop_filter("BFS would take long", move |grid| arrangements(&grid.start) <= most)
}

fn open_is_digits(cells: &[u8]) -> bool {
    !cells.iter().any(u8::is_ascii_alphabetic)
}

fn arrangements(cells: &[u8]) -> f64 {
    let open: Vec<u8> = cells.iter().copied().filter(|&cell| cell != b'=').collect();
    let alike = |index: usize| open[..=index].iter().filter(|&&cell| cell == open[index]).count();
    (0..open.len()).map(|index| (index + 1) as f64 / alike(index) as f64).product()
}

fn replay(grid: &Grid, answer: &Answer) -> Option<u64> {
    grid.replay(&answer.moves.as_ref()?.to_string())
}

fn solver() -> Solver {
    Solver::in_memory().threads(1)
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(1500) })]

    #[test]
    fn solvability_and_the_optimum_are_the_oracle_s(grid in any_grid(SMALL, 11_000.0)) {
        let (puzzle, expected) = (grid.puzzle(), grid.solve().map(|it| it.0));
        let by_rule = puzzle.solvability();
        prop_assert_eq!(by_rule.is_solvable(), Some(expected.is_some()), "{}", by_rule);
        prop_assert_eq!(solver().solvability(&puzzle).unwrap().is_solvable(), Some(expected.is_some()));
        let answer = solver().solve(&puzzle);
        prop_assert_eq!((answer.length(), replay(&grid, &answer)), (expected, expected));
        prop_assert_eq!(matches!(answer.status, Status::Unsolvable(_)), expected.is_none());
        prop_assert_eq!(answer.is_optimal(), expected.is_some());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(300) })]

    #[test]
    fn every_question_gets_the_oracle_s_answer(grid in any_grid(SMALL, 11_000.0)) {
        let (puzzle, solver) = (grid.puzzle(), solver());
        let Some((fewest, count)) = grid.solve() else {
            prop_assert!(matches!(solver.answer(&puzzle, Query::AnyShortest).status, Status::Unsolvable(_)));
            prop_assert_eq!(solver.within(&puzzle, 50), Ok(false));
            return Ok(());
        };
        prop_assert_eq!(replay(&grid, &solver.answer(&puzzle, Query::AnyShortest)), Some(fewest));
        prop_assert_eq!(solver.within(&puzzle, fewest), Ok(true));
        prop_assert!(fewest == 0 || solver.answer(&puzzle, Query::Within(fewest - 1)).status == Status::TooFar);
        let fast = solver.answer(&puzzle, Query::Fast);
        prop_assert!(replay(&grid, &fast) == fast.length() && fast.lower_bound <= Some(fewest));

        let mut listed = Vec::new();
        solver.all_solutions(&puzzle, None, |moves| {
            listed.push(moves.to_string());
            if listed.len() < 2000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        prop_assert_eq!(listed.len() as u64, count.min(2000));
        prop_assert!(listed.iter().all(|moves| grid.replay(moves) == Some(fewest)));
        let first = solver.solve(&puzzle).moves.unwrap();
        prop_assert_eq!(&listed[0], &first.to_string());
        prop_assert_eq!(solver.verify(&puzzle, &first), Verdict::Shortest);
    }

    #[test]
    fn a_fallback_is_legal_and_is_judged_and_shortened_rightly(grid in any_grid(SMALL, 11_000.0)) {
        let (puzzle, Some((fewest, _))) = (grid.puzzle(), grid.solve()) else { return Ok(()) };
        let stopped = solver().budget(Budget::new().nodes(1)).solve(&puzzle);
        prop_assert!(stopped.lower_bound <= Some(fewest));
        let length = replay(&grid, &stopped).unwrap();
        let verdict = solver().verify(&puzzle, stopped.moves.as_ref().unwrap());
        prop_assert_eq!(verdict, if length == fewest { Verdict::Shortest } else { Verdict::Longer(fewest) });
        let shortened = solver().shorten(&puzzle, stopped.moves.as_ref().unwrap()).unwrap().answer;
        prop_assert!((Some(fewest)..=Some(length)).contains(&replay(&grid, &shortened)));
        prop_assert!(shortened.lower_bound <= Some(fewest));
    }

    #[test]
    fn moves_read_back_in_every_notation_and_values_in_json(grid in any_grid(SMALL, 3_000.0)) {
        let puzzle = grid.puzzle();
        let answer = solver().solve(&puzzle);
        let json = serde_json::to_string(&(&puzzle, &answer)).unwrap();
        prop_assert_eq!(serde_json::from_str::<(Puzzle, Answer)>(&json).unwrap(), (puzzle.clone(), answer.clone()));
        let Some(path) = answer.moves else { return Ok(()) };
        let end = puzzle.start().after(&path).unwrap();
        for &notation in Notation::ALL {
            let text = notation.write(puzzle.start(), &path);
            for read in [notation.read(puzzle.start(), text.as_bytes()), notation.read_ending_on(&end, text.as_bytes())] {
                match read {
                    Ok(read) => prop_assert_eq!(&read.with_metric(puzzle.metric()), &path),
                    Err(error) => prop_assert!(error.cause().contains("more than one"), "{error}"),
                }
            }
        }
        prop_assert_eq!(&end.before(&path).unwrap(), puzzle.start());
    }

    #[test]
    fn textbook_searches_are_right_or_say_that_the_rules_are_not_theirs(grid in any_grid(SMALL, 3_000.0)) {
        let (puzzle, expected) = (grid.puzzle(), grid.solve().map(|it| it.0));
        let searches = Heuristic::ALL.iter().map(|&heuristic| Search::new(Algorithm::AStar).with(heuristic));
        for search in searches.chain([Search::new(Algorithm::Bfs)]) {
            let answer = solver().search(&puzzle, &search).answer;
            match answer.status {
                Status::Unsupported(why) => prop_assert!(Search::supports(&puzzle) == Err(why) && (grid.blanks() > 1 || grid.is_multi_tile || grid.goal.contains(&b'?'))),
                _ => prop_assert_eq!(replay(&grid, &answer), expected),
            }
        }
    }

    #[test]
    fn generated_boards_are_at_their_distance(grid in any_grid(SMALL, 200.0), distance in 0..6u64) {
        let (puzzle, solver) = (grid.puzzle(), solver());
        let fewest = |board: &_| Grid { start: Grid::cells(board), ..grid.clone() }.solve().map(|it| it.0);
        prop_assert!(Boards::new(&puzzle, 1).take(3).all(|board| fewest(&board).is_some()));
        let mut selection = Selection::new(&puzzle, 1).distances(Distances::Between(distance..=distance));
        let mut listed = std::collections::HashSet::new();
        let outcome = selection.list(&solver, |board| {
            assert!(fewest(&board) == Some(distance) && listed.insert(board));
            ControlFlow::Continue(())
        });
        let boards = grid.arrangements().into_iter().map(|start| Grid { start, ..grid.clone() });
        let expected = boards.filter(|it| it.solve().is_some_and(|it| it.0 == distance)).count();
        prop_assert_eq!((listed.len(), outcome.is_ok()), (expected, expected > 0));
        prop_assert_eq!(selection.count(&solver).ok(), (expected > 0).then_some(expected as u64));
        prop_assert_eq!(selection.draw(&solver).ok().map(|board| listed.contains(&board)), (expected > 0).then_some(true));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(24) })]

    /// These boards have too many arrangements for an exact table to be worth its cost at once.
    #[test]
    fn pattern_databases_never_pass_the_optimum(grid in any_grid(&[(3, 3), (2, 5), (3, 4)], 400_000.0).prop_filter("it is small", |grid| arrangements(&grid.start) > 150_000.0)) {
        let (puzzle, expected) = (grid.puzzle(), grid.solve().map(|it| it.0));
        prop_assert_eq!(replay(&grid, &solver().solve(&puzzle)), expected);
    }

    #[test]
    fn the_fallback_solves_larger_boards_with_walls(walls in prop::collection::vec(0..25usize, 3..9), seed in any::<u64>()) {
        let mut tiles = b"abcdefghijklmnopqrstuvwyz".iter().copied();
        let mut goal: Vec<u8> = (0..25).map(|cell| if walls.contains(&cell) { b'=' } else { tiles.next().unwrap() }).collect();
        let last = goal.iter().rposition(|&cell| cell != b'=').unwrap();
        goal[last] = b'_';
        let solved = Grid { cols: 5, start: goal.clone(), goal, groups: None, is_multi_tile: false };
        let grid = Grid { start: Grid::cells(&Boards::new(&solved.puzzle(), seed).next().unwrap()), ..solved };
        let stopped = solver().budget(Budget::new().nodes(1)).solve(&grid.puzzle());
        prop_assert!(replay(&grid, &stopped).is_some());
    }
}

#[test]
fn a_ring_and_a_theta_graph_are_solved_without_search() {
    for goal in ["abcdef/t====g/s====h/r====i/q====j/_onmlk", "abcde/f=g=h/i=j=k/lmno_"] {
        let (cols, goal) = (goal.find('/').unwrap(), goal.replace('/', "").into_bytes());
        let solved = Grid { cols, start: goal.clone(), goal, groups: None, is_multi_tile: false };
        for start in Boards::new(&solved.puzzle(), 3).take(3) {
            let grid = Grid { start: Grid::cells(&start), ..solved.clone() };
            assert!(
                replay(&grid, &solver().budget(Budget::new().nodes(1)).solve(&grid.puzzle()))
                    .is_some()
            );
        }
    }
}

#[test]
fn the_first_row_and_column_of_a_fifteen_puzzle() {
    let (start, goal) =
        (board("9 11 14 1/8 5 3 10/6 7 2 0/4 12 15 13"), board("1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?"));
    assert_eq!(solver().distance(&Puzzle::new(start, goal).unwrap()), Ok(Some(45)));
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn multi_tile_histograms_are_the_published_ones() {
    let rows = corpus_rows("reference/multi-tile-histograms.tsv");
    for shape in ["2x2", "2x3", "2x4", "3x3", "2x5"] {
        let published: Vec<u64> =
            rows.iter().filter(|row| row[0] == shape).map(|row| row[2].parse().unwrap()).collect();
        let solved = Rules::named(Goal::Standard, shape.parse().unwrap(), 1).unwrap();
        assert_eq!(
            solver().histogram(solved.with_metric(Metric::MultiTile).unwrap()).unwrap(),
            published,
            "{shape}"
        );
    }
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn multi_tile_optima_are_the_published_ones() {
    let rows = corpus_rows("reference/multi-tile-boards.tsv");
    let rows: Vec<_> = rows.iter().filter(|row| row[1].parse::<u64>().unwrap() <= 28).collect();
    let puzzle = |row: &&Vec<String>| {
        Puzzle::with_goal(board(&row[0]), Goal::Standard)?.with_metric(Metric::MultiTile)
    };
    let answers = Solver::in_memory()
        .solve_all(&rows.iter().map(puzzle).collect::<Result<Vec<_>, _>>().unwrap());
    assert!(rows.len() > 15);
    for (row, answer) in rows.iter().zip(answers) {
        assert_eq!(
            (answer.length(), answer.is_optimal()),
            (row[1].parse().ok(), true),
            "{}",
            row[0]
        );
    }
}
