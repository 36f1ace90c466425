use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

/// The HTTP headers that the protocol reads.
#[derive(Debug, Default, Deserialize)]
pub struct Headers {
    content_type: Option<String>,
    protocol_version: Option<String>,
    method: Option<String>,
    name: Option<String>,
    #[serde(skip)]
    absent: bool,
}

impl Headers {
    /// For a transport that has none, such as stdio, where a message speaks for itself.
    pub fn absent() -> Self {
        Self { content_type: Some("application/json".to_owned()), absent: true, ..Self::default() }
    }

    pub fn are_absent(&self) -> bool {
        self.absent
    }

    pub fn declare_json(&self) -> bool {
        let media_type = self.content_type.as_deref().and_then(|value| value.split(';').next());
        media_type.is_some_and(|value| value.trim().eq_ignore_ascii_case("application/json"))
    }

    pub fn protocol_version(&self) -> Option<&str> {
        trimmed(&self.protocol_version)
    }

    pub fn method(&self) -> Option<&str> {
        trimmed(&self.method)
    }

    /// `Mcp-Name`, which a client may wrap as `=?base64?…?=`.
    pub fn name(&self) -> Option<String> {
        let name = trimmed(&self.name)?;
        match name.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
            Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok(),
            None => Some(name.to_owned()),
        }
    }
}

fn trimmed(header: &Option<String>) -> Option<&str> {
    header.as_deref().map(str::trim).filter(|value| !value.is_empty())
}
