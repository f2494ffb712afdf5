//! The report for build servers.

use foldhash::HashSet;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::failures::CheckSummary;
use crate::judge::Verdict;
use crate::record::printable;

pub fn write(outcome: &CheckSummary, game: &str) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(game);
    for mut case in test_cases(outcome) {
        case.set_classname(game);
        suite.add_test_case(case);
    }
    if let Some(smallest) = &outcome.smallest {
        suite.set_system_out(format!(
            "The smallest failing case: {}\n{}",
            smallest.detail,
            smallest.lines.join("\n")
        ));
    }
    if !outcome.remarks.is_empty() {
        suite.set_system_err(outcome.remarks.join("\n"));
    }
    // The totals count every record, though few are listed.
    let objections = usize::from(outcome.objection.is_some());
    suite.tests = outcome.tally.records() as usize + objections;
    suite.failures = outcome.failed() as usize + objections;
    suite.skipped = outcome.skipped() as usize;
    Ok(Report::new("gridbatch").add_test_suite(suite).to_string()?)
}

fn test_cases(outcome: &CheckSummary) -> Vec<TestCase> {
    let mut cases = Vec::new();
    let mut names = HashSet::default();
    for exhibit in &outcome.failures.exhibits {
        let name = unique_name(&exhibit.place, &mut names);
        let message = format!("{}: {}", exhibit.cause, exhibit.detail);
        cases.push(failure(&name, exhibit.verdict, &message, &exhibit.lines));
    }
    if let Some(objection) = &outcome.objection {
        cases.push(failure(
            "the check as a whole",
            Verdict::Error,
            &printable(objection),
            &[],
        ));
    }
    // Jenkins fails a build whose report has no test case. The name stays the same, so that it has a history.
    if outcome.passed() > 0 {
        let mut passes = TestCase::new("the records that passed", TestCaseStatus::success());
        passes.set_system_out(format!("{} passed", outcome.passed()));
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
