//! The faulty programs. Each is a right sample with a few edits, listed in `tests/programs/KIND_slips.tsv`.

use crate::scratch::project_text;

#[derive(Debug, Clone)]
pub struct Slip {
    pub name: String,
    /// The rules that it fails. The island's `numbers` is left out.
    pub rules: Vec<String>,
    /// Pairs of a text and its replacement.
    edits: Vec<String>,
}

pub fn program(file: &str) -> String {
    project_text(&format!("tests/programs/{file}"))
}

/// In the table's edits, `⏎` stands for a line end.
pub fn table(kind: &str) -> Vec<Slip> {
    let slip = |row: &str| {
        let cells: Vec<_> = row
            .split('\t')
            .map(|cell| cell.replace('⏎', "\n"))
            .collect();
        Slip {
            name: cells[0].clone(),
            rules: cells[1].split_whitespace().map(String::from).collect(),
            edits: cells[2..].into(),
        }
    };
    let rows = program(&format!("{kind}_slips.tsv"));
    let slips: Vec<_> = rows.lines().skip(1).map(slip).collect();
    assert!(!slips.is_empty());
    slips
}

/// The mistakes that the product names. A unit test keeps their list complete.
pub fn named_mistakes() -> Vec<Slip> {
    let first_line = "#include <math.h>";
    let slip = |row: &str| {
        let (name, rule) = row.split_once('\t').unwrap();
        let switch = name.replace('-', "_").to_uppercase();
        Slip {
            name: name.into(),
            rules: vec![rule.into()],
            edits: vec![first_line.into(), format!("#define {switch}\n{first_line}")],
        }
    };
    program("mistakes.tsv").lines().skip(1).map(slip).collect()
}

/// Slips of `coursework.c` that each break one rule, and can be combined: the named mistakes, and the `edited-` rows.
pub fn simple() -> Vec<Slip> {
    let mut edited = table("island");
    edited.retain(|slip| slip.name.starts_with("edited-"));
    [named_mistakes(), edited].concat()
}

impl Slip {
    pub fn apply(&self, source: &str) -> String {
        self.edits.chunks(2).fold(source.into(), |source, edit| {
            assert!(source.contains(&edit[0]), "{}: {}", self.name, edit[0]);
            source.replace(&edit[0], &edit[1])
        })
    }
}

/// The island's sample with these slips.
pub fn source_with<'a>(slips: impl IntoIterator<Item = &'a Slip>) -> String {
    let right = program("coursework.c");
    slips
        .into_iter()
        .fold(right, |source, slip| slip.apply(&source))
}
