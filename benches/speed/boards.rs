//! What the benchmarks of boards share: the public boards, a cache, and the yardstick S.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use slidetab::{Board, Tile};

use crate::process::{shown, slidetab, time_and_memory, time_into};

pub struct Bench<'a> {
    pub folder: &'a Path,
    corpus: PathBuf,
    /// The seconds that slidy-cli takes for Korf's 100.
    pub s: f64,
}

/// One run of `slidetab solve`.
pub struct Run {
    pub seconds: f64,
    pub nodes: f64,
    pub lengths: Vec<u64>,
    /// The mean of the boards' own times.
    pub seconds_a_board: f64,
}

impl<'a> Bench<'a> {
    pub fn new(folder: &'a Path) -> Option<Self> {
        let mut bench =
            Self { folder, corpus: std::env::var_os("SLIDETAB_CORPUS")?.into(), s: 0.0 };
        bench.s = bench.slidy(&bench.korf_for_slidy());
        println!("\nS, slidy-cli's time for Korf's 100, is {}.", shown(bench.s));
        Some(bench)
    }

    /// The rows of a tab-separated file, without its header.
    pub fn rows(&self, file: &str) -> Vec<Vec<String>> {
        let text = fs::read_to_string(self.corpus.join(file)).expect("a file of the corpus");
        text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
    }

    /// Korf's boards turned by half and relabelled, for slidy-cli knows only the standard goal.
    pub fn korf_for_slidy(&self) -> Vec<String> {
        let turned = |row: &Vec<String>| {
            let board: Board = row[1].parse().expect("a board");
            let number =
                |tile: &Tile| if let Tile::Number(number) = tile { 16 - number } else { 0 };
            let turned = Board::from_numbers(board.shape(), board.tiles().iter().rev().map(number));
            turned.expect("a board").to_string()
        };
        self.rows("korf/korf100.tsv").iter().map(turned).collect()
    }

    pub fn slidy(&self, boards: &[String]) -> f64 {
        self.slidy_with(boards, &[])
    }

    /// The seconds that slidy-cli takes. It keeps its tables in the scratch folder.
    pub fn slidy_with(&self, boards: &[String], args: &[&str]) -> f64 {
        let input = File::open(self.input(boards)).expect("the file was just written");
        let mut slidy = Command::new("slidy");
        slidy
            .arg("solve")
            .args(args)
            .stdin(input)
            .stderr(Stdio::null())
            .env("XDG_CACHE_HOME", self.slidy_cache());
        time_into(&mut slidy, &self.folder.join("output"))
    }

    pub fn slidy_cache(&self) -> PathBuf {
        self.folder.join("slidy")
    }

    pub fn solve(&self, boards: &[String], args: &[&str]) -> Run {
        let output = self.folder.join("output");
        let seconds = time_into(
            self.command(&["solve", "--json"]).args(args).arg(self.input(boards)),
            &output,
        );
        let text = fs::read_to_string(output).expect("the file was just written");
        let records: Vec<Value> = text.lines().map(|line| line.parse().expect("JSON")).collect();
        let field =
            |name| records.iter().map(move |record: &Value| record[name].as_u64().expect(name));
        Run {
            seconds,
            nodes: field("nodes").sum::<u64>() as f64,
            lengths: field("length").collect(),
            seconds_a_board: records
                .iter()
                .filter_map(|record| record["seconds"].as_f64())
                .sum::<f64>()
                / records.len() as f64,
        }
    }

    /// The seconds that `solve` takes to print only the moves, as slidy-cli does.
    pub fn solve_plainly(&self, boards: &[String], args: &[&str]) -> f64 {
        time_into(
            self.command(&["solve"]).args(args).arg(self.input(boards)),
            &self.folder.join("output"),
        )
    }

    /// Solves the boards in column 1, and holds them to the lengths in column `optimal`.
    pub fn solve_known(&self, rows: &[Vec<String>], optimal: usize, args: &[&str]) -> Run {
        let run = self.solve(&column(rows, 1), args);
        assert_eq!(
            run.lengths.iter().map(u64::to_string).collect::<Vec<_>>(),
            column(rows, optimal)
        );
        run
    }

    pub fn random(&self, size: &str, count: &str) -> Vec<String> {
        self.generate(&["--size", size, "--count", count])
    }

    pub fn generate(&self, args: &[&str]) -> Vec<String> {
        let seed: &[&str] = if args.contains(&"--seed") { &[] } else { &["--seed", "0"] };
        let output = slidetab(&["generate"]).args(seed).args(args).output().expect("it runs");
        String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect()
    }

    /// Builds the best tables in an empty cache. Gives seconds, peak MiB and MB of files.
    pub fn build(&self, size: &str) -> (f64, f64, f64) {
        self.empty_cache();
        let (seconds, mib) =
            time_and_memory(&self.command(&["tables", "build", size]), Stdio::null(), self.folder);
        crate::process::time(&mut Command::new("sync"));
        let files = fs::read_dir(self.folder.join("cache")).expect("the cache").flatten();
        let bytes: u64 = files.flat_map(|file| file.metadata()).map(|file| file.len()).sum();
        (seconds, mib, bytes as f64 / 1e6)
    }

    /// Builds the best tables, unless the cache has them.
    pub fn ensure_built(&self, size: &str) {
        time_into(&mut self.command(&["tables", "build", size]), &self.folder.join("output"));
    }

    pub fn empty_cache(&self) {
        let _ = fs::remove_dir_all(self.folder.join("cache"));
    }

    /// A time as a multiple or a fraction of S.
    pub fn in_s(&self, seconds: f64) -> String {
        match seconds / self.s {
            ratio @ ..0.1 => format!("S/{:.0}", 1.0 / ratio),
            ratio => format!("{ratio:.2} S"),
        }
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = slidetab(args);
        command.arg("--cache-dir").arg(self.folder.join("cache"));
        command
    }

    pub fn input(&self, boards: &[String]) -> PathBuf {
        let file = self.folder.join("boards.txt");
        fs::write(&file, boards.join("\n") + "\n").expect("a scratch file");
        file
    }
}

impl Run {
    pub fn mean_length(&self) -> f64 {
        self.lengths.iter().sum::<u64>() as f64 / self.lengths.len() as f64
    }

    pub fn shown(&self) -> String {
        format!("{}, {:.1} M nodes", shown(self.seconds), self.nodes / 1e6)
    }
}

pub fn column(rows: &[Vec<String>], index: usize) -> Vec<String> {
    rows.iter().map(|row| row[index].clone()).collect()
}

/// The run with the median time.
pub fn median(rounds: usize, run: impl FnMut() -> Run) -> Run {
    let mut runs: Vec<Run> = std::iter::repeat_with(run).take(rounds).collect();
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(rounds / 2)
}
