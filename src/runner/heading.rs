//! The lines that a contest's program prints above its answers.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// Matches words and a number, such as `Field #1:` or `Caso 2`. A row of cells never has both a
/// word and a gap.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)^\s*([A-Za-z]{2}[^:]*[ #]\d+\s*:?|[A-Za-z]*\s*#?\d+:)\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

pub fn is_heading(line: &[u8]) -> bool {
    HEADING.is_match(line)
}

#[cfg(test)]
mod tests {
    use super::is_heading;

    #[test]
    fn a_heading_holds_no_answer() {
        for line in [
            "Field #1:",
            "Field#12:\r",
            "Caso 2",
            "Tablero nº 3 :",
            "#4:",
        ] {
            assert!(is_heading(line.as_bytes()), "{line}");
        }
        for line in [
            "Case #1: *1",
            "Case #1: 2",
            "M 1 1",
            "MM1",
            "#1",
            "11",
            "id: 7",
        ] {
            assert!(!is_heading(line.as_bytes()), "{line}");
        }
    }
}
