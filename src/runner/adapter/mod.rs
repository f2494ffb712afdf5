//! The small programs that find and call the functions of a Python or a JavaScript file.
//!
//! An adapter needs no file of its own. The interpreter is given a one-line program, and reads lines
//! of JSON: the sources of the adapter's two modules, a task, and then requests. It prints
//! [`REPLY_MARK`] and a [`Message`] for each request, and [`EVENT_MARK`] and an [`Event`] in between.
//!
//! | the task | a request | what is returned |
//! | --- | --- | --- |
//! | `null` | none | where the interpreter is installed |
//! | has no `target` | a file to load, and the names that are wanted | the file's functions, and what was left out |
//! | has a `target` | the arguments of a call | the function's value |
//!
//! An adapter reads all its requests first, unless they start with [`ONE_AT_A_TIME`].

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::interface::as_line;
use super::language::Adapter;
use super::reply::{Exception, Reply, Returned};
use crate::phrases::CodeError;

/// These prefixes tell an adapter's lines from what the solution or the interpreter prints.
const REPLY_MARK: &[u8] = b"gridbatch:";
const EVENT_MARK: &[u8] = b"gridbatch!";

/// Tells an adapter to reply once its file is loaded, and then to each request as it comes. Such a
/// request has a `seed`, which restarts the function's random numbers unless it is `null`.
pub const ONE_AT_A_TIME: &[u8] = b"null\n";

/// What the interpreter reads before the requests.
pub fn preamble(adapter: &Adapter, compiled: Option<&str>, task: &impl Serialize) -> Vec<u8> {
    let code = compiled.map_or_else(
        || as_line(&json!(adapter.sources)),
        |line| format!("{line}\n").into(),
    );
    [code, as_line(&json!(task))].concat()
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    Returned(Returned),
    Raised(Exception),
    Threw(CodeError),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    /// The top-level statement that is about to run, or `None` after a file's last.
    Statement(Option<String>),
    Paused,
    FieldFirst,
}

/// What an adapter has reported apart from its replies.
#[derive(Clone, Default)]
pub struct Events {
    /// The key of the top-level statement that was running when the last run ended.
    pub statement: Option<String>,
    /// The function has slept or waited for Enter, and was not kept waiting.
    pub has_paused: bool,
    /// The function has returned the field before the points.
    pub has_field_first: bool,
}

impl Events {
    /// Records a line if it is an event.
    pub fn read(&mut self, line: &[u8]) {
        match line.strip_prefix(EVENT_MARK).map(serde_json::from_slice) {
            Some(Ok(Event::Statement(key))) => self.statement = key,
            Some(Ok(Event::Paused)) => self.has_paused = true,
            Some(Ok(Event::FieldFirst)) => self.has_field_first = true,
            _ => {}
        }
    }
}

pub fn is_reply(line: &[u8]) -> bool {
    line.starts_with(REPLY_MARK)
}

pub fn read_reply(line: &[u8]) -> Reply {
    match serde_json::from_slice(&line[REPLY_MARK.len()..]) {
        Ok(Message::Returned(value)) => Reply::Returned(value),
        Ok(Message::Raised(exception)) => Reply::Raised(exception),
        Ok(Message::Threw(error)) => Reply::Threw(error),
        Err(error) => Reply::Threw(CodeError::UnreadableResult(error.to_string())),
    }
}
