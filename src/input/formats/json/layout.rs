//! What can vary from one JSON record to the next.

use std::borrow::Cow;

use super::fields::{ObjectFields, is_object};
use crate::input::{Extent, Parser, RecordLayout, RowCells, Variable};
use crate::record::json::parts::{self, Member};
use crate::record::{Key, Value};

/// Each value of an object may vary, and so may a bare board.
pub fn layout<'a>(json: &'a [u8], parser: Parser<'a>) -> Option<RecordLayout<'a>> {
    let mut search = Search {
        parser,
        fields: ObjectFields::new(parser),
        variables: Vec::new(),
    };
    if is_object(json) {
        let members = parts::members(json);
        for &member in &members {
            search.fields.add_member(member);
        }
        search.fields.resolve().ok()?;
        search.add_members(&members, "")?;
    } else {
        let bare = Variable::new(json.trim_ascii(), Extent::BareJson, parser.bare_role());
        search.variables.push(bare);
    }
    let variables = search.variables;
    let board = variables
        .iter()
        .find(|variable| variable.role.keys.contains(Key::BOARD))
        .filter(|board| board.role.keys == Key::BOARD.into() && board.role.stray.is_none());
    Some(RecordLayout {
        board_text: board.map(|board| board.text),
        board_kept_as: board.and_then(|board| board.role.kept),
        variables,
        row_cells: RowCells::Any,
    })
}

struct Search<'a> {
    parser: Parser<'a>,
    fields: ObjectFields<'a>,
    variables: Vec<Variable<'a>>,
}

impl<'a> Search<'a> {
    /// The keys of an object that a name reaches into stay fixed, as the record's own do.
    /// `path` leads to this object.
    fn add_members(&mut self, members: &[Member<'a>], path: &str) -> Option<()> {
        for member in members {
            let text = member.value.json;
            let role = self.fields.role_of(text);
            let name = Cow::from(path) + Value::Json(member.name).text();
            if !self.parser.options.names.leads_into(&name) {
                self.variables.push(Variable::new(text, Extent::Json, role));
            } else if role.is_unused() && is_object(text) {
                self.add_members(&parts::members(text), &(name + "."))?;
            } else {
                return None;
            }
        }
        Some(())
    }
}
