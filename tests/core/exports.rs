use std::sync::LazyLock;

use proptest::prelude::*;
use regex::Regex;
use serde_json::{Value, json};

use crate::support::SECRETS;

static MARK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"([;\t\r\n][" ]*)'('*[-+=@])"#).unwrap());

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

fn line(cells: &Value) -> String {
    SECRETS.csv(&json!([cells]).to_string(), r#"{"columns": ["value", "value"]}"#).unwrap()
}

#[test]
fn a_negative_number_does_not_start_a_formula_that_the_next_cell_ends() {
    assert_eq!(line(&json!([-1, "5+SUM(A1)"])), "'-1,5+SUM(A1)\n");
    assert_eq!(line(&json!([-1, "5 apples"])), "-1,5 apples\n");
}

#[test]
fn a_line_of_words_stays_unless_the_next_cell_could_go_on_from_it() {
    assert_eq!(line(&json!(["a\n- b\n-", "c"])), "\"a\n- b\n'-\",c\n");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_cell_is_no_formula_and_loses_nothing(text in "['=+@\t\r\n\",;.1a -]{0,8}") {
        let cell = read_back(&line(&json!([1, text])))[0][1].clone();
        let starts_a_formula = |text: &str| text.starts_with(['=', '+', '-', '@', '\t', '\r']);

        prop_assert!(!starts_a_formula(&cell) || cell.parse::<f64>().is_ok());
        let prefixed = cell.starts_with('\'') && starts_a_formula(cell.trim_start_matches('\''));
        let bare = if prefixed { cell.strip_prefix('\'').unwrap() } else { &cell };
        prop_assert_eq!(MARK.replace_all(bare, "$1$2"), text);
    }

    #[test]
    fn no_other_separator_gives_a_formula_that_calls_anything(text in "['=+@\t\r\n\",;(|a -]{0,8}", separator in "[;\t]") {
        let csv = line(&json!([1, text]));
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator.as_bytes()[0]).has_headers(false).flexible(true);

        for record in reader.from_reader(csv.as_bytes()).records() {
            for cell in &record.unwrap() {
                prop_assert!(!cell.trim_start_matches(' ').starts_with('='), "{csv:?}");
                prop_assert!(!(cell.starts_with(['+', '-', '@']) && cell.contains(['(', '|'])), "{csv:?}");
            }
        }
    }
}
