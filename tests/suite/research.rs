//! Labels for boards, `solve --csv`, `apply`, and the textbook's way of counting.

use std::collections::HashMap;

use proptest::prelude::*;
use serde_json::json;
use slidetab::generate::Boards;
use slidetab::search::{Algorithm, Search};
use slidetab::text::Notation;
use slidetab::{Board, Puzzle, Solver};

use crate::common::{any_puzzle, board, letters, near_puzzle, oracle, puzzle, run, seeded};

fn first_moves(start: &Board, distances: &HashMap<oracle::Cells, usize>) -> String {
    let cells = oracle::cells(start);
    let next = oracle::successors(&cells, start.shape().cols()).into_iter();
    next.filter(|(_, next)| distances.get(next) < distances.get(&cells))
        .map(|next| next.0)
        .collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn first_moves_by_search_are_the_oracle_s(puzzle in any_puzzle(&[(2, 2), (2, 3), (3, 2), (1, 4)])) {
        let first = Solver::in_memory().first_moves(&puzzle);
        let expected = first_moves(puzzle.start(), &oracle::distances(puzzle.goal()));
        prop_assert_eq!(letters(first.moves.unwrap()), expected);
    }

    #[test]
    fn moves_played_backwards_lead_to_the_start(puzzle in near_puzzle(&[(3, 3), (2, 4)], 12)) {
        let moves = Solver::in_memory().solve(&puzzle).moves.unwrap();
        for &notation in Notation::ALL {
            let text = notation.write(puzzle.start(), &moves);
            match notation.read_ending_on(puzzle.goal(), text.as_bytes()) {
                Ok(read) => prop_assert_eq!(&puzzle.goal().before(&read).unwrap(), puzzle.start()),
                Err(error) => prop_assert!(error.cause().contains("more than one tile")),
            }
        }
    }

    #[test]
    fn counting_undo_changes_no_shortest_length(puzzle in near_puzzle(&[(3, 3), (2, 2), (1, 4)], 8)) {
        let fewest = oracle::solve(&puzzle).unwrap().len() as u64;
        for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| algorithm != Algorithm::Dfs) {
            let search = Search::new(algorithm).counting_undo();
            let moves = Solver::in_memory().search(&puzzle, &search).answer.moves.unwrap();
            prop_assert!(moves.len() as u64 == fewest && oracle::replays(&puzzle, &letters(&moves)));
        }
    }
}

#[test]
fn first_moves_from_an_exact_table_are_the_oracle_s() {
    for goal in
        ["1 2 3/4 5 6/7 8 0", "1 2/0 3/4 5/6 7", "1 1 2 2/3 0 3 4", "0x0/101/011"].map(board)
    {
        let (solver, distances) = (Solver::in_memory(), oracle::distances(&goal));
        let boards = Boards::new(&goal, 1).take(3000);
        let puzzles: Vec<_> =
            boards.map(|start| Puzzle::new(start, goal.clone()).unwrap()).collect();
        let mut checked = 0;
        let outcome = solver.first_moves_all(&puzzles, |puzzle, first| {
            assert_eq!(letters(first.moves?), first_moves(puzzle.start(), &distances));
            checked += 1;
            Ok::<(), slidetab::Limit>(())
        });
        assert_eq!((outcome, checked), (Ok(()), 3000));
    }
}

#[test]
fn distance_gives_each_measure_under_its_name() {
    let with = "first-moves,misplaced,manhattan,linear-conflict,tables,manhattan";
    let args = ["distance", "-", "blank-first", "--json", "--with", with];
    let records = run(&args, "724506831\n012345678\n021345678\n").json();
    let goal = "0 1 2/3 4 5/6 7 8";
    let first = first_moves(&board("724506831"), &oracle::distances(&board(goal)));
    let expected = json!({
        "board": "7 2 4/5 0 6/8 3 1", "goal": goal, "distance": 26, "first_moves": first,
        "misplaced": 8, "manhattan": 18, "linear-conflict": 18, "tables": 26,
    });
    assert_eq!(records[0], expected);
    assert_eq!((&records[1]["distance"], &records[1]["first_moves"]), (&json!(0), &json!("")));
    assert!(records[2]["distance"].is_null() && records[2]["first_moves"].is_null());
}

#[test]
fn a_limit_is_no_number() {
    let hard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    let limited =
        run(&["distance", hard, "--csv", "--with", "first-moves", "--node-limit", "10"], "");
    let cells: Vec<_> = limited.out.lines().nth(1).unwrap().split(',').collect();
    assert!(cells[2].starts_with("at least ") && cells[3].starts_with("unknown"), "{cells:?}");
    assert_eq!(limited.code, 3);
}

#[test]
fn solve_csv_has_one_header_and_the_fields_of_json() {
    for more in [&[][..], &["--algorithm", "astar"]] {
        let csv = run(&[&["solve", "123406758", "123456870", "--csv"], more].concat(), "").out;
        let lines: Vec<_> = csv.lines().collect();
        let header = "board,goal,status,length,moves,optimal,lower_bound,reason,nodes,seconds";
        assert_eq!((lines.len(), lines[0]), (3, header));
        assert!(lines[1].contains(",solved,2,DR,true,2,,") && lines[2].contains(",unsolvable,,,"));
    }
}

#[test]
fn apply_names_the_move_that_cannot_be_played() {
    for (args, number) in [
        (&["LDL"][..], 2),
        (&["LRR", "--invert"], 0),
        (&["RUD2", "--invert"], 0),
        (&["LRU", "--invert"], 3),
    ] {
        let applied = run(&[&["apply", "123456780"], args].concat(), "");
        assert_eq!(applied.code, if number == 0 { 0 } else { 2 }, "{applied:?}");
        assert_eq!(applied.err.contains(&format!("move {number} ")), number > 0, "{applied:?}");
    }
}

#[test]
fn the_undoing_child_is_generated_and_searched() {
    fn tree(cells: &oracle::Cells, depth: u32) -> u64 {
        let below = |(_, next): &(char, _)| 1 + if depth > 1 { tree(next, depth - 1) } else { 0 };
        oracle::successors(cells, 3).iter().map(below).sum()
    }
    let (solver, puzzle) = (Solver::in_memory(), puzzle("724506831", "012345678"));
    let dfid = Search::new(Algorithm::Dfid).counting_undo();
    let near = crate::common::puzzle("413026758", "123456780");
    let nodes = solver.search(&near, &dfid.within(4)).answer.nodes;
    assert_eq!(nodes, (1..=3).map(|depth| tree(&oracle::cells(near.start()), depth)).sum::<u64>());

    let astar = Search::new(Algorithm::AStar);
    let [plain, undoing] =
        [astar, astar.counting_undo()].map(|search| solver.search(&puzzle, &search));
    assert_eq!(undoing.answer.nodes, plain.answer.nodes + plain.expanded - 1);
}

#[test]
fn a_lookup_is_the_oracle_s_for_every_order_of_the_tiles() {
    for goal in ["1 2 3/4 5 0", "5 0/3 99/1 2", "ab_c/abbd"].map(board) {
        let (solver, distances) = (Solver::in_memory().threads(1), oracle::distances(&goal));
        let posed = |start| Puzzle::new(start, goal.clone()).unwrap();
        assert!(solver.lookup(&posed(goal.clone())).is_none());
        solver.solve_all(&Boards::new(&goal, 1).take(5000).map(posed).collect::<Vec<_>>());
        let lookup = solver.lookup(&posed(goal.clone())).unwrap();
        let multi_tile = posed(goal.clone()).with_metric(slidetab::Metric::MultiTile).unwrap();
        assert!(solver.lookup(&multi_tile).is_none());
        let cells = goal.tiles().len();
        for mut code in 0..(1..=cells).product() {
            let mut tiles = goal.tiles().to_vec();
            for cell in 0..cells {
                tiles.swap(cell, code % (cell + 1));
                code /= cell + 1;
            }
            let start = Board::new(goal.shape(), tiles).unwrap();
            let distance = distances.get(&oracle::cells(&start)).map(|&distance| distance as u64);
            assert_eq!(lookup.distance(&start), distance, "{start}");
            let moves = first_moves(&start, &distances);
            let moves = moves.chars().map(|it| it.to_string().parse().unwrap()).collect();
            assert_eq!(lookup.first_moves(&start), distance.map(|distance| (distance, moves)));
        }
        for other in ["1 2 3/4 4 0", "1 2 3/4 6 0", "1 2/3 0", "ab_c/abdd"] {
            assert_eq!(lookup.distance(&board(other)), None);
        }
    }
}

#[test]
fn generated_records_have_the_same_boards_and_the_oracle_s_distances() {
    let distances = oracle::distances(&board("1 2 3/4 5 0"));
    for choice in ["--count 50", "--count 9 --distance 7", "--count 9 --distance 3..max", "--all"] {
        let args = format!("generate --size 2x3 --seed 1 {choice}");
        let with = |flag| run(&args.split(' ').chain(flag).collect::<Vec<_>>(), "");
        let (plain, records, csv) =
            (with(None).out, with(Some("--json")).json(), with(Some("--csv")));
        assert!(records.len() == plain.lines().count() && !records.is_empty());
        let mut rows = String::from("board,goal,distance\n");
        for (text, record) in plain.lines().zip(records) {
            let distance = distances[&oracle::cells(&board(text))];
            assert_eq!(record, json!({"board": text, "goal": "1 2 3/4 5 0", "distance": distance}));
            rows += &format!("{text},1 2 3/4 5 0,{distance}\n");
        }
        assert_eq!(csv.out, rows);
    }
    let limited = run(&["generate", "--size", "5x5", "--json", "--node-limit", "10"], "");
    assert!(limited.code == 3 && limited.json()[0]["distance"].is_string(), "{limited:?}");
}

#[test]
fn no_boards_still_have_a_header() {
    let none = run(&["generate", "--size", "3x3", "--count", "0", "--csv"], "");
    assert_eq!(none.out, "board,goal,distance\n");
}

#[test]
fn exported_stats_are_the_oracle_s() {
    let distances = oracle::distances(&board("1 2 3/4 5 0"));
    let count = |distance| distances.values().filter(|&&it| it == distance).count();
    let expected: Vec<_> =
        (0..=21).map(|it| json!({"distance": it, "boards": count(it)})).collect();
    assert_eq!(run(&["tables", "stats", "2x3", "--json"], "").json(), expected);
    assert!(run(&["tables", "stats", "--csv"], "").out.starts_with("distance,pairs\n0,2304\n"));
}
