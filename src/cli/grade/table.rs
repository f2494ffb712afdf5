//! The marks for a terminal. Kinds are numbered and names come last, so that a row stays narrow.

use anstyle::Style;

use super::assessment::Assessment;
use crate::games::Rule;
use crate::judge::Verdict;
use crate::phrases::Phrase;
use crate::record::{BAD, FAINT, GOOD, Palette, STRONG, clipped_to, printable};

const CELL_WIDTH: usize = 3;
const MAX_REMARK_CHARS: usize = 300;
const POINTS: &str = "  points";
const KEY: &str = ". pass   F fail   C crash   T timeout   - skipped   ! cannot be run";

pub fn write(marks: &[Assessment<'_>], rules: &[Rule], palette: Palette) -> String {
    let numbers: String = (1..=rules.len())
        .map(|number| format!("{number:>CELL_WIDTH$}"))
        .collect();
    let points = if marks[0].worth.is_some() { POINTS } else { "" };
    let mut lines =
        vec![palette.paint(STRONG, format_args!("score{points} {numbers}  submission"))];
    lines.extend(marks.iter().map(|mark| row(mark, rules, palette)));
    lines.push(palette.paint(FAINT, format_args!("{:8}{KEY}", "")));
    lines.push(String::new());
    lines.extend(failures_by_kind(marks, rules, palette));

    for (heading, remarks) in [
        ("cannot be run", Vec::from_iter(errors(marks))),
        ("notes", notes(marks).collect()),
    ] {
        if !remarks.is_empty() {
            lines.extend([String::new(), palette.paint(STRONG, heading)]);
            lines.extend(remarks.iter().map(|remark| format!("  {remark}")));
        }
    }
    let perfect = marks.iter().filter(|mark| mark.is_perfect()).count();
    lines.push(String::new());
    lines.push(format!("{perfect} of {} passed every kind\n", marks.len()));
    lines.join("\n")
}

fn row(mark: &Assessment<'_>, rules: &[Rule], palette: Palette) -> String {
    let style = if mark.is_perfect() {
        GOOD
    } else {
        Style::new()
    };
    let score = palette.paint(style, format_args!("{:>5}", mark.score()));
    let cells = match &mark.error {
        None => rules
            .iter()
            .map(|&rule| cell(mark.verdict(rule), palette))
            .collect(),
        Some(_) => palette.paint(BAD, format!("{:>CELL_WIDTH$}", '!').repeat(rules.len())),
    };
    let points = mark
        .points()
        .map(|points| format!("{points:>width$.2}", width = POINTS.len()));
    let points = points.unwrap_or_default();
    format!("{score}{points} {cells}  {}", name(mark))
}

fn cell(verdict: Option<Verdict>, palette: Palette) -> String {
    let Some(verdict) = verdict else {
        return " ".repeat(CELL_WIDTH);
    };
    let (letter, style) = match verdict {
        Verdict::Pass => ('.', GOOD),
        Verdict::Fail | Verdict::Error => ('F', BAD),
        Verdict::Crash => ('C', BAD),
        Verdict::Timeout => ('T', BAD),
        Verdict::Skipped => ('-', FAINT),
    };
    palette.paint(style, format_args!("{letter:>CELL_WIDTH$}"))
}

fn name(mark: &Assessment<'_>) -> String {
    printable(&mark.submission.title()).into_owned()
}

/// How many of the submissions that could be run failed each kind.
fn failures_by_kind(marks: &[Assessment<'_>], rules: &[Rule], palette: Palette) -> Vec<String> {
    let width = rules.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    let mut lines = vec![palette.paint(STRONG, format_args!(" kind  {:width$}  failed", ""))];
    for (index, rule) in rules.iter().enumerate() {
        let verdicts = marks.iter().filter_map(|mark| mark.verdict(*rule));
        let failed = verdicts.filter(|&verdict| verdict != Verdict::Pass).count();
        lines.push(format!(
            "{:>5}  {:width$}  {failed:>6}",
            index + 1,
            rule.name
        ));
    }
    lines
}

/// The cause for each submission that cannot be run, and then all the notes. Each starts with the
/// student's name.
pub fn remarks(marks: &[Assessment<'_>]) -> impl Iterator<Item = String> {
    errors(marks).chain(notes(marks))
}

fn errors(marks: &[Assessment<'_>]) -> impl Iterator<Item = String> {
    marks
        .iter()
        .flat_map(|mark| Some(remark(mark, mark.error.as_ref()?)))
}

fn notes(marks: &[Assessment<'_>]) -> impl Iterator<Item = String> {
    marks
        .iter()
        .flat_map(|mark| mark.notes().into_iter().map(|note| remark(mark, &note)))
}

fn remark(mark: &Assessment<'_>, phrase: &Phrase) -> String {
    let text = clipped_to(&phrase.to_string(), MAX_REMARK_CHARS);
    format!("{}: {}", name(mark), printable(&text))
}
