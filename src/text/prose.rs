//! Tells the lines that people and programs put around their data from the data itself.
//!
//! Each test takes a line as tokens with a space or a slash between them.

use super::Note;
use crate::puzzle::Goal;

/// The most titles and header rows above the data.
pub(super) const MOST_TITLES: usize = 16;

const START_WORDS: &[&str] = &["start", "starting", "initial", "source", "from"];
const GOAL_WORDS: &[&str] = &["goal", "target", "destination"];
/// These name a goal in a label, but not in a title such as `Final exam`.
const END_WORDS: &[&str] = &[
    "final", "end", "ending", "finish", "solved", "solution", "result", "expected", "desired", "to",
];
/// The words that may stand beside those in a label.
const FILLERS: &[&str] = &[
    "board",
    "state",
    "position",
    "configuration",
    "puzzle",
    "grid",
    "the",
    "your",
    "of",
    "here",
    "is",
];

/// What a label calls the board that it stands before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Start,
    Goal,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether `word` is one of `names`, perhaps as a plural or joined to a filler, as in `goalState`.
fn is_one_of(names: &[&str], word: &str) -> bool {
    let is_ending =
        |rest: &str| ["", "s"].iter().chain(FILLERS).any(|it| it.eq_ignore_ascii_case(rest));
    names.iter().any(|name| {
        word.split_at_checked(name.len())
            .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(name) && is_ending(rest))
    })
}

fn role(word: &str) -> Option<Role> {
    let is_goal = || is_one_of(GOAL_WORDS, word) || is_one_of(END_WORDS, word);
    is_one_of(START_WORDS, word).then_some(Role::Start).or_else(|| is_goal().then_some(Role::Goal))
}

/// The role that a label such as `Start`, `Goal 2` or `initial_state` names.
#[inline]
pub(super) fn label(text: &str) -> Option<Role> {
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '*')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || " _-*".contains(c))
        && text.matches(char::is_numeric).count() <= 2;
    let mut names = is_name.then(|| words(text).filter(|word| !is_one_of(FILLERS, word)))?;
    let role = role(names.next()?).filter(|_| names.next().is_none())?;
    // `board,goal` is a header, and names two columns.
    (role == Role::Start || names_goal_first(text)).then_some(role)
}

/// Whether a title speaks of a goal before it speaks of a start or a board.
pub(super) fn names_goal_first(text: &str) -> bool {
    let is_label = words(text).all(|word| role(word).is_some() || is_one_of(FILLERS, word));
    let is_start =
        |word: &&str| is_one_of(START_WORDS, word) || is_one_of(&["board", "puzzle"], word);
    let is_goal = |word| is_one_of(GOAL_WORDS, word) || (is_label && is_one_of(END_WORDS, word));
    words(text).take_while(|word| !is_start(word)).any(is_goal)
}

/// The goal that `text` names, in any case and with any punctuation, as `Blank first.` does.
pub(super) fn goal_named(text: &str) -> Option<Goal> {
    text.trim_matches(|c: char| !c.is_alphanumeric()).replace(['_', ' '], "-").parse().ok()
}

/// Whether a title is the name of a goal other than the usual one, as in `Goal: snail`.
pub(super) fn names_other_goal(text: &str) -> bool {
    let name = words(text).filter(|word| role(word).is_none() && !is_one_of(FILLERS, word));
    goal_named(&name.collect::<Vec<_>>().join("-")).is_some_and(|goal| goal != Goal::Standard)
}

/// Whether a line is a rule or a grid's border, such as `=====`, `+--+--+` or `├──┼──┤`.
#[inline]
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '*' | '+' | '—' | '‾' | '─'..='╿');
    text.chars().all(|c| is_stroke(c) || " =_:.".contains(c))
        && (text.matches(is_stroke).count() >= 3 || text.contains("===") || text.contains("___"))
}

/// The note for a line that is never data: a Markdown fence, or a spreadsheet's `sep=;`.
pub(super) fn markup(line: u64, text: &str) -> Option<Note> {
    let role = match text.as_bytes() {
        b"sep=" | [b's', b'e', b'p', b'=', _] => "a spreadsheet's separator line",
        [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => {
            let language = text.trim_start_matches(['`', '~', ' ']);
            let is_name = is_word(language) && language.chars().all(char::is_alphanumeric);
            (language.is_empty() || is_name).then_some("a Markdown fence")?
        }
        _ => return None,
    };
    Some(Note::skipped(line, text, role))
}

pub(super) fn title(line: u64, text: &str) -> Note {
    Note::skipped(line, text, "a title or header")
}

/// Whether a line is a title, a header row or the rule beneath one: it has at least as many
/// words as tokens that `is_cell`, and no token that could be a whole board.
pub(super) fn is_title(text: &str, is_cell: impl Fn(&str) -> bool) -> bool {
    if !text.contains(char::is_alphanumeric) {
        return text.contains("---") || text.contains("===");
    }
    let tokens = text.split([' ', '/']);
    let words = tokens.clone().filter(|token| is_word(token)).count();
    let cells = tokens.clone().filter(|token| !is_word(token) && is_cell(token)).count();
    // Alone on its line, `o12` is likelier a row with a typo than a column's name.
    let is_row = !text.contains(' ') && 2 * digits(text) >= text.chars().count();
    words >= cells.max(1) && !is_row && !tokens.into_iter().any(may_be_a_board)
}

/// Whether a token is a word or a column's name, such as `Puzzle`, `cell1` or `t15`.
pub(super) fn is_word(token: &str) -> bool {
    let token = token.trim_matches(['*', '_', '`']);
    let (len, digits) = (token.chars().count(), digits(token));
    token.starts_with(char::is_alphabetic)
        && len > digits.max(1)
        && (digits <= 2 || 2 * digits < len)
}

/// Whether a token has enough digits for a board. One with marks needs nine, as a date has eight.
fn may_be_a_board(token: &str) -> bool {
    let has_marks = token.contains(['-', '.', ':']);
    !is_word(token) && digits(token) >= if has_marks { 9 } else { 6 }
}

/// How many digits there are, counting the `x` that stands among them for a blank.
fn digits(text: &str) -> usize {
    text.bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'x' | b'X')).count()
}
