//! Public values as text and through serde.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use crate::common::{any_puzzle, board, oracle, puzzle, seeded};
use proptest::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use slidetab::search::{Algorithm, Heuristic, Outcome, Search, Weight};
use slidetab::{
    Answer, Board, Budget, Direction, Goal, Move, Puzzle, Query, Shape, Shard, Solver, Tile,
};

fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    let config = bincode::config::standard();
    let bytes = bincode::serde::encode_to_vec(value, config).unwrap();
    assert_eq!(&bincode::serde::decode_from_slice::<T, _>(&bytes, config).unwrap().0, value);
}

fn assert_named<T>(all: &[T])
where
    T: Display + FromStr<Err: Display> + Serialize + DeserializeOwned + PartialEq + Debug,
{
    for value in all {
        assert_eq!(value.to_string().to_uppercase().parse::<T>().ok().as_ref(), Some(value));
        assert_round_trip(value);
    }
    let error = "nonsense".parse::<T>().err().unwrap().to_string();
    assert!(all.iter().all(|value| error.contains(&value.to_string())), "{error}");
}

fn refusal<T: DeserializeOwned + Debug>(value: serde_json::Value) -> String {
    serde_json::from_value::<T>(value).unwrap_err().to_string()
}

#[test]
fn names_read_back_in_any_case_and_a_wrong_one_lists_them() {
    assert_named(&Direction::ALL);
    assert_named(Goal::NAMED);
    assert_named(Algorithm::ALL);
    assert_named(Heuristic::ALL);
    assert_eq!("Left".parse::<Move>().unwrap(), Move::Left);
    assert_round_trip(&[Tile::Blank, Tile::Number(0), Tile::Letter('x')]);
    assert_round_trip(&(Query::Shard(9, Shard::new(2, 3).unwrap()), Weight::new(1.25)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn puzzles_and_all_that_is_said_of_them_read_back(
        puzzle in any_puzzle(&[(1, 1), (1, 4), (4, 1), (12, 1), (2, 2), (2, 3), (3, 3)]),
    ) {
        let solver = Solver::in_memory().budget(Budget::new().nodes(500));
        assert_round_trip(&puzzle);
        for query in [Query::Shortest, Query::Within(4), Query::Shard(4, Shard::new(1, 2).unwrap())] {
            assert_round_trip(&solver.answer(&puzzle, query));
        }
        assert_round_trip::<Outcome>(&solver.search(&puzzle, &Search::new(Algorithm::DfsBnb)));
        assert_round_trip(&solver.verify(&puzzle, &"U".parse().unwrap()));

        let successors = oracle::successors(&oracle::cells(puzzle.start()), puzzle.shape().cols());
        prop_assert!(puzzle.start().legal_moves().map(Move::letter).eq(successors.iter().map(|s| s.0)));
    }
}

#[test]
fn deserialising_checks_what_parsing_checks() {
    assert!(refusal::<Board>(json!("1 2/0 0")).contains("2 blanks"));
    assert!(refusal::<Shape>(json!("0x3")).contains("not a board size"));
    assert!(refusal::<Tile>(json!("<")).contains("not a number"));
    assert!(refusal::<Shard>(json!("3/2")).contains("I/N"));
    assert!(
        refusal::<Puzzle>(json!({"start": "1 2/3 0", "goal": "1 2 0/"})).contains("its goal is")
    );

    let answer =
        serde_json::to_value(Solver::in_memory().solve(&puzzle("1 2/0 3", "1 2/3 0"))).unwrap();
    assert_eq!((&answer["status"], &answer["moves"]), (&json!("solved"), &json!("R")));
    for (field, value) in
        [("moves", json!(null)), ("lower_bound", json!(3)), ("status", json!("too_far"))]
    {
        let mut wrong = answer.clone();
        wrong[field] = value;
        assert!(refusal::<Answer>(wrong).contains("contradict"), "{field}");
    }
}

#[test]
fn an_answer_prints_as_the_command_prints_it() {
    let puzzle = Puzzle::with_goal(board("1 2 3/4 0 6/7 5 8"), Goal::Standard).unwrap();
    let solver = Solver::in_memory();
    assert_eq!(solver.solve(&puzzle).to_string(), "2 moves: DR");
    assert_eq!(
        solver.answer(&puzzle, Query::Within(1)).to_string(),
        "too far: it needs at least 2 moves"
    );
}
