//! Which entries of a class are whose.

use std::collections::{BTreeMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::container::{Entry, EntryKind, is_document};
use super::names::{NameReader, Owner};
use crate::cli::grade::submission::Student;

/// One entry of the download that belongs to a student.
pub struct StudentEntry {
    pub entry: Entry,
    /// The entry's path as the student had it, without what the platform has added.
    pub own_parts: Vec<String>,
    /// The name that it had before a resubmission, and a number that is highest for the latest.
    pub first_name: Option<(String, u64)>,
    /// The start that the platform wants in the name of a page of feedback.
    pub prefix: Option<String>,
}

/// Takes away the plain folders that hold everyone, and gives their path if there are any. A folder
/// with one program in it is a student's own.
pub fn unwrap(entries: &mut Vec<Entry>) -> Option<String> {
    let counts = |entry: &&Entry| !matches!(entry.kind, EntryKind::Escape(_));
    let mut wrapper: Vec<String> = Vec::new();
    loop {
        let depth = wrapper.len();
        let inside = entries.iter().filter(counts);
        let inside: Vec<&Entry> = inside
            .filter(|entry| entry.parts.len() > depth && entry.parts.starts_with(&wrapper))
            .collect();
        let reader = NameReader::new(inside.iter().map(|entry| &*entry.parts[depth]));
        if inside
            .iter()
            .any(|entry| reader.read(&entry.parts[depth]).is_some())
        {
            break;
        }
        let is_folder = |entry: &Entry| {
            entry.parts.len() > depth + 1 || matches!(entry.kind, EntryKind::Folder)
        };
        let work = inside
            .into_iter()
            .filter(|entry| is_folder(entry) || !is_document(&entry.parts[depth]));
        let owners: HashSet<(&str, bool)> = work
            .map(|entry| (&*entry.parts[depth], is_folder(entry)))
            .collect();
        match Vec::from_iter(owners)[..] {
            [(only, true)] => wrapper.push(only.into()),
            [_, _, ..] => break,
            // A lone student has been reached, who is the folder nearest to their file.
            _ => {
                wrapper.pop();
                break;
            }
        }
    }
    if wrapper.is_empty() {
        return None;
    }
    entries.retain_mut(|entry| {
        let is_inside = entry.parts.len() > wrapper.len() && entry.parts.starts_with(&wrapper);
        if is_inside {
            entry.parts.drain(..wrapper.len());
        }
        is_inside || matches!(entry.kind, EntryKind::Escape(_))
    });
    Some(wrapper.join("/"))
}

/// Groups the entries by student, sorted by name without regard to accents or letter case.
pub fn by_student(entries: Vec<Entry>) -> Vec<(Student, Vec<StudentEntry>)> {
    let names: Vec<String> = entries.iter().map(|entry| entry.parts[0].clone()).collect();
    let reader = NameReader::new(names.iter().map(String::as_str));
    let mut students: BTreeMap<Student, Vec<StudentEntry>> = BTreeMap::new();
    for (entry, name) in entries.into_iter().zip(&names) {
        let is_folder = entry.parts.len() > 1 || matches!(entry.kind, EntryKind::Folder);
        let Owner {
            student,
            own_name,
            first_name,
            prefix,
        } = reader
            .read(name)
            .unwrap_or_else(|| plain_owner(name, is_folder));
        // What is left may be nothing but an ending, or dots.
        let is_usable = !own_name.is_empty() && !own_name.starts_with('.');
        let own_name = if is_usable { own_name } else { name.clone() };
        let own_name = (!is_folder).then_some(own_name);
        let own_parts = own_name
            .into_iter()
            .chain(entry.parts[1..].to_vec())
            .collect();
        let first_name = first_name.filter(|_| !is_folder);
        students.entry(student).or_default().push(StudentEntry {
            entry,
            own_parts,
            first_name,
            prefix,
        });
    }
    let mut students = Vec::from_iter(students);
    students.sort_by_cached_key(|(student, _)| without_accents(&student.name).to_lowercase());
    students
}

fn plain_owner(name: &str, is_folder: bool) -> Owner {
    let stem = name.rsplit_once('.').filter(|_| !is_folder);
    Owner::new(stem.map_or(name, |(stem, _)| stem), None, name)
}

fn without_accents(name: &str) -> String {
    name.nfd().filter(|&c| !is_combining_mark(c)).collect()
}
