//! What a program is sent.

use serde_json::Value as Json;

use crate::games::Judge;
use crate::judge::{Question, Strictness};
use crate::output::json;
use crate::record::TextGrid;

/// A program may print this many times the question and the correct result.
const OUTPUT_FACTOR: usize = 16;
const MAX_SURVEY_OUTPUT: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// A run reads a JSON record on each line, and prints an answer on each.
    Lines,
    /// A run reads one record as text, and all that it prints is the answer.
    Each,
    /// An adapter calls a function for each line, and tells at once what came of it.
    Call,
}

/// One question, ready to be sent.
pub struct Request {
    pub input: Vec<u8>,
    pub(super) max_output: usize,
    /// Printing nothing is an answer.
    pub(super) has_empty_answer: bool,
}

impl Protocol {
    /// `None` for a question that cannot be put.
    pub fn request<J: Judge>(
        self,
        question: &Question<J::Subject>,
        correct: &J::Report<'_>,
    ) -> Option<Request> {
        if !question.is_readable() {
            return None;
        }
        let input = match self {
            Self::Lines => [question.to_json(), b"\n".into()].concat(),
            Self::Each => question.to_text(),
            Self::Call => {
                let record = serde_json::from_slice(&question.to_plainest_json()).ok()?;
                as_line(&(J::FUNCTION?.arguments)(record, correct)?)
            }
        };
        let has_no_cells = input.iter().all(|&byte| byte == b'\n');
        Some(Request {
            max_output: OUTPUT_FACTOR * (input.len() + json::encode(correct).len()),
            has_empty_answer: self == Self::Each && J::PICTURE_KEY.is_some() && has_no_cells,
            input,
        })
    }

    /// An exact answer has the empty cells that the program was sent.
    pub fn exactness(self) -> Strictness {
        let empty_cell = match self {
            Self::Lines | Self::Call => ' ',
            Self::Each => TextGrid::EMPTY.into(),
        };
        Strictness::Exact {
            empty_cell: Some(empty_cell),
        }
    }
}

impl Request {
    /// Has an adapter load a file, and say what is in it.
    pub fn of_survey(file: &Json) -> Self {
        Self {
            max_output: MAX_SURVEY_OUTPUT,
            ..Self::of_call(file)
        }
    }

    /// A call that is about no record.
    pub fn of_call(arguments: &Json) -> Self {
        let input = as_line(arguments);
        Self {
            max_output: OUTPUT_FACTOR * input.len(),
            has_empty_answer: false,
            input,
        }
    }
}

pub fn as_line(json: &Json) -> Vec<u8> {
    format!("{json}\n").into_bytes()
}
