//! A failing case in a beginner's words: what was asked, what came, and what is right.

use crate::games::{Case, Exercise, Flaw, Illustration, OpenKind, Rule};
use crate::judge::{Finding, Question, Verdict};
use crate::output::json;
use crate::record::{Palette, Report};
use crate::rules::Error;
use crate::runner::{Language, Reply};

pub struct Evidence {
    pub verdict: Verdict,
    /// The other rules that the case needs.
    pub needs: Vec<Rule>,
    /// What two failures share if they went wrong in the very same way.
    pub signature: String,
    pub asked: Illustration,
    pub came: Illustration,
    pub right: Illustration,
    /// Where two pictures first differ.
    pub difference: Option<String>,
    /// The case fails only after others have been asked.
    pub passes_alone: bool,
}

/// How a submission is spoken of.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    /// `None` for a program that reads and prints.
    pub language: Option<Language>,
    pub function: &'a str,
}

impl Evidence {
    pub fn of_case<J: Exercise>(
        case: &Case<J::Subject>,
        correct: &J::Report<'_>,
        reply: &Reply,
        finding: &Finding,
        wording: Wording<'_>,
    ) -> Self {
        let text = match wording.language {
            Some(_) => format!("{}({})", wording.function, J::show_arguments(&case.subject)),
            None => as_text(&Question::Plain(case.subject.clone()).to_json()),
        };
        let came = match reply {
            // The spaces line it up with the right value.
            Reply::Returned(value) => after("It returned     ", J::show_value(value)),
            _ => without_result(reply),
        };
        let right = match (wording.language, correct.fault()) {
            (Some(language), Some(error)) => should_raise(language, error),
            (Some(_), None) => after("It should return", J::show_value(&J::right_value(correct))),
            (None, _) => should_print(correct),
        };
        // A result is wrong only for its question. Anything else is wrong in the same way everywhere.
        let is_a_result = match reply {
            Reply::Returned(value) => (J::function().answer)(value, correct).is_some(),
            _ => matches!(reply, Reply::Answer(_)),
        };
        let mut signature = came.text.clone();
        if is_a_result {
            signature += &right.text;
        }
        Self {
            verdict: finding.verdict,
            needs: case.needs.clone(),
            signature,
            asked: Illustration {
                text,
                picture: J::draw(&case.subject, Palette::default()),
            },
            came,
            right,
            difference: finding.mismatch.is_some().then(|| finding.detail.clone()),
            passes_alone: false,
        }
    }

    pub fn of_flaw(kind: &OpenKind, flaw: Flaw) -> Self {
        Self::of_call(kind, flaw.call, Verdict::Fail, after("It gave", flaw.came))
    }

    /// For a call that returned nothing.
    pub fn of_breakdown(kind: &OpenKind, call: usize, reply: &Reply) -> Option<Self> {
        Some(Self::of_call(
            kind,
            call,
            reply.fault()?.verdict,
            without_result(reply),
        ))
    }

    fn of_call(kind: &OpenKind, call: usize, verdict: Verdict, came: Illustration) -> Self {
        Self {
            verdict,
            needs: kind.needs.clone(),
            signature: came.text.clone(),
            asked: Illustration::of_text(&kind.calls[call].shown),
            came,
            right: Illustration::of_text(format!("It should {}.", kind.task)),
            difference: None,
            passes_alone: false,
        }
    }
}

fn as_text(json: &[u8]) -> String {
    String::from_utf8_lossy(json).into_owned()
}

fn after(opening: &str, illustration: Illustration) -> Illustration {
    Illustration {
        text: format!("{opening} {}", illustration.text),
        ..illustration
    }
}

/// Tells of a reply as it is, with no game to explain it.
fn without_result(reply: &Reply) -> Illustration {
    let text = match reply {
        Reply::Answer(text) => format!("It printed {text}"),
        Reply::Returned(value) => format!("It returned {value}"),
        Reply::Several(_) => "It printed more than one line.".into(),
        Reply::Raised(exception) if exception.may_be_accident => {
            format!("It failed: {}", exception.description)
        }
        Reply::OutOfTime(limit) => {
            format!("It had used up its {limit:?} for all the tests. Can it be made faster?")
        }
        Reply::Raised(exception) => format!("It stopped with {}", exception.description),
        Reply::Threw(description) => format!("It failed: {description}"),
        Reply::Flood => "It gave far too much output, and was stopped.".into(),
        Reply::Timeout(patience) => {
            format!("It gave no answer in {patience:?}. Is there a loop that never ends?")
        }
        Reply::Crash(crash) => {
            return Illustration {
                text: format!("The program ended without an answer ({}).", crash.ending),
                picture: crash.last_words.clone(),
            };
        }
    };
    Illustration::of_text(text)
}

fn should_raise(language: Language, error: &Error) -> Illustration {
    let statement = match language {
        Language::Python => "raise ValueError",
        Language::JavaScript => "throw new Error",
    };
    Illustration::of_text(format!(
        "It should {statement}({:?})",
        error.kind().message()
    ))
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
    Illustration::of_text(format!("It should print {answer}"))
}
