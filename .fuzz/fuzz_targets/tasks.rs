//! Any bytes give the same tasks and fault whole, on the tuned path, as a byte at a time.

#![no_main]

use std::io::{self, Read};

use slidetab::text::{TaskReader, answer_tasks};

struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let (mut expected, mut fault) = (Vec::new(), None);
    for task in TaskReader::new(ByteByByte(file)) {
        match task {
            Ok(task) => expected.extend(if task.answer() { "Yes\n" } else { "No\n" }.bytes()),
            Err(error) => fault = Some(error.to_string()),
        }
    }
    let mut answers = Vec::new();
    assert_eq!(answer_tasks(file, &mut answers).err().map(|error| error.to_string()), fault);
    assert_eq!(answers, expected);
    assert!(!fault.unwrap_or_default().contains(char::is_control));
});
