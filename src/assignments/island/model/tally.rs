//! The walks from one start, reduced to what any formula needs.

use std::ops::{Add, Sub};

/// The number of some walks, and the sums of their lengths and of their lengths' squares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sums {
    pub count: u64,
    pub total: u64,
    pub squares: u64,
}

impl Sums {
    #[inline]
    pub fn of_one(length: u32) -> Self {
        let length = u64::from(length);
        Self {
            count: 1,
            total: length,
            squares: length * length,
        }
    }

    /// Adds `change` to each length.
    pub fn shifted(self, change: i64) -> Self {
        let (count, total) = (self.count as i64, self.total as i64);
        Self {
            count: self.count,
            total: self.total.saturating_add_signed(change * count),
            squares: (self.squares).saturating_add_signed(change * (2 * total + change * count)),
        }
    }

    pub fn squared_distances_from(self, centre: f64) -> f64 {
        let [count, total, squares] = [self.count, self.total, self.squares].map(|sum| sum as f64);
        (squares - 2.0 * centre * total + count * centre * centre).max(0.0)
    }
}

impl Add for Sums {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            total: self.total + other.total,
            squares: self.squares + other.squares,
        }
    }
}

impl Sub for Sums {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            count: self.count - other.count,
            total: self.total - other.total,
            squares: self.squares - other.squares,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub escaped: Sums,
    pub died: Sums,
    /// These walks were still on land when they had to stop.
    pub stranded: Sums,
    /// The part of `escaped` that reached its bridge on the last step allowed.
    pub escaped_at_limit: Sums,
    /// The lengths of the first few escapes, for feedback to quote.
    pub first_escapes: Vec<u32>,
}

impl Tally {
    const ESCAPES_QUOTED: usize = 8;

    #[inline]
    pub fn add_escape(&mut self, length: u32, limit: u32) {
        self.escaped = self.escaped + Sums::of_one(length);
        if length == limit {
            self.escaped_at_limit = self.escaped_at_limit + Sums::of_one(length);
        }
        if self.first_escapes.len() < Self::ESCAPES_QUOTED {
            self.first_escapes.push(length);
        }
    }

    pub fn walks(&self) -> u64 {
        self.escaped.count + self.died.count + self.stranded.count
    }

    /// A program that misses a bridge on the last step takes that walk for stranded.
    pub fn escaped_and_stranded(&self, misses_last_step: bool) -> [Sums; 2] {
        let missed = if misses_last_step {
            self.escaped_at_limit
        } else {
            Sums::default()
        };
        [self.escaped - missed, self.stranded + missed]
    }

    /// The same walks, as counted by a program that takes running out of steps for an escape.
    pub fn with_stranded_as_escaped(mut self) -> Self {
        self.escaped = self.escaped + std::mem::take(&mut self.stranded);
        self
    }

    /// The same walks, as counted by a program that misses a bridge on step `limit`.
    pub fn missing_last_step(mut self, limit: u32) -> Self {
        [self.escaped, self.stranded] = self.escaped_and_stranded(true);
        self.escaped_at_limit = Sums::default();
        self.first_escapes.retain(|&length| length != limit);
        self
    }
}
