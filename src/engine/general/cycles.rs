//! Carries out a [`Plan`] by rotations and 3-cycles (Kornhauser, Miller and Spirakis, 1984).
//!
//! Its solutions are long, but it cannot stall. A block that is no ring has some closed walk of the
//! blank that cycles three tiles. Any three can be brought to those cells, cycled, and taken back.

use super::{Abstraction, Table};
use crate::budget::{Limit, Meter};
use crate::puzzle::{BLANK, Block, Label, Metric, Plan, Slide, Space};

/// The products of loops that are tried, to turn a short permutation into a 3-cycle.
const MOST_CONJUGATORS: usize = 600;

/// The cells that the blank visits. It ends where it starts.
type Walk = Vec<u16>;

/// The steps from the plan's start to its goal, for [`Space::follow`]; `None` if a block needs a
/// table of more than `memory` bytes.
pub(crate) fn by_cycles(
    space: &Space,
    plan: &Plan,
    memory: u64,
    meter: &Meter<'_>,
) -> Result<Option<Vec<Slide>>, Limit> {
    let mut steps = plan.opening.clone();
    for &root in &plan.roots {
        let to_root = space.steps_to([root]);
        for block in Block::all(space, root) {
            if block.cells.iter().all(|&cell| plan.homes[usize::from(cell)] == cell) {
                continue;
            }
            let inner = match block.is_ring {
                true => Some(rotate(&block, &plan.homes)),
                false => permute(space, &block, &plan.homes, memory, meter)?,
            };
            let Some(inner) = inner else { return Ok(None) };
            let walk = conjugate(&inner, &inverse(&space.walk(block.entry, &to_root)));
            steps.extend(walk.windows(2).map(|pair| space.step(pair[0], pair[1])));
        }
    }
    Ok(Some(steps))
}

fn rotate(Block { entry, cells, .. }: &Block, homes: &[u16]) -> Walk {
    let shift = cells.iter().position(|&cell| cell == homes[usize::from(cells[0])]).unwrap_or(0);
    // Going round moves every tile one cell back.
    let lap: Walk = [&[*entry], &cells[..], &[*entry]].concat();
    let (lap, laps) =
        if 2 * shift < cells.len() { (inverse(&lap), shift) } else { (lap, cells.len() - shift) };
    product(&vec![&lap[..]; laps])
}

fn permute(
    space: &Space,
    block: &Block,
    homes: &[u16],
    memory: u64,
    meter: &Meter<'_>,
) -> Result<Option<Walk>, Limit> {
    let mut cells = [&[block.entry], &block.cells[..]].concat();
    cells.sort_unstable();
    let local = |cell: u16| cells.partition_point(|&other| other < cell);
    let places = cells.iter().map(|&cell| space.places[usize::from(cell)]).collect();
    let counts = vec![1, cells.len() - 4, 1, 1, 1];
    let mut alone =
        Space::on(space.shape, Metric::SingleTile, places, vec![None; cells.len()], counts);
    if 1.25 * Abstraction::exact(&alone).entries() > memory as f64 {
        return Ok(None);
    }
    let entry = local(block.entry);
    let Some(cycle) = three_cycle(&alone, entry as u16) else { return Ok(None) };
    let moved = images(&cycle, cells.len());
    let first = (0..).zip(&moved).position(|(cell, &image)| cell != image).unwrap_or(0);
    // A board with the blank at the entry, and three tiles marked.
    let marked = |three: [usize; 3]| {
        let mut board = vec![1; cells.len()];
        [entry]
            .into_iter()
            .chain(three)
            .zip([BLANK, 2, 3, 4])
            .for_each(|(cell, label)| board[cell] = label);
        board
    };
    alone.goal = marked([first, moved[first], moved[moved[first]]]).into_iter().map(Some).collect();
    let abstraction = Abstraction::exact(&alone);
    let table =
        Table::new(&abstraction, Table::build(&abstraction, meter)?).expect("it was just built");

    let mut homes: Vec<usize> = cells.iter().map(|&cell| local(homes[usize::from(cell)])).collect();
    homes[entry] = entry;
    let mut walk = vec![entry as u16];
    while let Some(a) = (0..homes.len()).find(|&cell| homes[cell] != cell) {
        let b = homes[a];
        let other = || (0..homes.len()).find(|&cell| homes[cell] != cell && cell != a && cell != b);
        let c = Some(homes[b]).filter(|&c| c != a).or_else(other).expect("the permutation is even");
        let Some(setup) = descend(&alone, &table, marked([a, b, c])) else { return Ok(None) };
        walk.extend(&conjugate(&cycle, &setup)[1..]);
        (homes[b], homes[c], homes[a]) = (homes[a], homes[b], homes[c]);
    }
    Ok(Some(walk.into_iter().map(|cell| cells[usize::from(cell)]).collect()))
}

/// The blank's walk from `board` to the table's goal, unless its entry is saturated.
fn descend(space: &Space, table: &Table, mut board: Vec<Label>) -> Option<Walk> {
    let distance = |board: &[Label]| table.distance(table.index.entry(board));
    let mut walk: Walk = Space::blanks_of(&board).collect();
    for left in (0..distance(&board)?).rev() {
        let after = |slide: Slide| {
            let mut next = board.clone();
            space.slide(&mut next, slide);
            (distance(&next) == Some(left)).then_some((slide.to, next))
        };
        let (blank, next) = space.slides(&board).into_iter().find_map(after)?;
        walk.push(blank);
        board = next;
    }
    Some(walk)
}

/// A walk from `entry` that moves exactly three tiles.
///
/// A loop round a square is one. Otherwise the commutator of two loops that overlap moves few
/// tiles, and its product or commutator with a conjugate of itself moves fewer.
fn three_cycle(space: &Space, entry: u16) -> Option<Walk> {
    let to_entry = space.steps_to([entry]);
    let edges =
        (0..space.len() as u16).flat_map(|from| space.around(from).map(move |to| (from, to)));
    let through =
        |(from, to)| [inverse(&space.walk(from, &to_entry)), space.walk(to, &to_entry)].concat();
    let support = |walk: &Walk| {
        (0..).zip(images(walk, space.len())).filter(|(cell, image)| cell != image).count()
    };
    let loops: Vec<Walk> = edges.map(through).filter(|walk| support(walk) > 0).collect();
    let commutator = |a: &Walk, b: &Walk| product(&[a, b, &inverse(a), &inverse(b)]);
    let fewest = |walks: &mut dyn Iterator<Item = Walk>| {
        walks
            .map(|walk| ((support(&walk), walk.len()), walk))
            .filter(|it| it.0.0 > 0)
            .min()
            .map(|it| it.1)
    };
    let pairs = loops.iter().flat_map(|a| loops.iter().map(move |b| commutator(a, b)));
    let mut best = fewest(&mut loops.iter().cloned().chain(pairs))?;

    let (mut conjugators, mut done) = (loops.clone(), 0);
    while support(&best) > 3 {
        while conjugators.len() < MOST_CONJUGATORS {
            let longer: Vec<Walk> =
                loops.iter().map(|next| product(&[&conjugators[done], next])).collect();
            conjugators.extend(longer);
            done += 1;
        }
        let others = conjugators.iter().map(|by| conjugate(&best, by));
        let mixed = fewest(
            &mut others.flat_map(|other| [product(&[&best, &other]), commutator(&best, &other)]),
        )?;
        best = Some(mixed).filter(|mixed| support(mixed) < support(&best))?;
    }
    Some(best)
}

/// For each cell, where a walk takes its tile.
fn images(walk: &[u16], cells: usize) -> Vec<usize> {
    let (mut origins, mut images): (Vec<usize>, Vec<usize>) = (0..cells).map(|it| (it, it)).unzip();
    walk.windows(2).for_each(|pair| origins.swap(pair[0].into(), pair[1].into()));
    origins.into_iter().enumerate().for_each(|(cell, origin)| images[origin] = cell);
    images
}

fn inverse(walk: &[u16]) -> Walk {
    walk.iter().rev().copied().collect()
}

/// Walks one after another, each of which starts where the last one ends.
fn product(walks: &[&[u16]]) -> Walk {
    walks[0][..1].iter().chain(walks.iter().flat_map(|walk| &walk[1..])).copied().collect()
}

/// `setup`, then `walk`, then `setup` backwards.
fn conjugate(walk: &[u16], setup: &[u16]) -> Walk {
    product(&[setup, walk, &inverse(setup)])
}
