//! Fills a table by breadth-first search from every goal, with a bitmap for the frontier.

use super::Table;
use super::abstraction::{Abstraction, UNCOUNTED};
use super::index::Index;
use crate::budget::{Limit, Meter, Progress};
use crate::engine::classic::pdb::prefetch;
use crate::puzzle::{Label, Metric, Slide, Space};
use crate::tables::{Buffer, TableFile};

/// The entries that are fetched from memory before the first of them is looked at.
const IN_FLIGHT: usize = 256;

impl Table {
    pub fn build(abstraction: &Abstraction, meter: &Meter<'_>) -> Result<TableFile, Limit> {
        let (mut search, subject) = (Search::new(abstraction)?, abstraction.subject());
        let (mut histogram, mut frontier) = (Vec::new(), Buffer::zeroed(search.next.len() as u64)?);
        let columns = search.columns();
        search.mark_goals();
        while search.found > 0 {
            std::mem::swap(&mut frontier, &mut search.next);
            let marked = std::mem::take(&mut search.found);
            search.value = search.value.saturating_add(1);
            histogram.push(marked + search.expand_all(frontier.words_mut(), &columns, meter)?);
            let fraction = histogram.iter().sum::<u64>() as f64 / search.entries.len() as f64;
            meter.report(&Progress::Building { table: subject.clone(), fraction });
        }
        Ok(TableFile::new(&subject, histogram, search.entries))
    }
}

/// Where the blanks are, and each of their moves with the column that it leads to.
struct Column {
    blanks: Vec<u16>,
    slides: Vec<(Slide, usize)>,
    /// The columns of the horizontal moves, which keep the row, unless the table is additive.
    in_row: Vec<usize>,
}

struct Search<'a> {
    space: &'a Space,
    is_additive: bool,
    index: Index,
    entries: Buffer,
    /// The next layer: a bit an entry, their number, and their value.
    next: Buffer,
    found: u64,
    value: u8,
    /// Under the multi-tile metric, the boards of one vertical line are all neighbours, so only one
    /// of them is expanded vertically. This has a bit for each board that such a move has reached.
    crossed: Option<Buffer>,
    /// Neighbours of the frontier that have yet to be looked at.
    in_flight: Vec<usize>,
    /// The columns that cost nothing more, and have yet to be expanded.
    region: Vec<usize>,
    /// The row that has been unranked, and its sequence.
    row: Option<usize>,
    sequence: Vec<Label>,
    /// The board being expanded, and the automaton's state and rank before each of its cells.
    cells: Vec<Label>,
    prefixes: Vec<(u32, u32)>,
}

impl<'a> Search<'a> {
    fn new(abstraction: &'a Abstraction) -> Result<Self, Limit> {
        let (index, Abstraction { space, is_additive }) = (Index::new(abstraction), abstraction);
        let len = (index.rows * index.columns) as u64;
        let bitmap = || Buffer::zeroed(8 * len.div_ceil(64));
        Ok(Self {
            space,
            is_additive: *is_additive,
            index,
            entries: Buffer::zeroed(len)?,
            next: bitmap()?,
            crossed: (space.metric == Metric::MultiTile).then(bitmap).transpose()?,
            row: None,
            sequence: Vec::new(),
            found: 0,
            value: 1,
            in_flight: Vec::new(),
            region: Vec::new(),
            cells: Vec::new(),
            prefixes: vec![(0, 0); space.len() + 1],
        })
    }

    /// Marks the goal with its free cells filled in every way.
    fn mark_goals(&mut self) {
        let (fillings, mut filling) = (Index::of_sequences(&self.space.spare()), Vec::new());
        for rank in 0..fillings.rows {
            fillings.unrank(rank, &mut filling);
            let mut spare = filling.iter().copied();
            self.cells.clear();
            self.cells.extend(
                self.space.goal.iter().filter_map(|wanted| wanted.or_else(|| spare.next())),
            );
            self.reach(self.index.entry(&self.cells));
        }
    }

    fn columns(&self) -> Vec<Column> {
        let column = |column| {
            let (blanks, mut slides) = (self.index.blanks(column), Vec::new());
            self.space.for_each_slide(&blanks, None, |slide| {
                let mut after: Vec<_> =
                    blanks.iter().map(|&it| if it == slide.from { slide.to } else { it }).collect();
                after.sort_unstable();
                slides.push((slide, self.index.column(after.into_iter())));
            });
            let in_row =
                slides.extract_if(.., |(slide, _)| !self.is_additive && !slide.way.is_vertical());
            let in_row = in_row.map(|(_, column)| column).collect();
            Column { blanks, slides, in_row }
        };
        (0..self.index.columns).map(column).collect()
    }

    /// Expands and clears the frontier. Gives the entries that moves without cost added to it.
    fn expand_all(
        &mut self,
        frontier: &mut [u64],
        columns: &[Column],
        meter: &Meter<'_>,
    ) -> Result<u64, Limit> {
        let (mut row, mut entries, mut added) = (0, 0..0, 0);
        for (place, word) in frontier.iter_mut().enumerate() {
            if place % 4096 == 0 {
                meter.check()?;
            }
            let mut bits = u64::from_le(std::mem::take(word));
            while bits != 0 {
                let entry = 64 * place + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if !entries.contains(&entry) {
                    row = entry / columns.len();
                    entries = row * columns.len()..(row + 1) * columns.len();
                }
                let column = entry - entries.start;
                columns[column].in_row.iter().for_each(|after| self.reach(entries.start + after));
                if self.crossed.as_ref().is_none_or(|bits| bits[entry / 8] >> (entry % 8) & 1 == 0)
                {
                    self.lay_out(row, &columns[column].blanks);
                    added += self.expand(entries.start, column, columns);
                }
            }
        }
        self.land();
        Ok(added)
    }

    /// Sets up the board of an entry. An additive table's sequence is the board itself.
    #[inline]
    fn lay_out(&mut self, row: usize, blanks: &[u16]) {
        let is_new = self.row.replace(row) != Some(row);
        if is_new {
            self.index
                .unrank(row, if self.is_additive { &mut self.cells } else { &mut self.sequence });
        }
        if !self.is_additive {
            Index::lay_out(&self.sequence, blanks, &mut self.cells);
        }
        if is_new || !self.is_additive {
            self.rank_prefixes();
        }
    }

    #[inline]
    fn rank_prefixes(&mut self) {
        let (mut state, mut rank) = (0, 0);
        for (&class, prefix) in self.cells.iter().zip(&mut self.prefixes[1..]) {
            let (next, offset) = self.index.read(state, self.index.symbols[usize::from(class)]);
            (state, rank) = (next, rank + offset);
            *prefix = (state, rank);
        }
    }

    /// Offers an entry's neighbours, and those of the new entries that it reaches for nothing.
    /// Gives the number of those.
    #[inline]
    fn expand(&mut self, first: usize, column: usize, columns: &[Column]) -> u64 {
        let (value, mut next, mut added) = (self.entries[first + column], Some(column), 0);
        while let Some(column) = next {
            for &(slide, after) in &columns[column].slides {
                if !self.is_additive || self.cells[usize::from(slide.to)] != UNCOUNTED {
                    let row = self.row_after(slide);
                    self.offer(row * columns.len() + after);
                } else if self.claim(first + after, value) {
                    self.region.push(after);
                    added += 1;
                }
            }
            next = self.region.pop();
        }
        added
    }

    /// Only the cells between a move's ends change, and so only their part of the rank.
    #[inline]
    fn row_after(&mut self, slide: Slide) -> usize {
        let (low, high) =
            (usize::from(slide.from.min(slide.to)), usize::from(slide.from.max(slide.to)));
        self.space.slide(&mut self.cells, slide);
        let symbols =
            self.cells[low..=high].iter().map(|&class| self.index.symbols[usize::from(class)]);
        let (state, before) = self.prefixes[low];
        let rest = self.prefixes[self.cells.len()].1 - self.prefixes[high + 1].1;
        let row = before + self.index.rank(state, symbols) + rest;
        self.space.slide(&mut self.cells, slide.reversed());
        row as usize
    }

    /// Puts an entry in the current layer, if it is in none or only in the next.
    #[inline]
    fn claim(&mut self, entry: usize, value: u8) -> bool {
        let (byte, bit) = (entry / 8, 1 << (entry % 8));
        let is_next = self.entries[entry] == self.value && self.next[byte] & bit != 0;
        if is_next {
            self.next[byte] ^= bit;
            self.found -= 1;
        }
        let is_new = is_next || self.entries[entry] == 0;
        if is_new {
            self.entries[entry] = value;
        }
        is_new
    }

    #[inline]
    fn offer(&mut self, entry: usize) {
        prefetch(&self.entries[entry]);
        prefetch(&self.next[entry / 8]);
        self.crossed.iter().for_each(|bits| prefetch(&bits[entry / 8]));
        self.in_flight.push(entry);
        if self.in_flight.len() == IN_FLIGHT {
            self.land();
        }
    }

    fn land(&mut self) {
        for index in 0..self.in_flight.len() {
            let entry = self.in_flight[index];
            self.reach(entry);
            if let Some(bits) = &mut self.crossed {
                bits[entry / 8] |= 1 << (entry % 8);
            }
        }
        self.in_flight.clear();
    }

    /// Puts an entry in the next layer if it is new, without a branch to mispredict.
    #[inline(always)]
    fn reach(&mut self, entry: usize) {
        let is_new = u8::from(self.entries[entry] == 0);
        self.entries[entry] |= is_new * self.value;
        self.next[entry / 8] |= is_new << (entry % 8);
        self.found += u64::from(is_new);
    }
}
