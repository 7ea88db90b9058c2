//! The tasks that each catch a mistake by their construction.
//!
//! A move takes the blank one step. So boards are at least as far apart as their blanks, and
//! every path between them has the parity of those steps.

use super::visited;
use crate::generate::task_boards::{TaskBoards, pair};
use crate::puzzle::{Board, Move};
use crate::text::Task;

/// Tasks with K at most `max`, for every mistake that such a task can show.
pub(super) fn all(boards: &mut TaskBoards, max: u64) -> Vec<Task> {
    // No goal test before the first move: A is B, and no move is allowed.
    let board = boards.board();
    let mut traps = vec![Task::new(pair(board.clone(), board), 0)];

    // "Exactly K moves": K has the wrong parity. This is also the task in one colour.
    let tiles = match boards.is_distinct() {
        true => boards.any_tiles(),
        false => vec![boards.tiles[0]; boards.shape.cells() - 1],
    };
    let mut spare = straight(boards.around(0, tiles), max.saturating_sub(1));
    spare.within = max.min(spare.within + 1);
    traps.push(spare);

    traps.extend(jumps(boards, max));

    // `<` for `<=`: K is the distance, as it is in the tasks that catch a visited set.
    let exact = visited::traps(boards, max);
    if exact.is_empty() {
        let tiles = boards.any_tiles();
        traps.push(straight(boards.around(0, tiles), max));
    }
    traps.extend(exact);
    traps
}

/// The blank goes right and then down, at most `most` steps in all. K is their number.
fn straight(start: Board, most: u64) -> Task {
    let (mut goal, mut steps) = (start.clone(), 0);
    while steps < most && (goal.slide(Move::Right).is_some() || goal.slide(Move::Down).is_some()) {
        steps += 1;
    }
    Task::new(pair(start, goal), steps)
}

/// Tasks in which the blank has changed places with a tile that K moves cannot reach.
///
/// They catch a blank that wraps, either way, to the next row or to the other end of its own.
/// They also catch ignoring the blank's place: the first leaves the tiles in their reading order,
/// and the exchanged tile takes each kind in turn, in case `x` is read as that.
fn jumps(boards: &mut TaskBoards, max: u64) -> Vec<Task> {
    let (rows, cols) = (boards.shape.rows(), boards.shape.cols());
    let mut wraps = Vec::new();
    if max > 0 && rows > 1 && cols > 1 {
        let first = cols * (1 + boards.random.index(rows - 1));
        wraps.extend([(first - 1, first, 1), (first, first - 1, 1)]);
    } else {
        wraps.extend([(0, 1, 0), (1, 0, 0)]);
    }
    if max > 0 && cols > 2 {
        let first = cols * boards.random.index(rows);
        wraps.extend([(first + cols - 1, first, 1), (first, first + cols - 1, 1)]);
    }
    let jump = |(turn, (from, to, within)): (usize, (usize, usize, u64))| {
        let mut tiles = boards.any_tiles();
        if !boards.is_distinct() {
            tiles[to - usize::from(to > from)] = boards.tiles[turn % boards.tiles.len()];
        }
        let start = boards.around(from, tiles);
        let mut cells = start.tiles().to_vec();
        cells.swap(from, to);
        let goal = Board::new(boards.shape, cells).expect("a swap keeps a board whole");
        Task::new(pair(start, goal), within)
    };
    wraps.into_iter().enumerate().map(jump).collect()
}
