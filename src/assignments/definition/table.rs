//! One table of a TOML file, whose keys remember their lines and say what they allow.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::{Spanned, Value};

pub const MISPLACED: &str = "move this key above the first line in [brackets]";

pub type Entries = BTreeMap<Spanned<String>, Value>;

/// What is wrong, and at which byte of the file. A missing key has no place.
pub struct Fault {
    pub at: Option<usize>,
    pub cause: String,
}

pub struct Table {
    entries: Entries,
    /// The keys that have been asked for, which are all that the table may have.
    known: Vec<&'static str>,
}

impl Table {
    pub fn new(entries: Entries) -> Self {
        Self {
            entries,
            known: Vec::new(),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn fault(&self, key: &str, cause: impl Into<String>) -> Fault {
        let entry = self.entries.get_key_value(key);
        Fault {
            at: entry.map(|(key, _)| key.span().start),
            cause: cause.into(),
        }
    }

    /// `read` gives `None` for a value that is not `allowed`.
    pub fn get<T>(
        &mut self,
        key: &'static str,
        allowed: impl Display,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        self.known.push(key);
        let value = self.entries.get(key);
        value
            .map(|value| read(value).ok_or_else(|| self.fault(key, format!("give {allowed}"))))
            .transpose()
    }

    pub fn whole(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, Fault> {
        let (least, most) = (range.start(), range.end());
        let allowed = format!("a whole number from {least} to {most}, without quotes");
        self.get(key, allowed, |value| {
            let number = as_number(value).filter(|number| number.fract() == 0.0)?;
            u32::try_from(number as i64)
                .ok()
                .filter(|number| range.contains(number))
        })
    }

    pub fn number(
        &mut self,
        key: &'static str,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>, Fault> {
        let (least, most) = (range.start(), range.end());
        let allowed = format!("a number from {least} to {most}, without quotes");
        self.get(key, allowed, |value| {
            as_number(value).filter(|number| range.contains(number))
        })
    }

    pub fn text(
        &mut self,
        key: &'static str,
        allowed: impl Display,
        is_allowed: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Fault> {
        let read = |value: &Value| {
            let text = value.as_str()?;
            is_allowed(text).then(|| text.to_owned())
        };
        match self.get(key, format!("{allowed}, in quotes"), read)? {
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err(self.fault(key, "this text is not UTF-8; save the file as UTF-8"))
            }
            text => Ok(text),
        }
    }

    /// Allows a table under `key`, with a line for each `noun`. Its entries are read separately.
    pub fn allow_table(&mut self, key: &'static str, noun: &str) -> Result<(), Fault> {
        let allowed = format!("a table: a line [{key}], then a line for each {noun}");
        self.get(key, allowed, |value| value.is_table().then_some(()))?;
        Ok(())
    }

    pub fn knows(&self, key: &str) -> bool {
        self.known.contains(&key)
    }

    /// Refuses the first key that has not been asked for. `cause` is given that key, and a list of the others.
    pub fn finish(&self, cause: impl Fn(&str, &str) -> String) -> Result<(), Fault> {
        let unknown = self.entries.keys().filter(|key| !self.knows(key.get_ref()));
        match unknown.map(|key| (key.span().start, key.get_ref())).min() {
            Some((_, key)) => Err(self.fault(key, cause(key, &self.known.join(", ")))),
            None => Ok(()),
        }
    }

    /// As [`Self::finish`], for a table in brackets whose keys each name a `noun`. `top` is the file's own table.
    pub fn finish_under(&self, top: &Self, noun: &str) -> Result<(), Fault> {
        self.finish(|key, known| match top.knows(key) {
            true => format!("this is not a {noun}; {MISPLACED}"),
            false => format!("there is no such {noun}; the {noun}s are {known}"),
        })
    }
}

fn as_number(value: &Value) -> Option<f64> {
    value
        .as_float()
        .or(value.as_integer().map(|number| number as f64))
}

/// The name must not clash with the shim's own files, which are in the same folder.
pub fn is_file_name(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(char::is_alphanumeric)
        && !name.to_lowercase().starts_with("shim")
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "._- ".contains(c))
}
