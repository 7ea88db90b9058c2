//! Divides a goal's tiles into patterns: as tuned in `data/partitions.txt`, or else by rule.
//!
//! Tiles that lie together get in each other's way, which is what a table can see and Manhattan
//! distance cannot. So patterns should be compact. Equal tiles stay in one pattern, or the sum
//! of the tables would overestimate. Goals here are canonical.

use std::collections::BTreeSet;

use crate::engine::classic::pdb::index::{Bitboard, Cells, Size, Symmetry, cells_in};
use crate::puzzle::{BLANK, Direction, Label, Shape, blank_of};

/// The goal cells of each pattern. Tiles in none are bounded by Manhattan distance.
pub type Partition = Vec<Cells>;

/// Sets of partitions for distinct tiles, weakest first, each with its depth of pruning.
pub fn tuned(shape: Shape, goal: &[Label]) -> Vec<(Vec<Partition>, usize)> {
    const TUNED: &str = include_str!("../../../../../data/partitions.txt");
    let is_distinct = goal.iter().any(|&label| usize::from(label) + 1 == goal.len());
    let lines = TUNED.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>();
    let tier = |block: &[&str]| {
        let (heading, rows) = block.split_first()?;
        let depth = heading.strip_prefix(&format!("{shape} pruning "))?.parse().ok()?;
        let drawing = |index| -> Option<String> {
            rows.iter().map(|row| row.split_whitespace().nth(index)).collect()
        };
        let drawings = (0..).map_while(drawing);
        Some((drawings.map(|drawing| fitted(shape, goal, drawing.into_bytes())).collect(), depth))
    };
    lines.split(|line| line.is_empty()).filter(|_| is_distinct).filter_map(tier).collect()
}

/// The partition in a drawing, whose blank is first walked from the corner to the goal's cell.
fn fitted(shape: Shape, goal: &[Label], mut drawing: Vec<u8>) -> Partition {
    let target = blank_of(goal);
    let (rows, cols) = shape.row_col(target);
    let mut blank = 0;
    for step in [Direction::Right].repeat(cols).into_iter().chain([Direction::Down].repeat(rows)) {
        let to = shape.neighbour(blank, step).expect("the target is on the board");
        drawing.swap(blank, to);
        blank = to;
    }
    let cells = |letter| (0..).zip(&drawing).map(|(c, &at)| Cells::from(at == letter) << c).sum();
    (b'a'..).map(cells).take_while(|&cells| cells != 0).collect()
}

/// Fills patterns along a path that winds through bands of the board, while `fits` allows.
pub fn by_rule(shape: Shape, goal: &[Label], fits: impl Fn(Size) -> bool) -> Partition {
    let fits = |cells: Cells| {
        let mut labels: Vec<Label> = cells_in(cells).map(|cell| goal[cell]).collect();
        labels.sort_unstable();
        let runs = labels.chunk_by(|a, b| a == b).zip(0..);
        let symbols: Vec<u8> = runs.flat_map(|(run, symbol)| vec![symbol; run.len()]).collect();
        fits(Size::new(shape, &symbols))
    };
    let mut path: Vec<usize> = (0..shape.cells()).filter(|&cell| goal[cell] != BLANK).collect();
    path.sort_by_cached_key(|&cell| {
        let (row, col) = shape.row_col(cell);
        // On a narrow board, whole rows are compact already.
        let band = if shape.cols() <= 3 { row } else { row / 2 };
        (band, if band % 2 == 0 { col } else { shape.cols() - col })
    });
    let (mut partition, mut taken): (Partition, Cells) = (Vec::new(), 0);
    for cell in path {
        let equals =
            (0..goal.len()).map(|other| Cells::from(goal[other] == goal[cell]) << other).sum();
        if taken & equals != 0 {
            continue;
        }
        taken |= equals;
        match partition.last_mut() {
            Some(last) if fits(*last | equals) => *last |= equals,
            _ => partition.extend(fits(equals).then_some(equals)),
        }
    }
    partition
}

/// The partition mirrored, if the goal has a symmetry that makes another one of it. Its
/// patterns are those of the original, turned, so a second partition costs no more tables.
pub fn mirrored(shape: Shape, goal: &[Label], partition: &Partition) -> Option<Partition> {
    let keeps_goal = |symmetry: &Symmetry| symmetry.relabelled(goal) == goal;
    let image =
        |symmetry: Symmetry| partition.iter().map(|&cells| symmetry.preimage(cells)).collect();
    let is_new = |image: &Partition| image.iter().any(|cells| !partition.contains(cells));
    Symmetry::upright(shape).filter(keeps_goal).map(image).find(is_new)
}

/// Every partition of `cells` into some of `patterns`, as their indices.
pub fn covers(cells: Cells, patterns: &[Cells]) -> Vec<Vec<usize>> {
    let Some(first) = cells_in(cells).next() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for (index, &pattern) in patterns.iter().enumerate() {
        if pattern >> first & 1 == 1 && pattern & !cells == 0 {
            for mut rest in covers(cells ^ pattern, patterns) {
                rest.push(index);
                all.push(rest);
            }
        }
    }
    all
}

/// The patterns of all partitions into compact ones. A compact pattern is six connected tiles, and
/// the steps between each two of them add up to at most `spread`. A 2×3 block has 25.
pub fn compact(shape: Shape, goal: &[Label], spread: usize) -> BTreeSet<Cells> {
    let (bitboard, tiles) = (Bitboard::new(shape), Bitboard::new(shape).all ^ 1 << blank_of(goal));
    let mut patterns: Vec<Cells> = cells_in(tiles).map(|cell| 1 << cell).collect();
    for _ in 1..6 {
        let grown = |&cells: &Cells| {
            cells_in(bitboard.around(cells) & tiles & !cells).map(move |cell| cells | 1 << cell)
        };
        patterns = patterns.iter().flat_map(grown).collect();
        patterns.sort_unstable();
        patterns.dedup();
    }
    patterns.retain(|&cells| {
        let steps = |a| cells_in(cells).map(move |b| shape.steps_between(a, b));
        cells_in(cells).flat_map(steps).sum::<usize>() <= 2 * spread
    });
    covers(tiles, &patterns).into_iter().flatten().map(|index| patterns[index]).collect()
}
