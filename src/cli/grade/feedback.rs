//! The page that the author of a submission gets.

use super::assessment::{Assessment, Graded};
use super::evidence::Evidence;
use super::mistakes::{Example, Mistake, mistakes};
use crate::games::Illustration;
use crate::judge::Verdict;
use crate::phrases::{Locale, Phrase};
use crate::record::{clipped, clipped_to, printable};

const INDENT: &str = "    ";
/// The longest cause on a page. A cause may list all of a student's files.
const MAX_CAUSE_CHARS: usize = 1000;

pub struct PageWriter {
    pub locale: Locale,
    /// How to read the game's pictures.
    pub legend: Phrase,
    /// What the mark leaves out of the exercise.
    pub untested: Option<Phrase>,
}

impl PageWriter {
    pub fn page(&self, mark: &Assessment<'_>) -> String {
        let mut text = String::new();
        for line in self.lines(mark) {
            text += printable(line.trim_end()).as_ref();
            text.push('\n');
        }
        text
    }

    fn say(&self, phrase: &Phrase) -> String {
        self.locale.say(phrase)
    }

    fn lines(&self, mark: &Assessment<'_>) -> Vec<String> {
        let mut lines = self.heading(mark);
        lines.push(String::new());
        if let Some(cause) = &mark.error {
            lines.push(self.say(&Phrase::NothingTested));
            lines.extend(self.remarks(std::slice::from_ref(cause)));
        } else {
            lines.extend(self.results(mark));
        }
        let notes = mark.notes();
        if !notes.is_empty() {
            lines.extend([String::new(), self.say(&Phrase::NotesHeading)]);
            lines.extend(self.remarks(&notes));
        }
        lines
    }

    fn remarks(&self, phrases: &[Phrase]) -> Vec<String> {
        let line = |phrase| format!("{INDENT}{}", clipped_to(&self.say(phrase), MAX_CAUSE_CHARS));
        phrases.iter().map(line).collect()
    }

    fn results(&self, mark: &Assessment<'_>) -> Vec<String> {
        let mut lines = vec![self.say(&Phrase::KindsPassed {
            passed: mark.passed(),
            kinds: mark.results.len(),
        })];
        let weights = mark.weights.unusual(&mark.results);
        let weight = |(kind, times)| self.say(&Phrase::Weight { kind, times });
        lines.extend(weights.into_iter().map(weight));
        let mistakes = mistakes(&mark.results);
        if !mistakes.is_empty() {
            lines.push(self.say(&self.legend));
        }
        for (number, mistake) in (1..).zip(&mistakes) {
            lines.push(String::new());
            lines.extend(self.tell(number, mistake));
        }
        if let Some((cause, kind)) = mark
            .missing
            .as_ref()
            .zip(kinds_without_example(mark, Verdict::Crash))
        {
            let number = mistakes.len() + 1;
            lines.extend([String::new(), self.say(&Phrase::Mistake { number, kind })]);
            lines.extend(self.remarks(std::slice::from_ref(cause)));
        }
        let lists = [
            kinds_without_example(mark, Verdict::Fail).map(Phrase::IdleKinds),
            kinds_without_example(mark, Verdict::Skipped).map(Phrase::SkippedKinds),
            kinds_without_example(mark, Verdict::Pass).map(Phrase::PassedKinds),
        ];
        for list in lists.iter().flatten() {
            lines.push(String::new());
            lines.push(self.say(list));
        }
        lines
    }

    fn heading(&self, mark: &Assessment<'_>) -> Vec<String> {
        let submission = mark.submission;
        let student = submission.student.as_ref();
        let author = student.map_or(&submission.shown, |student| &student.name);
        let mut lines = vec![self.say(&Phrase::Score {
            author: author.clone(),
            score: mark.score(),
        })];
        if let Some((earned, worth)) = mark.points().zip(mark.worth) {
            let full = worth.full();
            lines.push(self.say(&Phrase::Points { earned, full }));
        }
        for Graded { file, function } in mark.graded.iter().filter(|_| mark.error.is_none()) {
            let file = file.clone();
            lines.push(self.say(&match function.clone() {
                Some(function) => Phrase::GradedFunction { function, file },
                None => Phrase::GradedFile(file),
            }));
        }
        let has_function = mark.graded.iter().any(|graded| graded.function.is_some());
        lines.extend(
            self.untested
                .iter()
                .filter(|_| has_function)
                .map(|untested| self.say(untested)),
        );
        lines
    }

    fn tell(&self, number: usize, mistake: &Mistake<'_>) -> Vec<String> {
        let Example { rule, evidence } = mistake.main;
        let kind = rule.name.into();
        // A rule of the game would be the wrong thing to teach if the fault lies elsewhere.
        let other_cause = match &evidence.missed {
            Some(part) => Some(Phrase::NeedsLeftOut(part.clone())),
            None if evidence.wants_a_move() => Some(Phrase::BestMove),
            None => evidence.is_only_form().then_some(Phrase::WrongForm),
        };
        let mut lines = vec![
            self.say(&Phrase::Mistake { number, kind }),
            self.say(
                other_cause
                    .as_ref()
                    .unwrap_or(&Phrase::Principle(rule.principle)),
            ),
            String::new(),
        ];
        lines.extend(indented(&self.show(evidence)));
        if other_cause.is_some() && !mistake.echoes.is_empty() {
            let kinds: Vec<&str> = mistake.echoes.iter().map(|echo| echo.rule.name).collect();
            lines.extend([
                String::new(),
                self.say(&Phrase::AlsoFails(kinds.join(", "))),
            ]);
            return lines;
        }
        if !mistake.echoes.is_empty() {
            lines.push(String::new());
            lines.push(self.say(&Phrase::SameMistake));
        }
        for Example { rule, evidence } in &mistake.echoes {
            let principle = self.say(&Phrase::Principle(rule.principle));
            lines.push(String::new());
            lines.push(format!("{INDENT}{}: {principle}", rule.name));
            lines.extend(indented(&indented(&self.show_briefly(evidence))));
        }
        lines
    }

    fn show(&self, evidence: &Evidence) -> Vec<String> {
        let call = clipped(&self.say(&evidence.asked.text));
        let mut lines = vec![self.say(&Phrase::TheTest(call))];
        lines.extend(self.picture(&evidence.asked));
        for illustration in [&evidence.came, &evidence.right] {
            lines.push(clipped(&self.say(&illustration.text)));
            lines.extend(self.picture(illustration));
        }
        lines.pop_if(|line| line.is_empty());
        if let Some(difference) = evidence.difference.clone() {
            lines.push(self.say(&Phrase::FirstDifference(Box::new(difference))));
        }
        if evidence.passes_alone {
            lines.push(self.say(&Phrase::KeepsState));
        }
        lines
    }

    /// A case in three lines, or none if it cannot be shown without its pictures.
    fn show_briefly(&self, evidence: &Evidence) -> Vec<String> {
        let Evidence {
            asked, came, right, ..
        } = evidence;
        if asked.text == Phrase::ThisInput || !came.picture.is_empty() || !right.picture.is_empty()
        {
            return Vec::new();
        }
        [asked, came, right]
            .map(|illustration| clipped(&self.say(&illustration.text)))
            .into()
    }

    fn picture(&self, illustration: &Illustration) -> Vec<String> {
        if illustration.picture.is_empty() {
            return Vec::new();
        }
        let lines = illustration.picture.iter().map(|line| self.say(line));
        let lines: Vec<String> = lines.collect();
        [vec![String::new()], indented(&lines), vec![String::new()]].concat()
    }
}

/// The names of the kinds that have this verdict and no example, if there are any.
fn kinds_without_example(mark: &Assessment<'_>, verdict: Verdict) -> Option<String> {
    let outcomes = mark
        .results
        .iter()
        .filter(|outcome| outcome.verdict == verdict && outcome.failures.is_empty());
    let names: Vec<&str> = outcomes.map(|outcome| outcome.rule.name).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

fn indented(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| format!("{INDENT}{line}")).collect()
}
