use serde_json::{Value, json};

use crate::support::fill_with;

fn entered(attributes: Value) -> Value {
    let filling = fill_with(&attributes);
    assert_eq!(filling["problems"], json!([]), "{attributes}");
    filling["entry"]["values"].clone()
}

#[test]
fn a_pattern_must_match_all_of_each_text() {
    let answer =
        |pattern, texts: &[&str]| activeadmin_mcp_core::match_pattern(pattern, &json!(texts).to_string()).unwrap();

    assert_eq!(answer(r"a|\d+", &["a", "12"]), "true");
    for text in ["ab", "b1", "1\n", "1\n2"] {
        assert_eq!(answer(r"a|\d+", &["a", text]), "false");
    }
    assert_eq!(answer("(", &["a"]), "null");
    assert_eq!(answer("(?=a)(a+)+b", &[&"a".repeat(60)]), "false");
}

#[test]
fn values_get_one_spelling() {
    for (name, given, sent) in [
        ("price", json!(" 1e2 "), json!("100")),
        ("level", json!("very  HIGH"), json!("2")),
        ("level", json!(2.0), json!("2")),
        ("done", json!("Yes"), json!(true)),
        ("done", json!("off"), json!(false)),
        ("tag_ids", json!("3, 3,4"), json!(["3", "4"])),
        ("price", json!(" "), json!(null)),
        ("title", json!(" "), json!(" ")),
        (
            "photo",
            json!({ "filename": "C:\\up\\a.png", "base64": "data:image/png;base64,-_8\n=" }),
            json!({ "filename": "a.png", "base64": "+/8" }),
        ),
        ("photo", json!({ "filename": "a", "text": " ", "base64": "" }), json!({ "filename": "a", "text": " " })),
        ("photo", json!({ "filename": "", "text": "", "upload": " upl_1 " }), json!({ "upload": "upl_1" })),
    ] {
        assert_eq!(entered(json!({ name: given }))[name], sent, "{name}");
    }
}

#[test]
fn a_known_value_that_is_unchanged_is_not_entered() {
    assert_eq!(entered(json!({ "price": 1.50, "code": "A1", "tag_ids": ["2", 1] })), json!({}));
}

#[test]
fn bad_values_are_problems() {
    for (name, given, problem) in [
        ("level", json!(7), "choices: 1 (7), 2 (Very high)"),
        ("level", json!(null), "cannot be cleared"),
        ("price", json!("0.001"), "2 digits after"),
        ("code", json!("A2"), "is disabled"),
        ("title", json!("a\0b"), "NUL"),
        ("title", json!("x".repeat(21)), "20 characters"),
        ("tag_ids", json!([128]), "between -128 and 127"),
        ("photo", json!({ "filename": "a/..", "base64": "" }), "needs a filename"),
        ("photo", json!({ "filename": "a", "base64": "", "content_type": "a/b\r\nX: y" }), "content_type"),
        ("photo", json!({ "filename": "a", "text": "a", "upload": "upl_1" }), "must be a file"),
        ("lines", json!([1]), "must be an object"),
        ("tag_ids", json!({ "add": [3], "remove": ["3"] }), "both added and removed"),
        ("tag_ids", json!({ "append": [3] }), "must be a list"),
        ("Slug", json!("a"), "Declare it."),
    ] {
        let problems = fill_with(&json!({ name: given }))["problems"].to_string();
        assert!(problems.contains(problem), "{name}: {problems}");
    }
    assert!(fill_with(&json!({ "title": "a", "Title": "b" }))["problems"].to_string().contains("given twice"));
}

#[test]
fn what_the_form_draws_is_resent_and_a_stored_value_is_kept() {
    let entry = &fill_with(&json!({ "cents": 12, "price": "1.50" }))["entry"];

    assert_eq!(
        [&entry["resent"], &entry["kept"], &entry["values"]],
        [&json!(["cents"]), &json!(["price"]), &json!({})]
    );
    assert_eq!(entered(json!({ "cents": 1200 })), json!({ "cents": "1200" }));
}

#[test]
fn a_new_child_starts_from_the_template_that_takes_it() {
    let filling = fill_with(&json!({ "lines": [{ "remark": "a" }, { "title": "b" }] }));
    let lines = &filling["entry"]["children"]["lines"];

    assert_eq!(
        [&lines[0]["template"], &lines[1]["template"], &filling["problems"]],
        [&json!(1), &json!(0), &json!([])]
    );
}
