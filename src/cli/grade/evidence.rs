//! A failing case in a beginner's words: what was asked, what came, and what is right.

use super::case::ReadyCase;
use super::wording::{Wording, printout, within};
use crate::games::{Exercise, Flaw, Illustration, OpenKind, Rule};
use crate::judge::{Comparer, Finding, Verdict};
use crate::phrases::{CodeError, LeftOut, Phrase};
use crate::runner::{Exception, Reply};

pub struct Evidence {
    pub verdict: Verdict,
    /// The position of the case or the call in its kind.
    pub case: usize,
    /// The other rules that the case needs.
    pub needs: Vec<Rule>,
    /// Phrases that two failures share if they went wrong in exactly the same way.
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
        case: &ReadyCase<J::Subject>,
        correct: &J::Report<'_>,
        reply: &Reply,
        finding: &Finding,
        wording: Wording<'_>,
        comparer: &mut Comparer<J>,
    ) -> Self {
        let subject = case.question.subject().expect("a case is plain");
        let came = match reply {
            Reply::Returned(value) => wording.returned::<J>(value),
            _ => without_result(reply),
        };
        let right = wording.right(&case.question, correct, comparer);
        // A wrong result belongs to its question. Any other failure, such as a crash, is the same
        // for every question.
        let is_a_result = match reply {
            Reply::Returned(_) if comparer.has_signature() => true,
            Reply::Returned(value) => {
                value.is_plain() && (J::FUNCTION.answer)(&value.json, correct).is_some()
            }
            _ => matches!(reply, Reply::Answer(_)),
        };
        let missed = wording.missed_by(reply);
        let signature = match missed.clone() {
            Some(part) => vec![Phrase::LeftOut(part)],
            None if is_a_result => [said(&came), said(&right)].concat(),
            None => vec![came.text.clone()],
        };
        Self {
            verdict: finding.verdict,
            case: 0,
            needs: Vec::new(),
            missed,
            signature,
            asked: wording.asked::<J>(subject, &case.request),
            came,
            right,
            difference: finding
                .mismatch
                .as_ref()
                .map(|mismatch| mismatch.difference.clone())
                .filter(|difference| wording.can_tell(difference)),
            passes_alone: false,
        }
    }

    /// Records that the answer would be right in other letters or another type.
    pub fn note_wrong_form(&mut self) {
        self.signature = vec![Phrase::WrongForm];
    }

    pub fn is_only_form(&self) -> bool {
        self.signature == [Phrase::WrongForm]
    }

    pub fn wants_a_move(&self) -> bool {
        let (Phrase::ShouldReturn(value) | Phrase::ShouldPrint(value)) = &self.right.text else {
            return false;
        };
        matches!(**value, Phrase::OneOf(_))
    }

    pub fn of_flaw(kind: &OpenKind, flaw: Flaw, wording: Wording<'_>) -> Self {
        let came = within(Phrase::Gave, flaw.came);
        Self::of_call(kind, flaw.call, Verdict::Fail, came, wording)
    }

    /// The evidence for a call that crashed or timed out.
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

/// Describes a reply that holds no result.
fn without_result(reply: &Reply) -> Illustration {
    let text = match reply.clone() {
        Reply::Answer(text) => return within(Phrase::Printed, printout(&text)),
        Reply::Returned(value) => Phrase::Returned(Box::new(value.text().to_owned().into())),
        Reply::Several(_) => Phrase::PrintedSeveral,
        Reply::Raised(exception) if exception.may_be_accident => {
            Phrase::Failed(exception.description)
        }
        Reply::Raised(exception) => Phrase::StoppedWith(exception.description),
        Reply::Threw(error) => Phrase::Failed(error),
        Reply::OutOfTime(limit) => Phrase::OutOfTime(limit),
        Reply::Flood => Phrase::Flooded,
        Reply::Timeout(timeout) => Phrase::NoAnswerIn(timeout),
        Reply::Crash(crash) => {
            return Illustration::new(
                Phrase::EndedEarly(Box::new(crash.ending)),
                crash.stderr_tail,
            );
        }
    };
    Illustration::of_text(text)
}

/// A picture stands in for the words where a program's output has several lines.
fn said(illustration: &Illustration) -> Vec<Phrase> {
    match &illustration.text {
        Phrase::Printed(_) | Phrase::ShouldPrint(_) => [
            std::slice::from_ref(&illustration.text),
            &illustration.picture[..],
        ]
        .concat(),
        text => vec![text.clone()],
    }
}
