//! Endless input is refused in little memory, and `--memory` caps what the process uses.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::common::run;
use crate::common::unix::after;

/// The command with at most `kib` of data: past that, an allocation aborts it.
fn confined(kib: u32, args: &[&str]) -> Command {
    let mut shell = after(&format!("ulimit -d {kib}"), crate::common::command().args(args));
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    shell
}

/// Feeds `start`, then `piece` for as long as the command reads, and expects it to refuse.
fn assert_refused(args: &[&str], start: &str, piece: &str) {
    const ENDLESS: usize = 1 << 10;
    let mut child = confined(256 << 10, args).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let _ = input.write_all(start.as_bytes());
    let chunk = piece.repeat(1 << 14);
    let taken = (0..ENDLESS).take_while(|_| input.write_all(chunk.as_bytes()).is_ok()).count();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{args:?} {start}{piece:?}: {output:?}");
    assert!(taken < ENDLESS, "{args:?} read all of {start}{piece:?}");
}

#[test]
fn endless_tokens_rows_grids_and_brackets_are_refused() {
    let endless = ["1", "a", "1 ", "1,", "1 2 3\n", "1\n", "1/", "[", "[1],", "\0", "é"];
    let commands: [&[&str]; 7] = [
        &["check"],
        &["solve"],
        &["solvable", "--size", "4x4"],
        &["distance", "1 2/3 0", "-"],
        &["verify", "-", "U"],
        &["render", "-"],
        &["compare", "-"],
    ];
    for (args, piece) in commands.iter().flat_map(|args| endless.map(|piece| (args, piece))) {
        assert_refused(args, "", piece);
        assert_refused(args, "[", piece);
    }
}

#[test]
fn endless_text_that_holds_nothing_is_refused() {
    let moves = &["verify", "1 2/3 0", "-"][..];
    for (args, start, piece) in [
        (&["check"][..], "1 2 0x0", "/"),
        (&["check"], "#", "a"),
        (&["check"], "0\x1a", " "),
        (&["solve"], "1", ","),
        (&["solve"], "", "# 1 2 3\n"),
        (&["solve"], "[", "[]"),
        (&["solve"], "", " \n"),
        (moves, "", "["),
        (moves, "", "U"),
    ] {
        assert_refused(args, start, piece);
    }
}

#[test]
fn long_valid_streams_run_in_little_memory() {
    let streams: [(&[&str], &str, &str); 2] =
        [(&["check"], "500000 ", "2 0x0 101 011 001 10x 011 "), (&["solvable"], "", "123456708\n")];
    for (args, start, piece) in streams {
        let mut child = confined(8 << 10, args).spawn().unwrap();
        let text = start.to_owned() + &piece.repeat(500_000);
        child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn memory_caps_what_the_process_really_uses() {
    let cache = tempfile::tempdir().unwrap();
    let boards = run(&["generate", "--seed", "0", "--size", "5x5", "--count", "2"], "").out;
    for (args, code) in [
        (&["--time-limit", "1"][..], 3),
        (&["--time-limit", "1", "--threads", "1024"], 3),
        (&["--fast", "--time-limit", "1"], 0),
    ] {
        let mut command = crate::common::command();
        command.args(["solve", "--memory", "32M", "--cache-dir"]).arg(cache.path()).args(args);
        let mut child = command.arg(&boards).stdout(Stdio::null()).spawn().unwrap();
        let mut peak_kib = 0u32;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let line =
                status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
            peak_kib = line.map_or(peak_kib, |kib| kib.trim().parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!((1..=32 << 10).contains(&peak_kib), "{args:?} used {peak_kib} KiB");
    }
}

#[test]
fn many_threads_fit_a_limit_on_address_space() {
    let boards = run(&["generate", "--seed", "0", "--size", "6x6", "--count", "64"], "").out;
    let mut solve = crate::common::command();
    solve.args(["solve", "--threads", "32", "--node-limit", "20000", "--json", &boards]);
    let output = after("ulimit -v 1000000", &solve).output().unwrap();
    assert_eq!(output.status.code(), Some(3), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn large_boards_keep_to_the_memory_limit() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("128", &run(&["generate", "--seed", "0", "--size", "128x128"], "").out);
    // The blank starts in the middle, where a shard has the most prefixes to choose from.
    let rows = |side: usize, tile: &dyn Fn(usize) -> usize| -> String {
        let end = |cell| if (cell + 1) % side == 0 { '\n' } else { ' ' };
        (0..side * side).map(|cell| format!("{}{}", tile(cell), end(cell))).collect()
    };
    let middle = rows(100, &|cell| (cell + 4950) % 10_000);
    let path: String = (1..=14).map(|tile| format!(" {tile}")).collect();
    write("moved", &middle.replace(&format!(" 0{path} "), &format!("{path} 0 ")));
    write("middle", &middle);
    write("colours", &rows(256, &|cell| if cell == 0 { 0 } else { 1 + cell % 250 }));
    for (mib, args) in [
        (16, "solve middle --goal moved --within 14 --shard 1/4096"),
        (16, "solve colours --goal colours"),
        (20, "solve 128 --fast --notation numbers"),
        (20, "solve 128 --fast --notation numbers --json"),
    ] {
        let args = format!("{args} --threads 1 --memory {mib}M");
        let mut command = confined(mib << 10, &args.split(' ').collect::<Vec<_>>());
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{args}: {output:?}");
    }
}

#[test]
fn the_memory_limit_holds_on_the_largest_boards_under_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, cell: &dyn Fn(usize) -> String| {
        let end = |index: usize| if index % 256 == 255 { '\n' } else { ' ' };
        let text: String = (0..1 << 16).map(|it| format!("{}{}", cell(it), end(it))).collect();
        std::fs::write(folder.path().join(name), text).unwrap();
    };
    // Multiplying by an odd number permutes the cells. Tile 1 repeats, so parity is no obstacle.
    let tile = |cell: usize, factor: usize, blanks: usize| match cell * factor % (1 << 16) {
        number if number < blanks => "_".to_owned(),
        number => (number - blanks).max(1).to_string(),
    };
    for (name, factor) in [("start", 40_503), ("goal", 1)] {
        write(name, &|cell| tile(cell, factor, 1));
        write(&format!("{name}-blanks"), &|cell| tile(cell, factor, 300));
        // The permutation keeps this cell in its place.
        let walled = |cell| if cell == 1 << 15 { "=".into() } else { tile(cell, factor, 1) };
        write(&format!("{name}-wall"), &walled);
    }
    write("goal-free", &|cell| if cell > 30_000 { "?".into() } else { tile(cell, 1, 1) });
    for puzzle in [
        "start --goal goal --metric mtm",
        "start-blanks --goal goal-blanks --blanks 300",
        "start-wall --goal goal-wall",
        "start --goal goal-free",
    ] {
        for question in ["--no-fallback", "--fast", "--any"] {
            let args =
                format!("solve {puzzle} {question} --node-limit 2000 --threads 1 --memory 16M");
            let mut command = confined(16 << 10, &args.split(' ').collect::<Vec<_>>());
            let output = command.current_dir(&folder).output().unwrap();
            assert_eq!(output.status.code(), Some(3), "{args}: {output:?}");
        }
    }
}

#[test]
fn a_memory_refusal_names_a_limit_that_is_enough() {
    let board = |size| run(&["generate", "--seed", "0", "--size", size], "").out;
    let five_blanks = run(&["generate", "--seed", "0", "--size", "80x80", "--blanks", "5"], "");
    for (args, input) in [
        ("tables build 3x4", String::new()),
        ("tables stats 3x3", String::new()),
        ("solve --fast", board("110x110").repeat(2)),
        ("solve --fast --node-limit 1 --metric mtm", board("110x110")),
        ("solve --fast --node-limit 1 --blanks 5", five_blanks.out),
    ] {
        let cache = tempfile::tempdir().unwrap();
        let with = |memory: &str| {
            let limits = ["--threads", "1", "--memory", memory, "--cache-dir"];
            let args = args.split(' ').chain(limits).chain(cache.path().to_str());
            run(&args.collect::<Vec<_>>(), &input)
        };
        let refused = with("1M");
        let needs: Vec<_> = refused.err.lines().filter_map(|l| l.split_once("--memory ")).collect();
        assert_eq!((refused.code, needs.len()), (3, 1), "{args}: {}", refused.err);
        assert_eq!(with(needs[0].1).code, 0, "{args}");
    }
}
