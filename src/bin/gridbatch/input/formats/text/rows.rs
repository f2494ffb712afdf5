//! Rows as people type them: with spaces between cells, or trimmed by an editor.

use gridbatch::Error;

use super::drawing;
use crate::input::Context;
use crate::input::board::width;
use crate::model::{Game, Record, Value};

impl<'a> Context<'a> {
    /// Turns the lines in `record.rows` into a board.
    pub(super) fn read_typed_rows(self, record: &mut Record<'a>) {
        let game = self.reading.game;
        record.has_board = true;
        if let Some(name) = self.reading.names.exact(game.board_key()).kept {
            let rows: serde_json::Value = record
                .rows
                .iter()
                .map(|row| String::from_utf8_lossy(row))
                .collect();
            record.kept.push((
                name,
                Value::Json(self.arena.alloc_str(&rows.to_string()).as_bytes()),
            ));
        }
        if let [only] = record.rows[..]
            && only.contains(&b'/')
        {
            return self.read_board(Value::Text(only), record);
        }
        if let Err(error) = self.settle_spaces(&mut record.rows) {
            record.fail(error);
        }
    }

    fn settle_spaces(self, rows: &mut Vec<&'a [u8]>) -> Result<(), Error> {
        if let Game::Tictactoe(size) = self.reading.game
            && rows.iter().any(|row| drawing::has_bars(row))
        {
            *rows = vec![drawing::read(rows, size, self)?];
            return Ok(());
        }
        rows.iter_mut().for_each(|row| *row = self.map_symbols(row));
        let visible = rows.iter().any(|row| self.reading.has_visible_empty(row));
        let count = rows.len();
        for row in rows {
            *row = match self.reading.game {
                Game::Minefield => row,
                _ if visible => self.without_spaces(row),
                Game::Garden => row,
                Game::Tictactoe(size) if count == 1 && size.rows > 1 => {
                    self.without_spaces_past(row, size.cells())
                }
                Game::Tictactoe(size) => self.fit(row, size.columns),
            };
        }
        Ok(())
    }

    fn without_spaces(self, row: &'a [u8]) -> &'a [u8] {
        if memchr::memchr2(b' ', b'\t', row).is_none() {
            return row;
        }
        let cells = row
            .iter()
            .copied()
            .filter(|byte| !byte.is_ascii_whitespace());
        bumpalo::collections::Vec::from_iter_in(cells, self.arena).into_bump_slice()
    }

    /// Drops the spaces that cannot be among so many cells: all if the marks fill them, else those at the end.
    fn without_spaces_past(self, row: &'a [u8], cells: usize) -> &'a [u8] {
        match self.without_spaces(row) {
            marks if width(marks) >= cells => marks,
            _ => &row[..row.trim_ascii_end().len().max(cells.min(row.len()))],
        }
    }

    /// Makes a row whose empty cells are spaces as wide as the board, as far as spaces can.
    fn fit(self, row: &'a [u8], columns: usize) -> &'a [u8] {
        let row = if row.len() == columns {
            row
        } else {
            self.without_spaces_past(row, columns)
        };
        match columns.saturating_sub(width(row)) {
            0 => row,
            missing => self.arena.alloc_slice_fill_with(row.len() + missing, |at| {
                row.get(at).copied().unwrap_or(b' ')
            }),
        }
    }
}
