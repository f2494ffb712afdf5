//! A command for the system's shell.

use std::ffi::OsString;
use std::path::Path;

use crate::sys::processes::quoted_variable;

/// What stands for the file in a command.
pub const PLACEHOLDER: &str = "{}";
const FILE_VARIABLE: &str = "GRIDBATCH_SUBMISSION";

#[derive(Clone, Default)]
pub struct ShellCommand {
    pub line: String,
    pub variable: Option<(&'static str, OsString)>,
    /// What each run reads before its requests.
    pub preamble: Vec<u8>,
}

impl ShellCommand {
    pub fn new(line: String) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }

    /// The command with a file in place of each [`PLACEHOLDER`]. The name travels in a variable, so
    /// no shell ever parses it, even if the user has put quotes of their own around the placeholder.
    pub fn on_file(template: &str, file: &Path) -> Self {
        // Without the folder, `-x.py` would be an option, and `a.out` would be looked for in PATH.
        let file = Path::new(".").join(file);
        Self {
            line: template.replace(PLACEHOLDER, &quoted_variable(FILE_VARIABLE)),
            variable: Some((FILE_VARIABLE, file.into())),
            preamble: Vec::new(),
        }
    }
}
