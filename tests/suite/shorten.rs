//! Shortening given moves.

use crate::common::{any_board, letters, oracle, run, seeded};
use crate::review::{random_puzzle, walk};
use proptest::prelude::*;
use slidetab::{Board, Budget, Direction, Move, Puzzle, Query, Solution, Solver, Status};

/// The legal ones among these moves, which may undo each other.
fn legal(start: &Board, walk: Vec<usize>) -> Solution {
    let mut board = start.clone();
    walk.into_iter()
        .map(|index| Move::from(Direction::ALL[index]))
        .filter(|&step| board.slide(step).is_some())
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_result_ends_on_the_same_board_and_the_savings_make_it(
        start in any_board(&[(1, 1), (1, 6), (2, 2), (2, 4), (3, 3), (4, 4), (2, 30), (9, 9)]),
        walk in prop::collection::vec(0..4usize, 0..150),
    ) {
        let given = legal(&start, walk);
        let puzzle = Puzzle::new(start.clone(), start.after(&given).unwrap()).unwrap();
        let shortened = Solver::in_memory().shorten(&puzzle, &given).unwrap();
        let (answer, mut edited) = (&shortened.answer, Vec::from_iter(&given));
        let moves = answer.moves.as_ref().unwrap();
        prop_assert!(answer.status == Status::Solved && oracle::replays(&puzzle, &letters(moves)));
        let mut saved = 0;
        for saving in &shortened.savings {
            prop_assert!(saving.length < saving.replaced.len());
            let first = saving.replaced.start - saved;
            let new = moves.iter().skip(first).take(saving.length);
            edited.splice(first..saving.replaced.end - saved, new);
            saved += saving.replaced.len() - saving.length;
        }
        prop_assert_eq!(edited, Vec::from_iter(moves));
        prop_assert!(answer.lower_bound.unwrap() <= moves.len() as u64);
        if start.shape().cells() <= 9 {
            prop_assert!(answer.is_optimal() && moves.len() == oracle::solve(&puzzle).unwrap().len());
        }
    }
}

#[test]
fn a_detour_that_is_no_loop_is_found_on_a_board_beyond_proof() {
    let solved = slidetab::Goal::Standard.board("40x40".parse().unwrap());
    let (there, back) = ("L".repeat(35), "U".repeat(35));
    let given = format!("{there}ULDRULDR{back}").parse().unwrap();
    let puzzle = Puzzle::new(solved.clone(), solved.clone()).unwrap();
    let answer = Solver::in_memory().shorten(&puzzle, &given).unwrap().answer;
    assert!(answer.length().unwrap() <= given.len() as u64 - 4);
    assert_eq!(solved.after(&answer.moves.unwrap()), solved.after(&given));
    assert!(Solver::in_memory().shorten(&puzzle, &"D".parse().unwrap()).is_err());
}

#[test]
fn the_result_is_no_longer_than_a_fresh_solution() {
    let solver = Solver::in_memory();
    let long_way = |puzzle: &Puzzle| {
        let mut moves = walk(puzzle, (0..60).map(|step| step * step / 3));
        let rest = Puzzle::new(puzzle.start().after(&moves).unwrap(), puzzle.goal().clone());
        let hasty = solver.with_budget(Budget::new().nodes(1)).solve(&rest.unwrap());
        hasty.moves.unwrap().iter().for_each(|next| moves.push(next));
        solver.shorten(puzzle, &moves).unwrap().answer
    };
    let (small, large) = (random_puzzle("2x7", 1), random_puzzle("5x5", 1));
    assert_eq!(long_way(&small).length(), solver.distance(&small).unwrap());
    let shortened = long_way(&large);
    assert!(oracle::replays(&large, &letters(shortened.moves.as_ref().unwrap())));
    assert!(shortened.length() <= solver.answer(&large, Query::Fast).length());
}

#[test]
fn the_command_says_where_moves_were_saved() {
    let plain = run(&["shorten", "1 2 3/4 0 6/7 5 8", "DLRR"], "");
    assert_eq!((plain.code, plain.out.as_str()), (0, "2 moves: DR\n"));
    assert_eq!(plain.err, "saved 2 of 4 moves\n  moves 2 to 3: a loop\n");
    let record = &run(&["shorten", "1 2 3/4 0 6/7 5 8", "-", "--json"], "DLR2").json()[0];
    assert_eq!(record["saved"], serde_json::json!([{"first": 2, "last": 3, "length": 0}]));
    assert_eq!((&record["moves"], &record["given_length"]), (&"DR".into(), &4.into()));
    let illegal = run(&["shorten", "1 2/3 0", "UU"], "");
    assert!(illegal.code == 2 && illegal.err.contains("move 2"), "{illegal:?}");
}
