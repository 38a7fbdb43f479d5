//! A Cholesky factor made on two cores with a library that uses one.
//!
//! The unknowns are two halves that touch only through a line between them. Each half is factored
//! together with the line. The last columns of that factor give the line's equations with the half
//! eliminated (a Schur complement). Adding those of both halves gives a small, dense system for the line.

use rsparse::data::Sprs;

use super::ExactError;

/// Compressed columns. A symmetric matrix holds only its upper triangle.
pub type Matrix = Sprs<f64>;

/// Each column is a list of rows with their values.
pub fn from_columns<C: IntoIterator<Item = (usize, f64)>>(
    columns: impl Iterator<Item = C>,
) -> Matrix {
    let (mut starts, mut entries) = (vec![0], (Vec::new(), Vec::new()));
    for column in columns {
        entries.extend(column);
        starts.push(entries.0.len() as isize);
    }
    let (size, (rows, values)) = (starts.len() - 1, entries);
    Sprs {
        nzmax: rows.len(),
        m: size,
        n: size,
        p: starts,
        i: rows,
        x: values,
    }
}

fn column(matrix: &Matrix, index: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
    (matrix.p[index] as usize..matrix.p[index + 1] as usize)
        .map(|entry| (matrix.i[entry], matrix.x[entry]))
}

fn factor(matrix: &Matrix) -> Result<Matrix, ExactError> {
    const AS_ORDERED: i8 = -1;
    if matrix.n == 0 {
        return Ok(matrix.clone());
    }
    let factors = rsparse::chol(matrix, &mut rsparse::schol(matrix, AS_ORDERED));
    factors
        .map(|factors| factors.l)
        .map_err(|_| ExactError::Singular)
}

pub struct Cholesky {
    /// Each half's factor, with the line's columns replaced by those of the identity matrix.
    halves: [Matrix; 2],
    line: Matrix,
}

impl Cholesky {
    /// `halves` are the matrices of each half's unknowns followed by the line's, and `line` is that
    /// of the line's alone.
    pub fn new([first, second]: [Matrix; 2], line: &Matrix) -> Result<Self, ExactError> {
        let (first, second) =
            rayon::join(|| eliminate(first, line.n), || eliminate(second, line.n));
        let ((first, mut sums), (second, others)) = (first?, second?);
        for (index, (sums, others)) in sums.iter_mut().zip(others).enumerate() {
            sums.iter_mut()
                .zip(others)
                .for_each(|(sum, other)| *sum += other);
            // Both halves began from the line's own entries, which must count once.
            column(line, index).for_each(|(row, value)| sums[row] -= value);
        }
        let line = factor(&from_columns(
            sums.into_iter().map(|sums| sums.into_iter().enumerate()),
        ))?;
        Ok(Self {
            halves: [first, second],
            line,
        })
    }

    /// `values` are in the order first half, second half, line.
    pub fn solve(&self, values: &[f64]) -> Vec<f64> {
        let lengths = self.halves.each_ref().map(|half| half.n - self.line.n);
        let (first, rest) = values.split_at(lengths[0]);
        let (second, line) = rest.split_at(lengths[1]);
        let zeros = vec![0.0; line.len()];
        let (mut first, mut second) = ([first, &zeros].concat(), [second, &zeros].concat());
        let on_both = |solve: fn(&Matrix, &mut [f64]), first: &mut [f64], second: &mut [f64]| {
            rayon::join(
                || solve(&self.halves[0], first),
                || solve(&self.halves[1], second),
            );
        };

        on_both(rsparse::lsolve, &mut first, &mut second);
        let from_halves = first.drain(lengths[0]..).zip(second.drain(lengths[1]..));
        let mut line: Vec<_> = line
            .iter()
            .zip(from_halves)
            .map(|(own, (first, second))| own + first + second)
            .collect();
        rsparse::lsolve(&self.line, &mut line);
        rsparse::ltsolve(&self.line, &mut line);
        first.extend(&line);
        second.extend(&line);
        on_both(rsparse::ltsolve, &mut first, &mut second);
        [&first[..lengths[0]], &second].concat()
    }
}

/// A half's factor, and the columns of the upper triangle that it leaves for the line.
fn eliminate(matrix: Matrix, line_length: usize) -> Result<(Matrix, Vec<Vec<f64>>), ExactError> {
    let mut lower = factor(&matrix)?;
    let first = lower.n - line_length;
    let mut left: Vec<_> = (1..=line_length).map(|height| vec![0.0; height]).collect();
    let mut dense = vec![0.0; line_length];
    for index in 0..line_length {
        dense.fill(0.0);
        column(&lower, first + index).for_each(|(row, value)| dense[row - first] = value);
        for (sums, &weight) in left.iter_mut().zip(&dense).skip(index) {
            sums[index..]
                .iter_mut()
                .zip(&dense[index..])
                .for_each(|(sum, value)| *sum += weight * value);
        }
    }

    let start = lower.p[first] as usize;
    for offset in 0..line_length {
        (lower.i[start + offset], lower.x[start + offset]) = (first + offset, 1.0);
        lower.p[first + offset + 1] = (start + offset + 1) as isize;
    }
    Ok((lower, left))
}
