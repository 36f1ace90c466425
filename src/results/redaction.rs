//! Taking secrets out of what an action said.

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use indexmap::IndexSet;
use percent_encoding::percent_decode_str;
use regex::Captures;
use serde::Deserialize;

use super::secrets::{Exceptions, Secrets};
use crate::Error;
use crate::json::Json;

pub const FILTERED: &str = "[FILTERED]";
/// A shorter value cannot be told from an id or a count.
const SHORTEST_VALUE: usize = 3;
/// A value shorter than this is filtered only where it stands as a word.
const SHORTEST_FRAGMENT: usize = 8;
/// How many layers of URL inside URL are opened.
const URL_LAYERS: usize = 3;

/// What is secret in one call.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Known {
    pub(super) exceptions: Exceptions,
    /// The secret values of the records that the call touched.
    pub(super) values: Vec<String>,
}

pub struct Redaction<'a> {
    secrets: &'a Secrets,
    exceptions: Exceptions,
    /// `None` without values, since even an empty one is slow to build.
    values: Option<AhoCorasick>,
}

impl<'a> Redaction<'a> {
    pub fn new(secrets: &'a Secrets, Known { exceptions, values }: Known) -> Result<Self, Error> {
        let mut spellings: IndexSet<String> = values.iter().flat_map(|value| spellings(value)).collect();
        spellings.retain(|value| value.trim().chars().count() >= SHORTEST_VALUE);
        let mut builder = AhoCorasick::builder();
        // The longest, or a secret inside another would leave the rest of that one showing.
        builder.match_kind(MatchKind::LeftmostLongest);
        // The quickest to build, and it is built for each call.
        builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
        let values = (!spellings.is_empty()).then(|| builder.build(&spellings)).transpose()?;
        Ok(Self { secrets, exceptions, values })
    }

    pub fn apply(&self, value: &mut Json) {
        match value {
            Json::Text(text) => *text = self.clean(text, URL_LAYERS),
            Json::Number(text) if self.is_value(text) => *value = FILTERED.into(),
            Json::List(items) => items.iter_mut().for_each(|item| self.apply(item)),
            Json::Object(members) => {
                for (position, (key, mut member)) in std::mem::take(members).into_iter().enumerate() {
                    if self.is_secret_member(&key, &member) {
                        member = FILTERED.into();
                    } else {
                        self.apply(&mut member);
                    }
                    let key = self.without_values(&key);
                    let key = if members.contains_key(&key) { format!("{key} {position}") } else { key };
                    members.insert(key, member);
                }
            }
            _ => {}
        }
    }

    /// For a download. It is rewritten only if it is JSON that holds a secret.
    pub fn apply_within(&self, text: &mut String) {
        let Ok(original) = Json::parse_from_host(text) else { return };
        let mut filtered = original.clone();
        self.apply(&mut filtered);
        if filtered != original {
            *text = filtered.to_string();
        }
    }

    /// For stored JSON, whose other text must come back unchanged.
    pub fn apply_to_keys(&self, value: &mut Json) {
        match value {
            Json::List(items) => items.iter_mut().for_each(|item| self.apply_to_keys(item)),
            Json::Object(members) => {
                for (key, member) in members {
                    if self.is_secret_member(key, member) {
                        *member = FILTERED.into();
                    } else {
                        self.apply_to_keys(member);
                    }
                }
            }
            _ => {}
        }
    }

    /// For a form's description. Its names and its options' values must stay as they are, to be sent back.
    pub fn apply_to_form(&self, form: &mut Json) {
        match form {
            Json::List(items) => items.iter_mut().for_each(|item| self.apply_to_form(item)),
            Json::Object(members) => {
                for (key, member) in members {
                    match key.as_str() {
                        "attributes" | "nested" | "starts_with" | "options" => self.apply_to_form(member),
                        "label" | "hint" | "current" | "default" | "records" => self.apply(member),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn is_value(&self, text: &str) -> bool {
        self.values.as_ref().and_then(|values| values.find(text)).is_some_and(|found| found.len() == text.len())
    }

    fn is_secret_member(&self, key: &str, member: &Json) -> bool {
        self.secrets.covers_member(key, member, &self.exceptions)
    }

    fn clean(&self, text: &str, layers: usize) -> String {
        let text = self.without_values(text);
        if !text.contains(['=', '%', '@']) {
            return text;
        }
        let text = self.secrets.url_password.replace_all(&text, format!("${{1}}{FILTERED}@"));
        let text = self.secrets.url_parameter.replace_all(&text, |parameter: &Captures| {
            let (whole, [lead, name, value]) = parameter.extract();
            let secret = self.secrets.covers(&decode(name), None, &self.exceptions)
                || (value.contains(['+', '?']) && self.hides_secret(&value.replace('+', " "), layers));
            if secret { format!("{lead}{name}={FILTERED}") } else { whole.to_owned() }
        });
        let text = self.secrets.percent_encoded.replace_all(&text, |encoded: &Captures| {
            let (whole, []) = encoded.extract();
            if self.hides_secret(whole, layers) { FILTERED.to_owned() } else { whole.to_owned() }
        });
        text.into_owned()
    }

    fn hides_secret(&self, encoded: &str, layers: usize) -> bool {
        let decoded = decode(encoded);
        layers > 0 && self.clean(&decoded, layers - 1) != decoded
    }

    fn without_values(&self, text: &str) -> String {
        let Some(values) = &self.values else { return text.to_owned() };
        let mut filtered = String::with_capacity(text.len());
        values.replace_all_with(text, &mut filtered, |found, value, filtered| {
            let inside_a_word = filtered.ends_with(char::is_alphanumeric)
                || text.get(found.end()..).is_some_and(|after| after.starts_with(char::is_alphanumeric));
            filtered.push_str(if inside_a_word && value.len() < SHORTEST_FRAGMENT { value } else { FILTERED });
            true
        });
        filtered
    }
}

/// A value as it is, as JSON, CSV and HTML escape it, and line by line as a page would draw it.
fn spellings(value: &str) -> Vec<String> {
    if !value.contains(|char: char| char.is_control() || r#"\"'&<>"#.contains(char)) {
        return vec![value.to_owned()];
    }
    let replace = |text: &str, pairs: &[(char, &str)]| {
        pairs.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(*plain, escaped))
    };
    let quoted = Json::from(value).to_string();
    let json = quoted.get(1..quoted.len() - 1).unwrap_or_default();
    let escaped = [
        value.to_owned(),
        json.to_owned(),
        replace(json, &[('&', r"\u0026"), ('<', r"\u003c"), ('>', r"\u003e")]),
        replace(value, &[('"', "\"\"")]),
        replace(value, &[('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")]),
    ];
    let lines = value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_FRAGMENT).map(str::to_owned);
    escaped.into_iter().chain(lines).collect()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
