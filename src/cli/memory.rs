//! Running out of memory aborts the process, so a large job first asks whether there is enough.
//!
//! Each algorithm estimates its own needs, beside the allocations that it counts. One shared figure
//! would not serve: a cell costs about 60 bytes to sample, and over 1000 to solve with no step limit.

use std::hint::black_box;

use anyhow::{Result, ensure};

use super::flags::Threads;
use crate::grid::Size;
use crate::process::is_memory_limited;

/// For buffers, the progress bar's thread and the gaps between allocations.
const SPARE: usize = 3 << 20;
/// Testing the memory starts threads, so a map this small is tested only if memory is limited.
const SMALL_MAP_CELLS: usize = 1 << 16;

/// Runs `job` on `threads`, unless the system would refuse the bytes that `estimate` gives.
pub fn run_if_it_fits<T: Send>(
    threads: &Threads,
    map: Size,
    estimate: impl FnOnce() -> Result<usize> + Send,
    job: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    if !is_memory_limited() && map.cells() <= SMALL_MAP_CELLS {
        return threads.install(job)?;
    }
    // Threads take memory for their stacks, so they start before the test.
    threads.start(|| {
        // The estimate itself makes two copies of the map.
        ensure_available(2 * map.cells(), "over")?;
        ensure_available(estimate()?, "about")?;
        job()
    })?
}

fn ensure_available(bytes: usize, how_nearly: &str) -> Result<()> {
    let bytes = bytes + SPARE;
    let mut trial = Vec::<u8>::new();
    ensure!(
        trial.try_reserve_exact(bytes).is_ok(),
        "this needs {how_nearly} {} MiB of memory, and the system refuses that much; \
         raise the limit, or use a smaller map",
        bytes.div_ceil(1 << 20)
    );
    // Freeing it whole would make glibc keep later blocks of that size in a heap that fragments.
    black_box(&mut trial).shrink_to(1);
    Ok(())
}
