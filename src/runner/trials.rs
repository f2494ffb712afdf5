//! Chooses the candidate for `check --call`. There are no marks to choose by, so each is tried on
//! generated cases.

use super::interface::Request;
use super::program::Program;
use super::reply::Reply;
use crate::games::Judge;
use crate::judge::{Comparer, Question};

/// The index of the program that passes the most trials. `program_for` makes each of the `count`
/// programs.
pub fn best_on_trials<J: Judge>(
    count: usize,
    program_for: impl Fn(usize) -> anyhow::Result<Program>,
    job: &mut J,
    comparer: &mut Comparer<J>,
) -> anyhow::Result<usize> {
    let Some(trials) = J::FUNCTION.field_trials.filter(|_| count > 1) else {
        return Ok(0);
    };
    let questions: Vec<_> = trials().into_iter().map(Question::Plain).collect();
    let (mut best, mut most_passes) = (0, 0);
    for index in 0..count {
        let passes = count_passes(&program_for(index)?, &questions, job, comparer);
        if passes > most_passes {
            (best, most_passes) = (index, passes);
        }
        if passes == questions.len() {
            break;
        }
    }
    Ok(best)
}

/// Counts the passes in a single run, so that a solution that hangs costs only one timeout.
fn count_passes<J: Judge>(
    program: &Program,
    questions: &[Question<J::Subject>],
    job: &mut J,
    comparer: &mut Comparer<J>,
) -> usize {
    let mut request = |question: &Question<J::Subject>| {
        let request = program
            .interface
            .request::<J>(question, &question.solve(job));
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
