//! The bound that needs no table: the sum of the tiles' distances from home.

use crate::engine::classic::heuristic::Manhattan;
use crate::puzzle::{BLANK, Label, Labels, Space};

/// The most entries in all the maps. A larger board gets Manhattan distance instead.
const MOST_MAPPED: usize = 1 << 20;

/// The steps from each cell to the nearest in which a label may end.
pub(super) enum Distances {
    /// By label and then by cell, round the walls.
    Maps(Vec<Vec<u16>>),
    /// As if there were no walls.
    Manhattan {
        manhattan: Manhattan,
        /// Where each cell is on the board.
        places: Vec<u16>,
        /// By label, whether it counts. One that may end in a free cell does not.
        counts: Vec<bool>,
    },
}

impl Distances {
    /// The distances of the labels for which `counts` is true.
    pub fn new(space: &Space, counts: &[bool]) -> Self {
        let spare = space.spare();
        let is_counted = |label: usize| label != usize::from(BLANK) && counts[label];
        if counts.len() * space.len() <= MOST_MAPPED {
            let map = |label: usize| {
                let free = space.cells_wanting(None).filter(|_| spare[label] > 0);
                space.steps_to(space.cells_wanting(Some(label as Label)).chain(free))
            };
            let maps =
                (0..counts.len()).map(|it| if is_counted(it) { map(it) } else { Vec::new() });
            return Self::Maps(maps.collect());
        }
        // The blank's distance is never read, so its label can stand for walls and free cells.
        let mut goal = vec![BLANK; space.shape.cells()];
        for (&place, wanted) in space.places.iter().zip(&space.goal) {
            goal[usize::from(place)] = wanted.unwrap_or(BLANK);
        }
        Self::Manhattan {
            manhattan: Manhattan::new(&Labels { shape: space.shape, start: Vec::new(), goal }),
            places: space.places.clone(),
            counts: (0..counts.len()).map(|label| is_counted(label) && spare[label] == 0).collect(),
        }
    }

    /// The sum over a board's tiles.
    #[inline]
    pub fn total(&self, cells: &[Label]) -> u32 {
        match self {
            Self::Maps(maps) => {
                let cells = cells.iter().enumerate();
                let steps = cells.filter_map(|(cell, &label)| maps[usize::from(label)].get(cell));
                steps.map(|&steps| u32::from(steps)).sum()
            }
            Self::Manhattan { manhattan, places, counts } => {
                let tiles = cells.iter().zip(places).filter(|it| counts[usize::from(*it.0)]);
                tiles.map(|(&label, &place)| manhattan.steps(label, place.into())).sum()
            }
        }
    }
}
