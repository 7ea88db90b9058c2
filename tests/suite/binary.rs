//! The built-in table of "Happy A to B".

use crate::common::{letters, oracle};
use slidetab::binary::{self, State, Table};
use slidetab::{Board, Puzzle, TableError};

#[test]
fn every_ordered_pair_agrees_with_plain_bfs() {
    let boards: Vec<_> = State::all().map(|state| (state, oracle::cells(&state.into()))).collect();
    let mut histogram = vec![0; 23];
    let mut pairs = 0;
    for &(goal, _) in &boards {
        let distances = oracle::distances(&goal.into());
        for (start, cells) in &boards {
            let expected = distances.get(cells).map(|&distance| distance as u8);
            assert_eq!(binary::distance(*start, goal), expected, "{start} to {goal}");
            assert_eq!(binary::within(*start, goal, u64::MAX), expected.is_some());
            if let Some(distance) = expected.map(u64::from) {
                assert!(binary::within(*start, goal, distance));
                assert!(distance == 0 || !binary::within(*start, goal, distance - 1));
                histogram[distance as usize] += 1;
            }
            pairs += 1;
        }
    }
    assert_eq!(pairs, 5_308_416);
    assert_eq!(histogram.iter().sum::<u64>(), 1_042_470);
    assert_eq!(Table::built_in().histogram(), histogram);
}

#[test]
fn the_table_is_the_pinned_one_and_fits_128_kib() {
    let table = Table::built_in();
    let pinned = include_str!("../../data/binary-table.txt");
    assert!(pinned.contains(&format!("checksum {:016x}\n", table.checksum())));
    let rows = pinned.lines().filter_map(|line| line.split_once('\t')?.1.parse::<u64>().ok());
    assert_eq!(rows.collect::<Vec<_>>(), table.histogram());
    assert!(table.as_bytes().len() <= 128 << 10);
    table.verify().unwrap();
}

#[test]
fn moves_are_the_alphabetically_first_shortest() {
    for (start, goal) in State::all().step_by(7).zip(State::all().cycle().step_by(263)) {
        let puzzle = Puzzle::new(start.into(), goal.into()).unwrap();
        let moves = binary::moves(start, goal).map(|moves| letters(&moves));
        assert_eq!(moves, oracle::solve(&puzzle), "{start} to {goal}");
    }
}

#[test]
fn every_state_prints_and_parses_back() {
    for state in State::all() {
        assert_eq!(state.to_string().parse::<State>().unwrap(), state);
        assert_eq!(Board::from(state).to_string(), state.to_string());
    }
    assert!("0x0/101/012".parse::<State>().is_err());
    assert!("0x01/1011".parse::<State>().is_err());
}

#[test]
fn a_file_that_is_not_the_table_is_refused_with_its_cause() {
    let mut newer = Table::built_in().as_bytes().to_vec();
    newer[8] = 3;
    assert!(matches!(Table::from_bytes(newer), Err(TableError::NewerFormat(3))));
    assert!(matches!(Table::from_bytes(&b"Yes\nNo\n"[..]), Err(TableError::NotATable)));
    let cut = &Table::built_in().as_bytes()[..100_000];
    assert!(matches!(Table::from_bytes(cut), Err(TableError::Damaged(_))));
}
