//! The setter's work: tasks of any shape, the validator, comparing outputs, and suites.

use std::collections::HashSet;
use std::fs;

use proptest::prelude::*;
use slidetab::generate::{AnsweredTask, Suite, SuiteError, Tasks};
use slidetab::judge::{Distance, Judge};
use slidetab::text::{Task, TaskFormat, TaskLimits, TaskReader};
use slidetab::{Budget, Goal, Puzzle, Solver, generate::Boards};

use crate::common::oracle::{self, Cells};
use crate::common::{any_puzzle, near_puzzle, run, seeded};

const SAMPLE: &str = include_str!("../../data/sample.in");

fn format(size: &str, tiles: &str) -> TaskFormat {
    TaskFormat::new(size.parse().unwrap(), tiles).unwrap()
}

/// A task as a contestant's program sees it.
struct Plain {
    start: Cells,
    goal: Cells,
    cols: usize,
    k: usize,
}

type Successors<'a> = &'a dyn Fn(&Cells) -> Vec<Cells>;

impl Plain {
    fn new(task: &Task) -> Self {
        let puzzle = task.puzzle();
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(oracle::cells);
        Self { start, goal, cols: puzzle.shape().cols(), k: task.within as usize }
    }

    fn moves(&self, cells: &Cells) -> Vec<Cells> {
        oracle::successors(cells, self.cols).into_iter().map(|(_, next)| next).collect()
    }

    /// The boards after exactly 0, 1, ..., K moves.
    fn layers(&self, successors: Successors<'_>) -> Vec<HashSet<Cells>> {
        let mut layers = vec![HashSet::from([self.start.clone()])];
        for last in 0..self.k {
            layers.push(layers[last].iter().flat_map(successors).collect());
        }
        layers
    }

    fn hits(&self) -> Vec<bool> {
        self.layers(&|cells| self.moves(cells)).iter().map(|l| l.contains(&self.goal)).collect()
    }

    fn answer(&self) -> bool {
        self.hits().contains(&true)
    }

    /// The blank may also jump to the cell that `jump` gives.
    fn wrapping(&self, jump: impl Fn(usize) -> Option<usize>) -> bool {
        let successors = |cells: &Cells| {
            let blank = cells.iter().position(|&tile| tile == 0).unwrap();
            let jumped = jump(blank).filter(|&to| to < cells.len()).map(|to| {
                let mut next = cells.clone();
                next.swap(blank, to);
                next
            });
            self.moves(cells).into_iter().chain(jumped).collect()
        };
        self.layers(&successors).iter().any(|layer| layer.contains(&self.goal))
    }

    /// The blank is read as `tile`, or else left out.
    fn blind(&self, tile: Option<u32>) -> bool {
        let seen = |cells: &Cells| -> Cells {
            cells.iter().filter_map(|&each| if each == 0 { tile } else { Some(each) }).collect()
        };
        let layers = self.layers(&|cells| self.moves(cells));
        layers.iter().flatten().any(|cells| seen(cells) == seen(&self.goal))
    }

    fn dfs(&self, cells: &Cells, left: usize, order: &str, visited: &mut HashSet<Cells>) -> bool {
        if *cells == self.goal || !visited.insert(cells.clone()) || left == 0 {
            return *cells == self.goal;
        }
        let mut successors = oracle::successors(cells, self.cols);
        successors.sort_by_key(|(letter, _)| order.find(*letter));
        successors.iter().any(|(_, next)| self.dfs(next, left - 1, order, visited))
    }
}

fn assert_catches_every_mistake(suite: &Suite, has_colours: bool) {
    let mut tasks: Vec<_> =
        suite.files.iter().flatten().map(|each| (Plain::new(&each.task), each.answer)).collect();
    tasks.sort_by_key(|(task, _)| task.k);
    assert!(tasks.iter().all(|(task, answer)| task.answer() == *answer));
    let catches = |name: &str, wrong: &dyn Fn(&Plain) -> bool| {
        assert!(tasks.iter().any(|(task, answer)| wrong(task) != *answer), "{name} passes");
    };
    catches("no first goal test", &|task| task.hits()[1..].contains(&true));
    catches("<", &|task| task.hits()[..task.k.max(1)].contains(&true));
    catches("exactly K", &|task| task.hits()[task.k]);
    catches("wrapping on", &|task| task.wrapping(|blank| Some(blank + 1)));
    catches("wrapping back", &|task| task.wrapping(|blank| blank.checked_sub(1)));
    for offset in [|_| 1, |cols| cols - 1] as [fn(usize) -> usize; 2] {
        let round = |blank: usize, cols| blank / cols * cols + (blank + offset(cols)) % cols;
        catches("wrapping round", &|task| task.wrapping(|blank| Some(round(blank, task.cols))));
    }
    catches("no blank", &|task| task.blind(None));
    for code in 0..256 {
        let order: String = [0, 2, 4, 6].map(|at| b"DLRU"[code >> at & 3] as char).iter().collect();
        if "DLRU".chars().all(|letter| order.contains(letter)) {
            catches(&order, &|task| task.dfs(&task.start, task.k, &order, &mut HashSet::new()));
        }
    }
    if has_colours {
        catches("x is 0", &|task| task.blind(Some(1)));
        catches("x is 1", &|task| task.blind(Some(3)));
        let colours = |cells: &Cells| cells.iter().collect::<HashSet<_>>().len() - 1;
        assert!(tasks.iter().any(|(task, _)| colours(&task.start) == 1));
    }
}

#[test]
fn the_smallest_suites_catch_every_mistake() {
    let (solver, limits) = (Solver::in_memory(), TaskLimits::default());
    for (size, tiles, seeds) in [("3x3", "01", 12), ("4x4", "012", 1), ("3x3", "12345678", 2)] {
        for seed in 0..seeds {
            let suite = |files| Suite::new(format(size, tiles), limits, files, seed, &solver);
            let Err(SuiteError::TooFewFiles(needed)) = suite(1) else { panic!("one file passed") };
            assert!(needed == 2 || tiles != "01", "seed {seed} needs {needed} files");
            let suite = suite(needed).unwrap();
            assert_catches_every_mistake(&suite, tiles.starts_with('0'));
            for AnsweredTask { task, answer, .. } in suite.files.last().unwrap() {
                assert!(
                    !answer
                        && task.within == 9
                        && task.puzzle().solvability().is_solvable().unwrap()
                );
            }
        }
    }
}

/// Some task needs all of `max` moves, and the last file's boards meet only after more.
fn assert_reaches_its_limit(suite: &Suite, max: u64) {
    let distance = |task: &Task| oracle::solve(&task.puzzle()).map(|moves| moves.len() as u64);
    let (slow, others) = suite.files.split_last().unwrap();
    for AnsweredTask { task, answer, .. } in slow {
        assert!(!answer && task.within == max && distance(task) > Some(max), "{task}");
    }
    let mut at_limit = others.iter().flatten().filter(|each| each.task.within == max);
    assert!(at_limit.any(|each| each.answer && distance(&each.task) == Some(max)));
}

#[test]
fn a_suite_reaches_its_largest_k_or_is_refused() {
    let suite = |size, tiles, max| {
        Suite::new(format(size, tiles), TaskLimits::new(3, max), 12, 1, &Solver::in_memory())
    };
    for (size, tiles, max) in [("4x4", "01", 40), ("3x3", "01", 20), ("3x3", "12345678", 29)] {
        assert_reaches_its_limit(&suite(size, tiles, max).unwrap(), max);
    }
    assert_eq!(suite("3x3", "01", 21), Err(SuiteError::TooNear(21)));
    assert_eq!(suite("3x3", "12345678", u64::MAX), Err(SuiteError::TooNear(30)));
}

#[test]
fn suites_of_odd_formats_and_limits_are_valid_and_right() {
    let solver = Solver::in_memory();
    for (size, tiles) in [("1x2", "a"), ("1x2", "ab"), ("5x1", "01"), ("2x2", "123"), ("2x3", "0")]
    {
        for limits in [(1, 0), (3, 1), (10, 30)].map(|(t, k)| TaskLimits::new(t, k)) {
            let suite = match Suite::new(format(size, tiles), limits, 12, 1, &solver) {
                Err(SuiteError::TooNear(most)) if most <= limits.within && most > 0 => continue,
                suite => suite.unwrap(),
            };
            assert_reaches_its_limit(&suite, limits.within);
            for (input, output) in suite.texts() {
                let tasks =
                    TaskReader::strict(input.as_bytes(), limits).format(format(size, tiles));
                let answer = |task| if Plain::new(&task).answer() { "Yes\n" } else { "No\n" };
                assert_eq!(tasks.map(Result::unwrap).map(answer).collect::<String>(), output);
            }
        }
    }
}

#[test]
fn a_suite_is_written_as_numbered_files_and_overwrites_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/suite");
    let path = |name: &str| folder.join(name).to_str().unwrap().to_owned();
    let generate =
        |seed| run(&["generate", "--suite", &path(""), "--files", "3", "--seed", seed], "");
    assert_eq!((generate("1").code, generate("1").code), (0, 0));
    for number in ["01", "02", "03"] {
        let [input, output] = ["in", "out"].map(|ending| path(&format!("{number}.{ending}")));
        assert_eq!(run(&["check", "--strict", &input, "--expect", &output], "").code, 0);
    }
    fs::remove_file(path("01.in")).unwrap();
    fs::write(path("03.out"), "mine").unwrap();
    let refused = generate("1");
    assert!(refused.code == 1 && refused.err.contains("03.out"), "{refused:?}");
    assert_eq!(fs::read_to_string(path("03.out")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
    assert_eq!(run(&["generate", "--suite", &path("one"), "--files", "1"], "").code, 2);
}

fn agrees_with_the_oracle(puzzle: Puzzle) {
    let mut judge = Judge::new(&Solver::in_memory());
    let distance = oracle::solve(&puzzle).map(|moves| moves.len() as u64);
    let near = distance.unwrap_or(5);
    for k in [0, near.saturating_sub(1), near, near + 1, u64::MAX] {
        let (task, expected) = (Task::new(puzzle.clone(), k), distance.is_some_and(|it| it <= k));
        assert_eq!((judge.answer(&task), task.answer()), (Ok(expected), expected));
    }
    let expected = distance.map_or(Distance::Unreachable(puzzle.solvability()), Distance::Exactly);
    assert_eq!(judge.distance(&puzzle), expected);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn small_tasks_agree_with_the_oracle(puzzle in any_puzzle(&[(1, 4), (3, 1), (2, 2), (2, 3), (3, 2)])) {
        agrees_with_the_oracle(puzzle);
    }

    #[test]
    fn near_tasks_agree_with_the_oracle(puzzle in near_puzzle(&[(3, 3), (4, 4), (2, 7), (5, 3)], 14)) {
        agrees_with_the_oracle(puzzle);
    }
}

#[test]
fn answers_stay_right_when_a_table_takes_over() {
    let goal = Goal::Snail.board("2x4".parse().unwrap());
    let (distances, mut judge) = (oracle::distances(&goal), Judge::new(&Solver::in_memory()));
    for (board, spare) in Boards::new(&goal, 1).zip([0, 1].into_iter().cycle()).take(3000) {
        let k = (distances[&oracle::cells(&board)] as u64 + spare).saturating_sub(1);
        let expected = spare == 1 || board == goal;
        let task = Task::new(Puzzle::new(board, goal.clone()).unwrap(), k);
        assert_eq!(judge.answer(&task), Ok(expected));
    }
}

#[test]
fn a_task_that_is_too_hard_says_so_and_a_generous_k_needs_no_proof() {
    let goal = Goal::Standard.board("6x6".parse().unwrap());
    let puzzle = Puzzle::new(Boards::new(&goal, 1).next().unwrap(), goal).unwrap();
    let mut judge = Judge::new(&Solver::in_memory().budget(Budget::new().nodes(1000)));
    let Distance::Unfinished(why) = judge.distance(&puzzle) else { panic!("it was proven") };
    let mut answer = |k| judge.answer(&Task::new(puzzle.clone(), k));
    assert!(answer(why.lower_bound + 20).is_err());
    assert_eq!((answer(9), answer(2000)), (Ok(false), Ok(true)));
}

#[test]
fn generated_tasks_of_any_format_are_checked_alike_in_every_layout() {
    for (size, tiles) in [("4x4", "RGB"), ("3x3", "12345678"), ("2x70", "01")] {
        let made = Tasks::new(format(size, tiles), 3, &Solver::in_memory()).max_within(6);
        let made: Vec<_> = made.take(50).map(Result::unwrap).collect();
        assert!(made.iter().all(|each| Plain::new(&each.task).answer() == each.answer));
        let answers: String =
            made.iter().map(|t| if t.answer { "Yes\n" } else { "No\n" }).collect();
        assert_eq!(answers.matches("Yes").count(), 25);

        let flags = ["--size", size, "--tiles", tiles];
        let generate =
            ["generate", "--tasks", "50", "--seed", "3", "--max-k", "6", "--answers", "-"];
        let file = run(&[&generate[..], &flags].concat(), "").out;
        let file = file.strip_suffix(&answers).unwrap();
        let saved = [file.replace('\n', "\r\n"), file.replace('\n', " "), file.replace('x', "X")];
        for file in saved {
            assert_eq!(run(&[&["check"], &flags[..]].concat(), file).out, answers);
        }
        let strict =
            run(&[&["check", "--strict", "--max-t", "50", "--json"], &flags[..]].concat(), file);
        assert!(strict.json().iter().map(|r| &r["answer"]).eq(made.iter().map(|t| &t.answer)));
    }
    let stray = run(&["check", "--size", "2x2", "--tiles", "RG"], "1\n3\nRG\nBx\n");
    assert!(stray.err.contains("line 4, task 1: row 2 of board A has 'B'; a cell is G, R or x"));
    for tiles in ["", "x", "0X", "00", "0#"] {
        assert_eq!(run(&["check", "--tiles", tiles], SAMPLE).code, 2);
    }
}

#[test]
fn the_validator_takes_only_the_statement_s_layout() {
    assert_eq!(run(&["check", "--strict"], SAMPLE).out, "Yes\nNo\n");
    let with_line = |line: usize, text: &str| -> String {
        let lines = (1..).zip(SAMPLE.lines());
        lines.map(|(at, old)| format!("{}\n", if at == line { text } else { old })).collect()
    };
    let mut broken =
        vec![(15, SAMPLE.trim_end().into()), (16, format!("{SAMPLE}\n")), (1, "".into())];
    broken.push((16, with_line(1, "3")));
    for (line, texts) in [
        (1, &["0", "11", "02", "+2", "\u{feff}2", "2\r", "2 # T"][..]),
        (2, &["10", "-1", "2 ", "", "2.0", "99999999999999999999999"]),
        (3, &["0X0", "0 x 0", "0x", "0x00", "0x2", "xx0", "０x0", &"0".repeat(9999)]),
    ] {
        broken.extend(texts.iter().map(|text| (line, with_line(line, text))));
    }
    for (line, file) in broken {
        let run = run(&["check", "--strict"], &file);
        let place = run.err.split(": ").nth(2).and_then(|place| place.split(',').next());
        assert_eq!((run.code, place), (2, Some(&*format!("line {line}"))), "{file:?}: {run:?}");
    }
    assert_eq!(run(&["check", "--strict", "--max-k", "10"], with_line(2, "10")).code, 0);
    assert_eq!(run(&["check", "--strict", "--max-t", "1"], SAMPLE).code, 2);
}

#[test]
fn an_output_differs_at_its_first_wrong_missing_or_extra_line() {
    let args = ["check", "data/sample.in", "--expect", "-", "--json"];
    for same in ["Yes\nNo\n", "Yes\nNo", "\u{feff}Yes \r\nNo\r\n\r\n"] {
        assert_eq!(run(&args, same).code, 0, "{same:?}");
    }
    for (output, line) in [
        (&b""[..], 1),
        (b"yes\nno\n", 1),
        (b"Yes No\n", 1),
        (b"\xff\x00\x01", 1),
        (b"Yes\n", 2),
        (b"Yes\nYes\n", 2),
        (b"Yes\n\nNo\n", 2),
        (b"Yes\nNo # debug\n", 2),
        (b"Yes\nNo\nNo\n", 3),
        (b"Yes\nNo\n\n# debug", 3),
    ] {
        let run = run(&args, output);
        assert_eq!((run.code, &run.json()[0]["line"]), (1, &line.into()), "{output:?}");
    }
    let report = run(&args[..4], "No\x1b[2J\n").out;
    assert!(
        report.contains("K: 2\ndistance: 2\n") && report.contains("RD") && !report.contains('\x1b')
    );
    let broken = run(&["check", "--expect", "data/sample.in"], format!("{SAMPLE}7"));
    assert_eq!(broken.code, 2);
}

#[test]
fn missing_output_blames_no_task() {
    let args = ["check", "data/sample.in", "--expect", "-", "--json"];
    for (output, given) in [("", 0), ("\n\n", 0), ("Yes\n", 1), ("Yes\nN", 1)] {
        let report = run(&args[..4], output);
        let expected = format!("answers are missing: the output ends after {given} of 2\n");
        assert!(report.code == 1 && report.out.starts_with(&expected), "{report:?}");
        assert!(!report.out.contains("K:") && report.err.contains("stress"), "{report:?}");
        assert_eq!(run(&args, output).json()[0]["missing"], 2 - given);
    }
    for wrong in ["Y", "Yes\nN\n", "Yes\nNo\nN"] {
        let report = run(&args, wrong);
        assert_eq!((report.code, &report.json()[0]["missing"]), (1, &0.into()), "{wrong:?}");
    }
}
