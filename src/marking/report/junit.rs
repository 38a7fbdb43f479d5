//! JUnit XML: a test suite for each submission. A failed rule that costs nothing counts as skipped.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::marking::{MarkingState, Outcome, ReportCard};
use crate::text::printable;

pub fn write(out: &mut impl Write, class: &[ReportCard]) -> io::Result<()> {
    let mut report = Report::new("island-escape");
    for submission in class {
        let name = printable(&submission.name);
        let mut suite = TestSuite::new(&name);
        if let Some(grade) = submission.grade() {
            suite.add_property(("grade", grade.to_string().as_str()));
        }
        if let (MarkingState::Unmarked, Some(cause)) = (submission.standing, &submission.error) {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(printable(cause));
            let mut case = TestCase::new("not marked", status);
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        for rule in &submission.marks.rules {
            let mut status = match (rule.status == Outcome::Pass, rule.max_points > 0.0) {
                (true, _) => TestCaseStatus::success(),
                (false, true) => TestCaseStatus::non_success(NonSuccessKind::Failure),
                (false, false) => TestCaseStatus::skipped(),
            };
            status
                .set_message(rule.status.to_string())
                .set_description(&rule.feedback);
            let mut case = TestCase::new(rule.name, status);
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        if !submission.warnings.is_empty() {
            suite.set_system_err(submission.warnings.join("\n"));
        }
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
