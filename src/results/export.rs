//! Rows as CSV text: secrets out, and no cell that a spreadsheet would run.

use std::borrow::Cow;

use serde::Deserialize;

use super::redaction::{Known, Redaction};
use crate::json::Json;
use crate::{Error, Secrets};

#[derive(Deserialize)]
struct Export {
    columns: Vec<Cell>,
    #[serde(default)]
    secrets: Known,
}

/// What a column's cells are.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Cell {
    /// An attribute, which is given as a read gives it.
    Value,
    /// Text that the app made, which may quote a secret.
    Text,
    Revealed,
}

impl Secrets {
    /// `rows` is a list of lists of cells.
    pub fn csv(&self, rows: &str, export: &str) -> Result<String, Error> {
        let Export { columns, secrets } = serde_json::from_str(export)?;
        let redaction = Redaction::new(self, secrets)?;
        let mut writer = csv::Writer::from_writer(Vec::with_capacity(rows.len()));
        for mut row in serde_json::from_str::<Vec<Vec<Json>>>(rows)? {
            for (cell, kind) in row.iter_mut().zip(&columns) {
                match kind {
                    Cell::Value => redaction.apply_to_keys(cell),
                    Cell::Text => redaction.apply(cell),
                    Cell::Revealed => {}
                }
                writer.write_field(text(cell).as_bytes())?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.flush().map_err(csv::Error::from)?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    }
}

fn text(cell: &Json) -> Cow<'_, str> {
    match cell {
        Json::Null => "".into(),
        Json::Text(text) if looks_like_a_formula(text) => format!("'{text}").into(),
        Json::Text(text) | Json::Number(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// Text that has the prefix already gets another, so that an import can always take one off.
fn looks_like_a_formula(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let negative_number = text.strip_prefix('-').is_some_and(|rest| rest.splitn(2, '.').all(is_digits));
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']) && !negative_number
}
