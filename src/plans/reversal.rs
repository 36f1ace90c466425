//! The attributes that would put a form's children back as they were.

use serde::Serialize;

use crate::Error;
use crate::json::{Json, Object};

#[derive(Default, Serialize)]
struct Reversal {
    /// For the form's param.
    children: Vec<Json>,
    /// How many were removed, which no form can bring back.
    deleted: usize,
}

/// `change` is `[from, to]`. Each side has the children that differ, and one that came or went is on one side only.
pub fn reverse_children(change: &str) -> Result<String, Error> {
    let (from, to): (Json, Json) = serde_json::from_str(change)?;
    Ok(serde_json::to_string(&reverse(&from, &to))?)
}

fn reverse(from: &Json, to: &Json) -> Reversal {
    let (old, new) = (children(from), children(to));
    let mut reversal = Reversal::default();
    for child in &old {
        match same_child(child, &new) {
            Some(now) => restore(child, now, &mut reversal),
            None => reversal.deleted += 1,
        }
    }
    let added = new.iter().filter(|child| same_child(child, &old).is_none()).filter_map(|child| child.get("id"));
    reversal.children.extend(added.map(|id| Json::object([("id", id.clone()), ("_destroy", Json::Bool(true))])));
    reversal
}

fn restore(old: &Object, new: &Object, reversal: &mut Reversal) {
    let mut fields = Object::default();
    for (name, value) in old {
        if !name.ends_with("_attributes") {
            fields.insert(name.clone(), value.clone());
            continue;
        }
        let inner = reverse(value, new.get(name).unwrap_or(&Json::Null));
        reversal.deleted += inner.deleted;
        fields.extend((!inner.children.is_empty()).then(|| (name.clone(), Json::List(inner.children))));
    }
    if fields.keys().any(|name| name != "id") {
        reversal.children.push(Json::Object(fields));
    }
}

fn children(side: &Json) -> Vec<&Object> {
    match side {
        Json::List(items) => items.iter().filter_map(Json::as_object).collect(),
        single => single.as_object().into_iter().collect(),
    }
}

fn same_child<'a>(child: &Object, among: &[&'a Object]) -> Option<&'a Object> {
    among.iter().copied().find(|other| other.get("id") == child.get("id"))
}
