//! The rules that are read from the shim's log of calls: `file-name` and `seed`.

use crate::assignments::island::evidence::{Evidence, FileUse};
use crate::assignments::shim::Log;
use crate::island::Coursework;
use crate::marking::{Fault, Finding};
use crate::text::excerpt;

pub fn file_name(evidence: &Evidence, coursework: &Coursework) -> Finding {
    let yours = match evidence.scripted_runs().map(|runs| &runs.file_use) {
        None | Some(FileUse::Unknown) => return Finding::Untested,
        Some(FileUse::Right) => return Finding::Pass,
        Some(FileUse::AsksFor(name)) => format!("Yours asks for \"{}\".", excerpt(name)),
        Some(FileUse::OpensNone) => {
            "Yours opens no file, and does the same with no map at all.".into()
        }
    };
    let text = format!(
        "A right program opens \"{}\", in the folder where it runs. {yours}",
        coursework.map_file
    );
    Fault::new(text, "Give fopen exactly that name, with no folder.").into()
}

pub fn seed(log: Option<&Log>, seed: u32) -> Finding {
    let yours = match log {
        None => return Finding::Untested,
        Some(Log { seedings: 0, .. }) => "Yours never calls srand.".into(),
        // The value is left out: one taken from the clock would make the report differ from run to run.
        Some(log) if log.first_seed != seed => "Yours gives srand another number.".into(),
        Some(log) if log.draws_before_seeding > 0 => "Yours calls rand() before srand.".into(),
        Some(Log {
            seedings: count @ 2..,
            ..
        }) => {
            format!(
                "Yours calls srand {count} times on one map, and each call starts the same numbers again."
            )
        }
        Some(_) => return Finding::Pass,
    };
    let text = format!("A right program calls srand({seed}) once, before any rand(). {yours}");
    Fault::new(text, "Put that one call at the top of main.").into()
}
