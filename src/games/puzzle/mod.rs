//! Gardens that are partly opened.

pub mod corpus;
pub mod job;
pub mod syntax;
pub mod total;

mod judge;
mod report;
