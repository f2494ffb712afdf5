//! Reads a sound JSON object in one pass, whatever its keys and their order.
//!
//! What a name is for is worked out once for each chunk. A record that this declines, such as one
//! with a syntax error or with two fields for one use, goes to [`read_value`](super::read_value).

use foldhash::HashMap;

use super::exercism::CASES;
use super::fields::on_one_line;
use crate::input::{Cursor, FastPathMode, Parser};
use crate::record::json::scan;
use crate::record::{Key, Record, Role, Value};

/// A file with ever new names must not fill the memory.
const MAX_NAMES: usize = 4096;
/// The record itself, as the object that a field is in.
const TOP: usize = usize::MAX;

pub struct ObjectReader<'a> {
    parser: Parser<'a>,
    is_on: bool,
    fields: Vec<Field<'a>>,
    /// The index of each field, by the index of the object that it is in and by its name as it is written.
    indices: HashMap<(usize, &'a [u8]), usize>,
    /// A small cache of those indices, for short names at the top level. It spares hashing them
    /// twice.
    recent: [(u128, usize); RECENT],
    /// The number of the current record, from 1.
    count: u64,
    /// A bit for each use that one of its fields has laid claim to.
    claimed: u64,
}

const RECENT: usize = 64;

struct Field<'a> {
    /// The field's name, with the names of the objects above it.
    path: &'a str,
    depth: usize,
    role: Role<'a>,
    claims: u64,
    /// A name with dots leads into the field.
    is_entered: bool,
    /// The field is the board, and no option changes how a list of strings is read as rows.
    takes_rows: bool,
    takes_moves: bool,
    /// The number of the last record that had the field.
    last_seen: u64,
}

impl<'a> ObjectReader<'a> {
    pub fn new(cursor: &Cursor<'a>) -> Self {
        Self {
            parser: cursor.parser,
            is_on: cursor.is_sound && cursor.parser.options.fast_path != FastPathMode::Plainest,
            fields: Vec::new(),
            indices: HashMap::default(),
            recent: [(0, 0); RECENT],
            count: 0,
            claimed: 0,
        }
    }

    /// Assigns the fields of the object that `bytes` start with to a clear record, and gives the
    /// object's length. [`Self::finish`] must follow. After `None` the record holds anything.
    #[inline]
    pub fn read<const LINES: bool>(
        &mut self,
        bytes: &'a [u8],
        record: &mut Record<'a>,
    ) -> Option<usize> {
        if !self.is_on {
            return None;
        }
        self.count += 1;
        self.claimed = 0;
        self.read_members::<LINES>(bytes, TOP, record)
    }

    #[inline]
    pub fn finish(&self, record: &mut Record<'a>) {
        // A board that was taken as it stands is no script's, so nothing is left to read.
        if !record.has_board {
            self.parser.complete(record);
            self.parser.require_chosen_board(record);
        }
        // Beside a board, the moves of a game have no use.
        if record.has_board && !self.parser.syntax().has_moves_beside_board() {
            record.moves.clear();
            record.movers.clear();
        }
    }

    fn read_members<const LINES: bool>(
        &mut self,
        bytes: &'a [u8],
        object: usize,
        record: &mut Record<'a>,
    ) -> Option<usize> {
        scan::members::<LINES>(
            bytes,
            0,
            #[inline(always)]
            |name, start| {
                let index = self.index_of(object, name, bytes)?;
                let field = &mut self.fields[index];
                if field.last_seen == self.count || field.claims & self.claimed != 0 {
                    return None;
                }
                field.last_seen = self.count;
                self.claimed |= field.claims;

                let end = if field.takes_rows {
                    self.parser.read_plain_rows::<LINES>(bytes, start, record)
                } else if field.takes_moves {
                    self.parser.read_sound_moves(bytes, start, record)
                } else {
                    None
                };
                let end = end.or_else(|| scan::skip_value::<LINES>(bytes, start))?;
                let json = &bytes[start..end];
                if !LINES {
                    record.assign(&field.role, Value::Json(json));
                } else if !field.role.is_unused() {
                    record.assign(&field.role, on_one_line(json, self.parser).ok()?);
                }
                if field.is_entered && json.starts_with(b"{") {
                    self.read_members::<LINES>(&bytes[start..], index, record)?;
                }
                Some(end)
            },
        )
    }

    /// The index of a field. `name` must be a slice of `bytes`.
    #[inline(always)]
    fn index_of(&mut self, object: usize, name: &'a [u8], bytes: &[u8]) -> Option<usize> {
        let start = name.as_ptr().addr() - bytes.as_ptr().addr();
        let window = bytes[start..]
            .first_chunk()
            .filter(|_| object == TOP && name.len() < 16);
        let Some(&window) = window else {
            return self.look_up(object, name);
        };
        let word = u128::from_le_bytes(window) & ((1 << (8 * name.len())) - 1);
        let mixed = (word as u64 ^ (word >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (mixed >> (u64::BITS - RECENT.ilog2())) as usize;
        if self.recent[slot].0 != word {
            self.recent[slot] = (word, self.look_up(object, name)?);
        }
        Some(self.recent[slot].1)
    }

    #[inline(never)]
    fn look_up(&mut self, object: usize, written: &'a [u8]) -> Option<usize> {
        if let Some(&index) = self.indices.get(&(object, written)) {
            return Some(index);
        }
        let Self { parser, fields, .. } = self;
        let name = parser.hold_text(Value::Json(written));
        // Escapes could spell one name in two ways, and `cases` may make an Exercism file.
        if written.contains(&b'\\') || name == CASES || fields.len() == MAX_NAMES {
            return None;
        }
        let (path, depth) = match fields.get(object) {
            Some(above) => (
                &*parser.arena.alloc_str(&format!("{}.{name}", above.path)),
                above.depth + 1,
            ),
            None => (name, 0),
        };
        let names = &parser.options.names;
        let (role, claims) = names.role_alone(path, depth)?;
        fields.push(Field {
            path,
            depth,
            role,
            claims,
            is_entered: names.leads_into(path),
            takes_rows: role.keys.contains(Key::BOARD) && parser.takes_rows_as_they_stand(),
            takes_moves: role.keys == Key::MOVES.into(),
            last_seen: 0,
        });
        self.indices.insert((object, written), fields.len() - 1);
        Some(fields.len() - 1)
    }
}
