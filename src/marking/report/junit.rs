//! JUnit XML: a test suite for each submission. An unscored case that fails counts as skipped.

use std::io::{self, Write};

use super::{feedback, verdict_names};
use crate::marking::class::SubmissionMark;
use crate::text::escape_xml;

pub fn write(out: &mut impl Write, class: &[SubmissionMark]) -> io::Result<()> {
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>"
    )?;
    for submission in class {
        let name = escape_xml(&submission.name);
        let failed = |scored: bool| {
            submission
                .cases
                .iter()
                .filter(|case| !case.passed() && case.scored == scored)
                .count()
        };
        let (tests, failures, skipped) = (submission.cases.len(), failed(true), failed(false));
        writeln!(
            out,
            r#"  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="0" skipped="{skipped}">"#
        )?;
        for case in &submission.cases {
            write!(
                out,
                r#"    <testcase classname="{name}" name="{}""#,
                escape_xml(&case.name)
            )?;
            if case.passed() {
                writeln!(out, "/>")?;
                continue;
            }
            let element = if case.scored { "failure" } else { "skipped" };
            let (message, body) = (
                verdict_names(case.verdicts()).join(", "),
                escape_xml(&feedback(case).join("\n")),
            );
            writeln!(
                out,
                ">\n      <{element} message=\"{message}\">{body}</{element}>\n    </testcase>"
            )?;
        }
        if !submission.build.warnings.is_empty() {
            writeln!(
                out,
                "    <system-err>{}</system-err>",
                escape_xml(&submission.build.warnings.join("\n"))
            )?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}
