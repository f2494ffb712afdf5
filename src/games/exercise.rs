//! What `grade` needs to know of a game.

use serde_json::Value as Json;

use super::convention::{Convention, Conventions};
use super::judge::Judge;
use crate::phrases::{Phrase, Principle};
use crate::record::Palette;

/// A game whose [`Judge::FUNCTION`] students write.
pub trait Exercise: Judge {
    /// The game's own options for `grade`.
    type Options;

    /// How to read the game's pictures.
    const LEGEND: Phrase = Phrase::DotIsSpace;

    /// What a page says that the mark leaves out.
    const UNTESTED: Option<Phrase> = None;

    fn suite(options: Self::Options) -> Suite<Self>;

    /// A call of the function on this subject.
    fn show_call(function: &str, subject: &Self::Subject) -> Phrase;

    fn picture(subject: &Self::Subject) -> Vec<Phrase> {
        verbatim(Self::draw(subject, Palette::default()))
    }

    /// What the function should return for a report without an error, as an adapter tells it.
    fn right_value(correct: &Self::Report<'_>) -> String;

    /// Whether an answer is nothing but the subject, handed back.
    fn is_echo(_: &Self::Subject, _answer: &str) -> bool {
        false
    }

    /// A value as an adapter tells it, for a beginner.
    fn show_value(returned: &str) -> Illustration {
        Illustration::of_text(returned.to_owned())
    }
}

pub struct Suite<J: Judge> {
    pub job: J,
    pub kinds: Vec<Kind<J::Subject>>,
    pub second: Option<OpenFunction>,
}

impl<J: Judge> Suite<J> {
    /// The rule of each kind, in order.
    pub fn rules(&self) -> Vec<Rule> {
        let open_rules = self
            .second
            .iter()
            .flat_map(|second| &second.kinds)
            .map(|kind| kind.rule);
        self.kinds
            .iter()
            .map(|kind| kind.rule)
            .chain(open_rules)
            .collect()
    }
}

/// One rule of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// The name of the kind that tests it.
    pub name: &'static str,
    pub principle: Principle,
}

impl Rule {
    pub const fn new(name: &'static str, principle: Principle) -> Self {
        Self { name, principle }
    }
}

/// The cases that test one rule, the smallest first.
pub struct Kind<S> {
    pub rule: Rule,
    pub cases: Vec<Case<S>>,
    /// Cases that take several rules at once. One counts only if the kinds that it needs have
    /// passed, so that it finds new bugs and charges no old one twice.
    pub mixed: Vec<Case<S>>,
}

pub struct Case<S> {
    pub subject: S,
    /// The other rules that it takes to get this case right. Rules never need each other in a circle.
    pub needs: Vec<Rule>,
}

/// A second function of an exercise.
pub struct OpenFunction {
    pub name: &'static str,
    pub conventions: Conventions,
    pub kinds: Vec<OpenKind>,
}

/// Calls that have many right results, so that these are inspected and not compared.
pub struct OpenKind {
    pub rule: Rule,
    pub needs: Vec<Rule>,
    /// What the adapter is sent for each call.
    pub calls: Vec<Json>,
    /// Shows one of the `calls` as source code, given the function's name.
    pub show_call: fn(&Json, &str, &Convention) -> String,
    /// What each call has to do.
    pub task: Phrase,
    pub inspect: Inspection,
}

/// Finds the first flaw in what the calls have returned so far.
pub type Inspection = Box<dyn Fn(&[String]) -> Option<Flaw> + Sync>;

pub struct Flaw {
    /// The index of the call that shows it.
    pub call: usize,
    pub came: Illustration,
}

/// A few words, and a picture if that helps.
pub struct Illustration {
    pub text: Phrase,
    pub picture: Vec<Phrase>,
}

impl Illustration {
    pub fn new(text: Phrase, picture: Vec<String>) -> Self {
        Self {
            text,
            picture: verbatim(picture),
        }
    }

    pub fn of_text(text: impl Into<Phrase>) -> Self {
        Self::new(text.into(), Vec::new())
    }
}

fn verbatim(lines: Vec<String>) -> Vec<Phrase> {
    lines.into_iter().map(Phrase::Verbatim).collect()
}

/// Sorts cases into a kind for each rule, and keeps their order.
pub fn sort_into_kinds<S>(
    rules: &[Rule],
    cases: impl IntoIterator<Item = (Rule, Case<S>)>,
) -> Vec<Kind<S>> {
    let without_cases = |&rule| Kind {
        rule,
        cases: Vec::new(),
        mixed: Vec::new(),
    };
    let mut kinds: Vec<Kind<S>> = rules.iter().map(without_cases).collect();
    for (rule, case) in cases {
        kind_of(rule, &mut kinds).cases.push(case);
    }
    kinds
}

/// Adds mixed cases to their kinds.
pub fn mix_into<S>(kinds: &mut [Kind<S>], cases: impl IntoIterator<Item = (Rule, Case<S>)>) {
    for (rule, case) in cases {
        kind_of(rule, kinds).mixed.push(case);
    }
}

fn kind_of<S>(rule: Rule, kinds: &mut [Kind<S>]) -> &mut Kind<S> {
    let kind = kinds.iter_mut().find(|kind| kind.rule.name == rule.name);
    kind.expect("every rule has a kind")
}
