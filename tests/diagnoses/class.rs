//! Each assignment's faulty programs, marked once as one class. Many tests read the marks.
//!
//! The class is marked in a crowd, with four threads for each core. So each of those tests also shows that
//! the machine's load changes no mark.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::slips::{self, Slip, program};
use crate::common::marks::Mark;
use crate::common::tools::Tool;
use crate::scratch::{EXAMPLE_OUTPUT, Scratch, TIME_LIMIT};

pub static ISLAND: LazyLock<Class> = LazyLock::new(|| {
    let slips = [slips::named_mistakes(), slips::table("island")].concat();
    let mut sources = sources("coursework.c", &slips);
    for slip in slips::table("beginner") {
        let namesake = sources.insert(slip.name.clone(), slip.apply(&program("beginner.c")));
        assert_eq!(namesake, None);
    }
    let is_code = |line: &&str| !(line.trim().starts_with("/*") && line.ends_with("*/"));
    let uncommented: Vec<_> = sources["right"].lines().filter(is_code).collect();
    sources.insert("no-comments".into(), uncommented.join("\n") + "\n");
    let stubs = [
        (
            "prints-the-example",
            format!("fputs({EXAMPLE_OUTPUT:?}, stdout);"),
        ),
        ("hello-world", r#"puts("Hello");"#.into()),
        (
            "refuses-everything",
            r#"printf("Error!"); return 1;"#.into(),
        ),
    ];
    for (name, body) in stubs {
        let source = format!("#include <stdio.h>\n/* A stub. */\nint main(void) {{ {body} }}\n");
        sources.insert(name.into(), source);
    }
    Class::new("island --time-limit 0.5", "coursework.c", sources)
});

pub static SAILOR: LazyLock<Class> = LazyLock::new(|| {
    let sources = sources("sailor.c", &slips::table("sailor"));
    Class::new("sailor --time-limit 0.5", "sailor.c", sources)
});

pub static PATROL: LazyLock<Class> = LazyLock::new(|| {
    let sources = sources("P4.java", &slips::table("patrol"));
    Class::new("patrol", "P4.java", sources)
});

/// The right sample and each slip of it, by name.
fn sources(file: &str, slips: &[Slip]) -> BTreeMap<String, String> {
    let right = program(file);
    let faulty = slips
        .iter()
        .map(|slip| (slip.name.clone(), slip.apply(&right)));
    let sources = BTreeMap::from_iter(faulty.chain([("right".into(), right.clone())]));
    assert_eq!(sources.len(), slips.len() + 1, "two slips have one name");
    sources
}

pub struct Class {
    pub sources: BTreeMap<String, String>,
    pub marks: Vec<Mark>,
    /// What `mark` prints for the whole class.
    pub report: String,
    scratch: Scratch,
    assignment: &'static str,
}

impl Class {
    fn new(assignment: &'static str, file: &str, sources: BTreeMap<String, String>) -> Self {
        let scratch = Scratch::new();
        for (name, source) in &sources {
            scratch.write(&format!("class/{name}/{file}"), source);
        }
        let threads = 4 * std::thread::available_parallelism().unwrap().get();
        let mark = |format| {
            let flags = format!("--assignment {assignment} --threads {threads} --format {format}");
            let command = format!("mark class --out out {flags}");
            scratch.run_within(&command, "", 5 * TIME_LIMIT)
        };
        let (fresh, reused) = (mark("json"), mark("text"));
        let is_excused = |warning: &str| {
            (warning.contains("sanitizers") && !Tool::Sanitizers.is_here())
                || (warning.contains("lines of source") && !Tool::Addr2line.is_here())
        };
        let mut warnings = fresh
            .err
            .lines()
            .filter(|line| line.starts_with("warning: "));
        assert!(
            fresh.status == 0 && warnings.all(is_excused),
            "{}",
            fresh.err
        );
        reused.assert_tells(&format!("Reused {0} of {0} ", sources.len()));
        let marks = fresh.json()["submissions"].as_array().unwrap().clone();
        Self {
            marks: marks.into_iter().map(Mark).collect(),
            report: reused.out,
            sources,
            scratch,
            assignment,
        }
    }

    /// Marks these programs again, with the usual number of threads and no stored results.
    pub fn marked_calmly(&self, names: &[&str]) -> Vec<Mark> {
        let paths = names.iter().map(|name| format!("class/{name}"));
        let (paths, assignment) = (Vec::from_iter(paths).join(" "), self.assignment);
        let command = format!("mark {paths} --each --assignment {assignment} --format json");
        let json = self.scratch.run_within(&command, "", 5 * TIME_LIMIT).json();
        let marks = json["submissions"].as_array().unwrap().iter();
        marks.cloned().map(Mark).collect()
    }

    pub fn feedback_file(&self, name: &str) -> String {
        self.scratch.read(&format!("out/feedback/{name}.txt"))
    }

    pub fn report_on(&self, name: &str) -> &str {
        let mut sections = self.report.split("\n\n");
        let heading = format!("{name}: grade ");
        sections
            .find(|section| section.starts_with(&heading))
            .expect(name)
    }

    pub fn named(&self, name: &str) -> &Mark {
        Mark::named(&self.marks, name)
    }
}

/// What a program with a fault of memory prints is up to the compiler, so only that rule's feedback is pinned.
pub fn is_pinned_whole(mark: &Mark) -> bool {
    !mark.blamed().contains(&"memory")
}
