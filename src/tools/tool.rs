use std::borrow::Cow;

use serde::Deserialize;
use serde_json::json;

use super::declaration::{self, About, Declaration};
use super::exposure::Exposure;
use super::resource_options::Settings;
use super::schema::Suggestions;
use super::signature::{Checked, Signature};
use super::survey::{ActionKind, Inputs, Resource};
use super::{controls, form, form_page, param_options};
use crate::arguments::Param;
use crate::json::{Json, Object};
use crate::{Error, view};

#[derive(Debug)]
pub struct Tool {
    pub name: String,
    pub declaration: Declaration,
    /// Whether its arguments depend on who asks, so that the host must supply a [`Live`].
    pub is_live: bool,
    has_live_form: bool,
    controls: Vec<Param>,
    params: Vec<Param>,
    signature: Signature,
    /// Its entry in `tools/list`, where nothing is live or suggested.
    definition: String,
}

/// The parts of a tool that the host works out for one user.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Live {
    form: Option<Json>,
    tabs: Option<Vec<String>>,
    suggestions: Suggestions,
    /// For a built-in tool, the resources that take `dry_run`.
    pub(super) previews: Vec<String>,
}

impl Tool {
    pub fn new(
        name: String,
        resource: &Resource,
        settings: &Settings,
        exposure: &Exposure,
    ) -> Result<Self, Vec<String>> {
        let action = exposure.action;
        let declaration = declaration::read(resource, action, &exposure.verbs, &exposure.written.options);
        let declared = exposure.written.options.get("params").and_then(super::options::as_hash);
        let has_form = declaration.as_ref().is_ok_and(|declaration| declaration.dispatch.form.is_some());
        let (mut declaration, params) =
            match (declaration, read_params(&action.inputs, has_form, declared.unwrap_or(&Object::default()))) {
                (Ok(declaration), Ok(params)) => (declaration, params),
                (declaration, params) => {
                    return Err(declaration.err().into_iter().chain(params.err()).flatten().collect());
                }
            };
        declaration.dispatch.confirm =
            declaration.dispatch.confirm.max(settings.confirm.of(&action.name, declaration.dispatch.read_only));
        let controls = controls::for_action(resource, action.kind);
        let signature = Signature::new(controls.clone(), params.clone(), declaration.dispatch.safeguards())?;
        let has_live_form = !has_form && matches!(action.inputs, Inputs::LiveForm);
        let is_live = has_live_form || (action.kind == ActionKind::Batch && resource.conditional_tabs);
        let definition = define(&name, &declaration.about, &signature, &Suggestions::new());
        Ok(Self { name, declaration, is_live, has_live_form, controls, params, signature, definition })
    }

    /// `None` where this user's form cannot be offered.
    pub fn definition(&self, live: Option<&Live>) -> Option<Cow<'_, str>> {
        let Some(live) = live else { return Some(Cow::Borrowed(&self.definition)) };
        let rebuilt = self.live_signature(live).ok()?;
        let signature = rebuilt.as_ref().unwrap_or(&self.signature);
        Some(Cow::Owned(define(&self.name, &self.declaration.about, signature, &live.suggestions)))
    }

    pub fn check(&self, arguments: Object, live: &Live, most_ids: Option<usize>) -> Result<Checked, Error> {
        match self.live_signature(live) {
            Ok(rebuilt) => rebuilt.as_ref().unwrap_or(&self.signature).check(arguments, most_ids),
            Err(problems) => Ok(Checked::refused(
                "failed",
                format!("Nothing was run: the action's form is unusable. {}", problems.join(" ")),
            )),
        }
    }

    fn live_signature(&self, live: &Live) -> Result<Option<Signature>, Vec<String>> {
        if !self.is_live {
            return Ok(None);
        }
        let params = match &live.form {
            Some(form) if self.has_live_form => form::read_fields(form, &self.declaration.params)?,
            _ => self.params.clone(),
        };
        let controls = self.controls.iter().map(|control| match &live.tabs {
            Some(tabs) if control.name == "scope" => controls::scope(tabs),
            _ => control.clone(),
        });
        Signature::new(controls.collect(), params, self.declaration.dispatch.safeguards()).map(Some)
    }
}

fn read_params(inputs: &Inputs, has_form: bool, declared: &Object) -> Result<Vec<Param>, Vec<String>> {
    match inputs {
        Inputs::Any if has_form => Ok([param_options::read_params(declared)?, vec![form_page::attributes()]].concat()),
        _ if has_form && declared.is_empty() => Ok(vec![form_page::attributes()]),
        _ if has_form => {
            Err(vec!["params: cannot go with form: here. ActiveAdmin keeps only the form's inputs.".into()])
        }
        Inputs::Any => param_options::read_params(declared),
        Inputs::LiveForm => form::read_unknown_fields(declared),
        Inputs::Form(fields) => match form::dropped_params(fields, declared) {
            dropped if dropped.is_empty() => form::read_fields(fields, declared),
            dropped => Err(dropped),
        },
    }
}

pub fn define(name: &str, about: &About, signature: &Signature, suggestions: &Suggestions) -> String {
    let mut definition = json!({
        "name": name,
        "title": about.title,
        "description": about.description,
        "inputSchema": signature.schema(suggestions),
        // All four are stated, because clients disagree about the defaults.
        "annotations": {
            "readOnlyHint": about.read_only,
            "destructiveHint": about.destructive,
            "idempotentHint": about.idempotent,
            "openWorldHint": about.open_world,
        },
    });
    if let Some(members) = definition.as_object_mut().filter(|_| about.view) {
        members.insert("_meta".to_owned(), json!({ "ui": { "resourceUri": view::URI } }));
    }
    definition.to_string()
}
