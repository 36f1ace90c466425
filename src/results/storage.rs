//! A call's arguments and its result, made fit to be kept.

use serde::Deserialize;

use super::redaction::{FILTERED, Known, Redaction};
use super::report::Report;
use crate::json::Json;
use crate::{Error, Secrets};

#[derive(Deserialize)]
struct Concealment {
    #[serde(default)]
    secrets: Known,
    /// Where no form has vouched for the names under `attributes`, those that are known to be harmless.
    harmless: Option<Vec<String>>,
    /// The names that a form has called secret.
    #[serde(default)]
    hide: Vec<String>,
}

impl Secrets {
    /// `arguments` without their secrets and their files' contents.
    pub fn conceal(&self, arguments: &str, concealment: &str) -> Result<String, Error> {
        let Concealment { secrets: mut known, harmless, hide } = serde_json::from_str(concealment)?;
        known.exceptions.hide_regardless(hide);
        let mut arguments: Json = serde_json::from_str(arguments)?;
        self.take_secrets(&mut arguments, false, &mut known);
        if let Some((Json::Object(attributes), harmless)) = arguments.get_mut("attributes").zip(harmless) {
            attributes.iter_mut().filter(|(name, _)| !harmless.contains(name)).for_each(|(_, value)| withhold(value));
        }
        Redaction::new(self, known)?.apply(&mut arguments);
        Ok(arguments.to_string())
    }

    /// The result that a report becomes, for the host to answer with again as a `replay`.
    pub fn finish(&self, report: &str) -> Result<String, Error> {
        Ok(serde_json::to_string(&serde_json::from_str::<Report>(report)?.finish(self)?)?)
    }

    /// Notes each value that it takes, so that a copy under another name goes too.
    /// The arguments themselves and a form's attributes are no file, whatever their names.
    fn take_secrets(&self, value: &mut Json, may_be_file: bool, known: &mut Known) {
        match value {
            Json::List(items) => items.iter_mut().for_each(|item| self.take_secrets(item, may_be_file, known)),
            Json::Object(members) => {
                let is_file = may_be_file && ["filename", "upload"].iter().any(|key| members.contains_key(*key));
                for (key, member) in members {
                    if self.covers_member(key, member, &known.exceptions) {
                        note_values(&std::mem::replace(member, FILTERED.into()), &mut known.values);
                    } else if let Some(bytes) = member.as_str().and_then(|contents| size(key, contents, is_file)) {
                        *member = Json::Text(format!("[{bytes} bytes]"));
                    } else {
                        self.take_secrets(member, key != "attributes", known);
                    }
                }
            }
            // Models send objects as JSON text, at any depth.
            Json::Text(text) if text.trim_start().starts_with(['{', '[', '"']) => {
                let Ok(original) = Json::parse(text) else { return };
                let mut taken = original.clone();
                self.take_secrets(&mut taken, may_be_file, known);
                if taken != original {
                    *text = taken.to_string();
                }
            }
            _ => {}
        }
    }
}

/// Of a file's content. One that has been replaced by its size stays as it is.
fn size(key: &str, contents: &str, is_file: bool) -> Option<usize> {
    let counted = contents.strip_prefix('[').and_then(|rest| rest.strip_suffix(" bytes]")).and_then(|n| n.parse().ok());
    match key {
        "base64" => counted.or(Some(contents.trim_end_matches('=').len() * 3 / 4)),
        "text" if is_file => counted.or(Some(contents.len())),
        _ => None,
    }
}

fn note_values(value: &Json, values: &mut Vec<String>) {
    match value {
        Json::Text(text) | Json::Number(text) => values.push(text.clone()),
        Json::List(items) => items.iter().for_each(|item| note_values(item, values)),
        Json::Object(members) => members.values().for_each(|member| note_values(member, values)),
        Json::Null | Json::Bool(_) => {}
    }
}

/// Keeps the names, which say what was tried.
fn withhold(value: &mut Json) {
    match value {
        Json::Text(_) | Json::Number(_) => *value = FILTERED.into(),
        Json::List(items) => items.iter_mut().for_each(withhold),
        Json::Object(members) => members.values_mut().for_each(withhold),
        Json::Null | Json::Bool(_) => {}
    }
}
