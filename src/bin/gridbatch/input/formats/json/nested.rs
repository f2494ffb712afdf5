//! Fields inside a record's objects, which names with dots reach.

use crate::input::names::Names;
use crate::json::parts;
use crate::model::Role;

/// The values in an object that are asked for by a name that is none of its own keys.
pub fn fields<'a>(object: &'a [u8], names: &'a Names) -> Vec<(Role<'a>, &'a [u8])> {
    let mut dotted = names.dotted().peekable();
    if dotted.peek().is_none() {
        return Vec::new();
    }
    let members = parts::members(object);
    dotted
        .filter(|(name, _)| !members.iter().any(|member| member.is_called(name)))
        .filter_map(|(name, role)| Some((role, parts::find_inside(&members, name)?)))
        .collect()
}

/// Whether a name that is asked for goes on from this one, which ends in a dot.
pub fn leads_further(path: &str, names: &Names) -> bool {
    names.dotted().any(|(name, _)| name.starts_with(path))
}
