//! True distances on a large board whose tiles are nearly all equal.
//!
//! Such a board is too large for PDBs, and bounds say little about it, but it has so few
//! arrangements that breadth-first search can list them. A board is named by the cells of its few
//! other tiles, as the digits of one number.

use hashbrown::HashMap;

use super::IncrementalHeuristic;
use crate::budget::Limit;
use crate::puzzle::{BLANK, Label, Labels};

/// The arrangements are listed only if their number, times the cells of each, is at most this.
const MOST_CELLS_LISTED: f64 = 1e9;
/// The blank and the rare tiles: no board with more has few enough arrangements.
const MOST_RARE: usize = 8;
/// What an entry takes in the frontier, and in a hash table that may just have doubled.
const BYTES_AN_ENTRY: u64 = 64;

/// The blank's cell, then those of the rare tiles by label, and equal ones in order.
type Places = [u16; MOST_RARE];

pub(crate) struct SparseDistances {
    cells: u64,
    /// The label of each of the places.
    rare: Vec<Label>,
    distances: HashMap<u64, u32>,
    /// Every board that is not listed is at least this far.
    beyond: u32,
}

impl SparseDistances {
    pub fn suit(labels: &Labels) -> bool {
        let cells = labels.shape.cells();
        cells > crate::engine::classic::pdb::MAX_CELLS
            && labels.arrangements() * cells as f64 <= MOST_CELLS_LISTED
    }

    /// Searches from the goal until it is `margin` moves past the start, or `most` moves deep.
    ///
    /// `on_work` hears of a lower bound for the start, and of the nodes generated since last time.
    pub fn new<E: From<Limit>>(
        labels: &Labels,
        (margin, most): (u64, u64),
        memory: u64,
        mut on_work: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let count = |label| labels.goal.iter().filter(|&&other| other == label).count();
        let common = (1..labels.kinds() as Label).max_by_key(|&label| count(label));
        let mut rare: Vec<_> = labels.goal.iter().copied().filter(|&l| Some(l) != common).collect();
        rare.sort_unstable();
        let mut table =
            Self { cells: labels.goal.len() as u64, rare, distances: HashMap::new(), beyond: 1 };
        let (goal, start) = (table.places(&labels.goal), table.key(&table.places(&labels.start)));
        table.distances.insert(table.key(&goal), 0);
        let (neighbours, mut frontier) = (labels.shape.neighbours(), vec![goal]);
        let deepest = |table: &Self| {
            table.distances.get(&start).map_or(most, |&d| most.min(u64::from(d) + margin))
        };
        while u64::from(table.beyond) <= deepest(&table) && !frontier.is_empty() {
            for chunk in std::mem::take(&mut frontier).chunks(256) {
                if table.distances.len() as u64 * BYTES_AN_ENTRY > memory {
                    return Err(Limit::Memory.into());
                }
                let mut nodes = 0;
                for places in chunk {
                    for to in neighbours[usize::from(places[0])].into_iter().flatten() {
                        let next = table.moved(*places, to);
                        nodes += 1;
                        table.distances.entry(table.key(&next)).or_insert_with(|| {
                            frontier.push(next);
                            table.beyond
                        });
                    }
                }
                on_work(
                    table.distances.get(&start).copied().unwrap_or(table.beyond).into(),
                    nodes,
                )?;
            }
            table.beyond += 1;
        }
        Ok(table)
    }

    fn places(&self, cells: &[Label]) -> Places {
        let is_rare = |&cell: &usize| self.rare.contains(&cells[cell]);
        let mut found: Vec<usize> = (0..cells.len()).filter(is_rare).collect();
        found.sort_by_cached_key(|&cell| usize::from(cells[cell]));
        debug_assert_eq!(cells[found[0]], BLANK);
        std::array::from_fn(|index| found.get(index).map_or(0, |&cell| cell as u16))
    }

    /// The places after the blank goes to the cell `to`.
    fn moved(&self, mut places: Places, to: u16) -> Places {
        let blank = std::mem::replace(&mut places[0], to);
        if let Some(index) = (1..self.rare.len()).find(|&index| places[index] == to) {
            places[index] = blank;
            let label = self.rare[index];
            let equals = self.rare.partition_point(|&l| l < label)
                ..self.rare.partition_point(|&l| l <= label);
            places[equals].sort_unstable();
        }
        places
    }

    fn key(&self, places: &Places) -> u64 {
        places[..self.rare.len()].iter().fold(0, |key, &cell| key * self.cells + u64::from(cell))
    }
}

impl IncrementalHeuristic for SparseDistances {
    type State = Places;
    const READS_BOARD: bool = false;

    fn start(&self, cells: &[Label]) -> Places {
        self.places(cells)
    }

    fn after(&self, places: Places, _: &[Label], from: usize, _: usize) -> Places {
        self.moved(places, from as u16)
    }

    fn bound(&self, places: Places) -> u32 {
        self.distances.get(&self.key(&places)).copied().unwrap_or(self.beyond)
    }
}
