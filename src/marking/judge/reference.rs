//! What the outputs for one valid map are judged against. A whole class shares it.

use std::sync::OnceLock;

use crate::grid::Grid;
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
}

impl Reference {
    pub(super) fn new(map: Map) -> Self {
        Self {
            diagnoser: Diagnoser::new(map),
            tables: Default::default(),
        }
    }

    pub(super) fn map(&self) -> &Map {
        self.diagnoser.map()
    }

    pub(super) fn results(&self, generator: Generator) -> Results<'_> {
        let sampling = Sampling {
            generator,
            ..Settings::COURSEWORK_SAMPLING
        };
        Settings::COURSEWORK.sample(self.map(), sampling, UNWATCHED)
    }

    pub(super) fn tables(&self, generator: Generator) -> &PerTable<Grid<f64>> {
        self.tables[generator as usize].get_or_init(|| {
            let results = self.results(generator);
            std::array::from_fn(|table| results.tables[table].values.clone())
        })
    }
}
