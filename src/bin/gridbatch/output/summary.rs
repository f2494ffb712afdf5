//! `--summary`: the count of each word, in place of the records.

use super::picture::{BAD, GOOD};
use super::{Format, Palette, csv, json};
use crate::model::{Datum, Fields, Tally, Word};

const BAR_WIDTH: u128 = 40;

pub fn summary(tally: &Tally, words: &[Word], format: Format, palette: Palette) -> Vec<u8> {
    let totals = [("records", tally.records()), ("errors", tally.errors())];
    let counts = || words.iter().map(|&word| (word.name(), tally.of(word)));
    let mut out = Vec::new();
    match format {
        Format::Jsonl => {
            json::put_object(&mut out, |members| {
                put_counts(members, totals);
                members.0.extend_from_slice(b",\"counts\":");
                json::put_object(members.0, |members| put_counts(members, counts()));
            });
            out.push(b'\n');
        }
        Format::Csv => {
            out = csv::header(totals.into_iter().chain(counts()).map(|(name, _)| name));
            out.extend(csv::header(
                totals
                    .into_iter()
                    .chain(counts())
                    .map(|(_, count)| count.to_string()),
            ));
        }
        Format::Text => out = chart(tally, words, palette).into_bytes(),
    }
    out
}

fn put_counts(fields: &mut impl Fields, counts: impl IntoIterator<Item = (&'static str, u64)>) {
    counts
        .into_iter()
        .for_each(|(name, count)| fields.put(name, Some(Datum::Number(count as i64))));
}

fn chart(tally: &Tally, words: &[Word], palette: Palette) -> String {
    let most = words
        .iter()
        .map(|&word| tally.of(word))
        .max()
        .unwrap_or(0)
        .max(1);
    let (names, digits) = (
        words
            .iter()
            .map(|word| word.name().len())
            .max()
            .unwrap_or(0),
        most.to_string().len(),
    );
    let line = |&word: &Word| {
        let (name, count) = (word.name(), tally.of(word));
        // Rounding up gives the rarest word a bar too.
        let bar = "█".repeat((u128::from(count) * BAR_WIDTH).div_ceil(most.into()) as usize);
        let bar = if count == 0 {
            bar
        } else {
            palette.paint(
                if word.is_error() { BAD } else { GOOD },
                format_args!("  {bar}"),
            )
        };
        format!("{name:names$}  {count:>digits$}{bar}\n")
    };
    words.iter().map(line).collect::<String>()
        + &format!("records: {}, errors: {}\n", tally.records(), tally.errors())
}
