use std::sync::LazyLock;

use activeadmin_mcp_core::{Catalog, Exchange, Secrets, plan};
use serde_json::{Value, json};

pub static SECRETS: LazyLock<Secrets> =
    LazyLock::new(|| Secrets::new(r#"{"names": ["iban"], "patterns": ["(?i)^ssn"]}"#).unwrap());

pub fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Sends a body, and gives `answer` to each piece of work in it.
pub fn exchange(body: &[u8], mut headers: Value, answer: &Value) -> (u16, String) {
    if headers.is_object() {
        headers["content_type"] = json!("application/json");
    }
    let context = json!({ "headers": headers, "server": { "name": "test", "version": "1", "instructions": "Hi" } });
    let exchange = Exchange::receive(body, &context.to_string()).unwrap();
    let answers = vec![answer.to_string(); parse(&exchange.work().unwrap()).as_array().unwrap().len()];
    let reply = exchange.reply(&answers, &SECRETS).unwrap();
    (reply.status, reply.body)
}

/// The text of the tool result that a report becomes.
pub fn result_text(report: Value) -> String {
    let call = br#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"x"}}"#;
    let (_, body) = exchange(call, json!({}), &json!({ "report": report }));
    parse(&body)["result"]["content"][0]["text"].as_str().unwrap().to_owned()
}

pub fn action(kind: &str, name: &str, mut options: Value) -> Value {
    options["description"] = json!("Does it");
    json!({ "kind": kind, "name": name, "verbs": ["post"], "routed": true,
            "mcp": { "options": options, "location": "admin.rb:1" } })
}

pub fn catalog(resource: &str, actions: &[Value]) -> Catalog {
    Catalog::build(&json!({ "resources": [{ "name": resource, "label": resource, "actions": actions }] }).to_string())
        .unwrap()
}

pub fn tool_with(params: Value) -> Catalog {
    catalog("Post", &[action("collection", "act", json!({ "params": params }))])
}

pub fn check(catalog: &Catalog, arguments: &str) -> Value {
    parse(&catalog.check(0, arguments, "{}").unwrap())
}

pub fn manifest(catalog: &Catalog, list: &str, key: &str) -> Vec<String> {
    let entries = parse(&catalog.manifest().unwrap());
    entries[list].as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap().to_owned()).collect()
}

/// The plan for a read of a resource whose `notes` column this user may not know of.
pub fn plan_for(arguments: Value) -> Value {
    let attributes = json!([
        { "name": "title", "family": "text" }, { "name": "price", "family": "number" },
        { "name": "state", "family": "enum", "values": ["open", "on_hold"] }, { "name": "data", "family": "opaque" },
        { "name": "sent_at", "family": "datetime" }, { "name": "terms_and_date", "family": "date" },
        { "name": "sort_desc", "family": "integer" },
    ]);
    let vocabulary = json!({ "fields": ["title", "price", "data"], "attributes": attributes });
    parse(&plan(&json!({ "arguments": arguments, "vocabulary": vocabulary }).to_string()).unwrap())
}

/// Fills the edit form of a record that has one saved child.
pub fn fill_with(attributes: &Value) -> Value {
    let field = |name, family, more: Value| {
        let mut field =
            json!({ "attribute": { "name": name, "family": family }, "control": "text", "clearable": true });
        field.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        field
    };
    let known = |value| json!({ "value": value, "known": true });
    let options = |pairs: [(&str, &str); 2]| pairs.map(|(value, label)| json!({ "value": value, "label": label }));
    let title = field("title", "text", json!({ "bounds": { "characters": 20 } }));
    let form = json!({
        "saved": true,
        "fields": [
            title,
            field("price", "number", json!({ "bounds": { "decimals": 2 }, "stored": known(json!("1.5")) })),
            field("code", "text", json!({ "locked": "is disabled.", "stored": known(json!("A1")) })),
            field("level", "integer", json!({ "binding": true, "complete": true, "clearable": false, "options": options([("1", "7"), ("2", "Very high")]) })),
            field("done", "boolean", json!({ "control": "checkbox", "clearable": false, "options": options([("on", ""), ("off", "")]) })),
            field("tag_ids", "integer", json!({ "multiple": true, "bounds": { "bytes": 1 }, "stored": known(json!([1, 2])) })),
            field("photo", "text", json!({ "control": "file" })),
            field("cents", "text", json!({ "drawn": "12", "stored": { "value": 1200, "known": false } })),
        ],
        "groups": [{
            "param": "lines", "many": true,
            "templates": [{ "fields": [title] }, { "fields": [field("remark", "text", json!({}))] }],
            "rows": [{ "id": "1", "saved": true, "fields": [title] }],
        }],
    });
    let request = json!({ "form": form, "lacking": { "slug": "Declare it." } });
    parse(&activeadmin_mcp_core::fill(&request.to_string(), &attributes.to_string()).unwrap())
}

pub const SHEET_COLUMNS: &str = "name,hours,price,born_on,seen_at,opens,active,team_id,tag_ids";

/// The rows of a file, or why it has none. `settings` replace parts of the request, and may hold what is `found`.
pub fn import(file: &[u8], settings: Value) -> Value {
    let options = |labels: &[&str]| -> Value {
        labels.iter().zip(1..).map(|(label, id)| json!({ "value": id.to_string(), "label": label })).collect()
    };
    let mut request = json!({ "most": 100, "fields": [
        { "name": "name", "family": "text", "labels": ["Full name"] },
        { "name": "hours", "family": "integer" },
        { "name": "price", "family": "number" },
        { "name": "born_on", "family": "date" },
        { "name": "seen_at", "family": "datetime" },
        { "name": "opens", "family": "time" },
        { "name": "active", "family": "boolean" },
        { "name": "team_id", "family": "integer", "labels": ["Team"], "options": options(&["Kitchen", "Bar", "BAR", "1", "2030"]) },
        { "name": "tag_ids", "family": "integer", "multiple": true, "options": options(&["a", "b", "a, b", "c, d"]) },
        { "name": "city_id", "family": "integer", "labels": ["City"], "searched": true },
        { "name": "pin", "family": "integer", "secret": true },
    ] });
    request.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    let sheet = activeadmin_mcp_core::Sheet::open(file, &request.to_string()).unwrap();
    let mut result = parse(&sheet.rows(&settings.get("found").unwrap_or(&json!({})).to_string()).unwrap());
    result["wanted"] = parse(&sheet.wanted().unwrap());
    result
}
