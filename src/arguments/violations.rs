//! Wording what is wrong with arguments.
//!
//! `jsonschema`'s own messages cut enums short and echo the value, which may be a password.

use indexmap::IndexMap;
use jsonschema::error::{TypeKind, ValidationErrorKind};
use jsonschema::paths::Location;
use jsonschema::{JsonType, ValidationError, Validator};
use serde_json::Value;

use super::nearest::did_you_mean;
use crate::json::Json;
use crate::words::clip;

const MOST_VIOLATIONS: usize = 25;
const MOST_CHOICES: usize = 100;

/// At most one complaint for each argument.
#[derive(Debug, Default)]
pub struct Violations {
    by_path: IndexMap<String, String>,
    overflowed: bool,
}

impl Violations {
    pub fn add(&mut self, path: &str, complaint: impl Into<String>) {
        self.add_with(path, || complaint.into());
    }

    /// Adds what `validator`, compiled from `schema`, finds in `value`.
    pub fn validate(&mut self, validator: &Validator, schema: &Value, value: &Json, root: &str) {
        let value = value.to_value();
        let mut errors: Vec<ValidationError> = validator.iter_errors(&value).collect();
        // A value of the wrong type also misses the enum, and the choices are the more useful reply.
        errors.sort_by_key(|error| !matches!(error.kind(), ValidationErrorKind::Enum { .. }));
        for error in errors {
            self.describe(&error, schema, &path_of(root, error.instance_path(), &value));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_path.is_empty()
    }

    /// Whether more would go unlisted.
    pub fn is_full(&self) -> bool {
        self.overflowed
    }

    pub fn sentences(&self) -> Vec<String> {
        let listed = self.by_path.iter().map(|(path, complaint)| format!("{path} {complaint}"));
        listed.chain(self.overflowed.then(|| "There are more problems than these.".to_owned())).collect()
    }

    fn add_with(&mut self, path: &str, complaint: impl FnOnce() -> String) {
        if self.by_path.contains_key(path) {
            return;
        }
        if self.by_path.len() < MOST_VIOLATIONS {
            self.by_path.insert(path.to_owned(), complaint());
        } else {
            self.overflowed = true;
        }
    }

    fn describe(&mut self, error: &ValidationError, schema: &Value, path: &str) {
        match error.kind() {
            ValidationErrorKind::Required { property } => {
                self.add(&child_path(path, property.as_str().unwrap_or_default()), "is required and cannot be blank.");
            }
            ValidationErrorKind::AdditionalProperties { unexpected } => {
                let declared = declared_beside(error, schema);
                for name in unexpected {
                    self.add_with(&child_path(path, name), || undeclared(name, &declared));
                }
            }
            _ => self.add_with(path, || complaint(error)),
        }
    }
}

pub fn child_path(path: &str, name: &str) -> String {
    if path.is_empty() { clip(name) } else { format!("{path}.{}", clip(name)) }
}

fn path_of(root: &str, location: &Location, mut value: &Value) -> String {
    let mut path = root.to_owned();
    for segment in location.segments().map(|segment| segment.to_string()) {
        let next = match value {
            Value::Array(items) => {
                path = format!("{path}[{segment}]");
                segment.parse().ok().and_then(|index: usize| items.get(index))
            }
            object => {
                path = child_path(&path, &segment);
                object.get(&segment)
            }
        };
        value = next.unwrap_or(&Value::Null);
    }
    path
}

fn declared_beside<'a>(error: &ValidationError, schema: &'a Value) -> Vec<&'a str> {
    let owner = error.schema_path().as_str().trim_end_matches("/additionalProperties");
    let properties = schema.pointer(&format!("{owner}/properties")).and_then(Value::as_object);
    properties.into_iter().flat_map(|properties| properties.keys().map(String::as_str)).collect()
}

fn undeclared(name: &str, declared: &[&str]) -> String {
    let hint = did_you_mean(name, declared.iter().copied());
    match (hint.is_empty(), declared.is_empty()) {
        (false, _) => format!("is not an argument.{hint}"),
        (true, false) => format!("is not an argument. The arguments are: {}.", declared.join(", ")),
        (true, true) => "is not an argument. There are none.".to_owned(),
    }
}

fn complaint(error: &ValidationError) -> String {
    match error.kind() {
        ValidationErrorKind::Enum { options } => {
            not_a_choice(error.instance(), options.as_array().map_or(&[], Vec::as_slice))
        }
        ValidationErrorKind::Type { kind: TypeKind::Single(kind) } => format!("must be {}.", type_in_words(*kind)),
        ValidationErrorKind::Minimum { limit } => format!("must be at least {limit}."),
        ValidationErrorKind::Maximum { limit } => format!("must be at most {limit}."),
        ValidationErrorKind::MinItems { .. } => "cannot be empty.".to_owned(),
        ValidationErrorKind::Format { format } if format == "date" => {
            "must be a real date, written YYYY-MM-DD.".to_owned()
        }
        ValidationErrorKind::Format { .. } => {
            "must be a real time with seconds and an offset, such as 2026-03-04T09:30:00+01:00.".to_owned()
        }
        _ => "does not fit the tool's schema.".to_owned(),
    }
}

fn not_a_choice(given: &Value, choices: &[Value]) -> String {
    let mut listed: Vec<String> = choices.iter().take(MOST_CHOICES).map(Value::to_string).collect();
    if choices.len() > MOST_CHOICES {
        listed.push(format!("and {} more in the tool's schema", choices.len() - MOST_CHOICES));
    }
    let hint = given.as_str().map(|given| did_you_mean(given, choices.iter().filter_map(Value::as_str)));
    format!("must be one of: {}.{}", listed.join(", "), hint.unwrap_or_default())
}

fn type_in_words(kind: JsonType) -> &'static str {
    match kind {
        JsonType::String => "a string",
        JsonType::Integer => "a whole number, without separators",
        JsonType::Number => "a number, with a point for decimals and no other separator",
        JsonType::Boolean => "true or false",
        JsonType::Array => "an array",
        JsonType::Object => "an object",
        JsonType::Null => "null",
    }
}
