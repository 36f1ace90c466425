//! Reading `params:`.

use super::name;
use super::options::{Options, arity, as_hash, is_plain};
use super::schema;
use crate::arguments::{Kind, Param, Scalar, Shape};
use crate::arguments::{Violations, coerce};
use crate::json::{Json, Object};
use crate::words::quote;

const KEYS: [&str; 11] =
    ["type", "required", "hint", "enum", "suggestions", "default", "minimum", "maximum", "format", "items", "params"];

const FILE_HINT: &str = "filename with text or base64, or upload from request_upload";

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Scalar(Kind),
    Object,
    File,
    Array,
}

const ITEM_TYPES: [(&str, Type); 6] = [
    ("string", Type::Scalar(Kind::Text)),
    ("integer", Type::Scalar(Kind::Integer)),
    ("number", Type::Scalar(Kind::Number)),
    ("boolean", Type::Scalar(Kind::Boolean)),
    ("object", Type::Object),
    ("file", Type::File),
];

pub fn read_params(declared: &Object) -> Result<Vec<Param>, Vec<String>> {
    gather(declared.iter().map(|(name, options)| read_param(name, options)))
}

/// Every value, or else every problem.
pub fn gather<T>(results: impl Iterator<Item = Result<T, Vec<String>>>) -> Result<Vec<T>, Vec<String>> {
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(more) => problems.extend(more),
        }
    }
    if problems.is_empty() { Ok(values) } else { Err(problems) }
}

pub fn read_param(name: &str, given: &Json) -> Result<Param, Vec<String>> {
    let mut options = Options::new(given, &KEYS);
    if !name::is_valid_param(name) {
        options.complain(
            "Its name must be 1 to 64 of A-Z, a-z, 0-9, _, . and -. To nest, use type: :object with params:.",
        );
    }
    options.read("suggestions", "a callable", |value| {
        (arity(value) == Some(0) || matches!(value, Json::List(_))).then_some(())
    });
    let shape = read_shape(&mut options);
    let param = Param {
        name: name.to_owned(),
        field: name.to_owned(),
        required: options.flag("required").unwrap_or(false),
        hint: options.text("hint").or(matches!(shape.element(), Shape::File).then_some(FILE_HINT)).map(str::to_owned),
        default: read_default(&shape, &mut options),
        always_sent: false,
        shape,
    };
    let placed = |problem: &String| format!("In param {}: {problem}", quote(name));
    options.finish(param).map_err(|problems| problems.iter().map(placed).collect())
}

fn read_shape(options: &mut Options) -> Shape {
    let types = [ITEM_TYPES.as_slice(), &[("array", Type::Array)]].concat();
    let implied = if options.get("params").is_some() { Type::Object } else { Type::Scalar(Kind::Text) };
    match options.one_of("type", &types).unwrap_or(implied) {
        Type::Array => {
            let item = options.one_of("items", &ITEM_TYPES).unwrap_or(implied);
            Shape::List { item: Box::new(read_element(item, options)), may_be_empty: true }
        }
        single => {
            refuse_keys(options, &["items"], "type: :array");
            read_element(single, options)
        }
    }
}

fn read_element(element: Type, options: &mut Options) -> Shape {
    if let Type::Scalar(kind) = element {
        refuse_keys(options, &["params"], "an object");
        return Shape::Scalar(read_scalar(kind, options));
    }
    refuse_keys(options, &["enum", "suggestions", "minimum", "maximum", "format"], "strings, numbers or booleans");
    if element == Type::File {
        refuse_keys(options, &["params"], "an object");
        return Shape::File;
    }
    match options.read("params", "a Hash", as_hash).map(read_params) {
        None => Shape::Untyped,
        Some(Ok(params)) => Shape::Fields(params),
        Some(Err(problems)) => {
            problems.into_iter().for_each(|problem| options.complain(problem));
            Shape::Untyped
        }
    }
}

fn read_scalar(kind: Kind, options: &mut Options) -> Scalar {
    if !matches!(kind, Kind::Integer | Kind::Number) {
        refuse_keys(options, &["minimum", "maximum"], "numbers");
    }
    if kind != Kind::Text {
        refuse_keys(options, &["format"], "strings");
    }
    let mut bound = |key| options.read(key, "a number", |value| schema::conform(&Shape::of(Kind::Number), value));
    let (minimum, maximum) = (bound("minimum"), bound("maximum"));
    let float = |bound: &Option<Json>| bound.as_ref().and_then(|bound| bound.to_value().as_f64());
    if float(&minimum).zip(float(&maximum)).is_some_and(|(minimum, maximum)| minimum > maximum) {
        options.complain("minimum: is above maximum:.");
    }
    let format = options.one_of("format", &[("date", "date"), ("date_time", "date-time")]);
    Scalar { kind, choices: read_choices(kind, options), minimum, maximum, format }
}

fn read_choices(kind: Kind, options: &mut Options) -> Vec<Json> {
    let expected = "a fixed list of values of the param's type. For a list that changes, use suggestions:";
    let choices: Option<Vec<Json>> = options.read("enum", expected, |value| match value {
        Json::List(values) => values.iter().map(|value| schema::conform(&Shape::of(kind), value)).collect(),
        _ => None,
    });
    let Some(mut choices) = choices else { return Vec::new() };
    // A blank argument means "absent", so it can never be chosen.
    let mut seen = std::collections::HashSet::new();
    choices.retain(|choice| {
        choice.scalar_text().is_some_and(|text| !text.trim().is_empty() && seen.insert(text.to_owned()))
    });
    if choices.is_empty() {
        options.complain("enum: is empty.");
    }
    choices
}

fn read_default(shape: &Shape, options: &mut Options) -> Option<Json> {
    let given = options.read("default", "a fixed value", |value| is_plain(value).then_some(value))?;
    let mut violations = Violations::default();
    let default = coerce(shape, given.clone(), "default:", &mut violations);
    let schema = schema::of_shape(shape);
    if let Ok(validator) = schema::compile(&schema) {
        violations.validate(&validator, &schema, &default, "default:");
    }
    violations.sentences().into_iter().for_each(|problem| options.complain(problem));
    Some(default)
}

/// A constraint that would not be enforced is a mistake, never a no-op.
fn refuse_keys(options: &mut Options, keys: &[&str], applies_to: &str) {
    for key in keys {
        if options.get(key).is_some() {
            options.complain(format!("{key}: applies only to {applies_to}."));
        }
    }
}
