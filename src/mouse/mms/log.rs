//! A program's stderr: always read, so that the program never blocks on it. Only its end is kept.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use crate::text::{lines, printable};

pub const MAX_LOG_BYTES: u64 = 64 << 20;
const KEPT_BYTES: usize = 8 << 10;

#[derive(Default)]
struct Tail {
    bytes: VecDeque<u8>,
    written: u64,
}

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Tail>>);

impl Log {
    fn tail(&self) -> MutexGuard<'_, Tail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads until `source` ends or the log overflows.
    pub(super) fn fill_from(&self, mut source: impl Read) {
        let mut buffer = [0; KEPT_BYTES];
        while !self.has_overflowed()
            && let Ok(length @ 1..) = source.read(&mut buffer)
        {
            let mut tail = self.tail();
            let excess = (tail.bytes.len() + length).saturating_sub(KEPT_BYTES);
            tail.bytes.drain(..excess);
            tail.bytes.extend(&buffer[..length]);
            tail.written += length as u64;
        }
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.tail().written > MAX_LOG_BYTES
    }

    /// The last `count` lines that are not blank, oldest first, safe to print.
    pub fn last_lines(&self, count: usize) -> Vec<String> {
        let text = String::from_utf8_lossy(self.tail().bytes.make_contiguous()).into_owned();
        let filled = lines(&text).filter(|line| !line.trim().is_empty());
        filled.tail(count).map(printable).collect()
    }
}
