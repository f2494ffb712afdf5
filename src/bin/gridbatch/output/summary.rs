//! `--summary`: the count of each word, in place of the records.

use super::options::Format;
use super::{csv, json};
use crate::model::{Datum, Fields, Tally, Value, Word};
use crate::palette::{BAD, GOOD, Palette};

const BAR_WIDTH: u128 = 40;

pub fn summary(tally: &Tally, words: &[Word], format: Format, palette: Palette) -> Vec<u8> {
    let totals = [("records", tally.records()), ("errors", tally.failures())];
    let counts: Vec<(&str, u64)> = words
        .iter()
        .map(|&word| (word.name(), tally.of(word)))
        .collect();
    match format {
        Format::Jsonl => {
            let mut inner = Vec::new();
            json::put_object(&mut inner, |members| put_counts(members, &counts));
            let mut out = Vec::new();
            json::put_object(&mut out, |members| {
                put_counts(members, &totals);
                members.put("counts", Some(Datum::Input(Value::Json(&inner))));
            });
            out.push(b'\n');
            out
        }
        Format::Csv => {
            let columns = [&totals[..], &counts].concat();
            let mut out = csv::row(columns.iter().map(|(name, _)| name));
            csv::put_row(&mut out, |fields| put_counts(fields, &columns));
            out
        }
        Format::Text => chart(tally, words, palette).into_bytes(),
    }
}

fn put_counts(fields: &mut impl Fields, counts: &[(&'static str, u64)]) {
    for &(name, count) in counts {
        fields.put(name, Some(Datum::Number(count.cast_signed())));
    }
}

fn chart(tally: &Tally, words: &[Word], palette: Palette) -> String {
    let most = words.iter().map(|&word| tally.of(word)).max().unwrap_or(0);
    let name_width = words
        .iter()
        .map(|word| word.name().len())
        .max()
        .unwrap_or(0);
    let count_width = most.to_string().len();
    let mut chart = String::new();
    for &word in words {
        let count = tally.of(word);
        chart += &format!("{:name_width$}  {count:>count_width$}", word.name());
        if count > 0 {
            // Rounding up gives the rarest word a bar too.
            let length = (u128::from(count) * BAR_WIDTH).div_ceil(most.into());
            let style = if word.is_failure() { BAD } else { GOOD };
            chart += &palette.paint(style, format_args!("  {}", "█".repeat(length as usize)));
        }
        chart.push('\n');
    }
    chart
        + &format!(
            "records: {}, errors: {}\n",
            tally.records(),
            tally.failures()
        )
}
