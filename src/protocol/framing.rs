//! The JSON of replies.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::era::{self, Era};
use super::fault::Fault;
use crate::json::Json;
use crate::results::Links;
use crate::view;

/// What the server says about itself.
#[derive(Debug, Deserialize)]
pub struct Identity {
    name: String,
    version: String,
    instructions: String,
}

#[derive(Serialize)]
struct Success<'a, T> {
    jsonrpc: &'static str,
    id: &'a Json,
    result: Stamped<T>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stamped<T> {
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    result_type: Option<&'static str>,
    #[serde(rename = "_meta", skip_serializing_if = "Map::is_empty")]
    meta: Map<String, Value>,
}

#[derive(Serialize)]
struct Failure<'a> {
    jsonrpc: &'static str,
    // An unreadable id is left out: `null` fails every revision's schema.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Json>,
    error: &'a Fault,
}

#[derive(Serialize)]
struct EmptyList {
    tools: [(); 0],
    #[serde(flatten)]
    caching: Option<Caching>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Caching {
    ttl_ms: u32,
    cache_scope: &'static str,
}

/// What a caller is offered depends on who they are, and can change at any moment.
const UNCACHED: Caching = Caching { ttl_ms: 0, cache_scope: "private" };

impl Identity {
    pub fn success(&self, id: &Json, era: Era, result: impl Serialize) -> serde_json::Result<String> {
        self.frame(id, era, "complete", result, None)
    }

    pub fn linked_success(
        &self,
        id: &Json,
        era: Era,
        result: impl Serialize,
        links: Option<Links>,
    ) -> serde_json::Result<String> {
        self.frame(id, era, "complete", result, links)
    }

    /// `listed` is what `Catalog::list` gave, which is too long to be read again. `None` for any other answer.
    pub fn tool_list(&self, id: &Json, era: Era, listed: &str) -> Option<serde_json::Result<String>> {
        let tools = listed.strip_prefix('{')?.strip_suffix('}').filter(|member| member.starts_with(r#""tools":["#))?;
        let empty = self.success(id, era, EmptyList { tools: [], caching: (era == Era::Modern).then_some(UNCACHED) });
        Some(empty.map(|frame| frame.replacen(r#""tools":[]"#, tools, 1)))
    }

    pub fn input_required(&self, id: &Json, result: Value) -> serde_json::Result<String> {
        self.frame(id, Era::Modern, "input_required", result, None)
    }

    fn frame(
        &self,
        id: &Json,
        era: Era,
        kind: &'static str,
        result: impl Serialize,
        links: Option<Links>,
    ) -> serde_json::Result<String> {
        let result_type = (era == Era::Modern).then_some(kind);
        let server = result_type.map(|_| ("io.modelcontextprotocol/serverInfo".to_owned(), self.info()));
        let meta = server.into_iter().chain(links.map(|links| (view::LINKS_KEY.to_owned(), json!(links)))).collect();
        serde_json::to_string(&Success { jsonrpc: "2.0", id, result: Stamped { result, result_type, meta } })
    }

    pub fn initialized(&self, version: &str) -> Value {
        json!({
            "protocolVersion": version,
            "capabilities": capabilities(),
            "serverInfo": self.info(),
            "instructions": self.instructions,
        })
    }

    pub fn discovered(&self) -> Value {
        json!({
            "supportedVersions": era::ALL,
            "capabilities": capabilities(),
            "instructions": self.instructions,
            "ttlMs": UNCACHED.ttl_ms,
            "cacheScope": UNCACHED.cache_scope,
        })
    }

    fn info(&self) -> Value {
        json!({ "name": self.name, "version": self.version })
    }
}

fn capabilities() -> Value {
    json!({ "tools": {}, "resources": {}, "extensions": { view::EXTENSION: {} } })
}

pub fn failure(id: Option<&Json>, error: &Fault) -> serde_json::Result<String> {
    serde_json::to_string(&Failure { jsonrpc: "2.0", id, error })
}
