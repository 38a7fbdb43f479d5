//! `results/ID.json`: what was found out about one student's program.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::folder::Folder;
use super::{Entry, RecordError};
use crate::marking::Examination;
use crate::marking::intake::{Hash, Stem};

const CHECKSUM: &str = "checksum";

#[derive(Serialize, Deserialize)]
pub struct StoredResult {
    pub version: u64,
    pub assignment: String,
    /// A lost index is made again from these entries.
    pub entry: Entry,
    /// The hash of all that the examination depends on.
    pub depends_on: Hash,
    /// The command of `--wrap` that the examination was made under.
    pub wrapper: Option<String>,
    pub examination: Examination,
}

pub fn file_of(stem: &Stem) -> String {
    format!("results/{stem}.json")
}

impl StoredResult {
    /// Gives `None` if the file is missing, damaged or edited.
    pub fn read(folder: &Folder, name: &str) -> Result<Option<Self>, RecordError> {
        let checked = |mut json: Value| {
            let checksum: Hash =
                serde_json::from_value(json.as_object_mut()?.shift_remove(CHECKSUM)?).ok()?;
            let is_whole = checksum == Hash::of(json.to_string());
            serde_json::from_value(json).ok().filter(|_| is_whole)
        };
        let bytes = folder.read(name)?;
        let json = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Ok(json.and_then(checked))
    }

    pub fn write(&self, folder: &Folder) -> Result<(), RecordError> {
        let name = file_of(&self.entry.stem);
        let mut json = serde_json::to_value(self).map_err(|error| folder.error(&name, error))?;
        json[CHECKSUM] = serde_json::json!(Hash::of(json.to_string()));
        folder.write_json(&name, &json)
    }
}
