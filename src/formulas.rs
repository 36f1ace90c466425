//! The apostrophes that keep a spreadsheet from running an export's text, and that an import takes off again.
//!
//! A spreadsheet that splits a comma file on semicolons or tabs sees no quotes round a cell, since they do not stand
//! at the start of one of its own. For it, a cell begins after each semicolon, tab and line break in the text. Text
//! that has an apostrophe in such a place already gets another, so that an import can always take one off.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::Error;

const SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];

/// What comes before a sign inside a cell, any apostrophes, and the sign.
static INNER: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| Regex::new(r#"([;\t\r\n][" ]*)('*)([-+=@])"#));
/// A line such as "- Tom's bowl", which can call nothing. The last must not end where the next cell could go on from it.
static WORDS: LazyLock<Result<Regex, regex::Error>> =
    LazyLock::new(|| Regex::new(r"\A[-+@](?:[-\w .,:;/@%?’]|\b'\b)*(?:!*[\r\n]|[\w.?]!*\z)"));

pub fn escaped(text: &str) -> Result<Cow<'_, str>, Error> {
    let inside = escaped_inside(text)?;
    Ok(if starts_with_sign(text) && !is_negative_number(text) { format!("'{inside}").into() } else { inside })
}

/// Without the apostrophe at its start.
pub fn unescaped(text: &str) -> &str {
    text.strip_prefix('\'').filter(|_| starts_with_sign(text)).unwrap_or(text)
}

/// Without those further on.
pub fn unescaped_inside(text: &str) -> Cow<'_, str> {
    let Some(inner) = INNER.as_ref().ok().filter(|_| text.contains('\'')) else { return text.into() };
    inner.replace_all(text, |found: &Captures| {
        let (_, [before, marks, sign]) = found.extract();
        [before, marks.strip_prefix('\'').unwrap_or(marks), sign].concat()
    })
}

pub fn is_negative_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-').is_some_and(|rest| rest.splitn(2, '.').all(is_digits))
}

fn starts_with_sign(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(SIGNS)
}

fn escaped_inside(text: &str) -> Result<Cow<'_, str>, Error> {
    if !text.contains(BREAKS) {
        return Ok(text.into());
    }
    let (inner, words) = (INNER.as_ref().map_err(Clone::clone)?, WORDS.as_ref().map_err(Clone::clone)?);
    Ok(inner.replace_all(text, |found: &Captures| {
        let (_, [before, marks, sign]) = found.extract();
        let rest = found.get(3).and_then(|sign| text.get(sign.start()..)).unwrap_or_default();
        // After a space it is text, unless the spreadsheet trims its cells, and then only "=" counts.
        let harmless = before.ends_with(' ') || (before.starts_with(['\r', '\n']) && words.is_match(rest));
        [before, if marks.is_empty() && sign != "=" && harmless { "" } else { "'" }, marks, sign].concat()
    }))
}
