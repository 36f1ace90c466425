//! The one rule for which names are secret.

use indexmap::IndexSet;
use regex::{Regex, RegexSet};
use serde::Deserialize;

use crate::json::Json;
use crate::{Error, words};

const SECRET_WORDS: [&str; 8] = ["password", "token", "secret", "digest", "salt", "otp", "api_key", "private_key"];
/// Last words that mark a time or a counter, where no column's type can tell.
const HARMLESS_ENDINGS: [&str; 5] = ["at", "on", "count", "counter", "attempts"];

#[derive(Debug)]
pub struct Secrets {
    names: IndexSet<String>,
    patterns: RegexSet,
    pub(super) url_parameter: Regex,
    pub(super) url_password: Regex,
    pub(super) percent_encoded: Regex,
}

#[derive(Deserialize)]
struct Settings {
    names: Vec<String>,
    patterns: Vec<String>,
}

/// What one resource adds to the rule and takes from it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Exceptions {
    hide: Vec<String>,
    reveal: Vec<String>,
}

#[derive(Deserialize)]
struct Model {
    columns: Vec<(String, Option<String>)>,
    exceptions: Exceptions,
}

impl Exceptions {
    pub(super) fn hide_regardless(&mut self, names: Vec<String>) {
        self.reveal.retain(|name| !names.contains(name));
        self.hide.extend(names);
    }
}

impl Secrets {
    /// `settings` holds the app's own secret `names` and `patterns`.
    pub fn new(settings: &str) -> Result<Self, Error> {
        let Settings { names, patterns } = serde_json::from_str(settings)?;
        Ok(Self {
            names: names.iter().map(|name| snake_case(name)).collect(),
            patterns: RegexSet::new(patterns)?,
            url_parameter: Regex::new(r#"([?&#](?:amp;)?)([!$-%'-<>@-~]+)=([!$-%(*-;=?-~]+)"#)?,
            url_password: Regex::new(r"(://[!-.0-9;-?A-~]*:)[!-.0-?A-~]+@")?,
            percent_encoded: Regex::new(r"[!$%(-.0-;@-~]*%[0-9A-Fa-f]{2}[!$%(-.0-;@-~]*")?,
        })
    }

    /// The secret ones among a model's `[name, type]` columns, as a JSON list.
    pub fn attributes(&self, model: &str) -> Result<String, Error> {
        let Model { columns, exceptions } = serde_json::from_str(model)?;
        let secret = columns.iter().filter(|(name, kind)| self.covers(name, kind.as_deref(), &exceptions));
        Ok(serde_json::to_string(&secret.map(|(name, _)| name).collect::<Vec<_>>())?)
    }

    pub(super) fn covers_member(&self, key: &str, member: &Json, exceptions: &Exceptions) -> bool {
        self.covers(key, matches!(member, Json::Bool(_)).then_some("boolean"), exceptions)
    }

    /// `kind` is an Active Record type, where one is known.
    pub(super) fn covers(&self, name: &str, kind: Option<&str>, exceptions: &Exceptions) -> bool {
        let snake = snake_case(name);
        // In `volunteer[passport_number]`, the attribute is the last part.
        let attribute = name.rsplit_once('[').map_or_else(|| snake.clone(), |(_, last)| snake_case(last));
        let listed = |names: &[String]| names.iter().any(|listed| listed == name || *listed == attribute);
        if listed(&exceptions.reveal) {
            return false;
        }
        listed(&exceptions.hide)
            || self.names.contains(&attribute)
            || self.patterns.is_match(name)
            || self.patterns.is_match(&attribute)
            || (holds_secret_word(&snake) && !is_harmless(&snake, kind))
    }
}

fn snake_case(name: &str) -> String {
    words::split(name).join("_")
}

fn holds_secret_word(snake: &str) -> bool {
    let fenced = format!("_{snake}_");
    SECRET_WORDS.iter().any(|word| snake.contains(word) && fenced.contains(&format!("_{word}_")))
}

fn is_harmless(snake: &str, kind: Option<&str>) -> bool {
    match kind {
        Some("boolean" | "date" | "datetime" | "time" | "timestamp" | "timestamptz") => true,
        None | Some("integer") => snake.rsplit('_').next().is_some_and(|last| HARMLESS_ENDINGS.contains(&last)),
        Some(_) => false,
    }
}
