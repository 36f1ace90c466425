//! Feeds the core's entry point that `ENTRY` names. A panic, or a reply that is not JSON, is a finding.
#![no_main]

#[allow(dead_code)]
#[path = "../tests/core/support.rs"]
mod support;

use std::sync::LazyLock;

use activeadmin_mcp_core::{Catalog, match_redirect, plan_items, read_client, reverse_children};
use serde_json::{Value, json};
use support::{SECRETS, SHEET_COLUMNS, check, exchange, fill_with, import, parse, plan_for, result_text, tool_with};

static ENTRY: LazyLock<String> = LazyLock::new(|| std::env::var("ENTRY").unwrap());
static TOOL: LazyLock<Catalog> = LazyLock::new(|| {
    tool_with(json!({
        "title": { "format": "date_time" }, "price": { "type": "number", "minimum": 0 }, "done": { "type": "boolean" },
        "state": { "enum": ["open", "on_hold"] }, "tag_ids": { "type": "array", "items": "integer" },
        "lines": { "type": "object", "params": { "title": {} } },
    }))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match ENTRY.as_str() {
        "exchange" => {
            let (_, reply) = exchange(bytes, json!({}), &json!({ "unknown_tool": ["query"] }));
            assert!(reply.is_empty() || serde_json::from_str::<&serde_json::value::RawValue>(&reply).is_ok());
        }
        "oauth" => {
            let text = String::from_utf8_lossy(bytes);
            parse(&read_client(bytes, None).unwrap());
            parse(&match_redirect(&text, &json!([text]).to_string()).unwrap());
        }
        "sheet" => {
            let text = String::from_utf8_lossy(bytes);
            let parts: Vec<&str> = text.split(',').collect();
            let cells: Vec<Value> = parts.iter().enumerate().map(|(at, part)| json!([at % 9, "n", part, at])).collect();
            let header: Vec<Value> =
                SHEET_COLUMNS.split(',').enumerate().map(|(at, name)| json!([at, "s", name, 0])).collect();
            let sheets = json!([{ "name": "A", "rows": [[1, header], [2, cells]] }]);
            let workbook = json!({ "from1904": bytes.len().is_multiple_of(2), "formats": parts, "sheets": sheets });
            import(bytes, json!({}));
            import(format!("{SHEET_COLUMNS}\n{text}").as_bytes(), json!({}));
            import(b"", json!({ "workbook": workbook }));
        }
        // The exchange lets only an object of modest depth through to the rest.
        entry => {
            let modest = bytes.iter().filter(|byte| b"[{".contains(byte)).count() < 24;
            if let Some(object) = serde_json::from_slice(bytes).ok().filter(|value: &Value| modest && value.is_object())
            {
                feed(entry, object);
            }
        }
    }
});

fn feed(entry: &str, object: Value) {
    let text = object.to_string();
    match entry {
        "check" => drop(check(&TOOL, &text)),
        "declare" => drop(tool_with(object).manifest().unwrap()),
        "plan" => {
            let names: Vec<&String> = object.as_object().unwrap().keys().collect();
            plan_for(
                json!({ "q": object, "order": names.first(), "fields": names, "group_by": names, "metrics": names }),
            );
        }
        "fill" => drop(fill_with(&object)),
        "items" => {
            parse(&plan_items(&json!({ "shared": text, "rows": [text] }).to_string()).unwrap());
            parse(&reverse_children(&json!([object, [object]]).to_string()).unwrap());
        }
        "results" => {
            SECRETS.conceal(&text, "{}").unwrap();
            let report =
                json!({ "result": { "flash": object }, "json": text, "secrets": { "values": ["open"] }, "limit": 200 });
            parse(&result_text(report));
        }
        other => panic!("ENTRY={other} is unknown"),
    }
}
