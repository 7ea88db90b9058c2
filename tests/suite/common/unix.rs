//! The command under conditions that a Unix system sets.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

/// The user and group `nobody`.
pub const NOBODY: u32 = 65534;

pub fn chmod(path: &Path, mode: u32) {
    fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
}

pub fn is_root() -> bool {
    tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0
}

/// The command, held to permission bits. Root is not, so it has another user run a copy in
/// `public`, where they can reach it.
pub fn unprivileged(public: &Path) -> Command {
    let mut command = super::command();
    if is_root() {
        chmod(public, 0o755);
        let mut copy = Command::new("cp");
        assert!(copy.arg(command.get_program()).arg(public).status().unwrap().success());
        command = Command::new(public.join("slidetab"));
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// `command`, in the process that the shell command `setup` has prepared.
pub fn after(setup: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
}

/// A limit on file size fails a write part-way, as a full disk does.
pub fn with_full_disk(command: &Command) -> Output {
    after("trap '' XFSZ; ulimit -f 1", command).output().unwrap()
}

/// Starts the command with `ignored` signals ignored, and no others, whatever the tests inherit.
pub fn start(args: &[&str], ignored: Option<&str>) -> Child {
    let mut env = Command::new("env");
    env.arg("--default-signal").args(ignored.map(|names| format!("--ignore-signal={names}")));
    let slidetab = super::command();
    env.envs(slidetab.get_envs().filter_map(|(name, value)| Some((name, value?))));
    env.arg(slidetab.get_program()).args(args);
    env.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}
