//! Task files, beside `wc -l`, an empty program and the usual recursion.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::process::{medians, shown, slidetab, time, time_and_memory, time_into};
use crate::{heading, recursion, row};

pub fn run(folder: &Path) {
    heading("Task files");
    let (lf, crlf) = (folder.join("lf.in"), folder.join("crlf.in"));
    time_into(&mut slidetab(&["generate", "--seed", "0", "--tasks", "10000000"]), &lf);
    let text = fs::read_to_string(&lf).expect("the file was just written");
    fs::write(&crlf, text.replace('\n', "\r\n")).expect("a scratch file");
    time(&mut Command::new("sync"));
    for (work, file) in [("10 million tasks, LF", &lf), ("the same, CRLF", &crlf)] {
        let commands = [slidetab(&[]), Command::new("wc")];
        beside(work, commands, [&[file], &[Path::new("-l"), file]], 21, "`wc -l`");
    }

    let mut cat = Command::new("cat").arg(&lf).stdout(Stdio::piped()).spawn().expect("cat");
    let pipe = cat.stdout.take().expect("the pipe was asked for");
    let (_, mib) = time_and_memory(&slidetab(&[]), pipe.into(), folder);
    cat.wait().expect("cat ends");
    row("the same, from a pipe", &format!("{mib:.1} MiB resident"), "");

    let (source, empty) = (folder.join("empty.rs"), folder.join("empty"));
    fs::write(&source, "fn main() {}").expect("a scratch file");
    time(Command::new("rustc").args(["-O", "-Cstrip=debuginfo", "-o"]).args([&empty, &source]));
    let commands = [slidetab(&[]), Command::new(empty)];
    beside(
        "the sample",
        commands,
        [&[Path::new("data/sample.in")], &[]],
        1001,
        "an empty Rust program",
    );

    let file = format!(
        "20000\n{}",
        text.split_inclusive('\n').skip(1).take(7 * 20_000).collect::<String>()
    );
    let [ours, baseline] = medians(5, || {
        let (mut answers, started) = (Vec::new(), Instant::now());
        slidetab::text::answer_tasks(file.as_bytes(), &mut answers).expect("a valid file");
        let ours = started.elapsed();
        assert!(recursion::answer_tasks(&file) == answers);
        [ours, started.elapsed() - ours].map(|time| time.as_secs_f64() / 20_000.0)
    });
    let measured = format!("{:.1} ns a task; the recursion {:.1} µs", ours * 1e9, baseline * 1e6);
    row("20,000 tasks, in one process", &measured, &format!("{:.0}× faster", baseline / ours));
}

/// Our command and a yardstick, with their output thrown away.
fn beside(work: &str, mut commands: [Command; 2], args: [&[&Path]; 2], rounds: usize, name: &str) {
    for (command, args) in commands.iter_mut().zip(args) {
        command.args(args).stdout(Stdio::null());
    }
    let [ours, theirs] = medians(rounds, || commands.each_mut().map(time));
    let measured = format!("{}; {name} {}", shown(ours), shown(theirs));
    row(work, &measured, &format!("{:.2}×", ours / theirs));
}
