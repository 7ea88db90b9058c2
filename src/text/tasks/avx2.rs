//! Both boards of a regular task in one AVX2 register.
//!
//! Each board goes into one 16-byte lane. A shuffle gathers its cells at the front and its
//! line ends behind them, and three comparisons give the masks and check every byte:
//!
//! ```text
//! 0 x 0 ⏎ 1 0 1 ⏎ 0 1 1 ⏎   ->   0 x 0 1 0 1 0 1 1 ⏎ ⏎ ⏎
//! ```

#![allow(unsafe_code, reason = "several times as fast as the portable path; see `benches/`")]

use std::arch::x86_64::*;

use super::regular::{BinaryTask, Masks, WINDOW, is_crlf, line_end, run_with};

/// Proof that the processor has the instructions used here.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let detected = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        detected.then_some(Self(()))
    }

    /// As `regular::run`.
    #[inline]
    pub fn run(self, bytes: &[u8], tasks: &mut [BinaryTask]) -> (usize, usize) {
        // SAFETY: an `Avx2` exists only where `detect` found every feature that `run` enables.
        unsafe { if is_crlf(bytes) { run::<2>(bytes, tasks) } else { run::<1>(bytes, tasks) } }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn run<const EOL: usize>(bytes: &[u8], tasks: &mut [BinaryTask]) -> (usize, usize) {
    const CELLS: u32 = 0x01ff_01ff;
    let (shuffle, zeros) = const { lane::<EOL>() };
    let (shuffle, zeros) = (lanes(&shuffle, &shuffle), lanes(&zeros, &zeros));
    let masks = |window: &[u8; WINDOW]| {
        let boards = lanes(window.first_chunk()?, window[3 * (3 + EOL)..].first_chunk()?);
        let boards = _mm256_shuffle_epi8(boards, shuffle);
        let equal = |to| _mm256_movemask_epi8(_mm256_cmpeq_epi8(boards, to)) as u32;
        let ones = equal(_mm256_set1_epi8(b'1' as i8)) & CELLS;
        let blanks = equal(_mm256_set1_epi8(b'x' as i8)) & CELLS;
        (equal(zeros) | ones | blanks == u32::MAX).then_some(Masks { ones, blanks })
    };
    run_with::<EOL>(bytes, tasks, masks)
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes(low: &[u8; 16], high: &[u8; 16]) -> __m256i {
    _mm256_set_m128i(bytemuck::cast(*high), bytemuck::cast(*low))
}

/// The shuffle for one lane, and what it makes of a board of zeros.
const fn lane<const EOL: usize>() -> ([u8; 16], [u8; 16]) {
    // A shuffle index with its top bit set gives a zero byte.
    let (mut shuffle, mut zeros) = ([0x80; 16], [0; 16]);
    let mut from = 0;
    while from < 3 * (3 + EOL) {
        let (row, col) = (from / (3 + EOL), from % (3 + EOL));
        let to = if col < 3 { 3 * row + col } else { 9 + EOL * row + col - 3 };
        shuffle[to] = from as u8;
        zeros[to] = if col < 3 { b'0' } else { line_end::<EOL>()[col - 3] };
        from += 1;
    }
    (shuffle, zeros)
}
