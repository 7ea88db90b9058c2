//! Lists and ranks the masks that have k of n bits set, in numeric order.

use super::{Cells, cells_in, choose};

/// Every mask with `ones` of its lowest `bits` set, in the order of their ranks.
pub fn combinations(bits: usize, ones: usize) -> impl Iterator<Item = Cells> {
    let next = |&mask: &Cells| {
        let carried = mask + (mask & mask.wrapping_neg());
        Some(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << ones) - 1), next).take_while(move |&mask| mask >> bits == 0)
}

/// A rank as the sum of two small lookups, one for each half of the mask.
pub struct MaskRank {
    low: Vec<u32>,
    high: Vec<u32>,
}

/// What a lookup needs of a [`MaskRank`], with no pointer to follow first.
#[derive(Clone, Copy)]
pub struct MaskRankView<'a> {
    half: u32,
    low_mask: Cells,
    low: &'a [u32],
    high: &'a [u32],
}

impl MaskRank {
    pub fn new(bits: usize, ones: usize) -> Self {
        // The i-th one at bit c adds (c choose i), and the high half holds the last ones.
        let ranks = |bits: usize, shift: usize| -> Vec<u32> {
            let rank = |mask: Cells| {
                let Some(rest) = ones.checked_sub(mask.count_ones() as usize) else { return 0 };
                let ordinals = if shift == 0 { 1.. } else { rest + 1.. };
                cells_in(mask).zip(ordinals).map(|(c, i)| choose(c + shift, i) as u32).sum()
            };
            (0..1 << bits).map(rank).collect()
        };
        Self { low: ranks(bits / 2, 0), high: ranks(bits - bits / 2, bits / 2) }
    }

    pub fn bytes(&self) -> usize {
        4 * (self.low.len() + self.high.len())
    }

    pub fn view(&self) -> MaskRankView<'_> {
        let Self { low, high } = self;
        MaskRankView {
            half: low.len().trailing_zeros(),
            low_mask: low.len() as Cells - 1,
            low,
            high,
        }
    }
}

impl MaskRankView<'_> {
    #[inline(always)]
    pub fn rank(&self, mask: Cells) -> usize {
        (self.low[(mask & self.low_mask) as usize] + self.high[(mask >> self.half) as usize])
            as usize
    }
}
