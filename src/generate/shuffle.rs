//! Draws evenly among all the boards that can reach the goal.

use std::ops::Deref;

use super::layers::Layers;
use super::prover::DEFAULT_TIME;
use super::random::Random;
use crate::budget::Limit;
use crate::puzzle::{BLANK, Label, Labels, Plan, blank_of};
use crate::solver::Solver;

/// This many unsolvable shuffles in a row show that solvable ones are rare.
const MOST_SHUFFLES: usize = 64;

/// Shuffles the tiles until they can reach the goal. Where few shuffles can, the board is built
/// instead, which is just as even.
pub(super) fn shuffled(
    layers: &Layers,
    random: &mut Random,
    solver: &impl Deref<Target = Solver>,
) -> Result<Vec<Label>, Limit> {
    if layers.rules.is_classic() {
        return Ok(classic(layers, random));
    }
    let mut cells = layers.goal.clone();
    let mut shuffle_solves = |random: &mut Random| {
        random.shuffle(&mut cells);
        if let Some(is_solvable) = Plan::exists(&layers.space, &cells) {
            return Ok(is_solvable);
        }
        // Dropping the shuffles that no rule decides would favour the others.
        let verdict = solver.solvability(&layers.puzzle_of(&cells)).map_err(|why| why.limit)?;
        Ok::<_, Limit>(!verdict.is_unsolvable())
    };
    for _ in 0..MOST_SHUFFLES {
        if shuffle_solves(random)? {
            return Ok(cells);
        }
    }
    if let Some(solvable) = layers.solvable_boards() {
        return Ok(solvable.draw(&layers.space, |len| random.index(len)));
    }
    let limited = solver.with_default_time(DEFAULT_TIME);
    let meter = limited.meter();
    while !shuffle_solves(random)? {
        meter.spend(1)?;
    }
    Ok(cells)
}

fn classic(layers: &Layers, random: &mut Random) -> Vec<Label> {
    let shape = layers.space.shape;
    let mut trial = Labels { shape, start: layers.goal.clone(), goal: layers.goal.clone() };
    if shape.is_line() {
        trial.start.remove(blank_of(&trial.goal));
        trial.start.insert(random.index(shape.cells()), BLANK);
        return trial.start;
    }
    // At least half of all arrangements are solvable.
    loop {
        random.shuffle(&mut trial.start);
        if !trial.solvability(layers.rules.goal()).is_unsolvable() {
            return trial.start;
        }
        trial.start.copy_from_slice(&trial.goal);
    }
}
