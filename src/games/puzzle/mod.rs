//! Gardens that are partly opened.

#[cfg(feature = "cli")]
pub mod corpus;
pub mod job;
pub mod options;
pub mod syntax;
pub mod total;

mod judge;
pub mod report;
