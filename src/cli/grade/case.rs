//! A case, ready to be put to each submission.

use crate::games::{Exercise, Subject};
use crate::judge::Question;
use crate::record::Report;
use crate::runner::{Interface, Request};

/// A case with its request, which is built once and sent to every submission.
pub struct ReadyCase<S> {
    pub question: Question<S>,
    pub request: Request,
    /// The correct result is not an error.
    pub is_legal: bool,
    /// Handing back the input is right.
    pub wants_echo: bool,
    /// The [`cells_of`] the board in the course's own form, if it has one.
    sent_cells: Option<String>,
}

impl<S: Subject> ReadyCase<S> {
    /// `None` if the case cannot be written for this interface.
    pub fn new<J: Exercise<Subject = S>>(
        subject: S,
        job: &mut J,
        interface: &Interface,
    ) -> Option<Self> {
        let correct = job.run_on(&subject);
        let is_legal = correct.fault().is_none();
        let wants_echo = is_legal && J::is_echo(&subject, &J::right_value(&correct));
        let sent = interface.signature.as_ref().zip(subject.grid());
        let sent_cells = sent.map(|(signature, grid)| cells_of(&signature.text(grid)));
        let question = Question::Plain(subject);
        Some(Self {
            request: interface.request::<J>(&question, &correct)?,
            question,
            is_legal,
            wants_echo,
            sent_cells,
        })
    }

    /// Whether an answer is nothing but the input, handed back.
    pub fn is_echo<J: Exercise<Subject = S>>(&self, answer: &str) -> bool {
        match (&self.sent_cells, self.question.subject()) {
            (Some(sent), _) => *sent == cells_of(answer),
            (None, subject) => subject.is_some_and(|subject| J::is_echo(subject, answer)),
        }
    }
}

/// A board in any shape, without its punctuation and what an empty cell can be.
fn cells_of(board: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || "[],\".0".contains(c);
    board.replace("\\n", "").replace(is_filler, "")
}
