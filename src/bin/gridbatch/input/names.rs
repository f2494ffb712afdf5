//! Which fields are asked for, and under what names.

use arrayvec::ArrayVec;

use crate::model::{Game, Key};

/// The input fields that are copied to the output.
#[derive(Clone, Debug)]
pub enum Keep {
    Nothing,
    Named(Vec<String>),
    All,
}

#[derive(Clone, Debug)]
pub struct Names {
    keys: Vec<(String, Key)>,
    /// What `--board` says.
    pub board: Option<String>,
    pub keep: Keep,
}

/// What a field is used for. The same one can be the id, the answer and kept.
#[derive(Clone, Debug, Default)]
pub struct Role<'a> {
    pub keys: ArrayVec<Key, 4>,
    /// The name that it is kept under.
    pub kept: Option<&'a str>,
}

impl Names {
    pub fn new(
        game: Game,
        board: Option<String>,
        id: Option<String>,
        expected: Option<String>,
        keep: Keep,
    ) -> Self {
        let boards: &[&str] = match (&board, game) {
            (Some(name), _) => &[name],
            (None, Game::Minefield) => &["field"],
            (None, _) => &["board", "garden", "minefield"],
        };
        let others: &[(&str, Key)] = match game {
            Game::Tictactoe(_) => &[("moves", Key::Moves)],
            Game::Garden => &[],
            Game::Minefield => &Key::SCRIPT,
        };
        let mut keys: Vec<(String, Key)> = boards
            .iter()
            .map(|&name| (name.into(), Key::Board))
            .collect();
        keys.extend(
            others
                .iter()
                .filter(|(name, _)| !boards.contains(name))
                .map(|&(name, key)| (name.into(), key)),
        );
        keys.push((id.unwrap_or_else(|| "id".into()), Key::Id));
        keys.extend(expected.map(|name| (name, Key::Expected)));
        Self { keys, board, keep }
    }

    /// The name that a key is looked for under first.
    pub fn of(&self, key: Key) -> Option<&str> {
        self.keys
            .iter()
            .find(|(_, other)| *other == key)
            .map(|(name, _)| name.as_str())
    }

    /// The role of a JSON key, which must match exactly.
    pub fn exact<'a>(&'a self, name: &'a str) -> Role<'a> {
        self.role(name, |known| known == name)
    }

    /// The role of a column or a text field, in any letter case.
    pub fn loose<'a>(&'a self, name: &'a str) -> Role<'a> {
        self.role(name.trim(), |known| same_name(known, name))
    }

    fn role<'a>(&'a self, name: &'a str, matches: impl Fn(&str) -> bool) -> Role<'a> {
        let kept = match &self.keep {
            Keep::Nothing => None,
            Keep::Named(names) => names
                .iter()
                .map(String::as_str)
                .find(|known| matches(known)),
            Keep::All => Some(name),
        };
        Role {
            keys: self
                .keys
                .iter()
                .filter(|(known, _)| matches(known))
                .map(|(_, key)| *key)
                .collect(),
            kept,
        }
    }
}

/// Whether two names differ only in letter case and the spaces around them.
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    a.eq_ignore_ascii_case(b) || !a.is_ascii() && a.to_lowercase() == b.to_lowercase()
}
