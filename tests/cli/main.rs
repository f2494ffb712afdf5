//! The real binary, as its users run it.

mod autoplay;
mod axes;
mod back;
mod bots;
mod call;
mod check;
mod class;
mod columns;
mod compared;
#[cfg(unix)]
mod compiled;
#[cfg(target_os = "linux")]
mod confinement;
mod datasets;
mod deduce;
mod docs;
mod engine;
mod exact;
mod fair;
mod fast_path;
mod files;
mod formats;
mod fuzz;
mod games;
mod generate;
mod grade;
mod json_lists;
mod labels;
mod layouts;
mod limits;
mod marks;
mod moves;
mod mutants;
mod names;
mod notations;
mod notebooks;
mod output;
mod pinned;
mod pipes;
mod planted_bugs;
mod rows;
mod said;
mod scores;
#[cfg(unix)]
mod shell;
mod signatures;
mod spanish;
mod spellings;
mod starters;
mod support;
