//! The key of a student in the record.

use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::safe_file_name;

/// The name of a student's files, without their endings. A student's stem never changes.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stem(pub String);

impl Stem {
    /// Makes an id safe and unique. `taken` is in lower case, because a file system may ignore case.
    pub fn unique(id: &str, taken: &mut HashSet<String>) -> Self {
        let id = safe_file_name(id);
        let (mut stem, mut number) = (id.clone(), 1);
        while !taken.insert(stem.to_lowercase()) {
            number += 1;
            stem = format!("{id}-{number}");
        }
        Self(stem)
    }

    /// The record may have been edited, and must still lead to no file outside its folder.
    pub fn is_safe(&self) -> bool {
        !self.0.is_empty() && !self.0.contains(['/', '\\', ':'])
    }
}

impl fmt::Display for Stem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
