//! What the outputs for one valid map are judged against. A whole class shares it.

use std::sync::OnceLock;

use crate::assignments::island::diagnosis::Diagnoser;
use crate::assignments::island::reading::PerTable;
use crate::grid::Grid;
use crate::island::report::text::write as write_tables;
use crate::island::{Coursework, Map, Results, sample};
use crate::progress::NO_PROGRESS;
use crate::rng::Generator;
use crate::walk::Sampling;

#[derive(Debug)]
pub struct Reference {
    pub(super) coursework: Coursework,
    pub(super) diagnoser: Diagnoser,
    /// Each generator's tables are sampled when first needed.
    tables: [OnceLock<PerTable<Grid<f64>>>; Generator::C_LIBRARIES.len()],
    output: OnceLock<String>,
}

impl Reference {
    pub(super) fn new(map: Map, coursework: &Coursework) -> Self {
        Self {
            coursework: coursework.clone(),
            diagnoser: Diagnoser::new(map),
            tables: Default::default(),
            output: OnceLock::new(),
        }
    }

    pub fn map(&self) -> &Map {
        self.diagnoser.map()
    }

    fn results(&self, generator: Generator) -> Results<'_> {
        let sampling = Sampling {
            generator,
            ..self.coursework.sampling()
        };
        let limit = self.coursework.limit();
        sample(self.map(), limit, sampling, false, NO_PROGRESS)
    }

    /// What a right program prints on Linux.
    pub(super) fn output(&self) -> &str {
        self.output.get_or_init(|| self.output_on(Generator::Glibc))
    }

    pub(super) fn output_on(&self, generator: Generator) -> String {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = write_tables(&mut bytes, &self.results(generator), &self.coursework, None);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub(super) fn tables(&self, generator: Generator) -> &PerTable<Grid<f64>> {
        self.tables[generator as usize].get_or_init(|| {
            let results = self.results(generator);
            std::array::from_fn(|table| results.tables[table].values.clone())
        })
    }
}
