//! The loop that hands a chunk's records to their taker: in series where it can, else one by one.

use std::ops::ControlFlow;

use super::Reader;
use crate::input::fast::stencil::LONGEST_PATTERN;
use crate::input::fast::template::Template;
use crate::input::{Keep, Taker};
use crate::model::{Brief, Record, Series};

/// A template that has matched fewer records than this was not worth learning.
const WORTHWHILE: usize = 16;

#[inline(never)]
pub(super) fn drain<'a, R: Reader<'a> + ?Sized>(
    reader: &mut R,
    taker: &mut impl Taker,
) -> ControlFlow<()> {
    let reading = reader.cursor().context.reading;
    let is_plain = reading.symbols.is_empty() && matches!(reading.names.keep, Keep::Nothing);
    // How many records to read one by one before a template is tried.
    let mut pause = if taker.takes_series() && is_plain && reader.cursor().is_sound {
        1
    } else {
        usize::MAX
    };
    let (mut record, mut left, mut start) = (Record::default(), pause, (0, reader.cursor().line));
    while reader.next(&mut record) {
        taker.record(&record)?;
        left -= 1;
        if left == 0 {
            let matched = if record.fault.is_none() && record.line == start.1 {
                follow(reader, start.0, &record, taker)
            } else {
                0
            };
            pause = if matched < WORTHWHILE { pause * 2 } else { 2 };
            left = pause;
        }
        if left == 1 {
            start = (reader.cursor().at, reader.cursor().line);
        }
    }
    ControlFlow::Continue(())
}

/// Hands over the records that are laid out like the one just read from `start`, and counts them.
#[inline(never)]
fn follow<'a, R: Reader<'a> + ?Sized>(
    reader: &mut R,
    start: usize,
    record: &Record<'a>,
    taker: &mut impl Taker,
) -> usize {
    let text = &reader.cursor().bytes[start..reader.cursor().at];
    let variables = (text.len() <= LONGEST_PATTERN)
        .then(|| reader.variables(text, record))
        .flatten();
    let Some(template) = variables.and_then(|variables| Template::learn(text, record, &variables))
    else {
        return 0;
    };
    // The records of a series are passed over several times, so they should fit in the first cache.
    let most = (LONGEST_PATTERN / text.len()).min(Series::LONGEST);
    let (cursor, mut briefs, mut matched) =
        (reader.cursor(), [Brief::default(); Series::LONGEST], 0);
    loop {
        let count = template.read(cursor.bytes, cursor.at, &mut briefs[..most]);
        let series = Series {
            first_line: cursor.line,
            form: template.form,
            briefs: &briefs[..count],
        };
        let taken = taker.series(&series);
        (cursor.at, cursor.line) = (
            briefs[..taken].last().map_or(cursor.at, |brief| brief.end),
            series.line(taken),
        );
        matched += taken;
        if taken < most {
            return matched;
        }
    }
}
