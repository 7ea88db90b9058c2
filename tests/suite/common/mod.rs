//! What the integration tests share: a plain oracle, random puzzles and the command.

pub mod grid;
pub mod oracle;
#[cfg(unix)]
pub mod unix;

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidetab::{Board, Direction, Move, Puzzle, Shape, Tile};

/// The same `cases` random cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(13014),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn puzzle(start: &str, goal: &str) -> Puzzle {
    Puzzle::new(board(start), board(goal)).unwrap()
}

pub fn letters(moves: impl IntoIterator<Item = Move>) -> String {
    moves.into_iter().map(Move::letter).collect()
}

/// A random board of one of `shapes`, its tiles all different or of a few kinds.
pub fn any_board(shapes: &'static [(usize, usize)]) -> impl Strategy<Value = Board> {
    let kinds = prop_oneof![Just(None), (1..9u32).prop_map(Some)];
    (prop::sample::select(shapes), kinds).prop_flat_map(|((rows, cols), kinds)| {
        let count = rows * cols - 1;
        let numbers = match kinds {
            None => Just((1..=count as u32).collect::<Vec<_>>()).boxed(),
            Some(kinds) => prop::collection::vec(1..=kinds, count).boxed(),
        };
        let cells = numbers.prop_map(|numbers| [numbers, vec![0]].concat()).prop_shuffle();
        cells.prop_map(move |cells| {
            Board::from_numbers(Shape::new(rows, cols).unwrap(), cells).unwrap()
        })
    })
}

/// Two random arrangements of the same tiles, solvable or not.
pub fn any_puzzle(shapes: &'static [(usize, usize)]) -> impl Strategy<Value = Puzzle> {
    any_board(shapes).prop_flat_map(|goal| {
        Just(goal.tiles().to_vec()).prop_shuffle().prop_map(move |tiles: Vec<Tile>| {
            Puzzle::new(Board::new(goal.shape(), tiles).unwrap(), goal.clone()).unwrap()
        })
    })
}

/// A random goal, and a start that a walk of at most `steps` moves leads to.
pub fn near_puzzle(
    shapes: &'static [(usize, usize)],
    steps: usize,
) -> impl Strategy<Value = Puzzle> {
    (any_board(shapes), prop::collection::vec(0..4usize, steps)).prop_map(|(goal, walk)| {
        let (mut start, mut last) = (goal.clone(), None);
        for step in walk.into_iter().map(|index| Move::from(Direction::ALL[index])) {
            if last != Some(step.opposite()) && start.slide(step).is_some() {
                last = Some(step);
            }
        }
        Puzzle::new(start, goal).unwrap()
    })
}

/// A file among the public puzzles, whose folder `SLIDETAB_CORPUS` names.
pub fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SLIDETAB_CORPUS").expect("set SLIDETAB_CORPUS")).join(path)
}

/// The rows of a tab-separated file of the corpus, without its header.
pub fn corpus_rows(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(corpus(path)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// What a run of the command gave.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output as one JSON value a line.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The command, with a cache that the tests share and the user's own does not see.
pub fn command() -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_slidetab"));
    command.env("SLIDETAB_CACHE", PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command
}

/// Runs the command to its end on `input`.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let output = assert_cmd::Command::from_std(command())
        .args(args)
        .write_stdin(input.as_ref())
        .timeout(std::time::Duration::from_secs(300))
        .output()
        .unwrap();
    Run {
        code: output.status.code().expect("the command was killed"),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}
