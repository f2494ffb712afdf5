//! Which of a student's files is the submission.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use super::unpack::Found;
use crate::cli::files::extension;
use crate::cli::grade::runner::RunningArgs;
use crate::games::{Exercise, Suite};
use crate::phrases::Phrase;
use crate::runner::{Language, can_be_copied, notebook};

/// The endings of what comes with a program, and is none.
const NO_PROGRAMS: &str = "txt md rtf pdf doc docx odt xls xlsx ods ppt pptx csv html htm xml json toml yml yaml lock log \
    png jpg jpeg gif bmp svg webp heic mp4 mov mkv webm zip rar 7z tar gz";
const MAX_LISTED: usize = 20;

/// What the submission is known by.
pub enum Sought {
    /// One of these, the exercise's main function first.
    Functions {
        names: Vec<String>,
        languages: Vec<Language>,
    },
    /// For `--exec`, whose command could take any file.
    Program,
}

impl Sought {
    pub fn new<J: Exercise>(suite: &Suite<J>, args: &RunningArgs) -> Self {
        if args.exec.is_some() {
            return Self::Program;
        }
        let function = J::function();
        let main = args.function.as_deref().unwrap_or(function.name);
        let others = suite.open_kinds.iter().map(|kind| kind.function);
        let mut languages = Language::ALL.to_vec();
        languages.retain(|language| language.can_hold(&function));
        Self::Functions {
            names: [main].into_iter().chain(others).map(String::from).collect(),
            languages,
        }
    }

    /// Whether a file could be the submission, or be imported by it.
    pub fn may_need(&self, file: &Path) -> bool {
        self.could_be(file) || extension(file).is_some_and(|ending| ending == "json")
    }

    fn could_be(&self, file: &Path) -> bool {
        match self {
            Self::Functions { languages, .. } => {
                Language::of(file).is_some_and(|language| languages.contains(&language))
            }
            Self::Program => !is_no_program(file),
        }
    }

    /// The submission among all of a student's files, unless that takes a guess.
    pub fn choose<'f>(&self, files: &'f [Found]) -> Result<&'f Found, Phrase> {
        if files.is_empty() {
            return Err(Phrase::NoFiles);
        }
        let could_be = |file: &&Found| file.copy.as_deref().is_some_and(|copy| self.could_be(copy));
        let sources: Vec<&Found> = files.iter().filter(could_be).collect();
        let Self::Functions { names, .. } = self else {
            return match sources[..] {
                [only] => Ok(only),
                [] => Err(Phrase::NoProgram {
                    files: listed(files),
                }),
                _ => Err(Phrase::SeveralPrograms {
                    files: listed(sources),
                }),
            };
        };
        let codes = sources.iter().map(|source| read_code(source));
        let codes: Vec<String> = codes.collect::<Result<_, _>>()?;
        let with_line = |fits: &dyn Fn(&str) -> bool| -> Vec<&Found> {
            let all = sources.iter().zip(&codes);
            let fitting = all.filter(|(_, code)| code.lines().any(fits));
            fitting.map(|(&source, _)| source).collect()
        };
        for name in names {
            match with_line(&|line| defines(line, name))[..] {
                [] => {}
                [only] => return Ok(only),
                ref several => {
                    let files = listed(several.iter().copied());
                    return Err(Phrase::SeveralDefine {
                        function: name.clone(),
                        files,
                    });
                }
            }
        }
        match with_line(&exports_by_default)[..] {
            [only] if sources.len() == 1 => Ok(only),
            _ => Err(Phrase::NoneDefines {
                function: names[0].clone(),
                files: listed(files),
            }),
        }
    }
}

fn is_no_program(file: &Path) -> bool {
    extension(file)
        .is_some_and(|ending| NO_PROGRAMS.split_whitespace().any(|known| known == ending))
}

fn read_code(source: &Found) -> Result<String, Phrase> {
    let file = source.copy.as_deref().expect("a source was copied");
    if !can_be_copied(file) {
        return Err(Phrase::SourceTooLarge {
            file: source.shown.clone(),
        });
    }
    if notebook::is_notebook(file) {
        let cells = notebook::read(file)?;
        return Ok(cells.iter().flat_map(|cell| [&cell.code, "\n"]).collect());
    }
    let read = || {
        let mut text = Vec::new();
        DecodeReaderBytes::new(File::open(file)?).read_to_end(&mut text)?;
        Ok(String::from_utf8_lossy(&text).replace('\r', "\n"))
    };
    read().map_err(|error: io::Error| Phrase::Unreadable(error.to_string()))
}

/// Whether a line of Python or JavaScript defines a name. The text is judged and not what it does, so
/// that a file with a syntax error is never passed over for an older one.
fn defines(line: &str, name: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || "_$".contains(c);
    let line = line.trim_start();
    if ["#", "//", "/*", "*"]
        .iter()
        .any(|mark| line.starts_with(mark))
    {
        return false;
    }
    line.match_indices(name).any(|(start, _)| {
        let (before, after) = (&line[..start], &line[start + name.len()..]);
        if before.ends_with(is_in_word) || after.starts_with(is_in_word) {
            return false;
        }
        let keyword = before.trim_end().rsplit(|c| !is_in_word(c)).next();
        let is_assigned = |value: &str| {
            let is_borrowed = ["require(", "import(", &format!(".{name}")]
                .iter()
                .any(|sign| value.contains(sign));
            !value.starts_with(['=', '>']) && !is_borrowed
        };
        matches!(keyword, Some("def" | "function"))
            || after
                .trim_start()
                .strip_prefix('=')
                .is_some_and(is_assigned)
            || is_exported_in_place(before, after)
    })
}

/// As in `module.exports = { name(rows) {` or `{ name: (rows) =>`, and `export { solve as name }`.
fn is_exported_in_place(before: &str, after: &str) -> bool {
    let is_member = before.is_empty() || before.trim_end().ends_with('{');
    let is_method =
        after.starts_with('(') && after.trim_end().ends_with('{') && !after.contains("=>");
    let is_property =
        after.starts_with(':') && (after.contains("=>") || after.contains("function"));
    is_member && (is_method || is_property)
        || before.starts_with("export") && before.ends_with(" as ")
}

/// In JavaScript, the function may then have any name.
fn exports_by_default(line: &str) -> bool {
    line.starts_with("export default") || line.starts_with("module.exports =")
}

/// Their paths, without the student's own folder.
fn listed<'f>(files: impl IntoIterator<Item = &'f Found>) -> String {
    let short = |file: &'f Found| {
        file.shown
            .split_once('/')
            .map_or(&*file.shown, |(_, rest)| rest)
    };
    let mut names: Vec<&str> = files.into_iter().map(short).collect();
    if names.len() > MAX_LISTED {
        names.truncate(MAX_LISTED);
        names.push("...");
    }
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::defines;

    #[test]
    fn a_definition_is_told_from_a_use() {
        for line in [
            "def solve(rows):",
            "  def  solve (rows:",
            "solve = lambda rows: rows",
            "export function solve(rows) {",
            "export const solve = (rows) => {",
            "module.exports.solve = function (rows) {",
            "module.exports = { solve(rows) {",
            "  solve: (rows) => rows,",
            "export { run as solve };",
        ] {
            assert!(defines(line, "solve"), "{line}");
        }
        for line in [
            "# def solve(rows):",
            "def solve_all(rows):",
            "def resolve(rows):",
            "from main import solve",
            "solve = main.solve",
            "if solve == other:",
            "print(solve(rows))",
            "solve(rows)",
            "const solve = require('./main');",
            "const { solve } = require('./main');",
            "test('solve', () => {",
        ] {
            assert!(!defines(line, "solve"), "{line}");
        }
    }
}
