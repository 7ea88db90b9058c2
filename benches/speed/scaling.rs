//! Time and memory for a job, and for one ten times its size.

use std::path::Path;
use std::process::Stdio;

use crate::process::{medians, shown, slidetab, time_and_memory, time_into};
use crate::{heading, row};

/// A job's name, its command, and what generates its smaller and its larger input.
const JOBS: [(&str, &str, [&str; 2]); 4] = [
    ("1 and 10 million tasks", "check", ["--tasks 1000000", "--tasks 10000000"]),
    (
        "100,000 and a million 3×3 boards",
        "solve",
        ["--size 3x3 --count 100000", "--size 3x3 --count 1000000"],
    ),
    (
        "100 boards of 81×81 and of 256×256",
        "solvable",
        ["--size 81x81 --count 100", "--size 256x256 --count 100"],
    ),
    ("a board of 81×81 and of 256×256", "render", ["--size 81x81", "--size 256x256"]),
];

pub fn run(folder: &Path) {
    heading("Ten times the job");
    let input = folder.join("input.txt");
    for (work, command, sizes) in JOBS {
        let [small, large] = sizes.map(|size| {
            time_into(slidetab(&["generate", "--seed", "0"]).args(size.split(' ')), &input);
            let mut command = slidetab(&[command]);
            command.arg(&input).env("SLIDETAB_CACHE", folder.join("cache"));
            medians(5, || time_and_memory(&command, Stdio::null(), folder).into())
        });
        let [[time, mib], [more_time, more_mib]] = [small, large];
        row(
            &format!("`{command}`, {work}"),
            &format!("{}, {mib:.0} MiB; {}, {more_mib:.0} MiB", shown(time), shown(more_time)),
            &format!("{:.1}× the time, {:.1}× the memory", more_time / time, more_mib / mib),
        );
    }
}
