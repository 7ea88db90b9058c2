//! A goal's exact table, whichever engine made it.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use hashbrown::HashSet;

use super::classic::pdb::PdbCollection;
use super::general::Table;
use crate::budget::{Limit, Meter};
use crate::puzzle::{BLANK, Direction, Label, Shape, blank_of};

/// The boards that a listing passes between two looks at the clock.
const STRIDE: u64 = 4096;
/// A climb is given up when it has met one in so many of the boards that a walk would pass.
const PASSED_A_CLIMBED: u64 = 64;
const IS_EXACT: &str = "the tier is exact";

/// The distance to one goal from every board. A board is the label in each of its open cells.
#[derive(Clone)]
pub(crate) enum ExactTable {
    Classic { pdbs: Arc<PdbCollection>, shape: Shape, goal: Vec<Label>, is_distinct: bool },
    General(Arc<Table>),
}

impl ExactTable {
    /// How many boards lie at each distance.
    pub fn histogram(&self) -> &[u64] {
        match self {
            Self::Classic { pdbs, .. } => pdbs.exact().expect(IS_EXACT).histogram(),
            Self::General(table) => table.histogram(),
        }
    }

    /// How many boards lie at `distances`.
    pub fn count(&self, distances: &RangeInclusive<u64>) -> u64 {
        let layers = (0..).zip(self.histogram()).filter(|(it, _)| distances.contains(it));
        layers.map(|(_, count)| count).sum()
    }

    /// Whether some distances are too great for their entries. Then only the histogram is of use.
    pub fn is_saturated(&self) -> bool {
        matches!(self, Self::General(table) if table.is_saturated())
    }

    /// The distance of a board that has the goal's labels; `None` if it cannot reach the goal.
    pub fn distance(&self, cells: &[Label]) -> Option<u64> {
        match self {
            Self::Classic { pdbs, shape, goal, is_distinct } => {
                can_reach(*shape, cells, goal, *is_distinct).then_some(())?;
                pdbs.descend(cells).map(|(moves, _)| moves.len() as u64)
            }
            Self::General(table) => table.distance_of(cells).map(u64::from),
        }
    }

    /// Whether a board's distance is `distance` modulo 4, by a single lookup. That settles it for a
    /// board that can reach the goal, and whose distance is known to within three moves.
    #[inline]
    pub fn may_be_at(&self, cells: &[Label], distance: u64) -> bool {
        match self {
            Self::Classic { pdbs, .. } => {
                let pdb = pdbs.exact_pdb().expect(IS_EXACT);
                pdb.exact_residue(|cell| cells[cell].into(), blank_of(cells)) == distance % 4
            }
            Self::General(table) => {
                table.distance_of(cells).is_some_and(|it| u64::from(it) % 4 == distance % 4)
            }
        }
    }

    /// Calls `visit` with each board at `distances`, in a fixed order, until it breaks.
    pub fn visit(
        &self,
        distances: &RangeInclusive<u64>,
        meter: &Meter<'_>,
        mut visit: impl FnMut(&[Label]) -> ControlFlow<()>,
    ) -> Result<(), Limit> {
        if let Some(boards) = self.climb(distances, meter)? {
            _ = boards.iter().try_for_each(|cells| visit(cells));
            return Ok(());
        }
        let (mut left, mut passed) = (self.count(distances), 0u64);
        // The error is a limit, or `None` once there is nothing more to list.
        let mut pass = |wanted: Option<Vec<Label>>| {
            passed += 1;
            if passed.is_multiple_of(STRIDE) {
                meter.spend(STRIDE).map_err(Some)?;
            }
            left -= u64::from(wanted.is_some());
            let is_broken_off = wanted.is_some_and(|cells| visit(&cells).is_break());
            if is_broken_off || left == 0 { Err(None) } else { Ok(()) }
        };
        let ended = match self {
            Self::Classic { pdbs, goal, .. } => {
                let pdb = pdbs.exact_pdb().expect(IS_EXACT);
                pdb.visit_within(goal, *distances.end(), |cells, distance| {
                    let labels = || cells.iter().map(|&label| label.into()).collect();
                    pass(distances.contains(&distance).then(labels))
                })
            }
            Self::General(table) => {
                table.entries_at(distances).try_for_each(|entry| pass(Some(table.board(entry))))
            }
        };
        ended.err().flatten().map_or(Ok(()), Err)
    }

    /// The boards at `distances`, in the order of a classic table's walk, if they are few and far.
    ///
    /// That walk passes every nearer board. But the far boards lie close together, so a search
    /// that always goes on from its farthest board soon has as many as the histogram counts.
    fn climb(
        &self,
        distances: &RangeInclusive<u64>,
        meter: &Meter<'_>,
    ) -> Result<Option<Vec<Vec<Label>>>, Limit> {
        let Self::Classic { pdbs, shape, goal, .. } = self else { return Ok(None) };
        let bytes_a_board = 2 * (size_of_val(&goal[..]) + 3 * size_of::<Vec<Label>>()) as u64;
        let room = (meter.budget().memory_limit() / 8 / bytes_a_board)
            .min(self.count(&(0..=*distances.end())) / PASSED_A_CLIMBED);
        let (wanted, mut found) = (self.count(distances), Vec::new());
        let mut met: HashSet<_> = HashSet::from([goal.clone()]);
        let mut open = vec![Vec::new(); self.histogram().len() + 1];
        open[0].push(goal.clone());
        while (found.len() as u64) < wanted {
            let has_room = wanted.max(met.len() as u64) <= room;
            let mut layers = open.iter_mut().enumerate().rev().filter(|_| has_room);
            let Some((distance, cells)) = layers.find_map(|(at, open)| Some((at, open.pop()?)))
            else {
                return Ok(None);
            };
            meter.spend(1)?;
            let blank = blank_of(&cells);
            for tile in Direction::ALL.into_iter().filter_map(|way| shape.neighbour(blank, way)) {
                let mut next = cells.clone();
                next.swap(blank, tile);
                if met.insert(next.clone()) {
                    let is_farther = self.may_be_at(&next, distance as u64 + 1);
                    open[if is_farther { distance + 1 } else { distance - 1 }].push(next);
                }
            }
            found.extend(distances.contains(&(distance as u64)).then_some(cells));
        }
        found.sort_by_cached_key(|cells| {
            let (moves, _) = pdbs.descend(cells).unwrap_or_default();
            Vec::from_iter(moves.into_iter().rev().map(Direction::opposite))
        });
        Ok(Some(found))
    }
}

/// The classic rule of solvability, without allocating. A classic table needs it, because a board
/// that cannot reach the goal shares its entry with one that can.
fn can_reach(shape: Shape, cells: &[Label], goal: &[Label], is_distinct: bool) -> bool {
    let is_tile = |label: &&Label| **label != BLANK;
    if shape.is_line() {
        return cells.iter().filter(is_tile).eq(goal.iter().filter(is_tile));
    }
    let (mut seen, mut odd_above) = (0u64, 0u64);
    for &label in cells.iter().filter(is_tile) {
        odd_above ^= seen >> label;
        seen |= 1 << label;
    }
    // Labels ascend in the goal, and only a vertical move changes the inversions: by cols − 1.
    let rows = blank_of(cells) / shape.cols() + blank_of(goal) / shape.cols();
    !is_distinct || (odd_above.count_ones() as usize + rows * (shape.cols() - 1)).is_multiple_of(2)
}

impl fmt::Debug for ExactTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ExactTable").field(&self.histogram()).finish()
    }
}
