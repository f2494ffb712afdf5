//! The page that the author of a submission gets.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};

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

/// Makes the folder, and gives each submission a page of its own in it, which is none of them.
pub fn prepare(folder: &Path, files: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let submissions: HashSet<PathBuf> = files.iter().flat_map(fs::canonicalize).collect();
    let mut names = PageNames::default();
    let page = |file: &PathBuf| {
        let page = folder.join(names.take(&flat_name(file)));
        ensure!(
            !fs::canonicalize(&page).is_ok_and(|page| submissions.contains(&page)),
            "{}: it is also an input; write to another file",
            page.display()
        );
        Ok(page)
    };
    files.iter().map(page).collect()
}

/// Names that differ even where letter case is ignored, as on Windows and macOS.
#[derive(Default)]
struct PageNames {
    taken: HashSet<String>,
    /// How often each stem has been tried.
    tries: HashMap<String, usize>,
}

impl PageNames {
    fn take(&mut self, stem: &str) -> String {
        let tries = self.tries.entry(stem.to_lowercase()).or_default();
        loop {
            *tries += 1;
            let name = match *tries {
                1 => format!("{stem}.txt"),
                number => format!("{stem}-{number}.txt"),
            };
            if self.taken.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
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

pub fn write(mark: &Assessment, legend: &str, page: &Path) -> anyhow::Result<()> {
    let mut text = String::new();
    for line in lines(mark, legend) {
        text += printable(line.trim_end()).as_ref();
        text.push('\n');
    }
    Destination::open(Some(page), &[])?.deliver(text.as_bytes())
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
