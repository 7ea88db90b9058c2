//! Turns arguments into puzzles: a board, a file of boards or standard input, and a goal.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use slidetab::text::{BoardReader, ReadError, Target, TaskReader};
use slidetab::{Board, Goal, Puzzle, Rules, Shape, Solvability};

use super::argument::{not_an_option, open, show_note};
use super::failure::Failure;
use super::files;
use super::rules::RuleArgs;

/// The most puzzles, and the most cells, that are read ahead for the cores to share.
const BATCH_PUZZLES: usize = 1024;
const BATCH_CELLS: usize = 1 << 17;

/// What the user says of how boards are written.
#[derive(clap::Args, Clone)]
pub struct Spelling {
    /// The boards' shape, where their text leaves it open
    #[arg(long, value_name = "RxC")]
    pub size: Option<Shape>,
    /// What stands for the blank, if it is none of 0, x, _, ., -, *, -1 or null
    #[arg(long, value_name = "TOKEN", allow_negative_numbers = true, value_parser = blank_token)]
    pub blank: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(clap::Args, Clone)]
pub struct GoalArgs {
    /// standard, blank-first, snail, rows, fringe, or any board or file [default: standard]
    #[arg(long, value_name = "G", allow_hyphen_values = true, value_parser = not_an_option())]
    pub goal: Option<OsString>,
    #[command(flatten)]
    pub spelling: Spelling,
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// Boards, or files of boards; standard input without one, or with -
    #[arg(value_name = "BOARD|FILE")]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// Take the boards two at a time, as start and goal
    #[arg(long, conflicts_with = "goal")]
    pub pairs: bool,
}

/// Accepts a token only if the reader takes it for the blank when it stands beside a tile.
fn blank_token(token: &str) -> Result<String, &'static str> {
    let board = format!("{token} 65536/");
    match BoardReader::new(board.as_bytes()).blank(token).single() {
        Ok(board) if board.shape().cells() == 2 => Ok(token.into()),
        _ => Err("a blank is one token, without spaces, commas, quotes or brackets"),
    }
}

impl Spelling {
    fn reader<R: Read>(&self, input: R) -> BoardReader<R> {
        BoardReader::new(input)
            .size(self.size)
            .blank(self.blank.as_deref())
            .blanks(self.rules.blanks())
    }

    /// The first `most` boards of an argument.
    pub fn boards(
        &self,
        argument: &OsStr,
        pairs: bool,
        most: usize,
    ) -> Result<Vec<Board>, Failure> {
        self.read(argument, "the board", pairs, |boards| boards.take(most).collect())
    }

    /// The board of an argument that holds exactly one, which messages call `role`.
    pub fn one_board(&self, argument: &OsStr, role: &str) -> Result<Board, Failure> {
        self.read(argument, role, false, BoardReader::single)
    }

    fn read<T>(
        &self,
        argument: &OsStr,
        role: &str,
        pairs: bool,
        read: impl FnOnce(&mut BoardReader<Box<dyn Read>>) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        let input = open(argument, role)?;
        let mut reader = self.reader(input.reader).pairs(pairs);
        let found = read(&mut reader);
        reader.take_notes().iter().for_each(|note| show_note(&input.name, note));
        found.map_err(|error| failure(argument, &input.name, &error))
    }
}

impl GoalArgs {
    pub fn new(goal: Option<OsString>, size: Option<Shape>, rules: RuleArgs) -> Self {
        Self { goal, spelling: Spelling { size, blank: None, rules } }
    }

    pub fn target(&self) -> Result<Target, Failure> {
        let Some(text) = &self.goal else { return Ok(Target::Named(Goal::Standard)) };
        // A goal's name goes before a file of that name.
        match text.to_str().and_then(|name| name.parse().ok()) {
            Some(goal) => Ok(Target::Named(goal)),
            None => self.spelling.read(text, "the goal", false, BoardReader::goal),
        }
    }

    /// The goal and its rules, for commands that have no board.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let Spelling { size, rules: flags, .. } = self.spelling;
        let rules = self.target()?.rules(size, flags.blanks());
        let rules = rules.ok_or_else(|| Failure::usage("give the size, such as 4x4"))?;
        rules.and_then(|rules| rules.with_metric(flags.metric())).map_err(Failure::usage)
    }

    /// The puzzle of an argument that holds exactly one board.
    pub fn puzzle(&self, argument: &OsStr) -> Result<Puzzle, Failure> {
        self.puzzle_of(&self.target()?, self.spelling.one_board(argument, "the board")?)
    }

    pub fn puzzle_of(&self, target: &Target, start: Board) -> Result<Puzzle, Failure> {
        self.spelling.rules.pose(target, start).map_err(Failure::usage)
    }
}

impl PuzzleArgs {
    /// Passes the puzzles to `handle`, as many at a time as have arrived. Those before an error
    /// in the input are handled before it is reported.
    pub fn for_each_batch(
        &self,
        mut handle: impl FnMut(&[Puzzle]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (target, rules) = (self.goal.target()?, self.goal.spelling.rules);
        let (mut batch, mut cells) = (Vec::new(), 0);
        // With `--pairs`: a start that has no goal yet, and where it stands.
        let mut unpaired = None;
        let read = self.arguments()?.iter().try_for_each(|argument| {
            let input = open(argument, "the board")?;
            // Only a pipe or a terminal can make the reader wait for the next board.
            let is_at_hand =
                argument != "-" && (Path::new(argument).is_file() || !Path::new(argument).exists());
            let mut boards = self.goal.spelling.reader(input.reader).pairs(self.pairs);
            loop {
                let board = boards.next();
                boards.take_notes().iter().for_each(|note| show_note(&input.name, note));
                let Some(board) = board else { return Ok(()) };
                let board = board.map_err(|error| failure(argument, &input.name, &error))?;
                let place = || format!("{}: line {}", input.name, boards.line());
                let puzzle = match (self.pairs, unpaired.take()) {
                    (false, _) => rules.pose(&target, board),
                    (true, Some((start, _))) => rules.pose(&Target::Written(board), start),
                    (true, None) => {
                        unpaired = Some((board, place()));
                        continue;
                    }
                };
                let puzzle =
                    puzzle.map_err(|cause| Failure::usage(format!("{}: {cause}", place())))?;
                cells += puzzle.shape().cells();
                batch.push(puzzle);
                let must_wait = !is_at_hand && !boards.has_buffered();
                if must_wait || batch.len() >= BATCH_PUZZLES || cells >= BATCH_CELLS {
                    cells = 0;
                    handle(&std::mem::take(&mut batch))?;
                }
            }
        });
        handle(&batch).and(read)?;
        unpaired.map_or(Ok(()), |(_, place)| {
            Err(Failure::usage(format!("{place}: this board has no goal after it")))
        })
    }

    fn arguments(&self) -> Result<Vec<OsString>, Failure> {
        let is_tile = |argument: &OsString| {
            argument.to_string_lossy().chars().count() <= 3 && !Path::new(argument).is_file()
        };
        match self.inputs.len() {
            0 => files::expect_piped_input().map(|()| vec!["-".into()]),
            // These are the tiles of one board, typed without quotes around it.
            4.. if self.inputs.iter().all(is_tile) => Ok(vec![self.inputs.join(OsStr::new(" "))]),
            _ => Ok(self.inputs.clone()),
        }
    }
}

/// Words an error in the boards of `argument`, which may be a task file for another command.
fn failure(argument: &OsStr, name: &str, error: &ReadError) -> Failure {
    let file = Path::new(argument).is_file().then(|| File::open(argument).ok()).flatten();
    match file.and_then(|file| TaskReader::new(file).next()) {
        Some(Ok(_)) => {
            Failure::usage(format!("{name} is a task file; `slidetab check` answers it"))
        }
        _ => Failure::reading(name, error),
    }
}

/// The reason for a verdict. A board that misses its goal is often meant for another one.
pub fn reason(puzzle: &Puzzle, solvability: Solvability) -> String {
    let others = if solvability.is_unsolvable() { puzzle.suggested_goals() } else { Vec::new() };
    let options: Vec<_> = others.iter().map(|goal| format!("--goal {goal}")).collect();
    match options.is_empty() {
        true => solvability.to_string(),
        false => format!("{solvability} (the board does reach {})", options.join(" and ")),
    }
}
