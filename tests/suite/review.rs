//! Reviews and hints, under every rule against BFS, and beyond proof against what they show.

use std::time::Duration;

use proptest::prelude::*;
use serde_json::json;
use slidetab::generate::Boards;
use slidetab::grade::Grader;
use slidetab::{Board, Budget, Goal, Guide, Metric, Move, NoHint, Puzzle, Query, Solution, Solver};

use crate::common::grid::Grid;
use crate::common::{board, run, seeded};
use crate::rules::{SMALL, any_grid};

/// So long that only a node limit or a proof ends a search.
const AGES: Duration = Duration::from_secs(3600);

fn at(puzzle: &Puzzle, board: &Board) -> Puzzle {
    let moved = match puzzle.rules().groups() {
        Some(goal) => Puzzle::with_goal(board.clone(), goal),
        None => Puzzle::new(board.clone(), puzzle.goal().clone()),
    };
    moved.unwrap().with_metric(puzzle.metric()).unwrap()
}

/// A walk in which each of `choices` picks a legal move.
pub fn walk(puzzle: &Puzzle, choices: impl IntoIterator<Item = usize>) -> Solution {
    let mut board = puzzle.start().clone();
    let mut moves = Solution::default().with_metric(puzzle.metric());
    for choice in choices {
        let legal = Vec::from_iter(at(puzzle, &board).legal_moves());
        if let Some(&next) = legal.get(choice % legal.len().max(1)) {
            board.slide(next);
            moves.push(next);
        }
    }
    moves
}

fn distance(grid: &Grid, board: &Board) -> Option<u64> {
    Grid { start: Grid::cells(board), ..grid.clone() }.solve().map(|found| found.0)
}

fn solves(puzzle: &Puzzle, board: &Board, moves: &Solution) -> bool {
    board.after(moves).is_ok_and(|end| puzzle.is_goal(&end))
}

pub fn random_puzzle(size: &str, seed: u64) -> Puzzle {
    let goal = Goal::Standard.board(size.parse().unwrap());
    Puzzle::new(Boards::new(&goal, seed).next().unwrap(), goal).unwrap()
}

fn with_nodes(nodes: u64) -> Solver {
    Solver::in_memory().budget(Budget::new().nodes(nodes))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_price_is_that_of_bfs(
        grid in any_grid(SMALL, 1500.0),
        choices in prop::collection::vec(0..99usize, 0..8),
    ) {
        let puzzle = grid.puzzle();
        let (moves, mut board) = (walk(&puzzle, choices), puzzle.start().clone());
        let review = Solver::in_memory().review(&puzzle, &moves).unwrap();
        prop_assert_eq!(review.answer.length(), distance(&grid, &board));
        let Some(mut before) = review.answer.length() else {
            prop_assert!(review.moves.is_empty() && review.answer.lower_bound.is_none());
            return Ok(());
        };
        prop_assert!(review.is_exact() && review.moves.iter().map(|it| it.played).eq(&moves));
        for reviewed in &review.moves {
            let after = |next| distance(&grid, &board.after(&Solution::from_iter([next])).unwrap());
            let is_best = |&next: &Move| after(next).unwrap() + 1 == before;
            let best = Vec::from_iter(at(&puzzle, &board).legal_moves().filter(is_best));
            let left = after(reviewed.played).unwrap();
            prop_assert_eq!((reviewed.left, reviewed.lost), (left, 1 + left - before));
            prop_assert_eq!(&reviewed.best, &best);
            board.slide(reviewed.played);
            before = left;
        }
    }

    #[test]
    fn hints_are_those_of_bfs_wherever_the_player_strays(
        grid in any_grid(SMALL, 1500.0),
        choices in prop::collection::vec(0..99usize, 8),
    ) {
        let (mut guide, solver) = (Guide::new(grid.puzzle()), Solver::in_memory());
        for choice in choices {
            let fewest = distance(&grid, guide.puzzle().start());
            if let Some(known) = guide.known_hint() {
                let plan = guide.plan().unwrap();
                prop_assert!(solves(guide.puzzle(), guide.puzzle().start(), &plan));
                prop_assert_eq!((known.next, known.at_most), (plan.first(), plan.len() as u64));
                prop_assert!(!known.is_shortest || Some(known.at_most) == fewest);
            }
            let hint = match guide.hint(&solver, AGES) {
                Err(NoHint::Unsolvable(_)) if fewest.is_none() => break,
                hint => hint.unwrap(),
            };
            prop_assert!(hint.is_shortest && Some(hint.at_most) == fewest);
            let legal = Vec::from_iter(guide.puzzle().legal_moves());
            let stray = legal.get(choice / 2 % legal.len().max(1)).copied();
            if let Some(next) = if choice % 2 == 0 { hint.next } else { stray } {
                guide.play(next).unwrap();
            }
        }
    }
}

/// Puzzles that a few thousand nodes do not prove.
fn beyond_proof() -> [Puzzle; 4] {
    let named = |text| Puzzle::with_goal(board(text), Goal::Standard).unwrap();
    let two_blanks = "9 _ 14 3 8/1 12 6 _ 2/17 5 11 18 4/13 7 16 10 15".as_bytes();
    let two_blanks = slidetab::text::BoardReader::new(two_blanks).blanks(2).single().unwrap();
    [
        random_puzzle("6x6", 3),
        random_puzzle("5x5", 1).with_metric(Metric::MultiTile).unwrap(),
        named("12 6 9 2 10/1 = 4 = 8/11 0 3 7 5"),
        Puzzle::with_goal(two_blanks, Goal::Standard).unwrap(),
    ]
}

#[test]
fn an_unproven_loss_has_a_shorter_solution_to_show() {
    for puzzle in beyond_proof() {
        let solver = with_nodes(400_000);
        let mut moves = walk(&puzzle, (0..20).map(|step| step * step / 3));
        let rest = at(&puzzle, &puzzle.start().after(&moves).unwrap());
        let rest = with_nodes(1).answer(&rest, Query::Fast).moves.unwrap();
        rest.iter().for_each(|next| moves.push(next));
        let review = solver.review(&puzzle, &moves).unwrap();
        assert!(!review.is_exact() && review.lost() > 0 && review.left() == Some(0));
        assert_eq!(review.answer.length(), Some(moves.len() as u64 - review.lost()));
        let mut board = puzzle.start().clone();
        for reviewed in &review.moves {
            let shown = review.solution_after(reviewed.number - 1).unwrap();
            assert!(solves(&puzzle, &board, &shown));
            assert_eq!(shown.len() as u64 + reviewed.lost, 1 + reviewed.left);
            assert!(reviewed.best.contains(&shown.first().unwrap()));
            assert_eq!(reviewed.best.contains(&reviewed.played), reviewed.lost == 0);
            board.slide(reviewed.played);
        }
    }
}

#[test]
fn every_hint_that_is_followed_lowers_the_count() {
    for puzzle in beyond_proof() {
        let (mut guide, solver) = (Guide::new(puzzle), with_nodes(20_000));
        let mut hint = guide.hint(&solver, AGES).unwrap();
        assert!(!hint.is_shortest);
        while let Some(next) = hint.next {
            guide.play(next).unwrap();
            let before = std::mem::replace(&mut hint, guide.hint(&solver, AGES).unwrap());
            assert!(hint.at_most < before.at_most);
        }
        assert!(hint.at_most == 0 && guide.puzzle().is_goal(guide.puzzle().start()));
    }
}

#[test]
fn a_guide_takes_only_legal_moves_and_true_solutions() {
    let mut guide = Guide::new(Puzzle::with_goal(board("1 2/0 3"), Goal::Standard).unwrap());
    assert!(guide.play(Move::Left).is_err() && !guide.adopt(&"U".parse().unwrap(), true));
    assert!(guide.is_stale() && guide.known_hint().is_none());
    assert!(guide.adopt(&"r2c1R".parse().unwrap(), true));
    guide.play("r2c1U".parse().unwrap()).unwrap();
    assert!(guide.is_stale() && guide.plan() == Some("DR".parse().unwrap()));
    guide.play(Move::Down).unwrap();
    assert!(guide.adopt(&"UDR".parse().unwrap(), false));
    let hint = guide.known_hint().unwrap();
    assert_eq!((hint.next, hint.at_most, hint.is_shortest), (Some(Move::Right), 1, true));
}

const EASY: &str = "1 2 3/4 0 6/7 5 8";

#[test]
fn the_command_writes_the_best_moves_in_each_notation() {
    let first = |args: &[&str]| {
        let record = run(&[&["review", "--json"], args].concat(), "").json().remove(0);
        json!([record["move"], record["lost"], record["best"]])
    };
    assert_eq!(first(&["0 3/2 1", "R"]), json!(["R", 0, "DR"]));
    assert_eq!(first(&["0 3/2 1", "L", "--notation", "tile"]), json!(["L", 0, "LU"]));
    assert_eq!(first(&["0 3/2 1", "3", "--notation", "numbers"]), json!(["3", 0, "2 3"]));
    assert_eq!(first(&["0 1 2/4 5 3", "R", "--metric", "mtm"]), json!(["R", 1, "R2"]));
    assert_eq!(first(&["_ 1 2/3 4 _", "r2c3L", "--blanks", "2"])[0], "r2c3L");
    let labelled =
        run(&["distance", "0 1 2/4 5 3", "--metric", "mtm", "--with", "first-moves"], "");
    assert_eq!(labelled.out, "2\tR2\n");
}

#[test]
fn advice_tells_equal_tiles_apart() {
    let goal = ["--notation", "numbers", "--goal", "1 1 1/1 2 2/2 2 0"];
    let review = run(&[&["review", "1 1 2/1 0 2/2 2 1", "2 U"][..], &goal].concat(), "");
    assert!(review.out.contains("2 (the blank's R) was better"), "{review:?}");
}

#[test]
fn a_grade_does_not_blame_the_moves_for_an_unsolvable_board() {
    assert!(run(&["verify", "2 1/3 0", "U"], "").out.contains("the board is unsolvable"));
}

#[test]
fn the_command_says_what_it_cannot_price() {
    let unsolvable = run(&["review", "2 1/3 0", "U", "--csv"], "");
    assert_eq!((unsolvable.code, unsolvable.out.lines().nth(1)), (0, Some("1,U,,,,true")));
    assert!(unsolvable.err.contains("unsolvable"));
    assert!(run(&["review", "2 1/3 0", "U"], "").out.starts_with("unsolvable: "));
    let illegal = run(&["review", EASY, "DD"], "");
    assert!(illegal.code == 2 && illegal.err.contains("move 2"), "{illegal:?}");
    assert_eq!(run(&["review", EASY, "", "--csv"], "").out, "number,move,left,lost,best,exact\n");

    let puzzle = random_puzzle("6x6", 3);
    let (start, moves) = (puzzle.start().to_string(), walk(&puzzle, 0..4).to_string());
    let unproven = run(&["review", &start, &moves, "--node-limit", "1000"], "");
    assert!(unproven.code == 0 && unproven.out.contains("(not proven)"), "{unproven:?}");
}

#[test]
fn a_picture_marks_the_moves_that_lost_and_no_others() {
    let render = |more: &[&str]| run(&[&["render", EASY, "--review"], more].concat(), "");
    let svg = render(&["--moves", "DLRRU"]).out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let marks = document.descendants().filter(|node| node.attribute("class") == Some("loss"));
    let words = |mark: roxmltree::Node<'_, '_>| {
        let texts = mark.parent().unwrap().descendants().filter(|node| node.has_tag_name("text"));
        Vec::from_iter(texts.skip(8).map(|node| node.text().unwrap().trim())).join(", ")
    };
    let expected = ["2: L, lost 2, better: R", "5: U, lost 2, left the goal"];
    assert_eq!(Vec::from_iter(marks.map(words)), expected);
    assert!(render(&["--moves", "DLRR", "--animate"]).out.contains("2 / 4: lost 2"));
    assert_eq!(render(&[]).code, 2);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_long_way_to_the_goal_is_shortened_to_that_of_bfs(
        grid in any_grid(SMALL, 1500.0),
        choices in prop::collection::vec(0..99usize, 60),
    ) {
        let (puzzle, solver) = (grid.puzzle(), Solver::in_memory());
        let mut moves = walk(&puzzle, choices);
        let rest = solver.solve(&at(&puzzle, &puzzle.start().after(&moves).unwrap()));
        let Some(rest) = rest.moves else { return Ok(()) };
        rest.iter().for_each(|next| moves.push(next));
        let shortened = solver.shorten(&puzzle, &moves).unwrap().answer;
        prop_assert_eq!(shortened.length(), distance(&grid, puzzle.start()));
        prop_assert!(solves(&puzzle, puzzle.start(), &shortened.moves.unwrap()));
    }

    #[test]
    fn partial_credit_is_that_of_bfs(
        grid in any_grid(SMALL, 1500.0),
        choices in prop::collection::vec(0..99usize, 0..8),
    ) {
        let puzzle = grid.puzzle();
        let moves = walk(&puzzle, choices);
        let grade = Grader::new(&Solver::in_memory()).grade_text(&puzzle, moves.to_string().as_bytes());
        let left = distance(&grid, &puzzle.start().after(&moves).unwrap());
        let before = distance(&grid, puzzle.start());
        let lost = left.zip(before).map(|(left, before)| moves.len() as u64 + left - before);
        prop_assert_eq!((grade.left, grade.lost), (left, lost));
    }
}
