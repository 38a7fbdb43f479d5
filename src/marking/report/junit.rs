//! JUnit XML: a test suite for each submission. A failed test that costs nothing counts as skipped.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Lead, tests};
use crate::marking::{ReportCard, Standing};
use crate::text::printable;

pub fn write(out: &mut impl Write, class: &[ReportCard], lead: Lead) -> io::Result<()> {
    let mut report = Report::new("island-escape");
    for submission in class {
        let name = printable(&submission.name);
        let mut suite = TestSuite::new(&name);
        if let Some(grade) = submission.grade().filter(|_| lead == Lead::Grade) {
            suite.add_property(("grade", grade.to_string().as_str()));
        }
        if let (Standing::Unmarked, Some(cause)) = (submission.standing, &submission.error) {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(printable(cause));
            let mut case = TestCase::new("not marked", status);
            case.set_classname(&name);
            suite.add_test_case(case);
        }
        for test in tests(&submission.marks, lead) {
            let mut status = match (test.passed, test.counts) {
                (true, _) => TestCaseStatus::success(),
                (false, true) => TestCaseStatus::non_success(NonSuccessKind::Failure),
                (false, false) => TestCaseStatus::skipped(),
            };
            status
                .set_message(test.summary)
                .set_description(test.feedback);
            let mut case = TestCase::new(printable(&test.name), status);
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
