use serde_json::{Value, json};

use crate::support::{exchange, parse};

const MODERN: &str = "2026-07-28";

fn send(body: &Value, headers: Value) -> (u16, Value) {
    let (status, reply) = exchange(body.to_string().as_bytes(), headers, &json!({ "tools": [] }));
    (status, if reply.is_empty() { Value::Null } else { parse(&reply) })
}

fn refusal(body: &Value, headers: Value) -> (u16, i64) {
    let (status, reply) = send(body, headers);
    (status, reply["error"]["code"].as_i64().unwrap())
}

fn legacy(method: &str) -> Value {
    json!({ "jsonrpc": "2.0", "id": 0, "method": method })
}

fn modern(method: &str, version: &str) -> (Value, Value) {
    let mut body = legacy(method);
    body["params"] = json!({ "_meta": {
        "io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {},
    } });
    (body, json!({ "protocol_version": version, "method": format!(" {method} ") }))
}

#[test]
fn only_modern_results_are_stamped() {
    let (body, headers) = modern("tools/list", MODERN);
    let result = &send(&body, headers).1["result"];

    assert_eq!(
        [&result["resultType"], &result["ttlMs"], &result["cacheScope"]],
        [&json!("complete"), &json!(0), &json!("private")]
    );
    assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "test");
    assert_eq!(send(&legacy("tools/list"), json!({})).1["result"], json!({ "tools": [] }));
}

#[test]
fn a_list_is_framed_whatever_the_id_holds() {
    let id = json!(r#""tools":[]"#);
    let request = json!({ "jsonrpc": "2.0", "id": id, "method": "tools/list" }).to_string();
    let reply = |answer: Value| parse(&exchange(request.as_bytes(), json!({}), &answer).1);
    let listed = json!({ "tools": [{ "name": "x" }] });

    assert_eq!(reply(listed.clone()), json!({ "jsonrpc": "2.0", "id": id, "result": listed }));
    assert_eq!(reply(json!("fault"))["error"]["code"], -32603);
}

#[test]
fn outside_http_a_modern_request_needs_no_headers_but_still_a_known_version() {
    let ask = |version| send(&modern("tools/list", version).0, Value::Null).1;

    assert_eq!(ask(MODERN)["result"]["resultType"], "complete");
    assert_eq!(ask("2099-01-01")["error"]["code"], -32022);
}

#[test]
fn each_era_has_its_own_methods() {
    for method in ["initialize", "ping", "logging/setLevel"] {
        let (body, headers) = modern(method, MODERN);
        assert_eq!(refusal(&body, headers), (404, -32601));
    }
    assert_eq!(refusal(&legacy("server/discover"), json!({})), (200, -32601));
    let (body, headers) = modern("server/discover", MODERN);
    assert_eq!(send(&body, headers).1["result"]["supportedVersions"].as_array().unwrap().len(), 4);
}

#[test]
fn a_modern_request_needs_meta_then_headers_then_a_known_version() {
    let (body, _) = modern("tools/list", MODERN);
    assert_eq!(refusal(&legacy("tools/list"), json!({ "protocol_version": MODERN })), (400, -32602));
    assert_eq!(refusal(&body, json!({})), (400, -32020));
    assert_eq!(refusal(&body, json!({ "protocol_version": "2025-11-25", "method": "tools/list" })), (400, -32020));
    assert_eq!(refusal(&body, json!({ "protocol_version": MODERN, "method": "Tools/List" })), (400, -32020));

    let (body, headers) = modern("tools/list", "2099-01-01");
    let (status, reply) = send(&body, headers);
    assert_eq!((status, &reply["error"]["code"]), (400, &json!(-32022)));
    assert_eq!(reply["error"]["data"], json!({ "supported": [MODERN], "requested": "2099-01-01" }));
}

#[test]
fn a_tool_name_header_may_be_base64() {
    let (mut body, mut headers) = modern("tools/call", MODERN);
    body["params"]["name"] = json!("é");
    let mut status = |name: &str| {
        headers["name"] = json!(name);
        exchange(
            body.to_string().as_bytes(),
            headers.clone(),
            &json!({ "unknown_tool": { "known": [], "read_only": false } }),
        )
        .0
    };

    assert_eq!(["=?base64?w6k=?=", "=?base64?w6?=", "e"].map(&mut status), [200, 400, 400]);
}

#[test]
fn an_unknown_legacy_version_is_refused_except_by_initialize() {
    assert_eq!(refusal(&legacy("ping"), json!({ "protocol_version": "yesterday" })), (400, -32022));
    assert_eq!(send(&legacy("initialize"), json!({ "protocol_version": "2024-11-05" })).0, 200);
}

#[test]
fn only_the_oldest_revision_has_batches() {
    let batch = json!([legacy("ping"), { "jsonrpc": "2.0", "method": "notifications/initialized" }]);
    assert_eq!(send(&batch, json!({ "protocol_version": "2025-03-26" })).1.as_array().unwrap().len(), 1);
    assert_eq!(refusal(&batch, json!({ "protocol_version": "2025-06-18" })), (400, -32600));

    let too_many = json!(vec![legacy("ping"); 51]);
    for refused in [json!([]), json!([legacy("initialize")]), json!([legacy("ping"), 1]), too_many] {
        assert_eq!(refusal(&refused, json!({})), (400, -32600));
    }
}

#[test]
fn notifications_and_responses_get_no_body() {
    let notification = json!({ "jsonrpc": "2.0", "method": "notifications/cancelled" });
    for body in [json!([notification]), notification, json!({ "jsonrpc": "2.0", "id": 1, "result": {} })] {
        assert_eq!(send(&body, json!({})), (202, Value::Null));
    }
}

#[test]
fn an_id_is_echoed_exactly_or_left_out() {
    let body = br#"{"jsonrpc":"2.0","id":123456789012345678901234567890,"method":"ping"}"#;
    assert!(exchange(body, json!({}), &Value::Null).1.contains(r#""id":123456789012345678901234567890,"#));
    assert_eq!(send(&json!({ "id": "a", "method": "ping" }), json!({})).1["id"], "a");

    let body = br#"{"jsonrpc":"2.0","id":1.0,"method":"ping"}"#;
    assert!(exchange(body, json!({}), &Value::Null).1.contains(r#""id":1.0,"result""#));

    for id in [json!(null), json!(1.5), json!(1e-7), json!([1]), json!("a".repeat(300))] {
        let (status, reply) = send(&json!({ "jsonrpc": "2.0", "id": id, "method": "ping" }), json!({}));
        assert_eq!((status, reply.get("id")), (400, None));
    }
}

#[test]
fn malformed_params_are_refused() {
    for (method, params) in [
        ("tools/list", json!({ "cursor": "" })),
        ("tools/list", json!([])),
        ("tools/call", json!({})),
        ("tools/call", json!({ "name": "x", "arguments": [1] })),
        ("tools/call", json!({ "name": "x", "arguments": "[1]" })),
    ] {
        let mut body = legacy(method);
        body["params"] = params;
        assert_eq!(refusal(&body, json!({})), (200, -32602));
    }
}

#[test]
fn nesting_stops_at_32_levels_but_brackets_in_text_do_not_count() {
    let status = |inner: String| {
        let body = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"ping","x":{inner}}}"#);
        exchange(body.as_bytes(), json!({}), &Value::Null).0
    };
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);

    assert_eq!([nested(31), nested(32), format!(r#""\"{}""#, "[".repeat(99))].map(status), [200, 400, 200]);
}
