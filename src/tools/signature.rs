//! A tool's arguments: the schema that is advertised, and the check against that same schema.

use std::sync::OnceLock;

use indexmap::IndexSet;
use jsonschema::Validator;
use serde::Serialize;
use serde_json::Value;

use super::intent::Intent;
use super::safeguards::{self, Safeguards};
use super::schema::{self, Suggestions};
use crate::Error;
use crate::arguments::{Param, Shape};
use crate::arguments::{Violations, coerce_fields, encode_fields};
use crate::json::{Json, Object};
use crate::words::quote;

#[derive(Debug)]
pub struct Signature {
    /// The gem's own arguments, then the action's, then the safeguards'.
    all: Vec<Param>,
    control_count: usize,
    safeguard_count: usize,
    schema: Value,
    /// Compiled at the first call, so that loading an admin does not pay for every tool.
    validator: OnceLock<Validator>,
}

#[derive(Debug, Default, Serialize)]
pub struct Checked {
    pub controls: Object,
    pub params: Object,
    pub refusal: Option<Refusal>,
    pub intent: Option<Intent>,
}

#[derive(Debug, Serialize)]
pub struct Refusal {
    pub code: &'static str,
    pub error: String,
    pub details: Vec<String>,
}

impl Signature {
    /// A param with an optional control's name takes its place.
    pub fn new(mut controls: Vec<Param>, mut params: Vec<Param>, safeguards: Safeguards) -> Result<Self, Vec<String>> {
        controls.retain(|control| control.required || params.iter().all(|param| param.name != control.name));
        for param in params.iter_mut().filter(|param| param.name == "q" && matches!(param.shape, Shape::Untyped)) {
            param.shape = Shape::Filters;
        }
        let control_count = controls.len();
        let added = safeguards.params_beside(&params);
        let safeguard_count = added.len();
        let all = [controls, params, added].concat();
        let mut names = IndexSet::new();
        if let Some(twice) = all.iter().find(|param| !names.insert(&param.name)) {
            return Err(vec![format!("Two of its arguments would be named {}.", quote(&twice.name))]);
        }
        let schema = schema::of_params(&all, &Suggestions::new());
        Ok(Self { all, control_count, safeguard_count, schema, validator: OnceLock::new() })
    }

    pub fn schema(&self, suggestions: &Suggestions) -> Value {
        schema::of_params(&self.all, suggestions)
    }

    pub fn check(&self, mut given: Object, most_ids: Option<usize>) -> Result<Checked, Error> {
        let (controls, params) = self.all.split_at(self.control_count);
        let (params, added) = params.split_at(params.len() - self.safeguard_count);
        let intent = |arguments: &Json| arguments.as_object().map(|fields| Intent::of(&self.all, added, fields));
        let mut violations = Violations::default();
        safeguards::drop_idle_dry_run(&self.all, &mut given, &mut violations);
        let mut arguments = Json::Object(coerce_fields(&self.all, given, "", &mut violations));

        if let Some(Json::List(ids)) =
            arguments.get_mut("ids").filter(|_| controls.iter().any(|control| control.name == "ids"))
        {
            if let Some(most) = most_ids.filter(|most| ids.len() > *most) {
                let error = format!("ids holds {} ids, and one call takes {most} at most. Split it.", ids.len());
                return Ok(Checked { intent: intent(&arguments), ..Checked::refused("too_large", error) });
            }
            // A browser cannot tick a row twice, and a body might refund it twice.
            let mut seen = IndexSet::new();
            ids.retain(|id| id.as_str().is_none_or(|id| seen.insert(id.to_owned())));
        }
        violations.validate(self.validator()?, &self.schema, &arguments, "");

        let encode = |params| arguments.as_object().map(|fields| encode_fields(params, fields)).unwrap_or_default();
        let intent = intent(&arguments);
        if violations.is_empty() {
            return Ok(Checked { controls: encode(controls), params: encode(params), refusal: None, intent });
        }
        let details = violations.sentences();
        let error = format!("Nothing was run. {}", details.join(" "));
        let refusal = Some(Refusal { code: "invalid_arguments", error, details });
        Ok(Checked { controls: encode(controls), params: Object::default(), refusal, intent })
    }

    fn validator(&self) -> Result<&Validator, Error> {
        if let Some(validator) = self.validator.get() {
            return Ok(validator);
        }
        let compiled = schema::compile(&self.schema)?;
        Ok(self.validator.get_or_init(|| compiled))
    }
}

impl Checked {
    pub fn refused(code: &'static str, error: String) -> Self {
        Self { refusal: Some(Refusal { code, error, details: Vec::new() }), ..Self::default() }
    }
}
