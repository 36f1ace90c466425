use serde_json::{Value, json};

use crate::support::{parse, result_text};

fn text_of(script: &str) -> Value {
    let report = json!({ "result": {}, "script": script, "secrets": { "values": ["s3cret'value"] } });
    parse(&result_text(report))["text"].clone()
}

#[test]
fn an_alert_is_read_as_the_browser_would_show_it() {
    for (script, text) in [
        ("alert('Already first')", "Already first"),
        (r#"window.alert ( "It\'s \"done\" (twice)\n<\/b>" );"#, "It's \"done\" (twice)\n</b>"),
        (r"alert('\u003c\xe9\u{1F600}\ud83d\ude00')", "<é😀😀"),
        ("alert(`One`); hide(); alert('Two ' + count('x') + ' left')", "One\nTwo … left"),
        ("// it's a comment\nalert('See http://example.com')", "See http://example.com"),
        (r"alert('Key s3cret\'value')", "Key [FILTERED]"),
    ] {
        assert_eq!(text_of(script), text, "{script}");
    }
}

#[test]
fn only_a_call_is_an_alert() {
    for script in [r#"$('#a').html("<a onclick=\"alert('No')\">")"#, "/* alert('No') */", "$('.x').alert('close')"] {
        assert_eq!(text_of(script), Value::Null, "{script}");
    }
    for script in ["myalert('No')", "alert(message)", "alert(", "alert('", ""] {
        assert_eq!(text_of(script), Value::Null, "{script}");
    }
}
