//! The baseline: the depth-limited recursion that is usually handed in to the judge.

/// Whether `board` can become `goal` in at most `moves` moves. It tries every move, as such
/// solutions do, and stops at the first success.
pub fn within(board: &mut [u8; 9], goal: &[u8; 9], blank: usize, moves: u64) -> bool {
    if board == goal {
        return true;
    }
    let steps =
        [(blank < 6, 3), (!blank.is_multiple_of(3), -1), (blank % 3 < 2, 1), (blank > 2, -3)];
    moves > 0
        && steps.into_iter().filter(|step| step.0).any(|(_, offset)| {
            let to = blank.wrapping_add_signed(offset);
            board.swap(blank, to);
            let found = within(board, goal, to, moves - 1);
            board.swap(blank, to);
            found
        })
}

/// Answers a whole task file.
pub fn answer_tasks(file: &str) -> Vec<u8> {
    let words: Vec<&str> = file.split_whitespace().skip(1).collect();
    let cells = |rows: &[&str]| <[u8; 9]>::try_from(rows.concat().as_bytes()).expect("nine cells");
    let answer = |task: &[&str]| {
        let (mut board, goal) = (cells(&task[1..4]), cells(&task[4..7]));
        let blank = board.iter().position(|&cell| cell == b'x').expect("a blank");
        if within(&mut board, &goal, blank, task[0].parse().expect("K")) { "Yes\n" } else { "No\n" }
    };
    words.chunks(7).map(answer).collect::<String>().into_bytes()
}
