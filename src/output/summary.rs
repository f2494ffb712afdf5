//! `--summary`: the count of each word, in place of the records.

use super::json;
use super::options::OutputFormat;
use crate::record::{
    BAD, Datum, Fields, GOOD, Palette, STRONG, Tally, Value, Word, clipped, printable,
};

const BAR_WIDTH: u128 = 40;

/// How the counts of a run are written.
pub struct Summary {
    pub words: Vec<Word>,
    /// The word whose share of each group is shown to people.
    pub rated: Option<Word>,
    pub format: OutputFormat,
    pub palette: Palette,
}

/// A tally, and the value as JSON that its records have in common if they are a group.
type Row<'a> = (Option<&'a str>, &'a Tally);

impl Summary {
    pub fn of_all(&self, tally: &Tally) -> Vec<u8> {
        match self.format {
            OutputFormat::Text => chart(tally, &self.words, self.palette).into_bytes(),
            _ => self.records(&[], &[(None, tally)]),
        }
    }

    /// Takes each group's value as JSON, with its tally.
    pub fn of_groups(&self, groups: &[(String, &Tally)]) -> Vec<u8> {
        let rows = groups.iter().map(|(by, tally)| (Some(&**by), *tally));
        match self.format {
            OutputFormat::Text => self.table(groups).into_bytes(),
            _ => self.records(&["by"], &Vec::from_iter(rows)),
        }
    }

    fn records(&self, first_keys: &[&'static str], rows: &[Row<'_>]) -> Vec<u8> {
        let mut out = Vec::new();
        if self.format.is_table() {
            let table = self.format.table();
            let mut keys = first_keys.to_vec();
            self.describe((None, &Tally::default()), &mut keys);
            out = table.row(keys);
            for &row in rows {
                table.put_row(&mut out, |columns| self.describe(row, columns));
            }
        } else {
            for &row in rows {
                json::put_object(&mut out, |members| self.describe(row, members));
                out.push(b'\n');
            }
        }
        out
    }

    fn describe(&self, (by, tally): Row<'_>, fields: &mut impl Fields) {
        let number = |count: u64| Some(Datum::Number(count.cast_signed()));
        let count = |&word: &Word| (word.name(), number(tally.of(word)));
        let counts: Vec<_> = self.words.iter().map(count).collect();
        if let Some(by) = by {
            fields.put("by", Some(Datum::Input(Value::Json(by.as_bytes()))));
        }
        fields.put("records", number(tally.records()));
        fields.put("errors", number(tally.failures()));
        fields.put_group("counts", &counts);
    }

    /// A row for each group. Errors that nobody had get no column, so that the rows stay narrow.
    fn table(&self, groups: &[(String, &Tally)]) -> String {
        let column = |heading: &str, cell: &dyn Fn(&Tally) -> String| {
            let cells = groups.iter().map(|(_, tally)| cell(tally));
            Vec::from_iter([heading.to_owned()].into_iter().chain(cells))
        };
        let mut columns = vec![column("records", &|tally| tally.records().to_string())];
        for &word in &self.words {
            if !word.is_failure() || groups.iter().any(|(_, tally)| tally.of(word) > 0) {
                columns.push(column(word.name(), &|tally| tally.of(word).to_string()));
            }
        }
        if let Some(word) = self.rated {
            let rate = |tally: &Tally| percentage(tally.of(word), tally.records());
            columns.push(column(&format!("{} rate", word.name()), &rate));
        }

        let name = |json: &str| printable(&clipped(&Value::Json(json.as_bytes()).text())).into();
        let mut lines = vec!["by".to_owned()];
        lines.extend(groups.iter().map(|(by, _)| name(by)));
        let name_width = widest(&lines);
        lines
            .iter_mut()
            .for_each(|name| *name = format!("{name:name_width$}"));
        for column in columns {
            let width = widest(&column);
            for (line, cell) in lines.iter_mut().zip(column) {
                *line += &format!("  {cell:>width$}");
            }
        }
        lines[0] = self.palette.paint(STRONG, &lines[0]);
        lines.join("\n") + "\n"
    }
}

fn widest(cells: &[String]) -> usize {
    let widths = cells.iter().map(|cell| cell.chars().count());
    widths.max().unwrap_or(0)
}

/// A percentage with at most one decimal. Rounding never turns a part into 0% or 100%.
fn percentage(part: u64, whole: u64) -> String {
    let mut tenths = (1000.0 * part as f64 / whole as f64).round();
    if 0 < part && part < whole {
        tenths = tenths.clamp(1.0, 999.0);
    }
    format!("{}%", tenths / 10.0)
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
