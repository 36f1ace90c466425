//! The tools that the gem itself offers. The host declares them in the vocabulary of `mcp:`.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::declaration::About;
use super::resource_options::Settings;
use super::safeguards::{DRY_RUN, Safeguards};
use super::schema::Suggestions;
use super::signature::Signature;
use super::survey::{Resource, Written};
use super::tool::Live;
use super::{name, param_options, tool};
use crate::Error;
use crate::arguments::{Kind, Param, Shape};
use crate::json::{Json, Object};

#[derive(Debug, Deserialize)]
pub struct Declared {
    name: String,
    about: About,
    params: Object,
    #[serde(default)]
    dry_run: bool,
    #[serde(default)]
    read_as: IndexMap<String, ReadAs>,
}

/// How a param is read, where it is not a name.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ReadAs {
    Id,
    Text,
    Attributes,
}

#[derive(Debug)]
pub struct BuiltIn {
    pub name: String,
    /// Whether it writes to the resource that it is given, whose `confirm:` may then name it.
    pub writes: bool,
    pub signature: Signature,
    /// With `dry_run`, if it has that.
    whole: Value,
    definition: String,
}

impl BuiltIn {
    pub fn new(Declared { name, about, params, dry_run, read_as }: Declared) -> Result<Self, Error> {
        let safeguards = Safeguards { writes: !about.read_only, dry_run };
        let signature = param_options::read_params(&params)
            .and_then(|params| {
                Signature::new(
                    Vec::new(),
                    params.into_iter().map(|param| sharpen(param, &read_as)).collect(),
                    safeguards,
                )
            })
            .map_err(|problems| Error::BuiltIn(name.clone(), problems.join(" ")))?;
        let whole: Value = serde_json::from_str(&tool::define(&name, &about, &signature, &Suggestions::new()))?;
        let definition = with_previews(&whole, &[]);
        Ok(Self { name, writes: !about.read_only && params.contains_key("resource"), signature, whole, definition })
    }

    pub fn definition(&self, live: Option<&Live>) -> Cow<'_, str> {
        live.map_or(Cow::Borrowed(&self.definition), |live| Cow::Owned(with_previews(&self.whole, &live.previews)))
    }
}

/// `dry_run` is offered only with the resources that take it.
fn with_previews(whole: &Value, resources: &[String]) -> String {
    let mut definition = whole.clone();
    if let Some(Value::Object(properties)) = definition.pointer_mut("/inputSchema/properties") {
        if resources.is_empty() {
            properties.shift_remove(DRY_RUN);
        } else if let Some(Value::Object(dry_run)) = properties.get_mut(DRY_RUN) {
            dry_run.insert("description".into(), format!("true only previews. For {}", resources.join(", ")).into());
        }
    }
    definition.to_string()
}

/// Most of a built-in tool's strings are ids and names, which are read more kindly than free text.
fn sharpen(mut param: Param, read_as: &IndexMap<String, ReadAs>) -> Param {
    let element = match &mut param.shape {
        Shape::List { item, .. } => item.as_mut(),
        single => single,
    };
    match (read_as.get(&param.name), element) {
        (Some(ReadAs::Attributes), element) => *element = Shape::Attributes,
        (Some(ReadAs::Id), Shape::Scalar(scalar)) => scalar.kind = Kind::Id,
        (None, Shape::Scalar(scalar)) if scalar.kind == Kind::Text => scalar.kind = Kind::Name,
        _ => {}
    }
    param
}

/// Offers a described page's content as `<page>_page`, by declaring its `index` as a developer would.
pub fn expose_page(page: &mut Resource, settings: &Settings) {
    let (Some(description), Some(written)) = (&settings.description, page.settings.last()) else { return };
    let Some(index) = page.actions.iter_mut().rfind(|action| action.is_page_itself()) else { return };
    let with_params = page.settings.iter().rfind(|written| written.options.get("params").is_some());
    let options = Json::object([
        ("description", description.as_str().into()),
        ("tool_name", Json::Text(name::derive(&page.name, "page"))),
        ("read_only", Json::Bool(true)),
        ("text", Json::Bool(true)),
        ("params", with_params.and_then(|written| written.options.get("params")).cloned().unwrap_or_default()),
    ]);
    index.mcp = Some(Written { options, location: with_params.unwrap_or(written).location.clone() });
}
