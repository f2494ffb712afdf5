//! `--summary`: the count of each word, in place of the records.

use super::json;
use super::options::OutputFormat;
use crate::record::{BAD, Datum, Fields, GOOD, Palette, Tally, Word};

const BAR_WIDTH: u128 = 40;

pub fn summary(tally: &Tally, words: &[Word], format: OutputFormat, palette: Palette) -> Vec<u8> {
    let mut out = Vec::new();
    match format {
        OutputFormat::Jsonl => {
            json::put_object(&mut out, |members| describe(tally, words, members));
            out.push(b'\n');
        }
        OutputFormat::Csv | OutputFormat::Tsv => {
            let mut keys = Vec::new();
            describe(tally, words, &mut keys);
            out = format.table().row(keys);
            format
                .table()
                .put_row(&mut out, |columns| describe(tally, words, columns));
        }
        OutputFormat::Text => out = chart(tally, words, palette).into_bytes(),
    }
    out
}

fn describe(tally: &Tally, words: &[Word], fields: &mut impl Fields) {
    let number = |count: u64| Some(Datum::Number(count.cast_signed()));
    let count = |&word: &Word| (word.name(), number(tally.of(word)));
    let counts: Vec<_> = words.iter().map(count).collect();
    fields.put("records", number(tally.records()));
    fields.put("errors", number(tally.failures()));
    fields.put_group("counts", &counts);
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
    let records = tally.records();
    let errors = tally.failures();
    chart + &format!("records: {records}, errors: {errors}\n")
}
