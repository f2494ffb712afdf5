//! The languages that a solution can be in.

use std::fmt;
use std::path::Path;

use super::notebook;
use crate::games::{Function, Job};
use crate::sys::processes::PYTHON;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Python, Self::JavaScript];

    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "py" | notebook::ENDING => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    pub fn can_hold(self, function: &Function<impl Job>) -> bool {
        self == Self::Python || !function.is_python_only
    }

    pub fn usual_interpreter(self) -> &'static str {
        match self {
            Self::Python => PYTHON,
            Self::JavaScript => "node",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
        })
    }
}
