//! What the host's safeguards must know of a call before it runs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::safeguards::{DRY_RUN, KEY};
use crate::arguments::{Param, Shape};
use crate::json::{Json, Object};
use crate::results::FILTERED;

#[derive(Debug, Default, Serialize)]
pub struct Intent {
    dry_run: bool,
    key: Option<String>,
    /// Each argument as text that is the same for any spelling of it. The safeguards' own are left out.
    canonical: BTreeMap<String, String>,
    /// As JSON text. What was not understood is withheld, since it may be a mistyped password.
    arguments: String,
}

impl Intent {
    /// `arguments` have been coerced. `safeguards` are those of `params` that the gem added.
    pub fn of(params: &[Param], safeguards: &[Param], arguments: &Object) -> Self {
        let is_safeguard = |name: &str| safeguards.iter().any(|param| param.name == name);
        let safeguard = |name| arguments.get(name).filter(|_| is_safeguard(name));
        let own = arguments.iter().filter(|(name, _)| !is_safeguard(name));
        Self {
            dry_run: safeguard(DRY_RUN) == Some(&Json::Bool(true)),
            key: safeguard(KEY).and_then(Json::as_str).map(str::to_owned),
            canonical: own.map(|(name, value)| (name.clone(), canonical(value).to_string())).collect(),
            arguments: understood_fields(params, arguments).to_string(),
        }
    }
}

/// A form sends 5 and "5" alike.
fn canonical(value: &Json) -> Json {
    match value {
        Json::List(items) => Json::List(items.iter().map(canonical).collect()),
        Json::Object(members) => {
            let mut sorted: Object = members.iter().map(|(key, member)| (key.clone(), canonical(member))).collect();
            sorted.sort_unstable_keys();
            Json::Object(sorted)
        }
        scalar => scalar.scalar_text().map_or(Json::Null, Json::from),
    }
}

fn understood_fields(params: &[Param], fields: &Object) -> Json {
    let each = |(name, value): (&String, &Json)| {
        let param = params.iter().find(|param| param.name == *name);
        (name.clone(), param.map_or_else(|| FILTERED.into(), |param| understood(&param.shape, value)))
    };
    Json::Object(fields.iter().map(each).collect())
}

fn understood(shape: &Shape, value: &Json) -> Json {
    match (shape, value) {
        (Shape::List { item, .. }, Json::List(items)) => {
            Json::List(items.iter().map(|value| understood(item, value)).collect())
        }
        (Shape::Fields(params), Json::Object(fields)) => understood_fields(params, fields),
        (Shape::Untyped | Shape::Filters | Shape::Attributes | Shape::File, Json::Object(_)) => value.clone(),
        (Shape::Scalar(_), _) if value.scalar_text().is_some() => value.clone(),
        _ => FILTERED.into(),
    }
}
