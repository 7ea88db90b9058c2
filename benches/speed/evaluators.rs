//! What each way of reading pattern databases gains over the next simpler one.

use std::time::Instant;

use slidetab::generate::Boards;
use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::{Answer, Budget, Cache, Goal, Puzzle, Solver};

use crate::boards::Bench;
use crate::{heading, row};

pub fn run(bench: &Bench<'_>) {
    heading("Evaluators");
    // This much memory holds the tier of `Heuristic::Tables`, and no stronger one.
    let solver = Solver::in_memory().threads(1).budget(Budget::new().memory(40 << 20));
    let puzzles = random("4x4", 20);
    let pdbs = solver.estimator(puzzles[0].goal(), Heuristic::Tables).expect("they fit");
    let started = Instant::now();
    let boards = puzzles.iter().cycle().take(20_000);
    assert!(boards.map(|puzzle| pdbs.estimate(puzzle.start())).all(|h| h.is_some()));
    let afresh = started.elapsed().as_secs_f64() * 1e9 / 20_000.0;
    let idastar = Search::new(Algorithm::IdaStar).with(Heuristic::Tables);
    let plain = a_node(puzzles.iter().map(|puzzle| solver.search(puzzle, &idastar).answer));
    let direct = a_node(solver.solve_all(&puzzles).into_iter());
    versus("4×4: one board at a time; each from scratch", plain, afresh);
    versus("4×4: in batches; one board at a time", direct, plain);

    bench.ensure_built("5x5");
    let puzzles = random("5x5", 1);
    let solver = Solver::in_memory().threads(1).cache(Cache::new(bench.folder.join("cache")));
    solver.build_tables(puzzles[0].goal()).expect("they are cached");
    // Tables in memory are used whatever the limit, but a lookup cache needs room.
    let with_memory = |bytes| {
        let solver = solver.with_budget(Budget::new().nodes(40_000_000).memory(bytes));
        a_node([solver.solve(&puzzles[0])].into_iter())
    };
    versus(
        "5×5: in batches, with the lookup cache; without",
        with_memory(2 << 30),
        with_memory(64 << 20),
    );
}

fn random(size: &str, count: usize) -> Vec<Puzzle> {
    let goal = Goal::Standard.board(size.parse().expect("a size"));
    let boards = Boards::new(&goal, 1).take(count);
    boards.map(|board| Puzzle::new(board, goal.clone()).expect("one shape")).collect()
}

/// The nanoseconds that a node took.
fn a_node(answers: impl Iterator<Item = Answer>) -> f64 {
    let (seconds, nodes) = answers.fold((0.0, 0), |(seconds, nodes), answer| {
        (seconds + answer.elapsed.as_secs_f64(), nodes + answer.nodes)
    });
    seconds * 1e9 / nodes as f64
}

fn versus(work: &str, tuned: f64, simpler: f64) {
    let measured = format!("{tuned:.0} ns a node; {simpler:.0} ns");
    row(work, &measured, &format!("{:.1}× faster", simpler / tuned));
}
