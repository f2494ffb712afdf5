//! The options of a bulk command as names with values, for a program that has no command line.

use std::fmt;

use clap::{Args, Command, FromArgMatches};
use serde_json::Value;

use super::games::JobArgs;
use super::games::garden::{AnnotateArgs, AutoplayArgs};
use super::games::minefield::ReplayArgs;
use super::games::puzzle::DeduceArgs;
use super::games::tictactoe::ClassifyArgs;
use super::options::{GameArgs, RecordArgs};
use crate::engine::Responder;
use crate::input::Keep;

/// Why there is no [`Responder`] with some options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionError {
    /// The command has no option of some name.
    Unknown(String),
    /// There is no such command, or a value is wrong.
    Invalid(String),
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Unknown(cause) | Self::Invalid(cause)) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for OptionError {}

/// The options that bear on a single record.
#[derive(Args)]
struct ResponderArgs<G: JobArgs> {
    #[command(flatten)]
    game: GameArgs<G>,
    #[command(flatten)]
    record: RecordArgs,
}

impl Responder {
    /// One that answers as a bulk command does with these options, which are named without dashes.
    /// A flag is `true` or `false`, a list is joined by commas, an object is a list of `KEY=VALUE`,
    /// and `null` leaves an option out.
    ///
    /// ```
    /// use gridbatch::engine::Responder;
    ///
    /// let options = [("with".into(), serde_json::json!(["board", "solve"]))];
    /// assert!(Responder::for_command("classify", &options).is_ok());
    /// assert!(Responder::for_command("annotate", &options).is_err());
    /// ```
    pub fn for_command(command: &str, options: &[(String, Value)]) -> Result<Self, OptionError> {
        match command {
            "classify" => create::<ClassifyArgs>(options),
            "annotate" => create::<AnnotateArgs>(options),
            "deduce" => create::<DeduceArgs>(options),
            "autoplay" => create::<AutoplayArgs>(options),
            "replay" => create::<ReplayArgs>(options),
            _ => Err(OptionError::Invalid(format!(
                "{command:?} is not classify, annotate, deduce, autoplay or replay"
            ))),
        }
    }
}

fn create<G: JobArgs>(options: &[(String, Value)]) -> Result<Responder, OptionError> {
    let command = Command::new("gridbatch")
        .no_binary_name(true)
        .disable_help_flag(true);
    let command = ResponderArgs::<G>::augment_args(command);
    let mut arguments = Vec::new();
    for (name, value) in options {
        arguments.extend(argument(&command, name, value)?);
    }
    let matches = command
        .try_get_matches_from(arguments)
        .map_err(without_usage)?;
    let ResponderArgs::<G> { game, record } =
        ResponderArgs::from_arg_matches(&matches).map_err(without_usage)?;
    let job = record
        .job(game)
        .map_err(|error| OptionError::Invalid(format!("{error:#}")))?;
    let read_options = record.read_options(&job, Keep::Nothing, None);
    Ok(Responder::new(job, read_options))
}

fn argument(command: &Command, name: &str, value: &Value) -> Result<Option<String>, OptionError> {
    let Some(option) = command
        .get_arguments()
        .find(|option| option.get_long() == Some(name))
    else {
        let known: Vec<&str> = command
            .get_arguments()
            .filter_map(|option| option.get_long())
            .collect();
        return Err(OptionError::Unknown(format!(
            "there is no option {name:?}; the options are {}",
            known.join(", ")
        )));
    };
    Ok(match value {
        Value::Null => None,
        Value::Array(items) if items.is_empty() => None,
        Value::Object(members) if members.is_empty() => None,
        Value::Bool(is_on) if !option.get_action().takes_values() => {
            is_on.then(|| format!("--{name}"))
        }
        _ => Some(format!("--{name}={}", spelt(value))),
    })
}

fn spelt(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(spelt).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| format!("{key}={}", spelt(value)))
            .collect(),
        _ => return value.to_string(),
    };
    parts.join(",")
}

fn without_usage(error: clap::Error) -> OptionError {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    OptionError::Invalid(cause.trim().trim_start_matches("error: ").to_owned())
}
