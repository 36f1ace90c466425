use proptest::prelude::*;
use serde_json::json;

use crate::support::SECRETS;

fn read_back(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn only_the_apps_text_is_searched_for_secret_values() {
    let rows = json!([["sesame", "open sesame", { "token": "abc", "n": 1 }, { "token": "abc" }, null, 1.5, true]]);
    let export = json!({ "columns": ["value", "text", "value", "revealed", "value", "value", "value"],
                         "secrets": { "values": ["sesame"] } });
    let csv = SECRETS.csv(&rows.to_string(), &export.to_string()).unwrap();

    let expected =
        ["sesame", "open [FILTERED]", r#"{"token":"[FILTERED]","n":1}"#, r#"{"token":"abc"}"#, "", "1.5", "true"];
    assert_eq!(read_back(&csv), [expected]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_cell_is_no_formula_and_loses_nothing(text in "['=+@\t\r\n\",.1a -]{0,6}") {
        let csv = SECRETS.csv(&json!([[1, text]]).to_string(), r#"{"columns": ["value", "value"]}"#).unwrap();
        let cell = read_back(&csv)[0][1].clone();
        let starts_a_formula = |text: &str| text.starts_with(['=', '+', '-', '@', '\t', '\r']);

        prop_assert!(!starts_a_formula(&cell) || cell.parse::<f64>().is_ok());
        let prefixed = cell.starts_with('\'') && starts_a_formula(cell.trim_start_matches('\''));
        prop_assert_eq!(if prefixed { cell.strip_prefix('\'').unwrap() } else { &cell }, text);
    }
}
