//! Output files change in their content alone, and a closed pipe hides no result.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::common::unix::{NOBODY, after, chmod, is_root, unprivileged, with_full_disk};
use crate::common::{command, run};

const BOARD: &str = "123406758";

fn picture() -> String {
    run(&["render", BOARD], "").out
}

fn render(mut command: Command, path: &Path) -> Command {
    command.args(["render", BOARD, "-o"]).arg(path);
    command
}

fn assert_renders(command: Command, path: &Path) {
    assert!(render(command, path).status().unwrap().success());
    assert_eq!(read(path), picture());
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// A folder, and in it a file that holds `old`.
fn old_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "old").unwrap();
    (folder, file)
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_to_an_open_descriptor_adds_to_what_it_holds() {
    for descriptor in 1..=3 {
        let (folder, log) = old_file();
        let link = folder.path().join("link");
        symlink(format!("/proc/self/fd/{descriptor}"), &link).unwrap();
        let mut shell = after(&format!("exec {descriptor}>>file"), &render(command(), &link));
        assert!(shell.current_dir(&folder).status().unwrap().success());
        assert_eq!(read(&log), format!("old{}", picture()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_to_standard_output_keeps_its_place_in_it() {
    let (folder, log) = old_file();
    let link = folder.path().join("link");
    symlink("/proc/self/fd/1", &link).unwrap();
    let args = ["generate", "--tasks", "3", "--answers"];
    command().args(args).arg(&link).stdout(File::create(&log).unwrap()).status().unwrap();
    assert_eq!(read(&log), run(&[&args[..], &["-"]].concat(), "").out);
}

#[test]
fn links_stay_links_even_if_they_dangle() {
    let (folder, file) = old_file();
    let [near, far, dangling, hard, cycle] =
        ["near", "far", "dangling", "hard", "cycle"].map(|name| folder.path().join(name));
    for (target, link) in [("file", &near), ("near", &far), ("new", &dangling), ("cycle", &cycle)] {
        symlink(target, link).unwrap();
    }
    assert_renders(command(), &far);
    assert_renders(command(), &dangling);
    assert_eq!(render(command(), &cycle).output().unwrap().status.code(), Some(1));
    assert!([near, far, dangling, cycle].iter().all(|link| link.is_symlink()));

    fs::write(&file, "longer than the picture".repeat(1000)).unwrap();
    fs::hard_link(&file, &hard).unwrap();
    assert_renders(command(), &hard);
    assert_eq!(read(&file), picture());
}

#[test]
fn a_file_keeps_its_owner_mode_and_extended_attributes() {
    let ((folder, file), public) = (old_file(), tempfile::tempdir().unwrap());
    chmod(folder.path(), 0o777);
    chmod(&file, 0o606);
    // Not every file system has them.
    let _ = xattr::set(&file, "user.note", b"mine");
    for (owner, command) in [(NOBODY, command()), (0, unprivileged(public.path()))] {
        if is_root() {
            chown(&file, Some(owner), Some(owner)).unwrap();
        }
        let attributes = || {
            let metadata = file.metadata().unwrap();
            (metadata.uid(), metadata.gid(), metadata.mode(), xattr::get(&file, "user.note").ok())
        };
        let before = attributes();
        fs::write(&file, "old").unwrap();
        assert_renders(command, &file);
        assert_eq!(attributes(), before);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn the_files_permission_decides_and_not_the_folders() {
    let ((folder, file), public) = (old_file(), tempfile::tempdir().unwrap());
    chmod(folder.path(), 0o777);
    chmod(&file, 0o444);
    let refused = render(unprivileged(public.path()), &file).output().unwrap();
    assert_eq!((refused.status.code(), read(&file).as_str()), (Some(1), "old"));

    chmod(folder.path(), 0o555);
    chmod(&file, 0o666);
    assert_renders(unprivileged(public.path()), &file);
    chmod(folder.path(), 0o755);
}

#[test]
fn a_full_disk_leaves_a_file_that_is_written_in_place_as_it_was() {
    let (folder, file) = old_file();
    fs::hard_link(&file, folder.path().join("hard")).unwrap();
    assert_eq!(with_full_disk(&render(command(), &file)).status.code(), Some(1));
    assert_eq!(read(&file), "old");
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_need_not_be_utf_8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = tempfile::tempdir().unwrap();
    for (name, args) in [
        (&b"a\xff"[..], &["render", BOARD, "-o"][..]),
        (b"b\xff", &["generate", "--tasks", "1", "--answers"]),
        (b"c\xff", &["solve", BOARD, "--algorithm", "bfs", "--tree"]),
        (b"d\xff", &["compare", BOARD, "--algorithms", "bfs", "--chart"]),
        (b"e\xff", &["tables", "export"]),
        (b"e\xff", &["tables", "verify"]),
        (b"f\xff", &["tables", "build", "2x3", "--cache-dir"]),
        (b"f\xff", &["tables", "list", "--cache-dir"]),
        (b"g\xff", &["man"]),
    ] {
        let path = folder.path().join(OsStr::from_bytes(name));
        let output = command().args(args).arg(&path).output().unwrap();
        assert!(output.status.success() && path.exists(), "{args:?}: {output:?}");
    }
}

#[test]
fn a_name_that_promises_another_format_draws_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &["solve", BOARD, "--algorithm", "bfs", "--tree"][..];
    for (args, name, warning) in [
        (tree, "tree.svg", Some("holds Graphviz DOT, not SVG")),
        (tree, "tree.dot", None),
        (&["render", BOARD, "-o"], "board.png", Some("holds SVG, not PNG")),
        (&["render", BOARD, "-o"], "board.SVG", None),
    ] {
        let path = folder.path().join(name);
        let run = run(&[args, &[path.to_str().unwrap()]].concat(), "");
        assert!(run.code == 0 && path.exists());
        assert!(warning.map_or(run.err.is_empty(), |text| run.err.contains(text)), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_loses_no_verdict_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("exact-9x9-0123456789abcdef.v1.slidetab"), "damaged").unwrap();
    for (args, code) in [
        (&["verify", BOARD, "DR"][..], 0),
        (&["verify", BOARD, "UL"], 1),
        (&["verify", BOARD, "UU"], 1),
        (&["tables", "verify", "--cache-dir", "."], 1),
        (&["solve", BOARD, "--algorithm", "bfs", "--tree", "tree.dot"], 0),
        (&["compare", BOARD, "--algorithms", "bfs", "--chart", "chart.svg"], 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = command().args(args).current_dir(&folder).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(code), 0), "{args:?}");
    }
    assert!(["tree.dot", "chart.svg"].iter().all(|name| folder.path().join(name).exists()));
}
