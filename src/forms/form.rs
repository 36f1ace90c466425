//! A form as the host has read it, for one user and one record.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::json::Json;
use crate::reading::Attribute;

/// The fields of one record: the form's own, or a child's.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Fieldset {
    /// A saved child's primary key.
    pub id: Option<String>,
    pub saved: bool,
    /// Why none of it may be written.
    pub locked: Option<String>,
    pub fields: Vec<Field>,
    pub groups: Vec<NestedFields>,
}

/// A model's attributes that the form lacks, each with the declaration that would add it.
pub type Lacking = IndexMap<String, String>;

/// Fieldsets inside a fieldset.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct NestedFields {
    pub param: String,
    pub many: bool,
    pub locked: Option<String>,
    /// The saved children, and any new ones that the form starts with.
    pub rows: Vec<Fieldset>,
    /// What a further child starts from: one for each "Add" button.
    pub templates: Vec<Fieldset>,
    /// The JSON column that it is the fields of.
    pub stored: Option<Stored>,
    pub lacking: Lacking,
}

#[derive(Debug, Deserialize)]
pub struct Field {
    pub attribute: Attribute,
    pub control: Control,
    #[serde(default)]
    pub multiple: bool,
    /// A checkbox has two: ticked, then unticked.
    #[serde(default)]
    pub options: Vec<Choice>,
    /// Whether the options are all there are, so that a label can name one.
    #[serde(default)]
    pub complete: bool,
    /// Whether a value must be one of them. The host looks up the values of a list that is not complete.
    #[serde(default)]
    pub binding: bool,
    #[serde(default)]
    pub clearable: bool,
    pub locked: Option<String>,
    pub stored: Option<Stored>,
    /// What the form draws, where that is not the stored value.
    pub drawn: Option<String>,
    #[serde(default)]
    pub bounds: Bounds,
    /// The sentence that says how to lift the form's own limits.
    #[serde(default)]
    pub cure: String,
    /// The sentence that says how to find a value of the right type.
    #[serde(default)]
    pub hint: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Text,
    Checkbox,
    File,
    /// JSON that is sent as it is.
    Document,
}

#[derive(Debug, Deserialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

#[derive(Debug, Deserialize)]
pub struct Stored {
    pub value: Json,
    /// The texts that stand for it in the form.
    #[serde(default)]
    pub spellings: Vec<String>,
    /// Whether the caller may know it.
    pub known: bool,
}

/// What the column, or the input, can hold.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Bounds {
    pub characters: Option<usize>,
    /// The size of a signed integer.
    pub bytes: Option<u32>,
    pub whole_digits: Option<usize>,
    pub decimals: Option<usize>,
}

impl Field {
    /// A problem that comes from the form's own limits.
    pub fn curable(&self, problem: &str) -> String {
        format!("{problem} {}", self.cure).trim_end().to_owned()
    }
}
