//! A failing case in a beginner's words: what was asked, what came, and what is right.

use crate::games::{Case, Exercise, Flaw, Illustration, OpenKind, Rule};
use crate::judge::{Finding, Question, Verdict};
use crate::output::json;
use crate::phrases::Phrase;
use crate::record::Report;
use crate::rules::Error;
use crate::runner::{Language, Reply};

pub struct Evidence {
    pub verdict: Verdict,
    /// The other rules that the case needs.
    pub needs: Vec<Rule>,
    /// What two failures share if they went wrong in the very same way.
    pub signature: Vec<Phrase>,
    pub asked: Illustration,
    pub came: Illustration,
    pub right: Illustration,
    /// Where two pictures first differ.
    pub difference: Option<Phrase>,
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
            Some(_) => J::show_call(wording.function, &case.subject),
            None => as_text(&Question::Plain(case.subject.clone()).to_json()).into(),
        };
        let came = match reply {
            Reply::Returned(value) => within(Phrase::Returned, J::show_value(value)),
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
            Reply::Returned(value) => (J::function().answer)(value, correct).is_some(),
            _ => matches!(reply, Reply::Answer(_)),
        };
        let mut signature = vec![came.text.clone()];
        if is_a_result {
            signature.push(right.text.clone());
        }
        Self {
            verdict: finding.verdict,
            needs: case.needs.clone(),
            signature,
            asked: Illustration {
                text,
                picture: J::picture(&case.subject),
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

    pub fn of_flaw(kind: &OpenKind, flaw: Flaw) -> Self {
        Self::of_call(
            kind,
            flaw.call,
            Verdict::Fail,
            within(Phrase::Gave, flaw.came),
        )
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
            signature: vec![came.text.clone()],
            asked: Illustration::of_text(kind.calls[call].shown.clone()),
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
        Reply::Returned(value) => Phrase::Returned(Box::new(value.into())),
        Reply::Several(_) => Phrase::PrintedSeveral,
        Reply::Raised(exception) if exception.may_be_accident => {
            Phrase::Failed(exception.description)
        }
        Reply::Raised(exception) => Phrase::StoppedWith(exception.description),
        Reply::Threw(mishap) => Phrase::Failed(mishap),
        Reply::OutOfTime(limit) => Phrase::OutOfTime(limit),
        Reply::Flood => Phrase::Flooded,
        Reply::Timeout(patience) => Phrase::NoAnswerIn(patience),
        Reply::Crash(crash) => {
            return Illustration::new(Phrase::EndedEarly(crash.ending), crash.last_words);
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
