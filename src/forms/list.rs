//! The value of a field that takes several: all of its items, or those to add and to remove.

use indexmap::IndexSet;

use super::comparison::same;
use super::form::{Control, Field};
use super::value::{single, unwrapped};
use crate::json::{Json, Object};
use crate::reading::{self, Family};

const EDITS: [&str; 2] = ["add", "remove"];

pub fn read(field: &Field, given: &Json) -> Result<Json, String> {
    let mut values = match unwrapped(given) {
        Json::Object(edits) if field.control != Control::File => edited(field, &edits)?,
        whole => items(field, &whole)?,
    };
    if values.is_empty() && !field.clearable {
        return Err(field.curable("cannot be emptied in this form."));
    }
    // A browser cannot pick an option twice, and each would make a join row.
    if !field.options.is_empty() || field.attribute.name.ends_with("_ids") {
        let mut seen = IndexSet::new();
        values.retain(|value| seen.insert(value.to_string()));
    }
    Ok(Json::List(values))
}

fn edited(field: &Field, edits: &Object) -> Result<Vec<Json>, String> {
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for (key, given) in edits {
        let edit =
            reading::find(key, &EDITS, |edit| edit).ok_or(r#"must be a list, or {"add": […], "remove": […]}."#)?;
        let list = if *edit == "add" { &mut added } else { &mut removed };
        list.extend(items(field, &unwrapped(given))?);
    }
    if added.iter().any(|item| removed.contains(item)) {
        return Err("has an item that is both added and removed.".into());
    }
    let stays = |old: &&Json| !removed.iter().any(|item| same(old, item));
    let old = stored_items(field).iter().filter(stays).filter_map(Json::scalar_text).map(Json::from);
    let mut values: Vec<Json> = old.collect();
    added.retain(|item| !values.contains(item));
    values.extend(added);
    Ok(values)
}

fn items(field: &Field, given: &Json) -> Result<Vec<Json>, String> {
    let items = match given {
        Json::Null => Vec::new(),
        Json::List(items) => items.clone(),
        Json::Text(text) if matches!(field.attribute.family, Family::Integer | Family::Uuid) => {
            text.split(',').map(Json::from).collect()
        }
        one => vec![one.clone()],
    };
    let filled = items.iter().filter(|item| item.as_str().is_none_or(|text| !text.trim().is_empty()));
    let each = |(index, item)| {
        kept(field, item)
            .map_or_else(|| single(field, item), Ok)
            .map_err(|problem| format!("has an item ({index}) that {problem}"))
    };
    filled.enumerate().map(each).collect()
}

/// An item that the list has already may stay, though the form no longer offers it.
fn kept(field: &Field, item: &Json) -> Option<Json> {
    field.stored.as_ref().filter(|stored| stored.known)?;
    stored_items(field).iter().find(|old| same(old, item))?.scalar_text().map(Json::from)
}

fn stored_items(field: &Field) -> &[Json] {
    match field.stored.as_ref().map(|stored| &stored.value) {
        Some(Json::List(items)) => items,
        _ => &[],
    }
}
