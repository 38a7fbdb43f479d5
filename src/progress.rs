//! How a long job reports its progress.

/// Called with each share of the job as it is finished. The shares add up to about 1.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

pub const NO_PROGRESS: Progress<'static> = &|_| {};
