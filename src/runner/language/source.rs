//! The few facts that must be read from source code before it can be built.

use std::borrow::Cow;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;
use walkdir::WalkDir;

use super::has_ending;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Removes the comments and strings from code in a C-like language.
pub fn without_comments(code: &str) -> Cow<'_, str> {
    static NOT_CODE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"//.*|/\*(?s:.)*?\*/|'\\?"'|"(?:\\.|[^"\\\n])*""#));
    NOT_CODE.replace_all(code, " ")
}

/// The name that a Java file must have. A public class must be in a file of its name, but a
/// download or a resubmission changes that name.
pub fn java_file_name(code: &str) -> Option<String> {
    static PUBLIC_TYPE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"\bpublic\s+(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\s+([\w$]{1,50})\b",
        )
    });
    let code = without_comments(code);
    let is_top_level =
        |at: usize| code[..at].matches('{').count() == code[..at].matches('}').count();
    let found = PUBLIC_TYPE.captures(&code)?;
    is_top_level(found.get_match().start()).then(|| format!("{}.java", &found[1]))
}

/// The class that has `main`, with its package. The compiled classes are more reliable for this
/// than the source, and each names the file that it came from.
pub fn java_main_class(classes: &Path, main_file: &str) -> Option<String> {
    let files = WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let files =
        files.filter(|file| file.file_type().is_file() && has_ending(file.path(), &["class"]));
    let class = files.map(|file| file.into_path()).find(|path| {
        let bytes = fs::read(path).unwrap_or_default();
        has_constant(&bytes, "main") && has_constant(&bytes, main_file)
    })?;
    let name = class.strip_prefix(classes).ok()?.with_extension("");
    let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("."))
}

/// Whether a class file has this name among its constants. A name is stored once, as the byte 1, a
/// length of two bytes, and the text.
fn has_constant(class: &[u8], text: &str) -> bool {
    let length = (text.len() as u16).to_be_bytes();
    memmem::find(class, &[&[1], &length[..], text.as_bytes()].concat()).is_some()
}

/// An older Node runs `import` only in a file that ends in `.mjs`.
pub fn module_file_name(code: &str) -> Option<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^import[ {*]"));
    IMPORT.is_match(code).then(|| "gridbatch-main.mjs".into())
}

#[cfg(test)]
mod tests {
    use super::java_file_name;

    #[test]
    fn a_java_file_is_named_after_its_public_class() {
        let name = |code| java_file_name(code).unwrap_or_default();
        assert_eq!(
            name("// public class Old\npublic final class Año {}"),
            "Año.java"
        );
        assert_eq!(
            name("class A { char q = '\"'; } public enum B { }"),
            "B.java"
        );
        assert_eq!(name("class Main { public class Inner {} }"), "");
    }
}
