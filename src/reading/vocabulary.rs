//! The names that one user may use on one resource.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use crate::arguments::did_you_mean;
use crate::words::{self, quote};

/// So many names are listed where none is near.
const MOST_LISTED: usize = 30;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Vocabulary {
    /// What a record can hold.
    pub fields: Vec<String>,
    /// The attributes that can be filtered, sorted and grouped.
    pub attributes: Vec<Attribute>,
    /// Further ones that can only be filtered, or that the app filters in a way of its own.
    pub filters: Vec<Attribute>,
    /// The keys that the page's filters send. Ransack may understand one that the core does not.
    pub inputs: Vec<String>,
    /// The model's scopes among the filters, whatever their names look like.
    pub scopes: Vec<String>,
    /// Other names for a filter or a group, such as `team` for `team_id`.
    pub aliases: IndexMap<String, String>,
    /// The key of each sortable header, by that key and by its column's name.
    pub sorts: IndexMap<String, String>,
    /// Further ones that can only be grouped by.
    pub groups: Vec<Attribute>,
    /// The labels under a record's `display`.
    pub labels: Vec<String>,
    /// The columns that a page draws only as text.
    pub drawn: Vec<String>,
    pub associations: Vec<String>,
    /// Associations that cannot be included, each with the reason.
    pub unusable_associations: IndexMap<String, String>,
}

#[derive(Debug, Deserialize)]
pub struct Attribute {
    pub name: String,
    pub family: Family,
    /// An enum's names.
    #[serde(default)]
    pub values: Vec<String>,
    /// An enum's names, by the stored values that its filter sends.
    #[serde(default)]
    pub spellings: IndexMap<String, String>,
}

/// How a column's values are compared.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Text,
    Integer,
    Number,
    Boolean,
    Date,
    Datetime,
    Time,
    Uuid,
    Enum,
    /// One that the database keeps in an order.
    OrderedEnum,
    /// An IP address or a network.
    Address,
    MacAddress,
    /// JSON, bytes, ciphertext: only whether there is a value can be asked.
    Opaque,
}

impl Vocabulary {
    /// An attribute that can be sorted or grouped. A refusal may also suggest the `others`.
    pub fn comparable<'a>(
        &'a self,
        name: &str,
        others: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<&'a Attribute, String> {
        let usable = self.attributes.iter().filter(|attribute| attribute.family != Family::Opaque);
        find(name, usable.clone(), |attribute| &attribute.name).ok_or_else(|| {
            if find(name, &self.fields, |field| field).is_some() {
                format!("{} can be read, but its values cannot be compared.", quote(name))
            } else {
                let names = usable.map(|attribute| attribute.name.as_str()).chain(others);
                self.only_drawn(name).unwrap_or_else(|| unknown(name, "an attribute", names))
            }
        })
    }

    /// The refusal for a column that a page draws, and does not hand over.
    pub fn only_drawn(&self, name: &str) -> Option<String> {
        find(name, &self.drawn, |column| column).map(|column| {
            format!(
                "{} is only drawn as text, under display. For its values, the app must declare mcp reveal: %i[{column}].",
                quote(column)
            )
        })
    }

    pub fn unaliased<'a>(&'a self, name: &'a str) -> &'a str {
        find(name, self.aliases.keys(), |alias| alias)
            .and_then(|alias| self.aliases.get(alias))
            .map_or(name, String::as_str)
    }

    pub fn filterable(&self) -> impl Iterator<Item = &Attribute> + Clone {
        self.filters.iter().chain(&self.attributes)
    }
}

/// The item of that name, or else the only one whose name differs just in case, spaces or underscores.
pub fn find<'a, T>(
    wanted: &str,
    items: impl IntoIterator<Item = &'a T, IntoIter: Clone>,
    name: impl Fn(&T) -> &str,
) -> Option<&'a T> {
    let items = items.into_iter();
    items.clone().find(|item| name(item) == wanted).or_else(|| {
        let wanted = fold(wanted);
        let mut alike = items.filter(|item| !wanted.is_empty() && fold(name(item)) == wanted);
        alike.next().filter(|first| alike.all(|other| name(other) == name(first)))
    })
}

pub fn fold(name: &str) -> String {
    words::split(name).join("_")
}

pub fn unknown<'a>(wrong: &str, what: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut hint = did_you_mean(wrong, names.clone());
    if hint.is_empty() {
        hint = choices(names);
    }
    format!("{} is not {what} that can be used here.{hint}", quote(wrong))
}

pub fn choices<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names = IndexSet::<&str>::from_iter(names).into_iter();
    let listed: Vec<&str> = names.by_ref().take(MOST_LISTED).collect();
    match (listed.is_empty(), names.next()) {
        (true, _) => " There are none.".to_owned(),
        (false, None) => format!(" The choices are: {}.", listed.join(", ")),
        (false, Some(_)) => format!(" The choices are: {}, and more in describe_resource.", listed.join(", ")),
    }
}
