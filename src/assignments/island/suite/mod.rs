//! The cases that a submission is run on.

mod files;
mod generate;

#[cfg(test)]
pub use generate::valid_maps;

use super::judge::Expected;
use crate::island::Coursework;

/// The seed of the built-in suite.
const BUILT_IN_SEED: u64 = 10_036;
/// A case whose name begins so is one that the assignment does not settle.
const DEBATABLE: &str = "debatable-";

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// `None` runs the program with no map at all.
    pub file: Option<Vec<u8>>,
    pub expected: Expected,
}

impl Case {
    pub fn new(name: String, file: Option<Vec<u8>>, coursework: &Coursework) -> Self {
        let expected = file.as_deref().map_or_else(
            || Expected::refusal("there is no map", coursework),
            |file| Expected::of_file(file, coursework),
        );
        Self {
            name,
            file,
            expected,
        }
    }

    pub fn is_debatable(&self) -> bool {
        self.name.starts_with(DEBATABLE)
    }
}

#[derive(Debug, Clone)]
pub struct Suite {
    pub cases: Vec<Case>,
}

impl Suite {
    /// A few cases that no suite has: two valid maps that between them use every rule of the walk, and
    /// the invalid ones that most often overflow an array.
    pub fn unseen(coursework: &Coursework) -> Vec<Case> {
        let longer = format!("invalid-{}-rows", coursework.size.rows + 1);
        let names = [
            "valid-coast",
            "valid-pocket",
            &longer,
            "invalid-long-row",
            "invalid-one-line",
            "invalid-empty",
        ];
        let mut cases = Self::generate(BUILT_IN_SEED + 1, coursework).cases;
        cases.retain(|case| names.contains(&case.name.as_str()));
        cases
    }

    /// The course's own map where it has the right size, then a generated suite that never changes.
    pub fn built_in(coursework: &Coursework) -> Self {
        let file = include_bytes!("../../../../maps/island_map.txt").to_vec();
        let own = Some(Case::new("valid-assignment".into(), Some(file), coursework))
            .filter(|case| case.expected.map().is_some());
        Self {
            cases: own
                .into_iter()
                .chain(Self::generate(BUILT_IN_SEED, coursework).cases)
                .collect(),
        }
    }
}
