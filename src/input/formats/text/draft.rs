//! The lines of one paragraph, on their way to a record.

use std::ops::Range;

use super::comments::DoubtfulLines;
use super::line::Line;
use super::paragraphs::LineSpan;
use super::size_line::{self, StatedSize};
use crate::input::{Named, Parser, ReadOptions, Spelling, not_a_move, parse_move};
use crate::record::{Key, MoveUse, Record, Value, notation, unreadable};

const SEPARATION_HINT: &str = "; a blank line must separate records";

pub struct Draft<'a> {
    parser: Parser<'a>,
    /// The span from the start of the first row to the end of the last, without the line end.
    pub rows: Option<Range<usize>>,
    /// The span of the lines that are moves.
    pub move_lines: Option<Range<usize>>,
    /// The `key: value` lines that may have a use.
    pub fields: Vec<Named<'a, &'a [u8]>>,
    pub doubtful: DoubtfulLines<'a>,
    /// The line number of the last row.
    last_row: Option<u64>,
    /// Other lines stand among the rows.
    are_rows_split: bool,
    /// The line numbers of the last field, and of the last line that is a move or may prove to be
    /// one.
    last_field: Option<u64>,
    last_move: Option<u64>,
    /// A field stands among those lines, as the heading of a second game would.
    are_moves_split: bool,
    /// The moves as they were written, one on each line.
    written_moves: Vec<u8>,
}

impl<'a> Draft<'a> {
    pub fn new(parser: Parser<'a>) -> Self {
        Self {
            parser,
            rows: None,
            move_lines: None,
            fields: Vec::new(),
            doubtful: DoubtfulLines::default(),
            last_row: None,
            are_rows_split: false,
            last_field: None,
            last_move: None,
            are_moves_split: false,
            written_moves: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.rows = None;
        self.move_lines = None;
        self.fields.clear();
        self.doubtful.clear();
        self.last_row = None;
        self.are_rows_split = false;
        self.last_field = None;
        self.last_move = None;
        self.are_moves_split = false;
        self.written_moves.clear();
    }

    #[inline]
    pub fn add(&mut self, line: Line<'a>, place: LineSpan, record: &mut Record<'a>) {
        let options = self.parser.options;
        let start = place.span.start;
        match line {
            Line::Field { name, value } => {
                self.last_field = Some(place.line);
                self.add_field(name, value, record);
            }
            Line::Row(text)
                if options.syntax.has_moves_beside_board() && !is_row_of_field(text, options) =>
            {
                self.place_move(place.line);
                self.add_move(text, place.line, record);
                self.move_lines.get_or_insert(start..start).end = start + text.len();
            }
            Line::Row(row) => {
                let above = self.last_row.replace(place.line);
                self.are_rows_split |= above.is_some_and(|above| above + 1 != place.line);
                if !options.syntax.has_moves_beside_board() {
                    self.place_move(place.line);
                }
                record.rows.push(row);
                self.rows.get_or_insert(start..start).end = start + row.len();
            }
            Line::CommentOrRow(text) => self.doubtful.push(text, place.line),
            _ => {}
        }
    }

    #[inline]
    fn place_move(&mut self, line: u64) {
        let above = self.last_move.replace(line);
        self.are_moves_split |= above.is_some() && above < self.last_field;
    }

    #[inline]
    fn add_move(&mut self, text: &[u8], line: u64, record: &mut Record<'a>) {
        self.note_moves(text);
        match parse_move(Value::Text(text), self.parser.syntax()) {
            Some(to) => record.moves.push(to),
            None => record.fail(not_a_move(
                &format!("line {line}"),
                Value::Text(text),
                self.parser.syntax(),
            )),
        }
    }

    #[inline]
    fn note_moves(&mut self, text: &[u8]) {
        self.written_moves.extend_from_slice(text);
        self.written_moves.push(b'\n');
    }

    fn add_field(&mut self, name: &'a str, value: &'a [u8], record: &mut Record<'a>) {
        let names = &self.parser.options.names;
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
            self.parser.read_moves(moves, record);
        }
        self.fields.push(Named::new(name, value));
    }

    pub fn assign_fields(&mut self, record: &mut Record<'a>) {
        let names = &self.parser.options.names;
        if let Err(clash) = names.resolve(&mut self.fields, Spelling::IsFree) {
            let hint = if clash.is_one_name() {
                SEPARATION_HINT
            } else {
                ""
            };
            record.fail(unreadable(format!("{clash}{hint}")));
        }
        for field in &self.fields {
            record.assign_text(field.role, field.item, field.item.trim_ascii());
        }
    }

    /// Makes the board and the moves from the lines. `size` is what is stated above them.
    pub fn finish(&mut self, size: Option<StatedSize>, chunk: &[u8], record: &mut Record<'a>) {
        let parser = self.parser;
        // A board of a fixed size shows by itself that it is two.
        if self.are_rows_split && parser.syntax().size.is_none() {
            record.fail(unreadable(format!(
                "there are rows on both sides of a field, a comment or a move{SEPARATION_HINT}"
            )));
        }
        let size = self.take_size_of_puzzle(record).or(size);
        if self.are_moves(&record.rows) {
            self.move_lines = self.rows.take();
            for row in std::mem::take(&mut record.rows) {
                self.note_moves(row);
                parser.read_separated_moves(row, record);
            }
        }
        if self.are_moves_split && self.move_lines.is_some() {
            record.fail(unreadable(format!(
                "there are moves on both sides of a field{SEPARATION_HINT}"
            )));
        }
        if !self.written_moves.is_empty() {
            let written = parser
                .arena
                .alloc_slice_copy(self.written_moves.trim_ascii());
            record.set(Key::MOVES, Value::Text(written));
        }
        match record.get(Key::BOARD) {
            Some(board) if record.rows.is_empty() => parser.read_board(board, record),
            Some(_) => record.fail(unreadable("the record has both a board field and rows")),
            None if record.rows.is_empty() => {}
            None => parser.read_lines(chunk, self.rows.clone().unwrap_or_default(), record),
        }
        parser.require_chosen_board(record);
        if let Some(size) = size.filter(|_| record.has_board)
            && let Err(error) = size.check(&record.rows, parser.options)
        {
            record.fail(error);
        }
    }

    fn take_size_of_puzzle(&self, record: &mut Record<'a>) -> Option<StatedSize> {
        if !size_line::may_head_a_puzzle(self.parser.options) {
            return None;
        }
        let found = size_line::find_above_puzzle(&record.rows, self.parser.options);
        let size = found.map_err(|error| record.fail(error)).ok()??;
        record.rows.remove(0);
        Some(size)
    }

    /// Whether the lines that were taken for rows are the moves that lead to a board.
    fn are_moves(&self, rows: &[&[u8]]) -> bool {
        let options = self.parser.options;
        let is_move =
            |row: &&[u8]| row.contains(&b',') && notation::pair(Value::Text(row)).is_some();
        if options.names.wants_only_moves() {
            return true;
        }
        options.syntax.moves == MoveUse::InPlaceOfBoard
            && rows.first().is_some_and(is_move)
            && !options.cells.symbols().maps_a_digit()
    }
}

#[inline]
fn is_row_of_field(line: &[u8], options: &ReadOptions) -> bool {
    if options.has_axes {
        // Two labels look like a move without its comma.
        return !line.contains(&b',');
    }
    is_row_of_numbers(&options.cells.symbols().map_row(line))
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
