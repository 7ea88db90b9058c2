//! Finds the true cause when lines are no board. Nothing here changes what is read.

use super::cells;
use super::line::Line;
use super::lines;
use super::tiles::Known;
use crate::text::error::{ReadError, quoted};
use crate::text::{Cure, ReadErrorKind};

/// The error to report for the first `height` of `lines`, which stand beneath `header`.
pub(super) fn true_cause(
    error: ReadError,
    lines: &[Line],
    height: usize,
    header: Option<&Line>,
    known: &Known,
) -> ReadError {
    let (first, own) = (&lines[0], &lines[..height]);
    if error.kind() != ReadErrorKind::Invalid {
        return error;
    }
    // The slash of `n/a` passes for the end of a row, so its line is cut off from the others.
    if let Some(line) = lines.iter().take(height + 1).find(|line| has_not_available(line)) {
        return ReadError::at(line.number, "n/a is not a tile; if it is the blank, write 0 or _");
    }
    if lines::pair(first, known).is_some() {
        return ReadError::at(first.number, "this line holds two boards").with_cure(Cure::Pairs);
    }
    if let Some(front) =
        board_within(first, known).filter(|_| height == 1 || first.tokens().count() <= 4)
    {
        let names = header.filter(|header| header.is_delimited || cells::are_alike(header, first));
        let mut names = names.unwrap_or(first).tokens();
        let (name, side) =
            if front > 0 { (names.next(), "before") } else { (names.next_back(), "after") };
        let cause = format!(
            "the column with {} stands {side} the board and is no part of it; remove that column",
            quoted(name.unwrap_or_default())
        );
        return ReadError::at(first.number, cause);
    }
    if let Some(Cure::Blanks(Some(count))) = error.cure()
        && has_each_token(own, count)
    {
        let cause = format!(
            "these cells have each tile {count} times, as {count} boards would; \
             put an empty line between boards, and no brackets around them all"
        );
        return ReadError::at(first.number, cause).with_cure(error.cure());
    }
    if let Some(line) = own.iter().find(|line| line.may_have_lost_cells) {
        let line = line.number;
        return error.with_hint(format!("the # on line {line} was read as the start of a comment"));
    }
    match own.iter().find(|line| line.is_title() && (line.number > 1 || lines.len() > 1)) {
        Some(Line { number, .. }) => {
            let hint = format!("if line {number} is a title or header, start it with #");
            error.with_hint(hint).with_cure(None)
        }
        None => error,
    }
}

/// Whether a line holds a board beside something else.
pub(super) fn holds_a_board(line: &Line, known: &Known) -> bool {
    board_within(line, known).is_some() || lines::pair(line, known).is_some()
}

/// If a line is a numbered board between a few other columns, how many of those come before it.
fn board_within(line: &Line, known: &Known) -> Option<usize> {
    let margins = [(0, 1), (1, 0), (0, 2), (1, 1), (2, 0), (0, 3), (1, 2), (2, 1)];
    let is_board = |&(front, back): &_| cells::is_board_without(line, front, back, known);
    // The first or last nine cells of a 2×5 board may be the tiles of a 3×3 one.
    let (front, _) = margins.into_iter().find(is_board)?;
    (!cells::is_numbered_list(line, known)).then_some(front)
}

/// Whether the lines have at least six kinds of token, and each of the first 64 tokens occurs
/// exactly `times` times.
fn has_each_token(lines: &[Line], times: usize) -> bool {
    let tokens = || lines.iter().flat_map(Line::tokens);
    let mut first = tokens().take(64);
    tokens().count() >= 6 * times
        && first.all(|kind| tokens().filter(|&it| it == kind).count() == times)
}

/// Whether a line has numbers, and no letters but `n/a`.
fn has_not_available(line: &Line) -> bool {
    let rest = line.text.to_ascii_lowercase().replace("n/a", "");
    rest.len() < line.text.len()
        && !rest.contains(char::is_alphabetic)
        && rest.contains(|c: char| c.is_ascii_digit())
}
