//! What answers a record or judges an answer, for the name of a command or of a game.

use pyo3::PyResult;
use pyo3::exceptions::PyValueError;

use super::keywords::{Keywords, value_error};
use super::options;
use super::responder::Responder;
use crate::cli::check::extract::AnswerPattern;
use crate::cli::check::report::JudgedAnswer;
use crate::engine::InputOptions;
use crate::games::{Job, Judge, TaskOptions};
use crate::input::Keep;
use crate::judge::{
    CompareOptions, Comparer, Finding, Signature, Strictness, extra_keys, job_for_answers,
    reading_fault, with_every_extra,
};
use crate::output::{Head, json};
use crate::record::{Datum, Fields, Key, Record, Report};

pub enum Game {
    Tictactoe,
    Garden,
    Puzzle,
    Minefield,
}

impl Game {
    pub fn named(name: &str) -> PyResult<Self> {
        match name {
            "tictactoe" | "classify" => Ok(Self::Tictactoe),
            "garden" | "annotate" | "minesweeper" => Ok(Self::Garden),
            "puzzle" | "deduce" => Ok(Self::Puzzle),
            "minefield" | "replay" => Ok(Self::Minefield),
            _ => Err(PyValueError::new_err(format!(
                "{name:?} is not tictactoe, garden, puzzle or minefield"
            ))),
        }
    }
}

pub fn for_results(command: &str, mut keywords: Keywords) -> PyResult<Responder> {
    match command {
        "classify" => results(options::classify(&mut keywords)?, keywords),
        "annotate" => results(options::annotate(&mut keywords)?, keywords),
        "deduce" => results(options::deduce(&mut keywords)?, keywords),
        "autoplay" => results(options::autoplay(&mut keywords)?, keywords),
        "replay" => results(options::replay(&mut keywords)?, keywords),
        _ => Err(PyValueError::new_err(format!(
            "{command:?} is not classify, annotate, deduce, autoplay or replay"
        ))),
    }
}

pub fn for_verdicts(game: &str, mut keywords: Keywords) -> PyResult<Responder> {
    match Game::named(game)? {
        Game::Tictactoe => verdicts(options::classify(&mut keywords)?, keywords),
        Game::Garden => verdicts(options::annotate(&mut keywords)?, keywords),
        Game::Puzzle => verdicts(options::deduce(&mut keywords)?, keywords),
        Game::Minefield => verdicts(options::replay(&mut keywords)?, keywords),
    }
}

/// Takes the last keywords, which are about reading.
fn job<J: Job>(
    options: impl TaskOptions<Task = J>,
    mut keywords: Keywords,
) -> PyResult<(J, InputOptions)> {
    let input = options::input(&mut keywords)?;
    keywords.finish()?;
    let job = options.task(&input.symbols()).map_err(value_error)?;
    input.check(&job).map_err(value_error)?;
    Ok((job, input))
}

fn results(options: impl TaskOptions<Task: Job>, keywords: Keywords) -> PyResult<Responder> {
    let (mut job, input) = job(options, keywords)?;
    let read_options = input.read_options(&job, Keep::Nothing, None);
    Ok(Responder::new(read_options, move |record, _, out| {
        let report = job.run(record);
        put_report(record, &report, out);
        report.fault().cloned().map_or(Ok(()), Err)
    }))
}

fn verdicts(options: impl TaskOptions<Task: Judge>, mut keywords: Keywords) -> PyResult<Responder> {
    let labels: Option<String> = keywords.take("labels")?;
    let compare_options = CompareOptions {
        key: keywords.take("compare")?,
        labels: labels
            .iter()
            .flat_map(|labels| labels.split(','))
            .map(String::from)
            .collect(),
        // As under `--call`, a label says enough even if it stands for several results.
        signature: labels.map(|_| Signature::default()),
        extractor: keywords.take("extract")?.map(AnswerPattern::into_extractor),
        is_lenient: keywords.flag("lenient")?,
        strictness: match keywords.flag("exact")? {
            true => Strictness::Exact { empty_cell: None },
            false => Strictness::Tolerant,
        },
        ..CompareOptions::default()
    };
    let (mut job, input) = job(options, keywords)?;
    let compare_options = CompareOptions {
        asked_keys: extra_keys(&mut job),
        symbols: input.symbols(),
        ..compare_options
    };
    let mut job = job_for_answers(job, compare_options.key.as_deref()).map_err(value_error)?;
    let mut comparer = Comparer::new(&mut job, compare_options).map_err(value_error)?;
    let read_options = input.read_options(&with_every_extra(job.clone()), Keep::Nothing, None);
    Ok(Responder::new(read_options, move |record, answer, out| {
        let correct = job.run(record);
        let judged = JudgedAnswer {
            head: Head::of(record),
            correct: &correct,
            given: Some(answer),
            judgement: match reading_fault(&correct) {
                Some(error) => Some(Finding::bad_record(error)),
                None => comparer.judge(record, &correct, answer, record.get(Key::ID)),
            },
        };
        put_report(record, &judged, out);
        Ok(())
    }))
}

/// What the command writes, without `line`.
fn put_report(record: &Record<'_>, report: &impl Report, out: &mut Vec<u8>) {
    json::put_object(out, |members| {
        members.put("id", record.given(Key::ID).map(Datum::Input));
        report.describe(members);
    });
}
