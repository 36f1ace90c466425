use activeadmin_mcp_core::{match_redirect, read_client};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::parse;

fn matched(address: &str, registered: &str) -> Value {
    parse(&match_redirect(address, &json!([registered]).to_string()).unwrap())
}

fn client(metadata: &Value, url: Option<&str>) -> Value {
    parse(&read_client(metadata.to_string().as_bytes(), url).unwrap())
}

#[test]
fn only_a_loopback_address_may_change_its_port() {
    assert_eq!(matched("http://localhost:9/cb", "http://localhost/cb"), json!({ "host": "localhost", "local": true }));
    assert_eq!(matched("http://[::1]:9", "http://[::1]:8/")["local"], true);
    assert_eq!(
        matched("https://a.example/cb?x=1", "https://a.example/cb?x=1"),
        json!({ "host": "a.example", "local": false })
    );

    for other in ["https://a.example:8/cb", "https://a.example/cb/", "https://a.example/cb?x", "https://a.example/CB"] {
        assert_eq!(matched(other, "https://a.example/cb"), Value::Null, "{other}");
    }
    assert_eq!(matched("http://127.0.0.1/cb", "http://localhost/cb"), Value::Null);
}

#[test]
fn an_address_that_could_run_code_or_hide_its_host_is_refused() {
    let addresses = [
        "javascript:alert(1)",
        "javascript://localhost/%0Aalert(1)",
        "data:text/html,x",
        "http://a.example/",
        "http://localhost.a.example/",
        "http://localhost@a.example/",
        "https://good.example\\@a.example/",
        "https://a.example/#x",
        "https://a.example/\n",
        "https://\u{430}.example/",
        "cursor://other/",
        "/callback",
    ];
    for address in addresses {
        assert_eq!(client(&json!({ "redirect_uris": [address] }), None)["error"], "invalid_redirect_uri", "{address}");
    }
}

#[test]
fn a_document_must_name_itself_and_a_registration_need_not() {
    let url = "https://a.example/client.json";
    let mut metadata = json!({ "client_id": url, "redirect_uris": ["https://b.example/cb"] });

    assert_eq!(client(&metadata, None)["name"], "b.example");
    assert_eq!(client(&metadata, Some(url))["error"], "invalid_client_metadata");
    metadata["client_name"] = json!(" App ");
    assert_eq!(client(&metadata, Some(url))["name"], "App");
    assert_eq!(client(&metadata, Some("https://c.example/client.json"))["error"], "invalid_client_metadata");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn the_host_that_is_shown_is_the_one_that_is_reached(address in r"https://(a\.example|b\.example|[@:/?#\\]|1){1,6}") {
        if let Some(host) = matched(&address, &address)["host"].as_str() {
            let authority = address.trim_start_matches("https://").split(['/', '?', '#', '\\']).next().unwrap();
            prop_assert_eq!(authority.rsplit('@').next().unwrap().split(':').next().unwrap(), host);
        }
    }

    #[test]
    fn any_bytes_get_an_oauth_error(body in any::<Vec<u8>>()) {
        prop_assert!(parse(&read_client(&body, None).unwrap())["error_description"].is_string());
    }
}
