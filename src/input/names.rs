//! The one place where a name finds its field, for every format.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashSet;

use crate::record::{Key, KeySet, Role, Syntax, excerpt};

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

/// What it means when two names of a record differ only in letter case.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// The names are different, as in JSON. The one that is spelled exactly as it was asked for
    /// counts.
    Matters,
    /// The names are the same, as in a spreadsheet, so the record has one name twice.
    IsFree,
}

/// A field of a record, or a column of a table.
pub struct Named<'a, T> {
    pub name: &'a str,
    /// How many objects deep a name with dots has led.
    pub depth: usize,
    pub role: Role<'a>,
    pub item: T,
}

impl<'a, T> Named<'a, T> {
    pub fn new(name: &'a str, item: T) -> Self {
        Self {
            name,
            depth: 0,
            role: Role::default(),
            item,
        }
    }

    /// Keeps the field under a name. If `--keep` has several spellings of it, the field's own wins.
    fn keep_as(&mut self, name: &'a str) {
        if self.role.kept != Some(self.name) {
            self.role.kept = Some(name);
        }
    }
}

/// The role of the field whose value is this very slice.
pub fn role_of<'a>(value: &[u8], fields: &[Named<'a, &[u8]>]) -> Role<'a> {
    let found = fields.iter().find(|field| std::ptr::eq(field.item, value));
    found.map(|field| field.role).unwrap_or_default()
}

/// Two fields that have an equal claim to one use.
pub struct Clash<'a>([&'a str; 2]);

impl Clash<'_> {
    pub fn is_one_name(&self) -> bool {
        same_name(self.0[0], self.0[1])
    }
}

impl fmt::Display for Clash<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.0.map(excerpt);
        if self.is_one_name() {
            write!(formatter, "{first} appears twice")
        } else {
            write!(
                formatter,
                "both {first} and {second} could hold the board; --board NAME picks one"
            )
        }
    }
}

/// One use that a field is looked for.
#[derive(Clone, Debug)]
struct WantedField {
    /// The key that the field gets, or `None` if it is only to be kept.
    key: Option<Key>,
    /// The name that an option gives, or else the usual one.
    name: String,
    /// All that the field may be called, each with its rank. A lower one is better.
    names: Vec<(String, usize)>,
}

impl WantedField {
    fn new(key: Option<Key>, name: &str) -> Self {
        Self {
            key,
            name: name.into(),
            names: vec![(name.trim().into(), 0)],
        }
    }

    fn find(&self, name: &str) -> Option<&(String, usize)> {
        self.names.iter().find(|(known, _)| same_name(known, name))
    }

    /// The index of the field with the best claim, if any has one.
    fn choose<'a, T>(
        &self,
        fields: &[Named<'a, T>],
        spelling: Spelling,
    ) -> Result<Option<usize>, Clash<'a>> {
        let claims = fields.iter().enumerate().filter_map(|(index, field)| {
            let (known, rank) = self.find(field.name)?;
            let is_respelled = spelling == Spelling::Matters && known != field.name;
            Some(((*rank, field.depth, is_respelled), index))
        });
        let Some((best, index)) = claims.clone().min() else {
            return Ok(None);
        };
        let mut others = claims.filter(|&(_, other)| other != index);
        match others.find(|&(claim, _)| claim == best) {
            Some((_, other)) => Err(Clash([fields[index].name, fields[other].name])),
            None => Ok(Some(index)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Names {
    requests: Vec<WantedField>,
    /// The names that options give.
    chosen: Vec<(Key, String)>,
    /// The chosen and kept names that have a dot, and so may lead into a record's objects.
    dotted: Vec<String>,
    resembles_a_key: fn(&str) -> bool,
    keep_settles_doubt: bool,
    pub keep: Keep,
    /// A name that is kept only to group the records by, which says nothing about its meaning.
    pub grouped_by: Option<String>,
}

impl Names {
    /// A name that is chosen for a key takes the place of its usual ones.
    pub fn new(syntax: &Syntax, chosen: Vec<(Key, String)>, keep: Keep) -> Self {
        let is_chosen = |key: Key| chosen.iter().any(|(other, _)| *other == key);
        let mut requests = Vec::new();
        if !is_chosen(Key::BOARD) && !is_chosen(Key::MOVES) {
            requests.push(usual_board_request(syntax, &chosen));
        }
        for &(name, key) in syntax.keys.iter().chain(&[("id", Key::ID)]) {
            let is_the_board = key != Key::ID && chosen.contains(&(Key::BOARD, name.into()));
            if !is_chosen(key) && !is_the_board {
                requests.push(WantedField::new(Some(key), name));
            }
        }
        for (key, name) in &chosen {
            requests.push(WantedField::new(Some(*key), name));
        }
        for name in keep.names() {
            requests.push(WantedField::new(None, name));
        }
        let names = requests.iter().map(|request| request.name.as_str());
        let dotted = names.filter(|name| name.contains('.')).map(String::from);
        Self {
            dotted: dotted.collect(),
            requests,
            chosen,
            resembles_a_key: syntax.resembles_a_key,
            keep_settles_doubt: syntax.keep_settles_doubt,
            keep,
            grouped_by: None,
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

    /// The name that a key is looked for under first.
    pub fn of(&self, key: Key) -> Option<&str> {
        let mut requests = self.requests.iter();
        requests
            .find(|request| request.key == Some(key))
            .map(|request| request.name.as_str())
    }

    /// The name that a field is kept under, if it is.
    pub fn kept_as<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        match &self.keep {
            Keep::All => Some(name),
            keep => {
                let mut kept = keep.names().iter().map(String::as_str);
                kept.find(|known| same_name(known.trim(), name))
            }
        }
    }

    /// The keys that a field of this name has, unless another has a better claim.
    pub fn keys_for(&self, name: &str) -> KeySet {
        let requests = self.requests.iter();
        let matching = requests.filter(|request| request.find(name).is_some());
        matching.filter_map(|request| request.key).collect()
    }

    /// Whether a field of this name can get a role.
    pub fn may_use(&self, name: &str) -> bool {
        self.keep == Keep::All || self.asks_for(name) || (self.resembles_a_key)(name)
    }

    fn asks_for(&self, name: &str) -> bool {
        let mut requests = self.requests.iter();
        requests.any(|request| request.find(name).is_some())
    }

    /// Whether a name resembles one of the game's keys, and no option says what it is.
    fn is_in_doubt(&self, name: &str) -> bool {
        let mut requests = self.requests.iter();
        let explains = |request: &WantedField| {
            let is_kept = self.grouped_by.as_ref() != Some(&request.name);
            let has_meaning = request.key.is_some() || self.keep_settles_doubt && is_kept;
            has_meaning && request.find(name).is_some()
        };
        (self.resembles_a_key)(name) && !requests.any(explains)
    }

    /// The role of a field that has no rival, and a bit for each use that it lays claim to. `None`
    /// if there are more uses than bits.
    pub fn role_alone<'a>(&'a self, name: &'a str, depth: usize) -> Option<(Role<'a>, u64)> {
        let mut field = [Named {
            depth,
            ..Named::new(name, ())
        }];
        self.resolve(&mut field, Spelling::Matters).ok()?;
        let mut claims = 0;
        for (index, request) in (0..).zip(&self.requests) {
            claims |= u64::from(request.find(name).is_some()).checked_shl(index)?;
        }
        Some((field[0].role, claims))
    }

    /// Whether a name that is asked for leads into the object with this one.
    pub fn leads_into(&self, object: &str) -> bool {
        self.dotted.iter().any(|name| {
            let mut dots = name.match_indices('.');
            dots.any(|(end, _)| same_name(&name[..end], object))
        })
    }

    /// Gives the fields of one record their roles. Their order never decides anything: two that
    /// have an equal claim to a use are a clash, and neither gets it.
    pub fn resolve<'a, T>(
        &'a self,
        fields: &mut [Named<'a, T>],
        spelling: Spelling,
    ) -> Result<(), Clash<'a>> {
        let mut outcome = Ok(());
        for request in &self.requests {
            match (request.choose(fields, spelling), request.key) {
                (Ok(Some(index)), Some(key)) => fields[index].role.keys.insert(key),
                (Ok(Some(index)), None) => fields[index].keep_as(&request.name),
                (Ok(None), _) => {}
                (Err(clash), _) => outcome = outcome.and(Err(clash)),
            }
        }
        for field in fields.iter_mut() {
            if field.role.keys.is_empty() && field.depth == 0 && self.is_in_doubt(field.name) {
                field.role.stray = Some(field.name);
            }
        }
        if self.keep == Keep::All {
            outcome = outcome.and(keep_all(fields, spelling));
        }
        outcome
    }
}

/// The board under the game's own name, or under another that no option has given a use.
fn usual_board_request(syntax: &Syntax, chosen: &[(Key, String)]) -> WantedField {
    let mut request = WantedField::new(Some(Key::BOARD), syntax.board_name);
    let is_free = |alias: &&&str| !chosen.iter().any(|(_, name)| same_name(name, alias));
    for (rank, group) in (1..).zip(syntax.board_aliases) {
        let aliases = group.iter().filter(is_free);
        request
            .names
            .extend(aliases.map(|&alias| (alias.into(), rank)));
    }
    request
}

/// The objects of a record are kept as they stand, with the fields inside them.
fn keep_all<'a, T>(fields: &mut [Named<'a, T>], spelling: Spelling) -> Result<(), Clash<'a>> {
    let mut seen = HashSet::default();
    for field in fields.iter_mut().filter(|field| field.depth == 0) {
        let name = match spelling {
            Spelling::Matters => Cow::Borrowed(field.name),
            Spelling::IsFree => Cow::Owned(field.name.to_lowercase()),
        };
        if seen.insert(name) {
            field.role.kept = Some(field.name);
        } else if !field.name.is_empty() {
            return Err(Clash([field.name; 2]));
        }
    }
    Ok(())
}

/// Whether two names differ only in letter case.
#[inline]
pub fn same_name(a: &str, b: &str) -> bool {
    // Nearly all names differ in their first letter, and this is asked many times for each record.
    if let (Some(a), Some(b)) = (a.as_bytes().first(), b.as_bytes().first())
        && (a | b).is_ascii()
        && !a.eq_ignore_ascii_case(b)
    {
        return false;
    }
    a == b || a.to_lowercase() == b.to_lowercase()
}

/// A set of names in which the case of ASCII letters does not count. A look-up is quick, however
/// many there are.
#[derive(Default)]
pub struct NameSet {
    /// The names in lower case.
    sorted: Vec<String>,
}

impl NameSet {
    pub fn new(names: &[String]) -> Self {
        let names = names.iter().filter(|name| !name.is_empty());
        let mut sorted: Vec<String> = names.map(|name| name.to_ascii_lowercase()).collect();
        sorted.sort_unstable();
        Self { sorted }
    }

    #[inline]
    pub fn contains(&self, text: &[u8]) -> bool {
        let compare = |name: &String| name.bytes().cmp(text.iter().map(u8::to_ascii_lowercase));
        self.sorted.binary_search_by(compare).is_ok()
    }
}
