//! Parses the quotes of `sh`, just enough to put a variable into a command line.

/// The kind of quote or bracket around a place in a command line.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    SingleQuotes,
    DoubleQuotes,
    /// `$(…)`, in which quotes start anew.
    Substitution,
}

/// A command line with a variable in place of each `placeholder`, so that its value is taken as it
/// is, whatever quotes are around it.
pub fn with_variable(template: &str, placeholder: &str, name: &str) -> String {
    let mut line = String::new();
    let mut open = Vec::new();
    let mut rest = template;
    while let Some(next) = rest.chars().next() {
        let inside = open.last().copied();
        if let Some(after) = rest.strip_prefix(placeholder) {
            line += &match inside {
                Some(Inside::SingleQuotes) => format!("'\"${name}\"'"),
                Some(Inside::DoubleQuotes) => format!("${{{name}}}"),
                _ => format!("\"${name}\""),
            };
            rest = after;
            continue;
        }
        // The variable is left to an inner shell, which would take its value for commands.
        if inside.is_none()
            && expects_a_script(&line)
            && let Some((script, after)) = split_script(rest)
        {
            let script = with_variable(&script, placeholder, name);
            line += &shlex::try_quote(&script).unwrap_or_default();
            rest = after;
            continue;
        }
        let mut length = next.len_utf8();
        match (inside, next) {
            (Some(Inside::SingleQuotes), '\'')
            | (Some(Inside::DoubleQuotes), '"')
            | (Some(Inside::Substitution), ')') => {
                open.pop();
            }
            (Some(Inside::SingleQuotes), _) | (Some(Inside::DoubleQuotes), '\'') => {}
            (_, '\\') => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            (_, '$') if rest.starts_with("$(") => open.push(Inside::Substitution),
            (_, '\'') => open.push(Inside::SingleQuotes),
            (_, '"') => open.push(Inside::DoubleQuotes),
            _ => {}
        }
        line += &rest[..length];
        rest = &rest[length..];
    }
    line
}

/// Whether a line ends in `sh -c `, or the like.
fn expects_a_script(line: &str) -> bool {
    let mut words = line.split_whitespace().rev();
    let has_option = words
        .next()
        .is_some_and(|word| word.starts_with('-') && word.ends_with('c'));
    let is_shell = |word: &str| {
        matches!(
            word.rsplit('/').next(),
            Some("sh" | "bash" | "dash" | "zsh" | "ksh")
        )
    };
    line.ends_with(' ') && has_option && words.any(is_shell)
}

/// The quoted word at the start of a text, and what follows it.
fn split_script(text: &str) -> Option<(String, &str)> {
    let quote = text.chars().next().filter(|first| "'\"".contains(*first))?;
    text.match_indices(quote).skip(1).find_map(|(end, _)| {
        let (word, after) = text.split_at(end + 1);
        Some((shlex::split(word)?.concat(), after))
    })
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    #[test]
    fn the_value_arrives_as_it_is() {
        let value = "a  b'c\"$HOME;`echo x`*";
        for template in [
            "printf %s {}",
            "printf %s '{}'",
            "printf %s \"{}\"",
            "printf %s \"$(printf %s {})\"",
            "true \\' \"'\"; printf %s {}",
            "sh -c 'printf %s {}'",
            "sh -c 'printf %s \"{}\"'",
            "sh -ec \"printf %s '{}'\"",
            "/bin/sh -c \"printf %s \\\"{}\\\"\"",
            "sh -c 'printf %s \"$0\"' {}",
        ] {
            let line = super::with_variable(template, "{}", "V");
            let output = Command::new("sh")
                .args(["-c", &line])
                .env("V", value)
                .output()
                .unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), value, "{line}");
        }
    }
}
