//! Builds a pattern's table by breadth-first search, a whole bitset of orders at a time.
//!
//! Each placement has a bitset over the orders. A horizontal move keeps the order, so it is an
//! OR of two bitsets; a vertical move is one fixed rotation. Every move changes the parity of
//! the placement, so a round reads one half of the placements and writes the other, and threads
//! need only take different placements.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::orders::Orders;
use super::pattern::{Pattern, Size};
use super::placements::Placements;
use super::rotations::{Rotation, Rotations};
use super::{Cells, cells_in};
use crate::budget::{Limit, Meter, Progress, on_threads};
use crate::cache::{Buffer, TableFile};

/// The memory that a build takes beside the table itself: two more bitsets, the moves between
/// placements, and the tables of rotations.
pub(super) fn scratch_bytes(size: Size, tiles: usize) -> f64 {
    let rotations = size.orders.min(65_536.0) * (24 * tiles) as f64;
    2.0 * size.payload() + size.sets * 16.0 * tiles as f64 + size.placements() * 12.0 + rotations
}

pub(super) fn build(
    pattern: &Pattern,
    placements: &Placements,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<TableFile, Limit> {
    let orders = Orders::new(&pattern.symbols);
    let words = orders.count().div_ceil(64) as usize;
    let bitsets = || Buffer::zeroed(8 * words as u64 * placements.len() as u64);
    let (mut table, mut seen, mut frontier) = (bitsets()?, bitsets()?, bitsets()?);
    let mut fresh = vec![0; placements.len()];
    let mut unseen = vec![orders.count(); placements.len()];

    let goal =
        placements.index().placement(pattern.cells, pattern.region.trailing_zeros() as usize);
    let rank = orders.rank(&pattern.symbols) as usize;
    for bits in [&mut seen, &mut frontier] {
        bits.words_mut()[goal * words + rank / 64] = 1 << (rank % 64);
    }
    (fresh[goal], unseen[goal]) = (1, orders.count() - 1);

    let moves = Moves::new(placements, meter)?;
    let rotations = Rotations::new(&orders, pattern.shape.cols() - 1);
    let (subject, evens) = (pattern.subject(), placements.counts[0]);
    // Half of the arrangements of distinct tiles cannot be reached.
    let halved = pattern.is_exact() && orders.is_additive();
    let entries =
        f64::from(orders.count()) * placements.len() as f64 / if halved { 2.0 } else { 1.0 };
    let threads = if entries < 1e6 { 1 } else { threads };
    let mut histogram = vec![1];
    loop {
        let depth = histogram.len();
        let to_odd = (depth % 2 == 1) == (goal < evens);
        let (first, source_first) = if to_odd { (evens, 0) } else { (0, evens) };
        let (next, last) = sides(frontier.words_mut(), evens * words, to_odd);
        let (next_counts, last_counts) = sides(&mut fresh, evens, to_odd);
        let round = Round {
            moves: &moves,
            rotations: &rotations,
            last,
            last_counts,
            source_first,
            words,
            last_word: u64::MAX >> (64 * words - orders.count() as usize),
            marked: depth & 2 != 0,
        };
        let chunk = (8192 / words).clamp(1, 1024);
        let bits = next.chunks_mut(chunk * words).zip(
            seen.words_mut()[first * words..]
                .chunks_mut(chunk * words)
                .zip(table.words_mut()[first * words..].chunks_mut(chunk * words)),
        );
        let counts = next_counts.chunks_mut(chunk).zip(unseen[first..].chunks_mut(chunk));
        let shares = bits.zip(counts).enumerate().map(|(index, (bits, (fresh, unseen)))| {
            let (next, (seen, table)) = bits;
            Share { first: first + index * chunk, next, seen, table, fresh, unseen }
        });
        let (shares, found) = (Mutex::new(shares), AtomicU64::new(0));
        on_threads(threads, || {
            let take = || shares.lock().ok()?.next().filter(|_| meter.check().is_ok());
            found.fetch_add(std::iter::from_fn(take).map(|s| round.expand(s)).sum(), Relaxed);
        });
        meter.check()?;
        match found.into_inner() {
            0 => break,
            found => histogram.push(found),
        }
        let fraction = (histogram.iter().sum::<u64>() as f64 / entries).min(1.0);
        meter.report(&Progress::Building { table: subject.clone(), fraction });
    }
    table.words_mut().iter_mut().for_each(|word| *word = word.to_le());
    Ok(TableFile::new(&subject, histogram, table))
}

/// The side of `items` that a round writes, and the side that it reads.
fn sides<T>(items: &mut [T], evens: usize, to_odd: bool) -> (&mut [T], &[T]) {
    let (even, odd) = items.split_at_mut(evens);
    if to_odd { (odd, even) } else { (even, odd) }
}

/// For each placement, the moves that lead to it: a placement and a rotation, packed.
struct Moves {
    starts: Vec<u32>,
    moves: Vec<u32>,
}

impl Moves {
    fn new(placements: &Placements, meter: &Meter<'_>) -> Result<Self, Limit> {
        let (grid, index) = (placements.grid, placements.index());
        let place = |tiles: Cells, cell: usize| (tiles & ((1 << cell) - 1)).count_ones() as usize;
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for (tiles, region) in placements.all() {
            for cell in cells_in(grid.around(region) & tiles) {
                for came_from in cells_in(grid.around(1 << cell) & region) {
                    let before = tiles ^ (1 << cell) ^ (1 << came_from);
                    let rotation = Rotation::new(place(before, came_from), place(tiles, cell));
                    let source = index.placement(before, cell) as u32;
                    moves.push(source << Rotation::BITS | u32::from(rotation.0));
                }
            }
            starts.push(moves.len() as u32);
            if starts.len() % 65_536 == 0 {
                meter.check()?;
            }
        }
        Ok(Self { starts, moves })
    }

    fn leading_to(&self, placement: usize) -> impl Iterator<Item = (usize, Rotation)> + Clone {
        let moves =
            &self.moves[self.starts[placement] as usize..self.starts[placement + 1] as usize];
        let rotation = |packed: u32| Rotation((packed & ((1 << Rotation::BITS) - 1)) as u16);
        moves.iter().map(move |&packed| ((packed >> Rotation::BITS) as usize, rotation(packed)))
    }
}

/// What the search for one depth reads.
struct Round<'a> {
    moves: &'a Moves,
    rotations: &'a Rotations<'a>,
    /// The entries at the depth before, and their number, for placements from `source_first` on.
    last: &'a [u64],
    last_counts: &'a [u32],
    source_first: usize,
    words: usize,
    /// The bits of a bitset's last word that stand for orders.
    last_word: u64,
    /// The bit that the table stores for this depth.
    marked: bool,
}

/// What one thread writes at a time: the bitsets and counts of some placements from `first` on.
struct Share<'a> {
    first: usize,
    next: &'a mut [u64],
    seen: &'a mut [u64],
    table: &'a mut [u64],
    fresh: &'a mut [u32],
    unseen: &'a mut [u32],
}

impl Round<'_> {
    /// Finds a share's entries at this depth, and gives their number.
    fn expand(&self, share: Share<'_>) -> u64 {
        let mut wanted = Vec::new();
        for (index, (fresh, unseen)) in share.fresh.iter_mut().zip(share.unseen).enumerate() {
            let span = index * self.words..(index + 1) * self.words;
            let (next, seen) = (&mut share.next[span.clone()], &mut share.seen[span.clone()]);
            if std::mem::take(fresh) > 0 {
                next.fill(0);
            }
            if *unseen == 0 || !self.gather(share.first + index, next, seen, *unseen, &mut wanted) {
                continue;
            }
            for (next, seen) in next.iter_mut().zip(seen) {
                *next &= !*seen;
                *seen |= *next;
                *fresh += next.count_ones();
            }
            *unseen -= *fresh;
            if self.marked && *fresh > 0 {
                or_into(&mut share.table[span], next);
            }
        }
        share.fresh.iter().copied().map(u64::from).sum()
    }

    /// Sets in `next` the unseen neighbours of the last depth, and maybe seen ones too.
    /// Gives `false` if no move leads here from that depth.
    fn gather(
        &self,
        placement: usize,
        next: &mut [u64],
        seen: &[u64],
        unseen: u32,
        wanted: &mut Vec<u64>,
    ) -> bool {
        let sources = self.moves.leading_to(placement).filter_map(|(source, rotation)| {
            let source = source - self.source_first;
            let count = self.last_counts[source];
            (count > 0).then(|| (&self.last[source * self.words..][..self.words], count, rotation))
        });
        let keeps_order = |rotation: Rotation| rotation == rotation.inverse();
        let mut any = false;
        for (bits, _, rotation) in sources.clone() {
            any = true;
            if keeps_order(rotation) {
                or_into(next, bits);
            }
        }
        for (bits, count, rotation) in sources.filter(|source| !keeps_order(source.2)) {
            // Either send each source entry forward, or look back from each entry still wanted.
            if count < unseen / 2 {
                self.rotations.for_each(rotation, bits.iter().copied(), |_, to| {
                    next[to / 64] |= 1 << (to % 64);
                });
            } else {
                wanted.clear();
                wanted.extend(next.iter().zip(seen).map(|(next, seen)| !(next | seen)));
                wanted[self.words - 1] &= self.last_word;
                self.rotations.for_each(rotation.inverse(), wanted.iter().copied(), |to, from| {
                    next[to / 64] |= (bits[from / 64] >> (from % 64) & 1) << (to % 64);
                });
            }
        }
        any
    }
}

fn or_into(target: &mut [u64], bits: &[u64]) {
    target.iter_mut().zip(bits).for_each(|(target, bits)| *target |= bits);
}
