use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::{SECRETS, SHEET_COLUMNS, import, parse};

/// Each row's attributes, or its problem.
fn rows_of(result: &Value) -> Vec<Value> {
    assert!(result["rows"].is_array(), "{result}");
    let row = |row: &Value| match &row["problem"] {
        Value::Null => parse(row["arguments"].as_str().unwrap())["attributes"].clone(),
        problem => problem.clone(),
    };
    result["rows"].as_array().unwrap().iter().map(row).collect()
}

fn rows(file: &str) -> Vec<Value> {
    rows_of(&import(file.as_bytes(), json!({})))
}

fn refusal(file: &str, settings: Value) -> String {
    let result = import(file.as_bytes(), settings);
    format!("{} {}", result["code"], result["details"]).replace('\\', "")
}

/// One column of a file with semicolons. A problem comes with "!" before it.
fn column(header: &str, cells: &[&str]) -> Vec<String> {
    let lines: Vec<String> = cells.iter().map(|cell| format!("{};", quoted(cell))).collect();
    let value = |row: Value| match row {
        Value::String(problem) => format!("!{problem}"),
        row => {
            row.as_object().unwrap().values().map(|one| one.as_str().map_or(one.to_string(), String::from)).collect()
        }
    };
    rows(&format!("{header};pin\n{}", lines.join("\n"))).into_iter().map(value).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn update(export: &str) -> Value {
    let readable =
        [("name", "text"), ("price", "number"), ("total", "number"), ("created_at", "datetime"), ("data", "opaque")];
    let mut readable: Vec<Value> =
        readable.iter().map(|(name, family)| json!({ "name": name, "family": family })).collect();
    readable.push(json!({ "name": "Standing", "family": "text", "drawn": true }));
    json!({ "key": [{ "name": "id", "family": "integer" }], "readable": readable, "found": { "exports": [export] } })
}

/// Each sheet has its name, and its rows of cells as [type, value, format].
fn workbook(sheets: &[(&str, Value)], from_1904: bool) -> Value {
    let mut formats = Vec::new();
    let mut cell = |(place, cell): (usize, &Value)| {
        formats.push(cell[2].as_str().unwrap_or_default().to_owned());
        let (kind, value) = if cell.is_string() { (&json!("s"), cell) } else { (&cell[0], &cell[1]) };
        json!([place, kind, value, formats.len() - 1])
    };
    let mut all = Vec::new();
    for (name, rows) in sheets {
        let rows = rows.as_array().unwrap().iter().zip(1..);
        let rows: Value = rows
            .map(|(row, line)| {
                json!([line, Value::from_iter(row.as_array().unwrap().iter().enumerate().map(&mut cell))])
            })
            .collect();
        all.push(json!({ "name": name, "rows": rows }));
    }
    json!({ "workbook": { "from1904": from_1904, "formats": formats, "sheets": all } })
}

#[test]
fn reads_a_file_as_people_save_it() {
    let clean = [json!({ "name": "Lovelace, Ada", "hours": "3" }), json!({ "name": "007" })];
    for file in [
        "name,hours\n\"Lovelace, Ada\",3\n007,\n",
        "\u{feff}Full Name *;HOURS \r\nLovelace, Ada;3\r\n;\r\n\r\n007;\r\n;;",
        "sep=;\nname;hours\nLovelace, Ada;3.0\nname;hours\n007;",
        "\"Crew\" of 2025, by name\n\n\tname\thours\r\tLovelace, Ada \t 3\r\t007",
        "hours, name\n3, \"Lovelace, Ada\" \n, 007",
    ] {
        assert_eq!(rows(file), clean, "{file}");
    }
}

#[test]
fn numbers_lines_as_an_editor_does() {
    let result = import(b"Crew\r\n\r\nname,hours\r\n\"a\r\nb\",1\r\n\r\nc,2\rd,3\n", json!({}));
    let lines: Vec<&Value> = result["rows"].as_array().unwrap().iter().map(|row| &row["line"]).collect();
    assert_eq!(lines, [4, 7, 8]);
    assert_eq!(result["notes"], json!(["The header is on line 3; what is above it was left out."]));
}

#[test]
fn refuses_a_file_that_it_cannot_trust() {
    for (file, settings, expected) in [
        ("", json!({}), "file is empty"),
        ("name\n", json!({}), "no rows below its header"),
        ("n\0a\0m\0e\0", json!({}), "CSV UTF-8"),
        ("name,hours\n\"Ada,1\nBea,2\n", json!({}), "Line 2 has a quote"),
        ("name,hours\n\"Big\" Al,1\n", json!({}), "Line 2 has a quote"),
        ("name,huors\nAda,1", json!({}), "Column \"huors\" matches no field of the form. Did you mean \"hours\"?"),
        ("name,Full name\nAda,Bea", json!({}), "are both for name"),
        ("name\nAda", json!({ "columns": { "nmae": null } }), "columns names \"nmae\", which is not in the header"),
        ("Who\nAda", json!({ "columns": { "Who": "nom" } }), "is given \"nom\", which matches no field"),
        ("name\nAda", update(""), "file needs a column \"id\""),
        (
            "name,id\nAda,1",
            json!({ "readable": [{ "name": "id", "family": "integer" }] }),
            "cannot be written in a new record",
        ),
        ("name\na\nb\nc", json!({ "most": 2 }), "\"too_large\""),
    ] {
        let found = refusal(file, settings);
        assert!(found.contains(expected), "{file}: {found}");
    }
    assert!(import(b"name\nRen\xe9e", json!({}))["details"][0].as_str().unwrap().contains("CSV UTF-8"));
    assert_eq!(rows_of(&import(b"name\na\nb", json!({ "most": 2 }))).len(), 2);
}

#[test]
fn takes_the_callers_word_on_columns() {
    let columns = json!({ "columns": { "who": "Full name", "name": null, "": null } });
    assert_eq!(rows_of(&import(b",Who,name\n0,Ada,x", columns)), [json!({ "name": "Ada" })]);
}

#[test]
fn makes_no_record_of_a_line_that_is_none() {
    let found = rows("name,hours\nLovelace, Ada,3\nPrinted today\nTotal,3\nTotal,");
    for (row, expected) in found.iter().zip(["Cell 3 has no header", "has one cell", "looks like a total"]) {
        assert!(row.as_str().unwrap().contains(expected), "{row}");
    }
    assert_eq!(found[3], json!({ "name": "Total" }));
}

#[test]
fn settles_a_number_by_its_column_or_names_it() {
    assert_eq!(column("price", &["1,234", "2.5"]), ["1234", "2.5"]);
    assert_eq!(column("price", &["1,234", "1.234", "2,5"]), ["1.234", "1234", "2.5"]);
    assert_eq!(column("hours", &["1,234", "1,234,567"]), ["1234", "1234567"]);
    for cells in [&["1,234", "7"][..], &["1,234", "2.5", "2,5"]] {
        assert!(
            column("price", cells)[0]
                .starts_with("!Column \"price\" has \"1,234\", which is ambiguous: it could mean 1234 or 1.234")
        );
    }
    assert!(column("price", &["1.234"])[0].contains("ambiguous"));
    assert_eq!(rows("name,price\nAda,1.234")[0]["price"], "1.234");
    assert!(rows("name,hours\nAda,1.000")[0].as_str().unwrap().contains("ambiguous"));
    assert!(!rows("name;pin\nAda;1,234")[0].as_str().unwrap().contains("234"));
}

#[test]
fn reads_numbers_in_any_spelling_and_leaves_the_rest_to_the_form() {
    for (typed, read) in [
        ("1\u{a0}234,50 €", "1234.50"),
        ("1'234.5", "1234.5"),
        ("12,34,567.5", "1234567.5"),
        ("(3.5)", "-3.5"),
        ("3.5-", "-3.5"),
        ("\u{2212}３", "-3"),
        ("'-3.5", "-3.5"),
        ("1,5E+03", "1500"),
        ("0,125", "0.125"),
        ("-$5", "-5"),
        ("1,23,4", "1,23,4"),
        ("1.2.3", "1.2.3"),
        ("12 5", "12 5"),
        ("--5", "--5"),
        ("5 kg", "5 kg"),
        ("n/a", "n/a"),
    ] {
        assert_eq!(column("price", &[typed]), [read]);
    }
    assert!(column("price", &["5%"])[0].contains("a percentage"));
    assert!(column("price", &["$5", "€5"])[0].contains("without a currency"));
    assert!(column("hours", &["$5"])[0].contains("without a currency"));
}

#[test]
fn settles_a_date_by_its_column_or_names_it() {
    assert_eq!(column("born_on", &["03/04/2025", "13/04/2025"]), ["2025-04-03", "2025-04-13"]);
    assert_eq!(column("born_on", &["03/04/2025", "4/13/2025"]), ["2025-03-04", "2025-04-13"]);
    assert_eq!(column("born_on", &["03.04.2025", "04/04/2025"]), ["2025-04-03", "2025-04-04"]);
    for cells in [&["03/04/2025", "2025-04-13"][..], &["03/04/2025", "13/04/2025", "04/13/2025"]] {
        assert!(
            column("born_on", cells)[0]
                .contains("\"03/04/2025\", which is ambiguous: it could mean 2025-04-03 or 2025-03-04")
        );
    }
    let notes = |file: &[u8]| import(file, json!({}))["notes"].clone();
    assert_eq!(notes(b"born_on\n03.04.2025"), json!(["Column \"born_on\" was read as day.month.year."]));
    assert_eq!(notes(b"born_on\n03.04.2025\n13.04.2025"), json!([]));
    assert!(column("born_on", &["3/14/55"])[0].contains("without its century"));
    assert!(column("born_on", &["45322"])[0].contains("a number and not a date"));
}

#[test]
fn reads_dates_and_times_in_any_spelling() {
    for typed in [
        "31 Jan 2024",
        "Wed, January 31st, 2024",
        "31-JAN-2024",
        "2024/1/31",
        "20240131",
        "2024年1月31日",
        "2024-01-31 0:00",
    ] {
        assert_eq!(column("born_on", &[typed]), ["2024-01-31"], "{typed}");
    }
    assert_eq!(column("born_on", &["30/02/2024", "soon"]), ["30/02/2024", "soon"]);
    assert_eq!(
        column("seen_at", &["1/31/2024 12:05 AM", "2024-01-31T09:30:15.25+0100", "31 Jan 2024 at 9pm UTC"]),
        ["2024-01-31T00:05:00", "2024-01-31T09:30:15.25+0100", "2024-01-31T21:00:00Z"]
    );
    assert_eq!(column("opens", &["9:30", "12:30:15 p.m.", "13:00 pm", "9"]), ["09:30:00", "12:30:15", "13:00 pm", "9"]);
    let months = json!({ "months": ["Januar", "Februar", "März"] });
    assert_eq!(rows_of(&import("born_on\n3. März 2024".as_bytes(), months))[0]["born_on"], "2024-03-03");
}

#[test]
fn reads_flags_choices_and_lists() {
    assert_eq!(column("active", &["TRUE", "x", "Nein", "0", "maybe"]), ["true", "true", "false", "false", "maybe"]);
    assert_eq!(column("Team", &[" kitchen", "2", "2030", "Garden"]), ["1", "2", "5", "Garden"]);
    assert!(column("Team", &["bar"])[0].contains("could mean 2 or 3"));
    assert!(column("Team", &["1"])[0].contains("could mean 1 or 4"));
    assert_eq!(column("team_id", &["1", "2030", "Kitchen"]), ["1", "2030", "1"]);
    assert_eq!(
        column("tag_ids", &["b,a", "a, b; b", "c, d", "[2, \"a, b\"]", "[]"]),
        [r#"["2","1"]"#, r#"["3","2"]"#, r#"["4"]"#, r#"["2","3"]"#, "[]"]
    );
    assert!(column("tag_ids", &["a, b"])[0].contains("one choice or several"));
}

#[test]
fn asks_for_the_labels_of_a_long_list() {
    let found = json!({ "found": { "options": { "city_id": [{ "value": "9", "label": "Oslo" }] } } });
    let result = import(b"city_id\nOSLO\n12\nAtlantis", found);
    assert_eq!(result["wanted"]["labels"], json!({ "city_id": ["OSLO", "Atlantis"] }));
    let missing = "Column \"city_id\" has \"Atlantis\", which is the label of none of its choices.";
    assert_eq!(rows_of(&result), [json!({ "city_id": "9" }), json!({ "city_id": "12" }), json!(missing)]);
}

#[test]
fn leaves_out_the_cells_that_an_export_gave() {
    let record = "\" a\r\nb \",1.234,12.0,2025-03-04T09:30:15Z,\"{\"\"a\"\":[1]}\",7.0";
    let settings = update(&format!("\u{feff}id,name,price,total,created_at,data,Standing\n1,{record}\n2,{record}\n"));
    let file = "id;name;price;total;created_at;data;Standing\n1.0;\" a\nb \";1.234;12;2025-03-04 09:30:15 UTC;{\"a\": [1]};7\n\
                2;'=1;;13;;;\n2;;;;;;Old\n;x;;;;;";
    let result = import(file.as_bytes(), settings.clone());
    let found = rows_of(&result);
    assert_eq!(found[..2], [json!({}), json!({ "name": "=1", "total": "13" })]);
    assert!(found[2].as_str().unwrap().starts_with("Column \"Standing\" cannot be written"));
    assert!(found[3].as_str().unwrap().contains("no record to update"));
    assert_eq!([0, 1, 2].map(|row| result["rows"][row]["unchanged"] == true), [true, false, false]);
    assert_eq!(result["wanted"]["ids"], json!(["1", "2"]));
    assert!(result["notes"][0].as_str().unwrap().contains("as on line 4"));

    let mut shared = settings;
    shared["shared"] = json!(["price"]);
    assert_eq!(rows_of(&import(b"id,price\n1,1.234", shared)), [json!({ "price": "1.234" })]);
}

#[test]
fn reads_a_workbooks_cells_as_it_shows_them() {
    let read = |header: &str, cell: Value, from_1904| {
        let row = rows_of(&import(b"", workbook(&[("A", json!([[header], [cell]]))], from_1904))).remove(0);
        row.as_str().or(row[header].as_str()).unwrap().to_owned()
    };
    for (header, cell, expected) in [
        ("price", json!(["n", "0.30000000000000004"]), "0.3"),
        ("price", json!(["n", "1.234", "#,##0.00 \"days\";[Red]-0"]), "1.234"),
        ("price", json!(["n", "1.5E-3", "General"]), "0.0015"),
        ("name", json!(["n", "4.4771234567E+10"]), "44771234567"),
        ("name", json!(["n", "7", "000"]), "007"),
        ("name", json!(["n", "0.07", "0%"]), "7%"),
        ("name", json!(["s", "a_x000D_\nb_x005F_x000D_"]), "a\nb_x000D_"),
        ("born_on", json!(["n", "45720", "[$-409]m/d/yy"]), "2025-03-04"),
        ("born_on", json!(["n", "59", "d-mmm"]), "1900-02-28"),
        ("seen_at", json!(["n", "45720.39600694444", "yyyy\\-mm\\-dd hh:mm"]), "2025-03-04T09:30:15"),
        ("opens", json!(["n", "0.75", "h:mm AM/PM"]), "18:00:00"),
        ("active", json!(["b", "0"]), "false"),
    ] {
        assert_eq!(read(header, cell, false), expected);
    }
    assert_eq!(read("born_on", json!(["n", "44258", "m/d/yyyy"]), true), "2025-03-04");
    for (cell, expected) in
        [(json!(["e", "#N/A"]), "error"), (json!(["f", ""]), "formula"), (json!(["n", "1.2E+17"]), "15 digits")]
    {
        assert!(read("name", cell, false).contains(expected));
    }
}

#[test]
fn reads_the_one_sheet_that_is_for_the_form() {
    let (notes, crew) = (json!([["Read me"], ["Name"], ["x"]]), json!([["name", "hours"], ["Ada", "3"]]));
    let result = import(b"", workbook(&[("Notes", notes), ("Crew", crew.clone())], false));
    assert_eq!(rows_of(&result), [json!({ "name": "Ada", "hours": "3" })]);
    assert_eq!(result["notes"], json!(["Only the sheet \"Crew\" was read."]));
    assert!(refusal("", workbook(&[("May", crew.clone()), ("June", crew)], false)).contains("\"May\" and \"June\""));
}

/// As an export has it, in quotes that any separator respects.
fn escaped(text: &str) -> String {
    let line = SECRETS.csv(&json!([[text]]).to_string(), r#"{"columns": ["value"]}"#).unwrap();
    let cell = line.strip_suffix('\n').unwrap();
    if cell.starts_with('"') { cell.to_owned() } else { quoted(cell) }
}

fn grouped(whole: u32, mark: &str) -> String {
    if whole < 1000 { whole.to_string() } else { format!("{}{mark}{:03}", grouped(whole / 1000, mark), whole % 1000) }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_comes_back_as_it_was_written(
        texts in prop::collection::vec("['=+@\"0;,|é-][ -~\n\t]{0,8}[!-~]", 1..5),
        separator in "[,;\t|]",
        end in "\n|\r\n|\r",
    ) {
        let lines: Vec<String> = texts.iter().map(|text| format!("{}{separator}1", escaped(text))).collect();
        let expected: Vec<Value> = texts.iter().map(|text| json!({ "name": text, "hours": "1" })).collect();
        prop_assert_eq!(rows(&format!("name{separator}hours{end}{}", lines.join(&end))), expected);
    }

    #[test]
    fn an_exported_text_is_never_a_change(text in "[' =\t\r\n\",;a-]{0,8}") {
        let file = format!("id,name\n1,{}\n", escaped(&text));
        prop_assert_eq!(rows_of(&import(file.as_bytes(), update(&file))), [json!({})]);
    }

    #[test]
    fn a_number_is_read_rightly_or_called_ambiguous(
        numbers in prop::collection::vec((prop_oneof![0..2000_u32, any::<u32>()], "([0-9]{1,4})?"), 1..4),
        (point, mark) in prop::sample::select(vec![(".", ","), (",", "."), (",", " "), (".", ""), (",", "")]),
    ) {
        let spell = |point: &str, mark| -> Vec<String> {
            let one = |(whole, fraction): &(u32, String)| format!("{}{point}{fraction}", grouped(*whole, mark));
            numbers.iter().map(|number| one(number).trim_end_matches(point).to_owned()).collect()
        };
        let typed = spell(point, mark);
        let read = column("price", &typed.iter().map(String::as_str).collect::<Vec<_>>());
        for (read, meant) in read.iter().zip(spell(".", "")) {
            prop_assert!(*read == meant || read.contains("ambiguous"), "{:?}: {}", typed, read);
        }
    }

    #[test]
    fn a_date_is_read_rightly_unless_no_day_of_its_column_is_past_the_twelfth(
        dates in prop::collection::vec((1900..2100_u32, 1..=12_u32, 1..=28_u32), 1..4),
        day_first: bool,
    ) {
        let typed: Vec<String> = dates.iter().map(|(y, m, d)| if day_first { format!("{d}/{m}/{y}") } else { format!("{m}/{d}/{y}") }).collect();
        let settled = dates.iter().any(|(_, _, day)| *day > 12);
        for (read, (y, m, d)) in column("born_on", &typed.iter().map(String::as_str).collect::<Vec<_>>()).iter().zip(&dates) {
            let meant = format!("{y}-{m:02}-{d:02}");
            prop_assert!(if settled || m == d { *read == meant } else { read.contains("ambiguous") }, "{}", read);
        }
    }

    #[test]
    fn any_file_gives_rows_or_a_reason(body in "([0-9a-c,;\" ./:'\r\n-]|é|１|2025){0,60}") {
        for file in [body.clone(), format!("{SHEET_COLUMNS}\n{body}")] {
            let result = import(file.as_bytes(), json!({}));
            prop_assert!(result["rows"][0].is_object() != result["details"][0].is_string());
        }
    }
}
