//! Tables under faults: none may change an answer, crash, hang or leave litter for good.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

#[cfg(unix)]
use crate::common::unix::{chmod, unprivileged, with_full_disk};
use crate::common::{command, run};
use tempfile::TempDir;

/// A batch that soon earns pattern tables and a pruner, and its answers without any.
static BATCH: LazyLock<(PathBuf, String)> = LazyLock::new(|| {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache-batch.txt");
    let boards = run(&["generate", "--size", "3x4", "--count", "60", "--seed", "1"], "").out;
    fs::write(&file, &boards).unwrap();
    (file, run(&["solve", "--memory", "1"], boards).out)
});

fn solving(cache: &Path) -> Command {
    let mut command = command();
    command.args(["solve", "--memory", "32M", "--cache-dir"]).arg(cache).arg(&BATCH.0);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Checks the answers, and gives the warnings.
fn check(output: Output) -> String {
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    assert_eq!(BATCH.1.lines().count(), 60);
    assert!(output.stdout == BATCH.1.as_bytes(), "the answers changed: {warnings}");
    warnings
}

fn solve(cache: &Path) -> String {
    check(solving(cache).output().unwrap())
}

fn tables(cache: &Path, args: &[&str]) -> crate::common::Run {
    run(&[&["tables"], args, &["--cache-dir", cache.to_str().unwrap()]].concat(), "")
}

fn files(cache: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn assert_clean(cache: &Path) {
    assert!(
        files(cache).iter().all(|file| file.extension().unwrap() == "slidetab"),
        "{:?}",
        files(cache)
    );
    assert_eq!(tables(cache, &["verify"]).code, 0);
}

fn filled() -> TempDir {
    let cache = tempfile::tempdir().unwrap();
    assert_eq!(solve(cache.path()), "");
    assert!(files(cache.path()).len() >= 3);
    cache
}

#[test]
fn a_damaged_file_is_rebuilt_with_a_warning() {
    let cache = filled();
    let originals: Vec<_> =
        files(cache.path()).into_iter().map(|f| (fs::read(&f).unwrap(), f)).collect();
    type Damage = fn(&mut Vec<u8>, &[u8]);
    let damages: [(Damage, &str); 7] = [
        (|bytes, _| bytes.clear(), "not a slidetab table"),
        (|bytes, _| bytes.truncate(bytes.len() - 1), "where its header promises"),
        (|bytes, _| bytes.push(0), "where its header promises"),
        (|bytes, _| bytes[30] ^= 4, "its header fails its checksum"),
        (|bytes, _| *bytes.last_mut().unwrap() ^= 1, "its entries fail their checksum"),
        (|bytes, _| bytes[8] = 3, "newer slidetab"),
        (|bytes, other| *bytes = other.to_vec(), ""),
    ];
    for (damage, cause) in damages {
        for (index, (bytes, file)) in originals.iter().enumerate() {
            let mut bytes = bytes.clone();
            damage(&mut bytes, &originals[(index + 1) % originals.len()].0);
            fs::remove_file(file).unwrap();
            fs::write(file, bytes).unwrap();
        }
        let verified = tables(cache.path(), &["verify"]);
        assert_eq!((verified.code, verified.out.matches("bad: ").count()), (1, originals.len()));

        let warnings = solve(cache.path());
        assert!(warnings.contains(cause) && warnings.contains("building it again"), "{warnings}");
        for (bytes, file) in &originals {
            let was_used = warnings.contains(file.to_str().unwrap());
            assert_eq!(fs::read(file).unwrap() == *bytes, was_used);
        }
    }
}

#[test]
fn six_processes_share_one_empty_cache() {
    let cache = tempfile::tempdir().unwrap();
    let children: Vec<Child> = (0..6).map(|_| solving(cache.path()).spawn().unwrap()).collect();
    for child in children {
        let warnings = check(child.wait_with_output().unwrap());
        assert!(warnings.lines().all(|line| line.contains("another process")), "{warnings}");
    }
    assert_clean(cache.path());
}

#[test]
fn a_kill_at_any_moment_leaves_nothing_for_good() {
    let cache = tempfile::tempdir().unwrap();
    for millis in (0..120).step_by(6) {
        let mut child = solving(cache.path()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(tables(cache.path(), &["verify"]).code, 0);
        files(cache.path())
            .iter()
            .filter(|f| f.extension().unwrap() == "slidetab")
            .for_each(|f| fs::remove_file(f).unwrap());
    }
    // What a kill in the middle of a write leaves, in case none above hit that moment.
    fs::write(cache.path().join("exact-9x9-0123456789abcdef.v1.slidetab.AbC123.part"), "torn")
        .unwrap();
    assert_eq!(solve(cache.path()), "");
    assert_clean(cache.path());
}

#[test]
fn removing_tables_during_a_solve_changes_nothing() {
    let cache = filled();
    let mut child = solving(cache.path()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        assert_eq!(tables(cache.path(), &["remove"]).code, 0);
    }
    check(child.wait_with_output().unwrap());
    assert_clean(cache.path());
}

#[test]
fn remove_deletes_only_our_own_files_of_that_size() {
    let cache = filled();
    assert_eq!(tables(cache.path(), &["build", "2x3"]).code, 0);
    let others = ["exported.slidetab", "my-own-copy.v1.slidetab", "notes.lock"]
        .map(|name| cache.path().join(name));
    others
        .iter()
        .for_each(|file| fs::write(file, slidetab::binary::Table::built_in().as_bytes()).unwrap());

    tables(cache.path(), &["remove", "3x4"]);
    let listed = tables(cache.path(), &["list"]).out;
    assert!(listed.contains("exact 3x2") && listed.lines().count() == 3, "{listed}");
    tables(cache.path(), &["remove"]);
    assert_eq!(files(cache.path()), others);
}

#[test]
fn an_unusable_folder_means_working_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("not/yet/there");
    assert_eq!(tables(&missing, &["list"]).code, 0);
    assert_eq!(solve(&missing), "");
    assert_clean(&missing);

    // No one can write below a file, not even root.
    let blocked = files(&missing)[0].join("cache");
    assert_eq!(solve(&blocked).matches("keeping them in memory").count(), 1);
    assert_eq!(tables(&blocked, &["build", "2x3"]).code, 1);

    let mut homeless = command();
    homeless.env_clear().current_dir(folder.path()).env("HOME", "").env("XDG_CACHE_HOME", &blocked);
    check(homeless.args(["solve", "--memory", "32M"]).arg(&BATCH.0).output().unwrap());
    assert_eq!(files(folder.path()), [folder.path().join("not")]);
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_read_and_left_alone() {
    let public = tempfile::tempdir().unwrap();
    for (cache, warnings) in [(tempfile::tempdir().unwrap(), 1), (filled(), 0)] {
        let before = files(cache.path());
        chmod(cache.path(), 0o555);
        let mut solve = unprivileged(public.path());
        solve.args(["solve", "--memory", "32M", "--cache-dir"]).arg(cache.path());
        let said = check(solve.stdin(fs::File::open(&BATCH.0).unwrap()).output().unwrap());
        chmod(cache.path(), 0o755);
        assert!(said.lines().all(|line| line.ends_with("keeping them in memory")), "{said}");
        assert!((warnings..=1).contains(&said.lines().count()), "{said}");
        assert_eq!(files(cache.path()), before);
    }
}

#[test]
#[cfg(unix)]
fn another_users_lock_is_waited_for_aloud_and_not_for_ever() {
    let (cache, public) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(tables(cache.path(), &["build", "2x3"]).code, 0);
    let table = files(cache.path()).remove(0);
    let lock = table.with_extension("slidetab.lock");
    fs::rename(&table, &lock).unwrap();
    chmod(&lock, 0o444);
    chmod(cache.path(), 0o777);
    let suspended_builder = fs::File::open(&lock).unwrap();
    suspended_builder.lock().unwrap();

    let mut build = unprivileged(public.path());
    let output = build.args(["tables", "build", "2x3", "--cache-dir"]).arg(cache.path()).output();
    let said = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(said.contains("waiting for it") && said.contains("may be suspended"), "{said}");
    assert!(table.exists());
}

#[test]
#[cfg(unix)]
fn a_table_on_a_pipe_is_verified_as_a_file_is() {
    for file in files(Path::new("tests/fixtures/format-1")) {
        let sound = fs::read(&file).unwrap();
        let as_file = run(&["tables", "verify", file.to_str().unwrap()], "").out;
        let checks = as_file.split_once(" passes ").unwrap().1;
        for pipe in ["-", "/dev/stdin"] {
            let piped = run(&["tables", "verify", pipe], &sound);
            assert!(piped.code == 0 && piped.out.ends_with(checks), "{piped:?}");
        }
        let (last, cut) = sound.split_last().unwrap();
        for damaged in [cut.to_vec(), [cut, &[last ^ 1]].concat(), [&sound[..], &[0]].concat()] {
            let piped = run(&["tables", "verify", "-"], damaged);
            assert!(piped.code == 1 && piped.err.contains("damaged"), "{piped:?}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_no_torn_file() {
    let cache = tempfile::tempdir().unwrap();
    assert!(check(with_full_disk(&solving(cache.path()))).contains("keeping them in memory"));
    assert_clean(cache.path());

    let folder = tempfile::tempdir().unwrap();
    let export = folder.path().join("table");
    fs::write(&export, "the old file").unwrap();
    assert_eq!(
        with_full_disk(command().args(["tables", "export"]).arg(&export)).status.code(),
        Some(1)
    );
    assert_eq!(fs::read_to_string(&export).unwrap(), "the old file");
    assert_eq!(files(folder.path()), [export]);
}

#[test]
fn a_shallow_board_builds_nothing() {
    let cache = tempfile::tempdir().unwrap();
    for size in ["4x4", "10x10"] {
        let board = run(&["generate", "--seed", "0", "--size", size, "--distance", "16"], "").out;
        let distance =
            run(&["distance", "-", "--cache-dir", cache.path().to_str().unwrap()], board);
        assert_eq!(distance.out, "16\n");
    }
    assert!(files(cache.path()).is_empty());
}

#[test]
fn goals_that_differ_by_labels_or_symmetry_share_tables() {
    let cache = tempfile::tempdir().unwrap();
    for goal in ["1 2 3 4/5 6 7 0", "0 7 6 5/1 2 3 4", "ab/cd/ef/_g"] {
        assert_eq!(tables(cache.path(), &["build", "--goal", goal]).code, 0);
    }
    assert_eq!(files(cache.path()).len(), 1);
}

#[test]
fn files_of_format_1_still_open_whole() {
    let cache = tempfile::tempdir().unwrap();
    let fixtures = files(Path::new("tests/fixtures/format-1"));
    assert_eq!(fixtures.len(), 4);
    for file in fixtures {
        assert_eq!(run(&["tables", "verify", file.to_str().unwrap()], "").code, 0, "{file:?}");
        fs::copy(&file, cache.path().join(file.file_name().unwrap())).unwrap();
    }
    let before = files(cache.path());
    let stats = tables(cache.path(), &["stats", "2x3"]);
    assert!(
        stats.out.contains("# 360 boards")
            && stats.out.ends_with("21\t1\n")
            && stats.err.is_empty()
    );
    assert_eq!(files(cache.path()), before, "the fixture was not found under its name");

    let exported = slidetab::binary::Table::from_bytes(
        fs::read(cache.path().join("binary.slidetab")).unwrap(),
    );
    assert_eq!(
        exported.unwrap().distance("x00/000/111".parse().unwrap(), "111/000/x00".parse().unwrap()),
        Some(22)
    );
}

/// Three goals whose exact tables differ, and are as large as each other.
const GOALS: [&str; 3] = ["0 1 2 3/4 5 6 7", "1 0 2 3/4 5 6 7", "0 1 2 3/4 5 6 6"];

/// `tables stats` builds an exact table without being asked to keep it. Gives its warnings.
fn use_table(cache: &Path, goal: &str, limit: u64) -> String {
    let stats = tables(cache, &["stats", "--goal", goal, "--cache-limit", &limit.to_string()]);
    assert!(stats.code == 0 && stats.out.contains("20160 boards"), "{stats:?}");
    stats.err
}

/// The name that each goal's file has when it is built unasked, and the largest file's size.
fn evictable_names(cache: &Path) -> ([PathBuf; 3], u64) {
    let mut len = 0;
    let names = GOALS.map(|goal| {
        use_table(cache, goal, 1 << 30);
        let file = files(cache).remove(0);
        len = len.max(file.metadata().unwrap().len());
        fs::remove_file(&file).unwrap();
        file
    });
    (names, len)
}

#[test]
fn a_full_cache_evicts_the_table_that_was_used_least_recently() {
    let cache = tempfile::tempdir().unwrap();
    let (names, len) = evictable_names(cache.path());
    for (goal, limit, expected) in [
        (0, 2 * len, [true, false, false]),
        (1, 2 * len, [true, true, false]),
        (0, 2 * len, [true, true, false]),
        (2, 2 * len, [true, false, true]),
        (1, 2 * len, [false, true, true]),
        (0, len, [true, false, false]),
    ] {
        // Some file systems keep time only to a few milliseconds.
        std::thread::sleep(Duration::from_millis(20));
        assert_eq!(use_table(cache.path(), GOALS[goal], limit), "");
        assert_eq!(names.each_ref().map(|file| file.exists()), expected);
    }
    assert!(use_table(cache.path(), GOALS[1], 0).contains("leaves no room"));
    assert!(files(cache.path()).is_empty());
}

#[test]
fn tables_that_were_asked_for_or_copied_in_are_never_evicted() {
    let cache = tempfile::tempdir().unwrap();
    let released = "exact-3x2-ccaa765c8993bb4c.v1.slidetab";
    fs::copy(Path::new("tests/fixtures/format-1").join(released), cache.path().join(released))
        .unwrap();
    use_table(cache.path(), GOALS[0], 1 << 30);
    for goal in &GOALS[..2] {
        assert_eq!(tables(cache.path(), &["build", "--goal", goal, "--cache-limit", "0"]).code, 0);
    }
    let pinned = files(cache.path());
    assert_eq!(pinned.len(), 3);

    // A pinned table is still pinned after it has been rebuilt.
    for file in pinned.iter().filter(|file| !file.ends_with(released)) {
        fs::remove_file(file).unwrap();
        fs::write(file, "damaged").unwrap();
    }
    for goal in &GOALS[..2] {
        assert!(use_table(cache.path(), goal, 0).contains("building it again"));
    }
    assert!(use_table(cache.path(), GOALS[2], 6000).contains("leaves no room"));
    assert_eq!(files(cache.path()), pinned);
    assert_clean(cache.path());
}

#[test]
fn the_environment_sets_the_size_limit_unless_the_flag_does() {
    for (variable, flag, warning) in [
        ("1k", &[][..], "limit of 1024 bytes"),
        ("lots", &[], "SLIDETAB_CACHE_LIMIT is not a size"),
        ("1k", &["--cache-limit", "1M"], ""),
        (".5G", &[], ""),
        ("", &[], ""),
    ] {
        let cache = tempfile::tempdir().unwrap();
        let mut stats = command();
        stats.env("SLIDETAB_CACHE", cache.path()).env("SLIDETAB_CACHE_LIMIT", variable);
        let output = stats.args(["tables", "stats", "2x4"]).args(flag).output().unwrap();
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains(warning)
        );
        assert_eq!(files(cache.path()).len(), usize::from(warning.is_empty()));
    }
}

#[test]
#[cfg(unix)]
fn table_files_are_read_only_yet_can_be_rebuilt_and_removed() {
    let (cache, public) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    chmod(cache.path(), 0o777);
    let tables = |args: &[&str]| {
        let mut command = unprivileged(public.path());
        let output = command.arg("tables").args(args).arg("--cache-dir").arg(cache.path()).output();
        assert!(output.unwrap().status.success(), "{args:?}");
    };
    tables(&["build", "2x3"]);
    let table = files(cache.path()).remove(0);
    assert!(table.metadata().unwrap().permissions().readonly());
    chmod(&table, 0o644);
    fs::write(&table, "damaged").unwrap();
    chmod(&table, 0o444);
    tables(&["stats", "2x3"]);
    tables(&["verify"]);
    tables(&["remove"]);
    assert!(files(cache.path()).is_empty());
}
