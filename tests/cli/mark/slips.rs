//! Slips that the sample program can be given, each with the rule that it breaks.

use crate::scratch::project_text;

/// The product's named mistakes, each with its rule. A unit test keeps this complete.
pub fn mistakes() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("../../programs/mistakes.tsv").lines().skip(1);
    rows.map(|row| row.split_once('\t').unwrap())
}

/// Slips that have no name: the rule, then a piece of the sample and what replaces it.
const EDITS: [(&str, &str, &str); 14] = [
    ("file-name", "island_map.txt", "island.txt"),
    ("seed", "srand(SEED);\n    for", "srand(SEED + 1);\n    for"),
    ("walks", "walks < WALKS &&", "walks < WALKS - 2 &&"),
    ("directions", "rand() % 8", "rand() / (RAND_MAX / 8 + 1)"),
    ("step-limit", " && steps < LIMIT);", ");"),
    (
        "hazards",
        "island[row][col] == 'L' && steps",
        "strchr(\"LD\", island[row][col]) && steps",
    ),
    (
        "deviation",
        "sqrt(squares / count)",
        "sqrt(squares) / count",
    ),
    (
        "edges",
        "if (!stuck && row_fits)",
        "while (stuck) {}\nif (!stuck && row_fits)",
    ),
    ("layout", "%*.2f%s", "%*.0f%s"),
    (
        "validation",
        "\"LBWDV\", next[0], 5",
        "\"LBWDVX\", next[0], 6",
    ),
    ("error-report", "printf(\"Error!\")", "printf(\"Error\")"),
    ("exit", "#ifdef LAST_ACT", "abort();\n#ifdef LAST_ACT"),
    (
        "warnings",
        "int main(void) {",
        "int main(void) { int unused;",
    ),
    (
        "memory",
        "fclose(file);",
        "fclose(file); { volatile int most = 2147483647; most += 1; }",
    ),
];

#[derive(Debug, Clone)]
pub struct Slip {
    pub name: String,
    pub rule: &'static str,
    old: &'static str,
    new: String,
}

/// The named mistakes first.
pub fn all() -> Vec<Slip> {
    let first_line = "#include <math.h>";
    let named = mistakes().map(|(name, rule)| Slip {
        name: name.into(),
        rule,
        old: first_line,
        new: format!(
            "#define {}\n{first_line}",
            name.replace('-', "_").to_uppercase()
        ),
    });
    let edits = EDITS.map(|(rule, old, new)| Slip {
        name: format!("edited-{rule}"),
        rule,
        old,
        new: new.into(),
    });
    named.chain(edits).collect()
}

pub fn source_with<'a>(slips: impl IntoIterator<Item = &'a Slip>) -> String {
    slips.into_iter().fold(
        project_text("tests/programs/coursework.c"),
        |source, slip| {
            assert!(source.contains(slip.old), "{slip:?}");
            source.replacen(slip.old, &slip.new, 1)
        },
    )
}
