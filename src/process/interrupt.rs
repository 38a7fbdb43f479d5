//! Ctrl-C and its kin as a flag, so that a command can tidy up before it ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::system::ending_signals;
use crate::progress::Progress;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on those signals do not end the process: the caller must watch [`requested`].
/// A signal that is ignored stays ignored.
pub fn defer() -> io::Result<()> {
    for signal in ending_signals() {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
    }
    Ok(())
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Does `job` for each item in parallel, and gives the results in the items' order. After an
/// interruption, only those that were finished before it. `progress` is told each item's share.
pub fn map_until_requested<'a, T: Sync, R: Send>(
    items: &'a [T],
    progress: Progress,
    job: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let attempt = |(index, item)| {
        let result = (!requested()).then(|| job(item))?;
        progress(1.0 / items.len() as f64);
        (!requested()).then_some((index, result))
    };
    // A bridge hands them out one at a time and in order, however long each takes.
    let mut results: Vec<_> = items
        .iter()
        .enumerate()
        .par_bridge()
        .filter_map(attempt)
        .collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
