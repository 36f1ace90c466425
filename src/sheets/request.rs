//! What the host knows of the resource that a file is for.

use indexmap::IndexMap;
use serde::Deserialize;

use super::workbook::Workbook;
use crate::reading::Family;

#[derive(Deserialize)]
pub struct Request {
    /// The primary key's columns, for an update.
    pub key: Option<Vec<Field>>,
    /// Until the host has found a form by one of the file's ids, only those are read.
    #[serde(default)]
    pub only_ids: bool,
    pub fields: Vec<Field>,
    /// What this user can read, or an export would give them.
    #[serde(default)]
    pub readable: Vec<Field>,
    /// The caller's word on headers. `None` skips one.
    #[serde(default)]
    pub columns: IndexMap<String, Option<String>>,
    /// The attributes that every row is given unless it has its own.
    #[serde(default)]
    pub shared: Vec<String>,
    /// The names of the months in the app's language, twelve at a time.
    #[serde(default)]
    pub months: Vec<String>,
    pub most: Option<usize>,
    /// Without one, the file is text.
    pub workbook: Option<Workbook>,
}

#[derive(Deserialize)]
pub struct Field {
    pub name: String,
    pub family: Family,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub multiple: bool,
    /// Whether a message may not repeat its values.
    #[serde(default)]
    pub secret: bool,
    #[serde(default)]
    pub options: Vec<Choice>,
    /// Whether its choices are too many to list, so that the host must look them up.
    #[serde(default)]
    pub searched: bool,
    /// Whether it is a column of the app's own export, and no attribute.
    #[serde(default)]
    pub drawn: bool,
}

#[derive(Deserialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
    /// The label with its accents as separate characters, as macOS may save it.
    pub decomposed: Option<String>,
}

/// What the host found of what the sheet wanted.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Found {
    /// The records as an export would give them now, some in each text.
    pub exports: Vec<String>,
    /// By field.
    pub options: IndexMap<String, Vec<Choice>>,
}
