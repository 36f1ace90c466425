//! Client metadata, from a registration (RFC 7591) or from the document at a `client_id`.

use serde::Serialize;

use super::redirect::Grammar;
use crate::Error;
use crate::json::Json;

const MAX_NAME_CHARACTERS: usize = 100;
const MAX_REDIRECTS: usize = 20;

#[derive(Serialize)]
struct Client {
    name: String,
    redirect_uris: Vec<String>,
}

#[derive(Serialize)]
struct Problem {
    error: &'static str,
    error_description: String,
}

/// A `name` and `redirect_uris`, or an `error` and its `error_description`. `url` is where a document was found.
pub fn read_client(body: &[u8], url: Option<&str>) -> Result<String, Error> {
    Ok(match read(body, url, &Grammar::new()?) {
        Ok(client) => serde_json::to_string(&client)?,
        Err(problem) => serde_json::to_string(&problem)?,
    })
}

fn read(body: &[u8], url: Option<&str>, grammar: &Grammar) -> Result<Client, Problem> {
    let parsed = str::from_utf8(body).ok().and_then(|text| Json::parse(text).ok());
    let metadata = parsed
        .filter(|json| json.as_object().is_some())
        .ok_or_else(|| invalid("The metadata must be a JSON object."))?;
    if url.is_some() && metadata.get("client_id").and_then(Json::as_str) != url {
        return Err(invalid("The document's client_id must be its own URL."));
    }
    check_flow(&metadata)?;
    if url.is_some() {
        check_public(&metadata)?;
    }
    let redirect_uris = redirects(&metadata, grammar)?;
    // A document must have a name. A registration without one goes by where it leads.
    let host = redirect_uris.first().filter(|_| url.is_none()).and_then(|first| grammar.read(first));
    let name = name(&metadata)?.or(host.map(|redirect| redirect.host));
    let name = name.ok_or_else(|| invalid("client_name is missing."))?.chars().take(MAX_NAME_CHARACTERS).collect();
    Ok(Client { name, redirect_uris })
}

/// Clients list grants that they would use elsewhere, so others are no fault.
fn check_flow(metadata: &Json) -> Result<(), Problem> {
    for (key, needed) in [("grant_types", "authorization_code"), ("response_types", "code")] {
        if given(metadata, key).is_some_and(|value| !texts(value).is_some_and(|all| all.contains(&needed))) {
            return Err(invalid(&format!("{key} must be a list that includes {needed}.")));
        }
    }
    match ["token_endpoint_auth_method", "scope"]
        .iter()
        .find(|key| given(metadata, key).is_some_and(|value| value.as_str().is_none()))
    {
        Some(key) => Err(invalid(&format!("{key} must be text."))),
        None => Ok(()),
    }
}

/// A registration is told that it is public. A document cannot be, so it must offer to be.
fn check_public(metadata: &Json) -> Result<(), Problem> {
    let chosen = given(metadata, "token_endpoint_auth_method").and_then(Json::as_str);
    let others = given(metadata, "token_endpoint_auth_methods_supported").and_then(texts).unwrap_or_default();
    let offered: Vec<&str> = chosen.into_iter().chain(others).collect();
    if offered.is_empty() || offered.contains(&"none") {
        return Ok(());
    }
    Err(invalid("The document must offer the token_endpoint_auth_method none, since no key or secret is checked here."))
}

/// Clients list an editor's own scheme beside addresses that can be used, so the others are only left out.
fn redirects(metadata: &Json, grammar: &Grammar) -> Result<Vec<String>, Problem> {
    let listed = given(metadata, "redirect_uris").and_then(texts).unwrap_or_default();
    let usable: Vec<String> =
        listed.into_iter().filter(|address| grammar.read(address).is_some()).map(str::to_owned).collect();
    if (1..=MAX_REDIRECTS).contains(&usable.len()) {
        return Ok(usable);
    }
    Err(Problem {
        error: "invalid_redirect_uri",
        error_description: format!(
            "redirect_uris must be a list with 1 to {MAX_REDIRECTS} HTTPS or loopback addresses, \
             without a user or a fragment."
        ),
    })
}

fn name(metadata: &Json) -> Result<Option<&str>, Problem> {
    let Some(value) = given(metadata, "client_name") else { return Ok(None) };
    let plain = |name: &&str| {
        name.chars().count() <= MAX_NAME_CHARACTERS
            && !name.contains(|char: char| char.is_control() || "<>".contains(char))
    };
    let name = value.as_str().map(str::trim).filter(plain).ok_or_else(|| {
        invalid(&format!("client_name must be one line of up to {MAX_NAME_CHARACTERS} characters, without markup."))
    })?;
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn given<'a>(metadata: &'a Json, key: &str) -> Option<&'a Json> {
    metadata.get(key).filter(|value| **value != Json::Null)
}

fn texts(value: &Json) -> Option<Vec<&str>> {
    let Json::List(items) = value else { return None };
    items.iter().map(Json::as_str).collect()
}

fn invalid(description: &str) -> Problem {
    Problem { error: "invalid_client_metadata", error_description: description.to_owned() }
}
