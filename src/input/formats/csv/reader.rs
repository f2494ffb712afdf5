//! Reads the rows of a chunk of CSV as records.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::arff;
use super::arff::is_header_line;
use super::fields::{CsvField, Splitter};
use super::quotes::Quotes;
use super::table::{Column, Dialect, RowKind, Table};
use crate::input::lines::{count_lines, is_blank, without_byte_order_mark, without_end};
use crate::input::{Cursor, Extent, RecordLayout, RecordReader, RowCells, Variable, check_utf8};
use crate::record::{Key, Record, Role, Value, unreadable};
use crate::rules::Error;

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    table: &'a Table,
    splitter: Splitter,
    /// The last row, without its line end.
    row: &'a [u8],
    fields: Vec<CsvField<'a>>,
    /// The line of a header that has ended the table.
    other_header: Option<u64>,
}

impl<'a> Reader<'a> {
    pub fn new(cursor: Cursor<'a>, table: &'a Table) -> Self {
        Self {
            cursor,
            table,
            splitter: Splitter::new(table.delimiter),
            row: &[],
            fields: Vec::new(),
            other_header: None,
        }
    }

    /// Steps over a row, and splits it unless it is past the limit.
    fn split_row(&mut self, record: &mut Record<'a>) -> Result<(), Error> {
        self.fields.clear();
        match self.table.dialect {
            Dialect::Csv => self.split_csv_row(record),
            Dialect::Arff => self.split_arff_row(record),
        }
    }

    fn split_arff_row(&mut self, record: &mut Record<'a>) -> Result<(), Error> {
        self.row = without_byte_order_mark(self.cursor.take_line());
        self.cursor.check_size(self.row)?;
        if is_header_line(self.row) {
            return Ok(());
        }
        if let Err(cause) = arff::split(self.row, self.cursor.parser.arena, &mut self.fields) {
            record.fail(unreadable(cause));
        }
        Ok(())
    }

    fn split_csv_row(&mut self, record: &mut Record<'a>) -> Result<(), Error> {
        let mut quotes = Quotes::new(self.table.delimiter);
        let rest = self.cursor.rest();
        let row = self.cursor.take(quotes.row_end(rest).unwrap_or(rest.len()));
        self.cursor.check_size(row)?;
        self.row = without_end(row);
        self.splitter
            .split(self.row, self.cursor.parser.arena, &mut self.fields);
        if quotes.is_open() {
            record.line += count_lines(&row[..quotes.opened_at]);
            self.fields.pop();
            let line = record.line;
            record.fail(unreadable(format!(
                "the quote on line {line} never closes, so it took the rest of the file"
            )));
        } else if quotes.has_strayed(row) {
            let last = self.cursor.line - 1;
            record.fail(unreadable(format!(
                "a stray quote took lines {} to {last} as one row",
                record.line
            )));
        }
        Ok(())
    }

    fn read_fields(&self, record: &mut Record<'a>) {
        if let Err(detail) = self.table.check_width(&self.fields) {
            record.fail(unreadable(detail));
        }
        // The columns are in order, so a short row costs little in a wide table.
        for column in &self.table.columns {
            let Some(field) = self.fields.get(column.index) else {
                break;
            };
            self.read_field(column, field.text, record);
        }
        if !self.table.cells.is_empty() && self.fields.len() >= self.table.needed {
            self.read_cells(record);
        }
        match &self.table.moves {
            Some(columns) => self.read_moves(columns.clone(), record),
            None => self.cursor.parser.complete(record),
        }
    }

    fn read_moves(&self, columns: Range<usize>, record: &mut Record<'a>) {
        let columns = columns.start..columns.end.min(self.fields.len());
        let Some(written) = self.written(columns.clone()) else {
            return;
        };
        if let Err(error) = check_utf8(written) {
            return record.fail(error);
        }
        record.set(Key::MOVES, Value::Text(written));
        let fields = self.fields[columns].iter().map(|field| field.text);
        self.cursor.parser.read_move_fields(fields, record);
    }

    fn read_field(&self, column: &'a Column, text: &'a [u8], record: &mut Record<'a>) {
        if !self.cursor.is_sound
            && let Err(error) = check_utf8(text)
        {
            let cause = error.detail().unwrap_or_default();
            return record.fail(unreadable(format!(
                "in column {}, {cause}",
                column.index + 1
            )));
        }
        record.assign_text(column.role(), text, text);
        let is_game = column.keys.contains(Key::MOVES) && self.table.has_only_moves;
        if is_game && is_blank(text) {
            record.set(Key::MOVES, Value::Text(b""));
        }
    }

    fn read_cells(&self, record: &mut Record<'a>) {
        let parser = self.cursor.parser;
        let Some(size) = parser.syntax().size else {
            return;
        };
        record.has_board = true;
        let mut cells = self
            .table
            .cells
            .iter()
            .map(|&index| self.fields[index].text);
        let values = cells.clone().map(|cell| Value::Text(cell.trim_ascii()));
        match parser.join_cells(values, |index| size.position(index)) {
            Ok(row) => record.rows.push(row),
            Err(error) => {
                record.rows.extend(cells.clone());
                let not_utf8 = cells.find_map(|cell| check_utf8(cell).err());
                record.fail(not_utf8.unwrap_or_else(|| self.with_cell_columns(&error)));
            }
        }
    }

    fn with_cell_columns(&self, error: &Error) -> Error {
        let cause = error.detail().unwrap_or_default();
        let columns = self.table.describe(&self.table.cells);
        error.kind().because(format!(
            "{cause}; the cells were taken from columns {columns}, and --board FIRST..LAST picks others"
        ))
    }

    /// How far a field like this one goes, unless it has doubled or stray quotes.
    fn extent(&self, field: &CsvField<'a>) -> Option<Extent> {
        let quote = self.table.dialect.quote();
        let quotes = field.written.len() - field.text.len();
        match *field.written {
            _ if field.text.contains(&quote) => None,
            [first, .., last] if quotes == 2 && [first, last] == [quote; 2] => {
                Some(Extent::Text { stops: [quote; 2] })
            }
            _ if quotes == 0 => Some(Extent::Text {
                stops: [self.table.delimiter, quote],
            }),
            _ => None,
        }
    }

    /// The columns of moves as one variable, if they have no quotes and no other use.
    fn move_fields(&self, columns: &Range<usize>) -> Option<Variable<'a>> {
        let text = self.written(columns.clone())?;
        let is_plain = self.table.columns_in(columns).is_empty()
            && !text.contains(&self.table.dialect.quote());
        let extent = Extent::MoveFields {
            delimiter: self.table.delimiter,
            count: columns.len(),
        };
        is_plain.then_some(Variable::new(text, extent, Key::MOVES.into()))
    }

    /// The text of some fields of the row, with the delimiters between them.
    fn written(&self, columns: Range<usize>) -> Option<&'a [u8]> {
        let fields = self.fields.get(columns)?;
        let offset =
            |field: &CsvField<'_>| field.written.as_ptr().addr() - self.row.as_ptr().addr();
        let last = fields.last()?;
        Some(&self.row[offset(fields.first()?)..offset(last) + last.written.len()])
    }
}

impl<'a> RecordReader<'a> for Reader<'a> {
    fn next(&mut self, record: &mut Record<'a>) -> bool {
        while !self.cursor.is_done() {
            record.clear(self.cursor.line);
            if let Err(error) = self.split_row(record) {
                record.fail(error);
                return true;
            }
            if self
                .table
                .header_lines
                .contains(without_byte_order_mark(self.row))
            {
                continue;
            }
            match self.table.kind_of(&self.fields) {
                _ if record.fault.is_some() => {}
                RowKind::Data => {}
                RowKind::SameHeader => continue,
                RowKind::OtherHeader => {
                    self.other_header = Some(record.line);
                    return false;
                }
            }
            let is_record = record.fault.is_some()
                || self.fields.iter().any(CsvField::is_filled)
                || self
                    .table
                    .is_empty_board(&self.fields, self.cursor.parser.syntax());
            if is_record {
                self.read_fields(record);
                return true;
            }
        }
        false
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    /// A template would take a repeated header, or a comment in ARFF, for a row like any other.
    fn suits_templates(&self) -> bool {
        let text = self.cursor.text;
        match self.table.dialect {
            Dialect::Csv => {
                let mut header_lines = self.table.header_lines.iter();
                header_lines.all(|line| memmem::find(text, line).is_none())
            }
            Dialect::Arff => arff::SPECIAL_BYTES
                .iter()
                .all(|&byte| memchr(byte, text).is_none()),
        }
    }

    fn layout(&self, record: &Record<'a>) -> Option<RecordLayout<'a>> {
        let table = self.table;
        // An empty field that has a meaning, unlike the others.
        if record
            .get(Key::MOVES)
            .is_some_and(|moves| moves.bytes().is_empty())
        {
            return None;
        }
        // Whether a blank board is a record can depend on the other fields.
        let board_columns = table.plain_board_columns().filter(|columns| {
            self.fields
                .get(columns.clone())
                .is_some_and(|fields| fields.iter().any(CsvField::is_filled))
        });
        let main_column = table.main_column();
        let mut columns = table.columns.iter().peekable();
        let mut variables = Vec::new();
        for (index, field) in self.fields.iter().enumerate().take(table.width) {
            let column = columns.next_if(|column| column.index == index);
            let role = column.map_or_else(Role::default, Column::role);
            if let Some(moves) = table.moves.as_ref().filter(|moves| moves.contains(&index)) {
                if index == moves.start {
                    variables.push(self.move_fields(moves)?);
                }
                continue;
            }
            let is_in_board = board_columns
                .as_ref()
                .is_some_and(|board| board.contains(&index));
            match self.extent(field) {
                Some(extent) => variables.push(Variable {
                    text: field.text,
                    extent,
                    role,
                    barred: (main_column == Some(index)).then_some(&table.name_set),
                }),
                None if role.is_unused() || is_in_board => {}
                None => return None,
            }
        }
        let delimiter_is_a_cell = self.cursor.parser.syntax().is_cell(table.delimiter.into());
        // ARFF drops the spaces at the ends of a value.
        let row_cells =
            if delimiter_is_a_cell || table.dialect == Dialect::Arff || self.row.contains(&b'\n') {
                RowCells::None
            } else {
                RowCells::Alike
            };
        let board_text = board_columns.and_then(|columns| self.written(columns));
        Some(RecordLayout {
            variables,
            board_text,
            board_kept_as: None,
            row_cells,
        })
    }

    fn has_ended_file(&self) -> bool {
        self.other_header.is_some()
    }

    fn failure(&self) -> Option<String> {
        self.other_header.map(other_header)
    }
}

pub fn other_header(line: u64) -> String {
    format!(
        "a second header, on line {line}, has other columns or another order, so the rows below it \
         were not read; name each file to gridbatch in place of joining them"
    )
}
