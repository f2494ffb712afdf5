//! Which keyword fills which option. Each struct is written out in full, so that a new option cannot be forgotten.

use pyo3::PyResult;

use super::keywords::Keywords;
use crate::cli::games::garden::GardenCorpusArgs;
use crate::cli::games::garden_spec::GardenSpecArgs;
use crate::cli::games::tictactoe::BoardCorpusArgs;
use crate::cli::generate::SelectionArgs;
use crate::engine::{
    AnnotateOptions, AutoplayOptions, ClassifyOptions, DeduceOptions, InputOptions, LayoutOptions,
    ReplayOptions,
};
use crate::games::parsers::{parse_byte_count, parse_orientation, parse_position, parse_size};

/// A record is one value, so the options about files have no keyword.
pub fn input(keywords: &mut Keywords) -> PyResult<InputOptions> {
    Ok(InputOptions {
        from: None,
        delimiter: None,
        skip_lines: 0,
        board: keywords.take("board")?,
        id: keywords.take("id")?,
        symbols: keywords.take("symbols")?,
        axes: keywords.flag("axes")?,
        max_record_size: keywords.take_with("max_record_size", parse_byte_count)?,
    })
}

pub fn classify(keywords: &mut Keywords) -> PyResult<ClassifyOptions> {
    Ok(ClassifyOptions {
        size: keywords.take_with("size", parse_size)?,
        win: keywords.take("win")?,
        first: keywords.choice("first")?,
        first_from: keywords.take("first_from")?,
        moves: keywords.take("moves")?,
        notation: keywords.choice("notation")?.unwrap_or_default(),
        with: keywords.extras()?,
    })
}

pub fn annotate(keywords: &mut Keywords) -> PyResult<AnnotateOptions> {
    Ok(AnnotateOptions {
        empty: keywords.take("empty")?,
        start: keywords.take_with("start", parse_position)?,
        notation: keywords.choice("notation")?.unwrap_or_default(),
        with: keywords.extras()?,
    })
}

pub fn autoplay(keywords: &mut Keywords) -> PyResult<AutoplayOptions> {
    Ok(AutoplayOptions {
        start: keywords.take_with("start", parse_position)?,
        notation: keywords.choice("notation")?.unwrap_or_default(),
        with: keywords.extras()?,
    })
}

pub fn deduce(keywords: &mut Keywords) -> PyResult<DeduceOptions> {
    Ok(DeduceOptions {
        flowers: keywords.take("flowers")?,
        flowers_from: keywords.take("flowers_from")?,
        notation: keywords.choice("notation")?.unwrap_or_default(),
        with: keywords.extras()?,
    })
}

pub fn replay(keywords: &mut Keywords) -> PyResult<ReplayOptions> {
    Ok(ReplayOptions {
        seed: keywords.take("seed")?,
        layout: layout(keywords)?,
        start: keywords.take_with("start", parse_position)?,
        notation: keywords.choice("notation")?.unwrap_or_default(),
        with: keywords.extras()?,
    })
}

pub fn layout(keywords: &mut Keywords) -> PyResult<LayoutOptions> {
    Ok(LayoutOptions {
        size: keywords.take_with("size", parse_size)?,
        mines: keywords.take("mines")?,
        orientation: keywords.take_with("orientation", parse_orientation)?,
    })
}

pub fn selection(keywords: &mut Keywords) -> PyResult<SelectionArgs> {
    Ok(SelectionArgs {
        count: keywords.take("count")?,
        skip: keywords.take("skip")?.unwrap_or_default(),
        seed: keywords.take("seed")?.unwrap_or_default(),
        answers: keywords.flag("answers")?,
        malformed: keywords.flag("malformed")?,
    })
}

pub fn boards(keywords: &mut Keywords) -> PyResult<BoardCorpusArgs> {
    Ok(BoardCorpusArgs {
        size: keywords.take_with("size", parse_size)?,
        win: keywords.take("win")?,
        all: keywords.flag("all")?,
        legal: keywords.flag("legal")?,
    })
}

pub fn gardens(keywords: &mut Keywords) -> PyResult<GardenCorpusArgs> {
    Ok(GardenCorpusArgs {
        spec: spec(keywords)?,
        all: keywords.flag("all")?,
        no_guess: keywords.flag("no_guess")?,
        repair: keywords.flag("repair")?,
        start: keywords.take_with("start", parse_position)?,
        opening: keywords.flag("opening")?,
    })
}

pub fn spec(keywords: &mut Keywords) -> PyResult<GardenSpecArgs> {
    Ok(GardenSpecArgs {
        size: keywords.take_with("size", parse_size)?,
        flowers: keywords.take("flowers")?,
        level: keywords.choice("level")?,
    })
}
