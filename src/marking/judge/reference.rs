//! What the outputs for one valid map are judged against. A whole class shares it.

use std::sync::OnceLock;

use crate::grid::Grid;
use crate::island::report::text::write as write_tables;
use crate::island::{Map, Results, Settings};
use crate::marking::PerTable;
use crate::marking::diagnosis::Diagnoser;
use crate::rng::Generator;
use crate::walk::{Sampling, UNWATCHED};

#[derive(Debug)]
pub struct Reference {
    pub(super) diagnoser: Diagnoser,
    /// For each generator, sampled when first needed.
    tables: [OnceLock<PerTable<Grid<f64>>>; Generator::ALL.len()],
    output: OnceLock<String>,
}

impl Reference {
    pub(super) fn new(map: Map) -> Self {
        Self {
            diagnoser: Diagnoser::new(map),
            tables: Default::default(),
            output: OnceLock::new(),
        }
    }

    pub(super) fn map(&self) -> &Map {
        self.diagnoser.map()
    }

    fn results(&self, generator: Generator) -> Results<'_> {
        let sampling = Sampling {
            generator,
            ..Settings::COURSEWORK_SAMPLING
        };
        Settings::COURSEWORK.sample(self.map(), sampling, UNWATCHED)
    }

    /// What a right program prints on Linux.
    pub(super) fn output(&self) -> &str {
        self.output.get_or_init(|| {
            let mut bytes = Vec::new();
            // Writing to memory cannot fail.
            let _ = write_tables(&mut bytes, &self.results(Generator::Glibc), None);
            String::from_utf8_lossy(&bytes).into_owned()
        })
    }

    pub(super) fn tables(&self, generator: Generator) -> &PerTable<Grid<f64>> {
        self.tables[generator as usize].get_or_init(|| {
            let results = self.results(generator);
            std::array::from_fn(|table| results.tables[table].values.clone())
        })
    }
}
