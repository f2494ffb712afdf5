//! What a program is sent, and how much of its output is one answer.

use serde_json::Value as Json;

use crate::games::{ContestForm, Judge, Subject};
use crate::judge::{Question, Shape, Signature, Strictness};
use crate::output::json;
use crate::record::{Report, TextGrid};

/// A program may print this many times the size of the question and the correct result.
const OUTPUT_FACTOR: usize = 16;
const MAX_SURVEY_OUTPUT: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// A run reads a JSON record on each line, and prints an answer on each.
    Lines,
    /// A run reads one record as text, and all that it prints is the answer.
    Each,
    /// A run reads many boards as text, and prints a line or a garden for each.
    Contest(ContestForm),
    /// An adapter calls a function for each line, and reports each result at once.
    Call,
}

/// How a program is asked.
#[derive(Clone)]
pub struct Interface {
    pub protocol: Protocol,
    /// A course's own signature, or `None` for the exercise's usual one.
    pub signature: Option<Signature>,
    /// The answer is a garden of several rows, not a single value.
    pub wants_rows: bool,
}

/// One question, ready to be sent.
pub struct Request {
    pub input: Vec<u8>,
    /// The number of lines in the answer, when a run gets many requests.
    pub(super) answer_lines: usize,
    pub(super) max_output: usize,
    /// Whether empty output is a valid answer.
    pub(super) has_empty_answer: bool,
}

impl Protocol {
    pub fn reads_text(self) -> bool {
        matches!(self, Self::Each | Self::Contest(_))
    }

    /// How strictly answers are compared. An exact answer shows an empty cell as the program was
    /// sent it, or as a zero in a contest.
    pub fn exactness(self) -> Strictness {
        let empty_cell = match self {
            Self::Lines | Self::Call => ' ',
            Self::Each => TextGrid::EMPTY.into(),
            Self::Contest(_) => '0',
        };
        Strictness::Exact {
            empty_cell: Some(empty_cell),
        }
    }

    /// The whole input of a run.
    pub fn input(self, requests: &[&Request]) -> Vec<u8> {
        let inputs: Vec<&[u8]> = requests.iter().map(|request| &request.input[..]).collect();
        match self {
            Self::Contest(ContestForm::Counted) => [
                format!("{}\n", inputs.len()).into_bytes(),
                inputs.join(&b'\n'),
            ]
            .concat(),
            Self::Contest(ContestForm::Sized) => [inputs.concat(), b"0 0\n".into()].concat(),
            Self::Lines | Self::Each | Self::Call => inputs.concat(),
        }
    }
}

impl Interface {
    /// Encodes a question, or returns `None` if this interface cannot express it.
    pub fn request<J: Judge>(
        &self,
        question: &Question<J::Subject>,
        correct: &J::Report<'_>,
    ) -> Option<Request> {
        if !question.is_readable() {
            return None;
        }
        let grid = question.subject().and_then(Subject::grid);
        let input = match self.protocol {
            Protocol::Lines => [question.to_json(), b"\n".into()].concat(),
            Protocol::Each => self.as_text(question.to_text(), grid),
            Protocol::Contest(form) => self.for_contest(form, grid?)?,
            Protocol::Call => {
                let record = serde_json::from_slice(&question.to_plainest_json()).ok()?;
                let call = (J::FUNCTION.arguments)(record, correct)?;
                as_line(&self.with_signature(call, grid)?)
            }
        };
        let answer_lines = match grid.filter(|_| self.prints_rows() && correct.fault().is_none()) {
            Some(grid) => grid.rows().count(),
            None => 1,
        };
        let has_no_cells = input.iter().all(|&byte| byte == b'\n');
        Some(Request {
            answer_lines,
            max_output: OUTPUT_FACTOR * (input.len() + json::encode(correct).len()),
            has_empty_answer: self.protocol == Protocol::Each
                && J::PICTURE_KEY.is_some()
                && has_no_cells,
            input,
        })
    }

    /// Whether each answer takes several lines, when a run gets many requests.
    pub fn prints_rows(&self) -> bool {
        self.wants_rows && matches!(self.protocol, Protocol::Contest(_))
    }

    pub fn passes_an_array(&self) -> bool {
        self.signature
            .as_ref()
            .is_some_and(|signature| signature.shape == Shape::Numpy)
    }

    /// A record's text, with the course's cells in its grid.
    fn as_text(&self, record: Vec<u8>, grid: Option<&TextGrid>) -> Vec<u8> {
        let signature = self
            .signature
            .as_ref()
            .filter(|signature| signature.maps_cells());
        let Some((signature, grid)) = signature.zip(grid) else {
            return record;
        };
        let rows = String::from_utf8_lossy(grid.text());
        let record = String::from_utf8_lossy(&record);
        record.replacen(&*rows, &signature.text(grid), 1).into()
    }

    /// Encodes a board for a contest. That format cannot express a ragged board, or one without
    /// cells.
    fn for_contest(&self, form: ContestForm, grid: &TextGrid) -> Option<Vec<u8>> {
        let size = grid.size().filter(|size| size.cells() > 0)?;
        let rows = self.signature.as_ref()?.text(grid);
        Some(match form {
            ContestForm::Counted => rows.into(),
            ContestForm::Sized => format!("{} {}\n{rows}", size.rows, size.columns).into(),
        })
    }

    /// Rewrites a call so that the board has the course's form. Such a function may also change a
    /// garden in place.
    pub(super) fn with_signature(&self, mut call: Json, grid: Option<&TextGrid>) -> Option<Json> {
        let Some(signature) = &self.signature else {
            return Some(call);
        };
        let can_be_ragged = !matches!(signature.shape, Shape::Numpy | Shape::Flat);
        let grid = grid.filter(|grid| can_be_ragged || grid.size().is_some())?;
        call["arguments"][0] = signature.value(grid);
        call["is_array"] = self.passes_an_array().into();
        call["may_fill_argument"] = self.wants_rows.into();
        Some(call)
    }
}

impl Request {
    /// A request for an adapter to load a file and report its functions.
    pub fn of_survey(file: &Json) -> Self {
        Self {
            max_output: MAX_SURVEY_OUTPUT,
            ..Self::of_call(file)
        }
    }

    /// A request for a call that belongs to no record.
    pub fn of_call(arguments: &Json) -> Self {
        let input = as_line(arguments);
        Self {
            answer_lines: 1,
            max_output: OUTPUT_FACTOR * input.len(),
            has_empty_answer: false,
            input,
        }
    }
}

pub fn as_line(json: &Json) -> Vec<u8> {
    format!("{json}\n").into_bytes()
}
