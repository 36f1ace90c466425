//! The choices of one field, by value and by label.

use indexmap::{IndexMap, IndexSet};

use super::request::Choice;
use super::table::narrowed;
use crate::json::Json;

/// The first of these that a cell has divides its list.
const LIST_SEPARATORS: [char; 4] = ['\n', ';', '|', ','];

#[derive(Default)]
pub struct Choices<'a> {
    values: IndexSet<&'a str>,
    labels: IndexMap<String, Vec<&'a Choice>>,
}

impl<'a> Choices<'a> {
    pub fn new(options: impl Iterator<Item = &'a Choice>) -> Self {
        let mut choices = Self::default();
        for option in options {
            choices.values.insert(&option.value);
            for label in [Some(&option.label), option.decomposed.as_ref()].into_iter().flatten() {
                choices.labels.entry(fold(label)).or_default().push(option);
            }
        }
        choices
    }

    pub fn has_value(&self, text: &str) -> bool {
        self.values.contains(text)
    }

    /// Each has another value.
    pub fn labelled(&self, text: &str) -> Vec<&'a Choice> {
        let found = self.labels.get(&fold(text)).into_iter().flatten();
        found.map(|option| (&option.value, *option)).collect::<IndexMap<_, _>>().into_values().collect()
    }

    pub fn has(&self, text: &str) -> bool {
        self.has_value(text) || self.labels.contains_key(&fold(text))
    }
}

/// The items of a JSON list.
pub fn listed(text: &str) -> Option<Vec<String>> {
    let Ok(Json::List(items)) = Json::parse(text) else { return None };
    items.iter().map(|item| item.scalar_text().map(str::to_owned)).collect()
}

/// The items of a list as a person types one.
pub fn divided(text: &str) -> Vec<String> {
    let separator = LIST_SEPARATORS.into_iter().find(|separator| text.contains(*separator)).unwrap_or(',');
    text.split(separator).map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// Only the case and the spaces may differ: "A+" is not "A-".
fn fold(text: &str) -> String {
    narrowed(text).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
