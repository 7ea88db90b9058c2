//! The memory limits of Linux control groups, in both versions of their interface.
//!
//! A process is bound by its own group and by every group above it. `/proc/self/cgroup` names
//! the group, and `/proc/self/mountinfo` says where which part of the hierarchy is mounted.

use std::fs;
use std::path::{Path, PathBuf};

/// The least limit on this process, by the files under `root`.
pub(super) fn memory_limit(root: &Path) -> Option<u64> {
    let read = |path: &Path| {
        let bytes = fs::read(root.join(path.strip_prefix("/").ok()?)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    };
    let groups = read("/proc/self/cgroup".as_ref())?;
    let mounts = read("/proc/self/mountinfo".as_ref())?;
    let files = mounts.lines().filter_map(|mount| limit_files(mount, &groups)).flatten();
    files.filter_map(|file| read(&file)?.trim().parse().ok()).min()
}

/// The files that may limit us, if this line of `mountinfo` is a hierarchy that controls memory.
fn limit_files(mount: &str, groups: &str) -> Option<Vec<PathBuf>> {
    let lists = |list: &str, item| list.split(',').any(|listed| listed == item);
    let (place, file_system) = mount.split_once(" - ")?;
    // Version 2 has one hierarchy, which `/proc/self/cgroup` lists with no controller.
    let (controller, names): (_, &[_]) = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => ("", &["memory.max", "memory.high"]),
        ["cgroup", _, options] if lists(options, "memory") => {
            ("memory", &["memory.limit_in_bytes"])
        }
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        lists(controllers, controller).then_some(Path::new(group))
    })?;
    let unescape = |field: &str| PathBuf::from(field.replace("\\040", " ").replace("\\134", "\\"));
    let mut fields = place.split(' ').skip(3).map(unescape);
    let (top_group, mount_point) = (fields.next()?, fields.next()?);
    let folders = group.strip_prefix(top_group).ok()?.ancestors().map(|up| mount_point.join(up));
    Some(folders.flat_map(|folder| names.iter().map(move |name| folder.join(name))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const V2: &str = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";

    fn limit(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let process = [("proc/self/cgroup".into(), groups), ("proc/self/mountinfo".into(), mounts)];
        let limits = files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text));
        for (name, text) in limits.chain(process) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        memory_limit(root.path())
    }

    #[test]
    fn version_2_gives_the_least_of_max_and_high_above_the_process() {
        let mut files =
            vec![("a/b/memory.max", "max"), ("a/b/memory.high", "max"), ("c/memory.max", "1")];
        assert_eq!(limit("0::/a/b", V2, &files), None);
        for (file, bytes) in [("a/b/memory.max", 900), ("a/memory.high", 800), ("memory.max", 700)]
        {
            files.push((file, bytes.to_string().leak()));
            assert_eq!(limit("0::/a/b", V2, &files), Some(bytes));
        }
    }

    #[test]
    fn version_1_is_followed_down_to_a_nested_group() {
        let mounts = "31 24 0:27 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n\
                      32 24 0:28 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory";
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/slurm/job/memory.limit_in_bytes", "500"),
            ("memory/other/memory.limit_in_bytes", "1"),
        ];
        assert_eq!(
            limit("5:cpu:/other\n4:memory:/slurm/job/step\n0::/", mounts, &files),
            Some(500)
        );
    }

    #[test]
    fn a_container_sees_only_its_own_part_of_the_hierarchy() {
        let mounts = r"32 24 0:28 /box\134x2d1 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory";
        let files =
            [("memory/memory.limit_in_bytes", "600"), ("memory/job/memory.limit_in_bytes", "400")];
        assert_eq!(limit(r"4:memory:/box\x2d1", mounts, &files), Some(600));
        assert_eq!(limit(r"4:memory:/box\x2d1/job", mounts, &files), Some(400));
    }
}
