//! The tuned path: tasks laid out exactly as the judge's, with LF or CRLF.
//!
//! After K, such a task has every byte in a known place. One of "Happy A to B" is checked and
//! turned into bit masks in one go, by vector instructions where the processor has them. Any
//! other layout is left to the general reader, so nothing here reports an error.

use super::{Task, TaskFormat};
use crate::binary::State;
use crate::puzzle::Tile;

/// The lines in a regular task of "Happy A to B".
pub(super) const LINES: u64 = 7;
/// The bytes looked at from board A on: both boards, and for LF a few that follow.
pub(super) const WINDOW: usize = 32;

/// A bit for each cell of board A from bit 0, and of board B from bit 16.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Masks {
    pub ones: u32,
    pub blanks: u32,
}

/// A task of "Happy A to B", in the form that a run holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BinaryTask {
    pub within: u64,
    pub states: [State; 2],
}

impl BinaryTask {
    pub const UNSET: Self = Self { within: 0, states: [State::FIRST; 2] };
}

/// The task of any format at the front of `bytes`, and its length. `cells` is scratch space.
pub(super) fn task(
    bytes: &[u8],
    format: TaskFormat,
    cells: &mut Vec<Tile>,
) -> Option<(Task, usize)> {
    let ((within, mut rest), line_end) = match is_crlf(bytes) {
        true => (number::<2>(bytes)?, line_end::<2>()),
        false => (number::<1>(bytes)?, line_end::<1>()),
    };
    cells.clear();
    for _ in 0..2 * format.shape().rows() {
        let (row, after) = rest.split_at_checked(format.shape().cols())?;
        for &byte in row {
            cells.push(format.cell(byte.into())?);
        }
        rest = after.strip_prefix(line_end)?;
    }
    Some((format.task(within, cells)?, bytes.len() - rest.len()))
}

/// As [`run`], with vector instructions where the processor has them.
#[inline]
pub(super) fn tuned_run(bytes: &[u8], tasks: &mut [BinaryTask]) -> (usize, usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::detect() {
        return avx2.run(bytes, tasks);
    }
    run(bytes, tasks)
}

/// Fills `tasks` from the front of `bytes`, as far as they go; gives their count and length.
pub(super) fn run(bytes: &[u8], tasks: &mut [BinaryTask]) -> (usize, usize) {
    if is_crlf(bytes) {
        run_with::<2>(bytes, tasks, masks::<2>)
    } else {
        run_with::<1>(bytes, tasks, masks::<1>)
    }
}

pub(super) fn is_crlf(bytes: &[u8]) -> bool {
    bytes.iter().take(MAX_DIGITS + 1).find(|byte| !byte.is_ascii_digit()) == Some(&b'\r')
}

/// The line end of `EOL` bytes.
pub(super) const fn line_end<const EOL: usize>() -> &'static [u8] {
    if EOL == 1 { b"\n" } else { b"\r\n" }
}

/// The loop of [`run`], for line ends of `EOL` bytes and one way of making masks.
#[inline(always)]
pub(super) fn run_with<const EOL: usize>(
    bytes: &[u8],
    tasks: &mut [BinaryTask],
    masks: impl Fn(&[u8; WINDOW]) -> Option<Masks>,
) -> (usize, usize) {
    let boards_len = 6 * (3 + EOL);
    let (mut rest, mut count) = (bytes, 0);
    for task in tasks {
        let Some((within, boards)) = number::<EOL>(rest) else { break };
        let masks = match boards.first_chunk() {
            Some(window) => masks(window),
            None => padded(boards).and_then(|window| masks(&window)),
        };
        let Some(states) = masks.and_then(states) else { break };
        let Some(after) = boards.get(boards_len..) else { break };
        *task = BinaryTask { within, states };
        (rest, count) = (after, count + 1);
    }
    (count, bytes.len() - rest.len())
}

/// The buffer's last bytes as a whole window.
#[cold]
fn padded(bytes: &[u8]) -> Option<[u8; WINDOW]> {
    let mut window = [0; WINDOW];
    window.get_mut(..bytes.len())?.copy_from_slice(bytes);
    Some(window)
}

/// Any number of this many digits fits 64 bits.
const MAX_DIGITS: usize = 19;

/// K and what follows its line.
#[inline(always)]
fn number<const EOL: usize>(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let head: &[u8; 4] = bytes.first_chunk()?;
    let [first, second] = [head[0], head[1]].map(|byte| u64::from(byte.wrapping_sub(b'0')));
    if first < 10 && head[1..].starts_with(line_end::<EOL>()) {
        return Some((first, &bytes[1 + EOL..]));
    }
    // A leading zero may be a row where K is missing, which the general reader judges.
    if !(1..10).contains(&first) || second >= 10 {
        return None;
    }
    let digits = bytes.iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit());
    let (value, len) =
        digits.fold((0, 0), |(value, len), digit| (10 * value + u64::from(digit - b'0'), len + 1));
    Some((value, bytes[len..].strip_prefix(line_end::<EOL>())?))
}

/// The portable way to make masks: a byte at a time, without branches.
fn masks<const EOL: usize>(window: &[u8; WINDOW]) -> Option<Masks> {
    let (mut masks, mut regular) = (Masks { ones: 0, blanks: 0 }, true);
    for (row, line) in window.chunks_exact(3 + EOL).take(6).enumerate() {
        for (col, &byte) in line[..3].iter().enumerate() {
            let bit = 16 * (row / 3) + 3 * (row % 3) + col;
            masks.ones |= u32::from(byte == b'1') << bit;
            masks.blanks |= u32::from(byte == b'x') << bit;
            regular &= matches!(byte, b'0' | b'1' | b'x');
        }
        regular &= &line[3..] == line_end::<EOL>();
    }
    regular.then_some(masks)
}

/// The two boards, if each has exactly one blank.
#[inline(always)]
fn states(Masks { ones, blanks }: Masks) -> Option<[State; 2]> {
    // Taking 1 from a half clears its only bit; from an empty half, it sets the top one.
    let below = blanks.wrapping_sub(0x0001_0001);
    if below & (blanks | 0x8000_8000) != 0 {
        return None;
    }
    // `State::new`, for both halves at once.
    let tiles = (ones + (ones & below)) >> 1;
    let state =
        |half: u32| State::from_parts((blanks >> half).trailing_zeros(), (tiles >> half) as u8);
    Some([state(0), state(16)])
}
