//! The report for build servers.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::exhibit::Exhibit;
use crate::check::finding::Finding;
use crate::console::printable;
use crate::model::{Game, Tally, Word};

const MOST_FAILURES: usize = 1000;

#[derive(Default)]
pub struct Report {
    failures: Vec<TestCase>,
    pub smallest: Option<Exhibit>,
}

impl Report {
    pub fn add(&mut self, finding: &Finding, exhibit: impl FnOnce() -> Exhibit) {
        if self.failures.len() < MOST_FAILURES {
            let Exhibit { place, detail, lines } = exhibit();
            let mut case = failure(&place, finding.verdict, &format!("{}: {detail}", finding.cause));
            case.status.set_description(lines.join("\n"));
            self.failures.push(case);
        }
    }

    pub fn write(self, tally: &Tally, objection: Option<&str>, game: Game) -> anyhow::Result<Vec<u8>> {
        let name = match game {
            Game::Tictactoe(_) => "tictactoe",
            Game::Garden => "garden",
            Game::Minefield => "minefield",
        };
        let mut suite = TestSuite::new(name);
        let whole = objection.map(|objection| failure("the check as a whole", Word::Error, &printable(objection)));
        suite.add_test_cases(self.failures.into_iter().chain(whole).map(|mut case| {
            case.set_classname(name);
            case
        }));
        if let Some(smallest) = self.smallest {
            suite.set_system_out(format!(
                "The smallest failing case: {}\n{}",
                smallest.detail,
                smallest.lines.join("\n")
            ));
        }
        // The totals count every record, though only failures are listed.
        let (extra, skipped) = (usize::from(objection.is_some()), tally.of(Word::Skipped));
        (suite.tests, suite.failures) = (tally.records() as usize + extra, (tally.errors() - skipped) as usize + extra);
        suite.skipped = skipped as usize;
        let mut report = quick_junit::Report::new("gridbatch");
        Ok(report.add_test_suite(suite).to_string()?.into_bytes())
    }
}

fn failure(name: &str, verdict: Word, message: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(verdict.name()).set_message(message);
    TestCase::new(name, status)
}
