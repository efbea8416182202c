//! `.env`: lines of `NAME=value`. A backslash is an ordinary character, since most values are paths.

use std::collections::BTreeMap;

pub fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The name in the `$NAME` or `${NAME}` with which `text` begins, and the rest.
pub fn reference(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('$')?;
    match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}'),
        None => Some(text.split_at(text.find(|letter| !is_name(letter)).unwrap_or(text.len()))),
    }
}

/// What `text` sets. The file may be another program's too, so a line that sets nothing is passed over.
pub fn parse(text: &str) -> BTreeMap<String, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut variables = BTreeMap::new();
    let mut rest = &*text;
    while !rest.is_empty() {
        let (line, below) = first_line(rest);
        let Some((name, value)) = assignment(line) else {
            rest = below;
            continue;
        };
        let from_value = &rest[line.len() - value.len()..];
        let (value, below) = match (quoted(from_value, '\''), quoted(from_value, '"')) {
            (Some((literal, below)), _) => (literal.to_owned(), below),
            (_, Some((inside, below))) => (substitute(&inside.replace("\\\"", "\""), &variables), below),
            _ => (substitute(without_comment(value), &variables), below),
        };
        variables.insert(name.to_owned(), value);
        rest = below;
    }
    variables
}

fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// The name that `line` sets, and the line from its value on.
fn assignment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    let name = name.trim();
    let name = name.strip_prefix("export ").unwrap_or(name).trim_start();
    let is_sound = !name.is_empty() && name.chars().all(|letter| is_name(letter) || letter == '.');
    let is_only_comment = value.starts_with(char::is_whitespace) && value.trim_start().starts_with('#');
    is_sound.then_some((name, if is_only_comment { "" } else { value.trim_start() }))
}

fn without_comment(value: &str) -> &str {
    let comment = value.match_indices('#').find(|&(at, _)| value[..at].ends_with(char::is_whitespace));
    value[..comment.map_or(value.len(), |(at, _)| at)].trim_end()
}

/// What stands between `quote`s at the start of `text`, on any number of lines, and the lines below.
fn quoted(text: &str, quote: char) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(quote)?;
    for (at, _) in inside.match_indices(quote) {
        let (tail, below) = first_line(&inside[at + 1..]);
        if tail.trim().is_empty() || tail.trim_start().starts_with('#') {
            return Some((&inside[..at], below));
        }
        if !inside[..at].ends_with('\\') {
            break;
        }
    }
    None
}

/// `value` with the variables that are set filled in. Any other `$` is part of it.
fn substitute(mut value: &str, above: &BTreeMap<String, String>) -> String {
    // Each line could otherwise double the one above it.
    const LONGEST: usize = 1 << 17;
    let mut filled = String::new();
    while let Some(at) = value.find('$').filter(|_| filled.len() < LONGEST) {
        filled += &value[..at];
        let known = reference(&value[at..]).and_then(|(name, rest)| {
            Some((std::env::var(name).ok().or_else(|| above.get(name).cloned())?, rest))
        });
        let (piece, rest) = known.unwrap_or(("$".to_owned(), &value[at + 1..]));
        filled += &piece;
        value = rest;
    }
    filled + value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_as_typed() {
        for (typed, value) in [
            (r"C:\shogi\engines", r"C:\shogi\engines"),
            (r"C:\new", r"C:\new"),
            (r#""C:\new\""#, r"C:\new\"),
            (r"\\server\share", r"\\server\share"),
            ("/a/Program Files/b  # the engines", "/a/Program Files/b"),
            ("/home/o'neil/a#1", "/home/o'neil/a#1"),
            (r"C:\$Recycle.Bin", r"C:\$Recycle.Bin"),
            ("${KOMADAI_ROOT}/a:$KOMADAI_ROOT", "/r/a:/r"),
            ("'$KOMADAI_ROOT # b'", "$KOMADAI_ROOT # b"),
            ("\"\\\"1\\\" one\r\nB=two\"", "\"1\" one\nB=two"),
            (" # nothing", ""),
        ] {
            let read = parse(&format!("KOMADAI_ROOT=/r\r\n# A=no\r\nprose\r\nexport A ={typed}\r\nZ=z"));
            assert_eq!((&*read["A"], &*read["Z"], read.len()), (value, "z", 3), "{typed}");
        }
    }
}
