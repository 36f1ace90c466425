//! The arguments that the gem adds to say which records an action is for.

use super::survey::{ActionKind, Parent, Resource};
use crate::arguments::{Kind, Param, Scalar, Shape};
use crate::json::Json;

pub fn for_action(resource: &Resource, kind: ActionKind) -> Vec<Param> {
    let label = &resource.label;
    let mut controls = match kind {
        ActionKind::Member => vec![Param::new("id", Shape::of(Kind::Id), true, format!("The {label}'s id"))],
        ActionKind::Batch => {
            let ids = Shape::List { item: Box::new(Shape::of(Kind::Id)), may_be_empty: false };
            let filters = "The index page's Ransack filters, if the action needs them, such as {\"name_cont\": \"an\"}";
            vec![
                Param::new("ids", ids, true, format!("The primary key of each {label}")),
                scope(&resource.tabs),
                Param::new("q", Shape::Filters, false, filters.to_owned()),
            ]
        }
        ActionKind::Collection | ActionKind::Page => Vec::new(),
    };
    controls.extend(resource.parent.as_ref().map(|parent| parent_id(parent, kind)));
    controls
}

pub fn scope(tabs: &[String]) -> Param {
    let choices = tabs.iter().map(|tab| Json::from(tab.as_str())).collect();
    let hint = if tabs.is_empty() {
        "The index page has no tabs, so leave this out"
    } else {
        "The index page's tab that the records are on. Left out, it is the default tab"
    };
    Param::new("scope", Shape::Scalar(Scalar { choices, ..Scalar::default() }), false, hint.to_owned())
}

fn parent_id(parent: &Parent, kind: ActionKind) -> Param {
    let readable_from_record = !parent.optional && kind.names_records();
    let ending = if readable_from_record { ". Left out, it is read from the record" } else { "" };
    let hint = format!("The parent {}'s id{ending}", parent.label);
    Param::new("parent_id", Shape::of(Kind::Id), !parent.optional && !kind.names_records(), hint)
}
