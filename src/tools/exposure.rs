//! Which actions a registration exposes, and through which options.

use serde::Serialize;

use super::name;
use super::options::Options;
use super::survey::{Action, ActionKind, Annotation, Resource, Written};
use crate::arguments::did_you_mean;
use crate::json::Json;
use crate::words::quote;

#[derive(Debug, Serialize)]
pub struct Mistake {
    pub subject: String,
    pub location: String,
    pub message: String,
}

/// One set of options, matched to its action.
pub struct Exposure<'a> {
    pub origin: Origin,
    pub action: &'a Action,
    pub written: &'a Written,
    /// The preferred verb comes first.
    pub verbs: Vec<&'a str>,
}

/// Positions in a resource's survey, by which the host finds its own objects again.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Origin {
    action: usize,
    annotation: Option<usize>,
}

impl Mistake {
    pub fn new(subject: &str, location: &str, message: String) -> Self {
        Self { subject: subject.to_owned(), location: location.to_owned(), message }
    }
}

pub fn of<'a>(resource: &'a Resource, mistakes: &mut Vec<Mistake>) -> Vec<Exposure<'a>> {
    let mut exposures = Vec::new();
    for (index, action) in resource.actions.iter().enumerate() {
        // Even a faulty annotation replaces inline options: it may have meant to tighten them.
        let replaced = resource.annotations.iter().any(|annotation| annotates(annotation, action));
        if let Some(written) = action.mcp.as_ref().filter(|_| !replaced) {
            let origin = Origin { action: index, annotation: None };
            exposures.push(Exposure { origin, action, written, verbs: verbs(resource, action, true) });
        }
    }
    for (position, annotation) in resource.annotations.iter().enumerate() {
        match annotated_action(resource, annotation) {
            Ok((index, action)) => {
                let origin = Origin { action: index, annotation: Some(position) };
                exposures.push(Exposure {
                    origin,
                    action,
                    written: &annotation.mcp,
                    verbs: verbs(resource, action, false),
                });
            }
            Err(problem) => {
                let subject = name::derive(&resource.name, &annotation.name);
                mistakes.push(Mistake::new(&subject, &annotation.mcp.location, problem));
            }
        }
    }
    exposures
}

fn wanted_kind(annotation: &Annotation) -> Option<ActionKind> {
    Options::new(&annotation.mcp.options, &[]).one_of("kind", &ActionKind::ALL)
}

fn annotates(annotation: &Annotation, action: &Action) -> bool {
    let titled = || action.title.as_ref().is_some_and(|title| title.to_lowercase() == annotation.name.to_lowercase());
    (action.name == annotation.name || titled()) && wanted_kind(annotation).is_none_or(|kind| kind == action.kind)
}

fn annotated_action<'a>(resource: &'a Resource, annotation: &Annotation) -> Result<(usize, &'a Action), String> {
    let matches: Vec<(usize, &Action)> =
        resource.actions.iter().enumerate().filter(|(_, action)| annotates(annotation, action)).collect();
    let name = quote(&annotation.name);
    let Some(&(index, action)) = matches.last() else {
        let kind = annotation.mcp.options.get("kind").and_then(Json::as_str).map(|kind| format!("{kind} "));
        let others =
            resource.actions.iter().map(|action| action.name.as_str()).filter(|other| *other != annotation.name);
        let hint = did_you_mean(&annotation.name, others);
        return Err(format!("{} has no {}action named {name}.{hint}", resource.name, kind.unwrap_or_default()));
    };
    match matches.iter().find(|(_, other)| !is_same_action(action, other)) {
        Some((_, other)) => {
            Err(format!("{name} is ambiguous: it names both a {} and a {} action. Add kind:.", other.kind, action.kind))
        }
        None => Ok((index, action)),
    }
}

/// One name may be declared once for each verb, and all of them run the last body.
fn is_same_action(one: &Action, other: &Action) -> bool {
    one.kind == other.kind && one.name == other.name
}

fn verbs<'a>(resource: &'a Resource, action: &'a Action, prefer_own: bool) -> Vec<&'a str> {
    let mut verbs: Vec<&str> = Vec::new();
    for verb in resource.actions.iter().filter(|other| is_same_action(action, other)).flat_map(|other| &other.verbs) {
        if !verbs.contains(&verb.as_str()) {
            verbs.push(verb);
        }
    }
    verbs.sort_by_key(|verb| (prefer_own && !action.verbs.iter().any(|own| own == verb), *verb == "get"));
    verbs
}
