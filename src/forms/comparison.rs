//! How a given value relates to the stored one.

use crate::arguments::Decimal;
use crate::json::Json;
use crate::results::FILTERED;

/// The result limit never cuts a value to less than this, short of an absurd setting.
const SHORTEST_SQUEEZED: usize = 100;

/// How reads may have cut this record's values.
#[derive(Debug, Default, Clone, Copy, serde::Deserialize)]
pub struct Cuts {
    /// Where `query` cuts text.
    characters: Option<usize>,
    /// Whether the record is so large that the result limit may have cut it anywhere.
    oversized: bool,
}

/// Equal, but that a number or a boolean may be given as text, and text as either.
pub fn same(stored: &Json, given: &Json) -> bool {
    match (stored, given) {
        (Json::Number(old), Json::Text(new)) => same_number(old, new),
        _ => same_json(stored, given) || stored.scalar_text().is_some_and(|old| Some(old) == given.scalar_text()),
    }
}

/// Whether `given` is a text of the form's, whichever line ends it has.
pub fn same_text(text: &str, given: &Json) -> bool {
    given.scalar_text().is_some_and(|given| given.replace("\r\n", "\n") == text.replace("\r\n", "\n"))
}

/// Inside a document, "1" is not 1.
fn same_json(stored: &Json, given: &Json) -> bool {
    match (stored, given) {
        (Json::List(old), Json::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(a, b)| same_json(a, b))
        }
        (Json::Object(old), Json::Object(new)) => {
            old.len() == new.len() && old.iter().all(|(key, a)| new.get(key).is_some_and(|b| same_json(a, b)))
        }
        (Json::Number(old), Json::Number(new)) => same_number(old, new),
        _ => stored == given,
    }
}

pub fn same_number(one: &str, other: &str) -> bool {
    matches!((Decimal::parse(one), Decimal::parse(other)), (Ok(one), Ok(other)) if one.equals(&other))
}

/// Why no form could have sent it, whatever the field.
pub fn unsendable(given: &Json) -> Option<&'static str> {
    match given {
        Json::Text(text) if text.contains('\0') => Some("holds a NUL character, which no form can send."),
        Json::Text(text) if text.contains(FILTERED) => {
            Some("holds [FILTERED], which stands for a secret that was withheld. Leave it out, or give the real value.")
        }
        Json::List(items) => items.iter().find_map(unsendable),
        Json::Object(members) => {
            members.iter().find_map(|(key, member)| unsendable(&key.as_str().into()).or_else(|| unsendable(member)))
        }
        _ => None,
    }
}

impl Cuts {
    /// Whether `given` is, or was made from, what a read gave of a longer value.
    pub fn explain(self, stored: &Json, given: &Json) -> bool {
        if let (Json::Text(old), Json::Text(new)) = (stored, given) {
            let shared = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
            if Some(shared) == self.characters && old.chars().count() > shared {
                return true;
            }
        }
        if !self.oversized {
            return false;
        }
        let (old, new) = (stored.to_string(), given.to_string());
        let start = new.trim_end_matches(['"', ']', '}']);
        start.len() >= SHORTEST_SQUEEZED && new.len() < old.len() && old.starts_with(start)
    }
}
