//! `mark`, and the submissions and the suite that its tests share.

mod machine;
mod processes;
mod scores;

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::scratch::{EXAMPLE, Scratch, project_text};

impl Scratch {
    fn submit(&self, file: &str, preamble: &str) {
        self.write(
            file,
            format!(
                "{preamble}\n{}",
                project_text("tests/programs/coursework.c")
            ),
        );
    }

    fn submit_script(&self, file: &str, script: &str) {
        self.write(file, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// The suite `small` has the example map and an invalid one, with no golden files.
    fn with_small_suite() -> Self {
        let scratch = Self::new();
        scratch.write("small/a-valid/island_map.txt", EXAMPLE);
        scratch.write("small/b-invalid.txt", "L");
        scratch
    }

    fn mark(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("mark {arguments} --format json")).json()["submissions"]
            .as_array()
            .unwrap()
            .clone()
    }
}
