//! Output files are replaced whole or left alone, and a closed pipe hides no result.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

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
    let args = ["generate", "--seed", "0", "--tasks", "3", "--answers"];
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

    fs::write(&file, "old").unwrap();
    fs::hard_link(&file, &hard).unwrap();
    assert_renders(command(), &hard);
    assert_eq!(read(&file), "old");
}

#[test]
fn a_file_keeps_its_owner_mode_and_extended_attributes() {
    let ((folder, file), public) = (old_file(), tempfile::tempdir().unwrap());
    chmod(folder.path(), 0o777);
    chmod(&file, 0o606);
    // Not every file system has them.
    let _ = xattr::set(&file, "user.note", b"mine");
    if is_root() {
        chown(&file, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    for command in [command(), unprivileged(public.path())] {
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
#[cfg(target_os = "linux")]
#[ignore = "needs setfacl and getfacl"]
fn a_file_keeps_its_access_control_list_and_inherits_none() {
    let acl = |program: &str, args: &[&str], path: &Path| {
        let output = Command::new(program).args(args).arg(path).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    for own_entry in [None, Some("user:1:r")] {
        let (folder, file) = old_file();
        chmod(&file, 0o640);
        own_entry.map(|entry| acl("setfacl", &["-m", entry], &file));
        acl("setfacl", &["-d", "-m", "user:65534:r"], folder.path());
        let before = acl("getfacl", &["-n"], &file);
        assert_renders(command(), &file);
        assert_eq!(acl("getfacl", &["-n"], &file), before);

        let new = folder.path().join("new");
        assert_renders(command(), &new);
        assert!(acl("getfacl", &["-n"], &new).contains("user:65534:r"));
    }
}

#[test]
fn a_file_that_cannot_be_replaced_whole_is_left_alone() {
    let public = tempfile::tempdir().unwrap();
    let mut cases = vec![
        (0o777, 0o444, (NOBODY, NOBODY), "Permission denied"),
        (0o555, 0o666, (NOBODY, NOBODY), "it is unchanged"),
    ];
    if is_root() {
        cases.extend([(0, NOBODY), (NOBODY, 0)].map(|ids| (0o777, 0o660, ids, "its owner")));
    }
    for (folder_mode, file_mode, (owner, group), cause) in cases {
        let (folder, file) = old_file();
        if is_root() {
            chown(&file, Some(owner), Some(group)).unwrap();
        }
        chmod(&file, file_mode);
        chmod(folder.path(), folder_mode);
        let refused = render(unprivileged(public.path()), &file).output().unwrap();
        chmod(folder.path(), 0o755);
        assert_eq!((refused.status.code(), read(&file).as_str()), (Some(1), "old"));
        assert!(String::from_utf8_lossy(&refused.stderr).contains(cause), "{refused:?}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_full_disk_leaves_the_folder_as_it_was() {
    let (folder, file) = old_file();
    for path in [&file, &folder.path().join("new")] {
        assert_eq!(with_full_disk(&render(command(), path)).status.code(), Some(1));
        assert_eq!((read(&file).as_str(), fs::read_dir(&folder).unwrap().count()), ("old", 1));
    }
}

#[test]
fn a_named_pipe_is_written_to_and_a_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut child = render(command(), &pipe).spawn().unwrap();
    assert_eq!(read(&pipe), picture());
    assert!(child.wait().unwrap().success());

    for name in [".", "..", "new/"] {
        let refused = render(command(), &folder.path().join(name)).output().unwrap();
        assert_eq!(refused.status.code(), Some(1), "{name}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_need_not_be_utf_8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let folder = tempfile::tempdir().unwrap();
    for (name, args) in [
        (&b"a\xff"[..], &["render", BOARD, "-o"][..]),
        (b"b\xff", &["generate", "--seed", "0", "--tasks", "1", "--answers"]),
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
fn a_name_that_promises_another_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &["solve", BOARD, "--algorithm", "bfs", "--tree"][..];
    for (args, name, error) in [
        (tree, "tree.svg", Some("would hold Graphviz DOT, not SVG")),
        (tree, "tree.dot", None),
        (&["render", BOARD, "-o"], "board.png", Some("would hold SVG, not PNG")),
        (&["render", BOARD, "-o"], "board.SVG", None),
        (&["render", BOARD, "--key"], "key.pdf", Some("would hold SVG, not PDF")),
        (&["compare", BOARD, "--chart"], "chart.jpg", Some("would hold SVG, not JPG")),
    ] {
        let path = folder.path().join(name);
        let run = run(&[args, &[path.to_str().unwrap()]].concat(), "");
        assert_eq!((run.code, path.exists()), error.map_or((0, true), |_| (2, false)), "{run:?}");
        assert!(error.map_or(run.err.is_empty(), |text| run.err.contains(text)), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_loses_no_verdict_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("exact-9x9-0123456789abcdef.v1.slidetab"), "damaged").unwrap();
    let tasks = run(&["generate", "--tasks", "10", "--seed", "1"], "").out;
    fs::write(folder.path().join("good.in"), tasks).unwrap();
    let hard = run(&["generate", "--size", "6x6", "--seed", "1"], "").out;
    let solved = run(&["solve", "--fast", "--json", "--node-limit", "1"], &hard).json();
    let last_row = format!("{},{}", hard.trim(), solved[0]["moves"]);
    let sheet = format!("board,moves\n{}{last_row}", format!("{BOARD},DR\n").repeat(2000));
    fs::write(folder.path().join("sheet.csv"), sheet).unwrap();
    for (args, code) in [
        (&["verify", BOARD, "DR"][..], 0),
        (&["verify", "--batch", "sheet.csv", "--node-limit", "100"], 3),
        (&["check", "--strict", "good.in"], 0),
        (&["verify", BOARD, "UL"], 1),
        (&["verify", BOARD, "UU"], 1),
        (&["tables", "verify", "--cache-dir", "."], 1),
        (&["solve", BOARD, "--algorithm", "bfs", "--tree", "tree.dot"], 0),
        (&["compare", BOARD, "--algorithms", "bfs", "--chart", "chart.svg"], 0),
        (&["render", BOARD, "--key", "key.svg"], 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = command().args(args).current_dir(&folder).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(code), 0), "{args:?}");
    }
    assert!(
        ["tree.dot", "chart.svg", "key.svg"].iter().all(|name| folder.path().join(name).exists())
    );
}

#[test]
fn a_closed_pipe_does_not_make_a_bad_task_file_pass() {
    let (folder, file) = old_file();
    for count in ["10", "50000"] {
        let tasks = run(&["generate", "--tasks", count, "--seed", "1"], "").out;
        fs::write(&file, tasks + "surplus\n").unwrap();
        let (_, closed) = std::io::pipe().unwrap();
        let mut check = command();
        check.args(["check", "--strict", "--max-t", count, "file"]).current_dir(&folder);
        assert_eq!(check.stdout(closed).output().unwrap().status.code(), Some(2));
    }
}

/// Runs a line of shell in `folder`, with the command as `slidetab`.
fn shell(folder: &Path, line: &str) -> Output {
    let mut shell =
        after(&format!("slidetab() {{ \"$program\" \"$@\"; }}; {line}; exit"), &command());
    shell.env("program", command().get_program()).current_dir(folder).output().unwrap()
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused() {
    for line in [
        "render file -o file",
        "render file -o ./link",
        "render hard -o file",
        "render - -o file < file",
        "render /dev/stdin -o link < file",
        "render file -o /dev/fd/3 3>> file",
        "render 123406758 --goal file -o file",
        "render 123406758 --moves file -o file",
        "render file --key file",
        "render file -o new --key ./new",
        "render file -o new --key dangling",
        "render file --key /dev/stdout",
        "render 123406758 -o file --key hard",
        "render 123406758 --key file >> file",
        "generate --tasks 3 --answers file >> file",
        "generate --tasks 3 --size 2x2 --answers link 1<> file",
        "solve file --algorithm bfs --tree file",
        "solve 123406758 file >> file",
        "solve < file >> file",
        "solvable file >> hard",
        "distance 123406758 file >> file",
        "compare file --algorithms bfs --chart file",
        "verify --batch file --csv >> file",
        "verify 123406758 file >> file",
        "apply file U >> file",
        "shorten file U >> file",
        "check - --expect file >> file",
        "./file >> file",
        "< file >> file",
        "tables verify file >> file",
        "tables export file >> file",
    ] {
        let (folder, file) = old_file();
        fs::write(&file, BOARD).unwrap();
        fs::hard_link(&file, folder.path().join("hard")).unwrap();
        symlink("file", folder.path().join("link")).unwrap();
        symlink("new", folder.path().join("dangling")).unwrap();
        let refused = shell(folder.path(), &format!("slidetab {line}"));
        let said = String::from_utf8_lossy(&refused.stderr);
        assert!(said.contains("the same file") || said.contains("a file each"), "{line}: {said}");
        assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0), "{line}");
        assert_eq!((read(&file).as_str(), fs::read_dir(&folder).unwrap().count()), (BOARD, 4));
    }
}

#[test]
fn a_file_that_the_shell_has_emptied_is_reported() {
    for line in ["slidetab solve file > file", "slidetab generate --tasks 3 --answers file > file"]
    {
        let (folder, _) = old_file();
        let refused = shell(folder.path(), line);
        assert_eq!(refused.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("empties a file"), "{line}");
    }
}

#[test]
fn shared_files_that_lose_nothing_are_allowed() {
    for line in [
        "solve file file --goal standard > standard",
        "distance file file < file > log 2>&1",
        "solve file < /dev/null > /dev/null",
        "render file -o /dev/null > /dev/null",
        "render file --caption picture -o picture",
        "generate --tasks 3 --seed 1 --answers /dev/stderr > 1 2>&1",
    ] {
        let (folder, file) = old_file();
        fs::write(&file, BOARD).unwrap();
        let output = shell(folder.path(), &format!("slidetab {line}"));
        assert!(output.status.success(), "{line}: {output:?}");
    }
}

#[test]
fn a_suite_is_written_whole_or_not_at_all() {
    let (folder, _) = old_file();
    for target in [folder.path().join("new/suite"), folder.path().into()] {
        let mut generate = command();
        generate.args(["generate", "--seed", "1", "--max-t", "200", "--suite"]).arg(&target);
        let before = fs::read_dir(&folder).unwrap().count();
        assert_eq!(with_full_disk(&generate).status.code(), Some(1));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), before);
        assert!(generate.status().unwrap().success());
        assert!(target.join("01.in").is_file() && target.join("10.out").is_file());
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 22);
}
