//! The report for people: failures grouped by cause, with a few of each.

use std::cmp::Reverse;

use super::findings::Findings;
use super::shown_failure::ShownFailure;
use crate::record::{BAD, FAINT, GOOD, Palette, STRONG, printable};

/// The commonest cause comes first, and the smallest case last, where a terminal leaves it in view.
pub fn write(findings: &Findings, palette: Palette) -> String {
    let mut causes: Vec<(&String, &u64)> = findings.failures.counts.iter().collect();
    causes.sort_by_key(|&(cause, count)| (Reverse(count), cause));
    let mut paragraphs = Vec::new();
    for (cause, &count) in causes {
        paragraphs.extend(group(
            cause,
            count,
            &findings.failures.shown_failures,
            palette,
        ));
    }
    if let Some(smallest) = &findings.smallest {
        paragraphs.push(palette.paint(BAD, "The first failure, made as small as it will go:"));
        paragraphs.push(indented(&smallest.detail, smallest));
    }
    paragraphs.extend(
        findings
            .remarks
            .iter()
            .map(|remark| palette.paint(STRONG, remark)),
    );

    let mut totals = format!("{} passed, {} failed", findings.passed(), findings.failed());
    if findings.skipped() > 0 {
        paragraphs.push(
            "The rest were skipped after too many crashes or timeouts; --keep-going runs them."
                .into(),
        );
        totals += &format!(", {} skipped", findings.skipped());
    }
    if let Some(overall_failure) = &findings.overall_failure {
        paragraphs.push(palette.paint(
            BAD,
            format_args!("The check fails: {}.", printable(overall_failure)),
        ));
    }
    paragraphs.push(palette.paint(if findings.is_a_pass() { GOOD } else { BAD }, totals));
    paragraphs.join("\n\n") + "\n"
}

/// The paragraphs about one cause.
fn group(
    cause: &str,
    count: u64,
    shown_failures: &[ShownFailure],
    palette: Palette,
) -> Vec<String> {
    let records = if count == 1 { "record" } else { "records" };
    let mut paragraphs = vec![palette.paint(BAD, format_args!("{count} {records}: {cause}"))];
    let mut not_shown = count;
    for shown_failure in shown_failures
        .iter()
        .filter(|shown_failure| shown_failure.cause == cause)
    {
        let heading = format!(
            "{}: {}",
            palette.paint(STRONG, &shown_failure.place),
            shown_failure.detail
        );
        paragraphs.push(indented(&heading, shown_failure));
        not_shown -= 1;
    }
    if not_shown > 0 {
        paragraphs.push(palette.paint(FAINT, format_args!("  and {not_shown} more")));
    }
    paragraphs
}

fn indented(heading: &str, shown_failure: &ShownFailure) -> String {
    let mut paragraph = format!("  {heading}");
    for line in &shown_failure.lines {
        paragraph += &format!("\n    {line}");
    }
    paragraph
}
