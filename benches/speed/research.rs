//! A data set of boards with their labels, as a researcher makes one.

use std::process::Stdio;

use crate::boards::Bench;
use crate::process::{shown, time_and_memory};
use crate::{heading, row};

pub fn run(bench: &Bench<'_>) {
    heading("Labelling boards");
    let boards = bench.input(&bench.random("3x3", "1000000"));
    let mut command =
        bench.command(&["distance", "--csv", "--with", "first-moves", "--threads", "1"]);
    let (seconds, mib) = time_and_memory(command.arg(boards), Stdio::null(), bench.folder);
    let measured = format!("{}, {mib:.0} MiB resident", shown(seconds));
    row("a million 8-puzzles with first moves, one thread", &measured, &bench.in_s(seconds));
}
