//! A step limit: the chance of arriving on step k is the neighbours' mean chance of arriving on step k - 1.

use super::Moments;
use super::pass::{Kernel, Pass, Row, STEPS_PER_PASS};
use crate::grid::Grid;
use crate::progress::Progress;
use crate::walk::Rules;

/// `arriving` is 1 at the exits that count and 0 elsewhere.
pub fn moments(
    rules: &Rules,
    mut arriving: Grid<f64>,
    steps: u32,
    kernel: Kernel,
    progress: Progress,
) -> Moments {
    let limit = steps as usize;
    let mut later = Grid::filled(arriving.size(), 0.0);
    let mut moments = [arriving.clone(), later.clone(), later.clone()];
    for done in (0..limit).step_by(STEPS_PER_PASS) {
        if arriving.cells().iter().all(|&chance| chance == 0.0) {
            progress((limit - done) as f64 / limit as f64);
            break;
        }
        let pass = Pass {
            rules,
            from: &arriving,
            steps: STEPS_PER_PASS.min(limit - done),
        };
        let [chances, steps, squares] = &mut moments;
        pass.run([&mut later, chances, steps, squares], |row, out, owned| {
            // Adding two steps at a time halves the traffic to the sums.
            let owned = owned.filter(|_| (pass.steps - row.step).is_multiple_of(2));
            kernel.run(
                out,
                #[inline(always)]
                |out| {
                    row.average(out);
                    if let Some([later, sums @ ..]) = owned {
                        add_two_steps(sums, &row, out, (done + row.step) as f64);
                        if row.step == pass.steps {
                            later.copy_from_slice(out);
                        }
                    }
                },
            );
        });
        progress(pass.steps as f64 / limit as f64);
        std::mem::swap(&mut arriving, &mut later);
    }
    moments
}

/// Adds step `k`, whose chances are `now`, and the step before it if that is in this pass.
#[inline(always)]
fn add_two_steps([chances, steps, squares]: [&mut [f64]; 3], row: &Row, now: &[f64], k: f64) {
    let length = now.len();
    let (chances, steps, squares) = (
        &mut chances[..length],
        &mut steps[..length],
        &mut squares[..length],
    );
    let (step_before, weight_before, j) = (&row.before[..length], f64::from(row.step > 1), k - 1.0);
    for i in 0..length {
        let (now, before) = (now[i], weight_before * step_before[i]);
        // In the order of the steps, so that no rounding lets one more step lower a chance.
        chances[i] = chances[i] + before + now;
        steps[i] += j * before + k * now;
        squares[i] += j * j * before + k * k * now;
    }
}
