//! The report for build servers.

use foldhash::HashSet;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::findings::Findings;
use crate::judge::Verdict;
use crate::record::printable;

pub fn write(findings: &Findings, game: &str) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(game);
    for mut case in test_cases(findings) {
        case.set_classname(game);
        suite.add_test_case(case);
    }
    if let Some(smallest) = &findings.smallest {
        suite.set_system_out(format!(
            "The smallest failing case: {}\n{}",
            smallest.detail,
            smallest.lines.join("\n")
        ));
    }
    if !findings.remarks.is_empty() {
        suite.set_system_err(findings.remarks.join("\n"));
    }
    // The totals count every record, though few are listed.
    let overall_failures = usize::from(findings.overall_failure.is_some());
    suite.tests = findings.tally.records() as usize + overall_failures;
    suite.failures = findings.failed() as usize + overall_failures;
    suite.skipped = findings.skipped() as usize;
    Ok(Report::new("gridbatch").add_test_suite(suite).to_string()?)
}

fn test_cases(findings: &Findings) -> Vec<TestCase> {
    let mut cases = Vec::new();
    let mut names = HashSet::default();
    for shown_failure in &findings.failures.shown_failures {
        let name = unique_name(&shown_failure.place, &mut names);
        let message = format!("{}: {}", shown_failure.cause, shown_failure.detail);
        cases.push(failure(
            &name,
            shown_failure.verdict,
            &message,
            &shown_failure.lines,
        ));
    }
    if let Some(overall_failure) = &findings.overall_failure {
        cases.push(failure(
            "the check as a whole",
            Verdict::Error,
            &printable(overall_failure),
            &[],
        ));
    }
    // Jenkins fails a build whose report has no test case. The name stays the same, so that it has a history.
    if findings.passed() > 0 {
        let mut passes = TestCase::new("the records that passed", TestCaseStatus::success());
        passes.set_system_out(format!("{} passed", findings.passed()));
        cases.push(passes);
    }
    cases
}

/// Build servers merge the test cases that share a name. Several records can start on one line,
/// and a file can be named twice.
fn unique_name(place: &str, taken: &mut HashSet<String>) -> String {
    let mut name = place.to_owned();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{place} ({number})");
    }
    name
}

/// The body repeats the message, since GitLab shows nothing else.
fn failure(name: &str, verdict: Verdict, message: &str, lines: &[String]) -> TestCase {
    let body = [&[message.into()], lines].concat().join("\n");
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_type(verdict.name())
        .set_message(message)
        .set_description(body);
    TestCase::new(name, status)
}
