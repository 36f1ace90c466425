use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::redaction::{Known, Redaction};
use super::rows::Rows;
use super::{budget, integers, script};
use crate::json::Json;
use crate::{Error, Secrets};

/// The fields that hold the app's own words.
const APP_OUTPUT: [&str; 10] =
    ["flash", "data", "redirect_to", "text", "file", "error", "details", "validation_errors", "url", "comments"];

const UNSAFE_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// What the host saw of one call. It is a failure if `result` has a `code`.
#[derive(Debug, Deserialize)]
pub struct Report {
    result: Json,
    /// A JSON response, still as text so that its numbers stay exact.
    json: Option<String>,
    /// A JavaScript response.
    script: Option<String>,
    /// A binary download, in Base64.
    blob: Option<String>,
    /// Where a read keeps its rows.
    rows: Option<Rows>,
    #[serde(default)]
    secrets: Known,
    limit: Option<usize>,
}

/// A result with its secrets out and its size cut. The host stores this, so its fields must keep their meaning.
#[derive(Debug, Deserialize, Serialize)]
pub struct Finished {
    result: Json,
    blob: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult {
    content: Vec<Value>,
    // Some clients validate this even on a failure, so a failure has only text.
    #[serde(skip_serializing_if = "Option::is_none")]
    structured_content: Option<Box<RawValue>>,
    is_error: bool,
}

impl Report {
    pub fn finish(self, secrets: &Secrets) -> Result<Finished, Error> {
        let Self { mut result, json, script, blob, rows, secrets: known, limit } = self;
        if let (Json::Object(members), Some(json)) = (&mut result, json) {
            match Json::parse_from_host(&json) {
                Ok(data) => members.insert("data".to_owned(), data),
                // Its keys cannot be read, so its secrets could not be filtered.
                Err(error) => {
                    members.insert("data_error".to_owned(), Json::Text(format!("The response is left out: {error}.")))
                }
            };
        }
        if let (Json::Object(members), Some(text)) = (&mut result, script.as_deref().and_then(script::alerts)) {
            members.insert("text".to_owned(), Json::Text(text));
        }
        let redaction = Redaction::new(secrets, known)?;
        if let Some(Json::Text(text)) = result.get_mut("file").and_then(|file| file.get_mut("text")) {
            redaction.apply_within(text);
        }
        for field in APP_OUTPUT {
            if let Some(value) = result.get_mut(field) {
                redaction.apply(value);
            }
        }
        if result.get("nested").is_some() {
            redaction.apply_to_form(&mut result);
        }
        integers::quote_unsafe(&mut result);
        match (rows, limit) {
            (Some(rows), limit) => rows.finish(&mut result, &redaction, limit.unwrap_or(usize::MAX)),
            (None, Some(limit)) => budget::fit(&mut result, limit),
            (None, None) => {}
        }

        Ok(Finished { result, blob })
    }
}

impl Finished {
    pub fn replayed(mut self) -> Self {
        if let Json::Object(members) = &mut self.result {
            members.insert("replayed".to_owned(), Json::Bool(true));
        }
        self
    }

    pub fn frame(self) -> Result<ToolResult, Error> {
        let Self { result, blob } = self;
        let is_error = result.get("code").is_some();
        let text = serde_json::value::to_raw_value(&result)?;
        let mut content = vec![json!({ "type": "text", "text": text.get() })];
        content.extend(blob.zip(result.get("file")).map(|(blob, file)| embedded_resource(file, blob)));
        Ok(ToolResult { content, structured_content: (!is_error).then_some(text), is_error })
    }
}

fn embedded_resource(file: &Json, blob: String) -> Value {
    let text = |key| file.get(key).and_then(Json::as_str).unwrap_or_default();
    let uri = format!("download:{}", utf8_percent_encode(text("name"), UNSAFE_IN_URI));
    json!({ "type": "resource", "resource": { "uri": uri, "mimeType": text("type"), "blob": blob } })
}
