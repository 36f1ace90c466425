//! Valid arguments as a browser's form would send them: strings all the way down.

use super::file::MARK;
use super::param::{Kind, Param, Shape};
use crate::json::{Json, Object};

pub fn encode_fields(params: &[Param], fields: &Object) -> Object {
    let value = |param: &Param| match fields.get(&param.name) {
        Some(given) => encode(&param.shape, given),
        None => param.always_sent.then(|| "".into()),
    };
    params.iter().filter_map(|param| Some((param.field.clone(), value(param)?))).collect()
}

fn encode(shape: &Shape, value: &Json) -> Option<Json> {
    match (shape, value) {
        // A browser leaves an unticked box out, and a body would read "false" as ticked.
        (Shape::Scalar(scalar), Json::Bool(ticked)) if scalar.kind == Kind::Checkbox => ticked.then(|| "on".into()),
        (Shape::List { item, .. }, Json::List(items)) => {
            Some(Json::List(items.iter().filter_map(|value| encode(item, value)).collect()))
        }
        (Shape::Fields(params), Json::Object(fields)) => Some(Json::Object(encode_fields(params, fields))),
        (Shape::Attributes, _) => Some(Json::Text(value.to_string())),
        (Shape::File, Json::Object(file)) => {
            Some(Json::Object(file.clone().into_iter().chain([(MARK.to_owned(), "".into())]).collect()))
        }
        _ => Some(stringify(value)),
    }
}

fn stringify(value: &Json) -> Json {
    match value {
        Json::List(items) => Json::List(items.iter().map(stringify).collect()),
        Json::Object(members) => {
            Json::Object(members.iter().map(|(key, value)| (key.clone(), stringify(value))).collect())
        }
        scalar => scalar.scalar_text().unwrap_or_default().into(),
    }
}
