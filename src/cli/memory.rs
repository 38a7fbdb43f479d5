//! Running out of memory aborts the process, so a large job first asks whether there is enough.

use std::hint::black_box;

use anyhow::{Result, ensure};

/// A job under this size is not worth the test.
const SMALL: usize = 8 << 20;

pub fn ensure_available(bytes: usize) -> Result<()> {
    if bytes < SMALL {
        return Ok(());
    }
    // Each thread's stack and heap take address space too.
    rayon::broadcast(|_| drop(black_box(Box::new(0))));
    let mut trial = Vec::<u8>::new();
    let is_available = trial.try_reserve_exact(bytes).is_ok();
    black_box(trial);
    ensure!(
        is_available,
        "this needs about {} MiB of memory, and the system refuses that much; raise the limit, or use a smaller map",
        bytes.div_ceil(1 << 20)
    );
    Ok(())
}
