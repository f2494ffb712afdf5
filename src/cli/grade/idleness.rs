//! A function that does nothing passes the kinds whose answer it happens to give. It has earned none of them.

use crate::games::Exercise;
use crate::runner::Reply;

#[derive(Default)]
pub struct Idleness {
    first_answer: Option<Vec<u8>>,
    has_varied: bool,
    has_changed_its_input: bool,
    has_failed: bool,
}

impl Idleness {
    pub fn observe<J: Exercise>(&mut self, subject: &J::Subject, reply: &Reply, has_passed: bool) {
        self.has_failed |= !has_passed;
        if self.has_varied && self.has_changed_its_input {
            return;
        }
        let Some(answer) = reply.answer() else {
            self.has_varied = true;
            self.has_changed_its_input = true;
            return;
        };
        let first = self
            .first_answer
            .get_or_insert_with(|| answer.bytes().into());
        self.has_varied |= first != answer.bytes();
        self.has_changed_its_input |= !J::is_echo(subject, &answer.text());
    }

    /// Whether it has given one answer to everything, or has always handed back its input.
    pub fn is_idle(&self) -> bool {
        self.has_failed && (!self.has_varied || !self.has_changed_its_input)
    }
}
