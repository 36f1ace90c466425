use serde_json::{Value, json};

use crate::support::plan_for;

fn condition(name: &str, value: Value) -> Value {
    plan_for(json!({ "q": { name: value } }))["conditions"][0].clone()
}

#[test]
fn values_get_one_spelling() {
    for (name, given, read) in [
        ("price_gt", json!(" 1e2 "), json!([["price", ["100"]]])),
        ("state_in", json!("Open, on hold"), json!([["state", ["open", "on_hold"]]])),
        ("sent_at_lt", json!("2030-01-02 03:04 utc"), json!([["sent_at", ["2030-01-02T03:04:00Z"]]])),
        ("title_in", json!(r#"["a,b", 7]"#), json!([["title", ["a,b", "7"]]])),
        ("terms_and_date_eq", json!("2028-02-29"), json!([["terms_and_date", ["2028-02-29"]]])),
    ] {
        assert_eq!(condition(name, given)["operands"], read, "{name}");
    }
}

#[test]
fn a_false_flag_turns_its_predicate_round() {
    let negated = |name, value| condition(name, value)["negated"].clone();

    assert_eq!([negated("title_null", json!(true)), negated("title_null", json!("no"))], [false, true]);
    assert_eq!([negated("title_present", json!(true)), negated("title_present", json!(false))], [true, false]);
}

#[test]
fn ambiguous_and_oversized_values_are_problems() {
    for (name, given, problem) in [
        ("title_in", json!("a,b"), "must be a list"),
        ("price_eq", json!("1,000"), "must be a number"),
        ("sent_at_gt", json!("03/04/2030"), "YYYY-MM-DD"),
        ("terms_and_date_eq", json!("2030-01-01T10:00"), "YYYY-MM-DD"),
        ("price_in", json!(vec![1; 1001]), "1000 at most"),
        ("title_cont", json!("x".repeat(2001)), "2000 bytes"),
    ] {
        let problems = plan_for(json!({ "q": { name: given } }))["problems"].to_string();
        assert!(problems.contains(problem), "{name}: {problems}");
    }
}

#[test]
fn an_order_may_have_several_terms_and_a_name_that_ends_like_a_direction() {
    let order = plan_for(json!({ "order": "Title DESC, -price,sort_desc" }))["order"].clone();
    let sort = |key, descending| json!({ "key": key, "descending": descending });

    assert_eq!(order, json!([sort("title", true), sort("price", true), sort("sort_desc", false)]));
}
