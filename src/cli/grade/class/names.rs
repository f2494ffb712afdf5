//! What Moodle, Canvas and Blackboard put into the names of a download's entries.

use std::collections::{HashMap, HashSet};

use crate::cli::grade::submission::Student;

const MOODLE_MARK: &str = "_assignsubmission_";
const BLACKBOARD_MARK: &str = "_attempt_";
const BLACKBOARD_DATE: &str = "2026-03-01-10-15-00";
/// What Canvas calls an answer that was typed in.
const CANVAS_PAGES: [&str; 2] = ["text.html", "link.html"];

pub struct Owner {
    pub student: Student,
    /// The name that the student gave the file. It is empty for a folder or a receipt.
    pub own_name: String,
    /// The name that the file had before Canvas numbered it as a resubmission, and that number.
    pub first_name: Option<(String, u64)>,
    /// How the name of a page must start, for the platform to take it back. Blackboard takes none.
    pub prefix: Option<String>,
}

impl Owner {
    pub fn new(name: &str, id: Option<&str>, own_name: &str) -> Self {
        let (name, id) = (name.into(), id.map(String::from));
        Self {
            student: Student { name, id },
            own_name: own_name.into(),
            first_name: None,
            prefix: None,
        }
    }
}

/// Reads the names of one download. What a name means depends on the others.
pub struct NameReader<'a> {
    /// For each pair of numbers that stand side by side in a name, how many entries have that pair.
    pairs: HashMap<[&'a str; 2], usize>,
    /// The title of the assignment, with which Blackboard starts every name.
    title: &'a str,
}

impl<'a> NameReader<'a> {
    pub fn new(names: impl Iterator<Item = &'a str>) -> Self {
        // A zip and the folder that it was unpacked to are one entry.
        let names: HashSet<&str> = names
            .map(|name| name.strip_suffix(".zip").unwrap_or(name))
            .collect();
        let mut pairs = HashMap::new();
        for name in &names {
            let words: Vec<&str> = name.split('_').collect();
            for pair in words
                .windows(2)
                .filter(|pair| pair.iter().all(|word| is_number(word)))
            {
                *pairs.entry([pair[0], pair[1]]).or_default() += 1;
            }
        }
        let heads = names
            .iter()
            .filter_map(|name| Some(name.split_once(BLACKBOARD_MARK)?.0));
        let shared = heads.reduce(shared_start).unwrap_or_default();
        let title = &shared[..shared.rfind('_').map_or(0, |at| at + 1)];
        Self { pairs, title }
    }

    /// `None` for a name that no platform has made.
    pub fn read(&self, name: &str) -> Option<Owner> {
        of_moodle(name)
            .or_else(|| self.of_blackboard(name))
            .or_else(|| self.of_canvas(name))
    }

    /// `Lab 3_ab123_attempt_2026-03-01-10-15-00_ttt.py`
    fn of_blackboard(&self, name: &str) -> Option<Owner> {
        let (head, rest) = name.split_once(BLACKBOARD_MARK)?;
        let (date, own_name) = rest.split_at_checked(BLACKBOARD_DATE.len())?;
        let user = head.strip_prefix(self.title)?;
        let own_name = own_name.strip_prefix('_').unwrap_or_default();
        date.split('-')
            .all(is_number)
            .then(|| Owner::new(user, Some(user), own_name))
    }

    /// `pazana_LATE_5501_880123_tema3.py`, or `LATE_anon_Ab3xY_880200_main.py`
    fn of_canvas(&self, name: &str) -> Option<Owner> {
        let words: Vec<&str> = name
            .strip_prefix("LATE_")
            .unwrap_or(name)
            .split('_')
            .collect();
        let is_id = |&at: &usize| match words[at..] {
            [_, file, _, ..] if at == 1 && words[0] == "anon" => is_number(file),
            // A group's name may end in a small number, as `team_7` does.
            [small, id, file, _, ..]
                if small.len() < 3 && id.len() > 3 && is_number(id) && is_number(file) =>
            {
                false
            }
            [id, file, _, ..] => self.pairs.get(&[id, file]) == Some(&1),
            [id, page] => (is_number(id) || words[0] == "anon") && CANVAS_PAGES.contains(&page),
            _ => false,
        };
        let at = (1..words.len()).find(is_id)?;
        let student = words[..at]
            .strip_suffix(&["LATE"])
            .unwrap_or(&words[..at])
            .join("_");
        let own_name = words[(at + 2).min(words.len() - 1)..].join("_");
        let upload = words[at + 1].parse().unwrap_or(0);
        student.contains(char::is_alphabetic).then(|| Owner {
            first_name: before_resubmission(&own_name).map(|name| (name, upload)),
            prefix: name.strip_suffix(&own_name).map(String::from),
            ..Owner::new(&student, Some(words[at]), &own_name)
        })
    }
}

/// `Ana Paz_1207_assignsubmission_file_tema3.py`. The default group has no number.
fn of_moodle(name: &str) -> Option<Owner> {
    let (head, rest) = name.split_once(MOODLE_MARK)?;
    let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
    let owner = match head.rsplit_once('_') {
        Some((student, id)) if is_number(id) => Owner::new(student, Some(id), own_name),
        _ => Owner::new(head.trim_end_matches('_'), None, own_name),
    };
    let folder_end = if own_name.is_empty() { "/" } else { "" };
    Some(Owner {
        prefix: Some(format!("{head}{MOODLE_MARK}file_{folder_end}")),
        ..owner
    })
}

/// Canvas turns `helper.py` into `helper-1.py`, and from the eighth time adds a UUID in place of a number.
fn before_resubmission(name: &str) -> Option<String> {
    const UUID: &str = "123e4567-e89b-12d3-a456-426614174000";
    let (stem, ending) = name.rsplit_once('.')?;
    let is_uuid = |text: &str| {
        text.split('-')
            .map(str::len)
            .eq(UUID.split('-').map(str::len))
    };
    let mut splits = stem
        .match_indices('-')
        .map(|(at, _)| (&stem[..at], &stem[at + 1..]));
    let (first, _) =
        splits.find(|(first, mark)| !first.is_empty() && (is_number(mark) || is_uuid(mark)))?;
    Some(format!("{first}.{ending}"))
}

fn shared_start<'t>(a: &'t str, b: &str) -> &'t str {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    &a[..same.map(|(letter, _)| letter.len_utf8()).sum()]
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a platform has made a name, even if that starts with a dot.
pub fn is_from_moodle(name: &str) -> bool {
    name.contains(MOODLE_MARK) && !name.starts_with("._")
}
