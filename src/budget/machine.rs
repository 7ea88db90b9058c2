//! What the machine offers: memory and threads.

use std::sync::LazyLock;

/// 2 GiB, or half of what the process may use if that is less.
pub(super) fn default_memory() -> u64 {
    static DEFAULT: LazyLock<u64> =
        LazyLock::new(|| usable_memory().map_or(u64::MAX, |bytes| bytes / 2).min(2 << 30));
    *DEFAULT
}

/// The least of physical memory, the resource limits and the control groups' limits.
#[cfg(all(feature = "native", target_os = "linux"))]
fn usable_memory() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    use std::{fs::read_to_string, path::Path};

    let system = rustix::system::sysinfo();
    let physical = (system.totalram as u128 * u128::from(system.mem_unit)).try_into().ok();
    let membership = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = membership.lines().find_map(|line| line.strip_prefix("0::/"));
    let root = Path::new("/sys/fs/cgroup");
    let groups = Path::new(group.unwrap_or_default())
        .ancestors()
        .map(|group| root.join(group).join("memory.max"))
        .chain([root.join("memory/memory.limit_in_bytes")])
        .map(|file| read_to_string(file).ok()?.trim().parse().ok());
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    groups.chain(limits).chain([physical]).flatten().min()
}

#[cfg(not(all(feature = "native", target_os = "linux")))]
fn usable_memory() -> Option<u64> {
    // A 32-bit process cannot count on more than half of its address space.
    (usize::BITS <= 32).then_some(1 << 31)
}

/// How many threads can run at once.
pub(crate) fn available_threads() -> usize {
    if cfg!(feature = "native") {
        std::thread::available_parallelism().map_or(1, usize::from)
    } else {
        1
    }
}

/// Runs `work` on this thread and on up to `threads - 1` others, and waits for all.
///
/// The calls must share out their work between them, for the system may refuse a thread.
pub(crate) fn on_threads(threads: usize, work: impl Fn() + Sync) {
    if threads <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            if std::thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}
