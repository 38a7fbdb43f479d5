//! This process's own use of address space.

/// Whether `ulimit -v` or `ulimit -d` applies to this process.
pub fn is_memory_limited() -> bool {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(getrlimit);
        limits.iter().any(|limit| limit.current.is_some())
    }
    #[cfg(not(unix))]
    false
}

/// Makes threads that start later allocate from the main thread's heap.
///
/// glibc otherwise sets aside 64 MiB for each thread, and under `ulimit -v` that can be all there is.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "the standard library has no such call")]
    {
        use std::ffi::c_int;

        const M_ARENA_MAX: c_int = -8;
        // SAFETY: this is glibc's signature, and the call takes any values at any time.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_ARENA_MAX, 1);
    }
}
