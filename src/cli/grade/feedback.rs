//! The page that the author of a submission gets.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use super::evidence::Evidence;
use super::lessons::{Example, Lesson, lessons};
use super::mark::Assessment;
use crate::cli::destination::Destination;
use crate::games::Illustration;
use crate::judge::Verdict;
use crate::record::{clipped, printable};

/// Leaves room for a number and the extension within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 200;
const INDENT: &str = "    ";

const KEEPS_STATE: &str = "When this is the only question, the answer is right. So something is left over \
    from earlier ones, perhaps in a global variable.";

/// Makes the folder, and gives each submission a page of its own in it.
pub fn prepare(folder: &Path, files: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    // Windows and macOS ignore letter case.
    let mut taken = HashSet::new();
    let page = |file: &PathBuf| {
        let stem = flat_name(file);
        let mut name = format!("{stem}.txt");
        for number in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}.txt");
        }
        folder.join(name)
    };
    Ok(files.iter().map(page).collect())
}

/// The whole path as one name, since students' files often differ only in their folders.
fn flat_name(file: &Path) -> String {
    let parts = file
        .components()
        .filter(|part| matches!(part, Component::Normal(_)));
    let parts: Vec<_> = parts
        .map(|part| part.as_os_str().to_string_lossy())
        .collect();
    let is_unsafe = |c: char| !c.is_alphanumeric() && !".-".contains(c);
    let name = parts.join("_").replace(is_unsafe, "_");
    let start = name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME_BYTES));
    name[start..].trim_start_matches(['.', '-']).to_owned()
}

/// The page must be none of the `submissions`.
pub fn write(
    mark: &Assessment,
    legend: &str,
    page: &Path,
    submissions: &[PathBuf],
) -> anyhow::Result<()> {
    let mut text = String::new();
    for line in lines(mark, legend) {
        text += printable(line.trim_end()).as_ref();
        text.push('\n');
    }
    Destination::open(Some(page), submissions)?.deliver(text.as_bytes())
}

fn lines(mark: &Assessment, legend: &str) -> Vec<String> {
    let mut lines = vec![
        format!("{}: score {} of 100", mark.file.display(), mark.score()),
        String::new(),
    ];
    if let Err(error) = &mark.outcomes {
        lines.push("Your file could not be run, so nothing was tested:".into());
        lines.push(format!(
            "{INDENT}{}",
            clipped(error.detail().unwrap_or_default())
        ));
        return lines;
    }
    let kinds = mark.outcomes().len();
    lines.push(format!(
        "It passed {} of the {kinds} kinds of test.",
        mark.passed()
    ));
    if !mark.is_perfect() {
        lines.push(legend.into());
    }
    for (number, lesson) in (1..).zip(lessons(mark.outcomes())) {
        lines.push(String::new());
        lines.extend(tell(number, &lesson));
    }
    for (verdict, heading) in [
        (
            Verdict::Fail,
            "Not counted, because it gives one answer to everything, or hands back what it got",
        ),
        (Verdict::Skipped, "Not tried, because it took too long"),
        (Verdict::Pass, "Passed"),
    ] {
        let outcomes = mark
            .outcomes()
            .iter()
            .filter(|outcome| outcome.verdict == verdict && outcome.failures.is_empty());
        let names: Vec<&str> = outcomes.map(|outcome| outcome.rule.name).collect();
        if !names.is_empty() {
            lines.push(String::new());
            lines.push(format!("{heading}: {}.", names.join(", ")));
        }
    }
    lines
}

fn tell(number: usize, lesson: &Lesson<'_>) -> Vec<String> {
    let Example { rule, evidence } = lesson.main;
    let mut lines = vec![
        format!("Mistake {number}: {}", rule.name),
        rule.meaning.into(),
        String::new(),
    ];
    lines.extend(indented(&show(evidence)));
    if !lesson.echoes.is_empty() {
        lines.push(String::new());
        lines.push("The same mistake is probably why these fail too, so mend it first:".into());
    }
    for Example { rule, evidence } in &lesson.echoes {
        lines.push(String::new());
        lines.push(format!("{INDENT}{}: {}", rule.name, rule.meaning));
        lines.extend(indented(&indented(&show_briefly(evidence))));
    }
    lines
}

fn show(evidence: &Evidence) -> Vec<String> {
    let mut lines = vec![format!("The test: {}", clipped(&evidence.asked.text))];
    lines.extend(picture(&evidence.asked));
    for illustration in [&evidence.came, &evidence.right] {
        lines.push(clipped(&illustration.text));
        lines.extend(picture(illustration));
    }
    lines.pop_if(|line| line.is_empty());
    if let Some(difference) = &evidence.difference {
        lines.push(format!("The first difference: {difference}."));
    }
    if evidence.passes_alone {
        lines.push(KEEPS_STATE.into());
    }
    lines
}

/// Nothing, if the case cannot be told without its pictures.
fn show_briefly(evidence: &Evidence) -> Vec<String> {
    let Evidence {
        asked, came, right, ..
    } = evidence;
    if !came.picture.is_empty() || !right.picture.is_empty() {
        return Vec::new();
    }
    [asked, came, right]
        .map(|illustration| clipped(&illustration.text))
        .into()
}

fn picture(illustration: &Illustration) -> Vec<String> {
    if illustration.picture.is_empty() {
        return Vec::new();
    }
    [
        vec![String::new()],
        indented(&illustration.picture),
        vec![String::new()],
    ]
    .concat()
}

fn indented(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| format!("{INDENT}{line}")).collect()
}
