//! Reads the paragraphs of a chunk of text as records.

use std::ops::Range;

use super::draft::Draft;
use super::headings::refuse_second_heading;
use super::layout::layout;
use super::paragraphs::Paragraphs;
use crate::input::lines::{is_comment, lines};
use crate::input::{Boundary, Cursor, FastPathMode, RecordLayout, RecordReader, check_utf8};
use crate::record::{Key, Record};

pub struct Reader<'a> {
    paragraphs: Paragraphs<'a>,
    draft: Draft<'a>,
    /// Where the search for the last record began.
    start: usize,
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>, is_contest: bool) -> Self {
        Self {
            draft: Draft::new(cursor.parser),
            paragraphs: Paragraphs::new(cursor, is_contest),
            start: 0,
        }
    }

    /// Reads the lines up to the next gap, and says whether they were a record.
    fn read_paragraph(&mut self, record: &mut Record<'a>) -> bool {
        let Self {
            paragraphs, draft, ..
        } = self;
        let options = paragraphs.classifier.options;
        let size = paragraphs.stated_size();
        let line_above = paragraphs.cursor.line - 1;
        if let Some((line, error)) = paragraphs.skip_oversize() {
            *record = Record::failed(line, error);
            return true;
        }
        draft.clear();
        let may_be_bare =
            !options.syntax.has_moves_beside_board() && options.fast_path != FastPathMode::Plainest;
        let bare = may_be_bare
            .then(|| paragraphs.take_bare_rows(&mut record.rows))
            .flatten();
        draft.rows = bare
            .as_ref()
            .map(|place| place.span.start..place.span.end - 1);
        let found = bare.or_else(|| paragraphs.walk(|line, place| draft.add(line, place, record)));
        let lost_row = draft.doubtful.find_row(&record.rows, options);
        let Some(place) = found else {
            let size = size.filter(|size| size.has_cells());
            let lost_board = size.and_then(|size| size.check(&[], options).err());
            let Some((line, error)) = lost_row.or(lost_board.map(|error| (line_above, error)))
            else {
                return false;
            };
            *record = Record::failed(line, error);
            return true;
        };
        record.line = place.line;
        let text = paragraphs.cursor.text;
        let comments_above = &text[paragraphs.start..place.span.start];
        draft.assign_fields(record);
        if !paragraphs.cursor.is_sound && refuse_unless_utf8(&paragraphs.cursor, place.span, record)
        {
            return true;
        }
        if let Some((line, error)) = lost_row {
            record.line = record.line.min(line);
            record.fail(error);
        }
        draft.finish(size, paragraphs.cursor.padded, record);
        if let Some(moves) = draft.move_lines.clone()
            && !comments_above.is_empty()
            && let Err(error) = refuse_second_heading(comments_above, &text[moves], options)
        {
            record.fail(error);
        }
        true
    }
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        self.start = self.paragraphs.cursor.at;
        record.clear(self.paragraphs.cursor.line);
        while !self.paragraphs.is_done() {
            if self.read_paragraph(record) {
                return true;
            }
        }
        false
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.paragraphs.cursor
    }

    fn boundary(&self) -> Option<Boundary> {
        self.paragraphs.boundary()
    }

    fn layout(&self, _: &Record<'a>) -> Option<RecordLayout<'a>> {
        layout(&self.draft, &self.paragraphs, self.start)
    }
}

/// Fails a record that is not UTF-8, and says whether it did. Comments may hold any bytes.
fn refuse_unless_utf8(cursor: &Cursor<'_>, span: Range<usize>, record: &mut Record<'_>) -> bool {
    let options = cursor.parser.options;
    let mut read_lines = lines(&cursor.text[span]).filter(|line| !is_comment(line, options));
    let Some(error) = read_lines.find_map(|line| check_utf8(line).err()) else {
        return false;
    };
    let id = record
        .get(Key::ID)
        .filter(|id| str::from_utf8(id.bytes()).is_ok());
    *record = Record::failed(record.line, error);
    if let Some(id) = id {
        record.set(Key::ID, id);
    }
    true
}
