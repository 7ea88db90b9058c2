//! What one table is for: a space with some labels merged, and which moves count.

use crate::puzzle::{BLANK, Label, Space, arrangements};

/// In an additive abstraction, the class of the tiles whose moves cost nothing.
pub(super) const UNCOUNTED: Label = 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Abstraction {
    /// Its labels are classes of the puzzle's.
    pub space: Space,
    /// Whether the class [`UNCOUNTED`] moves for nothing, so that tables of disjoint tiles add up.
    pub is_additive: bool,
}

impl Abstraction {
    /// The abstraction that gives each label its class. The classes count up from the blank's.
    pub fn new(space: &Space, classes: &[Label], is_additive: bool) -> Self {
        let counts = Self::class_counts(space, classes);
        let goal = space.goal.iter().map(|wanted| wanted.map(|label| classes[usize::from(label)]));
        Self { space: Space { goal: goal.collect(), counts, ..space.clone() }, is_additive }
    }

    /// How many cells hold each class.
    pub(super) fn class_counts(space: &Space, classes: &[Label]) -> Vec<usize> {
        let mut counts = vec![0; classes.iter().max().map_or(0, |&last| usize::from(last)) + 1];
        for (&class, count) in classes.iter().zip(&space.counts) {
            counts[usize::from(class)] += count;
        }
        counts
    }

    /// Names the table by its metric, shape, goal and tiles: `mtm 2x3 a=?/b?_ of 1 _ 1 a 3 b`.
    /// A `.` is a tile whose moves are not counted.
    pub fn subject(&self) -> String {
        let Space { shape, metric, places, goal, counts, .. } = &self.space;
        let name = |class: Label| match class {
            BLANK => '_',
            UNCOUNTED if self.is_additive => '.',
            _ => char::from(b'a' + class as u8 - 1),
        };
        let mut cells = vec!['='; shape.cells()];
        for (&place, wanted) in places.iter().zip(goal) {
            cells[usize::from(place)] = wanted.map_or('?', name);
        }
        let rows: Vec<String> = cells.chunks(shape.cols()).map(String::from_iter).collect();
        let mut subject = format!("{} {shape} {} of", metric.abbreviation(), rows.join("/"));
        for (class, count) in (0..).zip(counts) {
            subject += &format!(" {count} {}", name(class));
        }
        subject
    }

    /// How many of each class stand in the sequence that a table's row is the rank of.
    pub(super) fn sequence_counts(counts: &[usize], is_additive: bool) -> Vec<usize> {
        let mut counts = counts.to_vec();
        let blanks = std::mem::take(&mut counts[usize::from(BLANK)]);
        if is_additive {
            counts[usize::from(UNCOUNTED)] += blanks;
        }
        counts
    }

    /// The entries in a table with so many of each class, however many that is.
    pub(super) fn entries_of(counts: &[usize], is_additive: bool) -> f64 {
        let blanks = counts[usize::from(BLANK)];
        let placements = arrangements([blanks, counts.iter().sum::<usize>() - blanks]);
        (arrangements(Self::sequence_counts(counts, is_additive)) * placements).round()
    }

    pub fn entries(&self) -> f64 {
        Self::entries_of(&self.space.counts, self.is_additive)
    }

    /// The memory that a build takes beside the table: three bitmaps, and each placement's moves.
    pub fn scratch_bytes(&self) -> f64 {
        let (cells, blanks) = (self.space.len(), self.space.blanks());
        self.entries() * 0.375 + arrangements([blanks, cells - blanks]) * (48 + 64 * blanks) as f64
    }

    /// The seconds that one core takes to build the table, from rough measurements.
    pub fn build_seconds(&self) -> f64 {
        let an_entry = if self.is_additive { 1e-9 } else { 3e-9 } * self.space.len() as f64;
        self.entries() * an_entry + 2e-5
    }
}
