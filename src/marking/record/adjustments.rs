//! Reading `adjustments.csv`, as a spreadsheet saves it or a person types it.

use itertools::Itertools;

use crate::marking::{GradeChange, Ruling};
use crate::text::sheet::{Row, Sheet};
use crate::text::{decode, excerpt};

pub const ADJUSTMENTS: &str = "adjustments.csv";
pub const HEADER: [&str; 4] = ["id", "grade_percent", "penalty_percent", "reason"];
pub const MAX_BYTES: u64 = 8 << 20;

#[derive(Clone)]
pub struct AdjustmentRow {
    pub number: usize,
    /// The row as it was typed.
    pub text: String,
    pub id: String,
    pub ruling: Ruling,
}

/// The error is the cause, with its line. `ids` are those of the class, in lower case.
pub fn read(bytes: Vec<u8>, ids: &[String]) -> Result<Vec<AdjustmentRow>, String> {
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
    let is_filled = |row: &&Row| sheet.texts(row).any(|text| !text.is_empty());
    let rows = sheet.rows.iter().filter(is_filled);
    rows.map(|row| match swallows_a_row(&sheet, row, columns[3], ids) {
        true => Err(format!(
            "line {}: another row seems to run on from this one; give each row a line of its own, put quotes round a reason that has numbers between commas, and close \
             any quote",
            sheet.line_of(row)
        )),
        false => line(&sheet, row, columns),
    })
    .collect()
}

/// A row that was added after a missing newline, or after an open quote, becomes part of the row before.
fn swallows_a_row(sheet: &Sheet, row: &Row, reason: Option<usize>, ids: &[String]) -> bool {
    let could_be_grade =
        |piece: &str| number(piece).is_some() || grade_change(piece.trim()).is_ok();
    let ends_with_id = |piece: &str| {
        let piece = piece.to_lowercase();
        let mut before = ids.iter().filter_map(|id| piece.strip_suffix(id));
        before.any(|text| !text.ends_with(' '))
    };
    // Prose has a space after each comma, and no empty piece.
    let holds_a_row = |text: &str| {
        let pieces = text
            .trim_end_matches([' ', ',', ';', '\t'])
            .split(char::from(sheet.separator));
        pieces.tuple_windows().any(|(before, piece)| {
            let is_prose = piece.starts_with(' ') && !piece.trim().is_empty();
            could_be_grade(piece) && (!is_prose || ends_with_id(before))
        })
    };
    let (cell, last) = (|column| sheet.text(row, column), sheet.header.len() - 1);
    let runs_into_own_column =
        |at| ends_with_id(&cell(at)) && !cell(at + 1).is_empty() && could_be_grade(&cell(at + 1));
    sheet
        .texts(row)
        .any(|text| text.contains(['\n', '\r']) && holds_a_row(&text))
        || (row.len() > last + 1
            && (holds_a_row(&sheet.rest_of(row, last)) || reason.is_some_and(runs_into_own_column)))
}

fn number(text: &str) -> Option<f64> {
    text.trim_end_matches('%')
        .trim()
        .replace(',', ".")
        .parse()
        .ok()
}

/// The error is what to give instead.
fn percent(text: &str) -> Result<Option<f64>, String> {
    match number(text) {
        _ if text.is_empty() => Ok(None),
        Some(value) if (0.0..=100.0).contains(&value) => Ok(Some(value.abs())),
        _ => Err("give a number from 0 to 100".into()),
    }
}

fn grade_change(text: &str) -> Result<Option<GradeChange>, String> {
    let text = text.to_lowercase();
    let added = text.strip_prefix("add").and_then(number);
    match (added, number(&text)) {
        _ if text == "hold" => Ok(Some(GradeChange::Hold)),
        (Some(more), _) if more.abs() <= 100.0 => Ok(Some(GradeChange::Add(more))),
        (_, Some(more)) if text.starts_with('+') || more < 0.0 => Err(format!(
            "to change the grade by that much, write add {more}"
        )),
        _ => match percent(&text) {
            Ok(grade) => Ok(grade.map(GradeChange::Set)),
            Err(advice) => Err(format!("{advice}, or add N, or hold")),
        },
    }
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
    let refusal = |header: &str, text: &str, advice: String| {
        format!("line {number}: {header} is \"{}\"; {advice}", excerpt(text))
    };
    let ruling = Ruling {
        grade: grade_change(&grade).map_err(|advice| refusal(HEADER[1], &grade, advice))?,
        penalty_percent: percent(&penalty)
            .map_err(|advice| refusal(HEADER[2], &penalty, advice))?,
        reason,
    };
    if !ruling.is_hold() && asks_for_hold(&ruling.reason) {
        let advice = format!(
            "to hold the student, write {}; otherwise begin the reason with another word",
            [&excerpt(&id), "hold", "", "REASON"].join(&char::from(sheet.separator).to_string())
        );
        return Err(refusal(HEADER[3], &ruling.reason, advice));
    }
    let text = sheet.rest_of(row, 0);
    Ok(AdjustmentRow {
        number,
        text,
        id,
        ruling,
    })
}

/// `Hold: referred` and `On hold` ask for a hold, and `Hold lifted` does not.
fn asks_for_hold(reason: &str) -> bool {
    let reason = reason.to_lowercase();
    let words = reason.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| !["", "on"].contains(word));
    matches!(words.next(), Some("hold" | "held"))
        && !matches!(
            words.next(),
            Some("lifted" | "ended" | "released" | "removed")
        )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::utf16::Utf16;

    /// Reads `rest` after the usual header, for a class that has the id 8.
    fn read_after_header(rest: &str) -> Result<Vec<AdjustmentRow>, String> {
        read((HEADER.join(",") + rest).into(), &["8".into()])
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let expected = Ruling {
            grade: Some(GradeChange::Set(62.5)),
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
            let AdjustmentRow { id, ruling, .. } = &read(bytes, &[]).unwrap()[0];

            assert_eq!((id.as_str(), ruling), ("7", &expected));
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
            "7,+6,,",
            "7,add,,",
            "7,,,Hold: referred",
            "7,,10,on hold",
            "7,70,,By hand8,60",
            "7,70,,By hand 8,60,10,Private",
            "7,70,,By hand8,+6,,Appeal",
            "7,70,,By hand99,,10,Late",
            "7,70,,\"Late, again\"8,hold,,Panel",
            "7,70,,\"Late\n8,60,,\"Upheld, at last\"",
        ] {
            let cause = read_after_header(&format!("\n\n{row}")).err().expect(row);
            assert!(cause.starts_with("line 3"), "{cause}");
        }
        assert!(read_after_header(",notes\n7,50,,By hand8,hold,,").is_err());
        assert!(read_after_header(",days\n7,,10,Late for CW8,2\n7,,,Hold lifted").is_ok());
        assert!(read("id,grade_percent,penalty,reason\n".into(), &[]).is_err());
    }

    #[test]
    fn a_reason_may_hold_commas_numbers_and_lines() {
        for reason in [
            "Late, by 2 days",
            "See parts 8, 9, 10",
            "Good,,,",
            "\"One, two\nthree\"",
        ] {
            let rows = read_after_header(&format!("\n7,add -6,,{reason}")).expect(reason);
            assert_eq!(rows[0].ruling.grade, Some(GradeChange::Add(-6.0)));
        }
    }
}
