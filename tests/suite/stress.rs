//! `stress` finds the mistakes of real programs, shrinks them, and survives their misbehaviour.

use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use slidetab::stress::{Case, Ending, Run, Stress, StressError};
use slidetab::text::{Task, TaskFormat, TaskLimits, TaskReader};
use slidetab::{Cancel, Limit, Metric, Solver};

use crate::common::unix::{start, wait_until};
use crate::common::{self, oracle, run};

fn tasks(file: &str, stress: &Stress) -> Vec<Task> {
    let reader = TaskReader::strict(file.as_bytes(), stress.limits).format(stress.format);
    reader.collect::<Result<_, _>>().expect("the file keeps to the statement")
}

fn printing(answers: impl IntoIterator<Item = bool>) -> Run {
    let lines = answers.into_iter().map(|yes| if yes { "Yes\n" } else { "No\n" });
    Run::new(Ending::Finished, lines.collect::<String>(), "")
}

fn failure(seed: u64, program: impl Fn(&[Task]) -> Run) -> Case {
    let stress = Stress::new(seed);
    let report = stress.run(&Solver::in_memory(), |file| Ok(program(&tasks(file, &stress))));
    report.unwrap().case.expect("the program has a mistake")
}

fn ks(case: &Case) -> Vec<u64> {
    case.tasks.iter().map(|task| task.within).collect()
}

#[test]
fn a_wrong_answer_shrinks_to_one_task_with_the_least_k() {
    for (seed, depth) in (0..7).enumerate() {
        // This search never goes deeper than `depth`.
        let shallow =
            |task: &Task| Task::new(task.puzzle().into_owned(), task.within.min(depth)).answer();
        let case = failure(seed as u64, |tasks| printing(tasks.iter().map(shallow)));
        assert_eq!((ks(&case), case.is_shrunk), (vec![depth + 1], true));
        let moves = oracle::solve(&case.tasks[0].puzzle()).unwrap();
        let account = case.to_string();
        assert!(account.starts_with("wrong answer") && account.ends_with(&moves), "{account}");
    }
}

#[test]
fn a_mistake_that_needs_several_tasks_keeps_the_fewest() {
    let stale = |tasks: &[Task]| printing(tasks.iter().map(|_| tasks[0].answer()));
    assert_eq!(ks(&failure(1, stale)), [0, 0]);
    let small_array = |tasks: &[Task]| match tasks.len() {
        ..7 => printing(tasks.iter().map(Task::answer)),
        _ => Run::new(Ending::Crashed("full".into()), "", "\x1b[2Jfull"),
    };
    let case = failure(2, small_array);
    assert_eq!(ks(&case), [0; 7]);
    assert!(case.to_string().ends_with("\\u{1b}[2Jfull"), "{case}");
}

#[test]
fn a_crash_does_not_shrink_into_another_verdict() {
    let case = failure(3, |tasks| match tasks.iter().any(|task| task.within >= 3) {
        true => Run::new(Ending::Crashed("deep".into()), "", ""),
        false => printing([]),
    });
    assert_eq!((case.verdict(), ks(&case)), ("crash", vec![3]));
}

#[test]
fn a_right_program_passes_valid_files_in_every_format() {
    let format = |size: &str, tiles| TaskFormat::new(size.parse().unwrap(), tiles).unwrap();
    for (format, most_tasks, most_moves) in [
        (TaskFormat::default(), 1, 0),
        (TaskFormat::default(), 10, 40),
        (format("2x2", "123"), 10, 9),
        (format("1x2", "0"), 3, 9),
        (format("2x3", "RGB").with_moves(2, Metric::SingleTile).unwrap(), 4, 5),
        (format("2x3", "01").with_moves(1, Metric::MultiTile).unwrap(), 4, 5),
    ] {
        let mut stress = Stress::new(5);
        (stress.format, stress.files) = (format, 6);
        stress.limits = TaskLimits::new(most_tasks, most_moves);
        let test = || {
            let mut files = Vec::new();
            let report = stress.run(&Solver::in_memory(), |file| {
                files.push(file.to_owned());
                Ok(printing(tasks(file, &stress).iter().map(Task::answer)))
            });
            let report = report.unwrap();
            assert!(
                report.case.is_none() && report.files == files.len() as u64 && report.files >= 6
            );
            files
        };
        assert_eq!(test(), test());
    }
}

#[test]
fn cancelling_blames_no_run_and_keeps_the_case_in_hand() {
    let cancelled_in_run = |last: u64| {
        let (cancel, mut runs) = (Cancel::new(), 0);
        Stress::new(1).run(&Solver::in_memory().with_cancel(cancel.clone()), |_| {
            runs += 1;
            (runs == last).then(|| cancel.cancel());
            Ok(Run::new(Ending::TimedOut, "", ""))
        })
    };
    assert!(matches!(cancelled_in_run(1), Err(StressError::Limit(Limit::Cancelled))));
    let case = cancelled_in_run(3).unwrap().case.unwrap();
    assert_eq!((case.tasks.len(), case.is_shrunk), (5, false));
}

fn stress(flags: &[&str], program: &[&str]) -> common::Run {
    run(&[&["stress", "--seed", "1", "--files", "5"], flags, &["--"], program].concat(), "")
}

/// Tests the C program of the fixtures, compiled with `flags`.
fn stress_c(flags: &[&str]) -> common::Run {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("happy");
    let mut compiler = Command::new("cc");
    compiler.args(flags).arg("tests/fixtures/happy.c").arg("-o").arg(&program);
    assert!(compiler.status().unwrap().success());
    stress(&["--time-limit", "60"], &[program.to_str().unwrap()])
}

#[test]
fn a_c_program_passes_until_it_has_a_mistake() {
    let right = stress_c(&[]);
    assert!(right.code == 0 && right.out.is_empty() && right.err.contains("15 files"), "{right:?}");
    let wrong = stress_c(&["-DLESS_THAN_K"]);
    assert!(wrong.code == 1 && wrong.out.starts_with("1\n0\n"), "{wrong:?}");
    assert!(wrong.err.starts_with("wrong answer") && wrong.err.contains("answer is Yes"));
    assert_eq!(run(&["check", "--strict"], &wrong.out).out, "Yes\n");
}

#[test]
#[ignore = "needs the C compiler's sanitizers"]
fn a_sanitizer_s_complaint_is_a_crash() {
    assert_eq!(stress_c(&["-fsanitize=address,undefined"]).code, 0);
    for sanitizer in ["-fsanitize=address,undefined", "-fsanitize=undefined"] {
        let found = stress_c(&["-DROW_TOO_MANY", sanitizer]);
        assert!(found.code == 1 && found.out.starts_with("1\n1\n"), "{found:?}");
        assert!(found.err.starts_with("crash") && found.err.contains("out of bounds"), "{found:?}");
    }
}

#[test]
fn misbehaviour_is_stopped_and_named() {
    for (script, seconds, verdict) in [
        ("echo last words >&2; kill -SEGV $$", "60", "crash: the program was killed by signal 11"),
        ("\"$0\"; echo last words >&2; exit 3", "60", "crash: the program exited with code 3"),
        ("echo last words >&2; exec yes", "60", "too much output"),
        ("echo last words >&2", "60", "wrong answer: the program ended without an answer"),
        ("exec yes last words >&2", "0.5", "time-out"),
        ("echo last words >&2; exec <&- >&- 2>&-; sleep 100", "0.5", "time-out"),
        ("echo last words >&2; head -c 1G /dev/zero | tail; true", "60", "too much memory"),
    ] {
        let program = ["sh", "-c", script, env!("CARGO_BIN_EXE_slidetab")];
        let flags = ["--time-limit", seconds, "--memory", "64M", "--max-t", "1", "--max-k", "0"];
        let found = stress(&flags, &program);
        assert!(found.code == 1 && found.out.starts_with("1\n0\n"), "{found:?}");
        assert!(found.err.starts_with(verdict) && found.err.contains("last words"), "{found:?}");
        assert!(found.err.len() < 2000);
    }
}

#[test]
fn a_program_need_not_read_a_file_that_no_pipe_would_hold() {
    let found = stress(&["--time-limit", "60", "--max-t", "5000"], &["echo", "Yes"]);
    assert!(found.code == 1 && found.out.starts_with("1\n0\n"), "{found:?}");
}

/// Waits for each process that `list` names to be dead. A zombie has an empty command line.
fn wait_for_deaths(list: &Path) {
    let numbers = std::fs::read_to_string(list).unwrap();
    assert!(!numbers.is_empty());
    for number in numbers.lines() {
        wait_until(|| {
            std::fs::read(format!("/proc/{number}/cmdline")).unwrap_or_default().is_empty()
        });
    }
}

#[test]
fn no_child_outlives_its_run_or_an_interruption() {
    let list = tempfile::NamedTempFile::new().unwrap();
    let names = [env!("CARGO_BIN_EXE_slidetab"), list.path().to_str().unwrap()];
    let script = "sleep 100 & echo $! >>\"$1\"; exec \"$0\"";
    assert_eq!(
        stress(&["--time-limit", "60"], &[&["sh", "-c", script], &names[..]].concat()).code,
        0
    );
    wait_for_deaths(list.path());

    for (signal, code) in [(Signal::INT, Some(3)), (Signal::TERM, None)] {
        std::fs::write(&list, "").unwrap();
        let script = "sleep 100 & echo $! >\"$1\"; wait";
        let args = ["stress", "--time-limit", "100", "sh", "-c", script];
        let child = start(&[&args[..], &names].concat(), None);
        wait_until(|| list.path().metadata().unwrap().len() > 0);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stdout.len()), (code, 0));
        wait_for_deaths(list.path());
    }
}

#[test]
fn a_program_that_cannot_be_run_has_not_failed_a_test() {
    for (program, advice) in [("Cargo.toml", "write ./Cargo.toml"), ("./Cargo.toml", "compile")] {
        let refused = stress(&[], &[program]);
        assert!(refused.code == 2 && refused.out.is_empty(), "{refused:?}");
        assert!(refused.err.contains(advice), "{refused:?}");
    }
}

#[test]
fn no_program_passes_without_a_run() {
    for flags in [["--blanks", "2", "--files", "0"], ["--metric", "mtm", "--duration", "0"]] {
        assert_eq!(run(&[&["stress"][..], &flags, &["--", "false"]].concat(), "").code, 1);
    }
}
