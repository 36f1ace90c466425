use activeadmin_mcp_core::Catalog;
use serde_json::{Value, json};

use crate::support::{SECRETS, action, catalog, check, manifest, parse, tool_with};

fn conceal(arguments: &Value, concealment: &Value) -> Value {
    parse(&SECRETS.conceal(&arguments.to_string(), &concealment.to_string()).unwrap())
}

/// Where each of `refund` and the read-only `report` is approved, under a resource's `confirm:`.
fn confirms(declared: Value, own: &Value) -> Value {
    let actions = [
        action("member", "refund", json!({ "confirm": own })),
        action("member", "report", json!({ "read_only": true })),
    ];
    let mcp = [json!({ "options": { "confirm": declared }, "location": "admin.rb:1" })];
    let survey = json!({ "resources": [{ "name": "Post", "label": "Post", "actions": actions, "settings": mcp }] });
    let built = parse(&Catalog::build(&survey.to_string()).unwrap().manifest().unwrap());
    built["tools"].as_array().unwrap().iter().map(|tool| tool["confirm"].clone()).collect()
}

#[test]
fn the_stricter_confirmation_wins() {
    assert_eq!(confirms(json!(true), &json!(false)), json!(["anywhere", null]));
    assert_eq!(confirms(json!(true), &json!("in_admin")), json!(["in_admin", null]));
    assert_eq!(confirms(json!({ "refund": "in_admin" }), &json!(true)), json!(["in_admin", null]));
    assert_eq!(confirms(json!(["report"]), &json!(false)), json!([null, "anywhere"]));
    assert_eq!(confirms(json!(["refnud"]), &json!(false)), json!([]));
}

#[test]
fn a_confirmation_that_cannot_be_read_hides_its_tool() {
    let built = catalog("Post", &[action("member", "refund", json!({ "confirm": "Are you sure?" }))]);

    assert!(manifest(&built, "tools", "name").is_empty());
    assert!(manifest(&built, "mistakes", "message")[0].contains("true, false or :in_admin"));
}

#[test]
fn safeguards_are_read_but_never_sent_to_the_body() {
    let built = catalog("Post", &[action("collection", "act", json!({ "dry_run": true }))]);
    let checked = check(&built, r#"{"dry_run": " TRUE ", "idempotency_key": 7}"#);

    assert_eq!([&checked["intent"]["dry_run"], &checked["intent"]["key"]], [&json!(true), &json!("7")]);
    assert_eq!([&checked["params"], &checked["intent"]["canonical"]], [&json!({}), &json!({})]);
}

#[test]
fn an_argument_that_was_not_understood_is_withheld() {
    let checked =
        check(&tool_with(json!({ "note": {}, "count": {} })), r#"{"note": "a", "count": {"b": 1}, "pw": "c"}"#);

    assert_eq!(
        parse(checked["intent"]["arguments"].as_str().unwrap()),
        json!({ "note": "a", "count": "[FILTERED]", "pw": "[FILTERED]" })
    );
}

#[test]
fn kept_arguments_hold_no_file_and_no_value_that_nothing_vouched_for() {
    let arguments =
        json!({ "attributes": { "title": "Fair", "pin": 1234, "photo": { "filename": "a", "base64": "QUJDRA==" } } });

    assert_eq!(
        conceal(&arguments, &json!({}))["attributes"]["photo"],
        json!({ "filename": "a", "base64": "[4 bytes]" })
    );
    assert_eq!(conceal(&arguments, &json!({ "hide": ["pin"] }))["attributes"]["pin"], "[FILTERED]");
    let unvouched = &conceal(&arguments, &json!({ "harmless": ["title"] }))["attributes"];
    assert_eq!([&unvouched["title"], &unvouched["pin"]], ["Fair", "[FILTERED]"]);
}
