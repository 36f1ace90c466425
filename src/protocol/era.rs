//! Which revision a message speaks, and what that revision demands of it.

use super::fault::Fault;
use super::headers::Headers;
use crate::json::Json;

pub const MODERN: &str = "2026-07-28";
pub const NEWEST_LEGACY: &str = "2025-11-25";
/// The only revision with batches, and the one assumed without a version header.
pub const OLDEST: &str = "2025-03-26";
pub const LEGACY: [&str; 3] = [NEWEST_LEGACY, "2025-06-18", OLDEST];
pub const ALL: [&str; 4] = [MODERN, LEGACY[0], LEGACY[1], LEGACY[2]];

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";

/// The legacy revisions share one shape, because some clients leave the version header out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Era {
    Legacy,
    Modern,
}

impl Era {
    pub fn of(params: &Json, headers: &Headers) -> Self {
        let modern_header = headers.protocol_version().is_some_and(|version| is_date(version) && version >= MODERN);
        if modern_header || meta(params, VERSION_KEY).is_some() { Self::Modern } else { Self::Legacy }
    }

    pub fn admit(self, method: &str, params: &Json, headers: &Headers) -> Result<(), Fault> {
        match (self, headers.protocol_version()) {
            (Self::Modern, _) => admit_modern(method, params, headers),
            // `initialize` is where the version gets agreed.
            (Self::Legacy, Some(version)) if method != "initialize" && !LEGACY.contains(&version) => {
                Err(Fault::unsupported_version(version, &ALL))
            }
            (Self::Legacy, _) => Ok(()),
        }
    }
}

fn admit_modern(method: &str, params: &Json, headers: &Headers) -> Result<(), Fault> {
    let missing = |key| Fault::invalid_params(format!("params._meta needs \"{key}\".")).with_status(400);
    let version = meta(params, VERSION_KEY).and_then(Json::as_str).ok_or_else(|| missing(VERSION_KEY))?;
    capabilities(params).and_then(Json::as_object).ok_or_else(|| missing(CAPABILITIES_KEY))?;

    if !headers.are_absent() {
        match_headers(version, method, params, headers)?;
    }
    if version != MODERN {
        return Err(Fault::unsupported_version(version, &[MODERN]));
    }
    Ok(())
}

fn match_headers(version: &str, method: &str, params: &Json, headers: &Headers) -> Result<(), Fault> {
    if headers.protocol_version() != Some(version) {
        return Err(Fault::header_mismatch("MCP-Protocol-Version", "the version in params._meta"));
    }
    if headers.method() != Some(method) {
        return Err(Fault::header_mismatch("Mcp-Method", "method"));
    }
    let key = match method {
        "tools/call" => "name",
        "resources/read" => "uri",
        _ => return Ok(()),
    };
    let name = params.get(key).and_then(Json::as_str);
    if name.is_some() && headers.name().as_deref() != name {
        return Err(Fault::header_mismatch("Mcp-Name", &format!("params.{key}")));
    }
    Ok(())
}

pub fn capabilities(params: &Json) -> Option<&Json> {
    meta(params, CAPABILITIES_KEY)
}

fn meta<'a>(params: &'a Json, key: &str) -> Option<&'a Json> {
    params.get("_meta")?.get(key)
}

fn is_date(version: &str) -> bool {
    version.len() == MODERN.len() && version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}
