//! Reading a resource's `confirm:`.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::options::{Options, as_hash};
use super::safeguards::Confirm;
use super::survey::Resource;
use crate::arguments::did_you_mean;
use crate::json::Json;
use crate::words::quote;

const EXPECTED: &str = "true, :in_admin, a list of actions, or a Hash from actions to true or :in_admin";

#[derive(Debug, Default)]
pub struct Confirmations {
    /// The built-in tools that write.
    built_ins: Vec<String>,
    every_write: Option<Confirm>,
    named: IndexMap<String, Option<Confirm>>,
}

impl Confirmations {
    pub fn new(built_ins: &[&str]) -> Self {
        Self { built_ins: built_ins.iter().map(|name| (*name).to_owned()).collect(), ..Self::default() }
    }

    /// Several calls add up, and the stricter wins.
    pub fn add(&mut self, resource: &Resource, options: &mut Options) {
        if let Some(confirm) = options.get("confirm").and_then(Confirm::read) {
            self.every_write = self.every_write.max(confirm);
            return;
        }
        let known = || {
            resource.actions.iter().map(|action| action.name.as_str()).chain(self.built_ins.iter().map(String::as_str))
        };
        for (name, confirm) in options.read("confirm", EXPECTED, read_named).unwrap_or_default() {
            if known().all(|known| known != name) {
                options.complain(format!("confirm: names no action {}.{}", quote(name), did_you_mean(name, known())));
            }
            let entry = self.named.entry(name.to_owned()).or_default();
            *entry = confirm.max(*entry);
        }
    }

    pub fn of(&self, action: &str, read_only: bool) -> Option<Confirm> {
        self.named.get(action).copied().flatten().max(self.every_write.filter(|_| !read_only))
    }
}

/// Actions carry their own, so the host needs only the built-in tools'.
impl Serialize for Confirmations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.built_ins.iter().map(|tool| (tool, self.of(tool, false))))
    }
}

fn read_named(value: &Json) -> Option<Vec<(&str, Option<Confirm>)>> {
    let anywhere = |name| Some((Json::as_str(name)?, Some(Confirm::Anywhere)));
    match value {
        Json::List(names) => names.iter().map(anywhere).collect(),
        Json::Text(_) => Some(vec![anywhere(value)?]),
        _ => as_hash(value)?.iter().map(|(name, place)| Some((name.as_str(), Confirm::read(place)?))).collect(),
    }
}
