//! Makes the two sides of a report from the options.

use std::path::PathBuf;

use super::attempt;
use super::failures::Quota;
use super::recorder::Recorder;
use super::reporter::{Closing, Reporter};
use crate::cli::check::args::CheckFormat;
use crate::cli::options::{InputArgs, OutputArgs};
use crate::cli::results::ResultWriter;
use crate::input::Origin;
use crate::judge::Verdict;
use crate::output::Encoder;
use crate::record::Palette;

const EXHIBITS_OF_A_CAUSE: u64 = 3;
const FAILURES_IN_JUNIT: u64 = 1000;

/// `inputs` are the files that the report must not overwrite.
pub fn open(
    format: CheckFormat,
    input: &InputArgs,
    output: &OutputArgs,
    inputs: &[PathBuf],
) -> anyhow::Result<(Recorder, Reporter)> {
    let options = output.encode_options(format.of_records(), input)?;
    let shown = output.written_words(&Verdict::words())?;
    let palette = if format == CheckFormat::Junit {
        Palette::default()
    } else {
        options.palette
    };
    let (closing, quota) = match format {
        _ if output.summary => (Closing::Summary(format.of_records()), Quota::default()),
        CheckFormat::Text => (Closing::People, Quota::per_cause(EXHIBITS_OF_A_CAUSE)),
        CheckFormat::Junit => (Closing::Junit, Quota::in_all(FAILURES_IN_JUNIT)),
        CheckFormat::Jsonl | CheckFormat::Csv => (Closing::Nothing, Quota::default()),
    };
    let encoder = (closing == Closing::Nothing).then(|| Encoder::new(format.of_records(), options));

    let mut destination = output.target.open(inputs)?;
    if let Some(encoder) = &encoder {
        // A failure shows at the next write.
        let _ = destination.write(&encoder.header(&attempt::KEYS));
    }
    let console = output.console(
        &input.paths(),
        encoder.is_some() && destination.is_terminal(),
    );
    let reporter = Reporter::new(
        ResultWriter::new(destination, console),
        closing,
        quota.clone(),
        palette,
    );
    let recorder = Recorder {
        encoder,
        shown,
        stops_at_failure: output.fail_fast,
        palette,
        full_quota: quota.clone(),
        quota,
        origin: Origin::default(),
    };
    Ok((recorder, reporter))
}
