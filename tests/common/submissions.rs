//! Submissions and suites to mark.

use std::io::{Cursor, Write};

use serde_json::Value;

use super::scratch::{EXAMPLE, Scratch, project_text};

pub type Files<'a> = [(&'a str, Vec<u8>)];

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Scratch {
    pub fn submit(&self, file: &str, preamble: &str) {
        self.write(
            file,
            format!(
                "{preamble}\n{}",
                project_text("tests/programs/coursework.c")
            ),
        );
    }

    #[cfg(unix)]
    pub fn submit_script(&self, file: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;

        self.write(file, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// The suite `small` has the example map and an invalid one, with no golden files.
    pub fn with_small_suite() -> Self {
        let scratch = Self::new();
        scratch.write("small/a-valid/island_map.txt", EXAMPLE);
        scratch.write("small/b-invalid.txt", "L");
        scratch
    }

    /// Students whose programs do not compile, and so get 0 quickly.
    pub fn with_class(files: &[&str]) -> Self {
        let scratch = Self::new();
        for file in files {
            scratch.write(&format!("class/{file}"), "#error");
        }
        scratch
    }

    pub fn mark(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("mark {arguments} --format json")).json()["submissions"]
            .as_array()
            .unwrap()
            .clone()
    }
}
