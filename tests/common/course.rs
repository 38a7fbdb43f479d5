//! A small course, and its record.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::read_to_string;
use std::sync::LazyLock;

use super::scratch::{Ran, Scratch};

pub const HEADER: &str = "id,grade_percent,penalty_percent,reason\n";
pub const FLAGS: &str = "--suite small --gradebook book.csv --column Island --no-hold --out out";
pub const BOOK: &str = "Student,ID,Island (7)\nPoints Possible,,40\nAnn Lee,101,\nBo Ng,102,\nCy Wu,103,\nDi Zed,104,\n";

pub static COURSE: LazyLock<Course> = LazyLock::new(|| {
    let scratch = Scratch::with_unmarked_course();
    let first_run = scratch.update("class");
    let read = |name: String| (name.clone(), fs::read(scratch.path(&name)).unwrap());
    let files = scratch.files_in(".").into_iter().map(read).collect();
    Course { first_run, files }
});

pub struct Course {
    pub first_run: Ran,
    files: Vec<(String, Vec<u8>)>,
}

impl Scratch {
    /// `class` has a right program, one that costs 13 points, and one that does not compile. 104 sent nothing.
    pub fn with_unmarked_course() -> Self {
        let scratch = Self::with_small_suite();
        scratch.write("book.csv", BOOK);
        scratch.submit("class/ann_101_9001_coursework.c", "");
        scratch.submit("class/bo_102_9002_coursework.c", "#define ONE_STEP_TOO_FEW");
        scratch.submit("class/cy_103_9003_coursework.c", "#error <stdio.h>");
        // The sanitizers are missing on Windows, and these rules must not change the grades.
        scratch.write(
            "course.toml",
            "kind = 'island'\n[points]\nmemory = 0\nexit = 7\n",
        );
        scratch
    }

    /// The same course with its record in `out`. It is marked once, and each test gets a copy.
    pub fn with_course() -> Self {
        let scratch = Self::new();
        for (name, bytes) in &COURSE.files {
            scratch.write(name, bytes);
        }
        scratch
    }

    pub fn update(&self, download: &str) -> Ran {
        self.run(&format!("mark {download} --assignment course.toml {FLAGS}"))
    }

    /// The last cell of each student in Canvas's `book.csv`, once Canvas has taken the upload.
    pub fn grades(&self) -> Vec<String> {
        let cells = |file: &str| {
            let id_and_grade = |row: &str| {
                let cells: Vec<_> = row.split(',').collect();
                (cells[1].to_owned(), cells[cells.len() - 1].to_owned())
            };
            Vec::from_iter(self.read(file).lines().skip(2).map(id_and_grade))
        };
        let upload: HashMap<_, _> = cells("out/book.csv").into_iter().collect();
        let after_upload = |(id, old)| upload.get(&id).cloned().unwrap_or(old);
        cells("book.csv").into_iter().map(after_upload).collect()
    }

    pub fn summary_of(&self, id: &str) -> HashMap<String, String> {
        let mut summary = csv::Reader::from_path(self.path("out/summary.csv")).unwrap();
        let mut rows = summary
            .deserialize::<HashMap<String, String>>()
            .map(Result::unwrap);
        rows.find(|row| row["id"] == id).expect(id)
    }

    /// The text of each file in a folder of `out/kept`.
    pub fn kept(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(&format!("out/kept/{folder}"))).unwrap();
        files
            .flat_map(|file| fs::read_to_string(file.unwrap().path()))
            .collect()
    }

    pub fn adjust(&self, rows: &str) {
        self.write("out/adjustments.csv", format!("{HEADER}{rows}"));
    }

    pub fn feedback_zip(&self) -> BTreeMap<String, String> {
        let mut zip =
            zip::ZipArchive::new(std::fs::File::open(self.path("out/feedback.zip")).unwrap())
                .unwrap();
        let count = zip.len();
        let file = |index| {
            let file = zip.by_index(index).unwrap();
            (
                String::from_utf8_lossy(file.name_raw()).into(),
                read_to_string(file).unwrap(),
            )
        };
        (0..count).map(file).collect()
    }
}
