//! Asking the person behind a client for a yes or a no, which only the modern revision can do statelessly.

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
    /// Hostile until the host has checked its seal.
    state: Option<String>,
    /// `None` where no usable answer came.
    accepted: Option<bool>,
}

/// What the host wants asked.
#[derive(Debug, Deserialize)]
pub struct Question {
    message: String,
    label: String,
    state: String,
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
        Ok(Self {
            offered: modes.is_some_and(|modes| modes.is_empty() || modes.contains_key("form")),
            state: state.transpose()?,
            accepted: params.get("inputResponses").and_then(|answers| answers.get(QUESTION)).and_then(read_answer),
        })
    }
}

impl Question {
    pub fn result(&self) -> Value {
        let schema = json!({
            "type": "object",
            "properties": { FIELD: { "type": "boolean", "title": self.label } },
            "required": [FIELD],
        });
        let params = json!({ "mode": "form", "message": self.message, "requestedSchema": schema });
        json!({
            "requestState": self.state,
            "inputRequests": { QUESTION: { "method": "elicitation/create", "params": params } },
        })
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
