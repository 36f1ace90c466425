//! Rows as CSV text: secrets out, and no cell that a spreadsheet would run.

use std::borrow::Cow;

use serde::Deserialize;

use super::redaction::{Known, Redaction};
use crate::formulas::{escaped, is_negative_number};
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
            }
            let mut prefixed = runs_on(&row);
            for cell in row.iter().take(columns.len()) {
                let text = if std::mem::take(&mut prefixed) { format!("'{}", text(cell)?).into() } else { text(cell)? };
                writer.write_field(text.as_bytes())?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.flush().map_err(csv::Error::from)?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    }
}

fn text(cell: &Json) -> Result<Cow<'_, str>, Error> {
    Ok(match cell {
        Json::Null => "".into(),
        Json::Number(text) => text.into(),
        Json::Text(text) => escaped(text)?,
        other => escaped(&other.to_string())?.into_owned().into(),
    })
}

/// Split on semicolons, a line's first cell runs on into the others: "-1,5+…" is a formula where 1,5 is a number.
fn runs_on(row: &[Json]) -> bool {
    let [Json::Text(first) | Json::Number(first), rest @ ..] = row else { return false };
    is_negative_number(first) && rest.iter().any(|cell| cell.to_string().contains(['(', '|', '!']))
}
