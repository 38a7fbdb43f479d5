//! Ctrl-C and its kin as a flag, so that a command can tidy up before it ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use super::system::ENDING_SIGNALS;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on those signals do not end the process: the caller must watch [`requested`].
pub fn defer() -> io::Result<()> {
    for &signal in ENDING_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
    }
    Ok(())
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
