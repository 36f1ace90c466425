use activeadmin_mcp_core::Catalog;
use serde_json::json;

use crate::support::{action, catalog, check, manifest, parse, tool_with};

#[test]
fn names_come_from_the_registered_name() {
    for (resource, name, tool) in [
        ("Staff::Post", "publish", "staff_post_publish"),
        ("APIKey", "revoke!", "api_key_revoke"),
        ("Café Order", "markPaid", "cafe_order_mark_paid"),
        ("Post", "re-send", "post_re-send"),
    ] {
        assert_eq!(manifest(&catalog(resource, &[action("member", name, json!({}))]), "tools", "name"), [tool]);
    }
}

#[test]
fn long_names_are_shortened_but_stay_distinct_and_stable() {
    let actions = ["one", "two"].map(|name| action("member", name, json!({})));
    let names = manifest(&catalog(&"A".repeat(70), &actions), "tools", "name");

    assert_eq!(names, [format!("{}_36609f60", "a".repeat(55)), format!("{}_b1c689d6", "a".repeat(55))]);
}

#[test]
fn a_name_used_twice_hides_both_even_if_one_is_faulty() {
    let actions = [
        action("member", "x", json!({})),
        action("batch", "x", json!({ "nope": 1 })),
        action("member", "y", json!({})),
    ];

    assert_eq!(manifest(&catalog("Post", &actions), "tools", "name"), ["post_y"]);
}

#[test]
fn only_a_described_page_is_a_tool() {
    let page = |settings| {
        let itself = json!({ "kind": "page", "name": "index", "verbs": ["get"], "routed": true });
        let stats = json!({ "name": "Stats", "label": "Stats", "page": true, "actions": [itself],
                            "settings": [{ "options": settings, "location": "" }] });
        manifest(&Catalog::build(&json!({ "resources": [stats] }).to_string()).unwrap(), "tools", "name")
    };

    assert!(page(json!({})).is_empty());
    assert_eq!(page(json!({ "description": "Figures" })), ["stats_page"]);
}

#[test]
fn reserved_params_depend_on_the_kind() {
    for (kind, name, allowed) in [
        ("member", "id", false),
        ("collection", "id", true),
        ("batch", "ids", false),
        ("member", "ids", true),
        ("batch", "scope", true),
        ("page", "controller", false),
        ("member", "action", false),
        ("batch", "collection_selection", false),
    ] {
        let built = catalog("Post", &[action(kind, "x", json!({ "params": { name: {} } }))]);
        assert_eq!(manifest(&built, "mistakes", "message").is_empty(), allowed, "{kind} {name}");
    }
}

#[test]
fn a_param_takes_the_place_of_a_control() {
    let built = catalog("Post", &[action("batch", "x", json!({ "params": { "scope": {} } }))]);

    let checked = check(&built, r#"{"ids": [1, "1", 2.0], "scope": "wide"}"#);

    assert_eq!(checked["controls"], json!({ "ids": ["1", "2"] }));
    assert_eq!(checked["params"], json!({ "scope": "wide" }));
}

#[test]
fn letter_case_picks_a_choice_only_when_it_is_unambiguous() {
    let built = tool_with(json!({ "unit": { "enum": ["mb", "Mb", "kb"] } }));

    assert_eq!(check(&built, r#"{"unit": "KB"}"#)["params"]["unit"], "kb");
    assert_eq!(check(&built, r#"{"unit": "Mb"}"#)["params"]["unit"], "Mb");
    assert_eq!(check(&built, r#"{"unit": "MB"}"#)["refusal"]["code"], "invalid_arguments");
}

#[test]
fn an_integer_never_loses_a_fraction() {
    let built = tool_with(json!({ "n": { "type": "integer" } }));

    assert_eq!(check(&built, r#"{"n": 3.000}"#)["params"]["n"], "3");
    assert_eq!(check(&built, r#"{"n": 3.0000000000000000000001}"#)["refusal"]["code"], "invalid_arguments");
}

#[test]
fn a_blank_required_argument_is_missing() {
    let built = tool_with(json!({ "reason": { "required": true } }));

    for blank in ["null", r#""""#, r#"" ""#] {
        let details = &check(&built, &format!(r#"{{"reason": {blank}}}"#))["refusal"]["details"];
        assert_eq!(*details, json!(["reason is required and cannot be blank."]));
    }
}

#[test]
fn destroy_can_name_children_until_it_is_closed() {
    let settings = |calls: &[serde_json::Value]| {
        let written: Vec<_> =
            calls.iter().map(|destroy| json!({ "options": { "destroy": destroy }, "location": "" })).collect();
        let survey = json!({ "resources": [{ "name": "Post", "label": "Post", "actions": [], "settings": written }] });
        let manifest = parse(&Catalog::build(&survey.to_string()).unwrap().manifest().unwrap());
        ["destroy", "destroy_children"].map(|key| manifest["resources"][0][key].clone())
    };

    assert_eq!(settings(&[json!(["lines"])]), [json!(false), json!(["lines"])]);
    assert_eq!(settings(&[json!(false), json!(["lines"])]), [json!(false), json!([])]);
}
