//! Answers a task by lookup, then solves an 8-puzzle: `cargo run --example distances`.

use slidetab::{Goal, Puzzle, Solver, binary};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (a, b) = ("0x0/101/011".parse()?, "001/10x/011".parse()?);
    println!(
        "{a} to {b}: distance {:?}, within 1: {}",
        binary::distance(a, b),
        binary::within(a, b, 1)
    );

    let puzzle = Puzzle::with_goal("8 6 7/2 5 4/3 0 1".parse()?, Goal::Standard)?;
    println!("{:#}\n{}", puzzle.start(), Solver::in_memory().solve(&puzzle));
    Ok(())
}
