//! What a file's name says about the file.

use std::path::Path;

use itertools::Itertools;

use crate::marking::{File, Toolchain};
use crate::text::is_read_me;

/// This limit is longer than any file system allows, and far shorter than a zip does.
const LONGEST_NAME: usize = 1024;
const CPP_ENDINGS: [&str; 4] = ["cpp", "cc", "cxx", "c++"];

/// UTF-8, or else a byte for each letter. The letters of DOS, which old zips use, hardly overlap
/// those of Latin-1, so one table reads both.
pub fn decode_name(bytes: &[u8]) -> String {
    const DOS_FROM_0X80: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";
    let letter = |&byte: &u8| {
        let dos = byte.checked_sub(0x80);
        dos.and_then(|at| DOS_FROM_0X80.chars().nth(at.into()))
            .unwrap_or(byte.into())
    };
    match str::from_utf8(bytes) {
        Ok(name) => name.chars().take(LONGEST_NAME).collect(),
        Err(_) => bytes.iter().map(letter).take(LONGEST_NAME).collect(),
    }
}

/// A name's ending, in lower case and without its dot.
pub fn ending(name: &str) -> String {
    name.rsplit_once('.')
        .map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What systems, archivers and build tools leave among people's files.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "CMakeFiles", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub fn is_other_archive(name: &str) -> bool {
    const ENDINGS: [&str; 10] = [
        "7z", "bz2", "gz", "jar", "rar", "tar", "tgz", "xz", "zipx", "zst",
    ];
    ENDINGS.contains(&ending(name).as_str())
}

/// The name in lower case, without what is added to a second copy: ` (1)`, `-1`, ` 2` or ` - Copy`.
pub fn original_name(name: &str) -> String {
    let name = name.to_lowercase();
    let without_mark = |part: &str| {
        let mut rest = part;
        loop {
            let shorter = without_one_mark(rest).trim_end_matches([' ', '-', '_']);
            if shorter.is_empty() || shorter.len() == rest.len() {
                return rest.to_owned();
            }
            rest = shorter;
        }
    };
    name.split('.').map(without_mark).join(".")
}

fn without_one_mark(part: &str) -> &str {
    let before_number = |text| str::trim_end_matches(text, |c: char| c.is_ascii_digit());
    let in_brackets = part
        .strip_suffix(')')
        .and_then(|rest| before_number(rest).strip_suffix('('));
    let at_end = part.strip_suffix("copy").unwrap_or(before_number(part));
    in_brackets
        .or(at_end.strip_suffix([' ', '-', '_']))
        .unwrap_or(part)
}

/// A name that is one plain file's on every system.
pub fn safe_file_name(name: &str) -> String {
    const LONGEST: usize = 200;
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let mut safe = String::new();
    for c in name.chars() {
        let is_safe = c.is_alphanumeric() || "-_".contains(c) || (c == '.' && !safe.is_empty());
        if safe.len() < LONGEST {
            safe.push(if is_safe { c } else { '_' });
        }
    }
    let word = safe.split('.').next().unwrap_or_default().to_lowercase();
    if safe.is_empty() || DEVICES.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit())) {
        safe.insert(0, '_');
    }
    safe
}

/// How plainly a name is that of the program, the plainest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Asked,
    /// `coursework (1).c`
    Copy,
    /// `coursework.c.txt`, `coursework.cpp`
    AskedWithOtherEnding,
    /// `main.c`
    Source,
    /// `main.c.txt`, `main.cpp`
    OtherEnding,
    /// `answer.txt` or `answer`, which counts only if the text reads as a program.
    Text,
}

impl Tier {
    /// Gives `None` for a file that is no source, or that the assignment itself supplies.
    pub fn of(name: &str, toolchain: &Toolchain) -> Option<Self> {
        let asked = &toolchain.source_name;
        if name.eq_ignore_ascii_case(asked) {
            return Some(Self::Asked);
        }
        let (original, found, wanted) = (original_name(name), ending(name), ending(asked));
        let inner = original.strip_suffix(".txt").unwrap_or(&original);
        let is_supplied = |file: &File| inner.eq_ignore_ascii_case(&file.name);
        if toolchain.supplied.iter().any(is_supplied) {
            return None;
        }
        let inner_ending = ending(inner);
        let is_cpp = CPP_ENDINGS.contains(&inner_ending.as_str());
        let is_source = inner_ending == wanted || (wanted == "c" && is_cpp);
        // An editor that hides endings saves `coursework.c.c`.
        let is_ending = |part| part == wanted || part == "txt" || CPP_ENDINGS.contains(&part);
        let mut parts = original.split('.');
        let has_asked_stem =
            parts.next() == original_name(asked).split('.').next() && parts.all(is_ending);
        match (found == wanted, is_source, has_asked_stem) {
            (true, _, true) => Some(Self::Copy),
            (true, _, false) => Some(Self::Source),
            (false, true, true) => Some(Self::AskedWithOtherEnding),
            (false, true, false) => Some(Self::OtherEnding),
            _ if is_read_me(Path::new(name)) => None,
            _ => ["", "txt"].contains(&found.as_str()).then_some(Self::Text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::CommandLine;

    #[test]
    fn names_fall_into_tiers() {
        let c = Toolchain::c(CommandLine::new("cc"), "coursework.c");
        for (name, tier) in [
            ("Coursework.C", Some(Tier::Asked)),
            ("coursework (1).c", Some(Tier::Copy)),
            ("coursework - Copy (2).c", Some(Tier::Copy)),
            ("coursework-1.c", Some(Tier::Copy)),
            ("coursework.c.c", Some(Tier::Copy)),
            ("coursework.c (1).txt", Some(Tier::AskedWithOtherEnding)),
            ("coursework.cpp", Some(Tier::AskedWithOtherEnding)),
            ("coursework_test.c", Some(Tier::Source)),
            ("main.c.txt", Some(Tier::OtherEnding)),
            ("answer.txt", Some(Tier::Text)),
            ("README.txt", None),
            ("coursework.h", None),
        ] {
            assert_eq!(Tier::of(name, &c), tier, "{name}");
        }
    }

    #[test]
    fn a_supplied_file_is_no_rival() {
        let java = Toolchain {
            supplied: vec![File::new("Maze.java", "")],
            ..Toolchain::c(CommandLine::new("javac"), "P4.java")
        };
        for (name, tier) in [
            ("P4 (1).java", Some(Tier::Copy)),
            ("P5.java", Some(Tier::Source)),
            ("Maze.java", None),
            ("Maze-1.java", None),
            ("P4.class", None),
            ("P4.cpp", None),
        ] {
            assert_eq!(Tier::of(name, &java), tier, "{name}");
        }
    }

    #[test]
    fn names_in_old_encodings_keep_their_letters() {
        for bytes in [b"M\xFCller", b"M\x81ller", "Müller".as_bytes()] {
            assert_eq!(decode_name(bytes), "Müller");
        }
    }

    #[test]
    fn a_safe_name_stays_in_its_folder() {
        assert_eq!(safe_file_name("../C:\\Ünë x"), "_._C__Ünë_x");
        assert_eq!(safe_file_name("COM1.txt"), "_COM1.txt");
    }
}
