//! A right answer as the course itself would write it, for feedback.

use serde_json::Value as Json;

use super::comparer::Comparer;
use super::correct::Correct;
use super::question::Question;
use super::signature::value_of;
use crate::games::{Judge, KeyRole};
use crate::record::{Report, TextGrid, Value};

pub enum ModelAnswer {
    Value(Json),
    /// Any one of these moves.
    OneOf(Vec<Json>),
    Rows(TextGrid),
    /// An error that has no label.
    Error(&'static str),
}

impl<J: Judge> Comparer<J> {
    /// The first label that passes, or else the value that is compared.
    pub fn model_answer(
        &mut self,
        question: &Question<J::Subject>,
        report: &J::Report<'_>,
    ) -> ModelAnswer {
        let rules = self.rules();
        let items = rules.options.labels.iter();
        for label in items.filter_map(|item| Some(item.split_once('=')?.0.trim())) {
            let answer = Value::Text(label.as_bytes());
            if self.judge(question, report, answer, None).is_none() {
                return ModelAnswer::Value(value_of(label));
            }
        }
        if let Some(error) = report.fault() {
            return ModelAnswer::Error(error.kind().message());
        }
        let correct = Correct::of::<J>(report, None);
        let Some(key) = rules.compared.or(rules.picture_key) else {
            let state = correct.value("state").as_str();
            return ModelAnswer::Value(state.unwrap_or(report.word().name()).into());
        };
        let write = |&cell| rules.notation.write(cell, correct.context.size);
        match (correct.rows(key), correct.cells(key)) {
            (Some(rows), _) => ModelAnswer::Rows(rows.to_grid()),
            (_, Some(cells)) if rules.has_role(key, KeyRole::Moves) => {
                ModelAnswer::OneOf(cells.iter().map(write).collect())
            }
            _ => ModelAnswer::Value(correct.value(key).clone()),
        }
    }
}
