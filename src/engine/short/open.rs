//! Solves a board without walls as a classic puzzle, in which every tile has its own home and all
//! blanks but one pass for tiles.
//!
//! A small board gets one beam. A large one is first sorted roughly. If the effort allows, a sweep
//! of small beams finishes it, and otherwise the construction does.

use super::matching::with_distinct_tiles;
use super::sweep::sweep;
use super::{Found, MOST_MOVES, Path, Round, by_beam};
use crate::budget::{Limit, Meter};
use crate::engine::beam;
use crate::engine::classic::heuristic::{IncrementalHeuristic, Manhattan};
use crate::engine::construction::construct;
use crate::puzzle::{Label, Labels, Metric, Plan, Solution, Space, Variant};

/// A narrower beam does worse than the construction alone.
const NARROWEST_ROUGH: usize = 4;
/// With narrower beams, too many of a sweep's windows stall.
const NARROWEST_SWEEP: usize = 200;
/// The moves that each way of ending takes for one more step of Manhattan distance.
const SWEEP_RATE: f64 = 2.5;
const CONSTRUCTION_RATE: f64 = 4.5;

/// Whether the board has no walls, and room for tiles to pass each other.
pub(super) fn suits(space: &Space) -> bool {
    !space.has_walls() && space.cells().any(|cell| space.is_junction(cell))
}

/// The solution by construction alone.
pub(super) fn by_construction(
    puzzle: &Variant,
    meter: &Meter<'_>,
) -> Result<Option<Solution>, Limit> {
    let Some((mut path, labels)) = as_classic(puzzle) else { return Ok(None) };
    finish(&mut path, &labels, meter)?;
    Ok(path.into_solution())
}

/// The solution by beams, if the round pays for them. One of at most `longest` moves is wanted.
pub(super) fn by_beams(puzzle: &Variant, longest: usize, round: Round<'_>) -> Result<Found, Limit> {
    let Some((mut path, labels)) = as_classic(puzzle) else { return Ok((None, 0)) };
    let (space, cells) = (&puzzle.space, puzzle.space.len());
    if beam::suits(space.shape) {
        // The steps that only exchange two blanks take layers of the beam, but are no moves.
        let depth = longest.min(MOST_MOVES * cells) * cells / (cells + 1 - space.blanks());
        let width = (round.nodes / 2 / depth.max(1) as u64) as usize;
        let (found, nodes) =
            by_beam(&Variant::of_labels(&labels, space.metric), width, depth, round)?;
        path.play(labels.start_blank(), found.unwrap_or_default().directions());
        return Ok((path.into_solution(), nodes));
    }
    let manhattan = Manhattan::new(&labels).value(&labels.start) as usize;
    let width = (round.nodes / (4 * manhattan.max(cells)) as u64) as usize;
    // The moves so far and those that follow, each in a vector that may have doubled.
    let room =
        round.memory.saturating_sub((longest as u64).saturating_mul(4)) / beam::ROLLING_BYTES;
    // Beyond a few dozen boards, width does more for the ending than for the rough sorting.
    let (rough_width, end_width) = (width.min((32 * width).isqrt()).min(room as usize), 8 * width);
    if rough_width < NARROWEST_ROUGH {
        return Ok((None, 0));
    }
    let sweeps = end_width >= NARROWEST_SWEEP;
    let rate = if sweeps { SWEEP_RATE } else { CONSTRUCTION_RATE };
    let (opening, mut nodes) = beam::sort_roughly(&labels, rough_width, rate, round.meter)?;
    path.play(labels.start_blank(), &opening);
    let sorted = &labels.after(&opening);
    if sweeps {
        let ending = sweep(sorted, |part| {
            let part = &Variant::of_labels(part, space.metric);
            let (found, spent) = by_beam(part, end_width, 20 * part.space.len(), round)?;
            nodes += spent;
            Ok(found)
        })?;
        path.play(sorted.start_blank(), &ending.unwrap_or_default());
    } else {
        finish(&mut path, sorted, round.meter)?;
    }
    Ok((path.into_solution(), nodes))
}

/// Without walls the length is known beforehand, so the caller has made sure of the memory.
fn finish(path: &mut Path<'_>, labels: &Labels, meter: &Meter<'_>) -> Result<(), Limit> {
    let Variant { space, start, .. } = &Variant::of_labels(labels, Metric::SingleTile);
    construct(space, start, u64::MAX, meter, |step| path.push(step))
}

/// The classic puzzle that ends in the [`Plan`] of `puzzle`, if that has one, and the path to its
/// start. That path is a move of another blank if the parity needs one, and is otherwise empty.
fn as_classic(puzzle @ Variant { space, start, .. }: &Variant) -> Option<(Path<'_>, Labels)> {
    let (goal, other_blank) = (Plan::new(space, start).ok()?.goal(start), space.counts.len());
    let one_blank = |cells: &[Label]| {
        let mut labels = cells.to_vec();
        Space::blanks_of(cells)
            .skip(1)
            .for_each(|it| labels[usize::from(it)] = other_blank as Label);
        labels
    };
    let mut labels = Labels::relabelled(space.shape, &one_blank(start), &one_blank(&goal));
    let mut path = Path::new(puzzle);
    if labels.is_distinct() && !labels.has_right_parity() {
        let blank = labels.start_blank() as u16;
        let opening = space.slides(start).into_iter().find(|slide| slide.from != blank);
        let opening = opening.expect("a second blank can move");
        space.slide(&mut labels.start, opening);
        path.push([opening.from, opening.to]);
    }
    Some((path, with_distinct_tiles(labels)))
}
