//! Asking the person behind a client for a yes or a no, or to open a page. Only the modern revision can do that
//! statelessly.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::era::{self, Era};
use super::fault::Fault;
use crate::json::Json;

const QUESTION: &str = "confirm";
const FIELD: &str = "ok";
/// Ours are far shorter.
const MAX_STATE_BYTES: usize = 2048;

/// What a call says about confirmation.
#[derive(Debug, Default, Serialize)]
pub struct Elicitation {
    /// Whether the client can show a form.
    offered: bool,
    /// Whether it can open a page.
    opens_pages: bool,
    /// Whether it has been asked already. That is only its own word.
    answered: bool,
    /// Hostile until the host has checked its seal.
    state: Option<String>,
    /// `None` where no usable answer came.
    accepted: Option<bool>,
}

/// What the host wants asked.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Question {
    Form {
        message: String,
        label: String,
        state: String,
    },
    /// It has no state, so no answer to it can count as a yes.
    Page {
        message: String,
        url: String,
    },
}

impl Elicitation {
    pub fn read(era: Era, params: &Json) -> Result<Self, Fault> {
        if era == Era::Legacy {
            return Ok(Self::default());
        }
        let modes = era::capabilities(params).and_then(|all| all.get("elicitation")).and_then(Json::as_object);
        let state = params.get("requestState").map(|state| {
            state.as_str().filter(|state| state.len() <= MAX_STATE_BYTES).map(str::to_owned).ok_or_else(stale_state)
        });
        let answer = params.get("inputResponses").and_then(|answers| answers.get(QUESTION));
        Ok(Self {
            offered: modes.is_some_and(|modes| modes.is_empty() || modes.contains_key("form")),
            opens_pages: modes.is_some_and(|modes| modes.contains_key("url")),
            answered: answer.is_some(),
            state: state.transpose()?,
            accepted: answer.and_then(read_answer),
        })
    }
}

impl Question {
    pub fn result(&self) -> Value {
        let requests = |params: Value| json!({ QUESTION: { "method": "elicitation/create", "params": params } });
        match self {
            Self::Form { message, label, state } => {
                let schema = json!({
                    "type": "object",
                    "properties": { FIELD: { "type": "boolean", "title": label } },
                    "required": [FIELD],
                });
                let params = json!({ "mode": "form", "message": message, "requestedSchema": schema });
                json!({ "requestState": state, "inputRequests": requests(params) })
            }
            Self::Page { message, url } => {
                json!({ "inputRequests": requests(json!({ "mode": "url", "message": message, "url": url })) })
            }
        }
    }
}

pub fn stale_state() -> Fault {
    Fault::invalid_params(
        "requestState is not valid for this call: it is forged, expired, used or for other arguments. \
         Nothing was run. Call again without it.",
    )
}

fn read_answer(answer: &Json) -> Option<bool> {
    match answer.get("action")?.as_str()? {
        "accept" => answer.get("content")?.get(FIELD)?.scalar_text()?.trim().to_lowercase().parse().ok(),
        "decline" | "cancel" => Some(false),
        _ => None,
    }
}
