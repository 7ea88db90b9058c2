//! The 2,304 boards of "Happy A to B", each as one small number.
//!
//! `build.rs` includes this file, so it imports nothing else of ours.

/// A 3×3 board of `0`s, `1`s and one blank.
///
/// ```
/// use slidetab::{Board, binary::State};
///
/// let state: State = "0x0/101/011".parse()?;
/// assert_eq!(state.ones(), 4);
/// assert_eq!(format!("{:#}", Board::from(state)), "0 x 0\n\
///                                                  1 0 1\n\
///                                                  0 1 1");
/// # Ok::<(), slidetab::text::ReadError>(())
/// ```
// The number is 256 × the blank's cell, plus a bit for each of the other eight cells:
//
//   0 x 0
//   1 0 1   ->   256 × 1 + 0b1101_0100   (the first cell is the lowest bit)
//   0 1 1
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(u16);

impl State {
    /// How many boards there are.
    pub(crate) const COUNT: usize = 9 << 8;

    pub(crate) const FIRST: Self = Self(0);

    /// Every board: 2,304 of them.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..Self::COUNT as u16).map(Self)
    }

    /// How many `1`s the board has. Two boards reach each other exactly when these agree.
    #[inline]
    pub fn ones(self) -> u32 {
        // This is a lookup, because the baseline x86-64 has no instruction that counts bits.
        const ONES: &[u8; 256] = &{
            let (mut ones, mut byte) = ([0; 256], 0);
            while byte < 256 {
                ones[byte] = byte.count_ones() as u8;
                byte += 1;
            }
            ones
        };
        ONES[usize::from(self.0 as u8)].into()
    }

    /// The board with its blank in cell `blank` and a `1` in each cell whose bit is set.
    #[inline]
    pub(crate) fn new(blank: u32, cells: u32) -> Self {
        debug_assert!(blank < 9 && cells < 1 << 9 && cells >> blank & 1 == 0);
        // Doubling the bits below the blank closes its gap.
        Self::from_parts(blank, ((cells + (cells & ((1 << blank) - 1))) >> 1) as u8)
    }

    /// The board with a bit in `tiles` for each cell but the blank's.
    #[inline]
    pub(crate) fn from_parts(blank: u32, tiles: u8) -> Self {
        Self((blank << 8) as u16 | u16::from(tiles))
    }

    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u16)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn blank(self) -> u32 {
        u32::from(self.0) >> 8
    }

    /// A bit for each of the nine cells, set where it holds a `1`.
    pub(crate) fn cells(self) -> u32 {
        let tiles = u32::from(self.0 as u8);
        (tiles << 1) - (tiles & ((1 << self.blank()) - 1))
    }

    /// The boards after the blank goes down, left, right and up.
    pub(crate) fn neighbours(self) -> [Option<Self>; 4] {
        let (blank, cells) = (self.blank(), self.cells());
        let slide = |to: u32| Self::new(to, cells & !(1 << to) | (cells >> to & 1) << blank);
        [
            (blank < 6).then(|| slide(blank + 3)),
            (blank % 3 > 0).then(|| slide(blank - 1)),
            (blank % 3 < 2).then(|| slide(blank + 1)),
            (blank >= 3).then(|| slide(blank - 3)),
        ]
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for cell in 0..9 {
            f.write_str(if cell == 3 || cell == 6 { "/" } else { "" })?;
            let tile = ["0", "1"][(self.cells() >> cell & 1) as usize];
            f.write_str(if cell == self.blank() { "x" } else { tile })?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "State({self})")
    }
}
