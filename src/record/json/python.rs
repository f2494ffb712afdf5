//! Lists as Python and numpy print them.

use serde::de::IgnoredAny;

/// The same list as JSON on one line, if the text is one list or tuple and nothing else.
///
/// Items may be between commas or only spaces. What is no string, number, constant or dict makes the
/// text no list, so that the `...` of a shortened array is never taken for cells.
pub fn list_to_json(text: &str) -> Option<String> {
    let mut rest = without_call(text.trim());
    let mut json = String::with_capacity(rest.len());
    // The closing bracket of each list that is open.
    let mut closers = Vec::new();
    let mut has_dicts = false;
    loop {
        rest = rest.trim_start();
        if let Some(inside) = rest.strip_prefix(['[', '(']) {
            closers.push(if rest.starts_with('[') { ']' } else { ')' });
            json.push('[');
            rest = inside;
            continue;
        }
        let closer = *closers.last()?;
        if let Some(inside) = rest.strip_prefix('{') {
            closers.push('}');
            json.push('{');
            has_dicts = true;
            rest = inside;
            continue;
        }
        let after = if let Some(after) = rest.strip_prefix(closer) {
            closers.pop();
            if json.ends_with(',') {
                json.pop();
            }
            json.push(if closer == '}' { '}' } else { ']' });
            after
        } else {
            convert_item(rest, &mut json)?
        };
        if closers.is_empty() {
            // Whether keys and values take turns is left to serde_json.
            let is_sound = !has_dicts || serde_json::from_str::<IgnoredAny>(&json).is_ok();
            return (after.is_empty() && is_sound).then_some(json);
        }
        if let Some(value) = after.strip_prefix(':').filter(|_| has_dicts) {
            json.push(':');
            rest = value;
            continue;
        }
        json.push(',');
        rest = skip_separator(after)?;
    }
}

/// The list in `array([1, 0], dtype=int8)`, or else the text itself.
fn without_call(text: &str) -> &str {
    let list = || {
        let arguments = text.strip_prefix("array(")?.strip_suffix(')')?;
        Some(&arguments[..=arguments.rfind(']')?])
    };
    list().unwrap_or(text)
}

/// Steps over what must follow an item, unless that is the end of its list.
fn skip_separator(text: &str) -> Option<&str> {
    let trimmed = text.trim_start();
    match trimmed.strip_prefix(',') {
        Some(rest) => Some(rest),
        None if trimmed.len() < text.len() || trimmed.starts_with([']', ')', '}']) => Some(trimmed),
        None => None,
    }
}

/// Appends the item that `text` starts with, and gives what follows it.
fn convert_item<'t>(text: &'t str, json: &mut String) -> Option<&'t str> {
    // numpy 2 prints its scalars as `np.int64(1)`.
    let call = text.strip_prefix("np.").and_then(|rest| {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        rest.trim_start_matches(is_in_name).strip_prefix('(')
    });
    match call {
        Some(argument) => convert_scalar(argument, json)?.strip_prefix(')'),
        None => convert_scalar(text, json),
    }
}

fn convert_scalar<'t>(text: &'t str, json: &mut String) -> Option<&'t str> {
    if text.starts_with(['\'', '"']) {
        return convert_string(text, json);
    }
    let length = text.find(|c: char| c.is_whitespace() || matches!(c, ',' | ']' | ')' | '}'))?;
    let (word, rest) = text.split_at(length);
    match word {
        "None" | "null" => json.push_str("null"),
        "True" | "true" | "np.True_" => json.push_str("true"),
        "False" | "false" | "np.False_" => json.push_str("false"),
        "nan" => json.push_str("\"nan\""),
        _ => {
            // numpy leaves out the zero of `1.0`.
            let zero = if word.ends_with('.') { "0" } else { "" };
            let number = format!("{word}{zero}");
            number.parse::<serde_json::Number>().ok()?;
            json.push_str(&number);
        }
    }
    Some(rest)
}

fn convert_string<'t>(text: &'t str, json: &mut String) -> Option<&'t str> {
    let mut characters = text.chars();
    let quote = characters.next()?;
    let mut content = String::new();
    loop {
        match characters.next()? {
            end if end == quote => break,
            '\\' => content.push(match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                itself @ ('\\' | '\'' | '"') => itself,
                _ => return None,
            }),
            other => content.push(other),
        }
    }
    json.push_str(&serde_json::to_string(&content).ok()?);
    Some(characters.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_become_json() {
        for (printed, json) in [
            (
                "['X', None, ' ', \"it's\", True]",
                r#"["X",null," ","it's",true]"#,
            ),
            ("[ 1 -1  0]", "[1,-1,0]"),
            ("[[0. 1.]\n [1. -0.]]\n", "[[0.0,1.0],[1.0,-0.0]]"),
            ("[(0, 1), (2,), []]", "[[0,1],[2],[]]"),
            ("array([['a' 'b']], dtype='<U1')", r#"[["a","b"]]"#),
            ("[np.int64(1), np.str_('X')]", r#"[1,"X"]"#),
            ("[np.True_, np.False_, np.int8(1)]", "[true,false,1]"),
        ] {
            assert_eq!(list_to_json(printed).as_deref(), Some(json), "{printed}");
        }
    }

    #[test]
    fn other_text_is_no_list() {
        for text in [
            "",
            "1",
            "[",
            "[1",
            "[1)",
            "[1]]",
            "[1] [2]",
            "[1,,2]",
            "[,]",
            "['a''b']",
            "['a]",
            "[X O]",
            "[[0 1] ... [1 0]]",
            "[.]",
        ] {
            assert_eq!(list_to_json(text), None, "{text}");
        }
    }
}
