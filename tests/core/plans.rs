use std::collections::BTreeMap;

use activeadmin_mcp_core::{plan_items, reverse_children, summarize};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::{action, catalog, manifest, parse};

fn expand(shared: Value, ids: &[&str], rows: &[Value]) -> Value {
    let rows: Vec<String> = rows.iter().map(Value::to_string).collect();
    parse(
        &plan_items(&json!({ "shared": shared.to_string(), "ids": ids, "rows": rows, "most": 3 }).to_string()).unwrap(),
    )
}

fn items(outcome: &Value) -> Vec<Value> {
    outcome["items"].as_array().unwrap().iter().map(|item| parse(item.as_str().unwrap())).collect()
}

#[test]
fn a_row_is_merged_over_the_shared_arguments() {
    let shared = json!({ "resource": "Shift", "attributes": { "hours": 1, "note": "x" }, "idempotency_key": "k" });
    let rows = [json!({ "id": 4, "attributes": "{\"hours\": 3}" }), json!({ "id": 9, "attributes": { "note": null } })];

    assert_eq!(
        items(&expand(shared, &[], &rows)),
        [
            json!({ "resource": "Shift", "id": 4, "attributes": { "hours": 3, "note": "x" } }),
            json!({ "resource": "Shift", "id": 9, "attributes": { "hours": 1, "note": null } }),
        ]
    );
}

#[test]
fn an_id_counts_once_and_a_number_keeps_its_digits() {
    let request = json!({ "shared": r#"{"fee":0.10000000000000000001}"#, "ids": ["1", "2", "1"], "most": 2 });
    let outcome = parse(&plan_items(&request.to_string()).unwrap());

    assert_eq!(outcome["items"][1], r#"{"fee":0.10000000000000000001,"id":"2"}"#);
    assert_eq!(expand(json!({}), &["1", "2", "3", "4"], &[])["code"], "too_large");
}

#[test]
fn what_no_item_could_mean_is_refused_by_its_path() {
    let rows = [json!({ "resource": "A", "dry_run": "True" }), json!({}), json!({ "resource": "B", "dry_run": false })];
    let details = expand(json!({}), &[], &rows)["details"].to_string();

    assert!(["rows[0].dry_run", "rows[1] is empty", "rows[2] names another"].iter().all(|part| details.contains(part)));
    assert!(expand(json!({ "id": 1 }), &["2"], &[])["details"].to_string().contains("arguments.id"));
}

#[test]
fn undo_must_name_a_tool_that_writes_to_the_same_records() {
    let actions = [
        action("member", "flag", json!({ "undo": "post_unflag" })),
        action("member", "unflag", json!({ "undo": "post_flagg" })),
        action("collection", "sweep", json!({ "undo": "post_flag" })),
    ];
    let built = catalog("Post", &actions);
    let mistakes = manifest(&built, "mistakes", "message").join(" ");

    assert_eq!(manifest(&built, "tools", "name"), ["post_flag"]);
    assert!(mistakes.contains("applies only to a member") && mistakes.contains("Did you mean"), "{mistakes}");
}

type Children = BTreeMap<u8, u8>;

fn differing(own: &Children, other: &Children) -> Value {
    own.iter()
        .filter(|(id, size)| other.get(id) != Some(size))
        .map(|(id, size)| json!({ "id": id, "size": size }))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_reversal_restores_every_child_that_was_not_deleted(
        before in prop::collection::btree_map(0..6u8, 0..3u8, 0..6),
        after in prop::collection::btree_map(0..6u8, 0..3u8, 0..6),
    ) {
        let change = json!([differing(&before, &after), differing(&after, &before)]);
        let reversal = parse(&reverse_children(&change.to_string()).unwrap());
        let mut now = after.clone();
        for child in reversal["children"].as_array().unwrap() {
            let id = u8::try_from(child["id"].as_u64().unwrap()).unwrap();
            match child["size"].as_u64() {
                Some(size) => now.insert(id, u8::try_from(size).unwrap()),
                None => now.remove(&id),
            };
        }
        let kept: Children = before.clone().into_iter().filter(|(id, _)| after.contains_key(id)).collect();

        prop_assert_eq!(&reversal["deleted"], &json!(before.len() - kept.len()));
        prop_assert_eq!(now, kept);
    }

    #[test]
    fn a_summary_is_the_same_in_any_parts(pairs in prop::collection::vec((0..2u8, 0..2u8), 1..8), at in 0..8usize) {
        let item = |(item, pair)| json!({ "item": item, "tool": "update", "resource": "A", "changes": { "n": pair } });
        let all: Vec<Value> = pairs.iter().enumerate().map(item).collect();
        let (first, rest) = all.split_at(at.min(all.len()));
        let summary = summarize(&summarize("[]", &json!(first).to_string()).unwrap(), &json!(rest).to_string()).unwrap();
        let alike = (pairs.iter().all(|pair| pair.0 == pairs[0].0), pairs.iter().all(|pair| pair.1 == pairs[0].1));

        prop_assert_eq!(
            &parse(&summary)[0]["fields"]["n"],
            &json!({ "count": pairs.len(), "item": 0, "first": pairs[0], "alike": alike })
        );
    }
}
