//! Tables fitted to one goal, as the user wrote it.
//!
//! A guide has several *views*: partitions of the tiles into *parts*, each with a table. A
//! view's parts add up to a lower bound, and the best view counts. Views may share parts, and
//! one lookup then serves them all. Searches keep the user's
//! orientation, so that ties break alike whatever is cached; only the lookups are turned.

use std::sync::Arc;

use super::pattern::Pattern;
use super::pattern_table::PatternTable;
use super::placements::{Index, Record, placement_in};
use super::prefetch::prefetch;
use super::rotations::MAX_PASSED;
use super::symmetry::Symmetry;
use super::{Cells, MAX_CELLS, cells_in};
use crate::puzzle::{BLANK, Label, Move, Shape};

pub(crate) const MAX_VIEWS: usize = 16;
pub(crate) const MAX_PARTS: usize = 32;
const NO_SYMBOL: u8 = u8::MAX;

/// Each view's lower bound, then zeros.
type Bounds = [u16; MAX_VIEWS];

pub(crate) struct Guide {
    pub shape: Shape,
    parts: Vec<Part>,
    views: usize,
    /// For each label, the parts that have the tile. Between them they are in every view once.
    owners: Vec<Vec<usize>>,
    /// For each label, the steps from each cell to its nearest home. They stand in for a table
    /// where there are too many equal tiles for one.
    steps_home: Vec<Vec<u16>>,
}

/// Where a part's tiles stand, in its table's terms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub cells: Cells,
    pub rank: u32,
}

struct Part {
    /// A bit for each view that it is in.
    views: u16,
    table: Arc<PatternTable>,
    /// For each of the table's cells, the user's cell.
    user_cells: Vec<u8>,
    /// For each of the user's cells, the table's cell.
    table_cells: Vec<u8>,
    /// For each label, its symbol in the table.
    symbols: [u8; 64],
    /// For each symbol, what the rank gains when it passes each label, if that is a constant.
    gains: Option<Vec<[i32; 64]>>,
    /// By four times the blank's cell, plus its move.
    slides: Arc<[Slide; 256]>,
}

/// One move in a table's terms.
#[derive(Clone, Copy, Default)]
struct Slide {
    /// The cell that the tile leaves and the cell that it takes.
    cells: Cells,
    /// The user's cells between those two in the table's reading order, padded with the blank's.
    passed: [u8; MAX_PASSED],
    /// 1 if the tile goes forward in that order, -1 if back.
    sign: i8,
    /// The table's cell for the blank afterwards.
    blank: u8,
}

impl Guide {
    /// A guide to `goal` from partitions of its cells, with `table_for` to supply the tables.
    pub(super) fn new<E>(
        shape: Shape,
        goal: &[Label],
        views: &[Vec<Cells>],
        mut table_for: impl FnMut(Pattern) -> Result<Arc<PatternTable>, E>,
    ) -> Result<Self, E> {
        let kinds = goal.iter().max().map_or(0, |&last| last + 1);
        let (mut parts, mut owners) = (Vec::<Part>::new(), vec![Vec::new(); kinds.into()]);
        let mut known = Vec::new();
        for &cells in views.iter().flatten() {
            if known.contains(&cells) {
                continue;
            }
            known.push(cells);
            cells_in(cells).for_each(|cell| owners[usize::from(goal[cell])].push(parts.len()));
            let in_views =
                (0..).zip(views).map(|(bit, view)| u16::from(view.contains(&cells)) << bit).sum();
            let (pattern, symmetry) = Pattern::new(shape, goal, cells);
            let mut part = Part::new(in_views, table_for(pattern)?, symmetry, shape, goal);
            // Parts that are turned alike share their slides, so that fewer need to stay cached.
            if let Some(twin) = parts.iter().find(|twin| twin.table_cells == part.table_cells) {
                part.slides = twin.slides.clone();
            }
            parts.push(part);
        }
        owners.iter_mut().for_each(Vec::dedup);
        let homes = |label| (0..goal.len()).filter(move |&cell| goal[cell] == label);
        let steps_home = (0..kinds).map(|label| shape.steps_to_nearest(homes(label))).collect();
        Ok(Self { shape, parts, views: views.len(), owners, steps_home })
    }

    pub fn views(&self) -> usize {
        self.views
    }

    /// The most lookups that one move takes.
    pub fn layers(&self) -> usize {
        self.owners.iter().map(Vec::len).fold(1, usize::max)
    }

    /// The views that `part` is in.
    pub fn views_of(&self, part: usize) -> impl Iterator<Item = usize> {
        cells_in(self.parts[part].views.into())
    }

    /// The number of labels, the blank's included.
    pub fn kinds(&self) -> usize {
        self.steps_home.len()
    }

    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// The table with every tile, if that is what this guide is.
    pub fn exact(&self) -> Option<&PatternTable> {
        self.parts.first().map(|part| &*part.table).filter(|table| table.pattern.is_exact())
    }

    /// Each part's spot and distance, and each view's bound. `None` if a table is unsound.
    pub fn measure(&self, cells: &[Label]) -> Option<(Vec<(Spot, u32)>, Bounds)> {
        let blank = cells.iter().position(|&label| label == BLANK)?;
        let (mut parts, mut bounds) = (Vec::new(), [0; MAX_VIEWS]);
        for part in &self.parts {
            let (tiles, order) = part.read(|cell| cells[cell].into());
            let order = &order[..tiles.count_ones() as usize];
            let distance = part.table.distance(tiles, part.table_cells[blank].into(), order)?;
            parts.push((Spot { cells: tiles, rank: part.table.orders.rank(order) }, distance));
            cells_in(part.views.into()).for_each(|view| bounds[view] += distance as u16);
        }
        let unowned = cells
            .iter()
            .enumerate()
            .filter(|&(cell, &label)| cell != blank && self.owners(label).is_empty());
        let steps: u16 = unowned.map(|(cell, &label)| self.steps_home(label)[cell]).sum();
        bounds[..self.views].iter_mut().for_each(|bound| *bound += steps);
        Some((parts, bounds))
    }

    /// The parts that have the tile `label`. If none has, [`Guide::steps_home`] bounds it.
    pub fn owners(&self, label: Label) -> &[usize] {
        &self.owners[usize::from(label)]
    }

    /// The steps from each cell to the nearest home of the tile `label`.
    pub fn steps_home(&self, label: Label) -> &[u16] {
        &self.steps_home[usize::from(label)]
    }

    /// A part's distance modulo 4, read from the whole board.
    pub fn residue(&self, part: usize, cells: &[Label], blank: usize) -> u32 {
        let part = &self.parts[part];
        let spot = part.locate(|cell| cells[cell].into());
        part.table.residue(spot.cells, part.table_cells[blank].into(), spot.rank)
    }

    /// The means to follow the tile `label` through the table of `part`.
    pub fn probe(&self, part: usize, label: Label) -> Probe<'_> {
        let part = &self.parts[part];
        let symbol = usize::from(part.symbols[usize::from(label)]);
        Probe {
            part,
            slides: &part.slides,
            gains: part.gains.as_ref().map(|gains| &gains[symbol]),
            index: part.table.placements.index(),
            bits: Bits { bytes: part.table.file.payload(), stride: part.table.stride / 8 },
        }
    }

    /// The alphabetically first shortest solution, by walking down an exact table, and the
    /// number of entries read. `None` if the table is unsound.
    pub fn descend(&self, start: &[Label], goal: &[Label]) -> Option<(Vec<Move>, u64)> {
        let (part, table) = (self.parts.first()?, self.exact()?);
        let bytes = |labels: &[Label]| {
            let mut cells = [0; 64];
            cells.iter_mut().zip(labels).for_each(|(cell, &label)| *cell = label as u8);
            cells
        };
        let (mut cells, goal_cells) = (bytes(start), bytes(goal));
        let mut blank = start.iter().position(|&label| label == BLANK)?;
        let mut spot = part.locate(|cell| cells[cell].into());
        let goal_rank = part.locate(|cell| goal_cells[cell].into()).rank;
        let mut residue = table.residue(spot.cells, part.table_cells[blank].into(), spot.rank);
        let (mut moves, mut reads) = (Vec::with_capacity(table.histogram().len()), 0);
        while spot.rank != goal_rank || spot.cells != table.pattern.cells {
            residue = residue.wrapping_sub(1);
            let (step, to, next) = Move::ALL.into_iter().find_map(|step| {
                let slide = &part.slides[4 * blank + step as usize];
                if slide.cells == 0 || moves.last() == Some(&step.opposite()) {
                    return None;
                }
                let to = usize::from(part.user_cells[usize::from(slide.blank)]);
                let probe = self.probe(0, cells[to].into());
                let (next, entry) =
                    probe.slide::<64, MAX_PASSED>(spot, &cells, 4 * blank as u8 + step as u8);
                reads += 1;
                (entry.address().read() == (residue & 2 != 0)).then_some((step, to, next))
            })?;
            cells.swap(blank, to);
            (blank, spot) = (to, next);
            moves.push(step);
            if moves.len() >= table.histogram().len() {
                return None;
            }
        }
        Some((moves, reads))
    }
}

impl Part {
    fn new(
        views: u16,
        table: Arc<PatternTable>,
        symmetry: Symmetry,
        shape: Shape,
        goal: &[Label],
    ) -> Self {
        let table_cells: Vec<u8> =
            (0..shape.cells()).map(|cell| symmetry.map(cell) as u8).collect();
        let mut user_cells = vec![0; shape.cells()];
        (0..).zip(&table_cells).for_each(|(user, &cell)| user_cells[usize::from(cell)] = user);

        let mut symbols = [NO_SYMBOL; 64];
        for (cell, &symbol) in cells_in(table.pattern.cells).zip(&table.pattern.symbols) {
            symbols[usize::from(goal[usize::from(user_cells[cell])])] = symbol;
        }
        let gain = |moving, other| {
            if other == NO_SYMBOL { 0 } else { table.orders.passing(moving, other) }
        };
        let gains = table.orders.is_additive().then(|| {
            let moving = (0..).take_while(|&symbol| table.orders.has_symbol(symbol));
            moving.map(|moving| symbols.map(|other| gain(moving, other))).collect()
        });

        let mut slides = [Slide::default(); 256];
        for (blank, around) in shape.neighbours().into_iter().enumerate() {
            for (slide, tile) in slides[4 * blank..].iter_mut().zip(around) {
                let Some(tile) = tile else { continue };
                let (from, to) = (table_cells[usize::from(tile)], table_cells[blank]);
                let between = &user_cells[usize::from(from.min(to)) + 1..from.max(to).into()];
                let mut passed = [blank as u8; MAX_PASSED];
                passed[..between.len()].copy_from_slice(between);
                *slide = Slide {
                    cells: 1 << from | 1 << to,
                    passed,
                    sign: to.cmp(&from) as i8,
                    blank: from,
                };
            }
        }
        Self { views, table, user_cells, table_cells, symbols, gains, slides: Arc::new(slides) }
    }

    /// The cells that the part's tiles occupy, and their symbols in the table's reading order.
    fn read(&self, label_at: impl Fn(usize) -> usize) -> (Cells, [u8; MAX_CELLS]) {
        let (mut tiles, mut order, mut len) = (0, [0; MAX_CELLS], 0);
        for (cell, &user_cell) in self.user_cells.iter().enumerate() {
            let symbol = self.symbols[label_at(user_cell.into())];
            order[len] = symbol;
            len += usize::from(symbol != NO_SYMBOL);
            tiles |= Cells::from(symbol != NO_SYMBOL) << cell;
        }
        (tiles, order)
    }

    fn locate(&self, label_at: impl Fn(usize) -> usize) -> Spot {
        let (cells, order) = self.read(label_at);
        Spot { cells, rank: self.table.orders.rank(&order[..cells.count_ones() as usize]) }
    }

    /// The rank after a move, worked out afresh, where repeated tiles leave no shortcut.
    #[cold]
    fn rank_after(&self, cells: &[u8], blank: usize, slide: &Slide) -> u32 {
        let tile = usize::from(self.user_cells[usize::from(slide.blank)]);
        let swapped = |cell| if cell == blank || cell == tile { blank + tile - cell } else { cell };
        self.locate(|cell| cells[swapped(cell)].into()).rank
    }
}

/// Follows one tile through one table.
///
/// A lookup comes in three stages, each of which waits on memory once: [`Probe::slide`],
/// [`Entry::address`] and [`Address::read`]. A search that takes many lookups through each
/// stage together lets those waits overlap.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    part: &'a Part,
    slides: &'a [Slide; 256],
    gains: Option<&'a [i32; 64]>,
    index: Index<'a>,
    bits: Bits<'a>,
}

impl<'a> Probe<'a> {
    /// The part's spot and entry once the tile has made `slide`, which is four times the blank's
    /// cell plus its move. The board's shorter side must be at most `PASSED + 1`.
    #[inline(always)]
    pub fn slide<const CELLS: usize, const PASSED: usize>(
        &self,
        spot: Spot,
        cells: &[u8; CELLS],
        slide: u8,
    ) -> (Spot, Entry<'a>) {
        let (blank, slide) = (slide / 4, &self.slides[usize::from(slide)]);
        let rank = match self.gains {
            Some(gains) => {
                let passed = slide.passed[..PASSED].iter().map(|&c| cells[usize::from(c) % CELLS]);
                let gain: i32 = passed.map(|label| gains[usize::from(label) % 64]).sum();
                spot.rank.wrapping_add_signed(gain * i32::from(slide.sign))
            }
            None if slide.passed[0] == blank => spot.rank,
            None => self.part.rank_after(cells, blank.into(), slide),
        };
        let spot = Spot { cells: spot.cells ^ slide.cells, rank };
        let record = self.index.record(spot.cells);
        prefetch(&record[0]);
        (spot, Entry { record, bits: self.bits, rank, blank: slide.blank })
    }
}

/// A table's payload, and the bytes in it for each placement.
#[derive(Clone, Copy)]
struct Bits<'a> {
    bytes: &'a [u8],
    stride: usize,
}

/// An entry whose placement is yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    record: &'a Record,
    bits: Bits<'a>,
    rank: u32,
    blank: u8,
}

impl<'a> Entry<'a> {
    /// Reads as `false`.
    pub const NONE: Self =
        Self { record: &[0; _], bits: Bits { bytes: &[0], stride: 0 }, rank: 0, blank: 0 };

    #[inline(always)]
    pub fn address(&self) -> Address<'a> {
        let first = placement_in(self.record, self.blank.into()) * self.bits.stride;
        let byte = &self.bits.bytes[first + self.rank as usize / 8];
        prefetch(byte);
        Address { byte, bit: self.rank as u8 % 8 }
    }
}

/// An entry's bit, yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    byte: &'a u8,
    bit: u8,
}

impl Address<'_> {
    /// Reads as `false`.
    pub const NONE: Self = Self { byte: &0, bit: 0 };

    /// Bit 1 of the entry's distance.
    #[inline(always)]
    pub fn read(self) -> bool {
        *self.byte >> (self.bit % 8) & 1 != 0
    }
}
