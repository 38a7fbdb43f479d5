//! C's `%*.2f`, fast enough for millions of numbers.

/// Appends `value` with two decimals, right-aligned in `width`.
///
/// As in C, the exact binary value is rounded, and a true tie goes to the even digit.
pub fn push_two_decimals(out: &mut Vec<u8>, value: f64, width: usize) {
    let Some(mut rest) = hundredths(value) else {
        return out.extend(format!("{value:width$.2}").bytes());
    };
    let mut digits = [b'.'; 24];
    let mut length = 0;
    while rest > 0 || length < 4 {
        length += 1;
        if length != 3 {
            digits[digits.len() - length] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }
    out.resize(out.len() + width.saturating_sub(length), b' ');
    out.extend_from_slice(&digits[digits.len() - length..]);
}

/// `None` for a negative, huge or undefined value.
fn hundredths(value: f64) -> Option<u64> {
    let bits = value.to_bits();
    // The value is mantissa / 2^shift.
    let shift = 1075_u64
        .checked_sub(bits >> 52)
        .filter(|&shift| shift > 0)?;
    if shift >= 64 {
        return Some(0);
    }
    let scaled = (bits & ((1 << 52) - 1) | 1 << 52) * 100;
    let (whole, remainder, half) = (
        scaled >> shift,
        scaled & ((1 << shift) - 1),
        1 << (shift - 1),
    );
    Some(whole + u64::from(remainder > half || (remainder == half && whole % 2 == 1)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn shown(value: f64, width: usize) -> String {
        let mut out = Vec::new();
        push_two_decimals(&mut out, value, width);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn ties_round_as_printf_rounds_them() {
        // 0.125 and 0.375 are exact in binary; 2.675 lies just under its tie, and 0.005 just over.
        for (value, printed) in [
            (0.125, "0.12"),
            (0.375, "0.38"),
            (2.675, "2.67"),
            (0.005, "0.01"),
        ] {
            assert_eq!(shown(value, 0), printed);
        }
        assert_eq!(shown(0.0, 6), "  0.00");
        assert_eq!(shown(99.999, 4), "100.00");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn agrees_with_the_standard_formatter(
            value in prop_oneof![any::<f64>(), (0..1_000_000).prop_map(|n| f64::from(n) / 1000.0)],
        ) {
            prop_assert_eq!(shown(value, 6), format!("{value:6.2}"));
        }
    }
}
