//! The two small programs that call a function in a Python or a JavaScript file.
//!
//! An adapter needs no file of its own. The interpreter is given a one-line program, and reads lines
//! of JSON: the adapter's source, then a [`Callee`], and then the arguments of each call, or `null`
//! to only load the function. For each call the adapter prints [`MARK`] and a [`Message`]. Loading
//! returns the [`Mishap`]s of a notebook's cells. With `null` for a target, it returns where the
//! interpreter is installed.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::notebook;
use super::protocol::as_line;
use super::reply::{Exception, Reply};
use crate::games::{Function, Job};
use crate::phrases::Mishap;
use crate::sys::processes::PYTHON;

/// Sets a reply apart from what the solution or the interpreter prints.
const MARK: &[u8] = b"gridbatch:";

// Both may stand in double quotes, so they must hold nothing that `sh` or `cmd.exe` expands there.
// Python's takes the current folder off the path, where a student's `json.py` might be.
const START_PYTHON: &str =
    "import sys; sys.path[:] = filter(None, sys.path); exec(eval(sys.stdin.buffer.readline()))";
const START_NODE: &str = "\
    require('stream/consumers').text(fs.createReadStream('', { fd: 0, autoClose: false }))\
    .then((input) => input.trim().split(String.fromCharCode(10)))\
    .then(([source, ...lines]) => \
    import('data:text/javascript,' + encodeURIComponent(JSON.parse(source)))\
    .then((adapter) => adapter.serve(lines)))";

/// What an adapter is to call. The copy of the file is named by a variable.
#[derive(Clone, Copy, Serialize)]
pub struct Callee<'a> {
    pub function: &'a str,
    pub field: FieldForm,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum FieldForm {
    #[default]
    Lists,
    Numpy,
}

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

    /// The options that make an interpreter run an adapter, and then the program that they take.
    pub fn start(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Python => (&["-c"], START_PYTHON),
            Self::JavaScript => (&["--no-warnings", "--random-seed=1", "-e"], START_NODE),
        }
    }

    /// What the interpreter reads before the calls.
    pub fn preamble(self, target: &impl Serialize) -> Vec<u8> {
        let source = match self {
            Self::Python => include_str!("call.py"),
            Self::JavaScript => include_str!("call.mjs"),
        };
        [as_line(&source.into()), as_line(&json!(target))].concat()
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

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    Returned(String),
    Raised(Exception),
    Threw(Mishap),
}

pub fn is_reply(line: &[u8]) -> bool {
    line.starts_with(MARK)
}

pub fn read_reply(line: &[u8]) -> Reply {
    match serde_json::from_slice(&line[MARK.len()..]) {
        Ok(Message::Returned(value)) => Reply::Returned(value),
        Ok(Message::Raised(exception)) => Reply::Raised(exception),
        Ok(Message::Threw(mishap)) => Reply::Threw(mishap),
        Err(error) => Reply::Threw(Mishap::UnreadableResult(error.to_string())),
    }
}
