//! Lossless conversions towards the declared type.
//!
//! A value that cannot be converted is left for the schema to refuse. Only what a schema cannot
//! say is reported from here.

use super::decimal::{Decimal, MAX_DIGITS, Unreadable};
use super::file::read_file;
use super::param::{Kind, Param, Scalar, Shape};
use super::violations::{Violations, child_path};
use crate::json::{Json, Object, ParseError};

pub fn coerce_fields(params: &[Param], mut given: Object, path: &str, violations: &mut Violations) -> Object {
    let mut fields = Object::default();
    for param in params {
        let value = given.swap_remove(&param.name).filter(|value| !means_absent(value, param));
        if let Some(value) = value.or_else(|| param.default.clone()) {
            fields.insert(param.name.clone(), coerce(&param.shape, value, &child_path(path, &param.name), violations));
        }
    }
    fields.extend(given);
    fields
}

pub fn coerce(shape: &Shape, value: Json, path: &str, violations: &mut Violations) -> Json {
    if let Shape::Scalar(scalar) = shape {
        return coerce_scalar(scalar, value, path, violations);
    }
    match (shape, unwrap_json_text(value, path, violations)) {
        (Shape::List { item, .. }, Json::Text(names)) if item.is(Kind::Name) => {
            coerce(shape, Json::List(names.split(',').map(Json::from).collect()), path, violations)
        }
        (Shape::List { item, .. }, Json::List(items)) => {
            let each = |(index, value)| coerce(item, value, &format!("{path}[{index}]"), violations);
            Json::List(items.into_iter().enumerate().map(each).collect())
        }
        (Shape::Fields(params), Json::Object(given)) => Json::Object(coerce_fields(params, given, path, violations)),
        (Shape::Filters, Json::Object(filters)) => {
            for (name, value) in &filters {
                check_filter(value, &child_path(path, name), violations);
            }
            coerce_untyped(Json::Object(filters), path, violations)
        }
        (Shape::Untyped, object @ Json::Object(_)) => coerce_untyped(object, path, violations),
        (Shape::File, given) => read_file(&given).unwrap_or_else(|problem| {
            violations.add(path, problem);
            Json::Null
        }),
        (_, mistyped) => mistyped,
    }
}

fn means_absent(value: &Json, param: &Param) -> bool {
    let spaces_are_text = !param.required && matches!(&param.shape, Shape::Scalar(scalar) if scalar.is_free_text());
    match value {
        Json::Null => true,
        Json::Text(text) if spaces_are_text => text.is_empty(),
        Json::Text(text) => text.trim().is_empty(),
        _ => false,
    }
}

fn unwrap_json_text(value: Json, path: &str, violations: &mut Violations) -> Json {
    match value.as_str().map(Json::parse) {
        Some(Ok(parsed @ (Json::List(_) | Json::Object(_)))) => parsed,
        Some(Err(error @ (ParseError::TooDeep(_) | ParseError::DuplicateKey(_)))) => {
            violations.add(path, format!("is JSON text, but {error}."));
            value
        }
        _ => value,
    }
}

fn coerce_scalar(scalar: &Scalar, value: Json, path: &str, violations: &mut Violations) -> Json {
    if scalar.kind == Kind::Id && names_record(path) && is_composite_key(&value) {
        let parts = coerce_untyped(value, path, violations);
        return Json::Text(format!("key:{parts}"));
    }
    let Some(text) = value.scalar_text() else { return value };
    refuse_nul(text, path, violations);
    if scalar.kind == Kind::Id && text.trim().is_empty() {
        violations.add(path, "cannot be empty.");
    }
    let mut decimal = || read_decimal(text, path, violations);
    let coerced = match (scalar.kind, &value) {
        (Kind::Text, _) if scalar.format.is_some() => Json::from(text.trim()),
        (Kind::Text, _) => Json::from(text),
        (Kind::Name, _) => Json::from(text.trim()),
        (Kind::Id, Json::Text(_)) => Json::from(text.trim()),
        (Kind::Id, Json::Number(_)) => {
            decimal().and_then(|number| number.integer_text()).map_or(Json::Null, Json::Text)
        }
        // As text, a fraction too small for a float to hold still fails the schema's type.
        (Kind::Integer, _) => decimal().and_then(|number| number.integer_text()).map_or(text.into(), Json::Number),
        (Kind::Number, _) => decimal().map_or(text.into(), |number| Json::Number(number.text())),
        (Kind::Boolean | Kind::Checkbox, _) => text.trim().to_lowercase().parse().map_or(text.into(), Json::Bool),
        (Kind::Id, _) => value,
    };
    matching_choice(scalar, &coerced).unwrap_or(coerced)
}

/// An idempotency key is read as an id too.
fn names_record(path: &str) -> bool {
    matches!(path, "id" | "parent_id") || path.starts_with("ids[")
}

/// Results give one as a list. The host knows whether the model's key is composite.
fn is_composite_key(value: &Json) -> bool {
    matches!(value, Json::List(parts) if parts.len() > 1 && parts.iter().all(|part| part.scalar_text().is_some()))
}

fn read_decimal(text: &str, path: &str, violations: &mut Violations) -> Option<Decimal> {
    let decimal = Decimal::parse(text);
    if matches!(decimal, Err(Unreadable::TooLong)) {
        violations.add(path, format!("has more than {MAX_DIGITS} digits."));
    }
    decimal.ok()
}

/// The one choice that differs from the value only in letter case or surrounding spaces.
fn matching_choice(scalar: &Scalar, value: &Json) -> Option<Json> {
    if scalar.choices.is_empty() || scalar.choices.contains(value) {
        return None;
    }
    let fold = |value: &Json| value.as_str().map(|text| text.trim().to_lowercase());
    let wanted = fold(value)?;
    let mut matches = scalar.choices.iter().filter(|choice| fold(choice).as_ref() == Some(&wanted));
    matches.next().filter(|_| matches.next().is_none()).cloned()
}

fn coerce_untyped(value: Json, path: &str, violations: &mut Violations) -> Json {
    match value {
        Json::Object(members) => {
            let each = |(key, value): (String, Json)| {
                refuse_nul(&key, path, violations);
                (key, coerce_untyped(value, path, violations))
            };
            Json::Object(members.into_iter().map(each).collect())
        }
        Json::List(items) => Json::List(items.into_iter().map(|item| coerce_untyped(item, path, violations)).collect()),
        Json::Number(text) => {
            read_decimal(&text, path, violations).map_or(Json::Null, |number| Json::Number(number.text()))
        }
        Json::Text(text) => {
            refuse_nul(&text, path, violations);
            Json::Text(text)
        }
        Json::Null | Json::Bool(_) => value,
    }
}

fn check_filter(value: &Json, path: &str, violations: &mut Violations) {
    let values = match value {
        Json::List(items) => items.as_slice(),
        single => std::slice::from_ref(single),
    };
    let blank = |value: &Json| *value == Json::Null || value.as_str().is_some_and(|text| text.trim().is_empty());
    if values.is_empty() || values.iter().any(blank) {
        violations.add(
            path,
            "is blank, which would match every row. To find empty values, use a filter that ends in _null or _blank.",
        );
    } else if values.iter().any(|value| value.scalar_text().is_none()) {
        violations.add(path, "must be a string, a number, a boolean or a list of them.");
    }
}

fn refuse_nul(text: &str, path: &str, violations: &mut Violations) {
    if text.contains('\0') {
        violations.add(path, "holds a NUL character, which no form can send.");
    }
}
