//! A submission has candidates: a file, a function in it, and a way to call that.

use std::collections::HashSet;

use anyhow::bail;
use clap::ValueEnum;

use super::build::Executable;
use super::contents::{Contents, Found, LoadedFile};
use super::solution::Solution;
use crate::games::{Convention, Conventions, Judge};
use crate::phrases::Phrase;

/// The adapter's name for a function that is its file's only export.
const DEFAULT_EXPORT: &str = "default";
/// Two names are near each other from this similarity on. Similarity runs from 0 to 1.
const NEAR: f64 = 0.75;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FieldForm {
    Lists,
    Numpy,
}

impl FieldForm {
    /// The forms of the field to try for a game, given the value of `--field`.
    pub fn choices<J: Judge>(chosen: Option<Self>) -> anyhow::Result<Vec<Self>> {
        let has_field = J::FUNCTION.field_trials.is_some();
        Ok(match chosen {
            Some(_) if !has_field => bail!(
                "--field is only for the minefield game; --shape says how a function gets a board"
            ),
            Some(form) => vec![form],
            None if has_field => vec![Self::Lists, Self::Numpy],
            None => vec![Self::Lists],
        })
    }
}

#[derive(Clone)]
pub struct Candidate<'a> {
    pub solution: &'a Solution,
    pub entry: Entry<'a>,
}

#[derive(Clone)]
pub enum Entry<'a> {
    Function(Callee<'a>),
    /// A program that reads and prints, or why it could not be built.
    Program(&'a Result<Executable, Phrase>),
}

impl<'a> Candidate<'a> {
    pub fn callee(&self) -> Option<&Callee<'a>> {
        match &self.entry {
            Entry::Function(callee) => Some(callee),
            Entry::Program(_) => None,
        }
    }

    pub fn is_guess(&self) -> bool {
        self.callee()
            .is_some_and(|callee| callee.convention.is_guess())
    }
}

#[derive(Clone)]
pub struct Callee<'a> {
    pub name: &'a str,
    pub convention: Convention,
    pub contents: &'a Contents,
}

/// A function that an exercise asks for.
pub struct Wanted {
    /// The accepted names. Messages use the first.
    pub names: Vec<String>,
    pub conventions: Conventions,
    pub forms: Vec<FieldForm>,
}

impl Wanted {
    /// The names in the form in which they are compared.
    pub fn plain_names(&self) -> Vec<String> {
        self.names.iter().map(|name| plain(name)).collect()
    }

    /// Whether the code contains one of the names, in any letter case and with any underscores.
    pub fn is_mentioned_in(&self, code: &str) -> bool {
        // UTF-16 has a zero byte beside each letter.
        let code = code.to_lowercase().replace(['_', '\0'], "");
        self.plain_names().iter().any(|name| code.contains(name))
    }

    /// The candidates in these files, with the likeliest first.
    pub fn candidates<'a>(&self, files: &'a [LoadedFile]) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for (solution, contents, found) in self.functions(files) {
            let mut forms = self.forms.clone();
            if contents.uses_numpy {
                forms.reverse();
            }
            for (rank, form) in forms.into_iter().enumerate() {
                for convention in (self.conventions)(&found.words) {
                    let is_array = form == FieldForm::Numpy;
                    let convention = Convention {
                        is_array,
                        ..convention
                    };
                    let entry = Entry::Function(Callee {
                        name: &found.name,
                        convention,
                        contents,
                    });
                    candidates.push((rank, Candidate { solution, entry }));
                }
            }
        }
        candidates.sort_by_key(|&(rank, _)| rank);
        candidates
            .into_iter()
            .map(|(_, candidate)| candidate)
            .collect()
    }

    /// Lists each function once, preferably under the file that defines it.
    fn functions<'a>(
        &self,
        files: &'a [LoadedFile],
    ) -> Vec<(&'a Solution, &'a Contents, &'a Found)> {
        let names = self.plain_names();
        let mut functions = Vec::new();
        for file in files {
            if let Ok(contents) = &file.contents {
                functions.extend(
                    contents
                        .functions
                        .iter()
                        .map(|found| (&file.solution, contents, found)),
                );
            }
        }
        let rank = |found: &Found| names.iter().position(|name| *name == plain(&found.name));
        let has_named = functions.iter().any(|(.., found)| rank(found).is_some());
        functions.retain(|(.., found)| {
            rank(found).is_some() || !has_named && found.name == DEFAULT_EXPORT
        });
        functions.sort_by_key(|(.., found)| {
            (
                found.is_imported,
                !self.names.contains(&found.name),
                rank(found),
            )
        });
        let mut origins = HashSet::new();
        functions.retain(|(.., found)| origins.insert(&found.origin));
        functions
    }

    /// Explains why the files have no candidate. `listing` names all the files that a student of a
    /// class handed in.
    pub fn why_missing(&self, files: &[LoadedFile], listing: Option<&str>) -> Phrase {
        let loaded = || files.iter().flat_map(|file| &file.contents);
        let mut left_out = loaded().flat_map(|contents| &contents.left_out);
        if let Some(definition) = left_out
            .clone()
            .find(|part| self.is_mentioned_in(&part.text))
        {
            return Phrase::LeftOut(definition.clone());
        }
        if let Some(cause) = files.iter().find_map(|file| file.contents.as_ref().err()) {
            return cause.clone();
        }
        let function = self.names[0].clone();
        let nearness = |name: &String| strsim::jaro_winkler(&plain(name), &plain(&function));
        let others = loaded().flat_map(|contents| &contents.others);
        let nearest = others.max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        let near = nearest.filter(|name| nearness(name) >= NEAR).cloned();

        let mut parts = vec![match listing {
            Some(files) => Phrase::NoneDefines {
                function,
                files: files.into(),
            },
            None => Phrase::NoFunction(function),
        }];
        parts.extend(near.map(Phrase::NearName));
        parts.extend(left_out.next().cloned().map(Phrase::LeftOut));
        Phrase::Parts(parts)
    }

    /// For each file that seems meant to define the function, the reason why it does not.
    pub fn failed_drafts(&self, files: &[LoadedFile]) -> Vec<Phrase> {
        let why = |file: &LoadedFile| match &file.contents {
            Err(cause) => {
                let parts = vec![file.solution.shown.clone().into(), cause.clone()];
                Some(Phrase::FileLeftOut(Box::new(Phrase::Parts(parts))))
            }
            Ok(contents) if contents.functions.is_empty() => {
                let mut left_out = contents.left_out.iter().cloned();
                left_out
                    .find(|part| self.is_mentioned_in(&part.text))
                    .map(Phrase::LeftOut)
            }
            Ok(_) => None,
        };
        files.iter().filter_map(why).collect()
    }

    /// Notes on which function was chosen, and on the statements that were left out of its file.
    pub fn notes(&self, callee: &Callee<'_>) -> Vec<Phrase> {
        let mut notes = Vec::new();
        let without_class = callee.name.rsplit('.').next();
        if !self
            .names
            .iter()
            .any(|name| name == callee.name || Some(&**name) == without_class)
        {
            let (found, wanted) = (callee.name.into(), self.names[0].clone());
            notes.push(Phrase::OtherName { found, wanted });
        }
        notes.extend(callee.convention.notes(callee.name));
        let left_out = callee.contents.left_out.iter().cloned();
        notes.extend(left_out.map(Phrase::LeftOut));
        notes
    }
}

/// A name without its class, its letter case and its underscores.
fn plain(name: &str) -> String {
    let own = name.rsplit('.').next().unwrap_or(name);
    own.trim().to_lowercase().replace('_', "")
}
