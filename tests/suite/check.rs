//! Task files through the command: as people save them, broken, and over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{command, run};
use slidetab::binary;
use slidetab::text::TaskReader;

const SAMPLE: &str = include_str!("../../data/sample.in");

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_sample_is_answered_from_files_and_from_standard_input() {
    let answers = include_str!("../../data/sample.out");
    assert_eq!(run(&["data/sample.in"], "").out, answers);
    assert_eq!(run(&[], SAMPLE).out, answers);
    assert_eq!(run(&["check", "-", "data/sample.in"], SAMPLE).out, answers.repeat(2));
}

#[test]
fn files_as_people_save_them_give_the_clean_answer() {
    let crlf = SAMPLE.replace('\n', "\r\n");
    let full_width =
        |c: char| if c == '\n' { c } else { char::from_u32(c as u32 + 0xfee0).unwrap() };
    let texts = [
        crlf.clone(),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('x', "X"),
        SAMPLE.chars().flat_map(|c| [c, ' ']).collect(),
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.replace('\n', " \t\u{a0}\n"),
        SAMPLE.chars().map(full_width).collect(),
        SAMPLE.replace('\n', " "),
        format!("# 題目\n{}", SAMPLE.replace('\n', " # 0x0 note\n")),
        SAMPLE.trim_end().into(),
        format!("{crlf}\x1a"),
        format!("{crlf}\x1a\x1a\r\n"),
        "2\n2 0x0/101/011 001/10x/011\n3 0x0101000 000x01100".into(),
    ];
    let encoded = [
        utf16(&format!("\u{feff}# 🧩\r\n{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{crlf}"), u16::to_be_bytes),
        utf16(&crlf, u16::to_le_bytes),
        utf16(&format!("# 一 é\n{crlf}\x1a"), u16::to_be_bytes),
        [b"# caf\xe9\n\xa0", SAMPLE.as_bytes()].concat(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let run = run(&[], &file);
        assert_eq!((run.code, run.out.as_str()), (0, "Yes\nNo\n"), "{file:?}: {}", run.err);
    }
}

#[test]
fn a_broken_file_gets_its_line_task_and_cause_after_the_answers_before_it() {
    let first = "2\n0x0\n101\n011\n001\n10x\n011\n";
    for (rest, message) in [
        ("3\n0x0\n1o1", "line 11, task 2: row 2 of board A has 'o'; a cell is 0, 1 or x"),
        ("3\n000\n101\n000\n", "line 12, task 2: board A has no x"),
        ("3\n0x0\n101\n000\nx00\nx01\n", "line 14, task 2: board B has a second x"),
        ("3\n0x0\n10\n000\n", "line 11, task 2: row 2 of board A has 2 cells, not 3"),
        ("3\n0 x\n0 1 0 1\n", "line 10, task 2: row 1 of board A has 2 cells, not 3"),
        ("3 0x0 101000101", "line 9, task 2: row 2 of board A has 9 cells, not 3"),
        ("3 0x010", "line 9, task 2: row 1 of board A has 5 cells, not 3"),
        ("3 0 x/", "line 9, task 2: row 1 of board A has 2 cells, not 3"),
        ("3 /0x0", "line 9, task 2: row 1 of board A has '/'"),
        ("1 x 0\n", "has 2 cells, not 3 (is K missing? 1 on line 9 was read as K)\n"),
        ("1\nx 0\n", "has 2 cells, not 3\n"),
        ("2 x 0\n", "has 2 cells, not 3\n"),
        ("#REF!\n", "line 9, task 2: #REF! is a spreadsheet error"),
        ("3 0x0 1011 00", "line 9, task 2: row 2 of board A has 4 cells, not 3"),
        ("0x0\n101\n", "line 9, task 2: K is missing: \"0x0\" is a row of a board"),
        ("011\n10x\n", "line 9, task 2: K is missing: \"011\" is a row of a board"),
        ("101\n0x0\n000\n000\nx01\n100\n", "is K missing? 101 on line 9 was read as K"),
        ("-3\n0x0\n", "line 9, task 2: K is negative: \"-3\""),
        ("18446744073709551616\n", "line 9, task 2: K does not fit 64 bits"),
        ("3\n0x0\n101\n000\n", "line 12, task 2: the input ends before row 1 of board B"),
        ("", "task 2: T is 2, but the input ends after 1 of them"),
        ("3\n\0\0", "line 10, task 2: this is not text"),
        ("\x1a3", "line 9, task 2: the text goes on after a Ctrl-Z"),
        ("3\n\x1b[2J", "row 1 of board A has '\\u{1b}'"),
    ] {
        let run = run(&[], format!("2\n{first}{rest}"));
        assert_eq!((run.code, run.out.as_str()), (2, "Yes\n"), "{rest:?}");
        assert!(run.err.starts_with("slidetab: standard input: line "), "{}", run.err);
        assert!(run.err.contains(message), "{rest:?} gave {}", run.err);
    }
    let extra = run(&[], format!("1\n{first}{first}"));
    assert_eq!((extra.code, extra.out.as_str()), (2, "Yes\n"));
    assert!(extra.err.contains("line 9, task 2: T is 1, but the input goes on"), "{}", extra.err);
    for (file, message) in [
        (&b""[..], "the input is empty"),
        (b"\x89PNG\r\n", "this is not text in UTF-8 or UTF-16"),
        // A full-width space in UTF-16 without its mark must not pass for the digit 0.
        (&utf16("1\u{3000}\n", u16::to_le_bytes), "this is not text"),
        (b"two", "T, the number of tasks, is not a whole number"),
        (first.as_bytes(), "is T missing?"),
    ] {
        let run = run(&[], file);
        assert!(run.code == 2 && run.err.contains(message), "{run:?}");
    }
    let missing = run(&["no-such.in"], "");
    assert_eq!(missing.code, 1);
    assert!(missing.err.starts_with("slidetab: no-such.in: "));
}

#[test]
fn any_t_and_k_of_64_bits_are_taken() {
    let max = u64::MAX;
    let huge =
        run(&[], format!("{max}\n{max} x00 000 111 111 000 x00\n{max} x00 000 111 111 100 x00"));
    assert_eq!((huge.code, huge.out.as_str()), (2, "Yes\nNo\n"));
    assert!(huge.err.contains(&format!("T is {max}, but the input ends after 2")));
    let none = run(&[], "0\n");
    assert_eq!((none.code, none.out.as_str()), (0, ""));
}

#[test]
fn a_program_on_a_pipe_gets_each_answer_without_closing_it() {
    for (args, yes) in [(&["check"][..], "Yes"), (&["check", "--json"], "\"answer\":true")] {
        let mut child =
            command().args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        writeln!(input, "4").unwrap();
        for end in ["\n", "\r\n", "\r", " "] {
            input
                .write_all("2\n0x0\n101\n011\n001\n10x\n011\n".replace('\n', end).as_bytes())
                .unwrap();
            assert!(answers.next().unwrap().unwrap().contains(yes));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = command();
    command.args(["generate", "--tasks", "100000000", "--seed", "1"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn generated_tasks_suit_the_judge_and_sit_on_the_boundary() {
    let folder = tempfile::tempdir().unwrap();
    let answers = folder.path().join("tasks.out");
    let args =
        ["generate", "--tasks", "1000", "--seed", "5", "--answers", answers.to_str().unwrap()];
    let file = run(&args, "").out;
    let answers = std::fs::read_to_string(&answers).unwrap();
    assert_eq!(run(&[], &file).out, answers);
    assert_eq!(answers.matches("Yes").count(), 500);
    assert_eq!(file.lines().count(), 7001);

    let tasks: Vec<_> = TaskReader::new(file.as_bytes()).map(Result::unwrap).collect();
    let on_boundary = tasks.iter().filter(|task| {
        let [start, goal] = task.boards().map(|board| board.parse().unwrap());
        let distance = binary::distance(start, goal).map(u64::from);
        distance == Some(task.within) || distance == Some(task.within + 1)
    });
    assert!(on_boundary.count() >= 700);
    assert_eq!(tasks.iter().map(|task| task.within).max(), Some(9));
    assert_eq!(run(&args[..5], "").out, file);
    assert_ne!(run(&args[..3], "").out, file);
    for max in ["0", "18446744073709551615"] {
        let file = run(&["generate", "--seed", "0", "--tasks", "10", "--max-k", max], "").out;
        assert_eq!(run(&[], file).out.matches("Yes").count(), 5);
    }
}

#[test]
fn a_run_without_a_seed_is_fresh_and_shows_how_to_repeat_it() {
    for line in [
        "generate --tasks 20",
        "generate --size 4x4 --count 3",
        "generate --size 3x3 --distance 20 --count 9",
        "compare --size 3x3 --depths 12,14,16 --count 9 --algorithms astar",
    ] {
        let args: Vec<_> = line.split(' ').collect();
        let [first, second] = [(); 2].map(|()| run(&args, ""));
        assert_ne!(first.out, second.out, "{line}");
        let seed = first.err.trim_end().strip_prefix("slidetab: using --seed ").unwrap();
        let repeated = run(&[&args[..], &["--seed", seed]].concat(), "");
        assert_eq!((repeated.out, repeated.err.as_str()), (first.out, ""), "{line}");
    }
}
