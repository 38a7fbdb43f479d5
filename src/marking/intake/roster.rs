//! The students who are known before a download is read. The roster settles names that have two readings.

use std::collections::HashMap;

/// Each student's name, by id. Ids are compared without their case.
#[derive(Debug, Default)]
pub struct Roster(HashMap<String, String>);

impl Roster {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, id: &str) -> bool {
        self.name(id).is_some()
    }

    pub fn name(&self, id: &str) -> Option<&str> {
        self.0.get(&id.to_lowercase()).map(String::as_str)
    }

    /// A student who is known already keeps the first name.
    pub fn add(&mut self, id: &str, name: &str) {
        self.0.entry(id.to_lowercase()).or_insert(name.into());
    }
}
