//! The options with which `check` and `grade` take a course's own version of an exercise.

use anyhow::{Context, ensure};
use clap::Args;

use crate::games::{Judge, PLAIN_CALL};
use crate::judge::{CellMap, CompareOptions, Shape, Signature, Strictness, job_for_answers};
use crate::runner::{Interface, Protocol};

#[derive(Args)]
pub struct CourseArgs {
    /// Run the program once for each record, with the record as text; all that it prints is the answer
    #[arg(long, hide_short_help = true)]
    each: bool,
    /// Give the program many boards as a programming contest does
    #[arg(long, conflicts_with = "each", hide_short_help = true)]
    contest: bool,
    /// How the board reaches a function [default: rows]
    #[arg(long, hide_short_help = true)]
    shape: Option<Shape>,
    /// What each cell becomes, as in X=1,O=2,.=0: JSON if it is JSON, and else text
    #[arg(long, value_name = "CELL=VALUE,...", hide_short_help = true)]
    cells: Option<CellMap>,
    /// Compare answers with this key, such as best, value or bbbv
    #[arg(long, value_name = "KEY")]
    compare: Option<String>,
    /// Translate labels, as in 'positive=X,negative=O|draw'
    #[arg(
        long,
        value_name = "LABEL=WORD,...",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    labels: Vec<String>,
}

impl CourseArgs {
    pub fn reads_text(&self) -> bool {
        self.each || self.contest
    }

    /// Whether the options say that a function has its own signature.
    fn changes_the_signature(&self) -> bool {
        self.shape.is_some() || self.cells.is_some() || self.changes_the_answer()
    }

    fn changes_the_answer(&self) -> bool {
        self.compare.is_some() || !self.labels.is_empty()
    }

    /// Compares this key, unless `--compare` names another.
    pub fn compare_by_default(&mut self, key: Option<&str>) {
        self.compare = self.compare.take().or(key.map(String::from));
    }

    pub fn job<J: Judge>(&self, job: J) -> anyhow::Result<J> {
        job_for_answers(job, self.compare.as_deref())
    }

    /// The key of the result, if an answer is a garden and no single value.
    pub fn rows_key<J: Judge>(&self) -> Option<&'static str> {
        J::PICTURE_KEY.filter(|&key| {
            self.compare
                .as_deref()
                .is_none_or(|compared| compared == key)
        })
    }

    /// The interface through which a function or a program is asked, according to the options.
    pub fn interface<J: Judge>(&self, is_function: bool, job: &J) -> anyhow::Result<Interface> {
        let protocol = if is_function {
            Protocol::Call
        } else if self.contest {
            let no_form = || format!("no contest sets {}; use --each", J::NAME);
            Protocol::Contest(J::CONTEST.with_context(no_form)?)
        } else if self.each {
            Protocol::Each
        } else {
            Protocol::Lines
        };
        self.refuse_what_has_no_effect::<J>(protocol, job)?;
        let (shape, cells) = (
            self.shape.unwrap_or_default(),
            self.cells.clone().unwrap_or_default(),
        );
        let signature = Signature::new(shape, cells, &job.syntax())?;
        Ok(Interface {
            protocol,
            signature: (self.reads_text() || self.changes_the_signature()).then_some(signature),
            wants_rows: self.rows_key::<J>().is_some(),
        })
    }

    fn refuse_what_has_no_effect<J: Judge>(
        &self,
        protocol: Protocol,
        job: &J,
    ) -> anyhow::Result<()> {
        ensure!(
            !job.syntax().has_number_cells() || self.shape.is_none() && self.cells.is_none(),
            "--shape and --cells are not for {}; --field says how its function gets the field",
            J::NAME
        );
        let is_fixed = J::FUNCTION.call != PLAIN_CALL;
        ensure!(
            !(protocol == Protocol::Call && is_fixed && self.changes_the_answer()),
            "gridbatch itself takes the totals of this function, so --compare and --labels are only for --exec"
        );
        ensure!(
            protocol == Protocol::Call || self.shape.is_none(),
            "--shape is for a function, as in check --call; a program reads JSON, or text with --each or --contest"
        );
        ensure!(
            protocol != Protocol::Lines || self.cells.is_none(),
            "--cells is for a function, as in check --call, or for a program with --each or --contest"
        );
        Ok(())
    }

    /// Fails for an option that only a function or a program has a use for.
    pub fn refuse_without_program(&self) -> anyhow::Result<()> {
        ensure!(
            self.shape.is_none() && self.cells.is_none(),
            "--shape and --cells are for --call; --symbols maps the cells of a file"
        );
        Ok(())
    }

    /// How answers are compared, as far as the course decides that.
    pub fn compare_options(&self, interface: Option<&Interface>) -> CompareOptions {
        let signature = interface.and_then(|interface| interface.signature.clone());
        CompareOptions {
            key: self.compare.clone(),
            labels: self.labels.clone(),
            strictness: match interface.filter(|_| signature.is_none()) {
                Some(exercise) => exercise.protocol.exactness(),
                None => Strictness::Tolerant,
            },
            signature,
            ..CompareOptions::default()
        }
    }
}
