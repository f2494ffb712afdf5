//! The lines of a chunk of text to records.

use std::ops::Range;

use gridbatch::{Error, ErrorKind};

use super::comments::DoubtfulLines;
use super::line::{Classifier, Line, SpaceRun};
use super::size_line::{self, PuzzleEnds, StatedSize};
use crate::input::cursor::{Cursor, check_utf8};
use crate::input::layout::{Boundary, Extent, Layout, RowCells, Variable};
use crate::input::lines::{COMMENT_MARK_LENGTH, is_comment, line_at, lines};
use crate::input::moves::not_a_move;
use crate::input::names::{Named, Spelling, role_of};
use crate::input::options::ReadOptions;
use crate::input::record_reader::RecordReader;
use crate::model::{Content, Key, Record, Role, Value, notation};

const SEPARATION_HINT: &str = "; a blank line must separate records";

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    classifier: Classifier<'a>,
    /// The last run of lines of spaces.
    spaces: SpaceRun,
    /// The last line was a gap, so nothing above it bears on what follows.
    is_after_gap: bool,
    /// What that gap has said of the next record.
    next_size: Option<StatedSize>,
    /// Where the search for the last record began.
    start: usize,
    /// From the start of its first row to the end of its last, without the line end.
    rows: Option<Range<usize>>,
    /// Other lines stand among those rows.
    are_rows_split: bool,
    /// From the start of its first line of moves to the end of its last.
    move_lines: Option<Range<usize>>,
    /// Its moves as they were written, a line each.
    written_moves: Vec<u8>,
    /// Its `key: value` lines that may have a use.
    fields: Vec<Named<'a, &'a [u8]>>,
    doubtful: DoubtfulLines<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>, is_contest: bool) -> Self {
        Self {
            classifier: Classifier {
                options: cursor.context.options,
                is_contest,
            },
            cursor,
            spaces: SpaceRun::default(),
            is_after_gap: true,
            next_size: None,
            start: 0,
            rows: None,
            are_rows_split: false,
            move_lines: None,
            written_moves: Vec::new(),
            fields: Vec::new(),
            doubtful: DoubtfulLines::default(),
        }
    }

    /// Steps over a line. A line of spaces comes as the row or the empty line that it is.
    #[inline]
    fn next_line(&mut self) -> Line<'a> {
        let start = self.cursor.at;
        let text = self.cursor.take_line();
        let line = self.classifier.classify(text);
        self.is_after_gap = line.is_gap();
        if !matches!(line, Line::Spaces(_)) {
            return line;
        }
        if start >= self.spaces.end {
            self.spaces = self.classifier.run_of_spaces(self.cursor.text, start);
        }
        if self.spaces.is_rows {
            Line::Row(text)
        } else {
            Line::Empty
        }
    }

    /// Steps over the lines up to a gap, and gives them to `take`. Says where those below the
    /// comments at their top are and on which line they start, if there are any.
    fn walk(
        &mut self,
        mut take: impl FnMut(&mut Self, Line<'a>, usize),
    ) -> Option<(Range<usize>, u64)> {
        let mut found: Option<(Range<usize>, u64)> = None;
        let mut puzzles = PuzzleEnds::default();
        self.next_size = None;
        self.is_after_gap = false;
        while !self.cursor.is_done() {
            let start = self.cursor.at;
            let number = self.cursor.line;
            match self.next_line() {
                Line::Empty => break,
                Line::Separator(size) => {
                    self.next_size = size;
                    break;
                }
                Line::Row(row) if let Some(size) = puzzles.find(row, self.classifier.options) => {
                    if size.has_cells() {
                        self.cursor.at = start;
                        self.cursor.line = number;
                    }
                    break;
                }
                line @ (Line::Comment | Line::CommentOrRow(_)) if found.is_none() => {
                    take(self, line, start)
                }
                line => {
                    take(self, line, start);
                    let (span, _) = found.get_or_insert((start..start, number));
                    span.end = self.cursor.at;
                }
            }
        }
        found
    }

    /// Steps over the next record and fails it, if it is past the limit. Says whether it did.
    fn skip_oversize_record(&mut self, record: &mut Record<'a>) -> bool {
        let Cursor { at, line, .. } = self.cursor;
        let spaces = self.spaces;
        if let Some((span, first_line)) = self.walk(|_, _, _| {})
            && let Err(error) = self.cursor.check_size(&self.cursor.text[span])
        {
            *record = Record::failed(first_line, error);
            return true;
        }
        self.cursor.at = at;
        self.cursor.line = line;
        self.spaces = spaces;
        false
    }

    /// Reads the lines up to the next gap, and says whether they were a record.
    fn read_paragraph(&mut self, record: &mut Record<'a>) -> bool {
        let options = self.classifier.options;
        let size = self.next_size;
        let first_line = self.cursor.line;
        let start = self.cursor.at;
        if self.cursor.may_exceed_limit && self.skip_oversize_record(record) {
            return true;
        }
        self.doubtful.clear();
        let found = self.walk(|reader, line, start| reader.read_line(line, start, record));
        let lost_row = self.doubtful.find_row(&record.rows, options);
        let Some((span, line)) = found else {
            // A size with an empty line below it heads nothing.
            let is_empty_line = !self.cursor.text[start..].is_empty()
                && line_at(self.cursor.text, start).0.is_empty();
            let size = size.filter(|size| size.has_cells() && !is_empty_line);
            let lost_board =
                size.and_then(|size| Some((first_line - 1, size.check(&[], options).err()?)));
            let failed = lost_row
                .or(lost_board)
                .map(|(line, error)| *record = Record::failed(line, error));
            return failed.is_some();
        };
        record.line = line;
        self.assign_fields(record);
        if !self.cursor.is_sound && self.refuse_unless_utf8(span, record) {
            return true;
        }
        if let Some((line, error)) = lost_row {
            record.line = record.line.min(line);
            record.fail(error);
        }
        if let Err(error) = self.finish(size, record) {
            record.fail(error);
        }
        true
    }

    /// `start` is where the line is in the chunk.
    #[inline]
    fn read_line(&mut self, line: Line<'a>, start: usize, record: &mut Record<'a>) {
        let options = self.classifier.options;
        match line {
            Line::Field { name, value } => self.read_field(name, value, record),
            Line::Row(text)
                if options.syntax.is_script()
                    && !is_row_of_numbers(&options.cells.symbols().map_row(text)) =>
            {
                self.read_move(text, record);
                self.move_lines.get_or_insert(start..start).end = start + text.len();
            }
            Line::Row(row) => {
                let follows_a_row = |rows: &Range<usize>| {
                    matches!(self.cursor.text[rows.end..start], [b'\n'] | [b'\r', b'\n'])
                };
                self.are_rows_split |= self.rows.as_ref().is_some_and(|rows| !follows_a_row(rows));
                record.rows.push(row);
                self.rows.get_or_insert(start..start).end = start + row.len();
            }
            Line::CommentOrRow(text) => self.doubtful.push(text, self.cursor.line - 1),
            _ => {}
        }
    }

    #[inline]
    fn read_move(&mut self, text: &[u8], record: &mut Record<'a>) {
        self.note_moves(text);
        match notation::pair(Value::Text(text)) {
            Some(to) => record.moves.push(to),
            None => record.fail(not_a_move(
                &format!("line {}", self.cursor.line - 1),
                Value::Text(text),
                self.cursor.context.syntax(),
            )),
        }
    }

    #[inline]
    fn note_moves(&mut self, text: &[u8]) {
        self.written_moves.extend_from_slice(text);
        self.written_moves.push(b'\n');
    }

    fn read_field(&mut self, name: &'a str, value: &'a [u8], record: &mut Record<'a>) {
        let names = &self.classifier.options.names;
        if !names.may_use(name) {
            return;
        }
        let keys = names.keys_for(name);
        // Without a value, `moves:` is a heading for the lines below it.
        if keys.has_board_or_moves() && value.is_empty() {
            return;
        }
        // Lines of moves may go on where this list ends.
        if keys.contains(Key::MOVES) {
            self.note_moves(value);
            let moves = Value::Text(value.trim_ascii());
            self.cursor.context.read_moves(moves, record);
        }
        self.fields.push(Named::new(name, value));
    }

    fn assign_fields(&mut self, record: &mut Record<'a>) {
        let names = &self.classifier.options.names;
        if let Err(clash) = names.resolve(&mut self.fields, Spelling::IsFree) {
            let mend = if clash.is_one_name() {
                SEPARATION_HINT
            } else {
                ""
            };
            record.fail(unreadable(format!("{clash}{mend}")));
        }
        for field in &self.fields {
            record.assign_text(field.role, field.item, field.item.trim_ascii());
        }
    }

    /// Makes the board and the moves from the lines that were read. `size` is stated above them.
    fn finish(
        &mut self,
        mut size: Option<StatedSize>,
        record: &mut Record<'a>,
    ) -> Result<(), Error> {
        let context = self.cursor.context;
        if self.are_rows_split && context.syntax().size.is_none() {
            record.fail(unreadable(format!(
                "there are rows on both sides of a field, a comment or a move{SEPARATION_HINT}"
            )));
        }
        if context.syntax().content == Content::Counts {
            match size_line::find_above_puzzle(&record.rows, context.options) {
                Ok(None) => {}
                Ok(stated) => {
                    size = stated;
                    record.rows.remove(0);
                }
                Err(error) => record.fail(error),
            }
        }
        if self.are_moves(&record.rows) {
            self.move_lines = self.rows.take();
            for row in std::mem::take(&mut record.rows) {
                self.note_moves(row);
                context.read_separated_moves(row, record);
            }
        }
        if !self.written_moves.is_empty() {
            let written = context
                .arena
                .alloc_slice_copy(self.written_moves.trim_ascii());
            record.set(Key::MOVES, Value::Text(written));
        }
        match record.get(Key::BOARD) {
            Some(board) if record.rows.is_empty() => context.read_board(board, record),
            Some(_) => record.fail(unreadable(
                "the record has both a board field and rows".into(),
            )),
            None if record.rows.is_empty() => {}
            None => context.read_lines(record),
        }
        context.require_chosen_board(record);
        match size {
            Some(size) if record.has_board => size.check(&record.rows, context.options),
            _ => Ok(()),
        }
    }

    /// Whether the lines that were taken for rows are the moves that lead to a board.
    fn are_moves(&self, rows: &[&[u8]]) -> bool {
        let options = self.classifier.options;
        let is_move =
            |row: &&[u8]| row.contains(&b',') && notation::pair(Value::Text(row)).is_some();
        if options.names.wants_only_moves() {
            return true;
        }
        options.syntax.content == Content::BoardOrMoves
            && rows.first().is_some_and(is_move)
            && !options.cells.symbols().maps_a_digit()
    }

    /// Fails a record that is not UTF-8, and says whether it did. Comments may hold any bytes.
    fn refuse_unless_utf8(&self, span: Range<usize>, record: &mut Record<'a>) -> bool {
        let options = self.classifier.options;
        let mut read_lines =
            lines(&self.cursor.text[span]).filter(|line| !is_comment(line, options));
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
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        self.start = self.cursor.at;
        self.rows = None;
        self.are_rows_split = false;
        self.move_lines = None;
        self.written_moves.clear();
        self.fields.clear();
        record.clear(self.cursor.line);
        while !self.cursor.is_done() || self.next_size.is_some() {
            if self.read_paragraph(record) {
                return true;
            }
        }
        false
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn boundary(&self) -> Option<Boundary> {
        self.is_after_gap.then_some(match self.next_size {
            Some(StatedSize(numbers)) => Boundary::BelowSize(numbers),
            None => Boundary::Record,
        })
    }

    /// Fields and comments may vary around rows that stand together, and moves that do.
    fn layout(&self, _: &Record<'a>) -> Option<Layout<'a>> {
        let options = self.classifier.options;
        let is_board_kept = options.names.kept_as(options.syntax.board_name).is_some();
        // With such symbols, the numbers in a line say whether it is a move.
        let has_ambiguous_moves =
            self.move_lines.is_some() && options.cells.symbols().maps_a_digit();
        if is_board_kept || has_ambiguous_moves {
            return None;
        }
        let rows = self.rows.clone().unwrap_or_default();
        let moves = self.move_lines.clone().unwrap_or_default();
        let mut variables = Vec::new();
        let mut at = self.start;
        while at < self.cursor.at {
            let (text, next) = line_at(self.cursor.text, at);
            let line = self.classifier.classify(text);
            let is_row = matches!(line, Line::Row(_) | Line::Spaces(_));
            let blocks = usize::from(rows.contains(&at)) + usize::from(moves.contains(&at));
            if blocks != usize::from(is_row) {
                return None;
            }
            let (text, extent, role) = match line {
                Line::Field { name, value }
                    if options.names.keys_for(name).has_board_or_moves() =>
                {
                    if !value.is_empty() {
                        return None;
                    }
                    (None, Extent::REST_OF_LINE, Role::default())
                }
                Line::Field { value, .. } => (
                    Some(value),
                    Extent::REST_OF_LINE,
                    role_of(value, &self.fields),
                ),
                Line::Comment => (
                    free_part(text, options),
                    Extent::REST_OF_LINE,
                    Role::default(),
                ),
                Line::CommentOrRow(_) => return None,
                _ if !moves.is_empty() && at == moves.start => (
                    Some(&self.cursor.text[moves.clone()]),
                    Extent::MoveLines,
                    Key::MOVES.into(),
                ),
                _ => (None, Extent::REST_OF_LINE, Role::default()),
            };
            if let Some(text) = text {
                variables.push(Variable::new(text, extent, role));
            }
            at = next;
        }
        let board_text = self.rows.clone().map(|rows| &self.cursor.text[rows]);
        Some(Layout {
            variables,
            board_text,
            row_cells: RowCells::Alike,
        })
    }
}

/// Two numbers with a space between them are a move, not a row.
#[inline]
fn is_row_of_numbers(line: &[u8]) -> bool {
    let is_cell_or_space = |byte: &u8| {
        matches!(byte, b'0'..=b'9' | b'.' | b' ' | b'\t') || "·".as_bytes().contains(byte)
    };
    let may_be_a_pair = || line.contains(&b' ') || line.contains(&b'\t');
    line.iter().all(is_cell_or_space)
        && !(may_be_a_pair() && notation::pair(Value::Text(line)).is_some())
}

/// The end of a comment, from where on no text could make it anything else.
fn free_part<'t>(comment: &'t [u8], options: &ReadOptions) -> Option<&'t [u8]> {
    let Some(text) = comment.strip_prefix(b"# ") else {
        return comment.get(COMMENT_MARK_LENGTH..);
    };
    if options.syntax.size.is_some() {
        return Some(text);
    }
    let is_in_no_row =
        |&byte: &u8| byte.is_ascii_alphanumeric() && !options.cells.is_plain_cell(byte);
    let proof = text.iter().position(is_in_no_row)?;
    options
        .cells
        .symbols()
        .is_empty()
        .then(|| &text[proof + 1..])
}

fn unreadable(detail: String) -> Error {
    ErrorKind::InvalidRecord.because(detail)
}
