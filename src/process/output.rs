//! Reading what a program prints, without waiting for ever on a pipe that outlives it.

use std::io::{self, PipeReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::system::is_readable;

const BETWEEN_CHECKS: Duration = Duration::from_millis(100);

/// A program's stdout or stderr. It ends once the program is gone and the pipe is empty.
///
/// The pipe itself may stay open for longer: on macOS, a daemon that left the process group still holds it.
pub struct Output {
    pub(super) pipe: PipeReader,
    pub(super) is_program_gone: Arc<AtomicBool>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // This is read before the pipe, so that the program's last bytes are not missed.
            let is_gone = self.is_program_gone.load(Ordering::Acquire);
            let wait = if is_gone {
                Duration::ZERO
            } else {
                BETWEEN_CHECKS
            };
            if is_readable(&self.pipe, wait)? {
                return self.pipe.read(buffer);
            }
            if is_gone {
                return Ok(0);
            }
        }
    }
}
