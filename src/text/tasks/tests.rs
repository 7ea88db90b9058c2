//! The tuned paths against the general reader, on sound and on mangled files.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::regular::{BinaryTask, tuned_run};
use super::*;
use crate::binary::State;

/// Hands out its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn general_only(file: &[u8]) -> Vec<Result<Task, String>> {
    let mut reader = TaskReader::new(file);
    let mut tasks = Vec::new();
    while tasks.last().is_none_or(Result::is_ok) {
        let Some(task) = reader.general_task().transpose() else { break };
        tasks.push(task.map_err(|error| error.to_string()));
    }
    tasks
}

fn task() -> impl Strategy<Value = BinaryTask> {
    let state = || (0..State::COUNT).prop_map(State::from_index);
    let within = prop_oneof![6 => 0..10u64, 2 => 0..120u64, 1 => any::<u64>()];
    (within, state(), state())
        .prop_map(|(within, start, goal)| BinaryTask { within, states: [start, goal] })
}

fn text(tasks: &[(BinaryTask, bool)]) -> Vec<u8> {
    let lines = |&(task, crlf): &(BinaryTask, bool)| {
        let task = Task::binary(task.states, task.within);
        format!("{task}\n").replace('\n', if crlf { "\r\n" } else { "\n" })
    };
    tasks.iter().map(lines).collect::<String>().into_bytes()
}

fn mangled_file() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![4 => prop::sample::select(&b"01xX\n\r 9#/\x1a"[..]), 1 => any::<u8>()];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..3, byte), 0..3);
    let tasks = prop::collection::vec((task(), prop::bool::weighted(0.4)), 0..12);
    (tasks, edits).prop_map(|(tasks, edits)| {
        let mut file = [format!("{}\n", tasks.len()).into_bytes(), text(&tasks)].concat();
        for (place, kind, byte) in edits {
            let place = place.index(file.len());
            match kind {
                0 => file[place] = byte,
                1 => file.insert(place, byte),
                _ => drop(file.remove(place)),
            }
        }
        file
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(13014),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_paths_give_the_same_tasks_and_errors(file in mangled_file(), chunk in 1..400usize) {
        let expected = general_only(&file);
        let reader = TaskReader::new(Trickle(&file, chunk));
        let tasks: Vec<_> = reader.map(|task| task.map_err(|error| error.to_string())).collect();
        prop_assert_eq!(&tasks, &expected);

        let mut answers = Vec::new();
        let outcome = answer_tasks(Trickle(&file, chunk), &mut answers);
        let word = |task: &Task| if task.answer() { "Yes\n" } else { "No\n" };
        let expected_answers: String = expected.iter().flatten().map(word).collect();
        prop_assert_eq!(answers, expected_answers.into_bytes());
        let expected = expected.into_iter().try_fold(0, |count, task| task.map(|_| count + 1));
        prop_assert_eq!(outcome.map_err(|error| error.to_string()), expected);
    }

    #[test]
    fn the_portable_and_vector_paths_stop_at_the_same_byte(file in mangled_file()) {
        let body = file.splitn(2, |&byte| byte == b'\n').last().unwrap();
        let (mut tuned, mut portable) = ([BinaryTask::UNSET; 9], [BinaryTask::UNSET; 9]);
        prop_assert_eq!(
            tuned_run(body, &mut tuned),
            regular::run(body, &mut portable)
        );
        prop_assert_eq!(tuned, portable);
    }

    #[test]
    fn regular_tasks_all_take_the_tuned_path(mut task in task(), crlf: bool) {
        task.within /= 2;
        let body = text(&[(task, crlf); 3]);
        let mut read = [BinaryTask::UNSET; 3];
        prop_assert_eq!((tuned_run(&body, &mut read), read), ((3, body.len()), [task; 3]));
    }
}

#[test]
fn no_change_of_one_byte_parts_the_two_paths() {
    for (k, end) in [("2", "\n"), ("12", "\n"), ("101", "\r\n")] {
        let task = format!("{k}\n0x0\n101\n011\n001\n10x\n011\n").replace('\n', end);
        let file = format!("3\n{}", task.repeat(3)).into_bytes();
        for (place, byte) in (0..task.len()).flat_map(|place| (0..=255).map(move |b| (place, b))) {
            let mut file = file.clone();
            file[2 + task.len() + place] = byte;
            let tasks = TaskReader::new(&file[..]).map(|task| task.map_err(|e| e.to_string()));
            assert_eq!(tasks.collect::<Vec<_>>(), general_only(&file), "{byte} at {place}");
        }
    }
}

#[test]
fn an_interrupted_read_is_tried_again_and_a_failed_one_is_no_fault_of_the_text() {
    struct Failing(Vec<io::ErrorKind>);

    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.pop().map_or(Ok(0), |kind| Err(kind.into()))
        }
    }
    let read = |kind| {
        let input = b"1 2 0x0 101".chain(Failing(vec![kind])).chain(&b" 011 001 10x 011"[..]);
        TaskReader::new(input).next().unwrap()
    };
    assert!(read(io::ErrorKind::Interrupted).unwrap().answer());
    let error = read(io::ErrorKind::TimedOut).unwrap_err();
    assert_eq!(error.io_error().map(io::Error::kind), Some(io::ErrorKind::TimedOut));
    assert_eq!(error.kind(), crate::text::ReadErrorKind::Io);
    assert!(std::error::Error::source(&error).is_some_and(|source| source.is::<io::Error>()));
}

#[test]
fn the_tuned_path_resumes_after_an_odd_task() {
    let regular = "2\r\n0x0\r\n101\r\n011\r\n001\r\n10x\r\n011\r\n";
    // The odd task is longer than the scanner's first read.
    let file = format!("3\r\n{:>64} 0X0 101 011 001 10x 011 \r\n\r\n{regular}{regular}9", 2);
    let mut reader = TaskReader::new(file.as_bytes());
    reader.next().unwrap().unwrap();
    let mut lines = Vec::new();
    reader.answer_buffered(&mut lines);
    assert_eq!(lines, b"Yes\nYes\n");
    assert_eq!(reader.next().unwrap().unwrap_err().line(), Some(18));
}
