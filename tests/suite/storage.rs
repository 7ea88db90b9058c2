//! Tables in a storage of the caller's own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use slidetab::search::{Algorithm, Heuristic, Search};
use slidetab::{Cache, Goal, Progress, Puzzle, Solver, TableStorage};

type Files = BTreeMap<String, Vec<u8>>;

/// The files, and what happened to them.
#[derive(Clone, Default)]
struct Memory(Arc<Mutex<(Files, Vec<String>)>>);

impl TableStorage for Memory {
    fn contains(&self, name: &str) -> bool {
        self.0.lock().unwrap().0.contains_key(name)
    }

    fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.0.lock().unwrap().0.get(name).cloned()
    }

    fn save(&self, name: &str, file: Vec<u8>) {
        let (files, log) = &mut *self.0.lock().unwrap();
        files.insert(name.into(), file);
        log.push("saved".into());
    }
}

/// With an exact table, A* expands only the boards of its solution.
fn solve(solver: Solver, goal: Goal) {
    let start = goal.board("3x3".parse().unwrap());
    let start = slidetab::generate::Boards::new(&start, 1).next().unwrap();
    let search = Search::new(Algorithm::AStar).with(Heuristic::Tables);
    let puzzle = Puzzle::with_goal(start, goal).unwrap();
    let plain = Solver::in_memory().search(&puzzle, &Search::new(Algorithm::Bfs)).answer.length();
    let outcome = solver.search(&puzzle, &search);
    assert_eq!((outcome.answer.length(), Some(outcome.expanded)), (plain, plain));
}

/// Gives a new solver `files`, and returns them with its saves and warnings.
fn solve_with(files: Files, goal: Goal) -> (Files, Vec<String>) {
    let memory = Memory(Arc::new(Mutex::new((files, Vec::new()))));
    let shared = memory.clone();
    let solver = Solver::in_memory().storage(memory.clone()).on_progress(move |progress| {
        if let Progress::Warning(text) = progress {
            shared.0.lock().unwrap().1.push(text.clone());
        }
    });
    solve(solver, goal);
    memory.0.lock().unwrap().clone()
}

#[test]
fn a_storage_gets_the_files_of_a_cache_and_spares_the_next_solver_the_build() {
    let (files, log) = solve_with(Files::new(), Goal::Standard);
    assert_eq!(log, ["saved"]);

    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::in_memory().cache(Cache::new(folder.path()));
    solve(solver.clone(), Goal::Standard);
    // The table is in memory by now, and is saved again all the same.
    std::fs::remove_dir_all(&folder).unwrap();
    solver.build_tables(&Goal::Standard.board("3x3".parse().unwrap())).unwrap();
    for (name, file) in &files {
        assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), *file);
    }
    assert_eq!(solve_with(files.clone(), Goal::Standard), (files, vec![]));
}

#[test]
fn a_stored_file_that_is_damaged_or_another_table_is_built_again() {
    let (files, _) = solve_with(Files::new(), Goal::Standard);
    let (name, sound) = files.first_key_value().unwrap();
    let mut flipped = sound.clone();
    *flipped.last_mut().unwrap() ^= 1;
    let (_, other) = solve_with(Files::new(), Goal::Snail).0.pop_first().unwrap();
    for (file, cause) in [
        (flipped, "fail their checksum"),
        (sound[..sound.len() - 8].to_vec(), "where its header promises"),
        (Vec::new(), "not a slidetab table file"),
        (other, "holds the table"),
    ] {
        let (mended, log) = solve_with([(name.clone(), file)].into(), Goal::Standard);
        assert!(log.len() == 2 && log[0].contains(cause), "{log:?}");
        assert_eq!(mended, files);
    }
}
