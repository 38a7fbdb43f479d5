//! The rules that are read from the shim's log of calls: `file-name` and `seed`.

use super::experiments::{Lab, Observation};
use crate::assignments::shim::{Draws, Log};
use crate::island::Coursework;
use crate::marking::{Finding, MachineError};
use crate::text::excerpt;

/// `seen` is a run on a valid map, and `log` is its log.
pub fn file_name_fault(
    lab: &Lab,
    log: &Log,
    seen: &Observation,
) -> Result<Option<String>, MachineError> {
    let right = &lab.coursework().map_file;
    if log
        .names_read
        .iter()
        .any(|name| name.trim_start_matches("./") == right)
    {
        return Ok(None);
    }
    // A program can find the file by another path, or without fopen.
    let without_map = lab.observe_file(None, Draws::Script(&[0]))?;
    let yours = match log.names_read.first() {
        _ if without_map.run.stdout != seen.run.stdout && !without_map.has_a_table() => {
            return Ok(None);
        }
        Some(name) => format!("Yours asks for \"{}\".", excerpt(name)),
        None if seen.run.status().is_some() => {
            "Yours opens no file, and does the same with no map at all.".into()
        }
        None => return Ok(None),
    };
    Ok(Some(format!(
        "A right program opens \"{right}\", in the folder where it runs. {yours} Give fopen exactly that name, with no folder."
    )))
}

pub fn judge_seed(log: &Log, &Coursework { seed, .. }: &Coursework) -> Finding {
    let yours = match log {
        Log { seedings: 0, .. } => "Yours never calls srand.".into(),
        // The value is left out: one taken from the clock would make the report differ from run to run.
        Log { first_seed, .. } if *first_seed != seed => "Yours gives srand another number.".into(),
        Log {
            draws_before_seeding: 1..,
            ..
        } => "Yours calls rand() before srand.".into(),
        Log { seedings: 2.., .. } => format!(
            "Yours calls srand {} times on one map, and each call starts the same numbers again.",
            log.seedings
        ),
        _ => return Finding::PASS,
    };
    Finding::fail(format!(
        "A right program calls srand({seed}) once, before any rand(). {yours} Put that one call at the top of main."
    ))
}
