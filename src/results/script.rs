//! What a JavaScript response would say to a person. The script itself is never passed on.

use std::sync::LazyLock;

use regex::{Captures, Regex};

type Lazy = LazyLock<Option<Regex>>;

/// Stands for a part of a message that only the browser could work out.
const COMPUTED: &str = "…";

/// A string, a comment, a dotted name or one other character.
static TOKEN: Lazy = LazyLock::new(|| {
    Regex::new(r#"(?s)"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|//[^\n]*|/\*.*?\*/|[\w$.]+|\S"#).ok()
});
static ESCAPE: Lazy =
    LazyLock::new(|| Regex::new(r"(?s)(?:\\u[[:xdigit:]]{4})+|\\u\{[[:xdigit:]]{1,6}\}|\\x[[:xdigit:]]{2}|\\.").ok());

/// The text of each `alert`, one to a line. An `alert` inside a string or a comment is not a call.
pub fn alerts(script: &str) -> Option<String> {
    let is_comment = |token: &&str| token.starts_with("//") || token.starts_with("/*");
    let mut tokens =
        TOKEN.as_ref()?.find_iter(script).map(|token| token.as_str()).filter(|token| !is_comment(token)).peekable();
    let mut messages = Vec::new();
    while let Some(token) = tokens.next() {
        if matches!(token, "alert" | "window.alert") && tokens.next_if_eq(&"(").is_some() {
            messages.push(message(&mut tokens));
        }
    }
    messages.retain(|message| !message.trim().is_empty() && message != COMPUTED);
    (!messages.is_empty()).then(|| messages.join("\n"))
}

/// Reads up to the call's closing parenthesis.
fn message<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    let mut depth = 0_usize;
    for token in tokens {
        match (token, literal(token)) {
            (")", _) if depth == 0 => break,
            (")", _) => depth -= 1,
            ("(", _) => depth += 1,
            ("+", _) => {}
            (_, Some(inside)) if depth == 0 => text.push_str(&unescape(inside)),
            _ if text.ends_with(COMPUTED) => {}
            _ => text.push_str(COMPUTED),
        }
    }
    text
}

fn literal(token: &str) -> Option<&str> {
    ['"', '\'', '`'].into_iter().find_map(|quote| token.strip_prefix(quote)?.strip_suffix(quote))
}

fn unescape(text: &str) -> String {
    let Some(escape) = ESCAPE.as_ref() else { return text.to_owned() };
    escape.replace_all(text, |found: &Captures| decode(found.extract::<0>().0)).into_owned()
}

fn decode(escape: &str) -> String {
    let code = |digits: &str| u32::from_str_radix(digits, 16).ok();
    match escape.strip_prefix('\\').unwrap_or(escape) {
        "n" => "\n".to_owned(),
        "t" => "\t".to_owned(),
        "r" | "\n" => String::new(),
        plain if plain.chars().count() == 1 => plain.to_owned(),
        point if point.starts_with("u{") || point.starts_with('x') => {
            code(point.trim_matches(['u', 'x', '{', '}'])).and_then(char::from_u32).into_iter().collect()
        }
        // A character beyond the first plane takes two of these.
        _ => {
            let units = escape.split("\\u").filter_map(|digits| u16::from_str_radix(digits, 16).ok());
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
    }
}
