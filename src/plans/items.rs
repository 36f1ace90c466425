//! From a plan's shared arguments and its ids or rows, to the arguments of each call.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::arguments::Violations;
use crate::json::{Json, Object};

/// Shared arguments are stored with every item, and again in its audit row.
const MOST_BYTES: usize = 20_000_000;

/// `shared` and each of `rows` is an object as JSON text, which keeps every digit.
#[derive(Deserialize)]
struct Request {
    shared: String,
    #[serde(default)]
    ids: Vec<String>,
    #[serde(default)]
    rows: Vec<String>,
    most: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Items { items: Vec<String> },
    Refused { code: &'static str, details: Vec<String> },
}

/// Gives `{"items": […]}`, each as JSON text, or else `{"code", "details"}`.
pub fn plan_items(request: &str) -> Result<String, Error> {
    let Request { shared, ids, rows, most } = serde_json::from_str(request)?;
    let ids: IndexSet<String> = ids.into_iter().collect();
    let count = ids.len() + rows.len();
    let outcome = match most {
        Some(most) if count > most => too_large(format!("A plan holds {most} items at most, and this has more.")),
        _ if count.saturating_mul(shared.len()) > MOST_BYTES => {
            too_large(format!("arguments, repeated for {count} items, come to over {MOST_BYTES} bytes."))
        }
        _ => {
            let rows: Vec<Object> = rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?;
            expand(&serde_json::from_str(&shared)?, ids, rows)
        }
    };
    Ok(serde_json::to_string(&outcome)?)
}

fn too_large(why: String) -> Outcome {
    Outcome::Refused { code: "too_large", details: vec![format!("{why} Split it.")] }
}

fn expand(shared: &Object, ids: IndexSet<String>, rows: Vec<Object>) -> Outcome {
    let mut violations = Violations::default();
    check_runs(shared, "arguments", &mut violations);
    if !ids.is_empty() && given(shared, "id").is_some() {
        violations.add("arguments.id", "cannot be used: ids, q or scope say which records the plan is for.");
    }
    let resource = given(shared, "resource").or_else(|| given(rows.first()?, "resource")).cloned();
    for (index, row) in rows.iter().enumerate() {
        let path = format!("rows[{index}]");
        check_runs(row, &path, &mut violations);
        if row.values().all(|value| *value == Json::Null) {
            violations.add(&path, "is empty.");
        } else if given(row, "resource").is_some_and(|own| Some(own) != resource.as_ref()) {
            violations.add(&path, "names another resource than the rest. A plan is for one.");
        }
    }
    if !violations.is_empty() {
        return Outcome::Refused { code: "invalid_arguments", details: violations.sentences() };
    }

    let mut shared = shared.clone();
    shared.extend(resource.map(|name| ("resource".to_owned(), name)));
    let rows = ids.into_iter().map(|id| Object::from_iter([("id".to_owned(), Json::Text(id))])).chain(rows);
    Outcome::Items { items: rows.map(|row| merge(&shared, row).to_string()).collect() }
}

fn given<'a>(arguments: &'a Object, name: &str) -> Option<&'a Json> {
    arguments.get(name).filter(|value| **value != Json::Null)
}

/// A preview that was asked for must not become a write.
fn check_runs(arguments: &Object, path: &str, violations: &mut Violations) {
    let is_off = |text: &str| ["", "false"].iter().any(|off| text.trim().eq_ignore_ascii_case(off));
    if given(arguments, "dry_run").is_some_and(|value| !value.scalar_text().is_some_and(is_off)) {
        violations.add(&format!("{path}.dry_run"), "cannot be used: nothing runs until apply_plan.");
    }
}

/// An object in both, such as `attributes`, keeps the shared members that the row does not name.
fn merge(shared: &Object, row: Object) -> Json {
    let mut merged = shared.clone();
    for (name, value) in row.into_iter().filter(|(_, value)| *value != Json::Null) {
        let both = merged.get(&name).and_then(members).zip(members(&value));
        merged.insert(name, both.map_or(value, |(under, over)| Json::Object(under.into_iter().chain(over).collect())));
    }
    // An item runs once without one, and a shared key would let only the first run.
    merged.shift_remove("idempotency_key");
    Json::Object(merged)
}

/// Models send objects as JSON text.
fn members(value: &Json) -> Option<Object> {
    match value {
        Json::Text(text) => Json::parse(text).ok()?.as_object().cloned(),
        other => other.as_object().cloned(),
    }
}
