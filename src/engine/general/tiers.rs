//! Chooses a space's abstractions, in tiers of rising cost that end with the exact table.
//!
//! Tiles that lie together get in each other's way, so both kinds of abstraction group tiles by
//! the distance between their homes.
//!
//! - Additive: compact groups of tiles, a table each, which counts only their moves.
//! - Merging: one table of all moves, in which neighbouring tiles are alike. It serves where moves
//!   cannot be shared out: under the multi-tile metric, and if many tiles have no home.

use super::abstraction::{Abstraction, UNCOUNTED};
use super::lookup::{symmetries, turned};
use crate::puzzle::{BLANK, FAR, Label, Metric, Space};

/// The most entries in a table of each tier, and how many sums the tier has.
const ADDITIVE: [(f64, usize); 6] = [(5e4, 1), (7e5, 1), (7e6, 1), (7e6, 2), (1e8, 1), (1e8, 2)];
const MERGING: [(f64, usize); 5] = [(1e5, 1), (2e6, 2), (2e7, 2), (2.6e8, 1), (2.6e8, 2)];
/// The most entries in an exact table: 3×4 has 12!, half of them unreachable.
const MAX_EXACT: f64 = 5e8;
/// With more open cells, tables small enough to fit would say too little.
const MAX_OPEN_CELLS: usize = 100;
/// A table's header draws the whole board, walls included.
const MAX_CELLS: usize = 1024;

/// The class of each label.
type Classes = Vec<Label>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tier {
    /// The bound is the greatest of these sums. Only an additive one has several tables.
    pub(super) sums: Vec<Vec<Classes>>,
    pub(super) is_additive: bool,
    pub is_exact: bool,
}

impl Tier {
    /// The tiers of a space, weakest first.
    pub fn all(space: &Space) -> Vec<Self> {
        if !may_have_tables(space) {
            return Vec::new();
        }
        let (homes, mut tiers) = (Homes::new(space), Vec::new());
        let is_additive = space.metric == Metric::SingleTile
            && 4 * space.cells_wanting(None).count() <= space.len();
        for &(entries, sums) in if is_additive { &ADDITIVE[..] } else { &MERGING } {
            let mut earlier = Vec::new();
            let sum = |variant| match is_additive {
                true => homes.partition(entries, variant),
                false => {
                    let sum = Vec::from_iter(homes.merged(entries, &earlier));
                    earlier.extend(sum.iter().flat_map(|classes| images(space, classes)));
                    sum
                }
            };
            let sums: Vec<_> = (0..sums).map(sum).filter(|sum| !sum.is_empty()).collect();
            tiers.extend((!sums.is_empty()).then_some(Self { sums, is_additive, is_exact: false }));
        }
        tiers.dedup();
        if Abstraction::entries_of(&space.counts, false) <= MAX_EXACT {
            let sums = vec![vec![(0..space.counts.len() as Label).collect()]];
            let exact = Self { sums, is_additive: false, is_exact: true };
            tiers.retain(|tier| 4.0 * tier.build_seconds(space) < exact.build_seconds(space));
            tiers.push(exact);
        }
        tiers
    }

    pub fn build_seconds(&self, space: &Space) -> f64 {
        self.abstractions(space).iter().map(Abstraction::build_seconds).sum()
    }

    /// What its tables are for, each once.
    pub fn abstractions(&self, space: &Space) -> Vec<Abstraction> {
        let mut all = Vec::new();
        for classes in self.sums.iter().flatten() {
            let abstraction = Abstraction::new(space, classes, self.is_additive);
            all.extend((!all.contains(&abstraction)).then_some(abstraction));
        }
        all
    }

    /// A form that is the same for sums that differ only in the order of their tables and classes.
    pub(super) fn canonical(sum: &[Classes], is_additive: bool) -> Vec<Classes> {
        let mut sum: Vec<_> = sum.iter().map(|classes| renumbered(classes, is_additive)).collect();
        sum.sort_unstable();
        sum
    }
}

pub(super) fn may_have_tables(space: &Space) -> bool {
    space.len() <= MAX_OPEN_CELLS && space.shape.cells() <= MAX_CELLS
}

/// The classes under each symmetry of the goal, through which their table is read too.
fn images<'a>(space: &'a Space, classes: &'a [Label]) -> impl Iterator<Item = Classes> + 'a {
    symmetries(space).map(|(_, labels)| turned(classes, &labels))
}

/// The same classes, numbered in the order of their first labels.
fn renumbered(classes: &[Label], is_additive: bool) -> Classes {
    let mut seen = if is_additive { vec![BLANK, UNCOUNTED] } else { vec![BLANK] };
    let mut number = |class: &Label| {
        seen.extend((!seen.contains(class)).then_some(class));
        seen.iter().position(|other| other == class).unwrap_or(0) as Label
    };
    classes.iter().map(&mut number).collect()
}

/// Where each label ends.
struct Homes<'a> {
    space: &'a Space,
    /// By label: its goal cells, or else the free ones.
    cells: Vec<Vec<u16>>,
    /// By two labels: the mean number of steps between their homes.
    gaps: Vec<Vec<f64>>,
}

impl<'a> Homes<'a> {
    fn new(space: &'a Space) -> Self {
        let homes = |label: Label| {
            space.cells_wanting(Some(label).filter(|_| space.goal.contains(&Some(label)))).collect()
        };
        let cells: Vec<Vec<u16>> = (0..space.counts.len() as Label).map(homes).collect();
        let steps: Vec<_> = (0..space.len() as u16).map(|cell| space.steps_to([cell])).collect();
        let between =
            |a: u16, b: u16| f64::from(steps[usize::from(a)][usize::from(b)].min(FAR / 64));
        let gaps =
            cells.iter().map(|a| cells.iter().map(|b| mean(a, b, between)).collect()).collect();
        Self { space, cells, gaps }
    }

    /// The mean number of rows between two labels' homes, or of columns.
    fn gap_along(&self, a: usize, b: usize, rows: bool) -> f64 {
        let line =
            |cell| if rows { self.space.cell(cell).row() } else { self.space.cell(cell).col() };
        mean(&self.cells[a], &self.cells[b], |a, b| line(a).abs_diff(line(b)) as f64)
    }

    /// The gap between two labels. Variants 0 and 1 favour groups that lie in rows and in columns.
    fn gap(&self, a: usize, b: usize, variant: usize) -> f64 {
        self.gaps[a][b] + 0.3 * self.gap_along(a, b, variant.is_multiple_of(2))
    }

    fn fits(&self, classes: &[Label], is_additive: bool, entries: f64) -> bool {
        Abstraction::entries_of(&Abstraction::class_counts(self.space, classes), is_additive)
            <= entries
    }

    /// Grows each group from the label that lies farthest from the blank.
    fn partition(&self, entries: f64, variant: usize) -> Vec<Classes> {
        let kinds = self.cells.len();
        let classes = |group: &[usize]| {
            let class = |label| if group.contains(&label) { label as Label + 1 } else { UNCOUNTED };
            renumbered(&[BLANK].into_iter().chain((1..kinds).map(class)).collect::<Vec<_>>(), true)
        };
        let mut left: Vec<usize> =
            (1..kinds).filter(|&label| self.fits(&classes(&[label]), true, entries)).collect();
        left.sort_by(|&a, &b| self.gap(0, a, variant).total_cmp(&self.gap(0, b, variant)));
        let mut partition = Vec::new();
        while let Some(seed) = left.pop() {
            let mut group = vec![seed];
            loop {
                let cost = |&place: &usize| {
                    group.iter().map(|&member| self.gap(member, left[place], variant)).sum::<f64>()
                };
                let fits = |&place: &usize| {
                    self.fits(&classes(&[&group[..], &[left[place]]].concat()), true, entries)
                };
                let nearest =
                    (0..left.len()).rev().filter(fits).min_by(|a, b| cost(a).total_cmp(&cost(b)));
                let Some(place) = nearest else { break };
                group.push(left.remove(place));
            }
            partition.push(classes(&group));
        }
        partition
    }

    /// Merges the two classes that lie closest, until the table fits. It is slower to merge labels
    /// that are alike in `earlier` tables, so that it sees what those cannot.
    fn merged(&self, entries: f64, earlier: &[Classes]) -> Option<Classes> {
        let gap = |a: usize, b: usize| {
            let alike = earlier.iter().filter(|classes| classes[a] == classes[b]).count();
            self.gap(a, b, 0) + 1.5 * alike as f64
        };
        let mut groups: Vec<Vec<usize>> = (1..self.cells.len()).map(|label| vec![label]).collect();
        loop {
            let class = |label| {
                groups
                    .iter()
                    .position(|group| group.contains(&label))
                    .map_or(BLANK, |it| it as Label + 1)
            };
            let classes: Classes = (0..self.cells.len()).map(class).collect();
            if self.fits(&classes, false, entries) {
                return Some(classes);
            }
            let weight = |label: usize| self.space.counts[label] as f64;
            let cost = |&(a, b): &(usize, usize)| {
                let pairs = groups[a].iter().flat_map(|&a| groups[b].iter().map(move |&b| (a, b)));
                pairs.map(|(a, b)| weight(a) * weight(b) * gap(a, b)).sum::<f64>()
            };
            let pairs = (0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let (_, (a, b)) =
                pairs.map(|pair| (cost(&pair), pair)).min_by(|a, b| a.0.total_cmp(&b.0))?;
            let absorbed = groups.remove(b);
            groups[a].extend(absorbed);
        }
    }
}

fn mean(a: &[u16], b: &[u16], measure: impl Fn(u16, u16) -> f64) -> f64 {
    let pairs = a.iter().flat_map(|&a| b.iter().map(move |&b| (a, b)));
    pairs.map(|(a, b)| measure(a, b)).sum::<f64>() / (a.len() * b.len()).max(1) as f64
}
