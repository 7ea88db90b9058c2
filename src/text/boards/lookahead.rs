//! Settles whether a `#`, or a comma at the end of a row, stands for a cell.
//!
//! It is the blank if it completes a board that has no other, and a `#` is a wall if it completes a
//! board that has one. Only the board's other rows can show that. So such a line is held back while
//! copies of the reading try it with the extra cells.

use std::collections::{HashSet, VecDeque};
use std::mem::take;

use super::cells;
use super::line::Line;
use super::reading::{Found, Grouping, Output, Reading};
use super::tiles::{self, EMPTY, HASH, WALL};
use crate::puzzle::{Board, Shape, Tile};
use crate::text::{Note, ReadError};

const LOST_CELLS: &str = "# was read as the start of a comment; write a wall as = and a blank as _";

/// A reading, and the lines that it has yet to be fed.
#[derive(Debug)]
pub(super) struct Lookahead {
    pub reading: Reading,
    held: VecDeque<Line>,
    /// An empty line stood before a comment that has been dropped.
    after_gap: bool,
    /// How many lines turned out to hold more cells.
    pub cells_found: usize,
}

/// What a line's `#` or spare comma turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Nothing,
    Blank,
    Walls,
    /// A comment, though it would also make walls.
    LikelyNothing,
    /// Walls, though the board would also read without them.
    LikelyWalls,
}

impl Lookahead {
    pub fn new(reading: Reading) -> Self {
        Self { reading, held: VecDeque::new(), after_gap: false, cells_found: 0 }
    }

    /// As [`Reading::feed`].
    pub fn feed(&mut self, line: Option<&Line>, out: &mut Output) -> Result<(), ReadError> {
        if self.held.is_empty()
            && !self.after_gap
            && line.is_none_or(|line| line.with_blank.is_none() && line.with_walls.is_none())
        {
            return self.reading.feed(line, out);
        }
        self.held.extend(line.cloned());
        while let Some(sense) = self.first_sense(line.is_none()) {
            let mut first = self.held.pop_front().expect("a line was judged");
            let has_lost_cells =
                sense == Sense::Nothing && first.has_comment && first.with_walls.is_some();
            let hinted =
                |fault: ReadError| if has_lost_cells { fault.with_hint(LOST_CELLS) } else { fault };
            match (sense, first.with_blank.take(), first.with_walls.take()) {
                (Sense::Blank, Some(line), _)
                | (Sense::Walls | Sense::LikelyWalls, _, Some(line)) => {
                    first = *line;
                    self.cells_found += 1;
                }
                (_, Some(with_blank), _) if first.is_empty() => {
                    self.note_lost_board(&with_blank, out)
                }
                _ => {}
            }
            match sense {
                Sense::LikelyNothing => out.notes.push(Note::new(
                    first.number,
                    "read # as the start of a comment; if it is a wall, write =",
                )),
                Sense::LikelyWalls => out.notes.push(Note::new(
                    first.number,
                    "read # as a wall, not as the start of a comment",
                )),
                _ => {}
            }
            first.after_gap |= take(&mut self.after_gap);
            match first.is_empty() {
                true => self.after_gap = first.after_gap,
                false => self.reading.feed(Some(&first), out).map_err(hinted)?,
            }
        }
        if line.is_none() { self.reading.feed(None, out) } else { Ok(()) }
    }

    /// The sense of the first line held; `None` until enough lines have come.
    fn first_sense(&self, has_ended: bool) -> Option<Sense> {
        let first = self.held.front()?;
        if self.reading.rows.len() + self.held.len() > 4 * Shape::MAX_SIDE {
            return Some(Sense::Nothing);
        }
        let as_walls = self.sense_of_walls(first, has_ended)?;
        let Some(with_blank) = first.with_blank.as_ref().filter(|_| as_walls == Sense::Nothing)
        else {
            return Some(as_walls);
        };
        // A board has one blank, so it ends before another line that starts with `#`.
        let rest = self.held.iter().skip(1).map(|line| (!line.is_empty()).then_some(line));
        let found = self.board_of([Some(&**with_blank)].into_iter().chain(rest), has_ended)?;
        let is_blank = found.is_some_and(|found| {
            found.line <= first.number && self.is_credible(first, with_blank, &found)
        });
        Some(if is_blank { Sense::Blank } else { Sense::Nothing })
    }

    fn sense_of_walls(&self, first: &Line, has_ended: bool) -> Option<Sense> {
        let is_blank = || {
            self.reading.known().blank == Some("#")
                || self.reading.rows.iter().any(|row| row.text.contains(HASH))
        };
        if first.with_walls.is_none() || is_blank() {
            return Some(Sense::Nothing);
        }
        let walled = self.held.iter().map(|line| line.with_walls.as_deref().unwrap_or(line));
        let found = self.board_of(walled.filter(|line| !line.is_empty()).map(Some), has_ended)?;
        let Some(Found { board, last_line, .. }) =
            found.filter(|found| found.line <= first.number && may_have_walls(&found.board, first))
        else {
            return Some(Sense::Nothing);
        };
        if self.reading.rows.iter().any(|row| row.text.contains(WALL)) {
            return Some(Sense::Walls);
        }
        if is_separator(first, &board) {
            return Some(Sense::LikelyNothing);
        }
        let plain = self.held.iter().filter(|line| !line.is_empty() && line.number <= last_line);
        let tiles = |board: &Board| board.tiles().iter().filter(|tile| tile.is_movable()).count();
        Some(match self.board_of(plain.map(Some), true)?.map(|found| found.board) {
            None => Sense::Walls,
            Some(plain) if tiles::is_numbered(&board) && tiles(&board) > tiles(&plain) => {
                Sense::Walls
            }
            Some(plain) if !tiles::is_numbered(&plain) => Sense::LikelyWalls,
            Some(_) if tiles::is_numbered(&board) => Sense::LikelyNothing,
            Some(_) => Sense::Nothing,
        })
    }

    /// The first board from the first line held on, if `lines` took the place of those held.
    /// The outer `None` says that it is too early to tell.
    fn board_of<'a>(
        &self,
        lines: impl Iterator<Item = Option<&'a Line>>,
        has_ended: bool,
    ) -> Option<Option<Found>> {
        let (mut copy, mut out, first) =
            (self.reading.clone(), Output::default(), self.held.front()?.number);
        for (index, line) in lines.chain(has_ended.then_some(None)).enumerate() {
            let after_gap = line
                .filter(|_| index == 0 && self.after_gap)
                .map(|line| Line { after_gap: true, ..line.clone() });
            let has_failed = copy.feed(after_gap.as_ref().or(line), &mut out).is_err();
            let found = out.boards.drain(..).find(|found| found.last_line >= first);
            if found.is_some() || has_failed || line.is_none() {
                return Some(found);
            }
        }
        None
    }

    /// Comments and stray commas are common, and a few complete a board by chance.
    fn is_credible(&self, line: &Line, with_blank: &Line, found: &Found) -> bool {
        let (board, known) = (&found.board, self.reading.known());
        let is_one_line = found.line == found.last_line;
        let is_numbered = || {
            let shape_is_given = !is_one_line || with_blank.has_rows || known.shape.is_some();
            board.shape().cells() > if shape_is_given { 1 } else { 4 } && tiles::is_numbered(board)
        };
        if with_blank.text.contains(EMPTY) {
            let rows = self.reading.rows.iter().chain(&self.held);
            let mut rows = rows.filter(|row| (found.line..=found.last_line).contains(&row.number));
            return rows.all(|row| row.commas == line.commas) && (!is_one_line || is_numbered());
        }
        let all_letters = || tiles::all(board, |tile| matches!(tile, Tile::Letter(_)));
        let all_numbers = || tiles::all(board, |tile| matches!(tile, Tile::Number(_)));
        let is_said = !line.is_empty() || known.blank == Some("#");
        // A square with a mistyped tile must not shrink to a smaller board and a comment.
        let is_square = board.shape().rows() == board.shape().cols();
        let is_mistyped =
            is_square && board.blank() > 0 && self.reading.grouping != Grouping::Stacked;
        is_numbered()
            || (all_letters() && board.shape().cells() > 1 && (is_said || !is_one_line))
            || (all_numbers() && board.shape().cells() > 1 && (is_said || is_mistyped))
    }

    /// Notes a comment that would be a numbered board, such as `#123`.
    fn note_lost_board(&self, line: &Line, out: &mut Output) {
        let board = cells::flat((line.number, &line.text), self.reading.known());
        if board.is_ok_and(|board| board.shape().cells() > 1 && tiles::is_numbered(&board)) {
            let role = "a comment; if it is a board, give --size and --blank '#'";
            out.notes.push(Note::skipped(line.number, &line.text, role));
        }
    }
}

/// Whether `line` holds nothing but `#`, and no row of `board` has both walls and other cells.
fn is_separator(line: &Line, board: &Board) -> bool {
    let is_mixed =
        |row: &[Tile]| row.contains(&Tile::Wall) && row.iter().any(|&it| it != Tile::Wall);
    !line.with_walls.iter().any(|line| line.text.contains(char::is_alphanumeric))
        && !board.tiles().chunks(board.shape().cols()).any(is_mixed)
}

/// Whether the tiles are of one sort and, if `line` may as well be a comment, all different or of a
/// few colours. In `0#1/111/111`, the `#` is the blank and `0` a tile.
fn may_have_walls(board: &Board, line: &Line) -> bool {
    let walls = board.tiles().iter().filter(|&&tile| tile == Tile::Wall).count();
    let shows_blank = line.with_walls.iter().any(|line| line.text.contains(['x', 'X', '_']));
    let is_binary = walls == 1 && !shows_blank && tiles::all(board, |tile| tile == Tile::Number(1));
    let board = tiles::from_hexadecimal(board.clone());
    let all = |test: fn(Tile) -> bool| tiles::all(&board, test);
    let movable = || board.tiles().iter().filter(|tile| tile.is_movable());
    let kinds = movable().collect::<HashSet<_>>().len();
    let is_regular = kinds == movable().count() || (kinds <= 4 && 2 * kinds <= movable().count());
    let is_one_line = line.with_walls.iter().any(|line| line.is_whole());
    !is_binary
        && (is_regular || !line.is_empty() || is_one_line)
        && (all(|tile| matches!(tile, Tile::Number(_)))
            || all(|tile| matches!(tile, Tile::Letter(_))))
}
