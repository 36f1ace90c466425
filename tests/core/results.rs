use serde_json::json;

use crate::support::{SECRETS, parse, result_text};

fn flash(text: &str, values: &[&str]) -> String {
    let report = json!({ "result": { "flash": { "notice": text } }, "secrets": { "values": values } });
    parse(&result_text(report))["flash"]["notice"].as_str().unwrap().to_owned()
}

#[test]
fn a_column_is_secret_by_whole_word_and_type() {
    let secret = [
        ("reset_password_token", "string"),
        ("otp", "integer"),
        ("stripeApiKey", "text"),
        ("iban", "string"),
        ("SSN_last4", "string"),
        ("notes", "text"),
    ];
    let plain = [
        ("email", "string"),
        ("secretary", "string"),
        ("otp_required", "boolean"),
        ("token_count", "integer"),
        ("password_changed_at", "datetime"),
        ("api_version", "string"),
        ("public_token", "string"),
    ];
    let model = json!({ "columns": ([&secret[..], &plain[..]].concat()),
                        "exceptions": { "hide": ["notes"], "reveal": ["public_token"] } });

    assert_eq!(parse(&SECRETS.attributes(&model.to_string()).unwrap()), json!(secret.map(|(name, _)| name)));
}

#[test]
fn a_short_secret_is_filtered_only_as_a_word() {
    assert_eq!(flash("PIN 4821, order 148210, id 7", &["4821", "7"]), "PIN [FILTERED], order 148210, id 7");
    assert_eq!(flash("xabcdefgh-1x", &["abcdefgh", "abcdefgh-1"]), "x[FILTERED]x");
}

#[test]
fn urls_lose_their_secrets_wherever_they_are() {
    assert_eq!(
        flash("Open (https://me:pw@example.com/a?page=2&token=abc) 100% now, a=b", &[]),
        "Open (https://me:[FILTERED]@example.com/a?page=2&token=[FILTERED]) 100% now, a=b"
    );
}

#[test]
fn a_cut_keeps_the_start_of_nested_data_and_says_so() {
    let data = json!({ "total": 99, "rows": vec!["0123456789"; 99], "last": true });
    let result =
        parse(&result_text(json!({ "result": { "outcome": "done" }, "json": data.to_string(), "limit": 120 })));

    assert_eq!(
        result,
        json!({ "outcome": "done", "data": { "total": 99, "rows": ["0123456789", "0123456789", "0123456789"] }, "truncated": [{ "field": "data" }] })
    );
}
