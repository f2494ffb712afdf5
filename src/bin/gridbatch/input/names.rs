//! Which fields are asked for, and under what names.

use crate::model::{Key, KeySet, Role, Syntax};

/// The input fields that are copied to the output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    #[default]
    Nothing,
    Named(Vec<String>),
    All,
}

impl Keep {
    /// The names that were asked for one by one.
    pub fn names(&self) -> &[String] {
        match self {
            Self::Named(names) => names,
            Self::Nothing | Self::All => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Names {
    keys: Vec<(String, Key)>,
    /// The names that options give.
    chosen: Vec<(Key, String)>,
    /// Those of them, and of the kept ones, that may lead into a record's objects.
    dotted: Vec<String>,
    pub keep: Keep,
}

impl Names {
    /// A name that is chosen for a key takes the place of its usual ones.
    pub fn new(syntax: &Syntax, chosen: Vec<(Key, String)>, keep: Keep) -> Self {
        let is_chosen = |key: Key| chosen.iter().any(|(other, _)| *other == key);
        let mut keys: Vec<(String, Key)> = Vec::new();
        if !is_chosen(Key::BOARD) && !is_chosen(Key::MOVES) {
            keys.extend(
                syntax
                    .board_aliases
                    .iter()
                    .map(|&name| (name.into(), Key::BOARD)),
            );
        }
        for &(name, key) in syntax.keys {
            if !is_chosen(key) && !chosen.contains(&(Key::BOARD, name.into())) {
                keys.push((name.into(), key));
            }
        }
        if !is_chosen(Key::ID) {
            keys.push(("id".into(), Key::ID));
        }
        keys.extend(chosen.iter().map(|(key, name)| (name.clone(), *key)));

        let asked_for = chosen.iter().map(|(_, name)| name).chain(keep.names());
        let mut dotted: Vec<String> = asked_for
            .filter(|name| name.contains('.'))
            .cloned()
            .collect();
        dotted.sort();
        dotted.dedup();
        Self {
            keys,
            chosen,
            dotted,
            keep,
        }
    }

    /// The name that an option gives for a key.
    pub fn chosen(&self, key: Key) -> Option<&str> {
        self.all_chosen()
            .find(|&(other, _)| other == key)
            .map(|(_, name)| name)
    }

    pub fn all_chosen(&self) -> impl Iterator<Item = (Key, &str)> {
        self.chosen.iter().map(|(key, name)| (*key, name.as_str()))
    }

    /// Whether every record is a game of moves, so that no board is looked for.
    pub fn wants_only_moves(&self) -> bool {
        self.chosen(Key::MOVES).is_some()
    }

    /// The names with dots, and the role of a value that one of them leads to.
    pub fn dotted(&self) -> impl Iterator<Item = (&str, Role<'_>)> {
        self.dotted.iter().map(|name| {
            let mut role = self.exact(name);
            // All the fields of a record are kept as they stand, with those inside them.
            if self.keep == Keep::All {
                role.kept = None;
            }
            (name.as_str(), role)
        })
    }

    /// The name that a key is looked for under first.
    pub fn of(&self, key: Key) -> Option<&str> {
        self.keys
            .iter()
            .find(|(_, other)| *other == key)
            .map(|(name, _)| name.as_str())
    }

    /// The name that a field is kept under, if it is.
    pub fn kept_as<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.kept(name, |known| known == name)
    }

    /// The role of a JSON key, which must match exactly.
    pub fn exact<'a>(&'a self, name: &'a str) -> Role<'a> {
        self.role(name, |known| known == name)
    }

    /// The role of a column or a text field, in any letter case.
    pub fn loose<'a>(&'a self, name: &'a str) -> Role<'a> {
        let name = name.trim();
        if name.is_ascii() {
            self.role(name, |known| known.trim_ascii().eq_ignore_ascii_case(name))
        } else {
            self.role(name, |known| same_name(known, name))
        }
    }

    fn role<'a>(&'a self, name: &'a str, matches: impl Fn(&str) -> bool) -> Role<'a> {
        let mut keys = KeySet::default();
        for (known, key) in &self.keys {
            if matches(known) {
                keys.insert(*key);
            }
        }
        Role {
            keys,
            kept: self.kept(name, matches),
        }
    }

    fn kept<'a>(&'a self, name: &'a str, matches: impl Fn(&str) -> bool) -> Option<&'a str> {
        match &self.keep {
            Keep::All => Some(name),
            keep => keep
                .names()
                .iter()
                .map(String::as_str)
                .find(|known| matches(known)),
        }
    }
}

/// Whether two names differ only in letter case and the spaces around them.
pub fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}
