//! Whether a minefield is handed over as lists or as a numpy array. A solution may work on only one.

use anyhow::bail;

use super::adapter::FieldForm;
use super::program::Program;
use super::protocol::{Protocol, Request};
use super::reply::Reply;
use crate::games::Judge;
use crate::judge::{Comparer, Question};

impl FieldForm {
    pub fn matters<J: Judge>() -> bool {
        J::FUNCTION.is_some_and(|function| function.field_trials.is_some())
    }

    /// The forms to try for a game, given what `--field` says.
    pub fn choices<J: Judge>(chosen: Option<Self>) -> anyhow::Result<Vec<Self>> {
        let has_field = Self::matters::<J>();
        Ok(match chosen {
            Some(_) if !has_field => bail!("--field is only for the minefield game"),
            Some(form) => vec![form],
            None if has_field => vec![Self::Lists, Self::Numpy],
            None => vec![Self::Lists],
        })
    }

    /// The program that passes the most of some trials, among those for each form.
    pub fn best_program<J: Judge>(
        forms: &[Self],
        program_for: impl Fn(Self) -> anyhow::Result<Program>,
        job: &mut J,
        comparer: &mut Comparer<J>,
    ) -> anyhow::Result<Program> {
        let trials = J::FUNCTION.and_then(|function| function.field_trials);
        let (Some(trials), [_, _, ..]) = (trials, forms) else {
            return program_for(forms[0]);
        };
        let questions: Vec<_> = trials().into_iter().map(Question::Plain).collect();
        let mut best: Option<(usize, Program)> = None;
        for &form in forms {
            let program = program_for(form)?;
            let passes = count_passes(&program, &questions, job, comparer);
            if passes == questions.len() {
                return Ok(program);
            }
            if best.as_ref().is_none_or(|(most, _)| passes > *most) {
                best = Some((passes, program));
            }
        }
        Ok(best.expect("there are forms").1)
    }
}

/// Counts within one run, so that a solution that hangs costs one timeout.
fn count_passes<J: Judge>(
    program: &Program,
    questions: &[Question<J::Subject>],
    job: &mut J,
    comparer: &mut Comparer<J>,
) -> usize {
    let mut request = |question: &Question<J::Subject>| {
        let request = Protocol::Call.request::<J>(question, &question.solve(job));
        request.expect("every trial can be asked")
    };
    let requests: Vec<Request> = questions.iter().map(&mut request).collect();
    let replies = program.call(&requests.iter().collect::<Vec<_>>(), program.timeout);
    let passes = |(question, reply): &(&Question<J::Subject>, Reply)| {
        reply
            .judge(question, &question.solve(job), comparer)
            .is_none()
    };
    questions.iter().zip(replies).filter(passes).count()
}
