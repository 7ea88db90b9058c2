//! Short solutions without proof: each is replayed, and claims no more than is true.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::common::grid::Grid;
use crate::common::{any_puzzle, letters, near_puzzle, oracle, seeded};
use proptest::prelude::*;
use slidetab::generate::Boards;
use slidetab::{
    Answer, Board, Budget, Cache, Goal, Limit, Metric, Puzzle, Query, Rules, Shape, Solver, Status,
    Tile,
};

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
    for (size, boards, published) in [("10x10", 4, 906.0), ("30x30", 1, 26_479.0)] {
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
    // The largest ends by construction. The others are swept, toward a blank that is not in a corner.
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

/// A square goal, given the text of each cell.
fn rules(side: usize, metric: Metric, cell: impl Fn(usize) -> String) -> Rules {
    let cells: Vec<_> = (0..side * side).map(cell).collect();
    let rows: Vec<_> = cells.chunks(side).map(|row| row.join(" ")).collect();
    Rules::from(&rows.join("/").parse::<Board>().unwrap()).with_metric(metric).unwrap()
}

/// The cells of a standard goal with these walls and blanks, and so many of each tile.
fn numbered(side: usize, walls: &[usize], blanks: usize, each: usize) -> impl Fn(usize) -> String {
    move |cell| match cell {
        _ if walls.contains(&cell) => "=".into(),
        _ if cell + blanks >= side * side => "_".into(),
        _ => (1 + cell / each).to_string(),
    }
}

/// The number of moves in `answer`, by the plain oracle, which must find them legal.
fn replayed(puzzle: &Puzzle, answer: &Answer) -> u64 {
    let byte = |&tile: &Tile| match tile {
        Tile::Number(number) => (100 + number).try_into().unwrap(),
        other => [b'_', b'=', b'?']
            [usize::from(other == Tile::Wall) + 2 * usize::from(other == Tile::Free)],
    };
    let [start, goal] =
        [puzzle.start(), puzzle.goal()].map(|it| it.tiles().iter().map(byte).collect());
    let is_multi_tile = puzzle.metric() == Metric::MultiTile;
    let grid = Grid { cols: puzzle.shape().cols(), start, goal, groups: None, is_multi_tile };
    let length = grid.replay(&answer.moves.as_ref().unwrap().to_string());
    assert_eq!(length, answer.length());
    length.unwrap()
}

/// Holds the mean length on four random boards, with a tenth of the usual effort, to `most`.
fn check_lengths<const N: usize>(cases: [(Rules, f64); N]) {
    let solver = Solver::in_memory().threads(1).budget(Budget::new().nodes(2_000_000));
    let means = cases.each_ref().map(|(rules, _)| {
        let puzzles = Boards::new(rules, 3).take(4).map(|start| rules.puzzle(start).unwrap());
        let length = |puzzle| replayed(&puzzle, &solver.answer(&puzzle, Query::Fast));
        puzzles.map(length).sum::<u64>() as f64 / 4.0
    });
    assert!(means.iter().zip(cases).all(|(&mean, (_, most))| mean <= most), "{means:?}");
}

#[test]
fn multi_tile_moves_keep_their_lengths() {
    let case = |side, walls, each| rules(side, Metric::MultiTile, numbered(side, walls, 1, each));
    check_lengths([
        (case(5, &[], 1), 53.0),
        (case(7, &[], 1), 133.0),
        (case(10, &[], 1), 390.0),
        (case(6, &[8, 21], 1), 109.0),
        (case(6, &[], 12), 47.0),
    ]);
}

#[test]
fn walls_keep_their_lengths() {
    let case = |side, walls, each| rules(side, Metric::SingleTile, numbered(side, walls, 1, each));
    check_lengths([
        (case(6, &[7, 10, 20, 21], 1), 380.0),
        (case(10, &[13, 27, 45, 62, 76], 1), 1330.0),
        (case(7, &[16, 32], 2), 339.0),
        (case(7, &[16, 32], 16), 212.0),
    ]);
}

#[test]
fn several_blanks_and_free_cells_keep_their_lengths() {
    let case = |side, walls, blanks, each| {
        rules(side, Metric::SingleTile, numbered(side, walls, blanks, each))
    };
    let two_rows = |cell: usize| if cell < 14 { (cell + 1).to_string() } else { "?".into() };
    check_lengths([
        (case(5, &[], 2, 1), 89.5),
        (case(8, &[], 5, 1), 453.0),
        (case(6, &[8, 21], 3, 1), 190.0),
        (case(7, &[], 3, 23), 144.0),
        (rules(7, Metric::SingleTile, two_rows), 159.0),
    ]);
}

#[test]
fn a_time_limit_is_kept_under_every_rule() {
    let solver = Solver::in_memory().budget(Budget::new().time(Duration::from_millis(200)));
    let pillars: Vec<_> = (0..81).filter(|cell| cell / 9 % 2 == 1 && cell % 9 % 2 == 1).collect();
    for rules in [
        rules(20, Metric::MultiTile, numbered(20, &[], 1, 1)),
        rules(15, Metric::MultiTile, numbered(15, &[50], 1, 1)),
        rules(15, Metric::SingleTile, numbered(15, &[], 30, 1)),
        rules(9, Metric::SingleTile, numbered(9, &pillars, 1, 1)),
    ] {
        let puzzle = rules.puzzle(Boards::new(&rules, 1).next().unwrap()).unwrap();
        let started = Instant::now();
        let answer = solver.answer(&puzzle, Query::Fast);
        // The margin is for an unoptimised build on a busy machine.
        assert!(started.elapsed() < Duration::from_secs(4), "{}", puzzle.goal());
        assert!(puzzle.is_goal(&puzzle.start().after(&answer.moves.unwrap()).unwrap()));
    }
}
