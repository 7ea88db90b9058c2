//! Tasks of any shape and tiles: a random board, and the end of a short walk from it.

use super::Tasks;
use super::mix::{Kind, Mix};
use super::random::Random;
use crate::judge::Judge;
use crate::puzzle::{Board, Puzzle, Shape, Tile};
use crate::solver::{Solver, Unfinished};
use crate::text::{PuzzleTask, TaskFormat};

/// A task and its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AnsweredTask {
    /// The question.
    pub task: PuzzleTask,
    /// `true` for `Yes`.
    pub answer: bool,
}

/// An endless stream of tasks in any [`TaskFormat`], mixed as [`Tasks`] are. In the default
/// format they are the very same.
///
/// If the format has a tile for every cell but the blank, no tile repeats on a board.
/// Otherwise each cell is drawn alone.
///
/// ```
/// use slidetab::{Solver, generate::PuzzleTasks, text::TaskFormat};
///
/// let format = TaskFormat::new("4x4".parse()?, "RGB")?;
/// let tasks = PuzzleTasks::new(format, 7, &Solver::in_memory()).max_within(12);
/// let tasks = tasks.take(10).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(tasks.iter().filter(|task| task.answer).count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PuzzleTasks {
    pub(super) boards: TaskBoards,
    pub(super) judge: Judge,
    binary: Option<Tasks>,
    format: TaskFormat,
    max_within: u64,
    mix: Mix,
}

impl PuzzleTasks {
    /// Tasks with K at most 9. `solver` finds the distances that need tables.
    pub fn new(format: TaskFormat, seed: u64, solver: &Solver) -> Self {
        let (shape, tiles) = (format.shape(), format.tiles());
        Self {
            boards: TaskBoards { shape, tiles, random: Random::new(seed) },
            judge: Judge::new(solver),
            binary: (format == TaskFormat::default()).then(|| Tasks::new(seed)),
            format,
            max_within: 9,
            mix: Mix::default(),
        }
    }

    /// Lets K go up to `max`.
    #[must_use]
    pub fn max_within(self, max: u64) -> Self {
        Self { max_within: max, binary: self.binary.map(|tasks| tasks.max_within(max)), ..self }
    }

    /// A random pair, if it suits `kind`.
    fn attempt(&mut self, kind: Kind) -> Result<Option<AnsweredTask>, Unfinished> {
        let Self { boards, judge, format, max_within, .. } = self;
        // The distances that longer walks lead to would take long to prove.
        let longest = if boards.shape.cells() <= 16 { 64 } else { 24 };
        let lengths = max_within.saturating_add(1).min(longest) + 1;
        // The longer of two, since walks fall short of their length.
        let length = boards.random.below(lengths).max(boards.random.below(lengths));
        let goal = boards.with_blanks(format.blanks());
        let mut start = boards.walk(goal.clone(), length);
        if matches!(kind, Kind::Unreachable) {
            start = boards.spoiled(&start);
        }
        let puzzle =
            pair(start, goal).with_metric(format.metric()).expect("the format was checked");
        let distance = judge.exact_distance(&puzzle)?;
        Ok(kind.within(distance, *max_within, &mut boards.random).map(|within| {
            let answer = distance.is_some_and(|distance| distance <= within);
            AnsweredTask { task: PuzzleTask::new(puzzle, within), answer }
        }))
    }
}

impl Iterator for PuzzleTasks {
    type Item = Result<AnsweredTask, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(tasks) = &mut self.binary {
            return tasks
                .next()
                .map(|task| Ok(AnsweredTask { answer: task.answer(), task: task.into() }));
        }
        let kind = match self.mix.next(&mut self.boards.random) {
            // With one kind of tile, any two boards meet.
            Kind::Unreachable if self.boards.tiles.len() == 1 => Kind::Far,
            kind => kind,
        };
        std::iter::repeat_with(|| self.attempt(kind).transpose()).flatten().next()
    }
}

pub(super) fn pair(start: Board, goal: Board) -> Puzzle {
    Puzzle::new(start, goal).expect("a format has one shape")
}

/// Makes random boards of one format.
#[derive(Debug)]
pub(super) struct TaskBoards {
    pub shape: Shape,
    pub tiles: Vec<Tile>,
    pub random: Random,
}

impl TaskBoards {
    /// Whether there is a tile for every cell, as in the numbered puzzles.
    pub fn is_distinct(&self) -> bool {
        self.tiles.len() + 1 >= self.shape.cells()
    }

    /// The board with these tiles around a blank in cell `blank`.
    pub fn around(&self, blank: usize, mut tiles: Vec<Tile>) -> Board {
        tiles.insert(blank, Tile::Blank);
        Board::new(self.shape, tiles).expect("there is a tile for every other cell")
    }

    /// A random tile for each cell but the blank's.
    pub fn any_tiles(&mut self) -> Vec<Tile> {
        if !self.is_distinct() {
            let cells = 1..self.shape.cells();
            return cells.map(|_| self.tiles[self.random.index(self.tiles.len())]).collect();
        }
        let mut tiles = self.tiles.clone();
        self.random.shuffle(&mut tiles);
        tiles.truncate(self.shape.cells() - 1);
        tiles
    }

    pub fn board(&mut self) -> Board {
        let (blank, tiles) = (self.random.index(self.shape.cells()), self.any_tiles());
        self.around(blank, tiles)
    }

    fn with_blanks(&mut self, blanks: usize) -> Board {
        let board = self.board();
        let mut tiles = board.tiles().to_vec();
        while tiles.iter().filter(|&&tile| tile == Tile::Blank).count() < blanks {
            tiles[self.random.index(self.shape.cells())] = Tile::Blank;
        }
        board.with_tiles(tiles)
    }

    /// The end of a walk that undoes no move, and stops early at the end of a single line.
    fn walk(&mut self, mut board: Board, length: u64) -> Board {
        let mut back = None;
        for _ in 0..length {
            let onward = || board.legal_steps().filter(|&step| Some(step) != back);
            let choice = self.random.index(onward().count().max(1));
            let Some((blank, way)) = onward().nth(choice) else { break };
            let _ = board.step(blank, way);
            back = Some((blank.and_then(|cell| cell.neighbour(way)), way.opposite()));
        }
        board
    }

    /// A board that `board` cannot reach, if the format has more than one kind of tile.
    pub fn spoiled(&mut self, board: &Board) -> Board {
        let mut tiles = board.tiles().to_vec();
        let cells: Vec<usize> = (0..tiles.len()).filter(|&cell| tiles[cell].is_movable()).collect();
        let place = self.random.index(cells.len());
        if self.is_distinct() && cells.len() > 1 && board.blanks() == 1 {
            tiles.swap(cells[place], cells[(place + 1) % cells.len()]);
        } else {
            let kind = self.tiles.iter().position(|&tile| tile == tiles[cells[place]]).unwrap_or(0);
            tiles[cells[place]] = self.tiles[(kind + 1) % self.tiles.len()];
        }
        board.with_tiles(tiles)
    }
}
