//! Compares a heuristic of your own with the built-in ones: `cargo run --example own_heuristic`.

use slidetab::compare::Comparison;
use slidetab::search::{Algorithm, CustomHeuristic, Heuristic, Search, Weight};
use slidetab::{Board, Goal, Puzzle, Solver, Tile};

/// Gaschnig's heuristic, for distinct tiles: the moves needed if any tile could jump to the blank.
fn gaschnig(board: &Board, goal: &Board) -> u64 {
    let (mut tiles, goal) = (board.tiles().to_vec(), goal.tiles());
    let mut jumps = 0;
    while let Some(misplaced) = (0..goal.len()).find(|&cell| tiles[cell] != goal[cell]) {
        let place_of = |wanted: Tile| tiles.iter().position(|&tile| tile == wanted).unwrap();
        let blank = place_of(Tile::Blank);
        let jumper = if goal[blank] == Tile::Blank { misplaced } else { place_of(goal[blank]) };
        tiles.swap(blank, jumper);
        jumps += 1;
    }
    jumps
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::with_goal("7 2 4/5 0 6/8 3 1".parse()?, Goal::BlankFirst)?;
    let (solver, astar) = (Solver::in_memory(), Search::new(Algorithm::AStar));
    let gaschnig = CustomHeuristic::new("gaschnig", gaschnig).consistent();
    let comparison = Comparison::new(&solver, &[Algorithm::AStar], Heuristic::ALL)
        .and(astar.custom(&gaschnig))
        .and(astar.weighted("2".parse::<Weight>()?));
    for row in comparison.rows(&puzzle) {
        println!(
            "{:22} {:6} expanded; {}",
            row.search,
            row.outcome.expanded,
            row.outcome.answer.summary()
        );
    }
    Ok(())
}
