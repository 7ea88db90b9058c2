//! Numbers a table's entries. The row is the rank of the tiles' sequence in reading order, and
//! the column is the rank of the blanks' cells.
//!
//! A horizontal move keeps the sequence, and so the row. In an additive table a blank stands in
//! the sequence as an uncounted tile, so the moves that cost nothing keep the row.
//!
//! An automaton ranks the sequence. Its state is how many of each class have come so far, as the
//! digits of one number, so that no step waits for the lookup of the step before.

use super::abstraction::{Abstraction, UNCOUNTED};
use crate::puzzle::{BLANK, Label};

/// What a cell's class does to the automaton.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    class: u32,
    stride: u32,
}

pub(super) struct Index {
    /// The symbol of each class.
    pub symbols: Vec<Symbol>,
    /// At a state plus a class, this counts the sequences that go on with a smaller class.
    offsets: Vec<u32>,
    /// What the first blank, the second and so on add to the column, for each cell.
    binomials: Vec<Vec<usize>>,
    length: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Index {
    pub fn new(Abstraction { space, is_additive }: &Abstraction) -> Self {
        let mut index =
            Self::of_sequences(&Abstraction::sequence_counts(&space.counts, *is_additive));
        if *is_additive {
            index.symbols[usize::from(BLANK)] = index.symbols[usize::from(UNCOUNTED)];
        }
        let mut row = vec![1usize; space.len() + 1];
        for _ in 0..space.blanks() {
            let mut sum = 0usize;
            row.iter_mut().for_each(|item| (*item, sum) = (sum, sum.saturating_add(*item)));
            index.binomials.push(row.clone());
        }
        Self { columns: row[space.len()], ..index }
    }

    /// Ranks the sequences with so many of each class, which must be fewer than 2³².
    pub fn of_sequences(counts: &[usize]) -> Self {
        let (classes, mut end) = (counts.len(), counts.len());
        let symbol = |(class, &count): (u32, &usize)| {
            let stride = if count == 0 { 0 } else { end as u32 };
            end *= count + 1;
            Symbol { class, stride }
        };
        let symbols: Vec<_> = (0..).zip(counts).map(symbol).collect();
        let (mut offsets, mut endings) = (vec![0; end], vec![1; end / classes]);
        for state in (0..end - classes).step_by(classes).rev() {
            let mut sum = 0;
            for (class, (symbol, &count)) in symbols.iter().zip(counts).enumerate() {
                offsets[state + class] = sum;
                let stride = symbol.stride as usize;
                if count > 0 && state / stride % (count + 1) < count {
                    sum += endings[(state + stride) / classes];
                }
            }
            endings[state / classes] = sum;
        }
        let (length, rows) = (counts.iter().sum(), endings[0] as usize);
        Self { symbols, offsets, binomials: Vec::new(), length, rows, columns: 1 }
    }

    /// The state after `symbol`, and what that adds to the rank.
    #[inline(always)]
    pub fn read(&self, state: u32, symbol: Symbol) -> (u32, u32) {
        (state + symbol.stride, self.offsets[(state + symbol.class) as usize])
    }

    /// What `symbols` add to the rank, from `state` on.
    #[inline(always)]
    pub fn rank(&self, state: u32, symbols: impl Iterator<Item = Symbol>) -> u32 {
        let offsets = &self.offsets[..];
        let add = |(state, rank), Symbol { class, stride }| {
            (state + stride, rank + offsets[(state + class) as usize])
        };
        symbols.fold((state, 0), add).1
    }

    /// Writes the sequence of a row into `sequence`.
    #[inline]
    pub fn unrank(&self, row: usize, sequence: &mut Vec<Label>) {
        let (mut state, mut rank) = (0, row as u32);
        sequence.clear();
        sequence.extend((0..self.length).map(|_| {
            let offsets = &self.offsets[state..state + self.symbols.len()];
            let class = offsets[1..].iter().filter(|&&offset| offset <= rank).count();
            rank -= offsets[class];
            state += self.symbols[class].stride as usize;
            class as Label
        }));
    }

    /// The column of blanks whose cells are in order.
    #[inline(always)]
    pub fn column(&self, blanks: impl Iterator<Item = u16>) -> usize {
        self.binomials.iter().zip(blanks).map(|(row, cell)| row[usize::from(cell)]).sum()
    }

    /// The blanks of a column.
    pub fn blanks(&self, mut column: usize) -> Vec<u16> {
        let last_first = self.binomials.iter().rev().map(|row| {
            let cell = row.partition_point(|&below| below <= column) - 1;
            column -= row[cell];
            cell as u16
        });
        let mut blanks: Vec<_> = last_first.collect();
        blanks.reverse();
        blanks
    }

    /// The entry of a board of classes.
    pub fn entry(&self, cells: &[Label]) -> usize {
        let row = self.rank(0, cells.iter().map(|&class| self.symbols[usize::from(class)]));
        row as usize * self.columns + self.column(crate::puzzle::Space::blanks_of(cells))
    }

    /// Writes the board of a sequence that has no blanks into `cells`.
    #[inline]
    pub fn lay_out(sequence: &[Label], blanks: &[u16], cells: &mut Vec<Label>) {
        cells.clear();
        cells.extend_from_slice(sequence);
        blanks.iter().for_each(|&cell| cells.insert(cell.into(), BLANK));
    }
}
