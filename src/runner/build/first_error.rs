//! Picks the first error of a failed build to show the student. Later errors mostly follow from the
//! first.

use std::sync::LazyLock;

use regex::Regex;

use crate::record::clipped_to;

const MAX_CHARS: usize = 300;

/// Matches a line that reports an error. A line that starts with a space only quotes the source. A
/// linker names its errors before it says `error`.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?im)^(\S.*?)??\b(error\b[ \w\[\]]{0,10}:|undefined reference|multiple definition|undefined symbol).*(\n\s*--> .*)?";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The first error, or else the last line. `renamed` are names in the output, each with its replacement.
pub fn first_error(printed: &str, renamed: &[[String; 2]]) -> Option<String> {
    let found = ERROR.find(printed).map(|found| found.as_str());
    let error = found.or_else(|| printed.trim().lines().last())?;
    let mut error = Vec::from_iter(error.split_whitespace()).join(" ");
    if let Some([seen, own]) = renamed
        .iter()
        .find(|[seen, _]| error.contains(&format!("{seen}:")))
    {
        error = error.replacen(&format!("{seen}:"), &format!("{own}:"), 1);
    }
    Some(clipped_to(&error, MAX_CHARS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_error_is_found_among_warnings_and_quoted_lines() {
        let renamed = [["./Main.java".into(), "ana.java".into()]];
        for (printed, wanted) in [
            (
                "error.c: In function 'main':\nerror.c:2:5: warning: w\n    2 | puts(\"error: x\");\nerror.c:3:1: error: one\nerror.c:4:1: error: two\n",
                "error.c:3:1: error: one",
            ),
            (
                "ld: in function `main':\na.c:5: undefined reference to `f'\ncollect2: error: ld returned 1\n",
                "a.c:5: undefined reference to `f'",
            ),
            (
                "error[E0425]: no `x`\n --> a.rs:2:5\n  |\n",
                "error[E0425]: no `x` --> a.rs:2:5",
            ),
            (
                "./Main.java:3: error: ';' expected\n1 error\n",
                "ana.java:3: error: ';' expected",
            ),
            ("make: *** No targets.\n", "make: *** No targets."),
        ] {
            assert_eq!(first_error(printed, &renamed).unwrap(), wanted);
        }
    }
}
