//! What the machine offers: memory and threads.

use std::sync::LazyLock;

/// 2 GiB, or half of what the process may use if that is less.
pub(super) fn default_memory() -> u64 {
    // A 32-bit process cannot count on more than half of its address space.
    const MOST_USABLE: u64 = if usize::BITS <= 32 { 2 << 30 } else { 4 << 30 };
    static DEFAULT: LazyLock<u64> =
        LazyLock::new(|| usable_memory().unwrap_or(u64::MAX).min(MOST_USABLE) / 2);
    *DEFAULT
}

/// The least of physical memory, the resource limits and the control groups' limits.
#[cfg(all(feature = "native", target_os = "linux"))]
fn usable_memory() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let system = rustix::system::sysinfo();
    let physical = (system.totalram as u128 * u128::from(system.mem_unit)).try_into().ok();
    let groups = super::cgroup::memory_limit("/".as_ref());
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().chain([groups, physical]).flatten().min()
}

/// Physical memory.
#[cfg(all(feature = "native", any(target_os = "macos", windows)))]
fn usable_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(all(feature = "native", any(target_os = "linux", target_os = "macos", windows))))]
fn usable_memory() -> Option<u64> {
    None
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
/// The calls must share out their work between them, because the system may refuse a thread.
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
