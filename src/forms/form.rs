//! A form as the host has read it, for one user and one record.

use serde::Deserialize;

use crate::json::Json;
use crate::reading::Attribute;

/// The fields of one record: the form's own, or a child's.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Sheet {
    /// A saved child's primary key.
    pub id: Option<String>,
    pub saved: bool,
    /// Why none of it may be written.
    pub locked: Option<String>,
    pub fields: Vec<Field>,
    pub groups: Vec<Group>,
}

/// Sheets inside a sheet.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Group {
    pub param: String,
    pub many: bool,
    pub locked: Option<String>,
    /// The saved children, and any new ones that the form starts with.
    pub rows: Vec<Sheet>,
    /// What each further child starts from, if the form can add any.
    pub template: Option<Box<Sheet>>,
    /// The JSON column that it is the fields of.
    pub stored: Option<Stored>,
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
    /// Whether the options are all there are.
    #[serde(default)]
    pub binding: bool,
    #[serde(default)]
    pub clearable: bool,
    pub locked: Option<String>,
    pub stored: Option<Stored>,
    #[serde(default)]
    pub bounds: Bounds,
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
