//! A case and its answers as the student knows them: in their language, and in their course's form.

use serde_json::Value as Json;

use crate::games::{Exercise, Illustration, Subject};
use crate::judge::{Comparer, ModelAnswer, Question, Signature};
use crate::output::json;
use crate::phrases::Phrase;
use crate::record::{Report, TextGrid, clipped};
use crate::runner::{Adapter, Callee, Interface, Protocol, Request, Returned};

const MAX_SHOWN_LINES: usize = 64;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub interface: &'a Interface,
    /// The adapter and the callee are both `None` for a program that reads and prints.
    pub adapter: Option<&'a Adapter>,
    pub callee: Option<&'a Callee<'a>>,
}

impl Wording<'_> {
    pub fn asked<J: Exercise>(self, subject: &J::Subject, request: &Request) -> Illustration {
        let protocol = self.interface.protocol;
        let input = || String::from_utf8_lossy(&protocol.input(&[request])).into_owned();
        let text = match (self.callee, self.signature().zip(subject.grid())) {
            (None, _) if protocol.reads_text() => {
                return Illustration::new(Phrase::ThisInput, lines_of(&input()));
            }
            (None, _) => input().trim_end().to_owned().into(),
            (Some(callee), None) => J::show_call(callee.name, subject),
            (Some(callee), Some((signature, grid))) => {
                format!("{}({})", callee.name, self.board(signature, grid)).into()
            }
        };
        Illustration {
            text,
            picture: J::picture(subject),
        }
    }

    pub fn returned<J: Exercise>(self, value: &Returned) -> Illustration {
        let shown = match (self.signature(), serde_json::from_str(&value.json)) {
            (None, _) if value.is_plain() => J::show_value(&value.json),
            // Shows a returned value in the same spelling as the right one, so that the two line
            // up.
            (Some(_), Ok(list @ Json::Array(_))) => Illustration::of_text(self.literal(&list)),
            _ => Illustration::of_text(value.text().to_owned()),
        };
        within(Phrase::Returned, shown)
    }

    pub fn right<J: Exercise>(
        self,
        question: &Question<J::Subject>,
        correct: &J::Report<'_>,
        comparer: &mut Comparer<J>,
    ) -> Illustration {
        let shown = match (self.signature(), correct.fault()) {
            (Some(signature), _) => match comparer.model_answer(question, correct) {
                ModelAnswer::Error(message) => return self.should_fail(message),
                ModelAnswer::Value(value) => Illustration::of_text(self.literal(&value)),
                ModelAnswer::OneOf(moves) => {
                    let moves: Vec<String> = moves.iter().map(|cell| self.literal(cell)).collect();
                    Illustration::of_text(Phrase::OneOf(moves))
                }
                ModelAnswer::Rows(grid) => self.rows(signature, &grid),
            },
            (None, Some(error)) => return self.should_fail(error.kind().message()),
            (None, None) if self.callee.is_some() => J::show_value(&J::right_value(correct)),
            (None, None) => {
                let mut result = Vec::new();
                json::put_object(&mut result, |members| correct.result(members));
                Illustration::of_text(String::from_utf8_lossy(&result).into_owned())
            }
        };
        match self.callee {
            Some(_) => within(Phrase::ShouldReturn, shown),
            None => within(Phrase::ShouldPrint, shown),
        }
    }

    /// Whether a sentence on two pictures names its cells as the course writes them.
    pub fn can_tell(self, difference: &Phrase) -> bool {
        let Some((signature, Phrase::WrongCell { found, wanted, .. })) =
            self.signature().zip(Some(difference))
        else {
            return true;
        };
        let is_respelt =
            |cell: &char| signature.mapped(*cell).is_some() || *cell == char::from(TextGrid::EMPTY);
        !is_respelt(found) && !is_respelt(wanted)
    }

    fn signature(&self) -> Option<&Signature> {
        self.interface.signature.as_ref()
    }

    fn should_fail(self, message: &str) -> Illustration {
        Illustration::of_text(match self.adapter {
            Some(adapter) => Phrase::ShouldRaise(format!("{}({message:?})", adapter.raise)),
            None => Phrase::ShouldPrint(Box::new(message.to_owned().into())),
        })
    }

    /// A program prints a word without quotes.
    fn literal(self, value: &Json) -> String {
        match (self.adapter, value) {
            (Some(adapter), _) => adapter.literal(value),
            (None, Json::String(word)) => word.clone(),
            (None, _) => value.to_string(),
        }
    }

    fn board(self, signature: &Signature, grid: &TextGrid) -> String {
        let lists = self.literal(&signature.value(grid));
        let array = self.adapter.and_then(|adapter| adapter.array);
        match array.filter(|_| self.interface.passes_an_array()) {
            Some(array) => format!("{array}({lists})"),
            None => lists,
        }
    }

    fn rows(self, signature: &Signature, grid: &TextGrid) -> Illustration {
        let with_zeros = || String::from_utf8_lossy(grid.text()).replace('.', "0");
        match self.interface.protocol {
            Protocol::Call | Protocol::Lines => Illustration::of_text(self.board(signature, grid)),
            Protocol::Each => printout(&signature.text(grid)),
            Protocol::Contest(_) => printout(
                &signature.text(&TextGrid::from_rows(&Vec::from_iter(with_zeros().lines()))),
            ),
        }
    }
}

/// What a program prints: one line in the sentence, or several below it.
pub fn printout(text: &str) -> Illustration {
    match &lines_of(text)[..] {
        [only] => Illustration::of_text(only.clone()),
        lines => Illustration::new(String::new().into(), lines.into()),
    }
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().take(MAX_SHOWN_LINES).map(clipped).collect()
}

pub fn within(sentence: fn(Box<Phrase>) -> Phrase, illustration: Illustration) -> Illustration {
    Illustration {
        text: sentence(Box::new(illustration.text)),
        ..illustration
    }
}
