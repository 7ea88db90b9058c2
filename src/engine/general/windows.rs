//! Shortens given moves: removes loops, and replaces each short stretch by a shortest one.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use twox_hash::XxHash3_128;

use super::{Bound, Iteration};
use crate::budget::{Limit, Meter};
use crate::puzzle::{Label, Metric, Slide, Space};

/// Setting a window up takes time in the square of the cells, so larger boards only lose loops.
const MOST_CELLS: usize = 256;
/// A window's search is given up after this many nodes.
const NODES_A_WINDOW: u64 = 50_000;
/// The stride grows to keep a pass to this many windows, until it is half a window.
const MOST_WINDOWS: usize = 2_000;

/// A move, and its place among the given ones unless it is new.
pub(crate) type Traced = (Slide, Option<usize>);

/// Shortens `moves`, which lead from `start` to the goal. Gives the lower bound that it proves.
pub(crate) fn shorten(
    space: &Space,
    start: &[Label],
    moves: &mut Vec<Traced>,
    meter: &Meter<'_>,
) -> Result<u64, Limit> {
    let mut cells = start.to_vec();
    let is_needed = |&&(slide, _): &&Traced| {
        !space.is_goal(&cells) && {
            space.slide(&mut cells, slide);
            true
        }
    };
    moves.truncate(moves.iter().take_while(is_needed).count());
    remove_loops(space, start, moves, meter)?;
    let windows = if space.metric == Metric::MultiTile { [4, 9] } else { [10, 20] };
    let mut bound = 0;
    for window in windows.into_iter().filter(|_| space.len() <= MOST_CELLS) {
        let stride = (moves.len() / MOST_WINDOWS).clamp(1, window / 2);
        let (mut cells, mut first) = (start.to_vec(), 0);
        while first < moves.len() {
            let stretch = first..moves.len().min(first + window);
            let mut end = cells.clone();
            moves[stretch.clone()].iter().for_each(|&(slide, _)| space.slide(&mut end, slide));
            // The last stretch may end on any board that meets the goal.
            let goal = if stretch.end == moves.len() {
                space.goal.clone()
            } else {
                end.into_iter().map(Some).collect()
            };
            let (found, proven) =
                shortest(&Space { goal, ..space.clone() }, &cells, stretch.len() as u64, meter)?;
            bound = if stretch.len() == moves.len() { proven.max(bound) } else { bound };
            if let Some(found) = found {
                moves.splice(stretch, found.into_iter().map(|slide| (slide, None)));
                continue;
            }
            moves[first..]
                .iter()
                .take(stride)
                .for_each(|&(slide, _)| space.slide(&mut cells, slide));
            first += stride;
        }
    }
    Ok(bound)
}

/// A solution of fewer moves than `given`, if a short search finds one, and a lower bound.
fn shortest(
    space: &Space,
    start: &[Label],
    given: u64,
    meter: &Meter<'_>,
) -> Result<(Option<Vec<Slide>>, u64), Limit> {
    let (bound, mut found, mut nodes) = (&Bound::without_tables(space), None, 0);
    let mut length = space.round_to_parity(start, bound.value(start).unwrap_or(0));
    while length < given {
        let spend = |more| {
            nodes += more;
            meter.spend(more).map_err(Some)?;
            if nodes > NODES_A_WINDOW { Err(None) } else { Ok(()) }
        };
        let iteration =
            Iteration { space, bound, start, length, lists_all: false, memory: u64::MAX };
        let ended = iteration.run(spend, |slides| {
            found = Some(slides);
            ControlFlow::Break(())
        });
        match ended {
            Err(Some(limit)) => return Err(limit),
            Ok(()) if found.is_none() => length = space.round_to_parity(start, length + 1),
            _ => break,
        }
    }
    Ok((found, length))
}

/// Boards are told apart by hashes of 128 bits, which do not clash.
fn remove_loops(
    space: &Space,
    start: &[Label],
    moves: &mut Vec<Traced>,
    meter: &Meter<'_>,
) -> Result<(), Limit> {
    let key = |label: Label, cell: usize| {
        XxHash3_128::oneshot(&(u32::from(label) << 16 | cell as u32).to_le_bytes())
    };
    let (mut cells, mut hashes) = (start.to_vec(), vec![0]);
    for (index, &(slide, _)) in moves.iter().enumerate() {
        if index % 4096 == 4095 {
            meter.check()?;
        }
        let hash = space.steps(slide).fold(hashes[index], |hash, (from, to)| {
            cells.swap(from, to);
            hash ^ key(cells[from], from) ^ key(cells[from], to)
        });
        hashes.push(hash);
    }
    // From each board, the path goes on as it does after its last visit.
    let last_visits: HashMap<u128, usize> = hashes.iter().copied().zip(0..).collect();
    let visits = std::iter::successors(Some(last_visits[&0]), |&index| {
        hashes.get(index + 1).map(|hash| last_visits[hash])
    });
    *moves = visits.filter_map(|index| moves.get(index).copied()).collect();
    Ok(())
}
