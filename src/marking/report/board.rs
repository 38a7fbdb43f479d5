//! `report.txt`: the whole record, for an exam board.

use std::io::{self, Write};

use itertools::Itertools;

use super::{checklist, figures};
use crate::marking::intake::name_with_id;
use crate::marking::{Adjustment, MarkingState, ReportCard};
use crate::text::{counted, printable};

const LATE: &str = "Late, with no row";

/// What a list says of a student, if the student is on it.
type Entry = fn(&ReportCard) -> Option<String>;

pub fn write(out: &mut impl Write, class: &[ReportCard], knows_lateness: bool) -> io::Result<()> {
    let students = counted(class.len(), "student");
    writeln!(
        out,
        "{students}. Grades are out of 100, and the figures include any that are held."
    )?;
    figures::write(out, class)?;
    checklist::write_by_rule(out, class)?;
    let mut class = class.iter().collect_vec();
    class.sort_by_key(|card| (&card.name, &card.id));
    let lists: [(_, Entry); 6] = [
        ("Adjusted", decisions),
        ("Held", |card| Some(card.held_for.as_ref()?.join("; "))),
        ("Still to look at", |card| {
            Some(card.needs_look().join("; ")).filter(|why| !why.is_empty())
        }),
        (LATE, |card| {
            (card.receipt.is_late && card.shown_adjustment().is_none()).then(String::new)
        }),
        ("Absent", |card| {
            (card.standing == MarkingState::Absent).then(String::new)
        }),
        ("Everyone", |_| Some(String::new())),
    ];
    for (title, entry) in lists {
        let listed = class
            .iter()
            .filter_map(|card| Some((card, entry(card)?)))
            .collect_vec();
        match title {
            LATE if !knows_lateness => writeln!(
                out,
                "\nLateness is not known for this download, so check it in the learning system."
            )?,
            _ => writeln!(out, "\n{title} ({}):", listed.len())?,
        }
        for (card, more) in listed {
            let grade =
                (card.grade_for_record()).map_or("no grade".into(), |grade| grade.to_string());
            let line = format!("  {}: {grade}; {more}", name_with_id(&card.name, &card.id));
            writeln!(out, "{}", printable(line.trim_end_matches("; ")))?;
        }
    }
    Ok(())
}

/// What staff changed, and then why.
fn decisions(card: &ReportCard) -> Option<String> {
    let adjustment = card.shown_adjustment();
    let mut parts = Vec::from_iter(adjustment.iter().map(Adjustment::change));
    parts.extend(card.mending.iter().map(|_| "mended".into()));
    let reasons = adjustment.iter().flat_map(Adjustment::reasons);
    parts.extend(reasons.map(String::from));
    (!parts.is_empty()).then(|| parts.join("; "))
}
