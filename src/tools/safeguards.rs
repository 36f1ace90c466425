//! The safeguards that a tool declares, and the arguments that they add to it.

use serde::Serialize;

use crate::arguments::Violations;
use crate::arguments::{Kind, Param, Shape};
use crate::json::{Json, Object};

pub const DRY_RUN: &str = "dry_run";
pub const KEY: &str = "idempotency_key";

/// Where a person approves a call. The later is the stricter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Confirm {
    Anywhere,
    InAdmin,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Safeguards {
    pub writes: bool,
    pub dry_run: bool,
}

impl Confirm {
    pub const EXPECTED: &str = "true, false or :in_admin";

    /// The outer `None` is for a value that is none of [`Self::EXPECTED`].
    pub fn read(value: &Json) -> Option<Option<Self>> {
        match value {
            Json::Bool(asked) => Some(asked.then_some(Self::Anywhere)),
            Json::List(names) if names.is_empty() => Some(None),
            Json::Text(place) if place.eq_ignore_ascii_case("in_admin") => Some(Some(Self::InAdmin)),
            _ => None,
        }
    }
}

impl Safeguards {
    /// One of the tool's own params with the same name wins.
    pub fn params_beside(self, own: &[Param]) -> Vec<Param> {
        let offers = [(self.dry_run, DRY_RUN, Kind::Boolean, "true only previews"), (self.writes, KEY, Kind::Id, "")];
        let offered = offers.into_iter().filter(|(on, name, ..)| *on && own.iter().all(|param| param.name != *name));
        offered.map(|(_, name, kind, hint)| Param::new(name, Shape::of(kind), false, hint.to_owned())).collect()
    }
}

/// Any tool takes `dry_run: false`, whether or not it has that argument.
pub fn drop_idle_dry_run(params: &[Param], given: &mut Object, violations: &mut Violations) {
    if params.iter().any(|param| param.name == DRY_RUN) {
        return;
    }
    let Some(value) = given.get(DRY_RUN) else { return };
    let text = value.scalar_text().map(str::trim);
    if *value == Json::Null || text.is_some_and(|text| text.is_empty() || text.eq_ignore_ascii_case("false")) {
        given.shift_remove(DRY_RUN);
    } else {
        violations.add(DRY_RUN, "cannot be used: this tool has no preview.");
    }
}
