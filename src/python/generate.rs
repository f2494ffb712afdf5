//! `gridbatch.generate`: an iterator that makes each record when it is asked for.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::commands::Game;
use super::keywords::{self, Keywords, value_error};
use super::{options, result};
use crate::cli::games::CorpusArgs;
use crate::cli::games::puzzle::PuzzleCorpusArgs;
use crate::cli::generate::Generator;
use crate::output::OutputFormat;
use crate::pipeline::lock;

/// Each record as JSON.
type Lines = Box<dyn Iterator<Item = anyhow::Result<Vec<u8>>> + Send>;

#[pyclass(frozen, module = "gridbatch")]
pub struct Records(Mutex<Lines>);

/// The records that the command `generate` writes for a game, one at a time.
#[pyfunction]
#[pyo3(signature = (game, /, **options))]
pub fn generate(game: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Records> {
    let mut keywords = Keywords::new(&keywords::as_json(options)?)?;
    match Game::named(game)? {
        Game::Tictactoe => records(options::boards(&mut keywords)?, keywords),
        Game::Garden => records(options::gardens(&mut keywords)?, keywords),
        Game::Minefield => records(options::layout(&mut keywords)?, keywords),
        Game::Puzzle => {
            let spec = options::spec(&mut keywords)?;
            records(PuzzleCorpusArgs { spec }, keywords)
        }
    }
}

fn records(game: impl CorpusArgs, mut keywords: Keywords) -> PyResult<Records> {
    let selection = options::selection(&mut keywords)?;
    keywords.finish()?;
    let (mut generator, numbers) =
        Generator::new(&game, selection, OutputFormat::Jsonl).map_err(value_error)?;
    let lines = (selection.skip..).zip(numbers).map(move |(index, number)| {
        let mut line = Vec::new();
        generator
            .put_record(index, number, &mut line)
            .map(|()| line)
    });
    Ok(Records(Mutex::new(Box::new(lines))))
}

#[pymethods]
impl Records {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // `list()` runs no Python code between the records, so nothing else would notice Ctrl-C.
        py.check_signals()?;
        let line = py
            .detach(|| lock(&self.0).next())
            .transpose()
            .map_err(value_error)?;
        line.map(|line| result::parse(py, &line)).transpose()
    }
}
