use std::time::Duration;

use proptest::prelude::*;
use strum::VariantNames;

use super::*;
use crate::grid::Size;
use crate::process::CommandLine;

fn parse(text: &str) -> Definition {
    Definition::parse(text.as_bytes()).unwrap()
}

fn error(file: &str) -> String {
    let parsed = Definition::parse(file.as_bytes());
    parsed.expect_err(file).to_string()
}

fn default_file(kind: Kind) -> String {
    let mut file = Vec::new();
    kind.write_default_file(&mut file).unwrap();
    String::from_utf8(file).unwrap()
}

fn shown(definition: Definition) -> String {
    format!("{definition:#?}")
}

#[test]
fn each_default_file_and_each_bare_kind_parses_to_the_defaults() {
    for name in Kind::VARIANTS {
        let kind = name.parse().unwrap();
        let defaults = shown(Definition::of_kind(kind));
        assert_eq!(shown(parse(&default_file(kind))), defaults);
        assert_eq!(shown(parse(&format!("kind = '{name}'"))), defaults);
        let weights = Definition::of_kind(kind).setup.rubric.rules;
        assert_eq!(weights.iter().map(|rule| rule.weight).sum::<f64>(), 100.0);
    }
}

/// A file of version 1 with every key. Later releases must still read it so.
const EVERY_KEY: &str = r#"
version = 1
kind = "island"
out_of = 40
source_file = "atoll.c"
compiler = "clang -std=c99"
compiler_flags = "-O1 '-DNAME=a b'"
time_limit = 3.5
memory_limit = 64
rows = 17
cols = 20
walks = 1_500
steps = 15
seed = 4294967295
map_file = "atoll.map"
error_text = "Carte erronée"
lines_per_comment = 5
[headings]
map = "Carte :"
probability = "Chances"
mean = "Moyenne"
deviation = "Écart type"
[points]
comments = 0
walks = 2.5
"#;

#[test]
fn every_key_sets_its_value() {
    let definition = parse(EVERY_KEY);
    let setup = definition.setup;
    let expected = Coursework {
        size: Size::new(17, 20),
        walks: 1500,
        steps: 15,
        seed: u32::MAX,
        map_file: "atoll.map".into(),
        error_text: "Carte erronée".into(),
        headings: ["Carte :", "Chances", "Moyenne", "Écart type"].map(Into::into),
    };
    assert_eq!(definition.coursework, expected);
    assert_eq!(definition.out_of, Some(40.0));
    assert_eq!(definition.lines_per_comment, 5);
    assert_eq!(setup.source_name, "atoll.c");
    assert_eq!(
        setup.compiler,
        CommandLine::new("clang").with(["-std=c99", "-O1", "-DNAME=a b"])
    );
    assert_eq!(setup.limits.time, Some(Duration::from_millis(3500)));
    assert_eq!(setup.limits.memory_bytes, Some(64 << 20));
    let rules = setup.rubric.rules;
    let weight = |name| rules.iter().find(|rule| rule.name == name).unwrap().weight;
    assert_eq!([weight("comments"), weight("walks")], [0.0, 2.5]);
}

#[test]
fn a_file_reads_alike_however_it_was_saved_or_typed() {
    let utf16: Vec<u8> = format!("\u{FEFF}{EVERY_KEY}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        utf16,
        format!("\u{FEFF}{}", EVERY_KEY.replace('\n', "\r\n")).into(),
        EVERY_KEY.replace('\n', "\r").into(),
        EVERY_KEY
            .replace("\"island\"", "'Island'")
            .replace("1_500", "1.5e3")
            .into(),
        EVERY_KEY
            .replace("\"-O1 '-DNAME=a b'\"", "['-O1', '-DNAME=a b']")
            .into(),
    ] {
        assert_eq!(
            shown(Definition::parse(&bytes).unwrap()),
            shown(parse(EVERY_KEY))
        );
    }
}

#[test]
fn javas_memory_limit_is_on_its_heap() {
    let setup = parse("kind = 'patrol'\nmemory_limit = 64").setup;
    assert_eq!(setup.heap_mib, Some(64));
    assert_eq!(setup.limits.memory_bytes, None);
}

#[test]
fn an_error_names_its_line_and_what_is_allowed() {
    #[rustfmt::skip]
    let cases = [
        ("island", "stepz = 12", "the island has no such key; its keys are version, kind, out_of"),
        ("sailor", "rows = 12", "the sailor has no such key; its keys are"),
        ("sailor", "[headings]", "the sailor has no such key"),
        ("island", "version = 2", "give 1, the only version"),
        ("island", "rows = 4", "give a whole number from 5 to 64"),
        ("island", "cols = 9.5", "give a whole number from 5 to 64"),
        ("island", "walks = '500'", "give a whole number from 10 to 10000, without quotes"),
        ("island", "steps = 0", "from 3 to 100"),
        ("island", "seed = -1", "from 0 to 4294967295"),
        ("island", "seed = 4294967296", "from 0 to 4294967295"),
        ("island", "lines_per_comment = 0", "from 1 to 1000"),
        ("patrol", "out_of = 0", "give a number from 0.01 to 1000000"),
        ("patrol", "time_limit = nan", "give a number from 0.01 to 86400"),
        ("sailor", "memory_limit = 1", "from 16 to 1048576"),
        ("sailor", "source_file = '../a.c'", "a plain file name that ends in .c"),
        ("patrol", "source_file = 'Maze.java'", "a class's name, other than Maze"),
        ("island", "map_file = 'shim.dat'", "a plain file name such as map.txt"),
        ("island", "error_text = ''", "one line of text"),
        ("island", "error_text = 'erron\u{FFFD}e'", "save the file as UTF-8"),
        ("island", "compiler = ''", "give a command"),
        ("island", "compiler_flags = 2", "give the flags in quotes"),
        ("island", "points = 3", "give a table: a line [points]"),
        ("island", "map_file = “a.txt”", "U+201C; type plain quotes and spaces"),
        ("island", "rows =\u{A0}17", "found a no-break space"),
        ("island", "rows: 17", "each line must be `key = 12`"),
        ("island", "map_file = map.txt", "`key = \"text\"`"),
        ("island", "rows = 9\nrows = 10", "each key comes once"),
        ("island", "[points]\ncoments = 0", "there is no such rule; the rules are file-name, seed"),
        ("patrol", "[points]\ntest14 = 1", "the rules are compileTest, test1"),
        ("sailor", "[points]\nlayout = -1", "give a number from 0 to 1000"),
        ("island", "[points]\nsteps = 15", "this is not a rule; move this key above"),
        ("island", "[points]\nwalks = 500", "or move this key above"),
        ("island", "[headings]\nrows = 15", "this is not a heading; move this key above"),
        ("island", "[headings]\nsd = 'SD'", "the headings are map, probability, mean, deviation"),
        ("island", "[headings]\nmean = '1.00 2.00'", "cannot be taken for a row"),
        ("island", "[headings]\nmean = 'Map:'", "a heading that no other block has"),
        ("island", "steps = 100\nwalks = 10000", "set time_limit to at least 4.05"),
        ("island", "time_limit = 0.01", "set time_limit to at least 0.05"),
    ];
    for (kind, lines, allowed) in cases {
        let file = format!("kind = '{kind}'\n\n{lines}");
        let error = error(&file);
        let place = format!(
            "{}: `{}`: ",
            file.lines().count(),
            file.lines().last().unwrap()
        );
        assert!(
            error.starts_with(&place) && error.contains(allowed),
            "{error}"
        );
    }
}

#[test]
fn the_kind_is_needed_and_some_rule_must_have_weight() {
    let kinds = r#"one of "island", "sailor", "patrol""#;
    assert_eq!(
        error("rows = 9"),
        format!("1: the file must begin with `kind =` and {kinds}")
    );
    assert_eq!(
        error("\nkind = 'mouse'"),
        format!("2: `kind = 'mouse'`: give {kinds}")
    );
    let zeros: String = (Kind::Sailor.defaults().rubric)()
        .names()
        .map(|rule| format!("{rule} = 0\n"))
        .collect();
    assert_eq!(
        error(&format!("kind = 'sailor'\n[points]\n{zeros}")),
        "2: `[points]`: every weight is 0; give some rule more"
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]
    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(at in 0..EVERY_KEY.len(), byte in any::<u8>()) {
        let mut bytes = EVERY_KEY.as_bytes().to_vec();
        bytes[at] = byte;
        if let Err(error) = Definition::parse(&bytes) {
            let error = error.to_string();
            let line: usize = error.split(':').next().unwrap().parse().unwrap();
            prop_assert!(line <= EVERY_KEY.lines().count() + 1 && !error.contains(char::is_control), "{error}");
        }
    }
}
