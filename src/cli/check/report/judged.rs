//! An answer to a record, with its verdict.

use crate::judge::{Judgement, Verdict, parse_json};
use crate::output::{Head, json};
use crate::record::{Datum, Fields, Report, Value, Word};
use crate::rules::Error;

pub struct JudgedAnswer<'a, R> {
    pub head: Head<'a>,
    pub correct: &'a R,
    pub given: Option<Value<'a>>,
    pub judgement: Judgement,
}

/// The keys of a verdict as an output record.
pub const KEYS: [&str; 4] = ["verdict", "given", "correct", "detail"];

impl<R: Report> JudgedAnswer<'_, R> {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.judgement)
    }
}

impl<R: Report> Report for JudgedAnswer<'_, R> {
    fn word(&self) -> Word {
        self.verdict().into()
    }

    fn fault(&self) -> Option<&Error> {
        None
    }

    fn result(&self, fields: &mut impl Fields) {
        let has_failed = self.verdict() == Verdict::Fail;
        let given = has_failed.then(|| self.given.unwrap_or(Value::NULL));
        // A line from a program becomes JSON again if it is JSON.
        let given_json = given
            .filter(|given| matches!(given, Value::Text(_)))
            .and_then(parse_json)
            .map(|json| json.to_string());
        let given = given_json
            .as_ref()
            .map(|json| Value::Json(json.as_bytes()))
            .or(given);
        let correct = has_failed.then(|| json::encode(self.correct));
        let detail = self
            .judgement
            .as_ref()
            .map(|finding| finding.detail.as_str());
        let values = [
            Some(Datum::Word(self.verdict().name())),
            given.map(Datum::Input),
            correct.as_deref().map(Value::Json).map(Datum::Input),
            detail.filter(|detail| !detail.is_empty()).map(Datum::text),
        ];
        for (key, value) in KEYS.into_iter().zip(values) {
            fields.put(key, value);
        }
    }

    /// A verdict has no `error` columns.
    fn describe(&self, fields: &mut impl Fields) {
        self.result(fields);
    }

    /// All passes are alike.
    fn memo_key(&self) -> Option<u16> {
        self.judgement.is_none().then_some(0)
    }
}
