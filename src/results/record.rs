//! One record of a read: its secrets out, and its long values cut.

use indexmap::IndexMap;
use serde::Deserialize;

use super::budget::{shrink, size};
use super::redaction::Redaction;
use crate::json::Json;

/// What the members of a record are.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Layout {
    key: PrimaryKey,
    /// The member that holds the text that the page draws.
    display: Option<String>,
    /// Further members that are drawn text, such as a record's name.
    texts: Vec<String>,
    /// Attributes that `reveal:` names, which come whole.
    revealed: Vec<String>,
    included: IndexMap<String, Layout>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum PrimaryKey {
    Column(String),
    Composite(Vec<String>),
}

impl Default for PrimaryKey {
    fn default() -> Self {
        Self::Column(String::new())
    }
}

impl PrimaryKey {
    fn contains(&self, name: &String) -> bool {
        match self {
            Self::Column(column) => column == name,
            Self::Composite(columns) => columns.contains(name),
        }
    }

    fn of(&self, record: &Json) -> Json {
        let value = |column: &String| record.get(column).cloned().unwrap_or_default();
        match self {
            Self::Column(column) => value(column),
            Self::Composite(columns) => Json::List(columns.iter().map(value).collect()),
        }
    }
}

/// How much of a record is given, whatever room there is.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Allowance {
    characters: Option<usize>,
    /// For each included list.
    records: usize,
}

impl Layout {
    pub fn display(&self) -> Option<&String> {
        self.display.as_ref()
    }

    pub fn redact(&self, record: &mut Json, redaction: &Redaction) {
        for (name, value) in members(record) {
            if let Some(layout) = self.included.get(name) {
                each_record(value).for_each(|record| layout.redact(record, redaction));
            } else if self.display.as_ref() == Some(name) {
                members(value).for_each(|(_, text)| redaction.apply(text));
            } else if self.texts.contains(name) {
                redaction.apply(value);
            } else if !self.revealed.contains(name) {
                redaction.apply_to_keys(value);
            }
        }
    }

    /// Gives the fields that were cut.
    pub fn clip(&self, record: &mut Json, allowance: Allowance) -> Vec<String> {
        let mut cut = Vec::new();
        for (name, value) in members(record).filter(|(name, _)| !self.key.contains(name)) {
            let within = |field: &str| format!("{name}.{field}");
            if let Some(layout) = self.included.get(name) {
                if let Json::List(records) = value
                    && records.len() > allowance.records
                {
                    records.truncate(allowance.records);
                    cut.push(name.clone());
                }
                cut.extend(each_record(value).flat_map(|one| layout.clip(one, allowance)).map(|field| within(&field)));
            } else if self.display.as_ref() == Some(name) {
                cut.extend(Layout::default().clip(value, allowance).iter().map(|label| within(label)));
            } else if allowance.characters.is_some_and(|most| clip_text(value, most)) {
                cut.push(name.clone());
            }
        }
        cut
    }

    /// Takes up to `excess` bytes from the largest field, and names it. `None` if nothing more can go.
    pub fn squeeze(&self, record: &mut Json, excess: usize) -> Option<String> {
        let mut fields: Vec<_> = members(record)
            .filter(|(name, value)| {
                !self.key.contains(name) && matches!(value, Json::Text(_) | Json::List(_) | Json::Object(_))
            })
            .map(|(name, value)| (size(value), name, value))
            .collect();
        fields.sort_by_key(|(bytes, ..)| *bytes);
        let (bytes, name, value) = fields.pop().filter(|(bytes, ..)| *bytes > 2)?;
        // Halved at most, so that two long fields share the loss.
        shrink(value, bytes - excess.clamp(1, bytes.div_ceil(2)));
        Some(name.clone())
    }

    pub fn mark(&self, record: &Json, field: &str) -> Json {
        Json::object([("id", self.key.of(record)), ("field", field.into())])
    }
}

fn members(value: &mut Json) -> impl Iterator<Item = (&String, &mut Json)> {
    match value {
        Json::Object(members) => Some(members.iter_mut()),
        _ => None,
    }
    .into_iter()
    .flatten()
}

fn each_record(value: &mut Json) -> impl Iterator<Item = &mut Json> {
    match value {
        Json::List(records) => records.iter_mut(),
        single => std::slice::from_mut(single).iter_mut(),
    }
}

fn clip_text(value: &mut Json, most: usize) -> bool {
    let Json::Text(text) = value else { return false };
    text.len() > most && text.char_indices().nth(most).map(|(end, _)| text.truncate(end)).is_some()
}
