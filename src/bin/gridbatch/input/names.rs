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
    /// What `--board` says.
    pub board: Option<String>,
    pub keep: Keep,
}

impl Names {
    pub const USUAL_ID: &str = "id";

    pub fn new(
        syntax: &Syntax,
        board: Option<String>,
        id: Option<String>,
        expected: Option<String>,
        keep: Keep,
    ) -> Self {
        let board_names = match &board {
            Some(name) => &[name.as_str()],
            None => syntax.board_aliases,
        };
        let mut keys: Vec<(String, Key)> = board_names
            .iter()
            .map(|&name| (name.into(), Key::BOARD))
            .collect();
        for &(name, key) in syntax.keys {
            if !board_names.contains(&name) {
                keys.push((name.into(), key));
            }
        }
        keys.push((id.unwrap_or_else(|| Self::USUAL_ID.into()), Key::ID));
        if let Some(name) = expected {
            keys.push((name, Key::EXPECTED));
        }
        Self { keys, board, keep }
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
