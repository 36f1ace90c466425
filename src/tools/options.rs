//! Reading a Ruby options hash, with a sentence for each thing that is wrong in it.

use crate::arguments::did_you_mean;
use crate::json::{Json, Object};
use crate::words::quote;

/// The host puts `{"$callable": arity}` where a proc stood, and `{"$ruby": class}` for anything
/// else that JSON cannot hold.
const CALLABLE: &str = "$callable";
const OPAQUE: &str = "$ruby";

pub struct Options<'a> {
    given: &'a Json,
    problems: Vec<String>,
}

impl<'a> Options<'a> {
    pub fn new(given: &'a Json, known: &[&str]) -> Self {
        let unknown = |key: &String| {
            let hint = did_you_mean(key, known.iter().copied());
            let hint = if hint.is_empty() { format!(" The keys are: {}.", known.join(", ")) } else { hint };
            format!("Unknown key {}.{hint}", quote(key))
        };
        let problems = match as_hash(given) {
            Some(hash) => hash.keys().filter(|key| !known.contains(&key.as_str())).map(unknown).collect(),
            None => vec!["The options must be a Hash.".to_owned()],
        };
        Self { given, problems }
    }

    pub fn get(&self, key: &str) -> Option<&'a Json> {
        self.given.get(key)
    }

    /// Whether the key was written, even as `nil`.
    pub fn mentions(&self, key: &str) -> bool {
        self.given.as_object().is_some_and(|hash| hash.contains_key(key))
    }

    pub fn read<T>(&mut self, key: &str, expected: &str, convert: impl FnOnce(&'a Json) -> Option<T>) -> Option<T> {
        let converted = convert(self.get(key)?);
        if converted.is_none() {
            self.complain(format!("{key}: must be {expected}."));
        }
        converted
    }

    pub fn text(&mut self, key: &str) -> Option<&'a str> {
        self.read(key, "a String that is not blank", |value| value.as_str().filter(|text| !text.trim().is_empty()))
    }

    pub fn flag(&mut self, key: &str) -> Option<bool> {
        self.read(key, "true or false", |value| match value {
            Json::Bool(flag) => Some(*flag),
            _ => None,
        })
    }

    /// One name or a list of them.
    pub fn names(&mut self, key: &str) -> Option<Vec<String>> {
        self.read(key, "a list of names", |value| match value {
            Json::Text(name) => Some(vec![name.clone()]),
            Json::List(names) => names.iter().map(|name| name.as_str().map(str::to_owned)).collect(),
            _ => None,
        })
    }

    pub fn one_of<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        let given = self.get(key)?;
        let is_given = |name: &str| given.as_str().is_some_and(|given| given.eq_ignore_ascii_case(name));
        let chosen = choices.iter().find(|(name, _)| is_given(name)).map(|(_, choice)| *choice);
        if chosen.is_none() {
            let names: Vec<String> = choices.iter().map(|(name, _)| format!(":{name}")).collect();
            self.complain(format!("Unknown {key} {given}. Use one of {}.", names.join(", ")));
        }
        chosen
    }

    pub fn complain(&mut self, problem: impl Into<String>) {
        self.problems.push(problem.into());
    }

    pub fn finish<T>(self, value: T) -> Result<T, Vec<String>> {
        if self.problems.is_empty() { Ok(value) } else { Err(self.problems) }
    }
}

pub fn as_hash(value: &Json) -> Option<&Object> {
    value.as_object().filter(|hash| !hash.contains_key(CALLABLE) && !hash.contains_key(OPAQUE))
}

/// How many arguments a callable requires.
pub fn arity(value: &Json) -> Option<usize> {
    value.get(CALLABLE)?.scalar_text()?.parse().ok()
}

/// Whether a value is data all the way down.
pub fn is_plain(value: &Json) -> bool {
    match value {
        Json::List(items) => items.iter().all(is_plain),
        Json::Object(_) => as_hash(value).is_some_and(|hash| hash.values().all(is_plain)),
        _ => true,
    }
}
