//! The minefield game.

pub mod picture;

mod args;
mod corpus;
mod figures;
mod job;
mod judge;
mod script;
mod settings;
mod syntax;

pub use args::{ReplayArgs, ScriptCorpusArgs, SettingsArgs};
pub use script::Script;
pub use syntax::QUIT;
