//! Several steps of a recurrence in one pass over a grid.
//!
//! A large grid does not fit in the cache, so a row's step k is computed as soon as the row below
//! has its step k - 1. Threads take bands of rows, and each recomputes the few rows that it needs
//! beyond its own.

use std::ops::Range;

use rayon::prelude::*;

use crate::grid::{Grid, Size};
use crate::walk::{Exit, Rules};

pub const STEPS_PER_PASS: usize = 8;
/// Smaller values become zero, since denormal numbers are many times slower.
pub const NEGLIGIBLE: f64 = 1e-300;
/// A smaller band would spend its time on waking a thread, or on its neighbours' rows.
const MIN_BAND_CELLS: usize = 1 << 13;
const MIN_BAND_ROWS: usize = 2 * STEPS_PER_PASS;

pub struct Pass<'a> {
    pub rules: &'a Rules,
    /// The values before the first step.
    pub from: &'a Grid<f64>,
    /// From 1 to [`STEPS_PER_PASS`].
    pub steps: usize,
}

/// What one step of one row is computed from. No slice is shorter than the row.
pub struct Row<'a> {
    pub index: usize,
    /// Counted from 1 within the pass.
    pub step: usize,
    pub exits: &'a [Option<Exit>],
    /// The row one step earlier.
    pub before: &'a [f64],
    /// The row two steps earlier, unless this is the pass's first step.
    pub two_before: Option<&'a [f64]>,
    /// For each move, the value one step earlier of the cell that it leads to.
    neighbours: [&'a [f64]; 8],
}

impl Row<'_> {
    /// Fills `out` with zero for an exit, and otherwise with what `value` makes of the column and
    /// the sum over its eight moves.
    #[inline(always)]
    pub fn fill(&self, out: &mut [f64], value: impl Fn(usize, f64) -> f64) {
        // Slices of one known length need no bounds checks, so the loop is vectorized.
        let length = out.len();
        let [a, b, c, d, e, f, g, h] = self.neighbours;
        let (a, b, c, d) = (&a[..length], &b[..length], &c[..length], &d[..length]);
        let (e, f, g, h) = (&e[..length], &f[..length], &g[..length], &h[..length]);
        let exits = &self.exits[..length];
        for i in 0..length {
            let sum = ((a[i] + b[i]) + (c[i] + d[i])) + ((e[i] + f[i]) + (g[i] + h[i]));
            let value = value(i, sum);
            out[i] = if exits[i].is_none() { value } else { 0.0 };
        }
    }

    /// One step of the walk: an open cell gets the mean of its neighbours.
    #[inline(always)]
    pub fn average(&self, out: &mut [f64]) {
        self.fill(out, |_, sum| if sum > NEGLIGIBLE { sum / 8.0 } else { 0.0 });
    }
}

impl Pass<'_> {
    /// Calls `compute` to fill each row of each step. `outputs` have as many rows as the grid, and
    /// `compute` gets that row of each, except when it repeats a row that another band owns.
    pub fn run<const N: usize>(
        &self,
        outputs: [&mut Grid<f64>; N],
        compute: impl Fn(Row, &mut [f64], Option<[&mut [f64]; N]>) + Sync,
    ) {
        let size = self.from.size();
        let band_rows = size.rows.div_ceil(band_count(size));
        let widths = outputs.each_ref().map(|grid| grid.size().cols);
        let mut chunks = outputs.map(|grid| {
            let length = band_rows * grid.size().cols;
            grid.cells_mut().chunks_mut(length)
        });
        let bands = (0..size.rows).step_by(band_rows).map(|first| Band {
            rows: first..size.rows.min(first + band_rows),
            outputs: chunks
                .each_mut()
                .map(|chunks| chunks.next().unwrap_or_default()),
            widths,
        });
        if band_rows == size.rows {
            bands.for_each(|band| self.advance(band, &compute));
        } else {
            let bands = bands.collect::<Vec<_>>().into_par_iter();
            bands.for_each(|band| self.advance(band, &compute));
        }
    }

    fn advance<const N: usize>(
        &self,
        mut band: Band<N>,
        compute: impl Fn(Row, &mut [f64], Option<[&mut [f64]; N]>),
    ) {
        let size = self.from.size();
        // For each step, its three latest rows. A row repeats its end cells, which clamps moves.
        let padded = size.cols + 2;
        let mut latest = vec![0.0; (self.steps + 1) * 3 * padded];
        let slot = |row: usize| row % 3 * padded;

        for lead in band.rows.start.saturating_sub(self.steps)..band.rows.end + self.steps {
            for step in 0..=self.steps.min(lead) {
                let (row, overlap) = (lead - step, self.steps - step);
                if row + overlap < band.rows.start || row >= size.rows.min(band.rows.end + overlap)
                {
                    continue;
                }
                let (earlier, current) = latest.split_at_mut(step * 3 * padded);
                let out = &mut current[slot(row)..][..padded];
                let cells = &mut out[1..=size.cols];
                if step == 0 {
                    cells.copy_from_slice(self.from.row(row));
                } else {
                    let steps_ago = |count: usize| &earlier[(step - count) * 3 * padded..];
                    let previous = steps_ago(1);
                    let slots =
                        [row.saturating_sub(1), row, (row + 1).min(size.rows - 1)].map(slot);
                    let inputs = Row {
                        index: row,
                        step,
                        exits: self.rules.exits.row(row),
                        before: &previous[slots[1] + 1..],
                        two_before: (step > 1).then(|| &steps_ago(2)[slots[1] + 1..]),
                        neighbours: std::array::from_fn(|choice| {
                            let (down, right) = self.rules.moves[choice].offset();
                            &previous[slots[(1 + down) as usize] + (1 + right) as usize..]
                        }),
                    };
                    compute(inputs, cells, band.row(row));
                }
                (out[0], out[padded - 1]) = (out[1], out[padded - 2]);
            }
        }
    }
}

fn band_count(size: Size) -> usize {
    // Asking how many threads there are would start them.
    match (size.cells() / MIN_BAND_CELLS).min(size.rows / MIN_BAND_ROWS) {
        most @ 2.. => most.min(rayon::current_num_threads()),
        _ => 1,
    }
}

/// The bytes of the rows that a pass's threads hold.
pub fn memory_needed(size: Size) -> usize {
    band_count(size) * (STEPS_PER_PASS + 1) * 3 * (size.cols + 2) * size_of::<f64>()
}

/// One thread's rows of each output.
struct Band<'a, const N: usize> {
    rows: Range<usize>,
    outputs: [&'a mut [f64]; N],
    widths: [usize; N],
}

impl<const N: usize> Band<'_, N> {
    #[inline(always)]
    fn row(&mut self, row: usize) -> Option<[&mut [f64]; N]> {
        if !self.rows.contains(&row) {
            return None;
        }
        let mut owned = std::array::from_fn(|_| Default::default());
        for ((owned, rows), width) in owned.iter_mut().zip(&mut self.outputs).zip(self.widths) {
            *owned = &mut rows[(row - self.rows.start) * width..][..width];
        }
        Some(owned)
    }
}

/// The instructions that a row's loop is compiled with. Neither choice fuses or reorders
/// arithmetic, so both give the same bits.
#[derive(Clone, Copy)]
pub struct Kernel {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_avx2: bool,
}

impl Kernel {
    pub const PORTABLE: Self = Self { has_avx2: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self { has_avx2: true };
        }
        Self::PORTABLE
    }

    /// `fill` must be `#[inline(always)]` to be compiled with these instructions.
    #[inline(always)]
    pub fn run(self, out: &mut [f64], fill: impl FnOnce(&mut [f64])) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2")]
            fn with_avx2(out: &mut [f64], fill: impl FnOnce(&mut [f64])) {
                fill(out);
            }
            #[allow(unsafe_code, reason = "AVX2 makes the whole run markedly faster")]
            // SAFETY: `best` found that the processor has AVX2.
            return unsafe { with_avx2(out, fill) };
        }
        fill(out);
    }
}
