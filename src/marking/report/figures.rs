//! The class's mean, median, range and standard deviation, and a histogram.

use std::io::{self, Write};

use crate::marking::ReportCard;
use crate::marking::grade::hundredths;

const LONGEST_BAR: usize = 40;

/// Writes nothing for fewer than two grades.
pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    let grades = class.iter().filter_map(ReportCard::grade_for_record);
    write_for(out, grades.collect())
}

fn write_for(out: &mut impl Write, mut grades: Vec<f64>) -> io::Result<()> {
    grades.sort_by(f64::total_cmp);
    let [lowest, .., highest] = grades[..] else {
        return Ok(());
    };
    let count = grades.len();
    let mean = grades.iter().sum::<f64>() / count as f64;
    let squares: f64 = grades.iter().map(|grade| (grade - mean).powi(2)).sum();
    let [mean, deviation] = [mean, (squares / count as f64).sqrt()].map(hundredths);
    let median = hundredths((grades[(count - 1) / 2] + grades[count / 2]) / 2.0);
    writeln!(
        out,
        "\nThe class's {count} grades: mean {mean}, median {median}, range {lowest} to {highest}, standard deviation {deviation}"
    )?;

    let mut bands = [0_usize; 10];
    for grade in grades {
        bands[(grade as usize / 10).min(9)] += 1;
    }
    let scale = bands.into_iter().fold(LONGEST_BAR, usize::max);
    for (band, count) in bands.into_iter().enumerate().rev() {
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(scale));
        let line = format!("  from {:>2} {count:>5}  {bar}", 10 * band);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_are_those_worked_by_hand() {
        let mut out = Vec::new();
        write_for(&mut out, vec![100.0, 9.5, 90.0, 60.5]).unwrap();
        let text = String::from_utf8(out).unwrap();
        let lines: Vec<_> = text.trim().lines().collect();
        assert_eq!(
            lines[0],
            "The class's 4 grades: mean 65, median 75.25, range 9.5 to 100, standard deviation 35.18"
        );
        assert_eq!(lines[1], "  from 90     2  ##");
        assert_eq!(lines[2], "  from 80     0");
        assert_eq!(lines[10], "  from  0     1  #");
    }
}
