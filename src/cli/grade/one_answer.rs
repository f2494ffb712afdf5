//! A function that says the same nearly everywhere passes the kinds that happen to want that
//! answer. It has not earned them.

use std::collections::HashMap;

use crate::games::Rule;

#[derive(PartialEq, Eq, Hash)]
pub enum Answer {
    /// The function has handed back its input.
    Echo,
    Other(Vec<u8>),
}

/// How often each answer was given.
#[derive(Default)]
pub struct AnswerTally {
    uses: HashMap<Answer, Uses>,
    cases: usize,
    legal_cases: usize,
}

#[derive(Default)]
struct Uses {
    right: usize,
    wrong: usize,
    right_on_legal: usize,
    wrong_on_legal: usize,
    /// The kinds that have a case where the answer is right.
    kinds: Vec<Rule>,
}

impl AnswerTally {
    /// `answer` is `None` after a crash. A legal case is one whose result is not an error.
    pub fn count(&mut self, kind: Rule, answer: Option<Answer>, is_legal: bool, is_right: bool) {
        self.cases += 1;
        self.legal_cases += usize::from(is_legal);
        let Some(answer) = answer else { return };
        let uses = self.uses.entry(answer).or_default();
        if is_right {
            uses.right += 1;
            uses.right_on_legal += usize::from(is_legal);
            if !uses.kinds.contains(&kind) {
                uses.kinds.push(kind);
            }
        } else {
            uses.wrong += 1;
            uses.wrong_on_legal += usize::from(is_legal);
        }
    }

    /// Whether a kind wants an answer that was given to everything, or to nine in ten of the legal
    /// cases where it is wrong.
    pub fn is_unearned(&self, kind: Rule) -> bool {
        let is_idle = |uses: &Uses| {
            let chances = self.legal_cases - uses.right_on_legal;
            let is_everywhere = uses.wrong > 0 && uses.right + uses.wrong == self.cases;
            is_everywhere || uses.wrong_on_legal > 0 && 10 * uses.wrong_on_legal >= 9 * chances
        };
        let mut all = self.uses.values();
        all.any(|uses| uses.kinds.contains(&kind) && is_idle(uses))
    }
}
