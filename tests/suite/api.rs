//! The library's plain names are right under every rule, and its values read back as they print.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use proptest::prelude::*;
use slidetab::generate::Boards;
use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::text::{Notation, Target};
use slidetab::{
    Board, BoardError, Budget, BuildError, Direction, Goal, Metric, Move, Puzzle, Query, Rule,
    Rules, Solution, Solvability, Solver, Status, Tile, Unsupported, Verdict,
};

use crate::common::grid::Grid;
use crate::common::{board, seeded};
use crate::rules::{SMALL, any_grid};

fn reads_back<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: T) {
    assert_eq!(value.to_string().parse::<T>().unwrap(), value);
}

fn after(start: &Board, next: Move) -> Vec<u8> {
    Grid::cells(&start.after(&Solution::from_iter([next])).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: u32::MAX, ..seeded(400) })]

    #[test]
    fn legal_moves_and_first_moves_are_the_oracle_s(grid in any_grid(SMALL, 3_000.0)) {
        let (puzzle, solver) = (grid.puzzle(), Solver::in_memory().threads(1));
        let children = grid.neighbours(&grid.start);
        let boards = |moves: &[Move]| Vec::from_iter(moves.iter().map(|&it| after(puzzle.start(), it)));
        prop_assert_eq!(&boards(&Vec::from_iter(puzzle.legal_moves())), &children);

        let distance = |start: &[u8]| Grid { start: start.to_vec(), ..grid.clone() }.solve().map(|it| it.0);
        let fewest = distance(&grid.start);
        let best = Vec::from_iter(children.into_iter().filter(|child| distance(child) < fewest));
        let searched = solver.first_moves(&puzzle).moves.unwrap();
        prop_assert_eq!(boards(&searched), best);

        solver.build_tables(&puzzle).unwrap();
        let lookup = solver.lookup(&puzzle).unwrap();
        prop_assert_eq!(lookup.distance(puzzle.start()), fewest);
        prop_assert_eq!(lookup.first_moves(puzzle.start()), fewest.map(|it| (it, searched)));
    }

    #[test]
    fn boards_goals_moves_and_solutions_read_back(grid in any_grid(SMALL, 3_000.0)) {
        let puzzle = grid.puzzle();
        reads_back(puzzle.start().clone());
        reads_back(Target::of(&puzzle));
        puzzle.legal_moves().for_each(reads_back);
        let answer = Solver::in_memory().threads(1).solve(&puzzle);
        prop_assert_eq!(answer.moves.as_ref().map(|it| it.len() as u64), grid.solve().map(|it| it.0));
        answer.moves.into_iter().for_each(reads_back);
    }
}

#[test]
fn names_read_back() {
    Goal::NAMED.iter().copied().for_each(reads_back);
    Metric::ALL.iter().copied().for_each(reads_back);
    Algorithm::ALL.iter().copied().for_each(reads_back);
    Heuristic::ALL.iter().copied().for_each(reads_back);
    Notation::ALL.iter().copied().for_each(reads_back);
    Direction::ALL.into_iter().for_each(reads_back);
}

#[test]
fn with_two_blanks_the_solver_s_own_solution_is_verified_shortened_and_written_whole() {
    let puzzle = Puzzle::with_goal(board("4 1 2/_ = 3/6 _ 5"), Goal::Standard).unwrap();
    let solver = Solver::in_memory();
    let moves = solver.solve(&puzzle).moves.unwrap();
    assert_eq!(solver.verify(&puzzle, &moves), Verdict::Shortest);
    assert_eq!(solver.shorten(&puzzle, &moves).unwrap().answer.moves.as_ref(), Some(&moves));
    assert!(Notation::Blank.write(puzzle.start(), &moves).starts_with("r2c1U "));
    let legal: Vec<_> = puzzle.start().legal_moves().map(|it| it.to_string()).collect();
    assert_eq!(legal, ["r2c1D", "r2c1U", "r3c2L", "r3c2R"]);
    assert_eq!(puzzle.goal().before(&moves).as_ref(), Ok(puzzle.start()));
}

#[test]
fn a_puzzle_counts_given_moves_by_its_own_metric() {
    let single = Puzzle::with_goal(board("0 1 2/4 5 3"), Goal::Standard).unwrap();
    let multi = single.clone().with_metric(Metric::MultiTile).unwrap();
    for (puzzle, third) in [(single, 2), (multi, 0)] {
        let verify = |text: &str| Solver::in_memory().verify(&puzzle, &text.parse().unwrap());
        assert_eq!([verify("R2D"), verify("RRD")], [Verdict::Shortest, Verdict::Shortest]);
        assert!(matches!(verify("R3"), Verdict::Illegal(illegal) if illegal.index == third));
    }
}

#[test]
fn a_method_that_does_not_take_a_rule_names_it() {
    let solver = Solver::in_memory();
    let blanks = Puzzle::with_goal(board("_ 1/_ 2"), Goal::Standard).unwrap();
    let status = solver.search(&blanks, &Search::new(Algorithm::Bfs)).answer.status;
    assert_eq!(status, Status::Unsupported(Unsupported::Textbook(Rule::SeveralBlanks)));
    let error = solver.estimator(&blanks, Heuristic::Manhattan).unwrap_err();
    assert!(matches!(error, BuildError::Unsupported(_)));
    assert_eq!(error.to_string(), "heuristics are not available with several blanks");
    let walls = Puzzle::with_goal(board("4 1 2/0 = 3/6 7 5"), Goal::Standard).unwrap();
    let status = solver.answer(&walls, Query::Shard(9, "1/2".parse().unwrap())).status;
    assert_eq!(status, Status::Unsupported(Unsupported::Shards(Rule::Walls)));
}

#[test]
fn the_bound_of_a_large_board_with_two_blanks_is_its_manhattan_distance() {
    let rules = Rules::named(Goal::Standard, "60x60".parse().unwrap(), 2).unwrap();
    let puzzle = rules.puzzle(Boards::new(&rules, 1).next().unwrap()).unwrap();
    let steps = |(cell, tile): (usize, &Tile)| match *tile {
        Tile::Number(number) => {
            let home = number as usize - 1;
            ((cell / 60).abs_diff(home / 60) + (cell % 60).abs_diff(home % 60)) as u64
        }
        _ => 0,
    };
    let manhattan: u64 = puzzle.start().tiles().iter().enumerate().map(steps).sum();
    let solver = Solver::in_memory().budget(Budget::new().nodes(0).without_fallback());
    let bound = solver.solve(&puzzle).lower_bound.unwrap();
    assert!(manhattan > u16::MAX.into() && (manhattan..=manhattan + 2).contains(&bound), "{bound}");
}

#[test]
fn undecided_is_neither_solvable_nor_unsolvable() {
    assert_eq!(Solvability::Undecided.is_solvable(), None);
    assert!(!Solvability::Undecided.is_unsolvable());
}

#[test]
fn only_text_guesses_that_a_free_goal_s_zero_is_its_blank() {
    let (start, goal) = (board("1 2/_ 3"), board("1 ?/? 0"));
    let error = BoardError::TileOrBlank(Tile::Number(0));
    assert_eq!(Puzzle::new(start.clone(), goal.clone()), Err(error));
    let puzzle = Target::Written(goal).puzzle(start).unwrap();
    assert_eq!(puzzle.goal(), &board("1 ?/? _"));
}

#[test]
fn a_lookup_refuses_boards_with_other_tiles_or_walls() {
    let solver = Solver::in_memory();
    let rows = Rules::named(Goal::Rows, "2x3".parse().unwrap(), 1).unwrap();
    let walls = Rules::from(&board("1 2 =/3 4 _"));
    for (rules, own, others) in [
        (rows, "3 2 1/5 _ 4", ["1 1 3/4 5 _", "1 2/3 4/5 _"]),
        (walls, "1 2 =/3 _ 4", ["1 2 5/3 _ 4", "= 1 2/3 _ 4"]),
    ] {
        assert!(solver.lookup(&rules).is_none());
        solver.build_tables(&rules).unwrap();
        let lookup = solver.lookup(&rules).unwrap();
        assert_eq!(lookup.distance(&board(own)), Some(1));
        assert_eq!(others.map(|other| lookup.distance(&board(other))), [None, None]);
    }
}
