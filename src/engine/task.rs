//! The tasks that an engine can run, and the typed result of each.

use super::answer::{Extras, PlayedMove};
use super::any_job::{AnyJob, AnyJudge};
use crate::games::Job;
use crate::games::garden::autoplay::Autoplay;
use crate::games::garden::job::{Annotate, Extra as AnnotateExtra};
use crate::games::garden::syntax::GardenText;
use crate::games::minefield::job::{Extra as ReplayExtra, Replay};
use crate::games::minefield::picture::Trace;
use crate::games::puzzle::job::Deduce;
use crate::games::puzzle::report::Extra as DeduceExtra;
use crate::games::tictactoe::job::Classify;
use crate::games::tictactoe::report::Extra as ClassifyExtra;
use crate::games::tictactoe::syntax::BoardText;
use crate::record::{Record, Report, TextGrid};
use crate::rules::Error;
use crate::rules::minefield::Outcome;
use crate::rules::puzzle::{Deduction, Round};
use crate::rules::tictactoe::State;

/// What an [`Engine`](super::Engine) does with each record. Only gridbatch implements it.
pub trait Task: Clone + Send + 'static {
    /// The result for a record that is not an error.
    type Output: Send + 'static;

    #[doc(hidden)]
    fn job(&self) -> &dyn AnyJob;

    #[doc(hidden)]
    fn output(&mut self, record: &Record<'_>, extras: &mut Extras) -> Result<Self::Output, Error>;
}

/// A task whose answers can be [checked](super::Engine::check).
pub trait Checkable: Task {
    #[doc(hidden)]
    fn judge(&mut self) -> &mut dyn AnyJudge;
}

macro_rules! checkable {
    ($($task:ty),*) => {$(
        impl Checkable for $task {
            fn judge(&mut self) -> &mut dyn AnyJudge {
                self
            }
        }
    )*};
}

checkable!(Classify, Annotate, Deduce, Replay);

fn rows(grid: &TextGrid) -> Vec<String> {
    let rows = grid.rows().map(String::from_utf8_lossy);
    rows.map(String::from).collect()
}

impl Task for Classify {
    type Output = State;

    fn job(&self) -> &dyn AnyJob {
        self
    }

    fn output(&mut self, record: &Record<'_>, extras: &mut Extras) -> Result<State, Error> {
        let report = self.run(record);
        for extra in &report.extras.wanted {
            let Some(board) = report.board() else { break };
            match extra {
                ClassifyExtra::Board => extras.board = Some(rows(&BoardText::of(&board).rows)),
                ClassifyExtra::Lines => {
                    extras.lines = report.winner().map(|mark| board.lines(mark))
                }
                ClassifyExtra::Solve => {
                    extras.solution = report.solution(&board).as_deref().cloned()
                }
                ClassifyExtra::Canonical => {
                    extras.canonical = report.state().map(|_| board.canonical())
                }
                ClassifyExtra::Blunders | ClassifyExtra::Players => {}
            }
        }
        let analysis_for = |extra| {
            report
                .analysis
                .filter(|_| report.extras.wanted.contains(&extra))
        };
        extras.blunders =
            analysis_for(ClassifyExtra::Blunders).and_then(|found| Some(found.blunders.clone()?.0));
        extras.players =
            analysis_for(ClassifyExtra::Players).and_then(|found| Some(found.players.clone()?.0));
        report.standing.state.clone()
    }
}

impl Task for Annotate {
    type Output = Vec<String>;

    fn job(&self) -> &dyn AnyJob {
        self
    }

    fn output(&mut self, record: &Record<'_>, extras: &mut Extras) -> Result<Vec<String>, Error> {
        let report = self.run(record);
        let counts = report.counts.as_ref().map_err(Error::clone)?;
        let garden = counts.garden;
        for extra in report.extras {
            match extra {
                AnnotateExtra::Board => extras.board = Some(rows(&GardenText::of(garden).rows)),
                AnnotateExtra::Metrics => extras.metrics = Some(garden.metrics()),
                AnnotateExtra::NoGuess => extras.no_guess = report.needs_no_guess(),
            }
        }
        let empty_cell = counts.empty_cell.to_string();
        let rows = garden.annotate().into_iter();
        Ok(rows
            .map(|row| row.replace(garden.empty_cell(), &empty_cell))
            .collect())
    }
}

impl Task for Deduce {
    type Output = Deduction;

    fn job(&self) -> &dyn AnyJob {
        self
    }

    fn output(&mut self, record: &Record<'_>, extras: &mut Extras) -> Result<Deduction, Error> {
        let report = self.run(record);
        if report.extras.contains(&DeduceExtra::Board)
            && let Some(text) = report.text()
        {
            extras.board = Some(rows(&text.rows));
            extras.flowers = text.flowers;
        }
        extras.next_move = report.next_move;
        report.deduction
    }
}

impl Task for Autoplay {
    type Output = Round;

    fn job(&self) -> &dyn AnyJob {
        self
    }

    fn output(&mut self, record: &Record<'_>, _: &mut Extras) -> Result<Round, Error> {
        self.run(record).round
    }
}

impl Task for Replay {
    type Output = Outcome;

    fn job(&self) -> &dyn AnyJob {
        self
    }

    fn output(&mut self, record: &Record<'_>, extras: &mut Extras) -> Result<Outcome, Error> {
        let report = self.run(record);
        let Some(script) = report.script.filter(|_| report.fault().is_none()) else {
            return report.outcome;
        };
        if report.extras.contains(&ReplayExtra::Trace) {
            let trace = extras.trace.insert(Vec::new());
            Trace(script).each_step(|game, step| {
                trace.push(PlayedMove {
                    to: game.position(),
                    points: step.points(),
                    destroyed: step.destroyed().collect(),
                });
            });
        }
        if report.extras.contains(&ReplayExtra::Field) {
            extras.field = Some(report.field.rows().map(<[_]>::to_vec).collect());
        }
        report.outcome
    }
}
