//! The report for build servers.

use foldhash::HashSet;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::exhibit::Exhibit;
use crate::check::finding::Finding;
use crate::console::printable;
use crate::model::{Game, Tally, Word};

const MOST_FAILURES: usize = 1000;

#[derive(Default)]
pub struct Report {
    failures: Vec<TestCase>,
    /// Build servers merge the test cases that share a name.
    names: HashSet<String>,
    pub smallest: Option<Exhibit>,
}

impl Report {
    pub fn add(&mut self, finding: &Finding, exhibit: impl FnOnce() -> Exhibit) {
        if self.failures.len() < MOST_FAILURES {
            let Exhibit {
                place,
                detail,
                lines,
            } = exhibit();
            let mut case = failure(
                &self.unique_name(place),
                finding.verdict,
                &format!("{}: {detail}", finding.cause),
            );
            case.status.set_description(lines.join("\n"));
            self.failures.push(case);
        }
    }

    /// Several records can start on one line, and a file can be named twice.
    fn unique_name(&mut self, place: String) -> String {
        let mut name = place.clone();
        for number in 2.. {
            if self.names.insert(name.clone()) {
                break;
            }
            name = format!("{place} ({number})");
        }
        name
    }

    pub fn write(
        self,
        tally: &Tally,
        remarks: &[&str],
        objection: Option<&str>,
        game: Game,
    ) -> anyhow::Result<Vec<u8>> {
        let name = match game {
            Game::Tictactoe(_) => "tictactoe",
            Game::Garden => "garden",
            Game::Minefield => "minefield",
        };
        let mut suite = TestSuite::new(name);
        let whole = objection
            .map(|objection| failure("the check as a whole", Word::Error, &printable(objection)));
        // Jenkins fails a build whose report has no test case. The name stays the same, so that it has a history.
        let mut passes = TestCase::new("the records that passed", TestCaseStatus::success());
        passes.set_system_out(format!("{} passed", tally.of(Word::Pass)));
        let passes = (tally.of(Word::Pass) > 0).then_some(passes);
        suite.add_test_cases(self.failures.into_iter().chain(whole).chain(passes).map(
            |mut case| {
                case.set_classname(name);
                case
            },
        ));
        if let Some(smallest) = self.smallest {
            suite.set_system_out(format!(
                "The smallest failing case: {}\n{}",
                smallest.detail,
                smallest.lines.join("\n")
            ));
        }
        if !remarks.is_empty() {
            suite.set_system_err(remarks.join("\n"));
        }
        // The totals count every record, though few are listed.
        let (extra, skipped) = (usize::from(objection.is_some()), tally.of(Word::Skipped));
        (suite.tests, suite.failures) = (
            tally.records() as usize + extra,
            (tally.errors() - skipped) as usize + extra,
        );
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
