//! JUnit XML: a test suite for each submission. A failed rule that costs nothing counts as skipped.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::marking::{Outcome, ReportCard};
use crate::text::printable;

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    let mut report = Report::new("island-escape");
    for card in class {
        let name = printable(&card.name);
        let mut suite = TestSuite::new(&name);
        if let Some(grade) = card.grade() {
            suite.add_property(("grade", grade.to_string().as_str()));
        }
        let mut add_case = |title: &str, status| {
            let mut case = TestCase::new(title, status);
            case.set_classname(&name);
            suite.add_test_case(case);
        };
        if let Some(cause) = card.machine_failure() {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(printable(cause));
            add_case("not marked", status);
        }
        for rule in &card.marks.rules {
            let mut status = match (rule.status == Outcome::Pass, rule.max_points > 0.0) {
                (true, _) => TestCaseStatus::success(),
                (false, true) => TestCaseStatus::non_success(NonSuccessKind::Failure),
                (false, false) => TestCaseStatus::skipped(),
            };
            status
                .set_message(rule.status.to_string())
                .set_description(&rule.feedback);
            add_case(rule.name, status);
        }
        if !card.warnings.is_empty() {
            suite.set_system_err(card.warnings.join("\n"));
        }
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
