//! The cases that a submission is run on.

mod files;
mod generate;

#[cfg(test)]
pub use generate::valid_maps;

use super::Expected;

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
    fn new(name: String, file: Option<Vec<u8>>) -> Self {
        let expected = file.as_deref().map_or_else(
            || Expected::Refusal("there is no map".into()),
            Expected::of_file,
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
    /// The assignment's own map, then a generated suite that never changes.
    pub fn built_in() -> Self {
        let assignment = include_bytes!("../../../maps/island_map.txt");
        let mut cases = vec![Case::new(
            "valid-assignment".into(),
            Some(assignment.to_vec()),
        )];
        cases.extend(Self::generate(BUILT_IN_SEED).cases);
        Self { cases }
    }
}
