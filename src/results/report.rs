use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::redaction::{Known, Redaction};
use super::rows::Rows;
use super::{budget, integers, script};
use crate::json::Json;
use crate::{Error, Secrets};

/// The page of each row in the admin, where it has one.
pub type Links = Vec<Option<String>>;

/// What the host saw of one call. It is a failure if `result` has a `code`.
#[derive(Debug, Deserialize)]
pub struct Report {
    result: Json,
    /// The members that are neither redacted nor cut.
    #[serde(default)]
    verbatim: Vec<String>,
    /// Dotted paths that may be cut, in a verbatim member or in the place of a whole one.
    #[serde(default)]
    cut: Vec<String>,
    /// Dotted paths to texts that may be JSON.
    #[serde(default)]
    documents: Vec<String>,
    /// Whether it describes a form.
    #[serde(default)]
    form: bool,
    /// A JSON response, still as text so that its numbers stay exact.
    json: Option<String>,
    /// A JavaScript response.
    script: Option<String>,
    /// A small image, in Base64.
    blob: Option<String>,
    /// Where a read keeps its rows.
    rows: Option<Rows>,
    #[serde(default)]
    links: Links,
    #[serde(default)]
    secrets: Known,
    limit: Option<usize>,
}

/// A result with its secrets out and its size cut. The host stores this, so its fields must keep their meaning.
#[derive(Debug, Deserialize, Serialize)]
pub struct Finished {
    result: Json,
    blob: Option<String>,
    #[serde(skip)]
    links: Links,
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
        let Self {
            mut result,
            verbatim,
            cut,
            documents,
            form,
            json,
            script,
            blob,
            rows,
            mut links,
            secrets: known,
            limit,
        } = self;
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
        for path in &documents {
            if let Some(Json::Text(text)) = budget::field(&mut result, path) {
                redaction.apply_within(text);
            }
        }
        let cuttable = redact(&mut result, &redaction, &verbatim, rows.as_ref(), cut);
        if form {
            redaction.apply_to_form(&mut result);
        }
        integers::quote_unsafe(&mut result);
        match (&rows, limit) {
            (Some(rows), limit) => rows.finish(&mut result, &redaction, &cuttable, limit.unwrap_or(usize::MAX)),
            (None, Some(limit)) => budget::fit(&mut result, &cuttable, limit),
            (None, None) => {}
        }
        links.truncate(rows.map_or(0, |rows| rows.count_in(&result)));
        for link in &mut links {
            link.take_if(|url| is_redacted(url, &redaction));
        }

        Ok(Finished { result, blob, links })
    }
}

fn is_redacted(text: &str, redaction: &Redaction) -> bool {
    let mut redacted = Json::from(text);
    redaction.apply(&mut redacted);
    redacted.as_str() != Some(text)
}

/// Redacts each member that is neither verbatim nor laid out as records. Gives all the paths that may be cut.
fn redact(
    result: &mut Json,
    redaction: &Redaction,
    verbatim: &[String],
    rows: Option<&Rows>,
    mut cut: Vec<String>,
) -> Vec<String> {
    let Json::Object(members) = result else { return cut };
    for (key, value) in members.iter_mut().filter(|(key, _)| !verbatim.contains(key)) {
        if !rows.is_some_and(|rows| rows.lays_out(key)) {
            redaction.apply(value);
        }
        let in_parts = cut.iter().any(|path| path.split('.').next() == Some(key));
        if !in_parts && !rows.is_some_and(|rows| rows.holds_rows(key)) {
            cut.push(key.clone());
        }
    }
    cut
}

impl Finished {
    pub fn replayed(mut self) -> Self {
        if let Json::Object(members) = &mut self.result {
            members.insert("replayed".to_owned(), Json::Bool(true));
        }
        self
    }

    pub fn take_links(&mut self) -> Option<Links> {
        Some(std::mem::take(&mut self.links)).filter(|links| links.iter().any(Option::is_some))
    }

    pub fn frame(self) -> Result<ToolResult, Error> {
        let Self { result, blob, .. } = self;
        let is_error = result.get("code").is_some();
        let text = serde_json::value::to_raw_value(&result)?;
        let mut content = vec![json!({ "type": "text", "text": text.get() })];
        content.extend(blob.zip(result.get("file")).and_then(|(blob, file)| image(file, &blob)));
        Ok(ToolResult { content, structured_content: (!is_error).then_some(text), is_error })
    }
}

/// Some clients reject a whole result that embeds anything else, as one that an earlier version stored may.
fn image(file: &Json, blob: &str) -> Option<Value> {
    let kind = file.get("type")?.as_str().filter(|kind| kind.starts_with("image/"))?;
    Some(json!({ "type": "image", "mimeType": kind, "data": blob }))
}
