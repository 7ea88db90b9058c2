//! Picks the reading of a file, by trying every one on its first lines.
//!
//! Four lines of four numbers may be one 4×4 board or four 2×2 boards, and a leading number
//! may be a size or a count. The reading that counts is the one in which every board has
//! exactly one blank and the leading number fits. If two such differ, nothing is guessed.

use super::lines::Line;
use super::reading::{Found, Grouping, Lead, Reading};
use crate::puzzle::Shape;
use crate::text::{ReadError, ReadErrorKind};

/// Enough lines for two of the tallest boards, by when rival readings have parted.
const MOST_LINES: usize = 2 * Shape::MAX_SIDE + 8;
/// And enough text for two of the largest.
const MOST_TEXT: usize = 2 << 20;

/// A reading, and what it has made of the lines so far.
pub(super) struct Trial {
    pub reading: Reading,
    pub boards: Vec<Found>,
    /// The fault that ended it, and how many lines it took before that.
    pub fault: Option<(usize, ReadError)>,
    pub ended: bool,
}

/// Reads lines until one reading is left, and gives it with the boards read so far.
///
/// If none fits, this is the one that got furthest, whose fault is likeliest to be the user's.
pub(super) fn choose(
    mut next_line: impl FnMut() -> Result<Option<Line>, ReadError>,
    size: Option<Shape>,
    per_count: u64,
) -> Result<Trial, ReadError> {
    let first = next_line()?.ok_or_else(|| ReadError::at(1, "the input holds no board"))?;
    let trial = |reading| Trial { reading, boards: Vec::new(), fault: None, ended: false };
    let mut trials: Vec<_> =
        Reading::candidates(&first, size, per_count).into_iter().map(trial).collect();

    let (mut line, mut text) = (Some(first.clone()), 0);
    for taken in 0.. {
        for trial in trials.iter_mut().filter(|trial| trial.fault.is_none()) {
            let fed = trial.reading.feed(line.as_ref(), &mut trial.boards);
            trial.fault = fed.err().map(|fault| (taken, fault));
            trial.ended = line.is_none();
        }
        let Some(last) = line else { break };
        text += last.text().len();
        let mut alive = trials.iter().filter(|trial| trial.fault.is_none());
        let Some(leader) = alive.next() else { break };
        // Lines that mark their own rows leave nothing to decide.
        let is_settled = alive.next().is_none() && size.is_some() || last.has_rows();
        if (is_settled && !leader.boards.is_empty()) || taken >= MOST_LINES || text >= MOST_TEXT {
            break;
        }
        line = match next_line() {
            Ok(line) => line,
            Err(fault) => {
                let mut trial = survivor(trials, &first)?;
                trial.fault = Some((taken, fault));
                return Ok(without_doubtful_boards(trial));
            }
        };
    }
    if trials.iter().any(|trial| trial.fault.is_none()) {
        return survivor(trials, &first);
    }
    let furthest =
        trials.into_iter().rev().max_by_key(reach).expect("`Lead::Cells` is always tried");
    let mut furthest = without_doubtful_boards(furthest);
    if first.is_words() && furthest.boards.is_empty() {
        let hint = format!("if line {} is a title or header, start it with #", first.number);
        furthest.fault = furthest.fault.map(|(taken, fault)| (taken, fault.with_hint(hint)));
    }
    Ok(furthest)
}

/// The one sound reading, if all that are sound agree.
fn survivor(mut trials: Vec<Trial>, first: &Line) -> Result<Trial, ReadError> {
    trials.retain(|trial| trial.fault.is_none());
    // A leading number that could be cells too is so only if a long batch of its like follows:
    // `1230` heads a batch of 2×2 boards, but it counts 3×3 ones.
    let has_lead = |trial: &Trial| trial.reading.lead != Lead::Cells;
    let is_batch = |trial: &Trial| match &trial.boards[..] {
        [(_, a), (_, b), ..] => !has_lead(trial) && a.shape() == b.shape(),
        _ => false,
    };
    if !first.text().contains(' ') && trials.iter().any(has_lead) {
        let is_cells = trials.iter().any(is_batch);
        trials.retain(|trial| has_lead(trial) != is_cells);
    }
    // Before the end, a reading that has made no board yet is still waiting to fail.
    let leader = (0..trials.len()).rev().max_by_key(|&index| trials[index].boards.len());
    let leader = trials.swap_remove(leader.expect("one reading is sound"));
    let differs = |rival: &&Trial| rival.boards.iter().zip(&leader.boards).any(|(a, b)| a != b);
    let Some(rival) = trials.iter().find(differs) else { return Ok(leader) };
    let (a, b) = (leader.boards[0].1.shape(), rival.boards[0].1.shape());
    let cause = format!("this can be read as {a} or as {b} boards; say which with --size");
    Err(ReadError::at(first.number, cause).of_kind(ReadErrorKind::Ambiguous))
}

/// How far a failed reading got: most boards, then most lines.
fn reach(trial: &Trial) -> (usize, usize, bool) {
    let taken = trial.fault.as_ref().map_or(usize::MAX, |(taken, _)| *taken);
    // A size is refuted by the first row, a line before any other reading can be.
    let taken = taken.saturating_add(matches!(trial.reading.lead, Lead::Size(_)).into());
    let boards = trial.boards.iter().filter(|found| !is_doubtful(found)).count();
    let is_lone_line = trial.reading.grouping == Grouping::Flat && taken == 0;
    (boards, taken, is_lone_line)
}

/// A board that is likelier a piece of a broken grid, such as the row `1 2 3 4`.
fn is_doubtful((_, board): &Found) -> bool {
    board.shape().cells() <= 4
}

/// The boards before a fault are answered, unless the fault casts doubt on the reading itself.
fn without_doubtful_boards(mut trial: Trial) -> Trial {
    let count_is_wrong = matches!(trial.reading.lead, Lead::Count(_)) && trial.ended;
    if trial.boards.len() == 1 && (count_is_wrong || is_doubtful(&trial.boards[0])) {
        trial.boards.clear();
    }
    trial
}
