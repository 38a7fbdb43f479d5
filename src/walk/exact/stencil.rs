//! A step limit: the chance of arriving on step k is the neighbours' mean chance of arriving on step k - 1.
//!
//! A large grid does not fit in the cache, so each pass over it takes several steps: a row's step k
//! is computed as soon as the row below has its step k - 1. Threads take bands of rows, and each
//! recomputes the few rows that it needs beyond its own.

use std::ops::Range;

use rayon::prelude::*;

use super::Moments;
use crate::grid::Grid;
use crate::progress::Progress;
use crate::walk::{Exit, Rules};

const STEPS_PER_PASS: usize = 8;
/// A smaller band would spend its time on waking a thread, or on its neighbours' rows.
const MIN_BAND_CELLS: usize = 1 << 13;
const MIN_BAND_ROWS: usize = 2 * STEPS_PER_PASS;
/// Smaller chances become zero, since denormal numbers are many times slower.
const NEGLIGIBLE: f64 = 1e-300;

/// `arriving` is 1 at the exits that count and 0 elsewhere.
pub fn moments(
    rules: &Rules,
    mut arriving: Grid<f64>,
    steps: u32,
    kernel: Kernel,
    progress: Progress,
) -> Moments {
    let (size, steps) = (arriving.size(), steps as usize);
    let mut later = Grid::filled(size, 0.0);
    let mut moments = [arriving.clone(), later.clone(), later.clone()];
    let most_bands = (size.cells() / MIN_BAND_CELLS).min(size.rows / MIN_BAND_ROWS);
    let band_count = if most_bands < 2 {
        1
    } else {
        most_bands.min(rayon::current_num_threads())
    };
    let band_rows = size.rows.div_ceil(band_count);

    for done in (0..steps).step_by(STEPS_PER_PASS) {
        if arriving.cells().iter().all(|&chance| chance == 0.0) {
            progress((steps - done) as f64 / steps as f64);
            break;
        }
        let pass = Pass {
            rules,
            arriving: &arriving,
            done,
            depth: STEPS_PER_PASS.min(steps - done),
            kernel,
        };
        let mut sums = moments
            .each_mut()
            .map(|grid| grid.cells_mut().chunks_mut(band_rows * size.cols));
        let bands = later
            .cells_mut()
            .chunks_mut(band_rows * size.cols)
            .enumerate()
            .map(|(index, later)| Band {
                rows: index * band_rows..size.rows.min((index + 1) * band_rows),
                later,
                moments: sums
                    .each_mut()
                    .map(|chunks| chunks.next().unwrap_or_default()),
            });
        if band_count == 1 {
            bands.for_each(|band| pass.advance(band));
        } else {
            bands
                .collect::<Vec<_>>()
                .into_par_iter()
                .for_each(|band| pass.advance(band));
        }
        progress(pass.depth as f64 / steps as f64);
        std::mem::swap(&mut arriving, &mut later);
    }
    moments
}

/// Steps `done + 1` to `done + depth`.
struct Pass<'a> {
    rules: &'a Rules,
    arriving: &'a Grid<f64>,
    done: usize,
    depth: usize,
    kernel: Kernel,
}

/// One thread's rows of each output.
struct Band<'a> {
    rows: Range<usize>,
    later: &'a mut [f64],
    moments: [&'a mut [f64]; 3],
}

impl Pass<'_> {
    fn advance(&self, mut band: Band) {
        let size = self.arriving.size();
        // For each step, its three latest rows. A row repeats its end cells, which clamps moves.
        let padded = size.cols + 2;
        let mut levels = vec![0.0; (self.depth + 1) * 3 * padded];
        let slot = |row: usize| row % 3 * padded;

        for lead in band.rows.start.saturating_sub(self.depth)..band.rows.end + self.depth {
            for level in 0..=self.depth.min(lead) {
                let (row, overlap) = (lead - level, self.depth - level);
                if row + overlap < band.rows.start || row >= size.rows.min(band.rows.end + overlap)
                {
                    continue;
                }
                let (earlier, current) = levels.split_at_mut(level * 3 * padded);
                let out = &mut current[slot(row)..][..padded];
                let cells = &mut out[1..=size.cols];
                if level == 0 {
                    cells.copy_from_slice(self.arriving.row(row));
                } else {
                    let previous = &earlier[(level - 1) * 3 * padded..];
                    let slots =
                        [row.saturating_sub(1), row, (row + 1).min(size.rows - 1)].map(slot);
                    let neighbours = std::array::from_fn(|choice| {
                        let (down, right) = self.rules.moves[choice].offset();
                        &previous[slots[(1 + down) as usize] + (1 + right) as usize..]
                    });
                    let own = band
                        .rows
                        .contains(&row)
                        .then(|| (row - band.rows.start) * size.cols);
                    // Adding two steps at a time halves the traffic to the sums.
                    let moments = own.filter(|_| overlap % 2 == 0).map(|first| {
                        let [chances, steps, squares] = &mut band.moments;
                        Sums {
                            rows: [
                                &mut chances[first..],
                                &mut steps[first..],
                                &mut squares[first..],
                            ],
                            step_before: &previous[slot(row) + 1..],
                            weight_before: f64::from(level > 1),
                        }
                    });
                    let exits = self.rules.exits.row(row);
                    self.kernel.run(
                        Row {
                            neighbours,
                            exits,
                            step: (self.done + level) as f64,
                            moments,
                        },
                        cells,
                    );
                    if let Some(first) = own.filter(|_| level == self.depth) {
                        band.later[first..][..size.cols].copy_from_slice(cells);
                    }
                }
                (out[0], out[padded - 1]) = (out[1], out[padded - 2]);
            }
        }
    }
}

/// What one step of one row needs. No slice is shorter than the row.
struct Row<'a> {
    neighbours: [&'a [f64]; 8],
    exits: &'a [Option<Exit>],
    step: f64,
    /// `None` for a row of another band, and where the next step will add this one.
    moments: Option<Sums<'a>>,
}

struct Sums<'a> {
    rows: [&'a mut [f64]; 3],
    step_before: &'a [f64],
    /// 0 if the step before has been added already, else 1.
    weight_before: f64,
}

impl Row<'_> {
    #[inline(always)]
    fn compute(self, out: &mut [f64]) {
        let length = out.len();
        let [a, b, c, d, e, f, g, h] = self.neighbours;
        let (a, b, c, d) = (&a[..length], &b[..length], &c[..length], &d[..length]);
        let (e, f, g, h) = (&e[..length], &f[..length], &g[..length], &h[..length]);
        let exits = &self.exits[..length];
        for i in 0..length {
            let sum = ((a[i] + b[i]) + (c[i] + d[i])) + ((e[i] + f[i]) + (g[i] + h[i]));
            out[i] = if exits[i].is_none() & (sum > NEGLIGIBLE) {
                sum / 8.0
            } else {
                0.0
            };
        }
        if let Some(Sums {
            rows: [chances, steps, squares],
            step_before,
            weight_before,
        }) = self.moments
        {
            let (chances, steps, squares) = (
                &mut chances[..length],
                &mut steps[..length],
                &mut squares[..length],
            );
            let (step_before, k, j) = (&step_before[..length], self.step, self.step - 1.0);
            for i in 0..length {
                let (now, before) = (out[i], weight_before * step_before[i]);
                // In the order of the steps, so that no rounding lets one more step lower a chance.
                chances[i] = chances[i] + before + now;
                steps[i] += j * before + k * now;
                squares[i] += j * j * before + k * k * now;
            }
        }
    }
}

/// One source compiled twice. Neither fuses or reorders arithmetic, so both give the same bits.
#[derive(Clone, Copy)]
pub struct Kernel(fn(Row, &mut [f64]));

impl Kernel {
    pub const PORTABLE: Self = Self(|row, out| row.compute(out));

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2(row: Row, out: &mut [f64]) {
                row.compute(out);
            }
            #[allow(unsafe_code, reason = "AVX2 makes the whole run markedly faster")]
            // SAFETY: the processor has just been found to have AVX2.
            return Self(|row, out| unsafe { with_avx2(row, out) });
        }
        Self::PORTABLE
    }

    fn run(self, row: Row, out: &mut [f64]) {
        (self.0)(row, out);
    }
}
