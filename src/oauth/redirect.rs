//! Redirect addresses. The grammar is narrow, so that no browser can read another host out of one.

use regex::Regex;
use serde::Serialize;

use crate::Error;

const MAX_BYTES: usize = 1000;
const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
/// Cursor registers this beside its HTTPS and loopback addresses.
const CURSOR: (&str, &str) = ("cursor", "anysphere.cursor-mcp");

pub struct Grammar(Regex);

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Redirect<'a> {
    #[serde(skip)]
    scheme: &'a str,
    pub host: &'a str,
    /// Left out for loopback, where a client takes whichever port is free (RFC 8252, section 7.3).
    #[serde(skip)]
    port: Option<&'a str>,
    #[serde(skip)]
    rest: &'a str,
    /// Whether it leads to a program on the user's own computer.
    local: bool,
}

impl Grammar {
    pub fn new() -> Result<Self, Error> {
        let rest = r"[/?](?:[A-Za-z0-9._~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*";
        Ok(Self(Regex::new(&format!(r"\A([a-z]+)://([A-Za-z0-9.-]+|\[::1\])(?::([0-9]{{1,5}}))?({rest})?\z"))?))
    }

    pub fn read<'a>(&self, address: &'a str) -> Option<Redirect<'a>> {
        let parts = self.0.captures(address).filter(|_| address.len() <= MAX_BYTES)?;
        let part = |index| parts.get(index).map(|found| found.as_str());
        let (scheme, host) = (part(1)?, part(2)?);
        let loopback = LOOPBACK.contains(&host) && matches!(scheme, "http" | "https");
        let local = loopback || (scheme, host) == CURSOR;
        let port = part(3).filter(|_| !loopback);
        (local || scheme == "https").then_some(Redirect { scheme, host, port, rest: part(4).unwrap_or("/"), local })
    }
}

/// The `host` of `address` and whether it is `local`, or null if it is none of the `registered` list.
pub fn match_redirect(address: &str, registered: &str) -> Result<String, Error> {
    let grammar = Grammar::new()?;
    let registered: Vec<String> = serde_json::from_str(registered)?;
    let known = |given: &Redirect| registered.iter().any(|one| grammar.read(one).as_ref() == Some(given));
    Ok(serde_json::to_string(&grammar.read(address).filter(known))?)
}
