//! Reading an action's `form:` option, which says on which page its inputs are drawn.

use serde::Serialize;

use super::options::Options;
use super::survey::{Action, ActionKind, Resource};
use crate::arguments::{Param, Shape, did_you_mean};
use crate::json::Json;
use crate::words::quote;

/// ActiveAdmin's own pages, and whether each is of one record.
const STOCK_PAGES: [(&str, bool); 4] = [("show", true), ("edit", true), ("index", false), ("new", false)];

#[derive(Debug, Serialize)]
pub struct FormPage {
    /// The GET action that draws it.
    action: String,
    /// Whether its address has a record's id.
    member: bool,
}

pub fn attributes() -> Param {
    Param::new("attributes", Shape::Attributes, false, "See describe_form".to_owned())
}

/// `verb` is the one that the tool sends.
pub fn read(resource: &Resource, action: &Action, verb: &str, options: &mut Options) -> Option<FormPage> {
    let name =
        options.read("form", "true, or the name of the GET action that draws the form", |value| match value {
            Json::Bool(wanted) => Some(wanted.then(|| usual_page(resource, action, verb))),
            name => name.as_str().map(Some),
        })??;
    let is_member = action.kind == ActionKind::Member;
    let pages = pages(resource);
    // A member and a collection action can share a name.
    match pages.iter().filter(|(page, _)| *page == name).max_by_key(|(_, member)| *member == is_member) {
        Some(&(_, member)) if is_member || !member => return Some(FormPage { action: name.to_owned(), member }),
        Some(_) => {
            options.complain(format!("form: names {}, a page of one record. This action has none.", quote(name)))
        }
        None => {
            let hint = did_you_mean(name, pages.iter().map(|(page, _)| *page));
            options.complain(format!(
                "form: names {}, which is no GET action of {}.{hint}",
                quote(name),
                resource.name
            ));
        }
    }
    None
}

fn usual_page<'a>(resource: &Resource, action: &'a Action, verb: &str) -> &'a str {
    let is_own_get = |other: &Action| other.kind == action.kind && other.name == action.name && is_get(other);
    match action.kind {
        _ if verb != "get" && resource.actions.iter().any(is_own_get) => &action.name,
        ActionKind::Member => "show",
        _ => "index",
    }
}

fn pages(resource: &Resource) -> Vec<(&str, bool)> {
    let own = resource.actions.iter().filter(|action| is_get(action));
    let stock = STOCK_PAGES.into_iter().filter(|_| !resource.page);
    own.map(|action| (action.name.as_str(), action.kind == ActionKind::Member)).chain(stock).collect()
}

fn is_get(action: &Action) -> bool {
    action.verbs.iter().any(|verb| verb == "get")
}
