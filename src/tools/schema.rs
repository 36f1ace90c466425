//! JSON Schema in the subset that model providers accept: inline, with one plain `type` each.

use indexmap::IndexMap;
use jsonschema::Validator;
use serde_json::{Map, Value, json};

use crate::Error;
use crate::arguments::{FILE_KEYS, Kind, Param, Scalar, Shape};
use crate::arguments::{Violations, coerce};
use crate::json::Json;

/// Suggested values by the param's dotted path.
pub type Suggestions = IndexMap<String, Vec<Json>>;

pub fn of_params<'a>(params: impl IntoIterator<Item = &'a Param>, suggestions: &Suggestions) -> Value {
    object(params, "", suggestions)
}

pub fn of_shape(shape: &Shape) -> Value {
    value(shape, "", &Suggestions::new())
}

pub fn compile(schema: &Value) -> Result<Validator, Error> {
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    options.build(schema).map_err(|error| Error::Schema(error.to_string()))
}

/// A developer's value as the scalar's own type, if it can be one.
pub fn conform(shape: &Shape, given: &Json) -> Option<Json> {
    let Shape::Scalar(scalar) = shape else { return None };
    let value = coerce(shape, given.clone(), "", &mut Violations::default());
    let fits = matches!(
        (scalar.kind, &value),
        (Kind::Text | Kind::Id | Kind::Name, Json::Text(_))
            | (Kind::Integer | Kind::Number, Json::Number(_))
            | (Kind::Boolean | Kind::Checkbox, Json::Bool(_))
    );
    (fits && (scalar.choices.is_empty() || scalar.choices.contains(&value))).then_some(value)
}

fn object<'a>(params: impl IntoIterator<Item = &'a Param>, prefix: &str, suggestions: &Suggestions) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for param in params {
        properties.insert(param.name.clone(), property(param, &format!("{prefix}{}", param.field), suggestions));
        if param.required && param.default.is_none() {
            required.push(&param.name);
        }
    }
    present([
        ("type", Some(json!("object"))),
        ("properties", Some(Value::Object(properties))),
        ("required", (!required.is_empty()).then(|| json!(required))),
        ("additionalProperties", Some(json!(false))),
    ])
}

fn property(param: &Param, path: &str, suggestions: &Suggestions) -> Value {
    let suggested = suggestions.get(path).into_iter().flatten();
    let examples: Vec<Json> = suggested.filter_map(|example| conform(param.shape.element(), example)).collect();
    let listed: Vec<&str> = examples.iter().filter_map(Json::scalar_text).collect();
    let line = (!listed.is_empty()).then(|| format!("Suggestions (other values work too): {}", listed.join(", ")));
    let description: Vec<&str> = param.hint.iter().chain(&line).map(String::as_str).collect();

    let mut schema = value(&param.shape, &format!("{path}."), suggestions);
    if let Value::Object(keywords) = &mut schema {
        if !description.is_empty() {
            keywords.insert("description".to_owned(), json!(description.join("\n")));
        }
        if let Some(default) = &param.default {
            keywords.insert("default".to_owned(), default.to_value());
        }
        if !examples.is_empty() {
            let examples = Json::List(examples).to_value();
            let is_list = matches!(param.shape, Shape::List { .. });
            keywords.insert("examples".to_owned(), if is_list { json!([examples]) } else { examples });
        }
    }
    schema
}

fn value(shape: &Shape, prefix: &str, suggestions: &Suggestions) -> Value {
    match shape {
        Shape::Scalar(rules) => scalar(rules),
        Shape::List { item, may_be_empty } => present([
            ("type", Some(json!("array"))),
            ("items", Some(value(item, prefix, suggestions))),
            ("minItems", (!may_be_empty).then(|| json!(1))),
        ]),
        Shape::Fields(params) => object(params, prefix, suggestions),
        Shape::File => {
            let keys: Value = FILE_KEYS.into_iter().map(|key| (key, json!({ "type": "string" }))).collect();
            json!({ "type": "object", "properties": keys, "additionalProperties": false })
        }
        // Some providers close an object that does not say that it is open, and then the model can send only `{}`.
        Shape::Untyped | Shape::Filters | Shape::Attributes => {
            json!({ "type": "object", "additionalProperties": true })
        }
    }
}

fn scalar(rules: &Scalar) -> Value {
    let kind = match rules.kind {
        Kind::Text | Kind::Id | Kind::Name => "string",
        Kind::Integer => "integer",
        Kind::Number => "number",
        Kind::Boolean | Kind::Checkbox => "boolean",
    };
    present([
        ("type", Some(json!(kind))),
        ("enum", (!rules.choices.is_empty()).then(|| rules.choices.iter().map(Json::to_value).collect())),
        ("minimum", rules.minimum.as_ref().map(Json::to_value)),
        ("maximum", rules.maximum.as_ref().map(Json::to_value)),
        ("format", rules.format.map(Value::from)),
    ])
}

fn present<const N: usize>(keywords: [(&str, Option<Value>); N]) -> Value {
    keywords.into_iter().filter_map(|(keyword, value)| Some((keyword, value?))).collect()
}
