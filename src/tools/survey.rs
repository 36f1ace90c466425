//! The admin as the host describes it: every registration, whether or not it is exposed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::json::Json;

#[derive(Debug, Deserialize)]
pub struct Resource {
    /// The registered name, led by the namespace unless that is the first: `Staff::Post`.
    pub name: String,
    pub label: String,
    #[serde(default)]
    pub page: bool,
    pub parent: Option<Parent>,
    #[serde(default)]
    pub tabs: Vec<String>,
    /// Whether some tab is shown to some users only.
    #[serde(default)]
    pub conditional_tabs: bool,
    /// Its resource-level `mcp` calls.
    #[serde(default)]
    pub settings: Vec<Written>,
    #[serde(default)]
    pub actions: Vec<Action>,
    #[serde(default)]
    pub annotations: Vec<Annotation>,
}

#[derive(Debug, Deserialize)]
pub struct Parent {
    pub label: String,
    /// The route's name for its id.
    pub param: String,
    pub optional: bool,
}

/// Options as a developer wrote them, and the file and line where.
#[derive(Debug, Deserialize)]
pub struct Written {
    pub options: Json,
    pub location: String,
}

#[derive(Debug, Deserialize)]
pub struct Action {
    pub kind: ActionKind,
    pub name: String,
    pub title: Option<String>,
    pub verbs: Vec<String>,
    pub routed: bool,
    /// The params that its routes set.
    #[serde(default)]
    pub segments: Vec<String>,
    #[serde(default)]
    pub inputs: Inputs,
    pub mcp: Option<Written>,
}

/// An `mcp_action` call.
#[derive(Debug, Deserialize)]
pub struct Annotation {
    pub name: String,
    pub mcp: Written,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Member,
    Collection,
    Batch,
    Page,
}

/// Which inputs reach an action's body.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inputs {
    #[default]
    Any,
    /// Only the fields of this batch `form:`.
    Form(Json),
    /// Only the fields of a `form:` that is worked out for each request.
    LiveForm,
}

impl Action {
    /// A page's own `index`, which draws its content.
    pub fn is_page_itself(&self) -> bool {
        self.kind == ActionKind::Page && self.name == "index"
    }
}

impl ActionKind {
    pub const ALL: [(&str, Self); 4] =
        [("member", Self::Member), ("collection", Self::Collection), ("batch", Self::Batch), ("page", Self::Page)];

    pub fn names_records(self) -> bool {
        matches!(self, Self::Member | Self::Batch)
    }
}

impl fmt::Display for ActionKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::ALL.iter().find(|(_, kind)| kind == self).map_or("", |(name, _)| name))
    }
}
