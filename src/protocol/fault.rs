use serde::Serialize;
use serde_json::{Value, json};

use crate::words::{clip, quote};

/// A JSON-RPC error, with the HTTP status that it travels under.
#[derive(Debug, Clone, Serialize)]
pub struct Fault {
    #[serde(skip)]
    pub status: u16,
    code: i32,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Box<Value>>,
}

impl Fault {
    fn new(status: u16, code: i32, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), data: None }
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn parse_error(reason: &str) -> Self {
        Self::new(400, -32700, format!("The body cannot be read: {reason}."))
    }

    pub fn invalid_request(message: impl Into<String>) -> Self {
        Self::new(400, -32600, message)
    }

    pub fn unknown_method(method: &str) -> Self {
        Self::new(
            200,
            -32601,
            format!(
                "Unknown method {}. This server offers tools, and a resource that draws their results.",
                quote(method)
            ),
        )
    }

    pub fn invalid_params(message: impl Into<String>) -> Self {
        Self::new(200, -32602, message)
    }

    pub fn unknown_resource(uri: &str, code: i32) -> Self {
        let message = format!("Unknown resource {}. The admin's records are read with tools.", quote(uri));
        Self { data: Some(Box::new(json!({ "uri": clip(uri) }))), ..Self::new(200, code, message) }
    }

    pub fn internal() -> Self {
        Self::new(200, -32603, "The server failed. The cause is in the app's error reports.")
    }

    pub fn header_mismatch(header: &str, field: &str) -> Self {
        Self::new(400, -32020, format!("The {header} header must be present and equal to {field}."))
    }

    pub fn unsupported_version(requested: &str, supported: &[&str]) -> Self {
        Self {
            data: Some(Box::new(json!({ "supported": supported, "requested": clip(requested) }))),
            ..Self::new(400, -32022, format!("Unsupported protocol version {}.", quote(requested)))
        }
    }
}
