use std::collections::BTreeSet;
use std::sync::LazyLock;

use activeadmin_mcp_core::Catalog;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::{
    SECRETS, action, catalog, check, exchange, fill_with, manifest, parse, plan_for, result_text, tool_with,
};

const NAMES: &str = "text|count|price|flag|level|list|nested|other";
const FIELDS: &str = "title|price|code|level|done|tag_ids|photo|lines|id|other";
const FILTERS: &str = "(title|price|state|sent_at|data|title_or_price|notes)(_not)?(_eq|_in|_cont|_gt|_null|_eq_any)?";

static TOOL: LazyLock<Catalog> = LazyLock::new(|| {
    tool_with(json!({
        "text": {}, "count": { "type": "integer", "minimum": 0 }, "price": { "type": "number" },
        "flag": { "type": "boolean" }, "level": { "enum": ["low", "high"] },
        "list": { "type": "array", "items": "integer" }, "nested": { "type": "object", "params": { "text": {} } },
    }))
});

fn any_json(keys: &'static str) -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        (-1e9..1e9).prop_map(Value::from),
        "\\PC{0,12}|low|true|[0-9]{1,3}|2\\.0|ping|tools/call|string|array|object".prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((keys, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn only_strings(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(only_strings),
        Value::Object(members) => members.values().all(only_strings),
        other => other.is_string(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_get_a_json_rpc_error(body in any::<Vec<u8>>()) {
        let (status, reply) = exchange(&body, json!({}), &json!("fault"));
        prop_assert_eq!(status, 400);
        prop_assert!(parse(&reply)["error"]["code"].is_i64());
    }

    #[test]
    fn json_is_read_as_serde_reads_it(data in any_json("[a\"\\\\é,:]{0,3}"), text in "[\\[\\]{}\"\\\\,: \n\u{1}é😀u]{0,9}") {
        let pretty = format!("{:#}", json!([data, text, { &text: [] }]));
        let result = result_text(json!({ "result": {}, "json": pretty }));
        prop_assert_eq!(&parse(&result)["data"], &parse(&pretty));
    }

    #[test]
    fn any_params_get_a_reply_with_the_id(method in "ping|initialize|tools/list|tools/call", params in any_json("name|arguments|cursor|_meta")) {
        let body = json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params });
        prop_assert_eq!(&parse(&exchange(body.to_string().as_bytes(), json!({}), &json!("fault")).1)["id"], 7);
    }

    #[test]
    fn no_argument_is_ever_dropped_in_silence(name in NAMES, value in any_json(NAMES)) {
        let checked = check(&TOOL, &json!({ &name: value }).to_string());
        let blank = value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        prop_assert!(blank || checked["refusal"].is_object() || checked["params"].get(&name).is_some());
        prop_assert!(only_strings(&checked["params"]));
    }

    #[test]
    fn what_the_advertised_schema_accepts_is_accepted(name in NAMES, value in any_json(NAMES)) {
        let schema = &parse(&TOOL.list(r#"{"tools": [0], "live": {}}"#).unwrap())["tools"][0]["inputSchema"];
        let arguments = json!({ name: value });
        if jsonschema::is_valid(schema, &arguments) {
            prop_assert_eq!(&check(&TOOL, &arguments.to_string())["refusal"], &Value::Null);
        }
    }

    #[test]
    fn a_number_arrives_digit_for_digit_quoted_or_not(number in "-?[1-9][0-9]{0,30}(\\.[0-9]{1,30})?") {
        for sent in [number.clone(), format!("\" {number} \"")] {
            prop_assert_eq!(&check(&TOOL, &format!(r#"{{"price": {sent}}}"#))["params"]["price"], &number);
        }
    }

    #[test]
    fn any_declaration_gives_a_tool_or_a_mistake(options in any_json("type|enum|default|items|params|minimum|required|text")) {
        let built = tool_with(json!({ "text": options }));
        let is_tool = !manifest(&built, "tools", "name").is_empty();
        prop_assert_eq!(is_tool, manifest(&built, "mistakes", "message").is_empty());
        let checks = !is_tool || built.check(0, "{}", "{}").is_ok();
        prop_assert!(checks);
    }

    #[test]
    fn any_derived_name_is_one_that_providers_accept(resource in "\\PC{0,50}", name in "\\PC{0,50}") {
        let names = manifest(&catalog(&resource, &[action("member", &name, json!({}))]), "tools", "name");
        prop_assert!((1..=64).contains(&names[0].len()));
        prop_assert!(names[0].bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')));
    }

    #[test]
    fn a_result_fits_its_limit(data in any_json("\\PC{0,6}"), text in "(\\PC|\n|\u{1}){0,200}", limit in 120_usize..400) {
        let report = json!({ "result": { "outcome": "done", "text": text }, "json": data.to_string(), "limit": limit });
        let result = result_text(report);
        prop_assert!(result.len() <= limit);
        prop_assert_eq!(&parse(&result)["outcome"], "done");
    }

    #[test]
    fn no_filter_is_ever_dropped_in_silence(name in FILTERS, value in any_json(NAMES)) {
        let plan = plan_for(json!({ "q": { name: value } }));
        let count = |key: &str| plan[key].as_array().unwrap().len();
        prop_assert_eq!(count("problems") + count("conditions"), 1);
    }

    #[test]
    fn a_plan_names_only_what_the_vocabulary_does(name in "(title|notes|Note|price|x)(_desc|:month| asc)?") {
        let plan = plan_for(json!({ "order": name, "group_by": [name], "metrics": [format!("max:{name}")], "fields": [name] }));
        for part in ["order", "groups", "metrics", "fields"] {
            prop_assert!(!plan[part].to_string().to_lowercase().contains("note"));
        }
    }

    #[test]
    fn a_table_holds_what_its_records_would(texts in prop::collection::vec(prop::option::of("\\PC{0,40}"), 1..12), limit in 400_usize..2000) {
        let record = |(id, text): (usize, &Option<String>)| {
            text.as_ref().map_or_else(|| json!({ "id": id }), |text| json!({ "id": id, "display": { "Note": text } }))
        };
        let records: Vec<Value> = texts.iter().enumerate().map(record).collect();
        let rows = json!({ "field": "records", "layout": { "key": "id", "display": "display" }, "table": true });
        let text = result_text(json!({ "result": { "records": records }, "rows": rows, "limit": limit }));
        let table = parse(&text);
        prop_assert!(text.len() <= limit && table.get("records").is_none());
        for (id, row) in table["rows"].as_array().unwrap().iter().enumerate() {
            prop_assert_eq!(row.as_array().unwrap().len(), table["columns"].as_array().unwrap().len());
            prop_assert_eq!((&row[0], row[1].as_str()), (&json!(id), texts[id].as_deref()));
        }
    }

    #[test]
    fn a_page_fits_its_limit_and_accounts_for_every_row(texts in prop::collection::vec("(\\PC|\"){0,300}", 1..12), limit in 450_usize..2000) {
        let records: Vec<Value> = texts.iter().enumerate().map(|(id, text)| json!({ "id": id, "text": text })).collect();
        let rows = json!({ "field": "records", "layout": { "key": "id" }, "allowance": { "characters": 200, "records": 5 }, "offset": 40 });
        let text = result_text(json!({ "result": { "records": records, "count": 0 }, "rows": rows, "limit": limit }));
        let page = parse(&text);
        let given = page["records"].as_array().unwrap();

        prop_assert!(text.len() <= limit && !given.is_empty());
        prop_assert_eq!(&page["count"], given.len());
        prop_assert_eq!(&page["next_offset"], &json!((given.len() < texts.len()).then_some(40 + given.len())));
        for (id, record) in given.iter().enumerate() {
            let marked = page["truncated"].as_array().is_some_and(|marks| marks.contains(&json!({ "id": id, "field": "text" })));
            prop_assert_eq!(marked, record["text"] != texts[id]);
        }
    }

    #[test]
    fn a_secret_value_never_survives(secret in "[a-z0-9é+/]{8,20}", before in "\\PC{0,10}", after in "\\PC{0,10}") {
        let said = format!("{before}{secret}{after}");
        let report = json!({ "result": { "flash": { &said: [said] } }, "secrets": { "values": [secret] } });
        prop_assert!(!result_text(report).contains(&secret));
    }

    #[test]
    fn a_password_is_never_kept(secret in "[a-z0-9é+/]{8,20}", wrappers in prop::collection::vec(0..3, 0..5)) {
        let nested = wrappers.iter().fold(json!({ "password": secret }), |inner, wrapper| match wrapper {
            0 => json!([inner]),
            1 => json!({ "more": inner }),
            _ => json!(inner.to_string()),
        });
        let arguments = json!({ "note": format!("It is {secret}."), "account": nested });
        let kept = SECRETS.conceal(&arguments.to_string(), "{}").unwrap();
        prop_assert!(!kept.contains(&secret), "{kept}");
    }

    #[test]
    fn a_files_content_is_never_kept(content in "[A-Z]{12,40}", key in "text|base64|content", name in ".{0,9}", as_text: bool) {
        static IMPORT: LazyLock<Catalog> = LazyLock::new(|| tool_with(json!({ "file": { "type": "file" } })));
        let file = json!({ "filename": name, key: content });
        let checked = check(&IMPORT, &json!({ "file": if as_text { json!(file.to_string()) } else { file } }).to_string());
        let kept = SECRETS.conceal(checked["intent"]["arguments"].as_str().unwrap(), "{}").unwrap();
        prop_assert!(!format!("{kept}{}", checked["refusal"]).contains(&content), "{kept}");
        prop_assert!(!checked["params"]["file"]["filename"].as_str().unwrap_or_default().contains(['/', '\\', '\n']));
    }

    #[test]
    fn two_calls_are_the_same_just_when_the_body_would_get_the_same(name in NAMES, one in any_json(NAMES), other in any_json(NAMES)) {
        let [first, respelled, second] = [one.clone(), json!(one.to_string()), other].map(|value| check(&TOOL, &json!({ &name: value }).to_string()));
        for later in [respelled, second].iter().filter(|later| later["refusal"].is_null() && first["refusal"].is_null()) {
            prop_assert_eq!(first["intent"]["canonical"] == later["intent"]["canonical"], first["params"] == later["params"]);
        }
    }

    #[test]
    fn no_attribute_is_passed_over_in_silence(name in FIELDS, value in any_json(FIELDS)) {
        let filling = fill_with(&json!({ &name: value }));
        let entered = filling["entry"]["values"].get(&name).or(filling["entry"]["children"].get(&name)).is_some();
        let refused = filling["problems"][0].as_str().is_some_and(|problem| problem.starts_with(&name));
        // These have a stored value, or a saved child, that the given one may repeat.
        let may_repeat = ["price", "code", "tag_ids", "lines"].contains(&name.as_str());

        prop_assert!(entered || refused || may_repeat, "{filling}");
        prop_assert!(!(entered && ["code", "other", "id"].contains(&name.as_str())), "{filling}");
        if name == "level" && entered {
            prop_assert!(filling["entry"]["values"]["level"] == "1" || filling["entry"]["values"]["level"] == "2");
        }
    }

    #[test]
    fn a_list_edit_gives_the_stored_items_with_those_changes(
        add in prop::collection::btree_set(0..6, 0..4), remove in prop::collection::btree_set(0..6, 0..4),
    ) {
        let filling = fill_with(&json!({ "tag_ids": { "add": add, "remove": remove } }));
        let stored = BTreeSet::from([1, 2]);
        let sent = filling["entry"]["values"]["tag_ids"].as_array().map(|items| {
            items.iter().map(|item| item.as_str().unwrap().parse().unwrap()).collect::<BTreeSet<i32>>()
        });
        let wanted = &(&stored | &add) - &remove;

        prop_assert_eq!(filling["problems"] == json!([]), add.is_disjoint(&remove));
        prop_assert_eq!(sent, (add.is_disjoint(&remove) && wanted != stored).then_some(wanted));
    }

    #[test]
    fn text_is_entered_as_it_was_written(text in "[^\\x00]{0,9}") {
        let entry = &fill_with(&json!({ "title": text, "lines": [{ "title": text }] }))["entry"];

        prop_assert_eq!(entry["values"]["title"].as_str(), Some(text.as_str()));
        prop_assert_eq!(&entry["children"]["lines"][0]["values"], &entry["values"]);
    }
}
