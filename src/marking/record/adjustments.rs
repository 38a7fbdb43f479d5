//! Reading `adjustments.csv`, as a spreadsheet saves it or a person types it.

use itertools::Itertools;

use crate::marking::Adjustment;
use crate::text::sheet::{Row, Sheet};
use crate::text::{decode, excerpt};

pub const ADJUSTMENTS: &str = "adjustments.csv";
pub const HEADER: [&str; 4] = ["id", "grade_percent", "penalty_percent", "reason"];
pub const MAX_BYTES: u64 = 8 << 20;

pub struct AdjustmentRow {
    pub number: usize,
    pub id: String,
    pub adjustment: Adjustment,
}

/// The error is the cause, with its line.
pub fn read(bytes: Vec<u8>) -> Result<Vec<AdjustmentRow>, String> {
    if decode(&bytes).trim().is_empty() {
        return Ok(Vec::new());
    }
    let sheet = Sheet::read(bytes, &HEADER[..1]).map_err(|error| error.to_string())?;
    let plain = |header: &String| header.to_lowercase().replace([' ', '-'], "_");
    let headers = sheet.headers().iter().map(plain).collect_vec();
    let columns = HEADER.map(|name| headers.iter().position(|header| header == name));
    // Other columns may be added, but a misspelt header would hide a decision.
    let is_ours = |header: &&String| HEADER.contains(&header.as_str());
    let has_other = headers.iter().any(|own| !own.is_empty() && !is_ours(&own));
    if !headers.iter().filter(is_ours).all_unique() || (has_other && columns.contains(&None)) {
        let (line, header) = (sheet.line_of(&sheet.header), HEADER.join(","));
        return Err(format!("line {line}: the header must be {header}"));
    }
    let is_filled = |row: &&Row| (0..row.len()).any(|column| !sheet.text(row, column).is_empty());
    let rows = sheet.rows.iter().filter(is_filled);
    rows.map(|row| line(&sheet, row, columns)).collect()
}

fn line(sheet: &Sheet, row: &Row, columns: [Option<usize>; 4]) -> Result<AdjustmentRow, String> {
    let number = sheet.line_of(row);
    let [id, grade, penalty, mut reason] =
        columns.map(|column| column.map(|at| sheet.text(row, at)).unwrap_or_default());
    // A reason may hold the separator. A reason that is only a number is more likely the penalty's decimals.
    let last = sheet.header.len() - 1;
    if columns[3] == Some(last) && reason.contains(char::is_alphabetic) {
        let mut pieces = (last..row.len())
            .map(|at| sheet.text(row, at))
            .filter(|piece| !piece.is_empty());
        reason = pieces.join(&format!("{} ", char::from(sheet.separator)));
    } else {
        sheet.ensure_fits(row).map_err(|error| error.to_string())?;
    }
    if id.is_empty() {
        return Err(format!("line {number}: there is no id"));
    }
    let percent =
        |text: &str, header| match text.trim_end_matches('%').trim().replace(',', ".").parse() {
            _ if text.is_empty() => Ok(None),
            Ok(value) if (0.0..=100.0).contains(&value) => Ok(Some(f64::abs(value))),
            _ => Err(format!(
                "line {number}: {header} is \"{}\"; give a number from 0 to 100",
                excerpt(text)
            )),
        };
    let adjustment = Adjustment {
        grade_percent: percent(&grade, HEADER[1])?,
        penalty_percent: percent(&penalty, HEADER[2])?,
        reason,
    };
    Ok(AdjustmentRow {
        number,
        id,
        adjustment,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::utf16::Utf16;

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let expected = Adjustment {
            grade_percent: Some(62.5),
            penalty_percent: Some(10.0),
            reason: "Café, late".into(),
        };
        let clean = "id,grade_percent,penalty_percent,reason\n7,62.5,10,\"Café, late\"\n";
        for bytes in [
            clean.into(),
            Utf16::LittleEndian.encode(&format!("\u{FEFF}{clean}")),
            b"sep=;\r\nID;Grade Percent;PENALTY_PERCENT;Reason\r\n;;;\r\n7;62,5;10 %;Caf\xE9, late\r\n\r\n".into(),
            "Decisions\n\nname\tpenalty_percent\tgrade_percent\treason\tid\nAnn\t10%\t62.50%\tCafé, late\t7".into(),
            "id, grade_percent, penalty_percent, reason\r7, \"62,5\", 10, Café, late".into(),
        ] {
            let AdjustmentRow { id, adjustment, .. } = &read(bytes).unwrap()[0];

            assert_eq!((id.as_str(), adjustment), ("7", &expected));
        }
    }

    #[test]
    fn a_doubtful_row_is_refused_with_its_line() {
        for row in [
            "7,101,,",
            "7,,-5,",
            "7,nan,,",
            "7,ten,,",
            ",50,,",
            "7,62,5,,Late",
            "7,,7,5,Late",
        ] {
            let cause = read(format!("{}\n\n{row}", HEADER.join(",")).into())
                .err()
                .expect(row);
            assert!(cause.starts_with("line 3"), "{cause}");
        }
        assert!(read("id,grade_percent,penalty,reason\n".into()).is_err());
    }
}
