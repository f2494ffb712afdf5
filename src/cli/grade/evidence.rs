//! A failing case in a beginner's words: what was asked, what came, and what is right.

use crate::games::{Exercise, Flaw, Illustration, OpenKind, Rule};
use crate::judge::{Finding, Question, Verdict};
use crate::output::json;
use crate::phrases::{CodeError, LeftOut, Phrase};
use crate::record::Report;
use crate::rules::Error;
use crate::runner::{Callee, Exception, Language, Reply};

pub struct Evidence {
    pub verdict: Verdict,
    /// The position of the case or the call in its kind.
    pub case: usize,
    /// The other rules that the case needs.
    pub needs: Vec<Rule>,
    /// What two failures share if they went wrong in the very same way.
    pub signature: Vec<Phrase>,
    pub asked: Illustration,
    pub came: Illustration,
    pub right: Illustration,
    /// Where two pictures first differ.
    pub difference: Option<Phrase>,
    /// A statement that was left out, and that would have defined a name which the function missed.
    pub missed: Option<LeftOut>,
    /// The case fails only after others have been asked.
    pub passes_alone: bool,
}

/// How a submission is spoken of.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    /// `None` for a program that reads and prints.
    pub language: Option<Language>,
    pub callee: Option<&'a Callee<'a>>,
}

impl Wording<'_> {
    /// Python and Node both give an unknown name as a word of their message.
    fn missed_by(self, reply: &Reply) -> Option<LeftOut> {
        let (Reply::Threw(error)
        | Reply::Raised(Exception {
            description: error, ..
        })) = reply
        else {
            return None;
        };
        let CodeError::Exception { message, .. } = error else {
            return None;
        };
        let words = |text: &'_ str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            words
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect()
        };
        let name = words(message.split_once(" is not defined")?.0).pop()?;
        let left_out = &self.callee?.contents.left_out;
        let defines = |part: &&LeftOut| words(&part.text).contains(&name);
        let star_import = || left_out.iter().find(|part| part.text.contains("import *"));
        left_out.iter().find(defines).or_else(star_import).cloned()
    }
}

impl Evidence {
    pub fn of_case<J: Exercise>(
        subject: &J::Subject,
        correct: &J::Report<'_>,
        reply: &Reply,
        finding: &Finding,
        wording: Wording<'_>,
    ) -> Self {
        let text = match wording.callee {
            Some(callee) => J::show_call(callee.name, subject),
            None => as_text(&Question::Plain(subject.clone()).to_json()).into(),
        };
        let came = match reply {
            Reply::Returned(value) if value.is_plain() => {
                within(Phrase::Returned, J::show_value(&value.json))
            }
            _ => without_result(reply),
        };
        let right = match (wording.language, correct.fault()) {
            (Some(language), Some(error)) => should_raise(language, error),
            (Some(_), None) => within(
                Phrase::ShouldReturn,
                J::show_value(&J::right_value(correct)),
            ),
            (None, _) => should_print(correct),
        };
        // A result is wrong only for its question. Anything else is wrong in the same way everywhere.
        let is_a_result = match reply {
            Reply::Returned(value) => {
                value.is_plain() && (J::function().answer)(&value.json, correct).is_some()
            }
            _ => matches!(reply, Reply::Answer(_)),
        };
        let missed = wording.missed_by(reply);
        let signature = match missed.clone() {
            Some(part) => vec![Phrase::LeftOut(part)],
            None if is_a_result => vec![came.text.clone(), right.text.clone()],
            None => vec![came.text.clone()],
        };
        Self {
            verdict: finding.verdict,
            case: 0,
            needs: Vec::new(),
            missed,
            signature,
            asked: Illustration {
                text,
                picture: J::picture(subject),
            },
            came,
            right,
            difference: finding
                .mismatch
                .as_ref()
                .map(|mismatch| mismatch.difference.clone()),
            passes_alone: false,
        }
    }

    /// Records that the answer would be right in other letters or another type.
    pub fn blame_the_form(&mut self) {
        self.signature = vec![Phrase::WrongForm];
    }

    pub fn is_only_form(&self) -> bool {
        self.signature == [Phrase::WrongForm]
    }

    pub fn of_flaw(kind: &OpenKind, flaw: Flaw, wording: Wording<'_>) -> Self {
        let came = within(Phrase::Gave, flaw.came);
        Self::of_call(kind, flaw.call, Verdict::Fail, came, wording)
    }

    /// For a call that returned nothing.
    pub fn of_breakdown(
        kind: &OpenKind,
        call: usize,
        reply: &Reply,
        wording: Wording<'_>,
    ) -> Option<Self> {
        Some(Self {
            missed: wording.missed_by(reply),
            ..Self::of_call(
                kind,
                call,
                reply.fault()?.verdict,
                without_result(reply),
                wording,
            )
        })
    }

    fn of_call(
        kind: &OpenKind,
        call: usize,
        verdict: Verdict,
        came: Illustration,
        wording: Wording<'_>,
    ) -> Self {
        let callee = wording.callee.expect("only a function has open kinds");
        let shown = (kind.show_call)(&kind.calls[call], callee.name, &callee.convention);
        Self {
            verdict,
            case: call,
            needs: kind.needs.clone(),
            missed: None,
            signature: vec![came.text.clone()],
            asked: Illustration::of_text(shown),
            came,
            right: Illustration::of_text(kind.task.clone()),
            difference: None,
            passes_alone: false,
        }
    }
}

fn as_text(json: &[u8]) -> String {
    String::from_utf8_lossy(json).into_owned()
}

fn within(sentence: fn(Box<Phrase>) -> Phrase, illustration: Illustration) -> Illustration {
    Illustration {
        text: sentence(Box::new(illustration.text)),
        ..illustration
    }
}

/// Tells of a reply as it is, with no game to explain it.
fn without_result(reply: &Reply) -> Illustration {
    let text = match reply.clone() {
        Reply::Answer(text) => Phrase::Printed(text),
        Reply::Returned(value) => Phrase::Returned(Box::new(value.text().to_owned().into())),
        Reply::Several(_) => Phrase::PrintedSeveral,
        Reply::Raised(exception) if exception.may_be_accident => {
            Phrase::Failed(exception.description)
        }
        Reply::Raised(exception) => Phrase::StoppedWith(exception.description),
        Reply::Threw(error) => Phrase::Failed(error),
        Reply::OutOfTime(limit) => Phrase::OutOfTime(limit),
        Reply::Flood => Phrase::Flooded,
        Reply::Timeout(patience) => Phrase::NoAnswerIn(patience),
        Reply::Crash(crash) => {
            return Illustration::new(Phrase::EndedEarly(Box::new(crash.ending)), crash.last_words);
        }
    };
    Illustration::of_text(text)
}

fn should_raise(language: Language, error: &Error) -> Illustration {
    let statement = match language {
        Language::Python => "raise ValueError",
        Language::JavaScript => "throw new Error",
    };
    let message = error.kind().message();
    Illustration::of_text(Phrase::ShouldRaise(format!("{statement}({message:?})")))
}

fn should_print(correct: &impl Report) -> Illustration {
    let answer = match correct.fault() {
        Some(error) => error.kind().message().into(),
        None => {
            let mut result = Vec::new();
            json::put_object(&mut result, |members| correct.result(members));
            as_text(&result)
        }
    };
    Illustration::of_text(Phrase::ShouldPrint(answer))
}
