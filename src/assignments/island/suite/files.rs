//! A suite as plain files: a folder for each case, with its map and what a right program does.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Case, Suite};
use crate::assignments::island::judge::Expected;
use crate::island::{Coursework, MapFormat};
use crate::marking::MAX_OUTPUT_BYTES;
use crate::text::{decode, is_read_me, read_file, visible_entries};

const OUTPUT_FILE: &str = "expected_output.txt";
const STATUS_FILE: &str = "expected_status.txt";

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct SuiteError {
    path: PathBuf,
    cause: String,
}

fn fault(path: &Path, cause: impl Display) -> SuiteError {
    SuiteError {
        path: path.into(),
        cause: cause.to_string(),
    }
}

impl Suite {
    /// Writes over nothing: `folder` must be new or empty.
    pub fn save(&self, folder: &Path, coursework: &Coursework) -> Result<(), SuiteError> {
        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(fault(folder, "the folder is not empty; name a new one"));
        }
        for case in &self.cases {
            let home = folder.join(&case.name);
            let write = || {
                fs::create_dir_all(&home)?;
                if let Some(file) = &case.file {
                    fs::write(home.join(&*coursework.map_file), file)?;
                }
                fs::write(home.join(OUTPUT_FILE), case.expected.output())?;
                fs::write(
                    home.join(STATUS_FILE),
                    format!("{}\n", case.expected.status()),
                )
            };
            write().map_err(|error| fault(&home, format_args!("cannot write it: {error}")))?;
        }
        Ok(())
    }

    /// Each subfolder is a case, and so is each `.txt` file, as a map. They are taken in order of name.
    /// A case's own folder is a suite of one.
    pub fn load(folder: &Path, coursework: &Coursework) -> Result<Self, SuiteError> {
        if folder.join(OUTPUT_FILE).exists() {
            return Ok(Self {
                cases: vec![load_case(folder, coursework)?],
            });
        }
        let entries = visible_entries(folder)
            .map_err(|error| fault(folder, format_args!("cannot read it: {error}")))?;
        let mut cases = Vec::new();
        for path in entries {
            if path.is_dir() {
                cases.push(load_case(&path, coursework)?);
            } else if path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
                && !is_read_me(&path)
            {
                cases.push(Case::new(
                    path.file_stem()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into(),
                    read_if_present(&path)?,
                    coursework,
                ));
            }
        }
        if cases.is_empty() {
            return Err(fault(
                folder,
                "it holds no cases; `island-escape suite` writes some",
            ));
        }
        Ok(Self { cases })
    }
}

fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, SuiteError> {
    path.exists()
        .then(|| read_file(path, MAX_OUTPUT_BYTES))
        .transpose()
        .map_err(|error| fault(path, error))
}

fn load_case(home: &Path, coursework: &Coursework) -> Result<Case, SuiteError> {
    let name: String = home
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into();
    let (output_path, status_path) = (home.join(OUTPUT_FILE), home.join(STATUS_FILE));
    let (golden, stated) = (
        read_if_present(&output_path)?,
        read_if_present(&status_path)?,
    );
    let mut file = read_if_present(&home.join(&*coursework.map_file))?;
    let has_crlf = |bytes: &Vec<u8>| bytes.windows(2).any(|pair| pair == b"\r\n");
    let is_valid_by_name = golden.is_none() && name.starts_with("valid-");
    if golden.iter().chain(&stated).any(has_crlf) || is_valid_by_name {
        let is_refusal = golden.iter().any(|golden| is_error(golden, coursework));
        file = file.map(|file| without_gits_crlf(file, &name, is_refusal, coursework));
    }
    let mut case = Case::new(name, file, coursework);
    match golden {
        Some(golden) => {
            case.expected = as_golden_says(&case, &golden, coursework).ok_or_else(|| {
                fault(
                    &output_path,
                    "these are not the right numbers for the map beside it",
                )
            })?
        }
        None if case.file.is_none() => {
            return Err(fault(
                home,
                format_args!(
                    "a case needs {}, {OUTPUT_FILE} or both",
                    coursework.map_file
                ),
            ));
        }
        None => {}
    }
    let status = case.expected.status().to_string();
    if stated.is_some_and(|stated| decode(&stated).trim() != status) {
        return Err(fault(
            &status_path,
            format_args!("the status that goes with this case's output is {status}"),
        ));
    }
    Ok(case)
}

/// Git on Windows gives every file CRLF, and a right program refuses such a map. A case about CRLF keeps it.
fn without_gits_crlf(
    map: Vec<u8>,
    name: &str,
    is_refusal: bool,
    coursework: &Coursework,
) -> Vec<u8> {
    let mut mended = map.clone();
    mended.retain(|&byte| byte != b'\r');
    let is_about_crlf = name.to_lowercase().contains("crlf")
        || (is_refusal && coursework.map_format().parse(&mended).is_ok());
    if is_about_crlf { map } else { mended }
}

fn is_error(golden: &[u8], coursework: &Coursework) -> bool {
    decode(golden).trim() == coursework.error_text
}

/// Staff may draw the line between valid and invalid elsewhere than we do, but not change the numbers.
fn as_golden_says(case: &Case, golden: &[u8], coursework: &Coursework) -> Option<Expected> {
    if is_error(golden, coursework) {
        return Some(match &case.expected {
            Expected::Tables(_) => {
                Expected::refusal("this suite counts the map as invalid", coursework)
            }
            refusal => refusal.clone(),
        });
    }
    let map = MapFormat {
        lenient: true,
        ..coursework.map_format()
    }
    .parse(case.file.as_deref()?)
    .ok()?;
    Some(Expected::of_map(map, coursework))
        .filter(|expected| expected.judge(golden, false).numbers.pass())
}
