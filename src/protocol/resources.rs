//! The server's one resource, which is the view.

use serde_json::{Value, json};

use super::era::{self, Era};
use super::fault::Fault;
use crate::json::Json;
use crate::view::{EXTENSION, MIME_TYPE, URI};

/// The page is the same for every caller, and changes only with the gem.
const TTL_MS: u32 = 3_600_000;

pub fn list(era: Era) -> Value {
    let view = json!({
        "uri": URI,
        "name": "view",
        "description": "A page that draws results as tables and charts. It holds no data.",
        "mimeType": MIME_TYPE,
        "_meta": presentation(),
    });
    listing(era, "resources", json!([view]))
}

pub fn templates(era: Era) -> Value {
    listing(era, "resourceTemplates", json!([]))
}

pub fn contents(era: Era, page: &str) -> Value {
    listing(era, "contents", json!([{ "uri": URI, "mimeType": MIME_TYPE, "text": page, "_meta": presentation() }]))
}

pub fn check_uri(era: Era, params: &Json) -> Result<(), Fault> {
    match params.get("uri").and_then(Json::as_str) {
        Some(URI) => Ok(()),
        Some(other) => Err(Fault::unknown_resource(other, if era == Era::Modern { -32602 } else { -32002 })),
        None => Err(Fault::invalid_params("params.uri must be a resource's URI.")),
    }
}

/// A legacy client says so only in `initialize`, which a stateless server does not remember.
pub fn may_draw(era: Era, params: &Json) -> bool {
    era == Era::Legacy || era::capabilities(params).and_then(|all| all.get("extensions")?.get(EXTENSION)).is_some()
}

/// Without a `csp`, a client lets the page load nothing.
fn presentation() -> Value {
    json!({ "ui": { "prefersBorder": true } })
}

fn listing(era: Era, key: &str, items: Value) -> Value {
    match era {
        Era::Legacy => json!({ key: items }),
        Era::Modern => json!({ key: items, "ttlMs": TTL_MS, "cacheScope": "public" }),
    }
}
