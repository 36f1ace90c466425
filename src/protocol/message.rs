//! Reading one JSON-RPC message into what it asks for.

use serde::Serialize;

use super::elicitation::Elicitation;
use super::era::{self, Era};
use super::fault::Fault;
use super::headers::Headers;
use super::resources;
use crate::arguments::Decimal;
use crate::json::Json;

/// An id is echoed in the reply, so its size is bounded.
const MAX_ID_BYTES: usize = 256;

#[derive(Debug)]
pub struct Request {
    pub id: Json,
    pub era: Era,
    pub ask: Result<Ask, Fault>,
}

#[derive(Debug)]
pub enum Ask {
    Initialize { version: &'static str },
    Discover,
    Ping,
    Resources,
    ResourceTemplates,
    Host(Work),
}

/// What only the host can answer.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Work {
    List,
    View,
    /// `arguments` stays JSON text, so that the host cannot round a number on the way to the check.
    Call {
        name: String,
        arguments: String,
        elicitation: Elicitation,
        /// Whether the client may draw the result in the view.
        #[serde(skip)]
        drawn: bool,
    },
}

/// A message that is not JSON-RPC, with its id where that much could be read.
#[derive(Debug)]
pub struct Rejection {
    pub id: Option<Box<Json>>,
    pub fault: Fault,
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self { id: None, fault }
    }
}

/// Gives `None` for a message that needs no reply: a notification, or a legacy client's response.
pub fn read(message: &Json, headers: &Headers) -> Result<Option<Request>, Rejection> {
    let members = message.as_object().ok_or_else(|| Fault::invalid_request("A message must be a JSON object."))?;
    let id = members.get("id").map(read_id).transpose()?;
    let reject = |reason: &str| Rejection { id: id.clone().map(Box::new), fault: Fault::invalid_request(reason) };
    if message.get("jsonrpc").and_then(Json::as_str) != Some("2.0") {
        return Err(reject("jsonrpc must be \"2.0\"."));
    }

    let params = message.get("params").unwrap_or(&Json::Null);
    let era = Era::of(params, headers);
    let is_response = members.contains_key("result") || members.contains_key("error");
    let method = match members.get("method") {
        Some(Json::Text(method)) => method,
        None if is_response && era == Era::Legacy => return Ok(None),
        _ => return Err(reject("method must be a string.")),
    };
    Ok(id.map(|id| {
        let ask = era.admit(method, params, headers).and_then(|()| read_ask(era, method, params));
        Request { id, era, ask }
    }))
}

fn read_id(id: &Json) -> Result<Json, Fault> {
    match id {
        Json::Text(text) if text.len() <= MAX_ID_BYTES => Ok(id.clone()),
        Json::Number(text) if text.len() <= MAX_ID_BYTES && is_integer(text) => Ok(id.clone()),
        _ => {
            Err(Fault::invalid_request(format!("id must be a string or an integer, of at most {MAX_ID_BYTES} bytes.")))
        }
    }
}

/// JSON Schema counts 1.0 as one, and clients that hold every number as a float write it so.
fn is_integer(number: &str) -> bool {
    !number.contains(['.', 'e', 'E']) || Decimal::parse(number).is_ok_and(|exact| exact.integer_text().is_some())
}

fn read_ask(era: Era, method: &str, params: &Json) -> Result<Ask, Fault> {
    let ask = match (era, method) {
        (Era::Legacy, "initialize") => Ask::Initialize { version: agreed_version(params) },
        (Era::Legacy, "ping") => Ask::Ping,
        (Era::Modern, "server/discover") => Ask::Discover,
        (_, "tools/list" | "resources/list" | "resources/templates/list") if params.get("cursor").is_some() => {
            return Err(Fault::invalid_params("Unknown cursor. The list comes in one page; send no cursor."));
        }
        (_, "tools/list") => Ask::Host(Work::List),
        (_, "tools/call") => Ask::Host(read_call(era, params)?),
        (_, "resources/list") => Ask::Resources,
        (_, "resources/templates/list") => Ask::ResourceTemplates,
        (_, "resources/read") => resources::check_uri(era, params).map(|()| Ask::Host(Work::View))?,
        (Era::Legacy, _) => return Err(Fault::unknown_method(method)),
        (Era::Modern, _) => return Err(Fault::unknown_method(method).with_status(404)),
    };
    match params {
        Json::Null | Json::Object(_) => Ok(ask),
        _ => Err(Fault::invalid_params("params must be an object.")),
    }
}

fn agreed_version(params: &Json) -> &'static str {
    let wanted = params.get("protocolVersion").and_then(Json::as_str);
    era::LEGACY.into_iter().find(|version| Some(*version) == wanted).unwrap_or(era::NEWEST_LEGACY)
}

fn read_call(era: Era, params: &Json) -> Result<Work, Fault> {
    let name = params.get("name").and_then(Json::as_str);
    let name = name.ok_or_else(|| Fault::invalid_params("params.name must be a tool's name."))?;
    let arguments = match params.get("arguments") {
        None => "{}".to_owned(),
        Some(object @ Json::Object(_)) => object.to_string(),
        Some(Json::Text(text)) if matches!(Json::parse(text), Ok(Json::Object(_))) => text.clone(),
        Some(_) => return Err(Fault::invalid_params("params.arguments must be an object.")),
    };
    let elicitation = Elicitation::read(era, params)?;
    Ok(Work::Call { name: name.to_owned(), arguments, elicitation, drawn: resources::may_draw(era, params) })
}
