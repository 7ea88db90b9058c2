//! Picks the reading of a file, by trying every one on its first lines.
//!
//! Four lines of four numbers may be one 4×4 board or four 2×2 boards, and a leading number
//! may be a size or a count. The reading that counts is the one in which every board has
//! exactly one blank and the leading number fits. If two such differ, nothing is guessed.

use super::lead::Lead;
use super::line::Line;
use super::lookahead::Lookahead;
use super::reading::{Found, Grouping, Options, Output, Reading};
use super::tiles::is_numbered;
use crate::puzzle::Shape;
use crate::text::{ReadError, ReadErrorKind};

/// Enough lines for two of the tallest boards, by when rival readings have parted.
pub(super) const MOST_LINES: usize = 2 * Shape::MAX_SIDE + 8;
/// And enough text for two of the largest.
const MOST_TEXT: usize = 2 << 20;

/// A reading, and what it has made of the lines so far.
pub(super) struct Trial {
    pub reader: Lookahead,
    pub out: Output,
    /// The fault that ended it, and how many lines it took before that.
    pub fault: Option<(usize, ReadError)>,
    pub ended: bool,
}

impl Trial {
    fn all(lead: Lead, line: &Line, options: &Options) -> impl Iterator<Item = Self> + use<> {
        Reading::candidates(lead, line, options).into_iter().map(|reading| Self {
            reader: Lookahead::new(reading),
            out: Output::default(),
            fault: None,
            ended: false,
        })
    }

    fn lead(&self) -> Lead {
        self.reader.reading.lead
    }

    fn has_boards(&self) -> bool {
        !self.out.boards.is_empty()
    }
}

/// Reads lines until one reading is left, and gives it with the boards read so far.
///
/// If none fits, this is the one that got furthest, whose fault is likeliest to be the user's.
pub(super) fn choose(
    mut next_line: impl FnMut() -> Result<Option<Line>, ReadError>,
    options: &Options,
) -> Result<Trial, ReadError> {
    let mut trials: Vec<_> = Trial::all(Lead::Cells, &Line::default(), options).collect();
    let (mut taken, mut text) = (0, 0);
    loop {
        let line = match next_line() {
            Ok(line) => line,
            Err(fault) => {
                let mut trial = survivor(trials)?;
                trial.fault = Some((taken, fault));
                return Ok(without_doubtful_boards(trial));
            }
        };
        let had_boards = trials.iter().any(Trial::has_boards);
        for trial in trials.iter_mut().filter(|trial| trial.fault.is_none()) {
            let fed = trial.reader.feed(line.as_ref(), &mut trial.out);
            trial.fault = fed.err().map(|fault| (taken, fault));
            trial.ended = line.is_none();
        }
        let Some(line) = line else { break };
        if taken == 0 && !had_boards {
            let leads = Lead::candidates(&line.text, options.size);
            trials.splice(..0, leads.flat_map(|lead| Trial::all(lead, &line, options)));
        }
        taken += usize::from(!line.is_empty() || had_boards);
        text += line.text.len();
        if is_settled(&trials, &line, options) || taken > MOST_LINES || text >= MOST_TEXT {
            break;
        }
    }
    if trials.iter().any(|trial| trial.fault.is_none()) {
        return survivor(trials);
    }
    let furthest =
        trials.into_iter().rev().max_by_key(reach).expect("`Lead::Cells` is always tried");
    Ok(without_doubtful_boards(furthest))
}

/// Whether more lines can change nothing: a size leaves one reading, or a line that gives its own
/// shape is the same board in all.
fn is_settled(trials: &[Trial], last: &Line, options: &Options) -> bool {
    let mut rivals = trials.iter().filter(|trial| trial.fault.is_none());
    let Some(leader) = rivals.next() else { return true };
    let Some(found) = leader.out.boards.back() else { return false };
    let is_alone = rivals.clone().next().is_none() && options.size.is_some();
    let is_whole = last.is_whole()
        || last.with_blank.iter().chain(&last.with_walls).any(|line| line.is_whole());
    let agrees = |rival: &Trial| rival.out.boards.back().is_none_or(|it| it.board == found.board);
    (is_alone || (is_whole && found.line == last.number && rivals.all(agrees)))
        && leader.reader.reading.objection().is_none()
}

/// The one sound reading, if all that are sound agree.
fn survivor(mut trials: Vec<Trial>) -> Result<Trial, ReadError> {
    trials.retain(|trial| trial.fault.is_none());
    // A leading number that could be cells too is so only if a long batch of its like follows:
    // `1230` heads a batch of 2×2 boards, but it counts 3×3 ones.
    let has_lead = |trial: &Trial| trial.lead() != Lead::Cells;
    let is_batch = |trial: &Trial| match (trial.out.boards.front(), trial.out.boards.get(1)) {
        (Some(a), Some(b)) => !has_lead(trial) && a.board.shape() == b.board.shape(),
        _ => false,
    };
    // Or if a column lacks just that tile.
    let is_column = |trial: &Trial| {
        let board = trial.out.boards.front().map(|found| &found.board).filter(|_| !has_lead(trial));
        board.is_some_and(|it| it.shape().cols() == 1 && it.shape().rows() > 2 && is_numbered(it))
    };
    if trials.iter().any(|trial| trial.reader.reading.leads_with_one_token()) {
        let is_cells = trials.iter().any(|trial| is_batch(trial) || is_column(trial));
        trials.retain(|trial| has_lead(trial) != is_cells);
    }
    // A `#` that completes a board is one of its cells, though the text also reads without it; but not
    // if that board would be made of a size that fits, as in `3 2 # 1`.
    if trials.iter().any(|trial| has_lead(trial) && trial.has_boards()) {
        trials.retain(|trial| has_lead(trial) || trial.reader.cells_found == 0);
    }
    let most_blanks = trials.iter().map(|trial| trial.reader.cells_found).max();
    trials.retain(|trial| Some(trial.reader.cells_found) == most_blanks);

    // Before the end, a reading that has made no board yet is still waiting to fail.
    let leader = (0..trials.len()).rev().max_by_key(|&index| trials[index].out.boards.len());
    let leader = trials.swap_remove(leader.expect("one reading is sound"));
    let differs = |rival: &&Trial| {
        let mut pairs = rival.out.boards.iter().zip(&leader.out.boards);
        pairs.any(|(a, b)| (a.line, &a.board) != (b.line, &b.board))
    };
    let Some(rival) = trials.iter().find(differs) else {
        return leader.reader.reading.objection().map_or(Ok(leader), Err);
    };
    let (a, b) = (&leader.out.boards[0], &rival.out.boards[0]);
    let (line, a, b) = (a.line.min(b.line), a.board.shape(), b.board.shape());
    let cause = format!("this can be read as {a} or as {b} boards; say which with --size");
    Err(ReadError::at(line, cause).of_kind(ReadErrorKind::Ambiguous))
}

/// How far a failed reading got: most boards, then most lines.
fn reach(trial: &Trial) -> (usize, usize, bool, bool) {
    let taken = trial.fault.as_ref().map_or(usize::MAX, |(taken, _)| *taken);
    // A size is refuted by the first row, a line before any other reading can be.
    let grouping = trial.reader.reading.grouping;
    let is_sized = matches!(trial.lead(), Lead::Size(_)) && grouping != Grouping::Listed;
    let taken = taken.saturating_add(is_sized.into());
    let boards = trial.out.boards.iter().filter(|found| !is_doubtful(found)).count();
    let is_lone_line = grouping == Grouping::Flat && taken == 0;
    (boards, taken, is_lone_line, !matches!(trial.lead(), Lead::TileCount(_)))
}

/// A board that is likelier a piece of a broken grid, such as the row `1 2 3 4`.
fn is_doubtful(found: &Found) -> bool {
    found.board.shape().cells() <= 4
}

/// The boards before a fault are answered, unless the fault casts doubt on the reading itself.
fn without_doubtful_boards(mut trial: Trial) -> Trial {
    let count_is_wrong = matches!(trial.lead(), Lead::Count(_)) && trial.ended;
    let boards = &trial.out.boards;
    if (boards.len() == 1 && (count_is_wrong || is_doubtful(&boards[0])))
        || boards.iter().all(|found| found.board.shape().cells() == 1)
        || trial.reader.reading.objection().is_some()
    {
        trial.out = Output::default();
    }
    trial
}
