//! Each part of the library uses only the parts that `lib.rs` declares above it.

use std::fs;
use std::path::{Path, PathBuf};

/// The names at the root of the crate that some source mentions. `depth` says how many `super`s
/// lead from its module to the root.
fn names_at_root(source: &str, depth: usize) -> Vec<String> {
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let code: String = source.lines().filter(is_code).collect();
    let mut names = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for path in code.split(&root).skip(1) {
            names.extend(first_segments(path));
        }
    }
    names
}

/// `a` for `a::b`, and `a` and `c` for `{a::{b}, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let name_at = |text: &str| -> String {
        let is_in_name = |c: &char| c.is_alphanumeric() || *c == '_';
        text.trim_start().chars().take_while(is_in_name).collect()
    };
    if !path.starts_with('{') {
        return vec![name_at(path)];
    }
    let mut names = Vec::new();
    let mut open_braces = 0;
    for (at, character) in path.char_indices() {
        match character {
            '{' => open_braces += 1,
            '}' if open_braces == 1 => break,
            '}' => open_braces -= 1,
            _ => {}
        }
        if open_braces == 1 && matches!(character, '{' | ',') {
            names.push(name_at(&path[at + 1..]));
        }
    }
    names
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push(path);
        }
    }
    files
}

#[test]
fn a_path_is_found_wherever_it_stands() {
    let source = "use crate::{a::{b, c},\n d};\n// crate::e\nfn f() { crate::g::h(super::super::i::J, super::k) }";
    assert_eq!(names_at_root(source, 2), ["a", "d", "g", "i"]);
}

#[test]
fn each_part_uses_only_those_that_lib_rs_declares_above_it() {
    let root = fs::read_to_string("src/lib.rs").unwrap();
    let declared = root.lines().filter_map(|line| {
        line.trim_start_matches("pub ")
            .strip_prefix("mod ")?
            .strip_suffix(';')
    });
    let parts: Vec<&str> = declared.filter(|&part| part != "testing").collect();
    assert!(parts.len() >= 10);
    for file in rust_files(Path::new("src")) {
        let path = file.with_extension("");
        let modules: Vec<_> = path.iter().skip(1).filter(|name| *name != "mod").collect();
        let Some(index) = parts.iter().position(|part| *part == modules[0]) else {
            continue;
        };
        let source = fs::read_to_string(&file).unwrap();
        for name in names_at_root(&source, modules.len()) {
            assert!(
                !parts[index + 1..].contains(&&*name),
                "{file:?} uses {name}"
            );
        }
    }
}

/// Takes away each file that uses no file which is still there. Those of a circle are left.
#[test]
fn no_files_of_a_folder_use_each_other_in_a_circle() {
    let mut left = rust_files(Path::new("src"));
    left.retain(|file| !file.ends_with("mod.rs"));
    let siblings = |file: &PathBuf| -> Vec<PathBuf> {
        let source = fs::read_to_string(file).unwrap();
        let names = source.split("use super::").skip(1).flat_map(first_segments);
        names
            .map(|name| file.with_file_name(name + ".rs"))
            .collect()
    };
    while let Some(index) = left
        .iter()
        .position(|file| siblings(file).iter().all(|used| !left.contains(used)))
    {
        left.swap_remove(index);
    }
    assert_eq!(left, [] as [PathBuf; 0]);
}
