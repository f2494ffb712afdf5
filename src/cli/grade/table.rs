//! The marks for a terminal. Kinds are numbered and names come last, so that a row stays narrow.

use anstyle::Style;

use super::assessment::Assessment;
use crate::games::Rule;
use crate::judge::Verdict;
use crate::record::{BAD, FAINT, GOOD, Palette, STRONG, clipped, printable};

const CELL_WIDTH: usize = 3;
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

    let refusals: Vec<String> = marks.iter().filter_map(refusal).collect();
    if !refusals.is_empty() {
        lines.push(String::new());
        lines.push(palette.paint(STRONG, "cannot be run"));
        lines.extend(refusals);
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
    let cells = match &mark.outcomes {
        Ok(_) => rules
            .iter()
            .map(|&rule| cell(mark.verdict(rule), palette))
            .collect(),
        Err(_) => palette.paint(BAD, format!("{:>CELL_WIDTH$}", '!').repeat(rules.len())),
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

/// Among the submissions that could be run.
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

fn refusal(mark: &Assessment<'_>) -> Option<String> {
    let detail = mark.outcomes.as_ref().err()?.to_string();
    Some(format!(
        "  {}: {}",
        name(mark),
        printable(&clipped(&detail))
    ))
}
