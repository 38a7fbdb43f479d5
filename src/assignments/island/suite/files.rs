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
                let status = case.expected.status();
                fs::write(home.join(STATUS_FILE), format!("{status}\n"))
            };
            write().map_err(|error| fault(&home, format_args!("cannot write it: {error}")))?;
        }
        Ok(())
    }

    /// Each subfolder is a case, and so is each `.txt` file, as a map. They are taken in order of name.
    /// A case's own folder is a suite of one.
    pub fn load(folder: &Path, coursework: &Coursework) -> Result<Self, SuiteError> {
        if folder.join(OUTPUT_FILE).exists() {
            let cases = vec![load_case(folder, coursework)?];
            return Ok(Self { cases });
        }
        let entries = visible_entries(folder)
            .map_err(|error| fault(folder, format_args!("cannot read it: {error}")))?;
        let mut cases = Vec::new();
        for path in entries {
            let ending = path.extension().unwrap_or_default();
            if path.is_dir() {
                cases.push(load_case(&path, coursework)?);
            } else if ending.eq_ignore_ascii_case("txt") && !is_read_me(&path) {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                cases.push(Case::new(name.into(), read_if_present(&path)?, coursework));
            }
        }
        if cases.is_empty() {
            let cause = "it holds no cases; `island-escape suite` writes some";
            return Err(fault(folder, cause));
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
    let name = home.file_name().unwrap_or_default().to_string_lossy();
    let (output_path, status_path) = (home.join(OUTPUT_FILE), home.join(STATUS_FILE));
    let golden = read_if_present(&output_path)?;
    let stated = read_if_present(&status_path)?;
    let mut file = read_if_present(&home.join(&*coursework.map_file))?;
    let has_crlf = |bytes: &Vec<u8>| bytes.windows(2).any(|pair| pair == b"\r\n");
    let is_valid_by_name = golden.is_none() && name.starts_with("valid-");
    if golden.iter().chain(&stated).any(has_crlf) || is_valid_by_name {
        let is_refusal = golden.iter().any(|golden| is_error(golden, coursework));
        file = file.map(|file| without_gits_crlf(file, &name, is_refusal, coursework));
    }
    let mut case = Case::new(name.into(), file, coursework);
    if let Some(golden) = golden {
        let cause = "these are not the right numbers for the map beside it";
        case.expected =
            as_golden_says(&case, &golden, coursework).ok_or_else(|| fault(&output_path, cause))?;
    } else if case.file.is_none() {
        let map_file = &coursework.map_file;
        let cause = format!("a case needs {map_file}, {OUTPUT_FILE} or both");
        return Err(fault(home, cause));
    }
    let status = case.expected.status().to_string();
    if stated.is_some_and(|stated| decode(&stated).trim() != status) {
        let cause = format!("the status that goes with this case's output is {status}");
        return Err(fault(&status_path, cause));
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
    let lenient = MapFormat {
        lenient: true,
        ..coursework.map_format()
    };
    let map = lenient.parse(case.file.as_deref()?).ok()?;
    Some(Expected::of_map(map, coursework))
        .filter(|expected| expected.judge(golden, false).numbers.pass())
}
