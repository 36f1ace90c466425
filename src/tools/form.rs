//! Params inherited from a batch action's `form:`, with `params:` layered over them.

use super::name;
use super::options::as_hash;
use super::param_options::{gather, read_param};
use crate::arguments::{Kind, Param, Shape};
use crate::json::{Json, Object};
use crate::words::quote;

/// A declared param that the form lacks is left out, because ActiveAdmin would drop its value.
pub fn read_fields(form: &Json, declared: &Object) -> Result<Vec<Param>, Vec<String>> {
    let fields = match form {
        Json::Null => return Ok(Vec::new()),
        form => as_hash(form).ok_or_else(|| vec!["Its form: must be a Hash.".to_owned()])?,
    };
    gather(fields.iter().filter_map(|(field, input)| read_field(field, input, declared.get(field)).transpose()))
}

/// The declared params alone, for a form that has not been worked out yet.
pub fn read_unknown_fields(declared: &Object) -> Result<Vec<Param>, Vec<String>> {
    // A bound may rest on the form to make its field a number.
    let input = |layer: &Json| {
        let bounded = layer.get("minimum").or(layer.get("maximum")).is_some();
        Json::from(if bounded { "number" } else { "text" })
    };
    read_fields(&Json::Object(declared.iter().map(|(field, layer)| (field.clone(), input(layer))).collect()), declared)
}

pub fn dropped_params(form: &Json, declared: &Object) -> Vec<String> {
    let dropped = declared.keys().filter(|name| !form.as_object().is_some_and(|fields| fields.contains_key(*name)));
    let problem =
        |name: &String| format!("ActiveAdmin would drop param {}, because form: lacks it. Add it there.", quote(name));
    dropped.map(problem).collect()
}

fn read_field(field: &str, input: &Json, layer: Option<&Json>) -> Result<Option<Param>, Vec<String>> {
    let choices = select_options(input);
    let mut options = match (&choices, input.as_str()) {
        (Some(choices), _) => {
            Json::object([("enum", Json::List(choices.iter().map(|(_, value)| (*value).into()).collect()))])
        }
        (_, Some("number")) => Json::object([("type", "number".into())]),
        (_, Some("checkbox")) => Json::object([("type", "boolean".into())]),
        (_, Some("datepicker")) => Json::object([("format", "date".into())]),
        _ => Json::object([]),
    };
    match (&mut options, layer) {
        (Json::Object(inherited), Some(Json::Object(layer))) => inherited.extend(layer.clone()),
        (_, Some(mistake)) => options = mistake.clone(),
        (_, None) => {}
    }
    let nothing_to_choose = choices.is_some() && options.get("enum") == Some(&Json::List(Vec::new()));
    if nothing_to_choose && options.get("required") != Some(&Json::Bool(true)) {
        return Ok(None);
    }

    // A field's name doubles as its label, so it may be a phrase.
    let name = if name::is_valid_param(field) { field.to_owned() } else { name::snake_case(field) };
    let always_sent = input.as_str().is_some_and(|input| input != "checkbox");
    let mut param = Param { field: field.to_owned(), always_sent, ..read_param(&name, &options)? };
    // A browser always sends one of such a select's values, so no body is written for its absence.
    param.required |= lacks_blank_option(input) && param.default.is_none();
    if let Shape::Scalar(scalar) = &mut param.shape {
        if scalar.kind == Kind::Boolean && input.as_str() == Some("checkbox") {
            scalar.kind = Kind::Checkbox;
        }
        let lines: Vec<String> =
            param.hint.into_iter().chain(legend(&choices.unwrap_or_default(), &scalar.choices)).collect();
        param.hint = (!lines.is_empty()).then(|| lines.join("\n"));
    }
    Ok(Some(param))
}

/// A select's labels and values, without the blank one.
fn select_options(input: &Json) -> Option<Vec<(&str, &str)>> {
    let Json::List(options) = input else { return None };
    let pairs = options.iter().filter_map(|option| match option {
        Json::List(pair) => Some((pair.first()?.scalar_text().unwrap_or_default(), pair.get(1)?.scalar_text()?)),
        value => value.scalar_text().map(|text| (text, text)),
    });
    Some(pairs.filter(|(_, value)| !value.trim().is_empty()).collect())
}

fn lacks_blank_option(input: &Json) -> bool {
    let Json::List(options) = input else { return false };
    !options.is_empty() && select_options(input).is_some_and(|filled| filled.len() == options.len())
}

/// Says what the values stand for, since they are often ids.
fn legend(options: &[(&str, &str)], offered: &[Json]) -> Option<String> {
    let offered: std::collections::HashSet<&str> = offered.iter().filter_map(Json::scalar_text).collect();
    let labelled =
        options.iter().filter(|(label, value)| !label.eq_ignore_ascii_case(value) && offered.contains(value));
    let entries: Vec<String> = labelled.map(|(label, value)| format!("{value} = {label}")).collect();
    (!entries.is_empty()).then(|| entries.join(", "))
}
