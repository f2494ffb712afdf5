//! The minefield game.

pub mod picture;

mod args;
mod corpus;
mod figures;
mod function;
mod job;
mod judge;
mod placements;
mod script;
mod settings;
mod suite;
mod syntax;

pub use args::{ReplayArgs, ScriptCorpusArgs, SettingsArgs};
pub use job::Replay;
pub use script::Script;
pub use syntax::QUIT;
