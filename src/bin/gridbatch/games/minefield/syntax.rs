//! How scripts are written.

use gridbatch::minefield::Orientation;

use crate::model::notation::Move;
use crate::model::{Content, Key, Notation, Syntax};

pub const QUIT: Move = [-1, -1];

pub const SEED: Key = Key::own(0);
pub const SIZE: Key = Key::own(1);
pub const MINES: Key = Key::own(2);
pub const ORIENTATION: Key = Key::own(3);
pub const START: Key = Key::own(4);
/// A slip for `moves`, which must not pass for a script without any.
pub const MOVE: Key = Key::own(5);
/// A slip for `mines`.
pub const MINE: Key = Key::own(6);

pub const SYNTAX: Syntax = Syntax {
    board_name: "field",
    board_aliases: &["field"],
    keys: &[
        ("seed", SEED),
        ("size", SIZE),
        ("mines", MINES),
        ("orientation", ORIENTATION),
        ("start", START),
        ("moves", Key::MOVES),
        ("move", MOVE),
        ("mine", MINE),
    ],
    marks: "123456789",
    visible_empties: ".·0",
    size: None,
    content: Content::Script,
    notation: Notation::Pair,
};

pub fn parse_orientation(text: &str) -> Option<Orientation> {
    let names = [
        ("horizontal", Orientation::Horizontal),
        ("vertical", Orientation::Vertical),
    ];
    let (_, orientation) = names
        .into_iter()
        .find(|(name, _)| text.trim().eq_ignore_ascii_case(name))?;
    Some(orientation)
}
