//! A signal loses no proven bound and leaves no litter, and the parent can tell that it came.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::run;
use crate::common::unix::{start, wait_until};

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// A search that will never end, once it has said so.
fn hopeless(size: &str, args: &[&str]) -> Child {
    let board = run(&["generate", "--seed", "0", "--size", size], "").out;
    let mut child = start(&[&["solve", "--threads", "1", &board], args].concat(), None);
    let mut warning = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut warning).unwrap();
    assert!(warning.contains("--fast"), "{warning}");
    child
}

/// Whether a command that reads boards from a pipe answers one more.
fn answers(child: &mut Child) -> bool {
    let mut line = String::new();
    let _ = writeln!(child.stdin.as_mut().unwrap(), "123/456/078");
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line == "2\n"
}

#[test]
fn a_stopped_search_prints_its_bound_even_if_the_signal_is_doubled() {
    let stop = |signal: Signal, ending: ExitStatus| {
        let child = hopeless("20x20", &["--json"]);
        send(&child, signal);
        std::thread::sleep(std::time::Duration::from_millis(2));
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status, ending);
        let record: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(record["status"], "limit");
        let bound = record["lower_bound"].as_u64().unwrap();
        assert!((4000..record["length"].as_u64().unwrap()).contains(&bound));
    };
    std::thread::scope(|scope| {
        scope.spawn(|| stop(Signal::INT, ExitStatus::from_raw(3 << 8)));
        for signal in [Signal::TERM, Signal::HUP] {
            scope.spawn(move || stop(signal, ExitStatus::from_raw(signal.as_raw())));
        }
    });
}

#[test]
fn a_later_ctrl_c_kills_a_search_that_cannot_print() {
    // Its positions are more than the pipe holds, and no one reads them.
    let mut child = hopeless("20x20", &["--steps"]);
    wait_until(|| {
        send(&child, Signal::INT);
        child.try_wait().unwrap().is_some()
    });
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn with_no_search_to_stop_a_signal_kills() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut child = start(&["distance", "-"], None);
        assert!(answers(&mut child));
        let _open = child.stdin.take();
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn an_inherited_ignore_is_respected() {
    let mut child = start(&["distance", "-"], Some("INT,HUP"));
    for signal in [Signal::INT, Signal::HUP] {
        assert!(answers(&mut child));
        send(&child, signal);
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(answers(&mut child));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_signal_during_a_write_leaves_the_folder_as_it_was() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("answers");
        fs::write(&file, "old").unwrap();
        let sizes = || -> Vec<u64> {
            let entries = fs::read_dir(&folder).unwrap();
            entries.filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len())).collect()
        };
        let before = sizes();
        let args = [
            "generate",
            "--seed",
            "0",
            "--tasks",
            "100000000",
            "--answers",
            file.to_str().unwrap(),
        ];
        let mut child = start(&args, None);
        wait_until(|| sizes().iter().any(|&size| size > 3));
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!((sizes(), fs::read_to_string(&file).unwrap()), (before, "old".into()));
    }
}

#[test]
fn a_signal_while_a_suite_is_written_leaves_none_of_it() {
    for (signal, name) in [(Signal::INT, ""), (Signal::TERM, "new"), (Signal::KILL, "new")] {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join(name);
        let args =
            ["generate", "--seed", "0", "--files", "20000", "--suite", target.to_str().unwrap()];
        let mut child = start(&args, None);
        let entries = || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        wait_until(|| entries().any(|staged| staged.join(name).join("00002.in").exists()));
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        // Nothing can clean up after SIGKILL, which leaves the hidden folder.
        assert_eq!(entries().count(), usize::from(signal == Signal::KILL));
        assert!(!target.join("00001.in").exists());
    }
}
