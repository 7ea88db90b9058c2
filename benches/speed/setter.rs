//! Task files of other shapes and tiles, in which every task may have another goal.

use std::fmt::Write;
use std::fs;
use std::process::Stdio;

use slidetab::Puzzle;
use slidetab::generate::Boards;
use slidetab::text::{Task, TaskFormat, TaskReader};

use crate::boards::Bench;
use crate::process::{medians, shown, time, time_into};
use crate::{heading, row};

pub fn run(bench: &Bench<'_>) {
    heading("Other task files");
    for (work, size, tiles, count, max_k) in [
        ("100,000 tasks of 4×4 in three colours, K up to 12", "4x4", "012", "100000", 12),
        ("a million 8-puzzle tasks, K up to 31", "3x3", "12345678", "1000000", 31),
    ] {
        let (file, flags) = (bench.folder.join("tasks.in"), ["--size", size, "--tiles", tiles]);
        let report = |work, seconds| row(work, &shown(seconds), &bench.in_s(seconds));
        let check = || {
            let [seconds] = medians(3, || {
                bench.empty_cache();
                let mut command = bench.command(&["check", "--threads", "1"]);
                [time(command.args(flags).arg(&file).stdout(Stdio::null()))]
            });
            seconds
        };
        let mut generate = bench.command(&["generate", "--seed", "0", "--tasks", count]);
        let generating =
            time_into(generate.args(["--max-k", &max_k.to_string()]).args(flags), &file);
        report(work, check());
        report("generating them", generating);

        let format = TaskFormat::new(size.parse().expect("a size"), tiles).expect("a format");
        let (tasks, mut text) = (fs::File::open(&file).expect("the file"), format!("{count}\n"));
        for (seed, task) in (0..).zip(TaskReader::new(tasks).format(format)) {
            let goal = task.expect("a valid task").puzzle().goal().clone();
            let start = Boards::new(&goal, seed).next().expect("the stream is endless");
            let task = Task::new(Puzzle::new(start, goal).expect("one shape"), max_k);
            writeln!(text, "{task}").expect("a string takes any text");
        }
        fs::write(&file, text).expect("a scratch file");
        report("as many with unrelated, solvable boards and the largest K", check());
    }
}
