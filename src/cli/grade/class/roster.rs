//! Which entries of a class are whose.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::container::{Entry, EntryKind};
use crate::cli::grade::submission::Student;

const MOODLE_MARK: &str = "_assignsubmission_";
const CANVAS_LATE: &str = "_LATE";
/// What Canvas calls an answer that was typed in.
const CANVAS_PAGES: [&str; 2] = ["text.html", "link.html"];

/// An entry of a student's.
pub struct Handed {
    pub entry: Entry,
    /// Its path as the student had it, without what the platform has added.
    pub own_parts: Vec<String>,
}

/// Takes away the one folder that holds everyone, if there is such a folder.
pub fn unwrap(entries: &mut Vec<Entry>) {
    let is_escape = |entry: &Entry| matches!(entry.kind, EntryKind::Escape(_));
    let Some(first) = entries.iter().find(|entry| !is_escape(entry)) else {
        return;
    };
    let wrapper = first.parts[0].clone();
    let is_wrapped = |entry: &Entry| entry.parts[0] == wrapper && starts_in_folder(entry);
    if from_platform(&wrapper).is_some()
        || !entries
            .iter()
            .all(|entry| is_wrapped(entry) || is_escape(entry))
    {
        return;
    }
    for entry in entries.iter_mut().filter(|entry| is_wrapped(entry)) {
        entry.parts.remove(0);
    }
    entries.retain(|entry| !entry.parts.is_empty());
}

/// In the order of the names, as people sort them.
pub fn by_student(entries: Vec<Entry>) -> Vec<(Student, Vec<Handed>)> {
    let mut students: BTreeMap<Student, Vec<Handed>> = BTreeMap::new();
    for entry in entries {
        let (student, own_name) = identify(&entry.parts[0], starts_in_folder(&entry));
        let own_parts = own_name.into_iter().chain(entry.parts[1..].to_vec());
        let own_parts = own_parts.collect();
        students
            .entry(student)
            .or_default()
            .push(Handed { entry, own_parts });
    }
    let mut students = Vec::from_iter(students);
    students.sort_by_cached_key(|(student, _)| without_accents(&student.name).to_lowercase());
    students
}

fn starts_in_folder(entry: &Entry) -> bool {
    entry.parts.len() > 1 || matches!(entry.kind, EntryKind::Folder)
}

fn without_accents(name: &str) -> String {
    name.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// The student, and for a file the name that they gave it.
fn identify(name: &str, is_folder: bool) -> (Student, Option<String>) {
    let (student, own_name) = from_platform(name).unwrap_or_else(|| {
        let stem = name.rsplit_once('.').filter(|_| !is_folder);
        let student = Student {
            name: stem.map_or(name, |(stem, _)| stem).into(),
            id: None,
        };
        (student, name)
    });
    // What is left may be nothing but an ending, or dots.
    let own_name = if own_name.is_empty() || own_name.starts_with('.') {
        name
    } else {
        own_name
    };
    (student, (!is_folder).then(|| own_name.into()))
}

fn from_platform(name: &str) -> Option<(Student, &str)> {
    let (name, id, rest) = from_moodle(name).or_else(|| from_canvas(name))?;
    let student = Student {
        name: name.into(),
        id: Some(id.into()),
    };
    Some((student, rest))
}

/// `Ana Paz_1207_assignsubmission_file_tema3.py`
fn from_moodle(name: &str) -> Option<(&str, &str, &str)> {
    let (student, rest) = name.split_once(MOODLE_MARK)?;
    let (student, id) = student.rsplit_once('_')?;
    let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
    is_number(id).then_some((student, id, own_name))
}

/// `pazana_LATE_5501_880123_tema3.py`
fn from_canvas(name: &str) -> Option<(&str, &str, &str)> {
    name.match_indices('_').find_map(|(end, _)| {
        let student = &name[..end];
        let (id, rest) = name[end + 1..].split_once('_')?;
        let own_name = match rest.split_once('_') {
            Some((file_id, own_name)) if is_number(file_id) => own_name,
            _ if CANVAS_PAGES.contains(&rest) => rest,
            _ => return None,
        };
        let student = student.strip_suffix(CANVAS_LATE).unwrap_or(student);
        (is_number(id) && !student.is_empty()).then_some((student, id, own_name))
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
