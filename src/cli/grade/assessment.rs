//! What one submission achieved.

use std::path::PathBuf;

use super::outcome::KindResult;
use super::points::Points;
use super::submission::Submission;
use super::weights::Weights;
use crate::games::Rule;
use crate::judge::Verdict;
use crate::phrases::Phrase;
use crate::record::{Datum, Fields, Value};
use crate::rules::ErrorKind;

/// The most notes for one submission. A file full of mistakes must not fill the sheet.
const MAX_NOTES: usize = 20;

pub struct Assessment<'a> {
    pub submission: &'a Submission,
    /// The result of each kind that the submission was tested on.
    pub results: Vec<KindResult>,
    /// Why the submission cannot be run. It has no results then.
    pub error: Option<Phrase>,
    /// Why one of the exercise's two functions is missing.
    pub missing: Option<Phrase>,
    pub graded: Vec<Graded>,
    notes: Vec<Phrase>,
    /// The number of notes that were dropped because of the limit.
    more_notes: usize,
    /// A run was cut off while other submissions may have kept it from the processors.
    pub was_held_up: bool,
    pub worth: Option<Points>,
    pub weights: &'a Weights,
    /// The path of the student's page of feedback.
    pub feedback: Option<PathBuf>,
}

/// A function or a program that the mark is for.
pub struct Graded {
    pub file: String,
    pub function: Option<String>,
}

impl<'a> Assessment<'a> {
    pub fn new(submission: &'a Submission, worth: Option<Points>, weights: &'a Weights) -> Self {
        Self {
            submission,
            results: Vec::new(),
            error: None,
            missing: None,
            graded: Vec::new(),
            notes: Vec::new(),
            more_notes: 0,
            was_held_up: false,
            worth,
            weights,
            feedback: None,
        }
    }

    /// Adds a note unless it is there already. Two functions in one file would give the same notes.
    pub fn note(&mut self, note: Phrase) {
        if self.notes.len() == MAX_NOTES {
            self.more_notes += usize::from(!self.notes.contains(&note));
        } else if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Each choice that was made, and each thing that was left out.
    pub fn notes(&self) -> Vec<Phrase> {
        let of_files = &self.submission.notes;
        let (shown, rest) = of_files.split_at(of_files.len().min(MAX_NOTES));
        let more = Some(self.more_notes + rest.len()).filter(|&more| more > 0);
        [&self.notes, shown, more.map(Phrase::MoreNotes).as_slice()].concat()
    }

    pub fn passed(&self) -> usize {
        let verdicts = self.results.iter().map(|result| result.verdict);
        verdicts.filter(|&verdict| verdict == Verdict::Pass).count()
    }

    /// The verdict for a kind, or `None` if the submission was not tested on it.
    pub fn verdict(&self, rule: Rule) -> Option<Verdict> {
        let found = self.results.iter().find(|result| result.rule == rule);
        found.map(|result| result.verdict)
    }

    pub fn is_perfect(&self) -> bool {
        self.error.is_none() && self.passed() == self.results.len()
    }

    /// The percentage of the kinds that passed, by their weights.
    pub fn score(&self) -> usize {
        self.weights.share(&self.results).percentage()
    }

    pub fn points(&self) -> Option<f64> {
        let share = self.weights.share(&self.results);
        Some(self.worth?.share(share.earned, share.whole))
    }

    /// Puts every key, in order. `rules` are those of the suite. A table has no lists.
    pub fn describe(&self, rules: &[Rule], is_table: bool, fields: &mut impl Fields) {
        let if_run = |count| self.error.is_none().then_some(Datum::count(count));
        let word = |rule| Some(Datum::Word(self.verdict(rule)?.name()));
        let kinds: Vec<_> = rules.iter().map(|&rule| (rule.name, word(rule))).collect();
        let cause = self.error.as_ref();
        let error = cause.map(|cause| ErrorKind::CannotRun.because(cause.to_string()));

        if let Some(student) = &self.submission.student {
            fields.put("student", Some(Datum::text(&student.name)));
            fields.put("student_id", student.id.as_deref().map(Datum::text));
        }
        let graded = self.graded.first().filter(|_| self.error.is_none());
        let file = graded.map_or(&self.submission.shown, |graded| &graded.file);
        fields.put("file", Some(Datum::text(file)));
        fields.put("score", Some(Datum::count(self.score())));
        if let Some(points) = self.points() {
            let number = points.to_string();
            fields.put("points", Some(Datum::Input(Value::Json(number.as_bytes()))));
        }
        fields.put("passed", if_run(self.passed()));
        fields.put("failed", if_run(self.results.len() - self.passed()));
        fields.put_group("kinds", &kinds);
        fields.put_error(error.as_ref());
        if let Some(page) = &self.feedback {
            fields.put("feedback", Some(Datum::text(&page.to_string_lossy())));
        }
        let notes: Vec<String> = self.notes().iter().map(Phrase::to_string).collect();
        if is_table {
            fields.put("notes", Some(Datum::text(&notes.join(" "))));
        } else {
            let list = serde_json::Value::from(notes).to_string();
            fields.put("notes", Some(Datum::Input(Value::Json(list.as_bytes()))));
        }
    }
}
