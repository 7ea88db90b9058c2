//! The two calls to the C library that no crate wraps safely.

#![allow(unsafe_code, reason = "sigaction and mallopt have no safe wrapper")]

/// Whether `signal` is ignored, as it is under `nohup` or in a script's background job.
#[cfg(unix)]
pub fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. With a null new action, the call changes
    // nothing, and only writes the current one to `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Under `ulimit -v`, keeps glibc's malloc arenas to an eighth of the address space.
///
/// It would otherwise reserve 64 MiB for each thread, until nothing was left to allocate.
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        const ARENA_BYTES: u64 = 64 << 20;
        let arenas = (bytes / 8 / ARENA_BYTES).clamp(1, 1024) as libc::c_int;
        // SAFETY: the call takes two integers, and `main` makes it before any thread starts.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}
