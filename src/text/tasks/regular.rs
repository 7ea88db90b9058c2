//! The tuned path: tasks laid out exactly as the judge's, with LF or CRLF.
//!
//! After K, such a task has every byte in a known place. It is checked and turned into bit
//! masks in one go, by vector instructions where the processor has them. Anything else ends
//! the run and is left to the general reader, so nothing here reports a fault.

use super::Task;
use crate::binary::State;

/// The lines in a regular task.
pub(super) const LINES: u64 = 7;
/// The bytes looked at from board A on: both boards, and for LF a few that follow.
pub(super) const WINDOW: usize = 32;

/// A bit for each cell of board A from bit 0, and of board B from bit 16.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Masks {
    pub ones: u32,
    pub blanks: u32,
}

/// Fills `tasks` from the front of `bytes`, as far as they go; gives their count and length.
pub(super) fn run(bytes: &[u8], tasks: &mut [Task]) -> (usize, usize) {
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
    tasks: &mut [Task],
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
        let Some((start, goal)) = masks.and_then(states) else { break };
        let Some(after) = boards.get(boards_len..) else { break };
        *task = Task { within, start, goal };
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
pub(super) fn number<const EOL: usize>(bytes: &[u8]) -> Option<(u64, &[u8])> {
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
fn states(Masks { ones, blanks }: Masks) -> Option<(State, State)> {
    // Taking 1 from a half clears its only bit; from an empty half, it sets the top one.
    let below = blanks.wrapping_sub(0x0001_0001);
    if below & (blanks | 0x8000_8000) != 0 {
        return None;
    }
    // `State::new`, for both halves at once.
    let tiles = (ones + (ones & below)) >> 1;
    let state =
        |half: u32| State::from_parts((blanks >> half).trailing_zeros(), (tiles >> half) as u8);
    Some((state(0), state(16)))
}
