//! Walks away from the goal, where boards cannot be drawn evenly.
//!
//! The solver proves that each move leads farther away. Any board at the distance can be the end of
//! such a walk, but those with many shortest solutions are the likeliest.

use super::DistanceError;
use super::layers::Layers;
use super::prover::{DEFAULT_TIME, Prover};
use super::random::Random;
use crate::budget::Limit;
use crate::puzzle::{Label, Slide};
use crate::solver::Solver;

/// How often a walk may get stuck before the distance is given up as out of reach.
const MOST_WALKS: usize = 200;
/// How often one walk may back out of a dead end.
const MOST_RETREATS: usize = 50;

pub(super) fn to_distance(
    distance: u64,
    layers: &Layers,
    random: &mut Random,
    solver: &Solver,
) -> Result<Vec<Label>, DistanceError> {
    let limited = solver.with_default_time(DEFAULT_TIME);
    let prover = Prover::new(&limited);
    let found = (0..MOST_WALKS).find_map(|_| walk(distance, layers, random, &prover).transpose());
    found.ok_or_else(|| prover.not_found())?.map_err(|limit| prover.error(limit, solver))
}

/// The end of one walk, unless it gets stuck.
fn walk(
    distance: u64,
    layers: &Layers,
    random: &mut Random,
    prover: &Prover<'_>,
) -> Result<Option<Vec<Label>>, Limit> {
    let space = &layers.space;
    let mut cells = space.filled_goal(|spare| random.shuffle(spare));
    let mut options = |cells: &[Label], last: Option<Slide>| {
        let mut slides = space.slides(cells);
        slides.retain(|slide| Some(slide.reversed()) != last);
        random.shuffle(&mut slides);
        (last, slides)
    };
    // For each board on the way: the move that led to it, and the moves still to try.
    let (mut trail, mut retreats) = (vec![options(&cells, None)], 0);
    while retreats < MOST_RETREATS {
        let depth = trail.len() as u64 - 1;
        prover.reach(depth);
        if depth == distance {
            return Ok(Some(cells));
        }
        let (last, untried) = trail.last_mut().expect("the goal stays on the trail");
        if let Some(next) = untried.pop() {
            space.slide(&mut cells, next);
            match prover.within(&layers.puzzle_of(&cells), depth)? {
                true => space.slide(&mut cells, next.reversed()),
                false => trail.push(options(&cells, Some(next))),
            }
        } else {
            let Some(last) = *last else { break };
            space.slide(&mut cells, last.reversed());
            trail.pop();
            retreats += 1;
        }
    }
    Ok(None)
}
