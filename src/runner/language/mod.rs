//! The languages that a solution can be in. All that differs between them is an entry in `table.rs`.

mod source;
mod table;

use std::path::Path;

use serde_json::Value as Json;
pub use source::without_comments;

pub struct Language {
    pub name: &'static str,
    /// The file endings of the language, including headers and notebooks.
    pub endings: &'static [&'static str],
    /// How its functions are called, or `None` if only whole programs can be run.
    pub adapter: Option<Adapter>,
    pub toolchain: Toolchain,
}

/// A program that gridbatch gives to an interpreter, to load a file and call its functions.
pub struct Adapter {
    /// The interpreter's names without a version. The first is the usual one.
    pub interpreters: &'static [&'static str],
    /// The options that make the interpreter run `starter`, which reads the two `sources`.
    pub options: &'static [&'static str],
    pub starter: &'static str,
    pub sources: [&'static str; 2],
    /// The calling conventions that the adapter supports.
    pub calls: &'static [&'static str],
    /// The kinds of case that the exercises leave out in this language.
    pub spared_kinds: &'static [&'static str],
    /// The folder in which the interpreter finds a project's packages.
    pub packages: Option<&'static str>,
    /// The ending of the data files that a source can import.
    pub data_modules: Option<&'static str>,
    /// How feedback writes a statement that raises an error, and `null`, `true` and `false`.
    pub raise: &'static str,
    pub literals: [&'static str; 3],
    /// The function that turns lists into a 2-D array, if the language has such arrays.
    pub array: Option<&'static str>,
}

/// How a whole program is built and run. Commands start in the folder of the file with `main`.
///
/// | in a command | stands for |
/// | --- | --- |
/// | `{main}` | that file |
/// | `{sources}` | that file and the helpers, with the word repeated for each |
/// | `{folders}` | each folder that has a file in the language, likewise |
/// | `{program}` | a path for the compiler's output |
/// | `{start}` | what `find_start` gives |
pub struct Toolchain {
    /// The endings of the files that are compiled or run.
    pub sources: &'static [&'static str],
    /// A pattern that only a file with `main` matches. Empty if any file can be run.
    pub main: &'static str,
    /// The commands that may build a program. The first that succeeds counts.
    pub builds: &'static [&'static str],
    pub run: &'static str,
    /// The options with which the compiler prints where it is installed, if it is usually a proxy.
    pub home_query: &'static [&'static str],
    /// The name that a file with this code must have, if the language cares.
    pub file_name: fn(code: &str) -> Option<String>,
    /// Looks into `{program}` for what is to be run, given the name of the file with `main`.
    pub find_start: fn(program: &Path, main: &str) -> Option<String>,
    /// A program that does nothing, which shows that the tools work on this machine.
    pub sample: &'static str,
}

impl Language {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        table::LANGUAGES.iter()
    }

    pub fn of(file: &Path) -> Option<&'static Self> {
        Self::all().find(|language| has_ending(file, language.endings))
    }

    /// The language of a file that can be compiled or run.
    pub fn of_source(file: &Path) -> Option<&'static Self> {
        Self::all().find(|language| has_ending(file, language.toolchain.sources))
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Adapter {
    /// A value as source code.
    pub fn literal(&self, value: &Json) -> String {
        let [null, yes, no] = self.literals;
        match value {
            Json::Null => null.into(),
            Json::Bool(true) => yes.into(),
            Json::Bool(false) => no.into(),
            Json::Array(items) => {
                let items: Vec<String> = items.iter().map(|item| self.literal(item)).collect();
                format!("[{}]", items.join(", "))
            }
            other => other.to_string(),
        }
    }
}

pub fn has_ending(file: &Path, endings: &[&str]) -> bool {
    let is_among = |own: &std::ffi::OsStr| {
        endings
            .iter()
            .any(|ending| own.eq_ignore_ascii_case(ending))
    };
    file.extension().is_some_and(is_among)
}

/// `.c, .cpp` and so on, for a message.
pub fn listed<'e>(endings: impl Iterator<Item = &'e &'e str>) -> String {
    Vec::from_iter(endings.map(|ending| format!(".{ending}"))).join(", ")
}
