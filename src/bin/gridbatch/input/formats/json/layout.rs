//! What can vary from one JSON record to the next.

use super::nested;
use super::value::{is_object, role_of};
use crate::input::context::Context;
use crate::input::layout::{Extent, Layout, RowCells, Variable};
use crate::json::parts;
use crate::model::{Key, Role, Value};

/// Each value of an object may vary, and so may a bare board.
pub fn layout<'a>(json: &'a [u8], context: Context<'a>) -> Option<Layout<'a>> {
    let mut search = Search {
        context,
        nested: nested::fields(json, &context.options.names),
        variables: Vec::new(),
    };
    if is_object(json) {
        search.add_members(json, "")?;
    } else {
        search.variables.push(Variable {
            text: json.trim_ascii(),
            extent: Extent::BareJson,
            role: context.bare_role(),
        });
    }
    let variables = search.variables;
    let board = variables
        .iter()
        .find(|variable| variable.role.keys.contains(Key::BOARD));
    let board_text = board
        .filter(|board| board.role == Key::BOARD.into())
        .map(|board| board.text);
    Some(Layout {
        variables,
        board_text,
        row_cells: RowCells::Any,
    })
}

struct Search<'a> {
    context: Context<'a>,
    nested: Vec<(Role<'a>, &'a [u8])>,
    variables: Vec<Variable<'a>>,
}

impl<'a> Search<'a> {
    /// The keys of an object that a name reaches into stay fixed, as the record's own do.
    /// `path` leads to this object.
    fn add_members(&mut self, object: &'a [u8], path: &str) -> Option<()> {
        for member in parts::members(object) {
            let text = member.value.json;
            let role = if path.is_empty() {
                role_of(member.name, self.context)
            } else {
                self.nested_role(text)
            };
            let inner_path = format!("{path}{}.", Value::Json(member.name).text());
            if !nested::leads_further(&inner_path, &self.context.options.names) {
                let extent = Extent::Json;
                self.variables.push(Variable { text, extent, role });
            } else if role.is_unused() && is_object(text) {
                self.add_members(text, &inner_path)?;
            } else {
                return None;
            }
        }
        Some(())
    }

    fn nested_role(&self, value: &[u8]) -> Role<'a> {
        let found = self
            .nested
            .iter()
            .find(|(_, other)| std::ptr::eq(*other, value));
        found.map(|&(role, _)| role).unwrap_or_default()
    }
}
