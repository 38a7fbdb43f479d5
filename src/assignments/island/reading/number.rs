//! A number as a C program printed it.

use std::fmt;

use crate::island::Quantity;

#[derive(Debug, Clone, Copy)]
pub struct Printed {
    pub value: f64,
    pub decimals: usize,
}

/// Two numbers are equal if they were printed alike, so `nan` equals `nan`.
impl PartialEq for Printed {
    fn eq(&self, other: &Self) -> bool {
        (self.value.to_bits(), self.decimals) == (other.value.to_bits(), other.decimals)
    }
}

/// How the C libraries spell what is not a number, longest first.
const NOT_NUMBERS: [(&str, f64); 8] = [
    ("nan(ind)", f64::NAN),
    ("1.#ind00", f64::NAN),
    ("1.#qnan0", f64::NAN),
    ("1.#j", f64::NAN),
    ("1.#r", f64::NAN),
    ("1.#q", f64::NAN),
    ("nan", f64::NAN),
    ("inf", f64::INFINITY),
];

impl Printed {
    /// The number that `text` begins with, and the rest.
    pub(super) fn split_off(text: &str) -> Option<(Self, &str)> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        for (spelling, value) in NOT_NUMBERS {
            if let Some((start, rest)) = unsigned.split_at_checked(spelling.len())
                && start.eq_ignore_ascii_case(spelling)
                && !rest.starts_with(char::is_alphabetic)
            {
                return Some((Self { value, decimals: 2 }, rest));
            }
        }

        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = Some(digits(unsigned)).filter(|&count| count > 0)?;
        let fraction = unsigned[whole..].strip_prefix('.').unwrap_or("");
        let mut decimals = digits(fraction);
        // Full fields with no space between them run together, as in 0.00100.00.
        if decimals > 2 && fraction[decimals..].starts_with('.') {
            decimals = 2;
        }
        let length =
            text.len() - unsigned.len() + whole + if decimals > 0 { decimals + 1 } else { 0 };
        let value = text[..length].parse().ok()?;
        Some((Self { value, decimals }, &text[length..]))
    }

    /// How far the value behind this number may lie from it: by rounding, with a tie going either
    /// way, and by the error of single-precision arithmetic.
    #[inline]
    pub fn slack(self, quantity: Quantity) -> f64 {
        // Too few decimals are read as if zeros followed, so they cannot make a wrong number right.
        const HALF_UNITS: [f64; 7] = [0.005, 0.005, 0.005, 5e-4, 5e-5, 5e-6, 5e-7];
        // A deviation comes from a sum of up to a thousand rounded squares.
        let precision = if quantity == Quantity::Deviation {
            1.5e-5
        } else {
            1e-6
        };
        HALF_UNITS[self.decimals.min(6)] + precision * (1.0 + self.value.abs().min(100.0))
    }

    #[inline]
    pub fn could_be(self, value: f64, quantity: Quantity) -> bool {
        (self.value - value).abs() <= self.slack(quantity)
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.*}", self.decimals.min(17), self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Printed {
        Printed::split_off(text).unwrap().0
    }

    #[test]
    fn numbers_are_read_as_c_prints_them() {
        for (text, value, decimals, rest) in
            [("0.00100.00", 0.0, 2, "100.00"), ("-3%", -3.0, 0, "%")]
        {
            let number = Printed { value, decimals };
            assert_eq!(Printed::split_off(text), Some((number, rest)));
        }
        for text in ["-nan", "NaN", "-nan(ind)", "-1.#J"] {
            assert!(read(text).value.is_nan(), "{text}");
        }
        assert_eq!(Printed::split_off("info"), None);
    }

    #[test]
    fn only_a_tie_or_single_precision_excuses_a_last_digit() {
        assert!(read("1.12").could_be(1.125, Quantity::Mean));
        assert!(read("1.13").could_be(1.125, Quantity::Mean));
        assert!(read("1.56").could_be(1.565_004, Quantity::Deviation));
        assert!(!read("1.56").could_be(1.565_2, Quantity::Deviation));
        assert!(read("37.400002").could_be(37.4, Quantity::Escape));
        assert!(!read("nan").could_be(0.0, Quantity::Mean));
        assert!(!read("inf").could_be(0.0, Quantity::Mean));
    }
}
